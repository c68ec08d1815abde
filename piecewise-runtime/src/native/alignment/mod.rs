//! Playouts of games in which pieces are only placed, until they make a line or fill the board.

mod lanes;
mod tracks;

use super::{Cells, Cpu, Native};
use crate::Playouts;
use crate::engine::{Fate, Rng};

/// All the rules of such a game, beside its board.
#[derive(Debug)]
pub struct Alignment {
    /// The shortest and the longest line that ends the game: along a row, a column and a diagonal.
    pub lengths: [[u8; 2]; 3],
    pub line: Fate,
    pub full_board: Fate,
}

impl Alignment {
    /// Plays one game at a time, at a cost for each move that no size of board changes.
    #[inline]
    pub fn on_tracks<G: Native>(&self, cpu: impl Cpu, start: &G, games: u64, rng: Rng) -> Playouts {
        let owner = |cell| Some(start.occupant(G::GRID.bit(cell)?)?.player);
        let players = G::PLAYERS.len() as u8;
        tracks::Start::new(&G::GRID.board, players, start.turn(), &owner)
            .play(cpu, self, games, rng)
    }

    /// Plays many games side by side. There are two players, and the board fits in one word.
    #[inline]
    pub fn in_lanes<G: Native>(
        &self,
        cpu: impl Cpu,
        (start, own): (&G, G::Cells),
        games: u64,
        rng: Rng,
        has_line: impl Fn(G::Cells) -> bool,
    ) -> Playouts {
        if games < lanes::FEWEST_GAMES {
            return self.on_tracks(cpu, start, games, rng);
        }
        let (own, occupied, turn) = (own.word(0), start.occupied().word(0), start.turn());
        if size_of::<G::Cells>() <= size_of::<u32>() {
            lanes::Start::<u32>::new(G::GRID, own, occupied, turn)
                .play(cpu, self, games, rng, has_line)
        } else {
            lanes::Start::<u64>::new(G::GRID, own, occupied, turn)
                .play(cpu, self, games, rng, has_line)
        }
    }
}
