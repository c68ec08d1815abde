//! Checks the board.

use piecewise_runtime::Board;
use piecewise_runtime::engine::{CellMask, Facing, MAX_SIDE, Playable};
use piecewise_runtime::notation::quoted;

use super::Check;
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve;
use crate::syntax::notation::Notation;
use crate::syntax::tree::{Piece, Spanned};

/// The board's rows and columns, each where it is valid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub rows: Option<i32>,
    pub columns: Option<i32>,
}

impl Size {
    pub fn is_valid(self) -> bool {
        self.rows.is_some() && self.columns.is_some()
    }
}

impl Check<'_> {
    pub(super) fn board(&mut self) -> Size {
        let Some([rows, columns]) = self.game.board.size else { return Size::default() };
        let size = Size {
            rows: self.side(rows, "row", Code::InvalidBoardRows),
            columns: self.side(columns, "column", Code::InvalidBoardColumns),
        };
        if let Some(Spanned { value, span }) = self.game.board.playable
            && value == if self.game.board.starts_dark { Playable::Light } else { Playable::Dark }
            && (size.rows, size.columns) == (Some(1), Some(1))
        {
            let [lacking, only] =
                if value == Playable::Dark { ["dark", "light"] } else { ["light", "dark"] };
            let message = format!("the board has no {lacking} cell");
            let fault =
                Diagnostic::new(Code::NoPlayableCells, "board.playable_cells", span, message);
            self.report.add(fault.help(format!("the top left cell is {only}; enlarge the board")));
            return Size::default();
        }
        if size.is_valid() && !self.geometry(size) { Size::default() } else { size }
    }

    /// Checks the keys that shape the board, and tells whether they are sound.
    fn geometry(&mut self, size: Size) -> bool {
        let (game, board) = (self.game, &self.game.board);
        let sides = [size.rows, size.columns].map(Option::unwrap_or_default);
        let chequering = board.playable.filter(|it| it.value != Playable::All).map(|it| it.span);
        let (wraps, span) = board.wraps.map(|line| (line.value, line.span)).unzip();
        let wraps = wraps.unwrap_or_default();
        let is_odd = (0..2).any(|axis| wraps[axis] && sides[axis] % 2 == 1);
        let lines = board.lines.first().map(|line| line.span);
        let has_shape = board.hexagons.is_some() || board.wraps.is_some() || chequering.is_some();
        let is_from_edge = board.coordinates.is_some_and(|line| line.value.from_edge);
        let misfit = board
            .blocks
            .into_iter()
            .flatten()
            .zip(sides)
            .find(|(block, side)| block.value < 1 || side % block.value != 0);
        let skips = board
            .coordinates
            .filter(|line| line.value.skipped.is_some() && sides[1] == MAX_SIDE.into());
        let legs = || game.pieces.iter().flat_map(Piece::notations).flat_map(Notation::legs);
        let is_sideways =
            game.players.iter().any(|it| matches!(it.forward, Some(Facing::Left | Facing::Right)));
        let square_move = game
            .pieces
            .iter()
            .find_map(|piece| piece.moves.first())
            .map(|line| line.span)
            .or_else(|| legs().find(|leg| leg.is_dark.is_some()).map(|leg| leg.span));
        let faults = [
            (
                chequering.and(board.hexagons),
                "hexagons have three colours, so the board cannot be chequered",
                "remove `playable_cells`",
            ),
            (
                board.hexagons.and(square_move),
                "this move needs a board of squares",
                "write it in notation, without `■` or `□`",
            ),
            (
                board.hexagons.and(legs().next()).map(|leg| leg.span).filter(|_| is_sideways),
                "among hexagons, notation needs players who face up or down",
                "change `forward`",
            ),
            (
                chequering.and(span).filter(|_| is_odd),
                "the colours do not match where these edges meet",
                "make that side of the board even",
            ),
            (
                span.filter(|_| wraps[0] && resolve::board(game).gravity),
                "pieces fall, and this leaves the board no floor",
                "join only `left_to_right`",
            ),
            (
                lines.filter(|_| has_shape || is_from_edge),
                "a board that lists its lines has no other shape",
                "remove `cells`, `wrap`, `playable_cells` or `from_edge`",
            ),
            (
                board
                    .has_diagonal_neighbours
                    .map(|line| line.span)
                    .filter(|_| board.hexagons.or(lines).is_some()),
                "this board's hexagons or lines say which cells are neighbours",
                "remove the line",
            ),
            (
                misfit.map(|(block, _)| block.span),
                "blocks of this size do not fill the board",
                "each side of a block must divide that of the board",
            ),
            (skips.map(|line| line.span), "26 files need every letter", "remove `skip`"),
        ];
        let fault = faults.into_iter().find_map(|(span, message, help)| {
            Some(Diagnostic::new(Code::InvalidBoardShape, "board", span?, message).help(help))
        });
        let fault = fault.or_else(|| self.listed_lines());
        let is_sound = fault.is_none();
        self.report.extend(fault);
        is_sound
    }

    fn listed_lines(&self) -> Option<Diagnostic> {
        let whole = Board { missing: CellMask::default(), ..resolve::board(self.game) };
        let fault = |span, message: String| {
            Diagnostic::new(Code::InvalidBoardShape, "board.line", span, message)
        };
        for line in &self.game.board.lines {
            let mut cells = Vec::new();
            for Spanned { value, span } in &line.value {
                let cell = resolve::cell_named(&whole, value);
                if cell.is_none() {
                    return Some(
                        fault(*span, format!("{} is no cell of this board", quoted(value)))
                            .help("name cells by file and rank, as in `a1 d1 g1`"),
                    );
                } else if cells.contains(&cell) {
                    return Some(
                        fault(*span, format!("{} is on this line twice", quoted(value)))
                            .help("close a ring with a second line"),
                    );
                }
                cells.push(cell);
            }
        }
        None
    }

    fn side(&mut self, length: Spanned<i32>, noun: &str, too_small: Code) -> Option<i32> {
        let Spanned { value, span } = length;
        let (code, message) = match value {
            ..1 => (too_small, format!("a board needs at least 1 {noun}, not {value}")),
            _ if value <= MAX_SIDE.into() => return Some(value),
            _ => (Code::LimitExceeded, format!("{value} {noun}s are past the limit of {MAX_SIDE}")),
        };
        let help = format!("a size is rows x columns, each from 1 to {MAX_SIDE}");
        self.report.add(Diagnostic::new(code, format!("board.{noun}s"), span, message).help(help));
        None
    }
}
