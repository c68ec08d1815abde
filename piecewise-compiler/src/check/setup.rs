//! Checks the lines of the setup.

use piecewise_runtime::notation::{FenError, quoted};

use super::Check;
use super::board::Size;
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve;
use crate::span::Span;
use crate::syntax::tree::{Placement, Spanned};

impl Check<'_> {
    pub(super) fn setup(&mut self, size: Size) {
        let mut earlier = self.position(size).unwrap_or_default();
        for line in &self.game.setup {
            if self.report.is_full() {
                return;
            }
            self.setup_names(line);
            match row_fault(line, size, &earlier) {
                Some(fault) => self.report.add(fault),
                None => earlier.push(line.rows),
            }
        }
    }

    /// Checks `position`, and returns the rows that it fills.
    fn position(&mut self, size: Size) -> Option<Vec<Spanned<[i32; 2]>>> {
        let (game, written) = (self.game, self.game.position.as_ref()?);
        // What a letter means depends on every piece and on the order of the players.
        if !self.is_sound(size) || game.pieces.iter().any(|piece| self.has_unknown_owner(piece)) {
            return None;
        }
        match resolve::position(game) {
            Ok(rows) => Some(
                rows.into_iter()
                    .map(|row| Spanned { value: [row + 1; 2], span: written.span })
                    .collect(),
            ),
            Err(FenError { message, span }) => {
                let span = Span {
                    start: written.span.start + span.start,
                    end: written.span.start + span.end,
                };
                self.report.add(Diagnostic::new(
                    Code::InvalidSetupPosition,
                    "setup.position",
                    span,
                    message,
                ));
                None
            }
        }
    }

    fn setup_names(&mut self, line: &Placement) {
        let Placement { index, piece, owner, .. } = line;
        let path = format!("setup[{index}].owner");
        let found =
            self.piece(piece, Code::UnknownSetupPiece, &format!("setup[{index}].piece_name"));
        if self.player(owner, Code::UnknownSetupOwner, &path).is_some()
            && let Some(found) = found
            && !found.can_belong_to(owner)
            && !self.has_unknown_owner(found)
        {
            let (player, piece) = (quoted(&owner.value), quoted(&piece.value));
            let message = format!("{player} cannot own {piece}");
            self.report.add(
                Diagnostic::new(Code::SetupOwnerNotAllowed, path, owner.span, message)
                    .related(found.name.span, "declared here")
                    .help(format!("add {player} to the owners of {piece}")),
            );
        }
    }
}

fn row_fault(line: &Placement, size: Size, earlier: &[Spanned<[i32; 2]>]) -> Option<Diagnostic> {
    let [first, last] = line.rows.value;
    let fault = |code: Code, message: String| {
        Diagnostic::new(code, format!("setup[{}].rows", line.index), line.rows.span, message)
    };
    if first < 1 {
        let fault = fault(Code::InvalidSetupRowRange, format!("there is no row {first}"));
        return Some(fault.help("setup rows count from 1 at the top"));
    }
    if first > last {
        let fault =
            fault(Code::InvalidSetupRowRange, format!("the range {first}..{last} is reversed"));
        return Some(fault.help(format!("write `{last}..{first}`")));
    }
    if let Some(rows) = size.rows.filter(|&rows| last > rows) {
        let fault = fault(Code::SetupRowsOutOfBounds, format!("row {last} is off the board"));
        return Some(fault.help(format!("the rows are 1..{rows}, and a range includes both ends")));
    }
    let other = earlier.iter().find(|other| other.value[0] <= last && first <= other.value[1])?;
    let shared = first.max(other.value[0]);
    Some(
        fault(Code::OverlappingSetupRules, format!("row {shared} is filled twice"))
            .related(other.span, "first filled here")
            .help("give each line rows of its own; a range includes both ends"),
    )
}
