//! Draws the board, and scrolls it if it does not fit.

use super::canvas::{Area, Canvas, Style};
use super::pieces::{Pieces, nearest};
use crate::control::Control;
use crate::prose::diagram_sign;
use crate::scene::{Mark, Scene};
use crate::view::sketch::{Sketch, Stroke, StrokeKind};
use crate::view::{Lattice, Spot, Surface};
use piecewise_runtime::Cell;
use piecewise_runtime::engine::Labels;
use piecewise_runtime::notation::cell_label;

/// The backgrounds of marked cells, light and dark. The first that applies is used.
const HIGHLIGHTS: [(Mark, [u8; 2]); 9] = [
    (Mark::Ending, [114, 114]),
    (Mark::Selected, [108, 65]),
    (Mark::Victim, [174, 131]),
    (Mark::Check, [167, 167]),
    (Mark::Duty, [215, 172]),
    (Mark::Last, [143, 100]),
    (Mark::Gone, [143, 100]),
    (Mark::Changed, [143, 100]),
    (Mark::Dim, [245, 245]),
];
const HINT: [u8; 2] = [110, 67];
/// For a target whose dot a piece would hide, or other dots and lines.
const GOAL: [u8; 2] = [151, 108];
const WATER: u8 = 25;

pub(super) struct BoardPainter<'a> {
    pub scene: &'a Scene,
    pub pieces: &'a Pieces<'a>,
    pub sketch: Sketch<'a>,
    /// Where the keyboard points, as the board is drawn.
    pub cursor: Option<Cell>,
    pub is_diagram: bool,
}

/// The part of a sketch that is in view.
#[derive(Clone, Copy)]
struct Port {
    area: Area,
    /// The place in the sketch that is at its top left.
    corner: Spot,
}

impl Port {
    /// Where a rectangle of the sketch is, if all of it is in view.
    fn find(self, (x, y): Spot, (width, height): Spot) -> Option<Area> {
        let [left, top, width, height] = [x - self.corner.0, y - self.corner.1, width, height]
            .map(|it| usize::try_from(it).ok());
        let (rest, width, height) = (self.area.after(left?).below(top?), width?, height?);
        (width <= rest.width && height <= rest.height).then_some(Area { width, height, ..rest })
    }
}

