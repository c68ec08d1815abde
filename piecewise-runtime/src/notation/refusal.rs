//! Says why a move is not legal, from the position and the moves that are.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Choices;
use super::labels::{cell_label, column_label};
use super::typed::{Place, Reading};
use super::words::list;
use crate::engine::{CaptureRule, Occupant};
use crate::{Cell, MoveDetails, MoveError};

impl Choices<'_> {
    /// Refuses a move that was made for some other state.
    pub fn refuse_move(&self, chosen: &MoveDetails) -> MoveError {
        let cells = chosen.origin.into_iter().chain([chosen.destination]).collect();
        let piece = chosen.origin.is_none().then_some(chosen.piece);
        let is_known = usize::from(chosen.piece) < self.game.pieces.len();
        self.refuse(&Reading { place: Place::Cells(cells), piece: piece.filter(|_| is_known) })
    }

    pub(super) fn refuse(&self, reading: &Reading) -> MoveError {
        if self.moves.is_empty() {
            return MoveError("the game is over".into());
        }
        if !self.matches(&reading.place).is_empty() {
            return MoveError(match reading.piece {
                Some(piece) => {
                    let (player, piece) = (self.mover(), self.game.piece_name(piece));
                    format!("{player} cannot play a {piece} there")
                }
                None => "that move belongs to another position".into(),
            });
        }
        MoveError(match &reading.place {
            Place::Column(column) => self.obligation().unwrap_or_else(|| self.full(*column)),
            Place::Cells(stops) => self.unplayable(stops).unwrap_or_else(|| self.illegal(stops)),
        })
    }

    /// Names the pieces that must capture, if any must.
    pub fn obligation(&self) -> Option<String> {
        let captures = self.moves.first()?.removed.len();
        if captures == 0 || self.game.capture == CaptureRule::Optional {
            return None;
        }
        let mut origins: Vec<Cell> = self.moves.iter().filter_map(|chosen| chosen.origin).collect();
        origins.sort();
        origins.dedup();
        let origins = self.cells(&origins);
        Some(match self.game.capture {
            CaptureRule::Longest if captures > 1 => {
                format!("you must capture {captures} pieces with the piece on {origins}")
            }
            _ => format!("you must capture with the piece on {origins}"),
        })
    }

    /// Says where a chain that has got as far as `stops` can go on to.
    pub fn continuation(&self, stops: &[Cell]) -> String {
        let (last, next) = (self.cell(stops[stops.len() - 1]), self.next_stops(stops));
        format!("the piece must go on from {last} to {}", self.cells(&next))
    }

    pub(super) fn occupant(&self, cell: Cell) -> Option<Occupant> {
        self.snapshot.cells[self.game.board.index(cell)]
    }

    fn unplayable(&self, stops: &[Cell]) -> Option<String> {
        let cell = stops.iter().find(|&&cell| !self.game.board.is_playable(cell))?;
        Some(format!("{} is not a playable cell", self.cell(*cell)))
    }

    fn illegal(&self, stops: &[Cell]) -> String {
        let origin = stops[0];
        let place = self.cell(origin);
        let can_place = self.moves.iter().any(|chosen| chosen.origin.is_none());
        let can_move = self.moves.iter().any(|chosen| chosen.origin.is_some());
        match self.occupant(origin) {
            Some(_) if stops.len() == 1 && can_place => format!("{place} is already taken"),
            None if stops.len() == 1 && can_place => self.floating(origin),
            _ if !can_move => format!("{} must place a piece; name one place for it", self.mover()),
            None => match self.obligation() {
                Some(obligation) => format!("there is no piece on {place}; {obligation}"),
                None => format!("there is no piece on {place}"),
            },
            Some(Occupant { player, .. }) if player != self.snapshot.turn => {
                let (owner, mover) = (self.game.player_name(player), self.mover());
                format!("the piece on {place} is {owner}'s, and it is {mover}'s turn")
            }
            Some(Occupant { piece, .. }) => self.wrong_way(self.game.piece_name(piece), stops),
        }
    }

    fn wrong_way(&self, piece: &str, stops: &[Cell]) -> String {
        let mut beginnings = (2..=stops.len()).rev().map(|length| &stops[..length]);
        if let Some(begun) = beginnings.clone().find(|begun| !self.next_stops(begun).is_empty()) {
            return self.continuation(begun);
        }
        let is_whole = |begun: &&[Cell]| !self.matches(&Place::Cells(begun.to_vec())).is_empty();
        if let Some(whole) = beginnings.find(is_whole) {
            return format!("the move ends on {}", self.cell(whole[whole.len() - 1]));
        }
        let subject = format!("the {piece} on {}", self.cell(stops[0]));
        let options = self.cells(&self.next_stops(&stops[..1]));
        match (self.obligation(), stops.get(1)) {
            (Some(obligation), _) if options.is_empty() => obligation,
            (Some(obligation), _) => format!("{obligation}; {subject} can go to {options}"),
            (None, _) if options.is_empty() => format!("{subject} cannot move"),
            (None, None) => format!("say where {subject} goes; it can go to {options}"),
            (None, Some(&target)) => {
                let taken = if self.occupant(target).is_some() { ", which is taken" } else { "" };
                let target = self.cell(target);
                format!("{subject} cannot go to {target}{taken}; it can go to {options}")
            }
        }
    }

    /// An empty cell refuses a placement only under gravity.
    fn floating(&self, cell: Cell) -> String {
        match self.matches(&Place::Column(cell.column)).first() {
            Some(route) => {
                let column = column_label(&self.game.board, cell.column);
                let landing = self.cell(route.stops[0]);
                format!("a piece dropped in column {column} lands on {landing}")
            }
            None => self.full(cell.column),
        }
    }

    fn full(&self, column: u8) -> String {
        if self.moves.iter().all(|chosen| chosen.origin.is_some()) {
            return format!("{} has nothing to drop; name a piece and its goal", self.mover());
        }
        format!("column {} is full", column_label(&self.game.board, column))
    }

    fn mover(&self) -> &str {
        self.game.player_name(self.snapshot.turn)
    }

    fn cell(&self, cell: Cell) -> String {
        cell_label(&self.game.board, cell)
    }

    fn cells(&self, cells: &[Cell]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "or")
    }
}
