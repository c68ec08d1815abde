//! Says why a move is not legal, from the position and the moves that are.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::choices::Choices;
use super::labels::{cell_label, write_stops};
use super::obstacle::Obstacle;
use super::san::San;
use super::typed::{Place, Reading};
use super::words::list;
use super::writing::Writer;
use crate::board::Cell;
use crate::description::only;
use crate::error::MoveError;
use crate::facts::{CaptureRule, Castle};
use crate::moves::MoveDetails;
use crate::occupant::Occupant;
use crate::script::Stage;

impl Choices<'_> {
    /// Refuses a move that was made for some other state.
    pub fn refuse_move(&self, chosen: &MoveDetails) -> MoveError {
        if chosen.answer.is_some() {
            return MoveError(
                self.question()
                    .or_else(|| self.no_pick())
                    .unwrap_or_else(|| "that choice is not open now".into()),
            );
        }
        let is_known = usize::from(chosen.piece) < self.game.pieces.len();
        let piece = (chosen.origin.is_none() && is_known).then_some(chosen.piece);
        self.refuse(&Reading { piece, ..Reading::of(Place::Cells(chosen.ends())) })
    }

    /// The moves that `text` may be a try at, legal or not, each as its two ends and its piece.
    pub fn attempts(&self, text: &str) -> Vec<MoveDetails> {
        let own = || {
            self.snapshot.pieces(&self.game.board).filter(|(_, of)| of.player == self.snapshot.turn)
        };
        let of_reading = |reading: Reading| -> Vec<MoveDetails> {
            match reading.place {
                Place::Cells(stops) if stops.len() == 1 => {
                    let types = (0..self.game.pieces.len() as u8).filter(|&piece| {
                        reading.may_place
                            && self.game.piece_facts(piece).is_placed
                            && reading.piece.is_none_or(|wanted| wanted == piece)
                    });
                    types.map(|piece| MoveDetails::quiet(None, stops[0], piece)).collect()
                }
                Place::Cells(stops) => (own().filter(|&(cell, _)| cell == stops[0]))
                    .map(|(cell, of)| {
                        MoveDetails::quiet(Some(cell), stops[stops.len() - 1], of.piece)
                    })
                    .collect(),
                Place::San(san) => (self.candidates(&san))
                    .map(|(cell, of)| MoveDetails::quiet(Some(cell), san.to, of.piece))
                    .collect(),
                _ => Vec::new(),
            }
        };
        let mut each = self.readings(text).into_iter().flatten().map(of_reading);
        each.find(|attempts| !attempts.is_empty()).unwrap_or_default()
    }

    /// Whether the way in which the piece moves is what keeps it from `target`, as far as can be told.
    pub fn is_beyond(&self, origin: Cell, target: Cell) -> bool {
        let is_castling = |castle: &Castle| castle.from == origin && castle.to == target;
        self.obligation().is_none()
            && !self.game.castles.iter().any(is_castling)
            && !matches!(
                self.obstacle(origin, target),
                Some(Obstacle::Check | Obstacle::Blocker(_))
            )
    }

    /// The mover's pieces that `san` could speak of.
    fn candidates(&self, san: &San) -> impl Iterator<Item = (Cell, Occupant)> {
        let wanted = san.piece.or(self.pawn());
        self.snapshot.pieces(&self.game.board).filter(move |&(cell, of)| {
            of.player == self.snapshot.turn
                && wanted.is_none_or(|piece| [of.piece, self.game.guise(of.piece)].contains(&piece))
                && san.could_start_on(&self.game.board, cell)
        })
    }

    /// Refuses the reading that the person most likely meant.
    pub(super) fn refuse_all(&self, readings: &[Reading]) -> MoveError {
        // A lone cell is half a move, unless it can be SAN.
        let is_lone = |reading: &Reading| matches!(&reading.place, Place::Cells(stops) if stops.len() == 1 && self.occupant(stops[0]).is_none_or(|of| of.player != self.snapshot.turn));
        let is_pawn_move =
            |reading: &&Reading| matches!(reading.place, Place::San(_)) && self.pawn().is_some();
        let san = readings.iter().find(is_pawn_move).filter(|_| is_lone(&readings[0]));
        self.refuse(san.unwrap_or(&readings[0]))
    }

    fn refuse(&self, reading: &Reading) -> MoveError {
        if self.moves.is_empty() {
            return MoveError("the game is over".into());
        }
        let reason = self.question().or_else(|| self.no_pick());
        if let Some(reason) = reason.or_else(|| self.not_from_hand(reading)) {
            return MoveError(reason);
        }
        if let Some(&first) = self.matches(&reading.place).first() {
            let is_one_cell = self.moves[first].origin.is_none();
            return MoveError(match reading.piece {
                _ if self.matches_with(&reading.place, reading.others.as_ref()).is_empty() => {
                    "that move does not involve those pieces".into()
                }
                Some(piece) if !self.game.piece_facts(piece).is_placed || !is_one_cell => {
                    format!("that move does not give a {}", self.game.piece_name(piece))
                }
                Some(piece) => {
                    let (player, piece) = (self.mover(), self.game.piece_name(piece));
                    format!("{player} cannot play a {piece} there")
                }
                None if reading.promotes => "that move cannot promote".into(),
                None if !reading.may_place => "a drop names its piece, as in `P@e4`".into(),
                None if self.game.entering_types().next().is_some() => {
                    "castling begins with its partner only if a piece enters there".into()
                }
                None => "that move belongs to another position".into(),
            });
        }
        MoveError(match &reading.place {
            Place::Column(column) => self.obligation().unwrap_or_else(|| self.no_drop(*column)),
            Place::Cells(stops) if let Some(reason) = self.no_placing(reading, stops) => reason,
            Place::Cells(stops) => self.unplayable(stops).unwrap_or_else(|| self.illegal(stops)),
            Place::San(san) => self.no_such_move(san),
            Place::Castle(letter) => self
                .no_castling(|castle| {
                    castle.letter.is_some_and(|own| own.eq_ignore_ascii_case(letter))
                })
                .unwrap_or_else(|| self.no_such_castling()),
            Place::Pass => format!("{} cannot pass", self.mover()),
        })
    }

    /// Explains a try at putting a named piece on an empty cell, when every move is of a piece on the board.
    fn no_placing(&self, reading: &Reading, stops: &[Cell]) -> Option<String> {
        let (&[cell], Some(piece)) = (stops, reading.piece) else { return None };
        let is_meant = reading.may_place
            && self.game.piece_facts(piece).is_placed
            && self.game.board.is_playable(cell);
        let is_so = is_meant
            && self.occupant(cell).is_none()
            && !self.moves.iter().any(MoveDetails::is_placement);
        is_so.then(|| {
            format!("{} cannot put a {} anywhere now", self.mover(), self.game.piece_name(piece))
        })
    }

    /// Names the pieces that must capture, if any must.
    pub fn obligation(&self) -> Option<String> {
        let captures = self.moves.first()?.removed.len();
        if captures == 0 || self.game.facts.capture == CaptureRule::Optional {
            return None;
        }
        let mut origins: Vec<Cell> = self.moves.iter().filter_map(|chosen| chosen.origin).collect();
        origins.sort();
        origins.dedup();
        if self.moves.iter().any(MoveDetails::is_placement) {
            return Some("you must capture".into());
        }
        let origins = self.cells(&origins);
        Some(match self.game.facts.capture {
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

    /// Explains by the one piece that could be meant, if there is just one.
    fn no_such_move(&self, san: &San) -> String {
        let wanted = san.piece.or(self.pawn());
        let candidates: Vec<Cell> = self.candidates(san).map(|(cell, _)| cell).collect();
        let is_pinned =
            |&&origin: &&Cell| matches!(self.obstacle(origin, san.to), Some(Obstacle::Check));
        if let Some(&origin) = only(candidates.iter()).or_else(|| candidates.iter().find(is_pinned))
        {
            let stops = [origin, san.to];
            return self.unplayable(&stops).unwrap_or_else(|| self.illegal(&stops));
        }
        let piece = wanted.map_or("piece", |piece| self.game.piece_name(piece));
        let refusal = format!("no {piece} of {}'s can go to {}", self.mover(), self.cell(san.to));
        match self.obligation() {
            Some(obligation) => format!("{refusal}; {obligation}"),
            None => refusal,
        }
    }

    fn no_such_castling(&self) -> String {
        let mut castles = self.game.castles.iter();
        match castles.find(|castle| castle.player == self.snapshot.turn && castle.letter.is_none())
        {
            Some(castle) => {
                let example = write_stops(&self.game.board, &[castle.from, castle.to], false);
                format!("give {}'s castling by its cells, as in {example}", self.mover())
            }
            None => format!("{} has no castling on that side", self.mover()),
        }
    }

    /// Explains by the castling that `is_meant`, and of several, by one whose right remains.
    fn no_castling(&self, is_meant: impl Fn(&Castle) -> bool) -> Option<String> {
        let (turn, unmoved) = (self.snapshot.turn, &self.snapshot.unmoved);
        let castles = self.game.castles.iter();
        let meant: Vec<&Castle> =
            castles.filter(|one| one.player == turn && is_meant(one)).collect();
        let open =
            meant.iter().filter(|one| unmoved.has(one.from) && unmoved.has(one.partner_from));
        let blocker = |castle: &Castle| {
            let beyond = self.occupant(castle.to).map(|_| castle.to);
            let ways =
                [castle.partner_from, castle.to].map(|end| self.pieces_between(castle.from, end));
            ways.into_iter().flatten().chain(beyond).find(|&cell| cell != castle.partner_from)
        };
        let Some(&castle) = open.min_by_key(|castle| blocker(castle).is_some()) else {
            return meant.first().map(|_| "you have lost the right to castle on that side".into());
        };
        let (first, last) = (castle.from.min(castle.to), castle.from.max(castle.to));
        let mut way = self.game.board.cells().filter(|cell| {
            (first.row..=last.row).contains(&cell.row)
                && (first.column..=last.column).contains(&cell.column)
        });
        Some(if let Some(cell) = blocker(castle) {
            format!("you cannot castle past the piece on {}", self.cell(cell))
        } else if let Some(obligation) = self.obligation() {
            obligation
        } else if way.any(|cell| self.is_unsafe_castling(castle, cell)) {
            "you cannot castle out of, through or into check".into()
        } else {
            "the rules do not allow that castling now".into()
        })
    }

    fn unplayable(&self, stops: &[Cell]) -> Option<String> {
        let cell = stops.iter().find(|&&cell| !self.game.board.is_playable(cell))?;
        Some(format!("{} is not a playable cell", self.cell(*cell)))
    }

    fn illegal(&self, stops: &[Cell]) -> String {
        let origin = stops[0];
        let place = self.cell(origin);
        let can_place = self.moves.iter().any(MoveDetails::is_placement);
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
        let takes_target = |chosen: &MoveDetails| {
            chosen.origin == Some(stops[0])
                && stops.get(1).is_some_and(|target| chosen.removed == [*target])
        };
        if let Some(index) = self.moves.iter().position(takes_target) {
            let label = Writer::new(self, self.game.board.labels.into()).write(index);
            return format!("to take the piece on {}, the move is {label}", self.cell(stops[1]));
        }
        let subject = format!("the {piece} on {}", self.cell(stops[0]));
        let mut options = self.next_stops(&stops[..1]);
        // To stay where it is is no way to go.
        options.retain(|&cell| cell != stops[0] || stops.len() == 1);
        let options = self.cells(&options);
        match (self.obligation(), stops.get(1)) {
            (Some(obligation), _) if options.is_empty() => obligation,
            (Some(obligation), _) => format!("{obligation}; {subject} can go to {options}"),
            (None, None) if options.is_empty() => format!("{subject} cannot move"),
            (None, None) => format!("say where {subject} goes; it can go to {options}"),
            (None, Some(&target)) => self.cannot_go(&subject, stops[0], target, &options),
        }
    }

    /// `options` lists the cells that the piece can go to.
    fn cannot_go(&self, subject: &str, origin: Cell, target: Cell, options: &str) -> String {
        let (refusal, obstacle) = (
            format!("{subject} cannot go to {}", self.cell(target)),
            self.obstacle(origin, target),
        );
        let is_meant = |castle: &Castle| {
            castle.from == origin
                && (castle.to == target || castle.partner_from == target)
                && self.occupant(origin).is_some_and(|of| self.game.is_home(origin, of))
        };
        let step = self.game.script.steps.get(usize::from(self.snapshot.step));
        match (obstacle, step.filter(|step| step.facts == Stage::Play)) {
            (None | Some(Obstacle::Check | Obstacle::Others), _)
                if let Some(reason) = self.no_castling(is_meant) =>
            {
                reason
            }
            (Some(Obstacle::Check), _) => format!("{refusal}; you would be in check"),
            (Some(Obstacle::Blocker(cell)), _) => {
                format!("{refusal}; the piece on {} is in the way", self.cell(cell))
            }
            (Some(Obstacle::Taken), _) if options.is_empty() => format!("{subject} cannot move"),
            (Some(Obstacle::Taken), _) => {
                format!("{refusal}, which is taken; it can go to {options}")
            }
            (Some(Obstacle::Others), _) => {
                let rest = if options.is_empty() { "" } else { "; it can go to " };
                format!("{refusal} with the other pieces where they are{rest}{options}")
            }
            (None, _) if !options.is_empty() => format!("{refusal}; it can go to {options}"),
            (None, Some(phase)) => format!("{subject} has no move in the phase {}", phase.name),
            (None, None) => format!("{subject} cannot move that way"),
        }
    }

    pub(super) fn mover(&self) -> &str {
        self.game.player_name(self.snapshot.turn)
    }

    pub(super) fn cell(&self, cell: Cell) -> String {
        cell_label(&self.game.board, cell)
    }

    pub(super) fn cells(&self, cells: &[Cell]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "or")
    }
}
