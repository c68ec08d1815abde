//! The arrangements of a setup whose first rank is shuffled, and their numbers.
//!
//! Pieces are dealt in groups. A group takes some of the free cells that it may use, and fills them in
//! order from the left. A number is read in mixed radix, with the lowest digit for the first group.

use alloc::vec::Vec;

use crate::board::{Cell, CellMask};

/// One of the first player's pieces. The second player's stands opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Dealt {
    pub piece: u8,
    pub group: u8,
    /// The cells that its group may use.
    pub cells: CellMask,
}

/// The number of ways to take `taken` of `all`.
fn combinations(all: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, index| ways * all.saturating_sub(index) as u64 / (index as u64 + 1))
}

/// The first player's pieces in the arrangement with this number, and how many there are. The count
/// stops at its greatest value, and is 0 if some group has no room.
pub fn deal(shuffle: &[Dealt], mut number: u64) -> (Vec<(Cell, u8)>, u64) {
    let (mut dealt, mut count) = (Vec::<(Cell, u8)>::new(), 1_u64);
    for group in shuffle.chunk_by(|a, b| a.group == b.group) {
        let is_free = |cell: &Cell| dealt.iter().all(|(other, _)| other != cell);
        let free: Vec<Cell> = group[0].cells.cells().filter(is_free).collect();
        let ways = combinations(free.len(), group.len());
        let Some(mut digit) = number.checked_rem(ways) else { return (dealt, 0) };
        (number, count) = (number / ways, count.saturating_mul(ways));
        let mut rest = group;
        for (index, &cell) in free.iter().enumerate() {
            let Some((next, later)) = rest.split_first() else { break };
            let with_this_cell = combinations(free.len() - index - 1, later.len());
            if digit < with_this_cell {
                dealt.push((cell, next.piece));
                rest = later;
            } else {
                digit -= with_this_cell;
            }
        }
    }
    (dealt, count)
}
