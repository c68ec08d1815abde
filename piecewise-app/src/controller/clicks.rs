//! Turns clicks on cells into moves.

use super::partial_move::PartialMove;
use super::{Controller, Notice, move_list};
use crate::prose;
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::notation::{Choices, cell_label};
use piecewise_runtime::{Cell, Game, MoveDetails};

/// A move that is chosen by name.
pub struct Offer {
    pub label: String,
    /// The piece to show beside the label.
    pub piece: Option<Occupant>,
    chosen: MoveDetails,
}

impl Controller {
    /// The cells of a chain that is not yet a whole move.
    pub fn begun(&self) -> &[Cell] {
        if self.partial_move.stops().len() > 1 { self.partial_move.stops() } else { &[] }
    }

    /// Where the piece that has been picked up stands.
    pub fn held(&self) -> Option<Cell> {
        self.partial_move.stops().last().copied().filter(|_| !self.is_asking())
    }

    /// Whether one of the offers must be taken, or the move given up.
    pub fn is_asking(&self) -> bool {
        !self.partial_move.question.is_empty()
    }

    /// Whether a person is to move, and must take one of the offers.
    pub fn must_choose(&self) -> bool {
        let has_only_answers =
            !self.legal.is_empty() && self.legal.iter().all(|chosen| chosen.answer.is_some());
        self.is_asking() || has_only_answers && !self.is_computers_turn()
    }

    pub fn offers(&self) -> Vec<Offer> {
        let answers = self.legal.iter().filter(|chosen| chosen.answer.is_some());
        let moves = match self.held() {
            _ if self.is_computers_turn() => Vec::new(),
            _ if self.is_asking() => self.partial_move.question.clone(),
            Some(_) => self.partial_move.complete(),
            None => answers.cloned().collect(),
        };
        if moves.is_empty() {
            return Vec::new();
        }
        let are_types_distinct = moves.len() > 1
            && moves
                .iter()
                .all(|one| moves.iter().filter(|other| other.piece == one.piece).count() == 1);
        let texts = self.state().format_moves(move_list::notation(self.game()), &moves);
        let offer = |(chosen, text): (&MoveDetails, String)| {
            let piece = Occupant { player: self.state().turn(), piece: chosen.piece };
            let label = match (are_types_distinct, &moves[..]) {
                (true, _) => self.game().piece_name(chosen.piece).into(),
                (false, [_]) if !self.begun().is_empty() => "Stop here".into(),
                (false, _) if chosen.answer.is_some() => prose::in_words(&text),
                (false, _) => text,
            };
            Offer { label, piece: are_types_distinct.then_some(piece), chosen: chosen.clone() }
        };
        let mut offers: Vec<Offer> = moves.iter().zip(texts).map(offer).collect();
        offers.sort_by_key(|offer| {
            std::cmp::Reverse(self.game().piece_facts(offer.chosen.piece).strength)
        });
        offers
    }

    pub fn accept(&mut self, index: usize) {
        if let Some(offer) = self.offers().get(index) {
            self.play(&offer.chosen);
        }
    }

    /// Gives up the move that is being made, and closes any diagram.
    pub fn put_down(&mut self) {
        (self.partial_move, self.diagram) = (PartialMove::default(), None);
    }

    /// The cells that a click would do something on.
    pub fn live_cells(&self) -> Vec<Cell> {
        let starts = self.legal.iter().filter_map(|chosen| chosen.origin.or(chosen.destination()));
        let mut cells: Vec<Cell> = match self.held() {
            Some(_) => self.partial_move.onward().map(|(cell, _)| cell).collect(),
            None => starts.collect(),
        };
        cells.sort();
        cells.dedup();
        cells
    }

