//! What the machine knows of a game beside its code.

use alloc::vec::Vec;

use piecewise_runtime::engine::Reason;
use piecewise_runtime::native::walk::automaton::OwnedAutomaton;
use piecewise_runtime::native::{Alignment, Grid};
use piecewise_runtime::{Cell, Description};

use crate::layout::Layout;

#[derive(Clone)]
pub struct Facts {
    pub description: Description,
    pub layout: Layout,
    pub endings: Vec<Reason>,
    /// Whether an ending can leave the moves legal.
    pub may_end_with_moves: bool,
    pub automaton: Option<OwnedAutomaton>,
    pub alignment: Option<Alignment>,
    pub grid: (Vec<u16>, Vec<[u8; 2]>),
}

impl Facts {
    #[inline(always)]
    pub fn grid(&self) -> Grid<'_> {
        Grid { board: self.description.board, bits: &self.grid.0, cells: &self.grid.1 }
    }

    #[inline(always)]
    pub fn cell(&self, bit: u32) -> Cell {
        let [row, column] = self.grid.1[bit as usize];
        Cell { row, column }
    }
}
