//! Scores a position by what the rules suggest, or by weights that were learned.
//!
//! It works on sets of cells with tables of its own, so it costs the same for a compiled game and a
//! loaded one, and is compiled only once for each width of board.

mod character;
#[cfg(feature = "std")]
mod features;
mod judge;
mod leaders;
mod lines;
mod pieces;
mod priors;
mod reach;
mod runners;
mod scene;
mod standing;
mod tally;
mod terms;
mod terrain;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::Searchable;
use piecewise_runtime::native::{Cells, Wide};
use piecewise_runtime::{Board, Cell, Description};

use crate::Method;
use crate::candidate::Candidate;
pub use character::Character;
use judge::Judge;
#[cfg(feature = "std")]
pub use {
    features::Features,
    terms::{Layout, NEAR, OPENING, PARTS, Term, Weight},
};

/// No position that is only judged scores more.
pub const MOST_SCORE: i32 = 20_000;

/// The share of the points that a score promises.
#[expect(clippy::cast_precision_loss, reason = "scores are small")]
pub fn chance(score: i32) -> f32 {
    1.0 / (1.0 + libm::expf(-score as f32 / SPREAD))
}

/// A score of this much multiplies the odds by e.
pub const SPREAD: f32 = 140.0;

/// All that the computer believes about one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knowledge {
    pub weights: Vec<terms::Weight>,
    /// What each type is worth in an exchange.
    pub worth: Vec<i32>,
    pub method: Method,
}

impl Knowledge {
    pub fn from_rules(game: &Description) -> Self {
        let character = Character::of(game);
        Self {
            weights: priors::priors(game, &character, &terms::Layout::new(game, &character)),
            worth: (0..game.pieces.len())
                .map(|piece| priors::worth(game, &character, piece as u8))
                .collect(),
            method: Method::for_rules(game),
        }
    }
}

/// What the evaluation needs of a position.
#[derive(Clone, Default)]
pub struct Sketch {
    /// See [`Searchable::write_sets`].
    pub words: Vec<u64>,
    pub values: Vec<u8>,
    pub turn: u8,
    pub step: u8,
    /// If they are counted: the moves that the next player would have, and those of the player to move.
    pub moves: [u32; 2],
    /// If it is read: the lead of the player to move, in halves of a point.
    pub score: i32,
    /// A bit for each player that the computer plays for, and how many teams are against them.
    pub team: u8,
    pub rivals: i32,
}

/// How a position looks to the player to move.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Impression {
    pub score: i32,
    /// Whether some move seems to win at once.
    pub can_win: bool,
    pub can_promote: bool,
    /// Whether the enemy would seem to, given the turn.
    pub is_threatened: bool,
    /// Whether there are pieces enough that some move does no harm.
    pub can_wait: bool,
}

pub trait Evaluator: Send {
    /// The words that a set takes in a sketch.
    fn width(&self) -> usize;
    /// Judges the position of a ply, and remembers it for the other methods.
    fn look(&mut self, ply: usize, sketch: &Sketch) -> Impression;
    /// Fills in the guesses about its moves.
    fn rate(&mut self, ply: usize, candidates: &mut [Candidate]);
    /// Whether a move wins at least so much, once the exchanges on its cell are over.
    fn gains(&self, ply: usize, chosen: &Candidate, least: i32) -> bool;
    /// The amount of each weight; `None` if the score would not be their sum.
    #[cfg(feature = "std")]
    fn features(&mut self, sketch: &Sketch) -> Option<Features>;
}

pub fn evaluator(game: &Description, grid: &Grid, knowledge: &Knowledge) -> Box<dyn Evaluator> {
    let character = Character::of(game);
    match grid.cells.len().div_ceil(64) {
        1 => Box::new(Judge::<u64>::new(game, grid, character, knowledge)),
        2 => Box::new(Judge::<Wide<2>>::new(game, grid, character, knowledge)),
        3 | 4 => Box::new(Judge::<Wide<4>>::new(game, grid, character, knowledge)),
        _ => Box::new(Judge::<Wide<11>>::new(game, grid, character, knowledge)),
    }
}

/// Which bit a back end gives each cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    /// For each bit, its cell if that is playable.
    pub cells: Vec<Option<Cell>>,
    bits: Vec<u32>,
}

impl Grid {
    pub fn of(state: &impl Searchable) -> Self {
        let board = &state.describe().board;
        let bits: Vec<Option<u32>> = board.rectangle().map(|cell| state.bit_of(cell)).collect();
        let mut cells =
            vec![None; bits.iter().flatten().max().map_or(1, |&last| last as usize + 1)];
        board
            .rectangle()
            .zip(&bits)
            .for_each(|(cell, bit)| bit.iter().for_each(|&bit| cells[bit as usize] = Some(cell)));
        Self { cells, bits: bits.into_iter().map(Option::unwrap_or_default).collect() }
    }

    /// The bit of a playable cell.
    pub fn bit(&self, board: &Board, cell: Cell) -> u32 {
        self.bits[board.index(cell)]
    }

    pub fn set<C: Cells>(&self, board: &Board, cells: impl IntoIterator<Item = Cell>) -> C {
        let playable = cells.into_iter().filter(|&cell| board.is_playable(cell));
        playable.fold(C::NONE, |all, cell| all | C::only(self.bit(board, cell)))
    }
}
