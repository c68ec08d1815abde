//! [`Game`] for every back end, so that text, limits and refusals are written once.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::slice;

use smallvec::SmallVec;

use super::{CellSet, Game, MoveSet, Moves};
use crate::backend::{Engine, Searchable};
use crate::bits::Cells;
use crate::board::Cell;
use crate::description::Description;
use crate::error::{MoveError, PositionError};
use crate::limits::within_limits;
use crate::moves::MoveDetails;
use crate::notation::{self, Choices, Notation};
use crate::outcome::Outcome;
use crate::position_key::position_key;
use crate::routes::Routes;
use crate::script::Stage;
use crate::snapshot::Snapshot;

impl<E: Searchable> Game for E {
    type Player = E::RawPlayer;
    type Piece = E::RawPiece;
    type Move = E::RawMove;

    fn description(&self) -> &Description {
        self.describe()
    }

    #[inline]
    fn to_move(&self) -> E::RawPlayer {
        E::raw_player(self.turn())
    }

    fn phase(&self) -> Option<&str> {
        let step = self.describe().script.steps.get(usize::from(self.step()))?;
        step.name.split('.').next().filter(|_| step.facts != Stage::Over)
    }

    fn is_sealed(&self) -> bool {
        self.stage().is_sealed()
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Option<(E::RawPlayer, E::RawPiece)> {
        let occupant = self.bit_of(cell).and_then(|_| self.occupant(cell))?;
        Some((E::raw_player(occupant.player), E::raw_piece(occupant.piece)))
    }

    #[inline]
    fn legal_moves(&self) -> Moves<Self> {
        let mut moves = Moves(SmallVec::new());
        self.fill(&mut moves.0);
        moves
    }

    #[inline]
    fn play(&self, chosen: E::RawMove) -> Result<Self, MoveError> {
        if self.describe().may_have_chains() {
            let next = within_limits(|| {
                self.allows(&chosen).then(|| self.apply(&chosen)).inspect(meet_any_limit)
            });
            match next {
                Ok(Some(next)) => return Ok(next),
                Ok(None) => {}
                Err(limit) => return Err(MoveError(format!("that move leads to {limit}"))),
            }
        } else if self.allows(&chosen) {
            return Ok(self.apply(&chosen));
        }
        Err(Choices::of(self, &self.legal_moves()).refuse_move(&self.details(&chosen)))
    }

    #[inline(always)]
    fn play_unchecked(&self, chosen: &E::RawMove) -> Self {
        self.apply(chosen)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<E::RawPlayer>> {
        self.verdict().map(|verdict| verdict.outcome.map(E::raw_player))
    }

    fn score(&self, player: E::RawPlayer) -> Option<f64> {
        let halves = || f64::from(self.half_points(player.into() as u8));
        self.describe().facts.has_score.then(|| halves() / 2.0)
    }

    fn with_arrangement(&self, number: u64) -> Option<Self> {
        let game = self.describe();
        (number < game.arrangements()).then(|| self.restore(&Snapshot::arranged(game, number)))
    }

    fn parse_move(&self, text: &str) -> Result<E::RawMove, MoveError> {
        let read = || {
            let moves = self.legal_moves();
            Ok(moves[Choices::of(self, &moves).read_whole(text)?].clone())
        };
        within_limits(read).map_err(|limit| MoveError(limit.to_string()))?
    }

    fn format_move(&self, chosen: &E::RawMove) -> String {
        self.format_move_in(self.describe().board.labels.into(), chosen)
    }

    fn format_move_in(&self, notation: Notation, chosen: &E::RawMove) -> String {
        notation::write_moves(self, notation, slice::from_ref(chosen)).swap_remove(0)
    }

    fn format_moves(&self, notation: Option<Notation>, moves: &[E::RawMove]) -> Vec<String> {
        notation::write_moves(self, notation.unwrap_or(self.describe().board.labels.into()), moves)
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn move_details(&self, chosen: &E::RawMove) -> MoveDetails {
        self.details(chosen)
    }

    fn routes(&self, chosen: &E::RawMove) -> Vec<Vec<Cell>> {
        let details = self.details(chosen);
        let Some(origin) = details.origin else {
            return vec![details.destination().into_iter().collect()];
        };
        let mut hops = self.hops(origin);
        hops.retain(|hop| hop.to.removed.iter().all(|cell| details.removed.contains(cell)));
        Routes::new(origin, hops, [(0, &details)]).all()
    }

    fn position(&self) -> String {
        notation::write_fen(self.describe(), &self.snapshot())
    }

    fn sfen(&self) -> Option<String> {
        notation::write_sfen(self.describe(), &self.snapshot())
    }

    fn position_key(&self) -> u64 {
        position_key(&self.describe().board, &self.snapshot())
    }

    fn with_position(&self, text: &str) -> Result<Self, PositionError> {
        let read = || {
            notation::read_position(self, text)
                .map(|found| self.restore(&found))
                .inspect(meet_any_limit)
        };
        within_limits(read).unwrap_or_else(|limit| Err(limit.to_string())).map_err(PositionError)
    }

    #[inline]
    fn quick_key(&self) -> u64 {
        self.key()
    }

    #[inline]
    fn count_moves(&self) -> usize {
        self.move_count() as usize
    }

    #[inline]
    fn is_legal(&self, chosen: &E::RawMove) -> bool {
        self.allows(chosen)
    }

    #[inline]
    fn legal_captures(&self) -> Moves<Self> {
        let mut moves = Moves(SmallVec::new());
        self.fill_captures(&mut moves.0);
        moves
    }

    #[inline]
    fn visit_moves<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        MoveSet::visit(self, false, visit)
    }

    #[inline]
    fn visit_captures<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        MoveSet::visit(self, true, visit)
    }

    #[inline]
    fn moved_piece(&self, chosen: &E::RawMove) -> Option<E::RawPiece> {
        let summary = self.summary(chosen, |_| {});
        (!summary.is_answer).then(|| E::raw_piece(summary.mover.unwrap_or(summary.piece)))
    }

    #[inline]
    fn origin(&self, chosen: &E::RawMove) -> Option<Cell> {
        self.ends_of(chosen)[0].map(|bit| self.cell_of(bit))
    }

    #[inline]
    fn destination(&self, chosen: &E::RawMove) -> Option<Cell> {
        self.ends_of(chosen)[1].map(|bit| self.cell_of(bit))
    }

    #[inline]
    fn victims(&self, chosen: &E::RawMove) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_taken(chosen) }
    }

    #[inline]
    fn cells_of_player(&self, player: E::RawPlayer) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_of_player(player.into().min(255) as u8) }
    }

    #[inline]
    fn cells_of_piece(&self, piece: E::RawPiece) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_of_type(piece.into().min(255) as u8) }
    }

    #[inline]
    fn attackers(&self, cell: Cell) -> CellSet<'_, Self> {
        CellSet {
            state: self,
            bits: self.bit_of(cell).map_or(Cells::NONE, |bit| self.bits_attacking(bit)),
        }
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        let is_free = self.stage() == Stage::Opener && !self.is_check() && self.verdict().is_none();
        is_free.then(|| self.skipped())
    }
}

/// Lists the moves of `state` once, so that a limit is met now, while it can be an error.
#[doc(hidden)]
pub fn meet_any_limit(state: &impl Engine) {
    if state.describe().may_have_chains() {
        state.is_check();
        state.count_leaves(1);
    }
}