impl BoardPainter<'_> {
    /// `scroll` is how far the board has been moved, and changes to keep the cursor in view.
    pub fn draw(&self, canvas: &mut Canvas, room: Area, scroll: &mut Spot) {
        let (sketch, view) = (&self.sketch, &self.sketch.view);
        let strokes = sketch.strokes();
        let [(left, top), (right, bottom)] = sketch.bounds(&strokes);
        let (width, height) = (room.width as i32, room.height as i32);
        let is_cut = right - left > width || bottom - top > height;
        // A board that scrolls keeps its last line for the labels.
        let lines = (height - i32::from(is_cut)).clamp(0, sketch.size().1 - top);
        let most = (right - left - width, sketch.size().1 - top - lines);
        let cursor = self.cursor.map(|place| sketch.origin(view.turn(place)));
        *scroll = (
            follow(scroll.0, cursor.map(|it| it.0), sketch.cell.0, width + left, most.0),
            follow(scroll.1, cursor.map(|it| it.1), sketch.cell.1, lines + top, most.1),
        );
        let whole = Port { area: room, corner: (left + scroll.0, top + scroll.1) };
        let body = Area { height: lines.unsigned_abs() as usize, ..room };
        let foot = Port { area: room.line(body.height), corner: (whole.corner.0, 0) };
        let is_pinned = is_cut && view.lattice == Lattice::Squares;
        let port = match (is_cut, is_pinned) {
            (_, true) => Port {
                area: body.after(left.unsigned_abs() as usize),
                corner: (scroll.0, whole.corner.1),
            },
            (true, false) => Port { area: body, ..whole },
            (false, false) => whole,
        };
        view.cells().for_each(|cell| self.ground(canvas, port, cell));
        for stroke in &strokes {
            let (port, spot) = match stroke.kind {
                StrokeKind::Rank if is_pinned => {
                    (Port { area: body, corner: (left, whole.corner.1) }, stroke.spot)
                }
                StrokeKind::File if is_pinned && stroke.spot.0 < scroll.0 => continue,
                StrokeKind::File if is_pinned => (foot, (stroke.spot.0, 0)),
                _ => (port, stroke.spot),
            };
            if let Some(area) = port.find(spot, (stroke.text.chars().count() as i32, 1)) {
                canvas.overlay(area, &stroke.text, self.style(stroke));
            }
        }
        view.board.cells().for_each(|cell| self.contents(canvas, port, cell));
        let margin = Port { area: if is_cut { body } else { room }, ..whole };
        let cursor = self.cursor.map(|place| (view.turn(place), ["[", "]"]));
        let marked = view.board.cells().filter(|_| !canvas.has_colour && !self.is_diagram);
        let marked: Vec<_> = marked.filter_map(|cell| Some((cell, self.brackets(cell)?))).collect();
        for (cell, signs) in marked.into_iter().chain(cursor) {
            if self.face(port, cell).is_some() {
                self.enclose(canvas, margin, cell, signs);
            }
        }
        if is_cut {
            let more = |done: i32, most: i32, signs: [&'static str; 4]| {
                signs[2 * usize::from(done > 0) + usize::from(done < most)]
            };
            let vertical = more(scroll.1, most.1, [" ", "v", "^", "|"]);
            let sideways = more(scroll.0, most.0, [" ", ">", "<", "-"]);
            canvas.write(foot.area, &format!("{vertical}{sideways}"), Style::BOLD);
        }
    }

    fn is_on_points(&self) -> bool {
        self.sketch.view.surface == Surface::Intersections
    }

    fn style(&self, stroke: &Stroke) -> Style {
        let (game, view) = (self.sketch.game, &self.sketch.view);
        let is_on_board = self.is_on_points() || view.board.block.is_none();
        let ink = match stroke.kind {
            StrokeKind::Rank | StrokeKind::File => return Style::DIM,
            StrokeKind::Line if is_on_board => nearest(view.ink(&game.scenery)),
            StrokeKind::Line | StrokeKind::Join => return Style::PLAIN,
            StrokeKind::Water => WATER,
            StrokeKind::Border(player) => nearest(game.players[usize::from(player)].colour),
        };
        Style { ink: Some(ink), ..Style::PLAIN }
    }

    /// The room for a cell's piece and its highlight. On intersections the rest is for the lines.
    fn face(&self, port: Port, cell: Cell) -> Option<Area> {
        let (sketch, (x, y)) = (&self.sketch, self.sketch.origin(cell));
        if self.is_on_points() {
            let width = sketch.cell.0.min((self.pieces.width() as i32 + 2) | 1);
            port.find((x + (sketch.cell.0 - width) / 2, sketch.middle(cell).1), (width, 1))
        } else {
            port.find((x, y), sketch.cell)
        }
    }

    fn ground(&self, canvas: &mut Canvas, port: Port, cell: Cell) {
        let (sketch, origin) = (&self.sketch, self.sketch.origin(cell));
        let size = (sketch.cell.0, sketch.cell.1.min(sketch.size().1 - origin.1));
        let Some(area) = port.find(origin, size) else { return };
        let is_gap = sketch.view.board.missing.has(cell) && !self.is_on_points();
        canvas.fill(area, Style { paper: (!is_gap).then(|| self.paper(cell)), ..Style::PLAIN });
        canvas.offer(area, Control::Cell(cell));
        if let Some(face) = self.face(port, cell)
            && let Some(highlight) = self.highlight(cell, canvas.has_colour)
        {
            canvas.fill(face, highlight);
        }
    }

    /// Whether empty cells are told apart by dots, and not by shades or lines.
    fn is_dotted(&self) -> bool {
        let (view, scenery) = (&self.sketch.view, &self.sketch.game.scenery);
        let is_styled = scenery.style.is_some() || scenery.colour.is_some();
        view.surface == Surface::Upright
            || view.surface == Surface::Ruled && (is_styled || view.board.is_hexagonal)
    }

    fn paper(&self, cell: Cell) -> u8 {
        let (view, scenery) = (&self.sketch.view, &self.sketch.game.scenery);
        let shades = match view.surface {
            _ if scenery.colour.is_some() => [nearest(view.ground(scenery, cell)); 3],
            Surface::Chequered if view.board.is_hexagonal => [180, 137, 94],
            Surface::Chequered => [180, 180, 137],
            Surface::Ruled if self.is_dotted() => [180; 3],
            Surface::Ruled => [187, 187, 180],
            Surface::Intersections => [179; 3],
            Surface::Upright => [25; 3],
        };
        // A faint tint may be lost among the terminal's few colours.
        let untinted = [shades[view.shade(cell)], nearest(view.ground(scenery, cell))];
        let tints = [50, 75, 100].map(|percent| nearest(view.tinted(scenery, cell, percent)));
        tints.into_iter().find(|tint| !untinted.contains(tint)).unwrap_or(untinted[0])
    }

    fn highlight(&self, cell: Cell, has_colour: bool) -> Option<Style> {
        let (scene, view) = (self.scene, &self.sketch.view);
        if !has_colour {
            let stands_out = scene.has(cell, Mark::Selected) || scene.has(cell, Mark::Ending);
            return stands_out.then_some(Style::REVERSED);
        }
        let is_taken = scene.snapshot.cells[view.board.index(cell)].is_some();
        let is_busy = is_taken || self.is_on_points() || self.is_dotted() && !view.board.gravity;
        let goal = (is_busy && !self.is_diagram && scene.has(cell, Mark::Target)).then_some(GOAL);
        let marked = HIGHLIGHTS.into_iter().find(|&(mark, _)| scene.has(cell, mark));
        let hint = scene.hint.contains(&cell).then_some(HINT);
        let shades = hint.or(marked.map(|(_, shades)| shades)).or(goal)?;
        let is_dark = view.shade(cell) == 2 && !self.is_dotted() && !self.is_on_points();
        Some(Style { paper: Some(shades[usize::from(is_dark)]), ..Style::PLAIN })
    }

    fn pen(&self) -> Style {
        let is_pale = self.sketch.view.surface == Surface::Upright;
        Style { ink: Some(if is_pale { 153 } else { 236 }), ..Style::PLAIN }
    }

    fn contents(&self, canvas: &mut Canvas, port: Port, cell: Cell) {
        let (scene, sketch, board) = (self.scene, &self.sketch, &self.sketch.view.board);
        let Some(area) = self.face(port, cell) else { return };
        let highlight = self.highlight(cell, canvas.has_colour);
        let ground = highlight.unwrap_or(Style { paper: Some(self.paper(cell)), ..Style::PLAIN });
        let pen = Style { ink: self.pen().ink, ..ground };
        let middle = area.line((area.height - 1) / 2);
        let (piece, sign) = (scene.snapshot.cells[board.index(cell)], diagram_sign(scene, cell));
        let is_blank = !self.is_on_points() && !sketch.game.scenery.dots.has(cell);
        if let Some(of) = piece {
            self.pieces.draw(canvas, area, of, ground, highlight.is_some());
        } else if let Some(sign) = sign {
            canvas.centre(middle, if self.is_diagram { sign } else { self.pieces.target() }, pen);
        } else if let Some(arrow) = self.arrow(cell) {
            canvas.centre(middle, arrow, Style { ink: pen.ink, paper: pen.paper, ..Style::BOLD });
        } else if scene.has(cell, Mark::Gone) {
            canvas.centre(middle, if self.pieces.is_pictorial { "✗" } else { "-" }, pen);
        } else if scene.has(cell, Mark::Barred) {
            canvas.centre(middle, if self.pieces.is_pictorial { "×" } else { "#" }, pen);
        } else if !canvas.has_colour && sketch.view.is_landmark(&sketch.game.scenery, cell) {
            canvas.centre(middle, ":", pen);
        } else if !canvas.has_colour || self.is_dotted() && is_blank {
            let is_fine = self.pieces.is_pictorial && sketch.view.surface == Surface::Ruled;
            canvas.centre(middle, if is_fine { "·" } else { "." }, pen);
        }
        if board.labels == Labels::Draughts
            && (area.height > 1 || piece.is_none() && sign.is_none())
        {
            let style = Style { ink: Some(223), ..ground };
            canvas.write(area.line(area.height - 1), &cell_label(board, cell), style);
        }
    }

    /// The way that the hint or the latest move goes from an empty cell.
    fn arrow(&self, cell: Cell) -> Option<&'static str> {
        const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];
        let (scene, view) = (self.scene, &self.sketch.view);
        let mut legs =
            [&scene.hint].into_iter().chain(&scene.trails).flat_map(|route| route.windows(2));
        let (x, y) = view.spot(cell);
        let (across, down) = legs.find_map(|leg| {
            let [(from_x, from_y), (to_x, to_y)] = [leg[0], leg[1]].map(|end| view.spot(end));
            let (across, down) = (to_x - x, to_y - y);
            let is_in_line = (x - from_x) * down == (y - from_y) * across;
            (is_in_line && (x - from_x) * across + (y - from_y) * down >= 0 && cell != leg[1])
                .then_some((across, down))
        })?;
        let index = |part: i32| (part.signum() + 1).unsigned_abs() as usize;
        self.pieces.is_pictorial.then_some(ARROWS[index(down)][index(across)])
    }

    fn enclose(&self, canvas: &mut Canvas, port: Port, cell: Cell, signs: [&str; 2]) {
        let Some(face) = self.face(port, cell) else { return };
        let line = face.line((face.height - 1) / 2);
        // A cell of two columns borrows the last of its neighbour's.
        let open = Area { left: line.left.saturating_sub(usize::from(face.width == 2)), ..line };
        for (area, sign) in [open, line.after(face.width - 1)].into_iter().zip(signs) {
            let is_outside = face.width == 2 && area == open && self.sketch.origin(cell).0 == 0;
            let ink = self.pen().ink.filter(|_| !is_outside);
            canvas.overlay(area, sign, Style { ink, ..Style::BOLD });
        }
    }

    /// What stands for each highlight where there is no colour.
    fn brackets(&self, cell: Cell) -> Option<[&'static str; 2]> {
        let signs = [
            (Mark::Victim, ["x", "x"]),
            (Mark::Check, ["!", "!"]),
            (Mark::Duty, [">", "<"]),
            (Mark::Last, ["(", ")"]),
            (Mark::Changed, ["{", "}"]),
        ];
        let marked = signs.into_iter().find(|&(mark, _)| self.scene.has(cell, mark));
        self.scene.hint.contains(&cell).then_some(["?", "?"]).or(marked.map(|(_, signs)| signs))
    }
}

/// Scrolls by whole cells, as little as keeps the one at `cursor` within `room`.
fn follow(scroll: i32, cursor: Option<i32>, cell: i32, room: i32, most: i32) -> i32 {
    let whole = |length: i32| (length.max(0) + cell - 1) / cell * cell;
    let scroll = cursor.map_or(scroll, |at| scroll.max(whole(at + cell - room)).min(at));
    scroll.min(whole(most))
}
