//! The fields of a FEN for phases, counters, hands, armies and what mimics remember.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::fen_pieces::{read_occupant, write_occupant};
use super::fen_rights::read_cells;
use super::labels::coordinate;
use super::words::{find_name, list, quoted};
use super::{fen, fen_hands};
use crate::board::{Cell, CellMask};
use crate::description::{Description, PieceInfo};
use crate::occupant::Occupant;
use crate::script::{Mover, Named, Register, Role, Stage};
use crate::snapshot::Snapshot;

pub(super) fn write(game: &Description, snapshot: &Snapshot) -> Vec<String> {
    let (script, last_move) = (&game.script, &snapshot.last_move);
    let mut fields = Vec::new();
    let mut field = |key: &str, values: Vec<String>| {
        fields.extend((!values.is_empty()).then(|| format!("{key}={}", values.join(","))));
    };
    // Programs that play with a duck know nothing of phases, and have no position in mid-turn.
    let is_implied =
        fen::implied_step(game, snapshot) > 0 && game.pieces.iter().any(|it| it.facts.is_neutral);
    field(
        "phase",
        phase_name(game, snapshot.step.into()).into_iter().filter(|_| !is_implied).collect(),
    );
    let is_elsewhere = |register: &&Named<Register>| {
        Some(*register) == nameless(game)
            || matches!(register.facts.role, Role::Hand(_)) && fen_hands::has_brackets(game)
    };
    for Named { name, facts } in script.registers.iter().filter(|it| !is_elsewhere(it)) {
        let values = snapshot.values.get(facts.slots()).unwrap_or_default();
        let write = |&value: &u8| match facts.role {
            Role::Army => script.armies[usize::from(value)].name.to_string(),
            _ => value.to_string(),
        };
        if !matches!(facts.role, Role::Chosen | Role::Passes)
            || values.iter().any(|&value| value != facts.start)
        {
            field(name, values.iter().map(write).collect());
        }
    }
    if snapshot.lent.iter().any(|&types| types != 0) {
        let names = |&types: &u64| {
            let pieces = (0..).zip(game.pieces.iter()).filter(|(piece, _)| types >> piece & 1 == 1);
            let names: Vec<&str> = pieces.map(|(_, info)| info.name()).collect();
            if names.is_empty() { "-".into() } else { names.join("+") }
        };
        field("lent", snapshot.lent.iter().map(names).collect());
    }
    let cell = |&cell: &Cell| coordinate(&game.board, cell);
    for (mark, cells) in
        script.marks.iter().zip(&snapshot.marks).filter(|(mark, cells)| mark.facts != **cells)
    {
        let cells: Vec<String> = cells.cells().map(|place| cell(&place)).collect();
        field(&mark.name, if cells.is_empty() { ["-".into()].into() } else { cells });
    }
    let standing = |(place, of): &(Cell, Occupant)| write_occupant(game, *of) + &cell(place);
    field("from", last_move.origins.iter().map(cell).collect());
    if let Some(Mover { cell, piece, was_unmoved }) = last_move.mover {
        let mover = standing(&(cell, Occupant { player: snapshot.turn, piece }));
        field("mover", [mover].into_iter().chain(was_unmoved.then(|| "first".into())).collect());
    }
    field("taken", last_move.victims.iter().map(standing).collect());
    field("pending", last_move.pending.iter().map(cell).collect());
    fields
}

/// The counter that has a place of its own among the fields.
fn nameless(game: &Description) -> Option<&Named<Register>> {
    let mut counters = game.script.registers.iter().filter(|it| it.facts.role == Role::Counter);
    counters.nth(game.forms.counter?.into())
}

pub(super) fn write_nameless(game: &Description, snapshot: &Snapshot) -> Option<String> {
    let values = snapshot.values[nameless(game)?.facts.slots()].iter().map(u8::to_string);
    // A single number would be taken for the count of moves.
    let end = if game.players.len() == 1 { "+" } else { "" };
    Some(values.collect::<Vec<_>>().join("+") + end)
}

