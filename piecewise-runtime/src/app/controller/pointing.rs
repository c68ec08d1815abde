//! Turns clicks on cells into moves.

use super::hand::Hand;
use super::{Controller, Notice, sheet};
use crate::app::prose;
use crate::engine::{Engine, Occupant};
use crate::notation::{Choices, cell_label};
use crate::{Cell, Game, MoveDetails};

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
        if self.hand.stops().len() > 1 { self.hand.stops() } else { &[] }
    }

    /// Where the piece that has been picked up stands.
    pub fn held(&self) -> Option<Cell> {
        self.hand.stops().last().copied().filter(|_| !self.is_asking())
    }

    /// Whether one of the offers must be taken, or the move given up.
    pub fn is_asking(&self) -> bool {
        !self.hand.question.is_empty()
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
            _ if self.is_asking() => self.hand.question.clone(),
            Some(_) => self.hand.complete(),
            None => answers.cloned().collect(),
        };
        if moves.is_empty() {
            return Vec::new();
        }
        let are_types_distinct = moves.len() > 1
            && moves
                .iter()
                .all(|one| moves.iter().filter(|other| other.piece == one.piece).count() == 1);
        let texts = self.state().format_moves(sheet::notation(self.game()), &moves);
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
        (self.hand, self.diagram) = (Hand::default(), None);
    }

    /// The cells that a click would do something on.
    pub fn live_cells(&self) -> Vec<Cell> {
        let starts = self.legal.iter().filter_map(|chosen| chosen.origin.or(chosen.destination()));
        let mut cells: Vec<Cell> = match self.held() {
            Some(_) => self.hand.onward().map(|(cell, _)| cell).collect(),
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
        let (hand, held) = (&self.hand, self.held());
        if held != Some(cell) && hand.onward().any(|(next, _)| next == cell) {
            self.step(cell);
            return Ok(());
        }
        let can_start = self.legal.iter().any(|chosen| chosen.origin == Some(cell));
        let strikes = |chosen: &MoveDetails| {
            Some(chosen.destination) == held && chosen.removed.contains(&cell)
        };
        // A click may also name the end of a chain, a partner in castling, or a victim of a strike.
        let meant = hand.moves(|chosen| {
            chosen.destination == cell
                || chosen.partner.is_some_and(|(from, _)| from == cell)
                || strikes(chosen)
        });
        if held == Some(cell) && self.begun().is_empty() {
            // Clicking a piece twice should not pass or strike unasked.
            match hand.complete() {
                in_place if in_place.is_empty() => self.put_down(),
                in_place => self.hand.question = in_place,
            }
        } else if !meant.is_empty() {
            self.choose(if held == Some(cell) && !hand.complete().is_empty() {
                hand.complete()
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
        self.hand = Hand::holding(stops, self.state(), &self.legal);
    }

    fn step(&mut self, cell: Cell) {
        self.hand.step(cell);
        if self.hand.onward().next().is_none() {
            self.choose(self.hand.complete());
        } else {
            self.motion = Some(self.hand.show());
        }
    }

    fn choose(&mut self, moves: Vec<MoveDetails>) {
        match &moves[..] {
            [chosen] => self.play(chosen),
            _ => self.hand.question = moves,
        }
    }
}
