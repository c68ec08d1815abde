//! The turns and reflections under which a game's rules stay the same.

use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::engine::Isometry;

use crate::Actions;

/// A turn or a reflection of the board that makes no difference to play, as two tables.
///
/// Entry `i` of each tells where to look in the original for entry `i` of the image. So the image of a
/// policy is `actions().iter().map(|&from| policy[from])`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    cells: Vec<usize>,
    actions: Vec<usize>,
}

impl Symmetry {
    /// Those of `game`, as `actions` and the observations from the same viewpoint see them. The first
    /// changes nothing.
    pub fn all(game: &Description, actions: &Actions) -> Vec<Self> {
        let board = &game.board;
        let holds = |seen: &Isometry| {
            let mut real =
                actions.frames.iter().map(|frame| frame.then(*seen).then(frame.inverse()));
            real.all(|it| game.repertoire.symmetries >> it.0 & 1 == 1)
        };
        let tables = |image: Isometry| {
            let back = image.inverse();
            // An action that the rules can never call for may have no image.
            let source = |(number, action): (usize, &crate::Action)| {
                actions.all.get_index_of(&action.turned(board, back)).unwrap_or(number)
            };
            Self {
                cells: board.rectangle().map(|cell| board.index(back.cell(board, cell))).collect(),
                actions: actions.all.iter().enumerate().map(source).collect(),
            }
        };
        let mut all: Vec<Self> = Vec::new();
        // On a single row or column, two can be the same.
        for symmetry in Isometry::of_board(board).filter(holds).map(tables) {
            if !all.contains(&symmetry) {
                all.push(symmetry);
            }
        }
        all
    }

    /// For each value of a plane.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// For each action.
    pub fn actions(&self) -> &[usize] {
        &self.actions
    }
}