/// Reads `1+3`, which gives the values, or lichess's `+2+0`, which says how far each has come.
pub(super) fn read_nameless(
    game: &Description,
    text: &str,
    snapshot: &mut Snapshot,
) -> Result<(), String> {
    let register = nameless(game).ok_or("a setup has the counters that the game starts with")?;
    let (name, Register { count, least, most, start, .. }) = (&register.name, register.facts);
    let words = text.trim_matches('+').split('+');
    if words.clone().count() != count.into() {
        return Err(format!(
            "{} must give `{name}` for each player, with `+` between",
            quoted(text)
        ));
    }
    for (slot, word) in register.facts.slots().zip(words) {
        let value = word.parse().ok().and_then(|number: u8| match text.starts_with('+') {
            true if start == most => start.checked_sub(number),
            true => start.checked_add(number),
            false => Some(number),
        });
        snapshot.values[slot] =
            value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
                format!("`{name}` runs from {least} to {most}, so it cannot be {}", quoted(text))
            })?;
    }
    Ok(())
}

/// Reads one field. `None` if the game has no such key.
pub(super) fn read(
    game: &Description,
    key: &str,
    text: &str,
    snapshot: &mut Snapshot,
) -> Option<Result<(), String>> {
    let script = &game.script;
    if let Some(register) = script.registers.iter().find(|register| register.name == key) {
        return Some(read_register(game, register, text, snapshot));
    }
    if let Some(index) = script.marks.iter().position(|mark| mark.name == key) {
        return Some(read_mark(game, text).map(|cells| snapshot.marks[index] = cells));
    }
    Some(match key {
        "phase" if !script.steps.is_empty() => {
            read_phase(game, text).map(|step| snapshot.step = step)
        }
        "lent" if script.memories > 0 => read_lent(game, text).map(|lent| snapshot.lent = lent),
        "from" | "mover" | "taken" | "pending" if script.keeps_last_move => {
            read_last_move(game, key, text, snapshot)
        }
        _ => return None,
    })
}

/// Gives each player the first army that has all their pieces.
pub(super) fn guess_armies(game: &Description, snapshot: &mut Snapshot) {
    let script = &game.script;
    let Some(register) = script.registers.iter().find(|register| register.facts.role == Role::Army)
    else {
        return;
    };
    for (player, slot) in (0..).zip(register.facts.slots()) {
        let fits = |army: u8, piece: u8| {
            let mut changes = script.replacements.iter();
            let is_usual = game.setup.iter().any(|(_, of)| of.piece == piece)
                || changes.clone().all(|change| change[2] != piece);
            changes.clone().any(|&[of, _, new]| (of, new) == (army, piece))
                || is_usual && changes.all(|&[of, old, _]| (of, old) != (army, piece))
        };
        let pieces = snapshot.cells.iter().flatten().filter(|of| of.player == player);
        let army = (0..script.armies.len() as u8)
            .find(|&army| pieces.clone().all(|of| fits(army, of.piece)));
        snapshot.values[slot] = army.unwrap_or(0);
    }
}

/// The name of a step. One that an earlier step has too gets a number, as in `Move~2`.
fn phase_name(game: &Description, step: usize) -> Option<String> {
    let (steps, name) = (&game.script.steps, &game.script.steps.get(step)?.name);
    Some(match steps[..step].iter().filter(|other| other.name == *name).count() {
        0 => name.to_string(),
        earlier => format!("{name}~{}", earlier + 1),
    })
}

fn read_phase(game: &Description, text: &str) -> Result<u8, String> {
    let steps = &game.script.steps;
    let names: Vec<String> = (0..).map_while(|step| phase_name(game, step)).collect();
    let found = find_name(names.iter().map(String::as_str), text);
    found.filter(|&step| game.script.stage(step).waits()).ok_or_else(|| {
        let phases = steps.iter().filter(|step| step.facts.waits() && step.facts != Stage::Over);
        format!(
            "there is no phase {}; this game has {}",
            quoted(text),
            list(phases.map(|step| &step.name), "and")
        )
    })
}

