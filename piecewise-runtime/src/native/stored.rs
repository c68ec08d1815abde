//! Serde for generated states and moves. Both are strings, and are checked on the way in.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cells, Escort, HAND, Native, PICK, Ply};
use crate::notation::{coordinate, find_name, quoted, read_cells};
use crate::{Cell, Description, MoveDetails, PieceInfo};

/// Reads a string, and then what it stands for.
///
/// # Errors
///
/// Fails if there is no string, or if `parse` does.
pub fn read<'de, D: Deserializer<'de>, T, E: core::fmt::Display>(
    input: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    parse(&String::deserialize(input)?).map_err(serde::de::Error::custom)
}

/// A move with all that it does, so that it needs no position: `Pawn from=e5 to=d6 takes=d5`.
pub fn write_move<G: Native>(chosen: G::Move) -> String {
    let game = <G as Native>::description();
    let MoveDetails {
        origin,
        destination,
        piece,
        removed,
        partner,
        crossed,
        answer,
        is_pick,
        entering,
    } = G::GRID.details(game, G::unpack(chosen));
    if let Some(answer) = answer {
        let name = &game.script.answers[usize::from(answer)].name;
        let cell = coordinate(&game.board, destination);
        return if is_pick { format!("pick {name} {cell}") } else { format!("choose {name}") };
    }
    let enters = entering.map(|(_, piece)| format!("+{}", game.piece_name(piece)));
    let fields: [(&str, Vec<Cell>); 6] = [
        ("from", origin.into_iter().collect()),
        ("to", [destination].into()),
        ("takes", removed),
        ("crosses", crossed),
        ("with", partner.map(|(from, _)| from).into_iter().collect()),
        (&enters.unwrap_or_default(), entering.map(|(cell, _)| cell).into_iter().collect()),
    ];
    let mut text = game.piece_name(piece).to_string();
    for (key, cells) in fields.into_iter().filter(|(_, cells)| !cells.is_empty()) {
        text = format!(
            "{text} {key}={}",
            cells.into_iter().map(|cell| coordinate(&game.board, cell)).collect::<String>()
        );
    }
    text
}

/// The reverse of [`write_move`]. Whether the move is legal is for `play` to say.
///
/// # Errors
///
/// Fails if the text is no move that this game could have.
pub fn read_move<G: Native>(text: &str) -> Result<G::Move, String> {
    let game = <G as Native>::description();
    // A move holds only what its game needs.
    let fitting = ply::<G>(text).filter(|&ply| G::unpack(G::pack(ply)) == ply);
    let chosen = fitting.map(G::pack).filter(|&chosen| write_move::<G>(chosen) == text);
    chosen.ok_or_else(|| format!("{} is not a move of {}", quoted(text), game.name()))
}

fn ply<G: Native>(text: &str) -> Option<Ply<G::Cells>> {
    let game = <G as Native>::description();
    let (first, rest) = text.split_once(' ')?;
    if first == "choose" && !rest.contains('=') {
        return find_name(game.script.answers.iter().map(|answer| &*answer.name), rest)
            .map(Ply::answer);
    }
    if let Some((name, cell)) =
        rest.split_once(' ').filter(|_| first == "pick" && !rest.contains('='))
    {
        let answer = find_name(game.script.answers.iter().map(|answer| &*answer.name), name)?;
        return Some(Ply::quiet(PICK, G::GRID.bit(read_cells(game, cell).ok()?[0])?, answer));
    }
    let mut escort = Escort::default();
    let mut ply = Ply::quiet(HAND, 0, find_name(game.pieces.iter().map(PieceInfo::name), first)?);
    for field in rest.split(' ') {
        let (key, cells) = field.split_once('=')?;
        let cells = read_cells(game, cells).ok()?;
        let bits = cells.iter().map(|&cell| G::GRID.bit(cell)).collect::<Option<Vec<u32>>>()?;
        let set = bits.iter().fold(G::Cells::NONE, |set, &bit| set | G::Cells::only(bit));
        match key {
            "from" => ply.from = bits[0],
            "to" => ply.to = bits[0],
            "takes" => ply.victims = set,
            "crosses" => ply.crossed = set,
            "with" => {
                let ends = |castle: &crate::facts::Castle| {
                    [castle.from, castle.to, castle.partner_from].map(|cell| G::GRID.bit(cell))
                };
                escort.castle =
                    Some(game.castles.iter().position(|castle| {
                        ends(castle) == [ply.from, ply.to, bits[0]].map(Some)
                    })?);
            }
            _ if ply.from == HAND => return None,
            _ => escort.entering = Some((entering_index(game, key)?, bits[0] != ply.from)),
        }
    }
    Some(Ply { castle: escort.number(game.castles.len()) as u16, ..ply })
}

/// The index of the type that a key such as `+Hawk` names, among those that can enter.
fn entering_index(game: &Description, key: &str) -> Option<usize> {
    game.entering_types().position(|piece| key.strip_prefix('+') == Some(game.piece_name(piece)))
}
