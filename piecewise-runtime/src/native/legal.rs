//! Legality by play-and-test.

use super::{Anyone, Cells, Cpu, FEW_WORDS, Group, Native, Ply, Sink};
use crate::engine::mind_the_clock;

/// Passes on the moves that are safe. Only one that begins or ends on a suspect cell can be unsafe.
pub struct Legal<'a, G: Native, P, K> {
    state: &'a G,
    cpu: P,
    suspects: G::Cells,
    sink: &'a mut K,
}

impl<'a, G: Native, P, K> Legal<'a, G, P, K> {
    #[inline(always)]
    pub fn new(state: &'a G, cpu: P, suspects: G::Cells, sink: &'a mut K) -> Self {
        Self { state, cpu, suspects, sink }
    }
}

impl<G: Native, P: Cpu, K: Sink<G::Cells>> Sink<G::Cells> for Legal<'_, G, P, K> {
    #[inline(always)]
    fn set(&mut self, group: Group, mut targets: G::Cells) {
        let doubtful = targets & group.touching(self.suspects);
        if doubtful.any() {
            targets ^= unsafe_among(self.state, self.cpu, group, doubtful);
        }
        self.sink.set(group, targets);
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        on_a_large_board_mind_the_clock::<G>();
        if !self.suspects.any() || self.state.is_safe(self.cpu, ply) {
            self.sink.one(ply);
        }
    }
}

#[inline(never)]
fn unsafe_among<G: Native>(state: &G, cpu: impl Cpu, group: Group, targets: G::Cells) -> G::Cells {
    on_a_large_board_mind_the_clock::<G>();
    let found = targets.bits().filter(|&to| !state.is_safe(cpu, state.expand::<Anyone>(group, to)));
    found.fold(G::Cells::NONE, |all, to| all | G::Cells::only(to))
}

/// Only there can one position have enough moves and attackers to outlast a search's time.
#[inline(always)]
fn on_a_large_board_mind_the_clock<G: Native>() {
    if G::Cells::WORDS > 2 * FEW_WORDS {
        mind_the_clock();
    }
}
