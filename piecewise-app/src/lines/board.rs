//! Draws a board as aligned text.

use crossterm::style::{Color, Stylize};
use unicode_width::UnicodeWidthStr;

use crate::controller::Scene;
use crate::prose::diagram_sign;
use crate::symbols::Symbols;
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

pub(super) struct Painter<'a> {
    game: &'a Description,
    symbols: Symbols,
    colour: bool,
}

impl<'a> Painter<'a> {
    pub fn new(game: &'a Description, colour: bool) -> Self {
        Self { game, symbols: Symbols::new(game), colour }
    }

    /// One line for each player, naming their symbols.
    pub fn legend(&self) -> Vec<String> {
        let line = |player: u8| {
            let owned = self.symbols.iter().filter(|(of, _)| of.player == player);
            let owned: Vec<String> = owned
                .map(|(of, _)| format!("{} = {}", self.piece(of), self.game.piece_name(of.piece)))
                .collect();
            format!("{}: {}", self.game.player_name(player), owned.join(", "))
        };
        (0..self.game.players.len() as u8).map(line).collect()
    }

    pub fn board(&self, scene: &Scene, is_diagram: bool) -> Vec<String> {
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
        if self.colour {
            symbol.with(COLOURS[usize::from(occupant.player)]).bold().to_string()
        } else {
            symbol.to_owned()
        }
    }
}
