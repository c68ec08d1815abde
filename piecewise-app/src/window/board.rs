//! Draws a board with its marks and pieces.

use super::art;
use super::geometry::{Point, Rect};
use super::pen::{Pen, Type, fill};
use super::theme::{self, blend};
use crate::controller::{Mark, Scene, Surface, View};
use crate::session::Control;
use piecewise_runtime::engine::Labels;
use piecewise_runtime::facts::Rgb;
use piecewise_runtime::notation::{cell_label, column_label, row_label};
use piecewise_runtime::{Cell, Description};

/// Where a board lies in the window.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    view: View,
    /// The cells, without the rim.
    pub area: Rect,
    pub side: i32,
    rim: i32,
}

impl Grid {
    /// A cell any larger looks clumsy.
    const WIDEST_CELL: i32 = 220;

    /// The largest board that fits in `room` with a rim of this width.
    pub fn new(view: View, room: Rect, rim: i32) -> Self {
        let (rows, columns) = (i32::from(view.board.rows), i32::from(view.board.columns));
        let inside = room.inset(rim, rim);
        let side = (inside.width / columns).min(inside.height / rows).clamp(1, Self::WIDEST_CELL);
        Self { view, area: Rect::about(room.centre(), side * columns, side * rows), side, rim }
    }

    pub fn place(&self, cell: Cell) -> Rect {
        let (Cell { row, column }, side) = (self.view.turn(cell), self.side);
        let (left, top) =
            (self.area.left + side * i32::from(column), self.area.top + side * i32::from(row));
        Rect { left, top, width: side, height: side }
    }

    fn cell_at(&self, point: Point) -> Option<Cell> {
        self.view.board.rectangle().find(|&cell| self.place(cell).contains(point))
    }
}

pub(super) struct BoardPainter<'a> {
    pub game: &'a Description,
    pub scene: &'a Scene,
    pub grid: Grid,
}

impl BoardPainter<'_> {
    /// `lifted` is a cell whose piece is drawn somewhere else, with its centre.
    pub fn draw(&self, pen: &mut Pen, lifted: Option<(Cell, Point)>) {
        let (board, grid) = (&self.game.board, self.grid);
        let rim = if grid.view.surface == Surface::Upright { theme::FRAME } else { theme::RIM };
        pen.rounded(grid.area.inset(-grid.rim, -grid.rim), grid.rim.min(10), rim);
        for cell in board.rectangle().filter(|&cell| !board.missing.has(cell)) {
            self.ground(pen, cell);
        }
        for (cell, of) in self.scene.snapshot.pieces(board) {
            if lifted.is_none_or(|(lifted, _)| lifted != cell) {
                pen.piece(grid.place(cell), self.game, of);
            }
        }
        board.cells().for_each(|cell| self.signs(pen, cell));
        self.hint(pen);
        if let Some((cell, centre)) = lifted
            && let Some(of) = self.scene.snapshot.cells[board.index(cell)]
        {
            pen.piece(Rect::about(centre, grid.side, grid.side), self.game, of);
        }
    }

    /// Labels the board and lets it be clicked. Returns the cell under the pointer.
    pub fn equip(&self, pen: &mut Pen) -> Option<Cell> {
        let (board, grid) = (&self.game.board, self.grid);
        pen.controls.extend(board.rectangle().map(|cell| (grid.place(cell), Control::Cell(cell))));
        let style =
            Type { size: (grid.side / 2).clamp(6, 13), colour: theme::WOOD[0], ..Type::BODY };
        if board.labels == Labels::Draughts {
            let style = Type { size: (grid.side / 7).clamp(6, 12), ..style };
            for cell in board.cells() {
                let is_dark = board.is_dark(cell) || grid.view.surface == Surface::Upright;
                let style = style.coloured(if is_dark { theme::WOOD[0] } else { theme::RIM });
                style.write(
                    grid.place(cell).inset(2, 1).cut_top(style.size + 2),
                    &cell_label(board, cell),
                );
            }
        } else {
            for row in 0..board.rows {
                let place = Rect {
                    left: grid.area.left - grid.rim,
                    width: grid.rim,
                    ..grid.place(Cell::new(row, 0))
                };
                style.centre(place, &row_label(board, row));
            }
            for column in 0..board.columns {
                let top = grid.area.top + grid.area.height;
                style.centre(
                    Rect { top, height: grid.rim, ..grid.place(Cell::new(0, column)) },
                    &column_label(board, column),
                );
            }
        }
        grid.cell_at(pen.pointer?)
    }

    fn ground(&self, pen: &mut Pen, cell: Cell) {
        let (board, place) = (&self.game.board, self.grid.place(cell));
        match self.grid.view.surface {
            Surface::Chequered => {
                fill(place, self.tinted(cell, theme::WOOD[usize::from(board.is_dark(cell))]));
            }
            Surface::Ruled => {
                let line = (place.width / 60).max(1);
                fill(place, theme::RULING);
                let inner =
                    Rect { width: place.width - line, height: place.height - line, ..place };
                fill(
                    Rect::about(place.centre(), inner.width, inner.height),
                    self.tinted(cell, theme::PAPER),
                );
            }
            Surface::Upright if board.is_playable(cell) => {
                pen.circle(place.inset(place.width / 10, place.width / 10), theme::BACKGROUND);
            }
            Surface::Upright => {}
        }
        if self.scene.has(cell, Mark::Check) {
            pen.shape(place, art::GLOW);
        }
    }

    fn tinted(&self, cell: Cell, colour: Rgb) -> Rgb {
        let tints = [
            (Mark::Line, theme::WON, 60),
            (Mark::Selected, theme::SELECTED, 55),
            (Mark::Last, theme::LAST, 42),
        ];
        let tint = tints.into_iter().find(|&(mark, ..)| self.scene.has(cell, mark));
        tint.map_or(colour, |(_, tint, percent)| blend(colour, tint, percent))
    }

    /// The marks that lie over the pieces.
    fn signs(&self, pen: &mut Pen, cell: Cell) {
        let signs: &[(Mark, &str)] = match self.grid.view.surface {
            Surface::Upright => &[
                (Mark::Target, art::PALE_DOT),
                (Mark::Last, art::HALO),
                (Mark::Selected, art::HALO),
                (Mark::Line, art::WREATH),
            ],
            Surface::Chequered | Surface::Ruled => &[(Mark::Target, art::DOT)],
        };
        let everywhere =
            [(Mark::Victim, art::RING), (Mark::Hop, art::DIAMOND), (Mark::Duty, art::HALO)];
        for &(_, shape) in
            signs.iter().chain(&everywhere).filter(|&&(mark, _)| self.scene.has(cell, mark))
        {
            pen.shape(self.grid.place(cell), shape);
        }
    }

    fn hint(&self, pen: &mut Pen) {
        let (board, view) = (&self.game.board, self.grid.view);
        let centre = |&cell: &Cell| {
            let Cell { row, column } = view.turn(cell);
            (f32::from(column) * 100.0 + 50.0, f32::from(row) * 100.0 + 50.0)
        };
        let mut points: Vec<(f32, f32)> = self.scene.hint.iter().map(centre).collect();
        points.dedup();
        if !points.is_empty() {
            let units = (100 * i32::from(board.columns), 100 * i32::from(board.rows));
            pen.sprites.shape(self.grid.area, units, &art::arrow(&points));
        }
    }
}