    /// The moves that place a piece when `cell` is clicked.
    pub fn placements(&self, cell: Cell) -> Vec<MoveDetails> {
        let falls = self.game().board.gravity;
        let fits = |chosen: &&MoveDetails| {
            chosen.is_placement()
                && (chosen.destination == cell || falls && chosen.destination.column == cell.column)
        };
        self.legal.iter().filter(fits).cloned().collect()
    }

    /// Takes a click.
    pub fn point(&mut self, cell: Cell) {
        self.notice = None;
        if self.diagram.is_some() || self.is_asking() {
            self.put_down();
        } else if let Err(fault) = self.check_turn().and_then(|()| self.reach(cell)) {
            self.notice = Some(Notice::Error(fault));
        }
    }

    fn reach(&mut self, cell: Cell) -> Result<(), String> {
        let (partial_move, held) = (&self.partial_move, self.held());
        if held != Some(cell) && partial_move.onward().any(|(next, _)| next == cell) {
            self.step(cell);
            return Ok(());
        }
        let can_start = self.legal.iter().any(|chosen| chosen.origin == Some(cell));
        let strikes = |chosen: &MoveDetails| {
            Some(chosen.destination) == held && chosen.removed.contains(&cell)
        };
        // A click may also name the end of a chain, a partner in castling, or a victim of a strike.
        let meant = partial_move.moves(|chosen| {
            chosen.destination == cell
                || chosen.partner.is_some_and(|(from, _)| from == cell)
                || strikes(chosen)
        });
        if held == Some(cell) && self.begun().is_empty() {
            // Clicking a piece twice should not pass or strike unasked.
            match partial_move.complete() {
                in_place if in_place.is_empty() => self.put_down(),
                in_place => self.partial_move.question = in_place,
            }
        } else if !meant.is_empty() {
            self.choose(if held == Some(cell) && !partial_move.complete().is_empty() {
                partial_move.complete()
            } else {
                meant
            });
        } else if !self.begun().is_empty() {
            return Err(Choices::of(self.state(), &self.legal).continuation(self.begun()));
        } else if can_start {
            self.take_up(vec![cell]);
        } else if held.is_none() && !self.placements(cell).is_empty() {
            self.choose(self.placements(cell));
        } else {
            self.put_down();
            return self.refusal(held, cell).map_or(Ok(()), Err);
        }
        Ok(())
    }

    /// Why nothing can be done on `cell`, if that is worth saying.
    fn refusal(&self, held: Option<Cell>, cell: Cell) -> Option<String> {
        let (state, game) = (self.state(), self.game());
        let (choices, place) = (Choices::of(state, &self.legal), cell_label(&game.board, cell));
        let own = state.occupant(cell).filter(|of| of.player == state.turn());
        let places = self.legal.iter().find(|chosen| chosen.is_placement());
        let attempt = match (held, own, places) {
            (None, _, Some(example)) => MoveDetails::quiet(None, cell, example.piece),
            (Some(origin), None, _) => {
                MoveDetails::quiet(Some(origin), cell, state.occupant(origin)?.piece)
            }
            (_, own, _) => {
                let stuck =
                    format!("the {} on {place} has no legal move", game.piece_name(own?.piece));
                return Some(choices.question().or_else(|| choices.obligation()).unwrap_or(stuck));
            }
        };
        Some(choices.refuse_move(&attempt).to_string())
    }

    /// Picks up the piece that has stood on `stops`.
    pub(super) fn take_up(&mut self, stops: Vec<Cell>) {
        self.diagram = None;
        self.partial_move = PartialMove::holding(stops, self.state(), &self.legal);
    }

    fn step(&mut self, cell: Cell) {
        self.partial_move.step(cell);
        if self.partial_move.onward().next().is_none() {
            self.choose(self.partial_move.complete());
        } else {
            self.motion = Some(self.partial_move.show());
        }
    }

    fn choose(&mut self, moves: Vec<MoveDetails>) {
        match &moves[..] {
            [chosen] => self.play(chosen),
            _ => self.partial_move.question = moves,
        }
    }
}
