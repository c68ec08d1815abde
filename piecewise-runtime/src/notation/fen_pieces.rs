//! One piece in a FEN: a letter, which may have `+` before it or `~` after it, or `(Name:Owner)`.

use alloc::format;
use alloc::string::String;

use super::words::{find_name, list, quoted};
use crate::description::{Description, PieceInfo, PlayerInfo, cased, only};
use crate::occupant::Occupant;

/// A symbol that FEN can hold: what comes before its letter, the letter's two cases, and what comes
/// after it.
type Lettering = (&'static str, [char; 2], &'static str);

fn lettering(info: &PieceInfo) -> Option<Lettering> {
    [("", ""), ("+", ""), ("", "~")].into_iter().find_map(|(before, after)| {
        let letter = info.symbol().strip_prefix(before)?.strip_suffix(after)?;
        Some((before, cased(only(letter.chars())?)?, after))
    })
}

/// The piece that `*` stands for on a playable cell.
pub(super) fn starred_piece(game: &Description) -> Option<u8> {
    let is_starred = |info: &PieceInfo| info.facts.is_neutral && info.symbol() == "*";
    game.pieces.iter().position(is_starred).map(|piece| piece as u8)
}

pub(super) fn write_occupant(game: &Description, of: Occupant) -> String {
    let info = &game.pieces[usize::from(of.piece)];
    let of = if info.facts.is_neutral { Occupant { player: 0, ..of } } else { of };
    let lettered = lettering(info).and_then(|(before, letters, after)| {
        Some(format!("{before}{}{after}", letters.get(usize::from(of.player))?))
    });
    // Two symbols may differ only in case.
    match lettered.filter(|text| read_letter(game, text) == Some((of, ""))) {
        Some(text) => text,
        None if info.facts.is_neutral => format!("({})", info.name),
        None => format!("({}:{})", info.name, game.player_name(of.player)),
    }
}

/// The piece whose letter begins `text`, and the rest.
fn read_letter<'a>(game: &Description, text: &'a str) -> Option<(Occupant, &'a str)> {
    let fitting = (0..).zip(game.pieces.iter()).filter_map(|(piece, info)| {
        let (before, letters, after) = lettering(info)?;
        (0..game.player_count()).zip(letters).find_map(|(player, letter)| {
            let rest = text.strip_prefix(before)?.strip_prefix(letter)?.strip_prefix(after)?;
            Some((Occupant { player, piece }, rest))
        })
    });
    fitting.min_by_key(|(_, rest)| rest.len())
}

/// Takes a piece off the front of `rest`. The owner of a neutral one means nothing.
pub(super) fn read_occupant(game: &Description, rest: &mut &str) -> Result<Occupant, String> {
    if let Some(inner) = rest.strip_prefix('(') {
        let (names, after) = inner.split_once(')').ok_or("a `(` is never closed")?;
        *rest = after;
        return read_names(game, names);
    }
    if let Some((occupant, after)) = read_letter(game, rest) {
        *rest = after;
        return Ok(occupant);
    }
    let unknown = quoted(&rest[..rest.ceil_char_boundary(1 + usize::from(rest.starts_with('+')))]);
    let letters = game.pieces.iter().filter_map(|info| {
        let (before, [letter, _], after) = lettering(info)?;
        Some(format!("{before}{letter}{after} ({})", info.name))
    });
    Err(match list(letters, "and").as_str() {
        "" => format!("{unknown} is not a piece; write `(Piece:Owner)`"),
        letters => format!("{unknown} is not a piece; this game has {letters}"),
    })
}

fn read_names(game: &Description, names: &str) -> Result<Occupant, String> {
    let pieces = game.pieces.iter().map(PieceInfo::name);
    let Some((piece, player)) = names.split_once(':') else {
        let neutral = find_name(pieces, names).filter(|&piece| game.piece_facts(piece).is_neutral);
        return neutral
            .map(|piece| Occupant { player: 0, piece })
            .ok_or_else(|| format!("expected `(Piece:Owner)`, found {}", quoted(names)));
    };
    Ok(Occupant {
        piece: named(pieces, piece, "piece")?,
        player: named(game.players.iter().map(PlayerInfo::name), player, "player")?,
    })
}

fn named<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
    noun: &str,
) -> Result<u8, String> {
    find_name(names.clone(), wanted).ok_or_else(|| {
        format!("there is no {noun} {}; this game has {}", quoted(wanted), list(names, "and"))
    })
}
