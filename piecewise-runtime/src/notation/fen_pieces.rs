//! One piece in a FEN: a letter, or `(Name:Owner)`.

use alloc::format;
use alloc::string::String;

use super::words::{find_name, list, quoted};
use crate::description::{Description, PieceInfo, PlayerInfo};
use crate::occupant::Occupant;

pub(super) fn write_occupant(game: &Description, Occupant { player, piece }: Occupant) -> String {
    let letters = game.pieces[usize::from(piece)].letters();
    match letters.and_then(|letters| letters.get(usize::from(player)).copied()) {
        Some(letter) => letter.into(),
        None => format!("({}:{})", game.piece_name(piece), game.player_name(player)),
    }
}

/// Takes a letter or `(Name:Owner)` off the front of `rest`.
pub(super) fn read_occupant(game: &Description, rest: &mut &str) -> Result<Occupant, String> {
    if let Some(inner) = rest.strip_prefix('(') {
        let (names, after) = inner.split_once(')').ok_or("a `(` is never closed")?;
        let (piece, player) = (names.split_once(':'))
            .ok_or_else(|| format!("expected `(Piece:Owner)`, found {}", quoted(names)))?;
        *rest = after;
        return Ok(Occupant {
            piece: named(game.pieces.iter().map(PieceInfo::name), piece, "piece")?,
            player: named(game.players.iter().map(PlayerInfo::name), player, "player")?,
        });
    }
    let (letter, after) = rest.split_at(rest.ceil_char_boundary(1));
    *rest = after;
    let known = (0..).zip(game.pieces.iter()).filter_map(|(piece, info)| {
        let players = (0..game.players.len() as u8).zip(info.letters()?);
        Some(players.map(move |(player, letter)| (letter, Occupant { player, piece })))
    });
    let found = known.flatten().find(|&(known, _)| letter.starts_with(known));
    found.map(|(_, occupant)| occupant).ok_or_else(|| {
        let letters = game
            .pieces
            .iter()
            .filter_map(|info| Some(format!("{} ({})", info.letters()?[0], info.name)));
        match list(letters, "and").as_str() {
            "" => format!("{} is not a piece; write `(Piece:Owner)`", quoted(letter)),
            letters => format!("{} is not a piece; this game has {letters}", quoted(letter)),
        }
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
