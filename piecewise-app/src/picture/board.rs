//! Draws a board with its marks and pieces.

use super::geometry::{Point, Rect};
use super::grid::Grid;
use super::ground::Ground;
use super::{Easel, art, theme};
use crate::scene::{Mark, Scene};
use crate::view::{Lattice, Surface};
use piecewise_runtime::engine::Labels;
use piecewise_runtime::notation::cell_label;
use piecewise_runtime::{Cell, Description};

pub struct BoardPainter<'a> {
    pub game: &'a Description,
    pub scene: &'a Scene,
    pub grid: Grid,
}

impl BoardPainter<'_> {
    /// Each of `lifted` is a cell whose piece is drawn somewhere else, with that place.
    pub fn draw(&self, easel: &mut dyn Easel, lifted: &[(Cell, Rect)]) {
        let (board, grid, scene) = (&self.game.board, self.grid, self.scene);
        Ground { game: self.game, scene, grid }.draw(easel);
        scene.trails.iter().for_each(|route| self.arrow(easel, route, art::TRAIL));
        for (cell, of) in scene.snapshot.pieces(board) {
            if scene.has(cell, Mark::Check) {
                easel.shape(grid.place(cell), art::GLOW);
            }
            if lifted.iter().all(|&(lifted, _)| lifted != cell) {
                easel.piece(grid.place(cell), self.game, of);
            }
        }
        board.cells().for_each(|cell| self.signs(easel, cell));
        self.arrow(easel, &scene.hint, art::HINT);
        for &(cell, place) in lifted {
            scene.snapshot.cells[board.index(cell)]
                .into_iter()
                .for_each(|of| easel.piece(place, self.game, of));
        }
    }

    /// The names of the cells, in letters of at most `size`.
    pub fn labels(&self, easel: &mut dyn Easel, size: i32) {
        let (board, grid) = (&self.game.board, self.grid);
        if board.labels == Labels::Draughts {
            let size = (grid.side / 7).clamp(6, size);
            for cell in board.cells() {
                let is_dark = match grid.view.surface {
                    Surface::Chequered => board.is_dark(cell),
                    surface => surface == Surface::Upright,
                };
                let corner = grid.place(cell).inset(1, 1).cut_top(size + 2).cut_left(2 * size - 4);
                easel.label(
                    corner,
                    size,
                    if is_dark { theme::WOOD[0] } else { theme::RIM },
                    &cell_label(board, cell),
                );
            }
            return;
        }
        for label in grid.view.labels() {
            let ((x, y), (across, down)) =
                (grid.tile(label.cell).centre(), grid.scale(label.heading));
            let is_crowded = board.is_wrapped() || !self.game.scenery.borders.is_empty();
            let far = grid.side.midpoint(grid.rim) + if is_crowded { 4 } else { 0 };
            // Straight down from a level row lies the point of a hexagon.
            let is_at_point = grid.view.lattice == Lattice::HexRows && across == 0;
            let far = far + if is_at_point { grid.side / 6 } else { 0 };
            let centre = (x + across * far / grid.side, y + down * far / grid.side);
            easel.label(
                Rect::about(centre, 2 * grid.rim, grid.rim),
                (grid.side / 2).clamp(6, size),
                theme::WOOD[0],
                &label.text,
            );
        }
    }

    /// The marks that lie over the pieces. Each has a shape of its own, so that none needs its colour.
    fn signs(&self, easel: &mut dyn Easel, cell: Cell) {
        let (scene, surface) = (self.scene, self.grid.view.surface);
        let is_dark =
            surface == Surface::Upright || self.game.scenery.colour.is_some_and(theme::is_dark);
        // An arrow tells of a piece that has moved.
        let is_placed =
            scene.has(cell, Mark::Last) && !scene.trails.iter().any(|route| route.contains(&cell));
        let last = if surface == Surface::Upright { art::HALO } else { art::CORNERS };
        let signs = [
            (Mark::Target, if is_dark { art::PALE_DOT } else { art::DOT }),
            (Mark::Selected, art::GRASP),
            (Mark::Gone, art::GONE),
            (Mark::Changed, art::CHANGED),
            (Mark::Victim, art::RING),
            (Mark::Hop, art::DIAMOND),
            (Mark::Duty, art::DUTY),
            (Mark::Barred, art::BAR),
            (Mark::Check, art::ALARM),
            (Mark::Ending, art::WREATH),
        ];
        let signs =
            signs.into_iter().filter_map(|(mark, shape)| scene.has(cell, mark).then_some(shape));
        for shape in is_placed.then_some(last).into_iter().chain(signs) {
            easel.shape(self.grid.place(cell), shape);
        }
    }

    fn arrow(&self, easel: &mut dyn Easel, route: &[Cell], style: art::Arrow) {
        let Grid { area, side, .. } = self.grid;
        let units = |(x, y): Point| {
            let scaled = |pixels: i32| f32::from((pixels * 100 / side) as i16);
            (scaled(x - area.left), scaled(y - area.top))
        };
        let mut points: Vec<(f32, f32)> =
            route.iter().map(|&cell| units(self.grid.tile(cell).centre())).collect();
        points.dedup();
        if !points.is_empty() {
            easel.vector(
                area,
                (100 * area.width / side, 100 * area.height / side),
                &art::arrow(&points, style),
            );
        }
    }
}
