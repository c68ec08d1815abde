//! When two states are the same position, for the rule of repetition.
//!
//! A state may remember more than can bear on play: a score that no rule reads, whether a piece has
//! moved when only others are asked about, or the latest move when nothing can copy it. Two states that
//! differ only in that are one position.

use crate::backend::Engine;
use crate::board::CellMask;
use crate::description::{Description, PieceInfo};
use crate::facts::{Fate, Reason};
use crate::mixer::Mixer;
use crate::snapshot::Snapshot;
use crate::turn::Clock;
use crate::verdict::Verdict;

/// All that can bear on play.
pub fn essence(state: &impl Engine) -> Snapshot {
    let game = state.describe();
    let mut now = Snapshot { clock: Clock::START, ..state.snapshot() };
    for register in game.script.registers.iter().filter(|register| !register.facts.is_read) {
        now.values[register.facts.slots()].fill(0);
    }
    let kept = game.castles.iter().filter(|castle| now.keeps(&game.board, castle));
    let rights = kept.flat_map(|castle| [castle.from, castle.partner_from]);
    let watched = now.pieces(&game.board).filter(|&(cell, of)| {
        now.unmoved.has(cell) && game.piece_facts(of.piece).first_move_matters
    });
    now.unmoved = rights.chain(watched.map(|(cell, _)| cell)).collect::<CellMask>();
    let can_copy = |(piece, info): (u8, &PieceInfo)| {
        info.facts.copies_latest
            && (info.facts.is_placed || now.cells.iter().flatten().any(|of| of.piece == piece))
    };
    if !(0..).zip(game.pieces.iter()).any(can_copy) {
        now.lent.fill(0);
    }
    now
}

/// The same for states with the same `essence`.
pub fn key(state: &impl Engine) -> u64 {
    if remembers_more(state.describe()) { Mixer::of(&essence(state)) } else { state.key() }
}

/// The same for states with the same pieces on the same cells, whoever is to move.
pub fn board_key(state: &impl Engine) -> u64 {
    let (game, mut cells) = (state.describe(), state.snapshot().cells);
    // A piece that is nobody's changes hands with the turn.
    cells
        .iter_mut()
        .flatten()
        .filter(|of| game.piece_facts(of.piece).is_neutral)
        .for_each(|of| of.player = 0);
    Mixer::of(&cells)
}

/// Whether `next` changes the board back to how it once stood. `boards` ends in the present one.
pub fn goes_back(boards: &[u64], next: &impl Engine) -> bool {
    boards.split_last().is_some_and(|(&now, earlier)| {
        let key = board_key(next);
        key != now && earlier.contains(&key)
    })
}

/// The one player who has ended each of their turns with a check, if there is one. `positions`
/// tells of each in a row whose turn it is, and whether the player to move is in check.
pub fn perpetual_checker(positions: impl Iterator<Item = (u8, bool)> + Clone) -> Option<u8> {
    let (mut checkers, mut others) = (0_u8, 0_u8);
    for ((mover, _), (next, is_check)) in positions.clone().zip(positions.skip(1)) {
        *(if is_check { &mut checkers } else { &mut others }) |= u8::from(next != mover) << mover;
    }
    let checkers = checkers & !others;
    checkers.is_power_of_two().then(|| checkers.ilog2() as u8)
}

/// The ending, if any, when `mover`'s move has repeated a position. `occurrence` finds where the position
/// has occurred for so many times, counting back. `since` gives [`perpetual_checker`] those from there on.
pub fn by_repetition<I: Iterator<Item = (u8, bool)> + Clone>(
    game: &Description,
    mover: u8,
    occurrence: impl Fn(u8) -> Option<usize>,
    since: impl FnOnce(usize) -> I,
) -> Option<Verdict> {
    let outcome =
        |fate: Fate, player| fate.for_player(player, game.player_count(), game.facts.teams);
    let perpetual = game.facts.perpetual_check.and_then(|(times, fate)| {
        let checker = perpetual_checker(since(occurrence(times)?))?;
        Some(Verdict { outcome: outcome(fate, checker), reason: Reason::PerpetualCheck(times) })
    });
    perpetual.or_else(|| {
        let (times, fate) = game.facts.repetition?;
        occurrence(times)?;
        Some(Verdict { outcome: outcome(fate, mover), reason: Reason::Repetition(times) })
    })
}

fn remembers_more(game: &Description) -> bool {
    game.script.memories > 0
        || game.script.registers.iter().any(|register| !register.facts.is_read)
        || game
            .pieces
            .iter()
            .any(|piece| piece.facts.has_first_move && !piece.facts.first_move_matters)
}
