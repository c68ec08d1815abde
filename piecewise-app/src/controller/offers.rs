//! The moves that are chosen by name, since cells do not tell them.

use super::{Controller, move_list};
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::facts::Twist;
use piecewise_runtime::notation::{cell_label, in_words};
use piecewise_runtime::{Cell, Game, MoveDetails};

pub struct Offer {
    pub label: String,
    /// The piece to show beside the label.
    pub piece: Option<Occupant>,
    /// The cells that it turns, if that is all that it does.
    pub twist: Option<Twist>,
    pub(super) chosen: MoveDetails,
}

fn is_named(chosen: &MoveDetails) -> bool {
    chosen.destination().is_none()
}

impl Controller {
    /// Whether one of the offers must be taken, or the move given up.
    pub fn is_asking(&self) -> bool {
        !self.partial_move.question.is_empty()
    }

    /// Whether a person is to move, and must take one of the offers.
    pub fn must_choose(&self) -> bool {
        let has_only_names = !self.legal.is_empty() && self.legal.iter().all(is_named);
        self.is_asking() || has_only_names && !self.is_computers_turn() && !self.is_editing()
    }

    pub fn offers(&self) -> Vec<Offer> {
        let moves: Vec<MoveDetails> = match self.held() {
            _ if self.is_computers_turn() || self.is_editing() => Vec::new(),
            _ if self.is_asking() => self.partial_move.question.clone(),
            Some(_) => self.partial_move.complete(),
            None => {
                let pass = self.legal.iter().find(|chosen| self.stands_still(chosen));
                self.legal.iter().filter(|chosen| is_named(chosen)).chain(pass).cloned().collect()
            }
        };
        if moves.is_empty() {
            return Vec::new();
        }
        let texts = self.state().format_moves(move_list::notation(self.game()), &moves);
        let offer = |(chosen, text): (&MoveDetails, String)| {
            let twists = self.game().scenery.twists.iter();
            let twist = twists.copied().find(|twist| Some(twist.answer) == chosen.answer);
            let (label, piece) = match twist {
                Some(twist) => (self.twist_label(twist), None),
                None if is_named(chosen) => (in_words(&text), None),
                None => self.difference(chosen, &moves).unwrap_or((text, None)),
            };
            let piece = piece.map(|piece| Occupant { player: self.state().turn(), piece });
            Offer { label, piece, twist, chosen: chosen.clone() }
        };
        let mut offers: Vec<Offer> = moves.iter().zip(texts).map(offer).collect();
        offers.sort_by_key(|Offer { chosen, .. }| {
            let strength = self.game().piece_facts(chosen.piece).strength;
            std::cmp::Reverse((!self.keeps_type(chosen), strength))
        });
        offers
    }

    pub fn offer_named(&self, text: &str) -> Option<usize> {
        self.offers().iter().position(|offer| offer.label.eq_ignore_ascii_case(text))
    }

    /// Asks whether to promote, if `text` is a move that might and does not say. Tells whether it does ask.
    pub fn ask_about_promotion(&mut self, text: &str) -> bool {
        let chosen = self
            .state()
            .parse_move(text)
            .ok()
            .filter(|chosen| self.keeps_type(chosen) && !text.ends_with('='));
        let is_alike = |other: &&MoveDetails| {
            chosen.as_ref().is_some_and(|chosen| {
                **other == MoveDetails { piece: other.piece, ..chosen.clone() }
            })
        };
        let rivals: Vec<MoveDetails> = self.legal.iter().filter(is_alike).cloned().collect();
        let asks = rivals.len() > 1 && self.check_turn().is_ok() && !self.is_editing();
        if let Some(origin) = rivals.first().and_then(|chosen| chosen.origin).filter(|_| asks) {
            self.take_up(vec![origin]);
            (self.partial_move.question, self.notice) = (rivals, None);
        }
        asks
    }

    pub fn accept(&mut self, index: usize) {
        if let Some(offer) = self.offers().get(index) {
            self.notice = None;
            self.play(&offer.chosen);
        }
    }

    fn keeps_type(&self, chosen: &MoveDetails) -> bool {
        let mover = chosen.origin.and_then(|origin| self.state().occupant(origin));
        mover.is_some_and(|of| of.piece == chosen.piece)
    }

    /// Whether a piece passes the turn by moving to its own cell.
    fn stands_still(&self, chosen: &MoveDetails) -> bool {
        let origin = Some(chosen.destination);
        *chosen == MoveDetails::quiet(origin, chosen.destination, chosen.piece)
            && self.keeps_type(chosen)
            && !self.game().piece_facts(chosen.piece).has_effects
    }

    /// Words for what sets `chosen` apart among `moves`, with the type of piece that it is about.
    fn difference(
        &self,
        chosen: &MoveDetails,
        moves: &[MoveDetails],
    ) -> Option<(String, Option<u8>)> {
        let (game, name) = (self.game(), |piece| in_words(self.game().piece_name(piece)));
        let tells_all = |part: fn(&MoveDetails) -> (u8, Option<Cell>)| {
            let alike = |one| moves.iter().filter(|other| part(other) == part(one)).count();
            moves.len() > 1 && moves.iter().all(|one| alike(one) == 1)
        };
        let entering =
            |one: &MoveDetails| one.entering.map_or((0, None), |(cell, piece)| (piece, Some(cell)));
        Some(if self.stands_still(chosen) {
            ("Pass".into(), None)
        } else if tells_all(|one| (one.piece, None)) || moves.len() == 1 && chosen.is_placement() {
            let label =
                if self.keeps_type(chosen) { "Do not promote".into() } else { name(chosen.piece) };
            (label, Some(chosen.piece))
        } else if tells_all(entering) {
            chosen.entering.map_or(("Nothing enters".into(), None), |(cell, piece)| {
                (format!("{} on {}", name(piece), cell_label(&game.board, cell)), Some(piece))
            })
        } else if moves.len() == 1 && !self.begun().is_empty() {
            ("Stop here".into(), None)
        } else if moves.len() == 1 && chosen.origin == Some(chosen.destination) {
            (format!("Stay and take {}", chosen.removed.len()).replace(" and take 0", ""), None)
        } else {
            return None;
        })
    }

    /// Names the square by its middle cell.
    fn twist_label(&self, Twist { corners: [first, last], is_clockwise, .. }: Twist) -> String {
        let middle = Cell::new(first.row.midpoint(last.row), first.column.midpoint(last.column));
        let way = if is_clockwise { "clockwise" } else { "anticlockwise" };
        format!("{} {way}", cell_label(&self.game().board, middle))
    }
}
