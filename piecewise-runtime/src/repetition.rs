//! When two states are the same position, for the rule of repetition.
//!
//! A state may remember more than can bear on play: a score that no rule reads, whether a piece has
//! moved when only others are asked about, or the latest move when nothing can copy it. Two states that
//! differ only in that are one position.

use crate::backend::Engine;
use crate::board::CellMask;
use crate::description::{Description, PieceInfo};
use crate::mixer::Mixer;
use crate::snapshot::Snapshot;
use crate::turn::Clock;

/// All that can bear on play.
pub fn essence(state: &impl Engine) -> Snapshot {
    let game = state.describe();
    let mut now = Snapshot { clock: Clock::START, ..state.snapshot() };
    for register in game.script.registers.iter().filter(|register| !register.facts.is_read) {
        now.values[register.facts.slots()].fill(0);
    }
    let pairs = game.castles.iter().map(|castle| [castle.from, castle.partner_from]);
    let rights = pairs.filter(|pair| pair.iter().all(|&cell| now.unmoved.has(cell))).flatten();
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

/// The same for states with the same [`essence`].
pub fn key(state: &impl Engine) -> u64 {
    if remembers_more(state.describe()) { Mixer::of(&essence(state)) } else { state.key() }
}

fn remembers_more(game: &Description) -> bool {
    game.script.memories > 0
        || game.script.registers.iter().any(|register| !register.facts.is_read)
        || game
            .pieces
            .iter()
            .any(|piece| piece.facts.has_first_move && !piece.facts.first_move_matters)
}
