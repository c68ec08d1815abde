//! How the board is turned for each player.

use alloc::vec::Vec;

use piecewise_runtime::engine::{Facing, Isometry};
use piecewise_runtime::{Cell, Description};

/// From where actions and observations are seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Viewpoint {
    /// As the board is printed, with the players in turn order.
    #[default]
    Fixed,
    /// From the player's own side: the board is turned so that they face up, and their planes come
    /// first. In chess, `e7e5` then has the number of `e2e4`.
    Mover,
}

impl Viewpoint {
    /// How the board is turned for each player.
    pub(crate) fn frames(self, game: &Description) -> Vec<Isometry> {
        let board = &game.board;
        let facing_up = |player: u8| {
            let ahead = game.facing(player).ahead();
            Isometry::of_board(board)
                .filter(move |it| self == Self::Mover && it.step(ahead) == Facing::Up.ahead())
        };
        let army = |player: u8, frame: Isometry| {
            let own = game.setup.iter().filter(|(_, of)| of.player == player);
            let mut army: Vec<(Cell, u8)> =
                own.map(|&(cell, of)| (frame.cell(board, cell), of.piece)).collect();
            army.sort_unstable();
            army
        };
        // Armies face each other as in a mirror in chess, and turned about in shogi.
        let first = army(0, facing_up(0).next().unwrap_or(Isometry::IDENTITY));
        let frame = |player| {
            facing_up(player)
                .min_by_key(|&frame| army(player, frame) != first)
                .unwrap_or(Isometry::IDENTITY)
        };
        (0..game.player_count()).map(frame).collect()
    }
}
