//! Checks the board.

use piecewise_runtime::engine::{MAX_SIDE, Playable};

use super::Check;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::tree::Spanned;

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
        size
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
