//! Gives the reference what a search asks for.

use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{Engine, Occupant, Searchable, SmallVec, Verdict};
use piecewise_runtime::native::Wide;

use super::Interpreted;

impl Searchable for Interpreted {
    type RawCells = Wide<11>;

    fn advance(&self, action: &MoveDetails) -> Self {
        self.after(action).without_dead_rights()
    }

    fn survey(&self, moves: &mut SmallVec<Self::Room>) -> Option<Verdict> {
        self.fill(moves);
        self.judge(&|| moves.is_empty() && self.has_no_move())
    }

    fn value(&self, slot: usize) -> u8 {
        self.now.values[slot]
    }

    fn skipped(&self) -> Self {
        let mut next = self.clone();
        next.idle();
        if self.rules().has_phases() {
            next.now.step = self.rules().script.end();
        } else {
            next.end_turn();
        }
        next.proceeded().settled()
    }

    fn bits_attacking(&self, bit: u32) -> Wide<11> {
        let (mut trial, target) = (self.clone(), self.cell_of(bit));
        trial.now.cells[bit as usize].get_or_insert(Occupant { player: self.now.turn, piece: 0 });
        let everyone = self.rules().board.cells().collect();
        self.bits_of(
            trial.attacking(everyone, [target].into_iter().collect(), &self.loans()).cells(),
        )
    }
}
