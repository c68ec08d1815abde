//! Counts move sequences. The last move is counted in bulk, without being played.

use core::marker::PhantomData;

use super::{Cells, Cpu, Group, Native, Ply, Side, Sink, with_side};

/// Counts the sequences of `depth` moves, at least one, with the instructions of `cpu`.
pub fn perft_on<G: Native>(cpu: impl Cpu, start: &G, depth: u32) -> u64 {
    with_side!(G, start, S => match depth {
        _ if start.is_decided::<S<G>>() => 0,
        1 => count::<G, S<G>>(cpu, start),
        _ => leaves::<G, S<G>>(cpu, start, depth),
    })
}

/// The number of moves that the pieces have.
#[inline(always)]
pub(super) fn count<G: Native, S: Side>(cpu: impl Cpu, state: &G) -> u64 {
    cpu.enter(
        #[inline(always)]
        move || {
            // Apart, so that the common count stays in a register when a chain's is lent out.
            let (mut compulsory, mut ordinary) = (Count(0), Count(0));
            if state.compulsory::<S>(cpu, &mut compulsory) {
                return compulsory.0;
            }
            state.ordinary::<S>(cpu, &mut ordinary);
            ordinary.0
        },
    )
}

struct Count(u64);

impl<C: Cells> Sink<C> for Count {
    #[inline(always)]
    fn set(&mut self, _: Group, targets: C) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn one(&mut self, _: Ply<C>) {
        self.0 += 1;
    }
}

/// Counts below a state that is not decided; `depth` is at least two.
#[inline(always)]
fn leaves<G: Native, S: Side>(cpu: impl Cpu, state: &G, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        move || {
            let descend =
                || Descend { cpu, state: *state, depth, leaves: 0, side: PhantomData::<S> };
            let (mut compulsory, mut ordinary) = (descend(), descend());
            if state.compulsory::<S>(cpu, &mut compulsory) {
                return compulsory.leaves;
            }
            state.ordinary::<S>(cpu, &mut ordinary);
            ordinary.leaves
        },
    )
}

struct Descend<G, S, P> {
    cpu: P,
    state: G,
    depth: u32,
    leaves: u64,
    side: PhantomData<S>,
}

impl<G: Native, S: Side, P: Cpu> Sink<G::Cells> for Descend<G, S, P> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        for to in targets.bits() {
            self.one(self.state.expand::<S>(group, to));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn one(&mut self, ply: Ply<G::Cells>) {
        let child = self.state.apply::<S>(ply);
        if !child.is_decided::<S::Next>() {
            self.leaves += match self.depth {
                2 => count::<G, S::Next>(self.cpu, &child),
                _ => leaves::<G, S::Next>(self.cpu, &child, self.depth - 1),
            };
        }
    }
}
