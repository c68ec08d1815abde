//! Turns a FEN into a position, refusing those that the rules cannot produce.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fen::read_in_play;
use super::fen_castling::implied_unmoved;
use super::fen_rights::obvious_crosser;
use super::labels::{cell_label, coordinate};
use super::pdn_fen::{is_pdn_fen, read_pdn_fen};
use super::probe::Probe;
use super::sfen;
use crate::board::Cell;
use crate::description::{Description, only};
use crate::facts::Reason;
use crate::occupant::Occupant;
use crate::script::Stage;
use crate::snapshot::{Snapshot, Trail};
use crate::turn::before;
use crate::verdict::Verdict;

pub(super) fn read_checked(probe: &dyn Probe, text: &str) -> Result<Snapshot, String> {
    let game = probe.game();
    let mut snapshot = if is_pdn_fen(text) {
        read_pdn_fen(game, text)?
    } else {
        let (snapshot, starred) =
            read_in_play(game, &sfen::as_fen(game, text)?).map_err(|error| error.message)?;
        if let Some(cell) = game.board.cells().find(|&cell| starred.has(cell)) {
            return Err(format!(
                "`*` marks {}, which is a playable cell",
                cell_label(&game.board, cell)
            ));
        }
        snapshot
    };
    let written_trails = core::mem::take(&mut snapshot.trails);
    for (cell, occupant) in snapshot.pieces(&game.board) {
        check_piece(game, cell, occupant)?;
    }
    if game.facts.is_stacked {
        check_stacks(game, &snapshot)?;
    }
    if game.facts.lines_end_at_once && game.facts.lines != [None; 3] {
        check_lines(probe, &snapshot)?;
    }
    if game.facts.always_answers_check {
        check_royals(probe, &snapshot)?;
    }
    for written in &written_trails {
        let trail = whole_trail(probe, &snapshot, written)?;
        snapshot.trails.push(trail);
    }
    snapshot.trails.sort();
    Ok(snapshot)
}

/// The position before the first move. Restoring it takes the steps that come before any decision.
pub fn setup(game: &Description) -> Snapshot {
    let mut snapshot =
        Snapshot { turn: game.facts.first_turn, ..Snapshot::blank(game, Stage::Begin) };
    snapshot.step = 0;
    for &(cell, occupant) in game.setup.iter() {
        snapshot.cells[game.board.index(cell)] = Some(occupant);
    }
    snapshot.unmoved = implied_unmoved(game, &snapshot, None);
    snapshot
}

fn check_piece(game: &Description, cell: Cell, occupant: Occupant) -> Result<(), String> {
    let Occupant { player, piece } = occupant;
    let (name, owner, facts) =
        (game.piece_name(piece), game.player_name(player), game.piece_facts(piece));
    let place = || cell_label(&game.board, cell);
    if !game.board.is_playable(cell) {
        return Err(format!("a {name} stands on {}, which is not a playable cell", place()));
    }
    if !game.pieces[usize::from(piece)].can_belong_to(player) {
        return Err(format!("{owner} cannot own the {name} on {}", place()));
    }
    if facts.promotes_for >> player & 1 == 0
        || facts.is_placed
        || facts.is_promoted
        || facts.is_neutral
    {
        return Ok(());
    }
    let [down, right] = game.facing(player).ahead();
    let may_have_castled = game
        .castles
        .iter()
        .any(|castle| castle.player == player && [castle.to, castle.partner_to].contains(&cell));
    if game.board.is_last(cell, [down, right])
        && !game.board.is_wrapped()
        && !game.is_home(cell, occupant)
        && !may_have_castled
    {
        return Err(format!("{owner}'s {name} on {} would have promoted", place()));
    }
    let progress = |cell: Cell| cell.row as i8 * down + cell.column as i8 * right;
    let homes = game.setup.iter().filter(|(_, other)| *other == occupant);
    let rearmost = homes.map(|&(home, _)| progress(home)).min();
    // Only the back row, so that a game set up in mid-board can still be studied from anywhere.
    let is_on_back_row = game.board.offset(cell, -down, -right).is_none();
    if game.facts.has_check
        && !facts.can_retreat
        && is_on_back_row
        && rearmost > Some(progress(cell))
    {
        return Err(format!("{owner}'s {name} cannot have gone back to {}", place()));
    }
    Ok(())
}

fn check_stacks(game: &Description, snapshot: &Snapshot) -> Result<(), String> {
    let board = &game.board;
    let is_empty = |&cell: &_| snapshot.cells[board.index(cell)].is_none();
    for column in 0..board.columns {
        if let Some(gap) = board.column(column).skip_while(is_empty).find(is_empty) {
            return Err(format!("a piece floats above the empty cell {}", cell_label(board, gap)));
        }
    }
    Ok(())
}

/// A line ends the game at once, so only the player who has just moved can have one.
fn check_lines(probe: &dyn Probe, snapshot: &Snapshot) -> Result<(), String> {
    let game = probe.game();
    let players = game.players.len() as u8;
    for turn in (0..players).filter(|&turn| turn != snapshot.turn) {
        let other = Snapshot { turn, ..snapshot.clone() };
        if let Some(Verdict { reason: Reason::Line(length), .. }) = probe.verdict_in(&other) {
            let owner = game.player_name(before(turn, players));
            return Err(format!(
                "{owner} has {length} in a line, so the game ended on {owner}'s move \
                 and the side to move must be {}",
                game.player_name(turn)
            ));
        }
    }
    Ok(())
}

