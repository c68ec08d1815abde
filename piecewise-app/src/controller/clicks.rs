//! Turns clicks on cells into moves.

use super::citation::Attempt;
use super::partial_move::PartialMove;
use super::{Controller, Motion};
use crate::notice::Notice;
use piecewise_runtime::engine::{Engine, Stage};
use piecewise_runtime::notation::{Choices, cell_label, list};
use piecewise_runtime::{Cell, MoveDetails};

impl Controller {
    /// The cells of a chain that is not yet a whole move.
    pub fn begun(&self) -> &[Cell] {
        if self.partial_move.stops().len() > 1 { self.partial_move.stops() } else { &[] }
    }

    /// Where the piece that has been picked up stands.
    pub fn held(&self) -> Option<Cell> {
        self.partial_move.stops().last().copied().filter(|_| !self.is_asking())
    }

    /// Gives up the move that is being made, and closes any diagram.
    pub fn put_down(&mut self) {
        (self.partial_move, self.diagram) = (PartialMove::default(), None);
    }

    /// The cells that a click would do something on.
    pub fn live_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match (self.held(), self.partial_move.dropping) {
            (Some(_), _) => {
                let onward = self.partial_move.onward().map(|(cell, _)| cell);
                onward.chain(self.other_targets()).collect()
            }
            (None, Some(piece)) => self.drops(piece).map(|chosen| chosen.destination).collect(),
            (None, None) => (self.legal.iter())
                .filter(|chosen| !(chosen.is_placement() && self.waits_in_hand(chosen.piece)))
                .filter_map(|chosen| chosen.origin.or(chosen.destination()))
                .collect(),
        };
        cells.sort();
        cells.dedup();
        cells
    }

    /// Where the held piece may be sent although it does not end there: onto its partner in a
    /// castling that is written so, and to the cells beside it on which another may be placed.
    pub(super) fn other_targets(&self) -> Vec<Cell> {
        let (game, Some(held), []) = (self.game(), self.held(), self.begun()) else {
            return Vec::new();
        };
        let castlings = self.partial_move.moves(|chosen| chosen.partner.is_some());
        let partners = castlings.iter().filter_map(|chosen| Some(chosen.partner?.0));
        let is_written_so = |&cell: &Cell| {
            game.castles.iter().any(|castle| castle.is_onto_partner && castle.partner_from == cell)
        };
        let piece = self.state().occupant(held).map(|of| of.piece);
        let grows = |&cell: &Cell| self.placements(cell).iter().any(|it| Some(it.piece) == piece);
        partners.filter(is_written_so).chain(game.board.neighbours(held).filter(grows)).collect()
    }

    /// The moves that place a piece as soon as `cell` is clicked.
    pub fn placements(&self, cell: Cell) -> Vec<MoveDetails> {
        let mut placements = self.landing_on(cell);
        placements.retain(|chosen| !self.waits_in_hand(chosen.piece) && !self.is_editing());
        placements
    }

    fn landing_on(&self, cell: Cell) -> Vec<MoveDetails> {
        let falls = self.game().board.gravity;
        let fits = |chosen: &&MoveDetails| {
            chosen.is_placement()
                && self.partial_move.dropping.is_none_or(|piece| piece == chosen.piece)
                && (chosen.destination == cell || falls && chosen.destination.column == cell.column)
        };
        self.legal.iter().filter(fits).cloned().collect()
    }

    /// The cells among which one must be picked.
    pub(super) fn picks(&self) -> impl Iterator<Item = Cell> {
        self.legal.iter().filter(|chosen| chosen.is_pick).map(|chosen| chosen.destination)
    }

    /// The cell of a piece that is nobody's, if no other can move. It needs no picking up.
    pub(super) fn lone_neutral(&self) -> Option<Cell> {
        let origin = self.legal.first()?.origin?;
        let is_neutral = self.game().piece_facts(self.state().occupant(origin)?.piece).is_neutral;
        (is_neutral && self.legal.iter().all(|chosen| chosen.origin == Some(origin)))
            .then_some(origin)
    }

    /// Takes a click.
    pub fn point(&mut self, cell: Cell) {
        self.notice = None;
        if self.is_editing() {
            self.paint(cell);
        } else if self.diagram.is_some() || self.is_asking() {
            self.put_down();
        } else if let Err(fault) = self.check_turn().and_then(|()| self.reach(cell)) {
            self.notice = Some(Notice::Error(fault));
        }
    }

    fn reach(&mut self, cell: Cell) -> Result<(), String> {
        if let Some(pick) = self.legal.iter().find(|it| it.is_pick && it.destination == cell) {
            self.play(&pick.clone());
            return Ok(());
        } else if let Some(origin) = self.lone_neutral().filter(|&origin| origin != cell)
            && self.held().is_none()
        {
            self.take_up(vec![origin]);
        }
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
        } else if held.is_none() && self.landing_on(cell).len() > self.placements(cell).len() {
            self.partial_move.question = self.landing_on(cell);
        } else if !self.placements(cell).is_empty()
            && (held.is_none() || self.other_targets().contains(&cell))
        {
            self.choose(self.placements(cell));
        } else if let Some(repeat) = self
            .repeats
            .iter()
            .find(|it| (it.origin, it.destination()) == (held, Some(cell)))
            .cloned()
        {
            self.put_down();
            return self.try_play(&repeat);
        } else {
            let refusal = self.refusal(held, cell);
            self.put_down();
            return refusal
                .map_or(Ok(()), |(fault, attempt)| Err(self.cite(fault, attempt.as_slice())));
        }
        Ok(())
    }

    /// Why nothing can be done on `cell`, if that is worth saying.
    fn refusal(&self, held: Option<Cell>, cell: Cell) -> Option<(String, Option<Attempt>)> {
        let (state, game) = (self.state(), self.game());
        let (choices, place) = (Choices::of(state, &self.legal), cell_label(&game.board, cell));
        let own = state.occupant(cell).filter(|of| of.player == state.turn());
        if matches!(state.stage(), Stage::Pick(_)) {
            let cells = list(self.picks().map(|cell| cell_label(&game.board, cell)), "or");
            return Some((format!("{place} cannot be picked; choose {cells}"), None));
        }
        let places = self.partial_move.dropping.or_else(|| {
            let mut pieces = self.legal.iter().filter(|it| it.is_placement()).map(|it| it.piece);
            pieces.find(|&piece| !self.waits_in_hand(piece))
        });
        let attempt = match (held, own, places) {
            (None, _, Some(piece)) => MoveDetails::quiet(None, cell, piece),
            (Some(origin), None, _) => {
                MoveDetails::quiet(Some(origin), cell, state.occupant(origin)?.piece)
            }
            (_, own, _) => {
                let stuck =
                    format!("the {} on {place} has no legal move", game.piece_name(own?.piece));
                let attempt = Attempt { origin: Some(cell), target: None, piece: own?.piece };
                return Some(match choices.question() {
                    Some(question) => (question, None),
                    None => (choices.obligation().unwrap_or(stuck), Some(attempt)),
                });
            }
        };
        Some((choices.refuse_move(&attempt).to_string(), Some(Attempt::of(&attempt))))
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
            self.motion = Some(Motion { routes: vec![self.partial_move.show()], before: None });
        }
    }

    fn choose(&mut self, moves: Vec<MoveDetails>) {
        match &moves[..] {
            [chosen] => self.play(chosen),
            _ => self.partial_move.question = moves,
        }
    }
}
