//! The pieces in hand, as a FEN has them in brackets and SFEN in a field: `QRPPp` or `R2Pp`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fen_pieces::{read_occupant, write_occupant};
use super::words::{quoted, split_while};
use crate::description::Description;
use crate::occupant::Occupant;
use crate::script::{Register, Role};
use crate::snapshot::Snapshot;

/// Each type that can be in hand, with its register.
fn hands(game: &Description) -> impl DoubleEndedIterator<Item = (u8, Register)> {
    game.script.registers.iter().filter_map(|register| match register.facts.role {
        Role::Hand(piece) => Some((piece, register.facts)),
        _ => None,
    })
}

pub(super) fn has_hands(game: &Description) -> bool {
    hands(game).next().is_some()
}

/// Whether the hands are written in brackets. A stock that only runs down is a field, as `Man=9,9`.
pub(super) fn has_brackets(game: &Description) -> bool {
    game.facts.captures_to_hand || game.entering_types().next().is_some()
}

/// How many of a piece its owner has in hand; `None` if that type is never held.
pub(super) fn in_hand(game: &Description, snapshot: &Snapshot, of: Occupant) -> Option<u8> {
    let (_, register) = hands(game).find(|&(piece, _)| piece == of.piece)?;
    Some(snapshot.values[register.slots().nth(of.player.into())?])
}

/// Each piece in hand with its count, by player, and then from the last type to the first.
pub(super) fn held(game: &Description, snapshot: &Snapshot) -> Vec<(String, u8)> {
    let of_player = |player| hands(game).rev().map(move |(piece, _)| Occupant { player, piece });
    let counted = (0..game.player_count()).flat_map(of_player).filter_map(|of| {
        let count = in_hand(game, snapshot, of).filter(|&count| count > 0)?;
        // The case of a letter must tell whose hand it is in.
        Some(if game.piece_facts(of.piece).is_neutral {
            (format!("({}:{})", game.piece_name(of.piece), game.player_name(of.player)), count)
        } else {
            (write_occupant(game, of), count)
        })
    });
    counted.collect()
}

pub(super) fn write(game: &Description, snapshot: &Snapshot) -> String {
    held(game, snapshot).into_iter().map(|(piece, count)| piece.repeat(count.into())).collect()
}

/// Fills every hand from `text`, in which a number may stand before a piece.
pub(super) fn read(game: &Description, text: &str, snapshot: &mut Snapshot) -> Result<(), String> {
    hands(game).for_each(|(_, register)| snapshot.values[register.slots()].fill(0));
    let mut rest = if text == "-" { "" } else { text };
    while !rest.is_empty() {
        let digits;
        (digits, rest) = split_while(rest, |character| character.is_ascii_digit());
        if rest.is_empty() {
            return Err(format!("the hand {} ends in a number, with no piece", quoted(text)));
        }
        let Occupant { player, piece } = read_occupant(game, &mut rest)?;
        let (name, owner) = (game.piece_name(piece), game.player_name(player));
        let (_, register) = (hands(game).find(|&(held, _)| held == piece))
            .ok_or_else(|| format!("{owner} cannot have a {name} in hand"))?;
        let count = &mut snapshot.values[usize::from(register.first + player)];
        let more = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        *count = (more.and_then(|more| count.checked_add(more)))
            .filter(|&count| count <= register.most)
            .ok_or_else(|| format!("{owner}'s hand holds at most {} of {name}", register.most))?;
    }
    Ok(())
}