fn read_register(
    game: &Description,
    register: &Named<Register>,
    text: &str,
    snapshot: &mut Snapshot,
) -> Result<(), String> {
    let (name, Register { role, count, least, most, .. }) = (&register.name, register.facts);
    if text.split(',').count() != count.into() {
        return Err(format!("`{name}` needs {count} values, with commas between"));
    }
    let armies = || game.script.armies.iter().map(|army| &*army.name);
    for (slot, word) in register.facts.slots().zip(text.split(',')) {
        snapshot.values[slot] = if role == Role::Army {
            find_name(armies(), word).ok_or_else(|| {
                format!(
                    "there is no army {}; this game has {}",
                    quoted(word),
                    list(armies(), "and")
                )
            })?
        } else {
            let value = word.parse().ok().filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| {
                format!("`{name}` runs from {least} to {most}, and cannot be {}", quoted(word))
            })?
        };
    }
    Ok(())
}

fn read_mark(game: &Description, text: &str) -> Result<CellMask, String> {
    text.split(',').filter(|_| text != "-").map(|word| read_playable(game, word)).collect()
}

fn read_playable(game: &Description, text: &str) -> Result<Cell, String> {
    match read_cells(game, text)?[..] {
        [cell] if game.board.is_playable(cell) => Ok(cell),
        _ => Err(format!("{} is not one playable cell", quoted(text))),
    }
}

fn read_lent(game: &Description, text: &str) -> Result<Vec<u64>, String> {
    let piece = |name: &str| {
        let piece = find_name(game.pieces.iter().map(PieceInfo::name), name);
        piece.map(|piece| 1 << piece).ok_or_else(|| format!("there is no piece {}", quoted(name)))
    };
    let types = |names: &str| {
        names
            .split('+')
            .filter(|&name| name != "-")
            .try_fold(0, |types, name| Ok(types | piece(name)?))
    };
    let lent: Vec<u64> = text.split(',').map(types).collect::<Result<_, String>>()?;
    let count = game.script.memories;
    (lent.len() == count.into())
        .then_some(lent)
        .ok_or_else(|| format!("`lent` needs {count} values, with commas between"))
}

fn read_last_move(
    game: &Description,
    key: &str,
    text: &str,
    snapshot: &mut Snapshot,
) -> Result<(), String> {
    let (cell, turn) = (|text: &str| read_playable(game, text), snapshot.turn);
    let standing = |mut text: &str| {
        let mut of = read_occupant(game, &mut text)?;
        if game.piece_facts(of.piece).is_neutral {
            of.player = turn;
        }
        let is_owned = game.pieces[usize::from(of.piece)].can_belong_to(of.player);
        let disowned = || {
            format!("{} cannot own a {}", game.player_name(of.player), game.piece_name(of.piece))
        };
        if is_owned { Ok((cell(text)?, of)) } else { Err(disowned()) }
    };
    let cells = || {
        let mut cells = text.split(',').map(cell).collect::<Result<Vec<Cell>, String>>()?;
        cells.sort();
        cells.dedup();
        Ok::<_, String>(cells)
    };
    let last_move = &mut snapshot.last_move;
    match key {
        "from" => last_move.origins = cells()?,
        "pending" => last_move.pending = cells()?,
        "mover" => {
            let (cell, of) = standing(text.strip_suffix(",first").unwrap_or(text))?;
            if snapshot.cells[game.board.index(cell)].is_none_or(|now| now.player != snapshot.turn)
            {
                return Err(format!("the mover is not on {}", coordinate(&game.board, cell)));
            }
            last_move.mover =
                Some(Mover { cell, piece: of.piece, was_unmoved: text.ends_with(",first") });
        }
        _ => {
            last_move.victims = text.split(',').map(standing).collect::<Result<_, _>>()?;
            last_move.victims.sort_by_key(|&(cell, _)| cell);
            last_move.victims.dedup_by_key(|&mut (cell, _)| cell);
        }
    }
    Ok(())
}
