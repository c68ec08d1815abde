//! Draws what lies under the pieces: the rim, the cells, and the lines and regions on them.

use super::Easel;
use super::geometry::{Point, Rect};
use super::grid::Grid;
use super::theme::{self, blend, hex};
use crate::scene::{Mark, Scene};
use crate::view::{Lattice, Surface};
use piecewise_runtime::facts::Rgb;
use piecewise_runtime::{Cell, Description};

pub struct Ground<'a> {
    pub game: &'a Description,
    pub scene: &'a Scene,
    pub grid: Grid,
}

impl Ground<'_> {
    pub fn draw(&self, easel: &mut dyn Easel) {
        let (grid, view, scenery) = (&self.grid, &self.grid.view, &self.game.scenery);
        let rim = match view.surface {
            Surface::Upright => scenery.colour.unwrap_or(theme::FRAME),
            _ => theme::RIM,
        };
        easel.rounded(grid.whole(), grid.rim.min(10), rim);
        if view.surface == Surface::Intersections && !view.board.is_hexagonal {
            self.sheet(easel);
        } else {
            let cells = view.cells().filter(|&cell| !view.board.missing.has(cell));
            cells.for_each(|cell| self.cell(easel, cell));
        }
        self.partitions(easel);
        let shapes = [self.lines(), self.borders(), self.joins(), self.outlines()].concat();
        if !shapes.is_empty() {
            let Rect { width, height, .. } = grid.whole();
            easel.vector(grid.whole(), (width, height), &shapes);
        }
    }

    fn tinted(&self, cell: Cell) -> Rgb {
        self.grid.view.tinted(&self.game.scenery, cell, 35)
    }

    /// The width of a fine line.
    fn hair(&self) -> i32 {
        (self.grid.side / 45).max(1)
    }

    fn cell(&self, easel: &mut dyn Easel, cell: Cell) {
        let (view, place) = (&self.grid.view, self.grid.tile(cell));
        let ground = self.tinted(cell);
        let (colour, ruling) = match view.surface {
            Surface::Intersections => (ground, ground),
            _ => (self.marked(cell, ground), blend(ground, theme::BLACK, 34)),
        };
        match (view.surface, view.lattice) {
            (Surface::Upright, _) if view.board.is_playable(cell) => {
                let hole = self.grid.place(cell);
                easel.circle(hole.inset(hole.width / 10, hole.width / 10), theme::BACKGROUND);
            }
            (Surface::Upright, _) => {}
            (Surface::Chequered, Lattice::Squares) => easel.fill(place, colour),
            (_, Lattice::Squares) => {
                let line = (place.width / 60).max(1);
                easel.fill(place, ruling);
                easel.fill(
                    Rect::about(place.centre(), place.width - line, place.height - line),
                    colour,
                );
            }
            (_, lattice) => {
                let turn = if lattice == Lattice::HexFiles { 90 } else { 0 };
                // The square is a fifth wider than the hexagon, to hold its points.
                let hexagon = format!(
                    r#"<path transform="rotate({turn} 50 50)" d="M50 1.9 91.7 25.9V74.1L50 98.1 8.3 74.1V25.9z" fill="{}" stroke="{}" stroke-width="2"/>"#,
                    hex(colour),
                    hex(ruling)
                );
                let side = (self.grid.side * 6 / 5 + 1) & !1;
                easel.shape(Rect::about(place.centre(), side, side), &hexagon);
            }
        }
    }

    fn marked(&self, cell: Cell, colour: Rgb) -> Rgb {
        let tints = [
            (Mark::Ending, theme::WON, 60),
            (Mark::Selected, theme::SELECTED, 55),
            (Mark::Last, theme::LAST, 42),
            (Mark::Dim, theme::BLACK, 40),
        ];
        let tint = tints.into_iter().find(|&(mark, ..)| self.scene.has(cell, mark));
        tint.map_or(colour, |(_, tint, percent)| blend(colour, tint, percent))
    }

    /// The ground of a board of intersections. A tint fills the squares between its points.
    fn sheet(&self, easel: &mut dyn Easel) {
        let (grid, view, scenery) = (&self.grid, &self.grid.view, &self.game.scenery);
        let (board, plain) = (view.board.flat(), view.ground(scenery, Cell::new(0, 0)));
        easel.fill(grid.area, plain);
        for cell in board.cells().filter(|&cell| self.tinted(cell) != plain) {
            let (colour, centre) = (self.tinted(cell), grid.tile(cell).centre());
            let is_alike =
                |step| board.step(cell, step).is_some_and(|it| self.tinted(it) == colour);
            let corners =
                [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter(|&[down, right]| {
                    [[down, 0], [0, right], [down, right]].into_iter().all(is_alike)
                });
            let mut is_alone = true;
            for (across, down) in corners.map(|step| grid.stride(step)) {
                let (left, top) = (centre.0 + across.min(0), centre.1 + down.min(0));
                easel.fill(Rect { left, top, width: grid.side, height: grid.side }, colour);
                is_alone = false;
            }
            if is_alone {
                easel.circle(grid.place(cell), colour);
            }
        }
    }

    /// The river, and the lines between blocks.
    fn partitions(&self, easel: &mut dyn Easel) {
        let (grid, view, scenery) = (&self.grid, &self.grid.view, &self.game.scenery);
        let (centre, thickness) = (grid.area.centre(), (grid.side / 12).max(2));
        if let Some(river) = view.river(scenery) {
            let (middle, ground) =
                ((centre.0, grid.point((0, river)).1), view.ground(scenery, Cell::new(0, 0)));
            if view.surface == Surface::Intersections {
                let water = blend(ground, theme::WATER, 55);
                easel.fill(Rect::about(middle, grid.area.width - grid.side, grid.side), water);
            } else {
                easel.fill(Rect::about(middle, grid.area.width, 2 * thickness), theme::WATER);
            }
        }
        let [across, down] = view.seams();
        for x in across.into_iter().map(|x| grid.point((x, 0)).0) {
            easel.fill(Rect::about((x, centre.1), thickness, grid.area.height), theme::RIM);
        }
        for y in down.into_iter().map(|y| grid.point((0, y)).1) {
            easel.fill(Rect::about((centre.0, y), grid.area.width, thickness), theme::RIM);
        }
    }

    /// A point of the window in the units of the picture that covers the whole board.
    fn units(&self, (x, y): Point) -> (f64, f64) {
        let whole = self.grid.whole();
        (f64::from(x - whole.left), f64::from(y - whole.top))
    }

    fn lines(&self) -> String {
        let (view, scenery) = (&self.grid.view, &self.game.scenery);
        let (ink, is_listed) = (hex(view.ink(scenery)), !scenery.paths.is_empty());
        let width = if is_listed { (self.grid.side / 22).max(1) } else { self.hair() };
        // A line of an odd width is sharp only through the middles of pixels.
        let middle = |cell: Cell| {
            let ((x, y), half) =
                (self.units(self.grid.tile(cell).centre()), f64::from(width % 2) / 2.0);
            (x + half, y + half)
        };
        let line = |ends: [Cell; 2]| {
            let [(x, y), (end_x, end_y)] = ends.map(middle);
            format!(
                r#"<path d="M{x} {y} {end_x} {end_y}" stroke="{ink}" stroke-width="{width}" stroke-linecap="square"/>"#
            )
        };
        let dot = |cell: Cell| {
            let ((x, y), radius) =
                (middle(cell), f64::from(self.grid.side).sqrt() * 0.4 + f64::from(width));
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}"/>"#)
        };
        // On listed lines, not every crossing is a cell.
        let dots = view.board.cells().filter(|&cell| is_listed || scenery.dots.has(cell));
        view.lines(scenery).into_iter().map(line).chain(dots.map(dot)).collect()
    }

    /// The side of `cell` that `step` crosses, moved out by so many pixels.
    fn edge(&self, cell: Cell, step: [i8; 2], out: f64) -> String {
        let ((x, y), (across, down)) =
            (self.units(self.grid.tile(cell).centre()), self.grid.stride(step));
        let (across, down) = (f64::from(across), f64::from(down));
        let far = 0.5 + out / f64::from(self.grid.side);
        let half = far * if self.grid.view.board.is_hexagonal { 0.577 } else { 1.0 };
        let (x, y) = (x + far * across, y + far * down);
        format!(
            "M{} {} {} {}",
            x - half * down,
            y + half * across,
            x + half * down,
            y - half * across
        )
    }

    fn borders(&self) -> String {
        let width = (self.grid.side / 6).clamp(2, self.grid.rim.max(6) / 3);
        let border = |(cell, step, player): (Cell, [i8; 2], u8)| {
            format!(
                r#"<path d="{}" stroke="{}" stroke-width="{width}" stroke-linecap="round"/>"#,
                self.edge(cell, step, f64::from(width) / 3.0),
                hex(self.game.players[usize::from(player)].colour)
            )
        };
        self.grid.view.borders(self.game).into_iter().map(border).collect()
    }

    /// A line round each region that the rules name.
    fn outlines(&self) -> String {
        let (view, width) = (&self.grid.view, (self.grid.side / 20).max(2));
        let sides = view.outlines(&self.game.scenery).into_iter();
        let path: String = sides.map(|(cell, step)| self.edge(cell, step, 0.0)).collect();
        if path.is_empty() {
            return path;
        }
        format!(
            r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{width}" stroke-linecap="round"/>"#,
            hex(theme::LANDMARK)
        )
    }

    /// An arrowhead on each side that leads round to the opposite one.
    fn joins(&self) -> String {
        let (grid, board) = (&self.grid, &self.grid.view.board);
        let size = f64::from((grid.side / 8).clamp(2, grid.rim.max(6) / 3));
        let steps = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter();
        let steps = steps.filter(|step: &[i8; 2]| board.wraps[usize::from(step[0] == 0)]);
        let sides = steps.flat_map(|step| grid.view.cells().map(move |cell| (cell, step)));
        let arrow = |(cell, step): (Cell, [i8; 2])| {
            let ((x, y), (across, down)) =
                (self.units(grid.tile(cell).centre()), grid.stride(step));
            let (out, degrees) =
                (f64::from(grid.side) / 2.0, f64::from(down).atan2(across.into()).to_degrees());
            format!(
                r#"<path transform="translate({x} {y}) rotate({degrees})" d="M{} -{size}l{size} {size} -{size} {size}z" fill="{}"/>"#,
                out - 1.0,
                hex(theme::WATER)
            )
        };
        let is_last =
            |&(cell, step): &(Cell, [i8; 2])| board.flat().offset(cell, step[0], step[1]).is_none();
        sides.filter(is_last).map(arrow).collect()
    }
}
