//! Counts move sequences. The last move is counted in bulk, without being played.

use core::marker::PhantomData;

use super::census::Census;
use super::{Cells, Cpu, Group, Native, Ply, Side, Sink, with_side};

/// Counts the sequences of `depth` moves, at least one, with the instructions of `cpu`.
pub fn perft_on<G: Native>(cpu: impl Cpu, start: &G, depth: u32) -> u64 {
    with_side!(G, start, S => match depth {
        _ if start.is_decided::<S<G>>(cpu) => 0,
        1 => count::<G, S<G>>(cpu, start),
        _ if G::HAS_CENSUS => {
            let mut census = Census::new(start.fields().turn() ^ u8::from(depth.is_multiple_of(2)));
            leaves::<G, S<G>>(cpu, start, depth, Some(&mut census));
            census.total::<G>(cpu)
        }
        _ => leaves::<G, S<G>>(cpu, start, depth, None),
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

/// Counts below a state that is not decided, or leaves that to `census`; `depth` is at least two.
#[inline(always)]
fn leaves<G: Native, S: Side>(
    cpu: impl Cpu,
    state: &G,
    depth: u32,
    census: Option<&mut Census>,
) -> u64 {
    cpu.enter(
        #[inline(always)]
        move || {
            let descend = |census| Descend {
                cpu,
                state: *state,
                depth,
                census,
                leaves: 0,
                side: PhantomData::<S>,
            };
            let mut compulsory = descend(census);
            if state.compulsory::<S>(cpu, &mut compulsory) {
                return compulsory.leaves;
            }
            let mut ordinary = descend(compulsory.census);
            state.ordinary::<S>(cpu, &mut ordinary);
            ordinary.leaves
        },
    )
}

struct Descend<'a, G, S, P> {
    cpu: P,
    state: G,
    depth: u32,
    census: Option<&'a mut Census>,
    leaves: u64,
    side: PhantomData<S>,
}

impl<G: Native, S: Side, P: Cpu> Sink<G::Cells> for Descend<'_, G, S, P> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        for to in targets.bits() {
            self.one(self.state.member::<S>(group, to));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn one(&mut self, ply: Ply<G::Cells>) {
        let (cpu, child) = (self.cpu, self.state.apply::<S>(self.cpu, ply));
        if self.depth > 2 {
            if !child.is_decided::<S::Next>(cpu) {
                self.leaves += leaves::<G, S::Next>(
                    cpu,
                    &{ child },
                    self.depth - 1,
                    self.census.as_deref_mut(),
                );
            }
        } else if G::HAS_CENSUS {
            if let Some(census) = &mut self.census {
                census.add(cpu, &child);
            }
        } else if !child.is_decided::<S::Next>(cpu) {
            self.leaves += count::<G, S::Next>(cpu, &child);
        }
    }
}
