//! Lists moves.

use piecewise_runtime::engine::{CaptureRule, Castle};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use super::apply::taken;
use super::logic::Loans;
use super::powers::Actor;
use crate::rules::Instruction;

impl Interpreted {
    /// The moves that there are, whether or not the game is decided.
    pub(super) fn moves(&self) -> Vec<MoveDetails> {
        let mut moves: Vec<MoveDetails> = self.piece_moves(&self.loans()).collect();
        moves.extend(self.answers(moves.is_empty()).into_iter().map(MoveDetails::answering));
        let priority = |chosen: &MoveDetails| match self.rules().capture {
            CaptureRule::Optional => 0,
            CaptureRule::Mandatory => taken(chosen).count().min(1),
            CaptureRule::Longest => taken(chosen).count(),
        };
        let highest = moves.iter().map(priority).max();
        moves.retain(|chosen| Some(priority(chosen)) == highest);
        moves
    }

    /// Whether [`moves`](Self::moves) would be empty.
    pub(super) fn has_no_move(&self) -> bool {
        self.piece_moves(&self.loans()).next().is_none() && self.answers(true).is_empty()
    }

    /// Whether `player` could move no piece, were it their turn and at `step`.
    pub(super) fn is_stuck(&self, player: u8, step: u8) -> bool {
        let mut state = self.clone();
        while state.now.turn != player {
            state.pass_turn();
        }
        state.now.step = if self.rules().has_phases() { step } else { 0 };
        state.piece_moves(&state.loans()).next().is_none()
    }

    fn may_play(&self, piece: u8) -> bool {
        match self.instruction_now() {
            None => true,
            Some(Instruction::Play { pieces, .. }) => pieces.contains(&piece),
            Some(_) => false,
        }
    }

    fn piece_moves(&self, loans: &Loans) -> impl Iterator<Item = MoveDetails> {
        let (rules, turn) = (self.rules(), self.now.turn);
        let placed = rules.placed_by(turn).filter(|&piece| self.may_play(piece));
        let placements = placed.flat_map(|piece| self.placements(piece, loans));
        let pieces = self.now.pieces(&rules.board);
        let movers = pieces.filter(move |(_, of)| of.player == turn && self.may_play(of.piece));
        let moves = movers.flat_map(move |(origin, of)| {
            let found = Actor::new(self, origin, loans).moves().into_iter();
            found.filter(move |chosen| {
                chosen.piece == of.piece || self.recruits(of.piece, chosen.piece)
            })
        });
        let castles = rules.castles.iter().zip(&rules.castlings).filter_map(|(castle, rule)| {
            self.castling(castle)
                .filter(|chosen| self.may_play(chosen.piece) && self.context().holds(&rule.before))
        });
        let (is_out, has_limits) =
            (self.has_lost_royals(), rules.has_check() || rules.has_requirements());
        (placements.chain(moves).chain(castles))
            .take_while(move |_| !is_out)
            .filter(move |chosen| !has_limits || !self.moved(chosen).is_exposed())
    }

    /// Whether the armies let `pawn` promote to `piece`.
    fn recruits(&self, pawn: u8, piece: u8) -> bool {
        let rules = self.rules();
        let mut players = (0..rules.player_count())
            .filter(|&player| player == self.now.turn || rules.piece(pawn).promotes_across);
        // The armies are the first register.
        let has_it = |player: u8| {
            rules.script.armies[usize::from(self.now.values[usize::from(player)])]
                .roster
                .contains(&piece)
        };
        rules.script.armies.is_empty() || players.any(has_it)
    }

    pub(super) fn promotions_on(&self, piece: u8, cell: Cell) -> Vec<u8> {
        let (rules, turn) = (self.rules(), self.now.turn);
        rules.promotions(piece, turn).filter(|_| rules.promotes_on(piece, turn, cell)).collect()
    }

    pub(super) fn placements(&self, piece: u8, loans: &Loans) -> Vec<MoveDetails> {
        let (rules, placed) = (self.rules(), self.rules().piece(piece));
        let in_hand =
            |hand| self.now.values[usize::from(rules.script.register(hand).first + self.now.turn)];
        let cells = self
            .open_cells()
            .into_iter()
            .filter(|_| placed.hand().is_none_or(|hand| in_hand(hand) > 0));
        let placements = cells.map(|cell| MoveDetails::quiet(None, cell, piece));
        let Some(rule) = placed.placement().filter(|rule| rule.has_clauses()) else {
            return placements.collect();
        };
        let refine = |chosen: MoveDetails| {
            Actor::new(self, chosen.destination, loans).refined(rule, piece, vec![chosen])
        };
        placements.flat_map(refine).collect()
    }

    fn open_cells(&self) -> Vec<Cell> {
        let board = &self.rules().board;
        let is_empty = |&cell: &Cell| self.at(cell).is_none();
        if board.gravity {
            let landing = |column| board.column(column).take_while(is_empty).last();
            (0..board.columns).filter_map(landing).collect()
        } else {
            board.cells().filter(is_empty).collect()
        }
    }

    fn castling(&self, castle: &Castle) -> Option<MoveDetails> {
        let rules = self.rules();
        let &Castle { player, from, to, partner_from, partner_to, .. } = castle;
        if player != self.now.turn
            || !self.now.unmoved.has(from)
            || !self.now.unmoved.has(partner_from)
        {
            return None;
        }
        let span = |a: Cell, b: Cell| rules.board.span(a, b);
        let mut cells = span(from, partner_from).chain(span(from, to));
        if cells.any(|cell| cell != from && cell != partner_from && self.at(cell).is_some()) {
            return None;
        }
        let piece = self.at(from)?.piece;
        let chosen = MoveDetails {
            partner: Some((partner_from, partner_to)),
            ..MoveDetails::quiet(Some(from), to, piece)
        };
        let is_attacked = |cell| {
            self.moved(&MoveDetails::quiet(Some(from), cell, piece)).passed().is_attacked(cell)
        };
        let is_barred = rules.piece(piece).is_royal
            && (span(from, to).any(is_attacked) || self.moved(&chosen).passed().is_attacked(to));
        (!is_barred).then_some(chosen)
    }
}
