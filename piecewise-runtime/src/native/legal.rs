//! Legality by play-and-test.

use core::marker::PhantomData;

use super::{Cells, Cpu, Group, Native, Ply, Side, Sink};

/// Passes on the moves that leave the mover's last royal safe.
pub struct Legal<'a, G, S, P, K> {
    state: &'a G,
    cpu: P,
    sink: &'a mut K,
    side: PhantomData<S>,
}

impl<'a, G, S, P, K> Legal<'a, G, S, P, K> {
    #[inline(always)]
    pub fn new(state: &'a G, cpu: P, sink: &'a mut K) -> Self {
        Self { state, cpu, sink, side: PhantomData }
    }
}

impl<G: Native, S: Side, P: Cpu, K: Sink<G::Cells>> Sink<G::Cells> for Legal<'_, G, S, P, K> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        self.sink.set(group, safe_among::<G, S>(self.state, self.cpu, group, targets));
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        if self.state.is_safe(self.cpu, ply) {
            self.sink.one(ply);
        }
    }
}

#[inline(never)]
fn safe_among<G: Native, S: Side>(
    state: &G,
    cpu: impl Cpu,
    group: Group,
    targets: G::Cells,
) -> G::Cells {
    let unsafe_moves =
        targets.bits().filter(|&to| !state.is_safe(cpu, state.expand::<S>(group, to)));
    unsafe_moves.fold(targets, |safe, to| safe ^ G::Cells::only(to))
}
