//! The hash of a position that stays the same across platforms and releases.

use core::hash::Hasher;

use crate::board::{Board, Cell};
use crate::mixer::Mixer;
use crate::snapshot::Snapshot;

/// Users store these, so the words that are hashed, and their order, must never change.
pub(crate) fn position_key(board: &Board, snapshot: &Snapshot) -> u64 {
    let Snapshot {
        cells: _,
        turn,
        clock: _,
        unmoved,
        trails,
        step,
        values,
        lent,
        last_move,
        marks,
    } = snapshot;
    let mut mixer = Mixer::default();
    let mut hash = |tag: u8, cell: Cell, [first, second]: [u8; 2]| {
        mixer.write_u64(u64::from_le_bytes([tag, cell.row, cell.column, first, second, 0, 0, 0]));
    };
    hash(0, Cell::new(0, 0), [*turn, *step]);
    snapshot.pieces(board).for_each(|(cell, of)| hash(1, cell, [of.player, of.piece]));
    unmoved.cells().for_each(|cell| hash(2, cell, [0, 0]));
    for trail in trails {
        trail
            .crossed
            .iter()
            .for_each(|&cell| hash(3, cell, [trail.crosser.row, trail.crosser.column]));
    }
    last_move.origins.iter().for_each(|&cell| hash(4, cell, [0, 0]));
    last_move
        .mover
        .iter()
        .for_each(|mover| hash(5, mover.cell, [mover.piece, mover.was_unmoved.into()]));
    last_move.victims.iter().for_each(|&(cell, of)| hash(6, cell, [of.player, of.piece]));
    last_move.pending.iter().for_each(|&cell| hash(7, cell, [0, 0]));
    for (index, mark) in (0..).zip(marks) {
        mark.cells().for_each(|cell| hash(8, cell, [index, 0]));
    }
    values
        .iter()
        .map(|&value| value.into())
        .chain(lent.iter().copied())
        .for_each(|word| mixer.write_u64(word));
    mixer.finish()
}
