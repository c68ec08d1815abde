//! A move as it is seen to happen: pieces slide, those that go shrink, and those that come grow.

use std::time::Instant;

use crate::controller::Motion;
use crate::picture::geometry::Rect;
use crate::picture::grid::Grid;
use piecewise_runtime::engine::{Occupant, Snapshot};
use piecewise_runtime::{Cell, Description};

const MILLISECONDS_A_LEG: u128 = 170;
/// A long chain of jumps is hurried.
const MOST_LEGS: usize = 6;

pub(super) struct Animation {
    motion: Motion,
    started: Instant,
}

/// One frame of it.
#[derive(Default)]
pub(super) struct Still {
    /// The cells whose pieces are not yet in their places, and where they are.
    pub lifted: Vec<(Cell, Rect)>,
    pub vanishing: Vec<(Occupant, Rect)>,
}

impl Animation {
    /// A piece that is dropped falls from the top.
    pub fn new(mut motion: Motion, has_gravity: bool) -> Self {
        for route in &mut motion.routes {
            if let (&[cell], true) = (&route[..], has_gravity) {
                route.insert(0, Cell::new(0, cell.column));
            }
            route.dedup();
        }
        motion.routes.retain(|route| route.len() > 1);
        Self { motion, started: Instant::now() }
    }

    /// How much is done, in thousandths.
    fn progress(&self) -> i32 {
        let legs = self.motion.routes.first().map_or(1, |route| (route.len() - 1).min(MOST_LEGS));
        (self.started.elapsed().as_micros() / (MILLISECONDS_A_LEG * legs as u128)).min(1000) as i32
    }

    pub fn is_over(&self) -> bool {
        self.progress() == 1000
    }

    pub fn still(&self, game: &Description, now: &Snapshot, grid: &Grid) -> Still {
        let (Motion { routes, before }, progress, mut still) =
            (&self.motion, self.progress().min(999), Still::default());
        for route in routes {
            let done = progress * (route.len() as i32 - 1);
            let (leg, time) = ((done / 1000).unsigned_abs() as usize, done % 1000);
            let [from, to] = [route[leg], route[leg + 1]].map(|cell| grid.place(cell));
            let between = |from: i32, to: i32| {
                from + (to - from) * (time * time / 1000 * (3000 - 2 * time) / 1000) / 1000
            };
            still.lifted.push((
                route[route.len() - 1],
                Rect { left: between(from.left, to.left), top: between(from.top, to.top), ..to },
            ));
        }
        let Some(before) = before else { return still };
        // In a few steps, since each size of a piece must be drawn afresh.
        let shrunk = |cell: Cell, part: i32| {
            let margin = grid.place(cell).width * (part / 200) / 10;
            grid.place(cell).inset(margin, margin)
        };
        let appearance = |of: Option<Occupant>| of.map(|of| (of.piece, game.look(of)));
        for cell in game.board.cells() {
            let [old, new] = [before, now].map(|snapshot| snapshot.cells[game.board.index(cell)]);
            if appearance(old) == appearance(new) {
                continue;
            }
            let is_end = |end: fn(&[Cell]) -> Option<&Cell>| {
                routes.iter().any(|route| end(route) == Some(&cell))
            };
            still.vanishing.extend(
                old.filter(|_| !is_end(<[_]>::first)).map(|of| (of, shrunk(cell, progress))),
            );
            still.lifted.extend(
                new.filter(|_| !is_end(<[_]>::last)).map(|_| (cell, shrunk(cell, 999 - progress))),
            );
        }
        still
    }
}
