//! The lines that each camp could still complete. They are kept up to date by what has changed.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::native::Cells;

use super::Grid;
use super::tally::Tally;
use super::terms::MOST_MISSING;

/// What a cell gains from an open line through it, by the turns that the line is from complete.
const HEAT: [i32; 6] = [4_000, 4_000, 400, 60, 8, 1];

pub struct Lines<C> {
    length: u8,
    /// A line that lacks no more than this can be completed in one turn.
    urgent: u8,
    masks: Vec<C>,
    /// For each bit, the lines through it.
    through: Vec<Vec<u16>>,
    /// With gravity: for each bit, the cell below; and the cells of every other row from the floor.
    below: Vec<C>,
    odd_rows: C,
    first_player: usize,

    pieces: [C; 2],
    /// For each line, how many pieces each camp has on it.
    counts: Vec<[u8; 2]>,
    /// For each camp, how many lines have so many of its pieces and no others.
    open: [[i32; 32]; 2],
}

impl<C: Cells> Lines<C> {
    pub fn new(game: &Description, grid: &Grid, length: u8, urgent: u8) -> Self {
        let (board, [rows, columns, diagonals]) =
            (&game.board, game.strategy.aims.line.map_or([false; 3], |it| it.1));
        let steps = [
            ([0, 1], rows),
            ([1, 0], columns),
            ([1, 1], diagonals),
            ([1, -1], diagonals && !board.is_hexagonal),
        ];
        let line = |first, step| {
            grid.set(board, [first].into_iter().chain(board.ray(first, step)).take(length.into()))
        };
        let masks: Vec<C> = (steps.into_iter().filter(|it| it.1))
            .flat_map(|(step, _)| board.cells().map(move |first| line(first, step)))
            .filter(|mask: &C| mask.count() == length.into())
            .collect();
        let mut through = vec![Vec::new(); grid.cells.len()];
        for (index, mask) in (0..).zip(&masks) {
            mask.bits().for_each(|bit| through[bit as usize].push(index));
        }
        let below = grid
            .cells
            .iter()
            .map(|&cell| grid.set(board, cell.and_then(|it| board.step(it, [1, 0]))));
        Self {
            length,
            urgent,
            through,
            below: if board.gravity { below.collect() } else { Vec::new() },
            odd_rows: grid
                .set(board, board.cells().filter(|cell| (board.rows - cell.row) % 2 == 1)),
            first_player: game.facts.first_turn.into(),
            pieces: [C::NONE; 2],
            counts: vec![[0; 2]; masks.len()],
            open: [[0; 32]; 2],
            masks,
        }
    }

    #[inline(always)]
    pub fn follow(&mut self, camps: [C; 2]) {
        for (camp, pieces) in camps.into_iter().enumerate() {
            for bit in (self.pieces[camp] ^ pieces).bits() {
                let change = if pieces.has(bit) { 1 } else { -1 };
                for &line in &self.through[bit as usize] {
                    let counts = &mut self.counts[usize::from(line)];
                    let (before, other) = (counts[camp], counts[1 - camp]);
                    counts[camp] = before.wrapping_add_signed(change);
                    if other == 0 {
                        self.open[camp][usize::from(before) % 32] -= 1;
                        self.open[camp][usize::from(counts[camp]) % 32] += 1;
                    } else if before == 0 || counts[camp] == 0 {
                        self.open[1 - camp][usize::from(other) % 32] -= i32::from(change);
                    }
                }
            }
        }
        self.pieces = camps;
    }

    /// Counts a player's lines from the weight at `first`, and tells whether one can be completed in a turn.
    #[inline(always)]
    pub fn count(
        &self,
        tally: &mut impl Tally,
        first: usize,
        [player, camp]: [usize; 2],
        is_moving: bool,
    ) -> bool {
        let (length, open) = (usize::from(self.length), &self.open[camp]);
        for missing in 1..=MOST_MISSING.min(length - 1) {
            tally.add(
                first + usize::from(is_moving) * MOST_MISSING + missing - 1,
                open[length - missing],
            );
        }
        let least = self.length.saturating_sub(self.urgent).max(1);
        let is_close = open[least.into()..length].iter().any(|&count| count > 0);
        if !is_close || self.below.is_empty() {
            return is_close;
        }
        let (occupied, mut gaps) = (self.pieces[0] | self.pieces[1], C::NONE);
        for (&mask, counts) in self.masks.iter().zip(&self.counts) {
            gaps |= mask.when(counts[camp] + 1 == self.length && counts[1 - camp] == 0);
        }
        gaps &= !occupied;
        let parities =
            [self.odd_rows, !self.odd_rows].map(|rows| (gaps & rows).count().min(2) as i32);
        tally.add_all(
            first + 2 * MOST_MISSING + 2 * usize::from(player != self.first_player),
            parities,
        );
        gaps.bits().any(|bit| !(self.below[bit as usize] & !occupied).any())
    }

    /// How much a piece of `camp` on `bit` would do; whether it would complete or block a line that is
    /// one turn from complete; and whether it would make one.
    #[inline(always)]
    pub fn heat(&self, bit: u32, camp: usize) -> (i32, bool, bool) {
        let (mut heat, mut is_urgent, mut threatens) = (0, false, false);
        for &line in &self.through[bit as usize] {
            let counts = self.counts[usize::from(line)];
            let (own, other) = (counts[camp], counts[1 - camp]);
            if own.min(other) == 0 {
                let turns = (self.length - own.max(other) + 1).saturating_sub(self.urgent);
                heat += HEAT[usize::from(turns).min(HEAT.len() - 1)]
                    * if own > 0 { 4 + 8 * i32::from(turns <= 1) } else { 3 };
                is_urgent |= turns <= 1;
                threatens |= turns == 2 && other == 0;
            }
        }
        (heat, is_urgent, threatens)
    }
}