fn check_royals(probe: &dyn Probe, snapshot: &Snapshot) -> Result<(), String> {
    let game = probe.game();
    // Then a royal can be taken on the first move.
    let starts_in_check = || musters(game).iter().any(|start| leaves_check(probe, start));
    for player in 0..game.players.len() as u8 {
        let is_royal = |&(_, of): &(Cell, Occupant)| {
            of.player == player && game.piece_facts(of.piece).is_royal
        };
        let at_first: Vec<_> = game.setup.iter().copied().filter(is_royal).collect();
        let Some(&(_, royal)) = at_first.first() else { continue };
        let (owner, name) = (game.player_name(player), game.piece_name(royal.piece));
        match snapshot.pieces(&game.board).filter(is_royal).count() {
            0 if !starts_in_check() => return Err(format!("{owner} has no {name}")),
            count if count > at_first.len() => {
                return Err(format!(
                    "{owner} has {count} royal pieces, but starts with {}",
                    at_first.len()
                ));
            }
            _ => {}
        }
    }
    if leaves_check(probe, snapshot) && !starts_in_check() {
        let previous = game.player_name(before(snapshot.turn, game.players.len() as u8));
        return Err(format!(
            "{previous} is in check, but it is {}'s turn",
            game.player_name(snapshot.turn)
        ));
    }
    Ok(())
}

/// The setup, and what it becomes with each pair of armies.
fn musters(game: &Description) -> Vec<Snapshot> {
    let (start, script) = (setup(game), &game.script);
    let armies = 0..script.armies.len() as u8;
    let pairs = armies.clone().flat_map(|first| armies.clone().map(move |second| [first, second]));
    let muster = |armies: [u8; 2]| {
        let mut snapshot = start.clone();
        for of in snapshot.cells.iter_mut().flatten() {
            let wanted = [armies[usize::from(of.player)], of.piece];
            let change = script.replacements.iter().find(|change| change[..2] == wanted);
            of.piece = change.map_or(of.piece, |change| change[2]);
        }
        snapshot
    };
    pairs.map(muster).chain([start.clone()]).collect()
}

/// Whether the player who has just moved is in check.
fn leaves_check(probe: &dyn Probe, snapshot: &Snapshot) -> bool {
    let (players, script) = (probe.game().player_count(), &probe.game().script);
    let step = script.step_where(|stage| stage == Stage::Opener);
    // Later in a turn, the check may just have been given.
    snapshot.step <= step
        && probe.check_in(&Snapshot {
            turn: before(snapshot.turn, players),
            step,
            ..snapshot.clone()
        })
}

/// Finds the crosser of a trail that was written without one, and checks that it made the trail.
fn whole_trail(probe: &dyn Probe, snapshot: &Snapshot, written: &Trail) -> Result<Trail, String> {
    let game = probe.game();
    let board = &game.board;
    let owner = |cell: Cell| snapshot.cells[board.index(cell)].map(|of| of.player);
    let confirm = |crosser: Cell| {
        let occupant = snapshot.cells[board.index(crosser)]?;
        let is_new =
            snapshot.trails.iter().all(|trail| owner(trail.crosser) != Some(occupant.player));
        let is_playable =
            written.crossed.iter().all(|&cell| board.is_playable(cell) && cell != crosser);
        let is_possible = (occupant.player != snapshot.turn
            || game.script.stage(snapshot.step) != Stage::Begin && !game.script.steps.is_empty())
            && game.piece_facts(occupant.piece).leaves_trail;
        let trail = (is_new && is_playable && is_possible)
            .then(|| Trail { crosser, crossed: written.crossed.clone() })?;
        if game.facts.has_quiet_trails && game.players.len() == 2 {
            retraced(probe, snapshot, &trail)
        } else {
            Some(trail)
        }
    };
    let first = written.crossed[0];
    let found = if written.crosser == first {
        let obvious = obvious_crosser(game, snapshot, first).and_then(confirm);
        obvious.or_else(|| only(board.cells().filter_map(confirm)))
    } else {
        confirm(written.crosser)
    };
    found.ok_or_else(|| {
        format!(
            "en passant on {} is impossible: no one piece can just have crossed it",
            coordinate(board, first)
        )
    })
}

/// Takes the crosser back to each empty cell in turn, to find a move that leaves `trail`.
fn retraced(probe: &dyn Probe, snapshot: &Snapshot, trail: &Trail) -> Option<Trail> {
    let game = probe.game();
    let board = &game.board;
    let crosser = snapshot.cells[board.index(trail.crosser)]?;
    let origins = board.cells().filter(|&cell| snapshot.cells[board.index(cell)].is_none());
    // A piece that starts from its home may have been away and come back.
    let pasts = origins.flat_map(|origin| {
        let is_home = game.setup.contains(&(origin, crosser));
        is_home.then_some((origin, true)).into_iter().chain([(origin, false)])
    });
    let candidates = pasts.filter_map(|(origin, was_unmoved)| {
        let mut earlier = Snapshot { turn: crosser.player, trails: Vec::new(), ..snapshot.clone() };
        earlier.cells.swap(board.index(origin), board.index(trail.crosser));
        earlier.unmoved.set(trail.crosser, false);
        earlier.unmoved.set(origin, was_unmoved);
        probe.moves_in(&earlier).into_iter().find(|chosen| {
            (chosen.origin, chosen.destination) == (Some(origin), trail.crosser)
                && trail.crossed.iter().all(|cell| chosen.crossed.contains(cell))
        })
    });
    let shortest = candidates.min_by_key(|chosen| chosen.crossed.len())?;
    Some(Trail { crosser: trail.crosser, crossed: shortest.crossed })
}
