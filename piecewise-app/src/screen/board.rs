//! Draws the board as large as fits, and scrolls it if even the smallest does not.

use std::ops::Range;

use super::canvas::{Area, Canvas, Style};
use super::pieces::Pieces;
use crate::controller::{Mark, Scene, Surface};
use crate::prose::diagram_sign;
use crate::session::Control;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::Labels;
use piecewise_runtime::notation::{cell_label, column_label, row_label};

/// The columns that the labels of rows take.
const MARGIN: usize = 3;

/// The backgrounds of marked cells, light and dark. The first that applies is used.
const HIGHLIGHTS: [(Mark, [u8; 2]); 6] = [
    (Mark::Line, [114, 114]),
    (Mark::Selected, [108, 65]),
    (Mark::Victim, [174, 131]),
    (Mark::Check, [167, 167]),
    (Mark::Duty, [215, 172]),
    (Mark::Last, [143, 100]),
];
const HINT: [u8; 2] = [110, 67];

pub(super) struct BoardPainter<'a> {
    pub scene: &'a Scene,
    pub pieces: &'a Pieces<'a>,
    /// Where the keyboard points, as the board is drawn.
    pub cursor: Option<Cell>,
    pub is_diagram: bool,
}

impl BoardPainter<'_> {
    /// The width and height of a cell: the greatest that fit in `room`, or else the least.
    fn cell_size(&self, room: Area) -> (usize, usize) {
        let board = &self.scene.view.board;
        let fits = |&(width, height): &(usize, usize)| {
            width >= self.pieces.width() + 2
                && MARGIN + width * usize::from(board.columns) <= room.width
                && height * usize::from(board.rows) < room.height
        };
        [(7, 3), (5, 2)].into_iter().find(fits).unwrap_or((self.pieces.width() + 2, 1))
    }

    /// The columns that the whole board takes in `room`.
    pub fn width(&self, room: Area) -> usize {
        MARGIN + self.cell_size(room).0 * usize::from(self.scene.view.board.columns)
    }

    /// `corner` is the first place in view, and moves to keep the cursor there.
    pub fn draw(&self, canvas: &mut Canvas, room: Area, corner: &mut Cell) {
        let (view, (width, height)) = (self.scene.view, self.cell_size(room));
        let board = &view.board;
        let cursor = self.cursor.unwrap_or(*corner);
        let rows =
            window(board.rows, room.height.saturating_sub(1) / height, cursor.row, &mut corner.row);
        let columns = window(
            board.columns,
            room.width.saturating_sub(MARGIN) / width,
            cursor.column,
            &mut corner.column,
        );
        let foot = room.line(rows.len() * height);
        let is_labelled = board.labels != Labels::Draughts;
        for (down, row) in rows.clone().enumerate() {
            let band = Area { height, ..room.below(down * height) };
            let label = row_label(board, view.turn(Cell::new(row, 0)).row);
            if is_labelled {
                canvas.write(band.line((height - 1) / 2), &format!("{label:>2}"), Style::DIM);
            }
            for (across, column) in columns.clone().enumerate() {
                let (place, offset) = (Cell::new(row, column), MARGIN + across * width);
                self.cell(canvas, band.after(offset).first(width), place);
                if is_labelled {
                    canvas.centre(
                        foot.after(offset).first(width),
                        &column_label(board, view.turn(place).column),
                        Style::DIM,
                    );
                }
            }
        }
        if rows.len() < board.rows.into() || columns.len() < board.columns.into() {
            let more = |before: bool, after: bool, signs: [&'static str; 4]| {
                signs[2 * usize::from(before) + usize::from(after)]
            };
            let vertical = more(rows.start > 0, rows.end < board.rows, [" ", "v", "^", "|"]);
            let sideways =
                more(columns.start > 0, columns.end < board.columns, [" ", ">", "<", "-"]);
            canvas.write(foot, &format!("{vertical}{sideways}"), Style::BOLD);
        }
    }

    fn cell(&self, canvas: &mut Canvas, area: Area, place: Cell) {
        if area.width == 0 {
            return;
        }
        let (scene, cell) = (self.scene, self.scene.view.turn(place));
        let board = &scene.view.board;
        let ground = self.ground(cell, canvas.has_colour);
        let pen = Style {
            ink: Some(if scene.view.surface == Surface::Upright { 153 } else { 236 }),
            ..ground
        };
        let middle = area.line((area.height - 1) / 2);
        canvas.fill(area, ground);
        canvas.offer(area, Control::Cell(cell));
        if let Some(of) = scene.snapshot.cells[board.index(cell)] {
            self.pieces.draw(canvas, area, of, ground);
        } else if let Some(sign) = diagram_sign(scene, cell) {
            let dot = if self.pieces.is_pictorial { "•" } else { "*" };
            canvas.centre(middle, if self.is_diagram { sign } else { dot }, pen);
        } else if board.is_playable(cell)
            && (!canvas.has_colour || scene.view.surface == Surface::Upright)
        {
            canvas.centre(middle, ".", pen);
        }
        let is_bare = scene.snapshot.cells[board.index(cell)].is_none()
            && diagram_sign(scene, cell).is_none();
        if board.labels == Labels::Draughts
            && (area.height > 1 || is_bare)
            && board.is_playable(cell)
        {
            canvas.write(
                area.line(area.height - 1),
                &cell_label(board, cell),
                Style { ink: Some(223), ..ground },
            );
        }
        let brackets = if self.cursor == Some(place) {
            Some(["[", "]"])
        } else {
            self.brackets(cell).filter(|_| !canvas.has_colour && !self.is_diagram)
        };
        if let Some([open, close]) = brackets {
            let bold = Style { emphasis: ground.emphasis.or(Style::BOLD.emphasis), ..pen };
            canvas.write(middle, open, bold);
            canvas.write(middle.after(area.width - 1), close, bold);
        }
    }

    /// What stands for each highlight where there is no colour.
    fn brackets(&self, cell: Cell) -> Option<[&'static str; 2]> {
        let signs = [
            (Mark::Victim, ["x", "x"]),
            (Mark::Check, ["!", "!"]),
            (Mark::Duty, [">", "<"]),
            (Mark::Last, ["(", ")"]),
        ];
        let marked = signs.into_iter().find(|&(mark, _)| self.scene.has(cell, mark));
        self.scene.hint.contains(&cell).then_some(["?", "?"]).or(marked.map(|(_, signs)| signs))
    }

    fn ground(&self, cell: Cell, has_colour: bool) -> Style {
        let (scene, board) = (self.scene, &self.scene.view.board);
        if !has_colour {
            let stands_out = scene.has(cell, Mark::Selected) || scene.has(cell, Mark::Line);
            return if stands_out { Style::REVERSED } else { Style::PLAIN };
        } else if board.missing.has(cell) {
            return Style::PLAIN;
        }
        let usual = match scene.view.surface {
            Surface::Chequered => [180, 137],
            Surface::Ruled => [187, 180],
            Surface::Upright => [25, 25],
        };
        let marked = HIGHLIGHTS
            .into_iter()
            .find(|&(mark, _)| scene.has(cell, mark))
            .map(|(_, shades)| shades);
        let shades = scene.hint.contains(&cell).then_some(HINT).or(marked).unwrap_or(usual);
        Style { paper: Some(shades[usize::from(board.is_dark(cell))]), ..Style::PLAIN }
    }
}

/// The places in view among `count`, moving `first` as little as keeps `cursor` among them.
fn window(count: u8, room: usize, cursor: u8, first: &mut u8) -> Range<u8> {
    let shown = room.clamp(1, count.into()) as u8;
    *first = (*first).clamp((cursor + 1).saturating_sub(shown), cursor).min(count - shown);
    *first..*first + shown
}
