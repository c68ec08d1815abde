//! Says why a piece cannot be placed, dropped or brought in, and why a cell cannot be picked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::choices::Choices;
use super::fen_hands::in_hand;
use super::labels::column_label;
use super::typed::{Place, Reading};
use crate::board::Cell;
use crate::facts::Reason;
use crate::limits::within_limits;
use crate::occupant::Occupant;
use crate::script::Stage;
use crate::snapshot::Snapshot;
use crate::turn::after;

impl Choices<'_> {
    /// Lists the cells, if one must be picked.
    pub(super) fn no_pick(&self) -> Option<String> {
        let Stage::Pick(removes) = self.stage() else { return None };
        let mut cells: Vec<Cell> = self.moves.iter().map(|chosen| chosen.destination).collect();
        cells.sort();
        let verb = if removes { "remove the piece on" } else { "pick" };
        Some(format!("{} must {verb} {}", self.mover(), self.cells(&cells)))
    }

    /// Explains a reading that takes a piece from the hand, if the hand or that piece is the cause.
    pub(super) fn not_from_hand(&self, reading: &Reading) -> Option<String> {
        let piece = reading.entering.map(|(piece, _)| piece).or(reading.piece)?;
        let (player, name) = (self.mover(), self.game.piece_name(piece));
        let of = Occupant { player: self.snapshot.turn, piece };
        let held = in_hand(self.game, &self.snapshot, of);
        let cell = match &reading.place {
            Place::Cells(stops) if stops.len() == 1 && reading.may_place => Some(stops[0]),
            _ if self.game.piece_facts(piece).enters
                && !self.matches(&reading.place).is_empty() =>
            {
                None
            }
            _ => return None,
        };
        Some(match (held, cell) {
            (Some(0), _) => format!("{player} has no {name} in hand"),
            (None, _)
                if self.game.facts.captures_to_hand && !self.game.piece_facts(piece).is_placed =>
            {
                format!("a {name} is never in hand")
            }
            (Some(_), None) => format!("no {name} can enter there behind that move"),
            (Some(_), Some(cell)) if self.occupant(cell).is_some() => {
                format!("{} is already taken", self.cell(cell))
            }
            (Some(_), Some(cell)) if self.would_mate(cell, of) => {
                format!("{player} cannot play a {name} there, where it would give checkmate")
            }
            _ => return None,
        })
    }

    fn would_mate(&self, cell: Cell, of: Occupant) -> bool {
        let game = self.game;
        if !game.board.is_playable(cell) || self.probe.check_in(&self.snapshot) {
            return false;
        }
        let mut next =
            Snapshot { turn: after(of.player, game.player_count()), ..self.snapshot.clone() };
        next.cells[game.board.index(cell)] = Some(of);
        next.trails.clear();
        let verdict = within_limits(|| self.probe.verdict_in(&next)).ok().flatten();
        verdict.is_some_and(|verdict| verdict.reason == Reason::Checkmate)
    }

    /// Names the remembered set that alone keeps every piece off `cell`, as a ko does.
    fn closed_by_mark(&self, cell: Cell) -> Option<String> {
        self.game.script.marks.iter().enumerate().find_map(|(index, mark)| {
            let mut other = self.snapshot.clone();
            let is_member = other.marks[index].has(cell);
            other.marks[index].set(cell, !is_member);
            let moves = within_limits(|| self.probe.moves_in(&other)).ok()?;
            moves.iter().find(|chosen| chosen.is_placement() && chosen.destination == cell)?;
            Some(format!(", which is {} `{}`", if is_member { "in" } else { "not in" }, mark.name))
        })
    }

    /// Why an empty cell refuses a placement.
    pub(super) fn floating(&self, cell: Cell) -> String {
        if !self.game.board.gravity {
            let open = self.moves.iter().filter(|chosen| chosen.is_placement());
            let mut open: Vec<Cell> = open.map(|chosen| chosen.destination).collect();
            open.sort();
            open.dedup();
            let check =
                if self.probe.check_in(&self.snapshot) { " while you are in check" } else { "" };
            let check = self.closed_by_mark(cell).unwrap_or(check.into());
            let (cell, open) = (self.cell(cell), self.cells(&open));
            return format!("nothing can be placed on {cell}{check}; choose {open}");
        }
        match self.matches(&Place::Column(cell.column)).first() {
            Some(&index) => {
                let column = column_label(&self.game.board, cell.column);
                let landing = self.cell(self.moves[index].destination);
                format!("a piece dropped in column {column} lands on {landing}")
            }
            None => self.no_drop(cell.column),
        }
    }

    pub(super) fn no_drop(&self, column: u8) -> String {
        let (top, label) =
            (self.game.board.column(column).next(), column_label(&self.game.board, column));
        if self.moves.iter().all(|chosen| !chosen.is_placement()) {
            format!("{} has nothing to drop; name a piece and its goal", self.mover())
        } else if top.is_some_and(|top| self.occupant(top).is_some()) {
            format!("column {label} is full")
        } else {
            format!("nothing can be dropped in column {label}")
        }
    }
}
