//! Collects the legs of one piece's chains.

use alloc::vec::Vec;

use super::{Cells, Grid, Group, Ply, Sink};
use crate::Cell;
use crate::engine::{Hop, Stop};

/// A sink that keeps only the legs of the piece that sets out from `origin`.
pub struct Trace<'a> {
    pub grid: &'a Grid<'a>,
    pub origin: Cell,
    pub hops: Vec<Hop>,
}

impl<C: Cells> Sink<C> for Trace<'_> {
    fn set(&mut self, _: Group, _: C) {}

    fn one(&mut self, _: Ply<C>) {}

    fn hop(&mut self, before: Ply<C>, after: Ply<C>) {
        let grid = self.grid;
        if grid.cell(before.from) == self.origin {
            let [from, to] = [before, after].map(|ply| Stop {
                cell: grid.cell(ply.to),
                piece: ply.piece,
                removed: grid.list(ply.victims),
            });
            self.hops.push(Hop { from, to });
        }
    }
}
