//! Lists moves.

use piecewise_runtime::engine::{CaptureRule, Castle, CellMask};
use piecewise_runtime::{Cell, MoveDetails};

use super::apply::taken;
use super::logic::{Context, Loans};
use super::powers::Actor;
use super::{Interpreted, chains};
use crate::rules::{ANY_STEP, Instruction, MOST_PREFERRED, Preference};

impl Interpreted {
    /// The moves that there are, whether or not the game is decided.
    pub(super) fn moves(&self) -> Vec<MoveDetails> {
        let mut moves: Vec<MoveDetails> = self.piece_moves(&self.loans()).collect();
        moves.extend(self.answers(moves.is_empty()).into_iter().map(MoveDetails::answering));
        moves.extend(self.picks());
        let highest = moves.iter().map(|chosen| self.priority(chosen)).max();
        moves.retain(|chosen| Some(self.priority(chosen)) == highest);
        let entries: Vec<MoveDetails> =
            moves.iter().flat_map(|chosen| self.entries(chosen)).collect();
        moves.extend(entries);
        moves
    }

    /// Only the moves for which this is greatest are legal.
    fn priority(&self, chosen: &MoveDetails) -> Vec<i64> {
        let (rules, victims) = (self.rules(), taken(chosen).count() as i64);
        let count = match rules.capture {
            CaptureRule::Mandatory if victims > 0 => 1,
            CaptureRule::Longest if victims > 0 => victims,
            _ => return Vec::new(),
        };
        let value = |preference: &Preference| match preference {
            Preference::Most(number) => {
                let context = Context { last_move: &self.last_move_of(chosen), ..self.context() };
                context.number(number).clamp(0, MOST_PREFERRED.into())
            }
            Preference::Earliest(set) => chains::earliness(self, chosen, self.context().set(set)),
        };
        [count].into_iter().chain(rules.preferences.iter().map(value)).collect()
    }

    /// The same move with each piece that can enter behind it.
    fn entries(&self, chosen: &MoveDetails) -> Vec<MoveDetails> {
        let (rules, mut entries) = (self.rules(), Vec::new());
        let (left, taken_up) = chosen.partner.unzip();
        let left = chosen
            .origin
            .into_iter()
            .chain(left)
            .filter(|&cell| cell != chosen.destination && Some(cell) != taken_up);
        for cell in left {
            for (piece, behind) in rules.with(|piece| piece.enters_behind.as_ref()) {
                let may_enter =
                    rules.piece(piece).owners.contains(&self.now.turn) && self.has_in_hand(piece);
                if may_enter && self.context().set(behind).has(cell) {
                    entries.push(MoveDetails { entering: Some((cell, piece)), ..chosen.clone() });
                }
            }
        }
        entries
    }

    fn has_in_hand(&self, piece: u8) -> bool {
        let slot = |hand| usize::from(self.rules().script.register(hand).first + self.now.turn);
        self.rules().piece(piece).hand.is_none_or(|hand| self.now.values[slot(hand)] > 0)
    }

    /// Whether [`moves`](Self::moves) would be empty.
    pub(super) fn has_no_move(&self) -> bool {
        self.piece_moves(&self.loans()).next().is_none()
            && self.answers(true).is_empty()
            && self.picks().is_empty()
    }

    /// Whether `player` could move no piece, were it their turn and at `step`.
    pub(super) fn is_stuck(&self, player: u8, step: u8) -> bool {
        let state = self.at_step(player, step);
        state.piece_moves(&state.loans()).next().is_none()
    }

    fn at_step(&self, player: u8, step: u8) -> Self {
        let mut state = self.with_turn(player);
        state.now.step = if self.rules().has_phases() { step } else { 0 };
        state
    }

    /// Whether one of `pieces` could move to one of `cells`, were it its owner's turn.
    pub(super) fn can_move(&self, pieces: CellMask, cells: CellMask) -> bool {
        let fits = |chosen: MoveDetails| {
            chosen.origin.is_some_and(|from| pieces.has(from)) && cells.has(chosen.destination)
        };
        (0..self.rules().player_count()).any(|player| {
            let state = self.at_step(player, ANY_STEP);
            state.piece_moves(&state.loans()).any(fits)
        })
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
        let (is_out, has_limits) = (
            self.has_lost_royals(),
            rules.has_check()
                || rules.has_requirements()
                || !rules.script.aftermath.requirements.is_empty(),
        );
        (placements.chain(moves).chain(castles))
            .take_while(move |_| !is_out)
            .filter(move |chosen| !has_limits || self.permits(chosen))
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

    /// The types that a piece can end a move as, unless it cannot promote.
    pub(super) fn promotions_on(&self, piece: u8, [from, to]: [Cell; 2]) -> Vec<u8> {
        let (rules, turn) = (self.rules(), self.now.turn);
        let promotes = rules.promotes_on(piece, turn, to)
            || rules.piece(piece).promotes_on_leaving && rules.promotes_on(piece, turn, from);
        let mut types: Vec<u8> = rules.promotions(piece, turn).filter(|_| promotes).collect();
        types.extend(
            (!types.is_empty() && !rules.must_promote_on(piece, turn, to)).then_some(piece),
        );
        types
    }

    pub(super) fn placements(&self, piece: u8, loans: &Loans) -> Vec<MoveDetails> {
        let placed = self.rules().piece(piece);
        let cells = self.open_cells().into_iter().filter(|_| self.has_in_hand(piece));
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
        if player != self.now.turn || !self.now.keeps(&rules.board, castle) {
            return None;
        }
        let span = |a: Cell, b: Cell| rules.board.span(a, b);
        let mut cells =
            span(from, partner_from).chain(span(from, to)).chain(span(partner_from, partner_to));
        if cells.any(|cell| cell != from && cell != partner_from && self.at(cell).is_some()) {
            return None;
        }
        let piece = self.at(from)?.piece;
        let chosen = MoveDetails {
            partner: Some((partner_from, partner_to)),
            ..MoveDetails::quiet(Some(from), to, piece)
        };
        let is_attacked = |cell| {
            self.arrived(&MoveDetails::quiet(Some(from), cell, piece)).passed().is_attacked(cell)
        };
        let is_barred = rules.piece(piece).is_royal
            && (span(from, to).any(is_attacked) || self.arrived(&chosen).passed().is_attacked(to));
        (!is_barred).then_some(chosen)
    }
}
