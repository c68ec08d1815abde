//! Where a board lies in the window.

use super::geometry::{Point, Rect};
use crate::view::{Lattice, Spot, View};
use piecewise_runtime::Cell;

/// A cell any larger looks clumsy.
const WIDEST_CELL: i32 = 220;
/// The distance between two rows of hexagons, in thousandths of that between neighbours.
const PITCH: i32 = 866;

#[derive(Clone, Copy)]
pub struct Grid {
    pub view: View,
    /// The cells, without the rim.
    pub area: Rect,
    /// From the middle of a cell to that of its neighbour.
    pub side: i32,
    pub rim: i32,
    /// From one column to the next, and from one row to the next.
    pitch: Point,
}

impl Grid {
    /// The largest board that fits in `room` with a rim of this width.
    pub fn new(view: View, room: Rect, rim: i32) -> Self {
        let inside = room.inset(rim, rim);
        let at = |side: i32| {
            let near = (side * PITCH + 500) / 1000;
            // The points of the outer hexagons stand out.
            let (pitch, points) = match view.lattice {
                Lattice::Squares => ((side, side), (0, 0)),
                Lattice::HexRows => ((side, near), (0, near / 3)),
                Lattice::HexFiles => ((near, side), (near / 3, 0)),
            };
            let width = pitch.0 * view.extent.0 / 2 + points.0;
            let area = Rect::about(room.centre(), width, pitch.1 * view.extent.1 / 2 + points.1);
            Self { view, area, side, rim, pitch }
        };
        // Half a cell must be whole pixels, or staggered rows would not meet.
        let step = if view.board.is_hexagonal { 2 } else { 1 };
        let mut grids = (1..=WIDEST_CELL).rev().step_by(step).map(at);
        grids
            .find(|grid| grid.area.width <= inside.width && grid.area.height <= inside.height)
            .unwrap_or_else(|| at(1))
    }

    /// The pixel at a place of the view.
    pub fn point(&self, (x, y): Spot) -> Point {
        let ((across, down), (width, height)) = (self.pitch, self.view.extent);
        let left = self.area.left + (self.area.width - across * width / 2) / 2;
        let top = self.area.top + (self.area.height - down * height / 2) / 2;
        (left + across * x / 2, top + down * y / 2)
    }

    /// The part of the window that belongs to a cell. For hexagons these are laid like bricks.
    pub fn tile(&self, cell: Cell) -> Rect {
        let (left, top) = self.point(self.view.spot(cell));
        Rect { left, top, width: self.pitch.0, height: self.pitch.1 }
    }

    /// The square that a piece fills.
    pub fn place(&self, cell: Cell) -> Rect {
        let side = self.pitch.0.min(self.pitch.1);
        Rect::about(self.tile(cell).centre(), side, side)
    }

    /// How far a step on the board goes.
    pub fn stride(&self, step: [i8; 2]) -> Point {
        self.scale(self.view.heading(step))
    }

    /// Half cells as pixels.
    pub fn scale(&self, (x, y): Spot) -> Point {
        (self.pitch.0 * x / 2, self.pitch.1 * y / 2)
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        self.view.cells().find(|&cell| self.tile(cell).contains(point))
    }

    /// The cells and the rim.
    pub fn whole(&self) -> Rect {
        self.area.inset(-self.rim, -self.rim)
    }
}
