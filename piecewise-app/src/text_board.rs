//! Draws a board as aligned text, for the line mode and for the rules in words.

use crossterm::style::{Color, Stylize};
use unicode_width::UnicodeWidthStr;

use crate::prose::{diagram_sign, joined_edges};
use crate::scene::Scene;
use crate::symbols::Symbols;
use crate::view::sketch::{Sketch, Stroke};
use crate::view::{Lattice, Spot};
use piecewise_runtime::engine::{Labels, MAX_PLAYERS, Occupant};
use piecewise_runtime::notation::{cell_label, column_label, row_label};
use piecewise_runtime::{Cell, Description};

/// Colours that show on a light terminal and on a dark one.
const COLOURS: [Color; MAX_PLAYERS] = [
    Color::Red,
    Color::DarkYellow,
    Color::Blue,
    Color::DarkGreen,
    Color::Magenta,
    Color::DarkCyan,
    Color::DarkRed,
    Color::DarkGrey,
];

pub struct TextBoard<'a> {
    game: &'a Description,
    symbols: Symbols,
    colour: bool,
}

impl<'a> TextBoard<'a> {
    pub fn new(game: &'a Description, colour: bool) -> Self {
        Self { game, symbols: Symbols::new(game), colour }
    }

    /// One line for each player, naming their symbols.
    pub fn legend(&self) -> Vec<String> {
        let entries = |player: u8, are_neutral: bool| {
            let owned = self.symbols.iter().filter(|(of, _)| {
                of.player == player && self.game.piece_facts(of.piece).is_neutral == are_neutral
            });
            let owned: Vec<String> = owned
                .map(|(of, _)| format!("{} = {}", self.piece(of), self.game.piece_name(of.piece)))
                .collect();
            owned.join(", ")
        };
        let line =
            |player| format!("{}: {}", self.game.player_name(player), entries(player, false));
        let mut lines: Vec<String> = (0..self.game.player_count()).map(line).collect();
        let neutrals = entries(0, true);
        lines.extend((!neutrals.is_empty()).then(|| format!("Nobody's: {neutrals}")));
        lines.extend(joined_edges(self.game).map(String::from));
        lines
    }

    pub fn board(&self, scene: &Scene, is_diagram: bool) -> Vec<String> {
        let (board, scenery) = (&self.game.board, &self.game.scenery);
        let has_lines =
            !scenery.paths.is_empty() || !scenery.lines.is_empty() || scenery.river.is_some();
        let has_shape = board.is_hexagonal || board.block.is_some() || !scenery.borders.is_empty();
        if (has_lines || has_shape) && board.labels != Labels::Draughts {
            self.drawing(scene, has_lines, is_diagram)
        } else {
            self.table(scene, is_diagram)
        }
    }

    /// A board that is more than rows and columns.
    fn drawing(&self, scene: &Scene, has_lines: bool, is_diagram: bool) -> Vec<String> {
        let (board, view) = (&self.game.board, scene.view);
        let widths = self.symbols.iter().map(|(_, symbol)| symbol.width());
        let widths = widths.chain([column_label(board, board.columns - 1).len()]);
        let widest = widths.max().unwrap_or(1) as i32;
        let even = |width: i32| width + width % 2;
        let cell = match view.lattice {
            _ if has_lines => (even(widest + 2), 2),
            Lattice::Squares => (widest + 2, 1),
            Lattice::HexRows => (even(widest + 1), 1),
            Lattice::HexFiles => (widest + 2, 2),
        };
        let sketch = Sketch::new(self.game, view, cell, false);
        let strokes = sketch.strokes();
        let [(left, top), (right, bottom)] = sketch.bounds(&strokes);
        let index = |place: i32| place.unsigned_abs() as usize;
        let mut rows = vec![vec![" ".to_owned(); index(right - left)]; index(bottom - top)];
        let mut put = |(x, y): Spot, text: String, width: usize| {
            let room = rows[index(y - top)].iter_mut().skip(index(x - left)).take(width);
            let mut text = Some(text);
            room.for_each(|place| *place = text.take().unwrap_or_default());
        };
        for Stroke { spot, text, .. } in strokes {
            let width = text.len();
            put(spot, text, width);
        }
        for cell in board.cells() {
            let of = scene.snapshot.cells[board.index(cell)];
            let (width, (x, y)) =
                (of.map_or(1, |of| self.symbols.of(of).width()), sketch.middle(cell));
            put((x - (width as i32 - 1) / 2, y), self.cell(scene, cell, width, is_diagram), width);
        }
        let lines = rows.iter().map(|row| row.concat().trim_end().to_owned());
        lines.filter(|line| !line.is_empty()).collect()
    }

    fn table(&self, scene: &Scene, is_diagram: bool) -> Vec<String> {
        let board = &self.game.board;
        let columns = || {
            (0..board.columns)
                .map(|column| column_label(board, scene.view.turn(Cell::new(0, column)).column))
        };
        let symbols = self.symbols.iter().map(|(_, symbol)| symbol.width());
        let width = symbols.chain(columns().map(|label| label.len())).max().unwrap_or(1);
        let margin = (0..board.rows).map(|row| row_label(board, row).len()).max().unwrap_or(1);

        let heading: Vec<String> = columns().map(|label| format!("{label:>width$}")).collect();
        let mut lines = vec![format!("{:margin$}  {}", "", heading.join(" "))];
        for row in 0..board.rows {
            let cells = || (0..board.columns).map(|column| scene.view.turn(Cell { row, column }));
            let pieces: Vec<String> =
                cells().map(|cell| self.cell(scene, cell, width, is_diagram)).collect();
            let mut line = format!(
                "{:>margin$}  {}",
                row_label(board, scene.view.turn(Cell::new(row, 0)).row),
                pieces.join(" ")
            );
            if board.labels == Labels::Draughts {
                line.push_str("    ");
                line.extend(cells().map(|cell| self.square_number(cell)));
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    fn cell(&self, scene: &Scene, cell: Cell, width: usize, is_diagram: bool) -> String {
        let board = &self.game.board;
        let empty = diagram_sign(scene, cell).filter(|_| is_diagram).unwrap_or(".");
        match scene.snapshot.cells[board.index(cell)] {
            Some(of) => " ".repeat(width - self.symbols.of(of).width()) + &self.piece(of),
            None => format!("{:>width$}", if board.is_playable(cell) { empty } else { "" }),
        }
    }

    /// A cell of the key that stands beside a board with numbered squares.
    fn square_number(&self, cell: Cell) -> String {
        let board = &self.game.board;
        let width = board.cells().count().to_string().len() + 1;
        let number = if board.is_playable(cell) { cell_label(board, cell) } else { String::new() };
        format!("{number:>width$}")
    }

    fn piece(&self, occupant: Occupant) -> String {
        let symbol = self.symbols.of(occupant);
        if self.colour && !self.game.piece_facts(occupant.piece).is_neutral {
            symbol.with(COLOURS[usize::from(occupant.player)]).bold().to_string()
        } else {
            symbol.to_owned()
        }
    }
}
