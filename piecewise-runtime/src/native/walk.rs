//! Bookkeeping for the general strategy, in which generated code follows one piece leg by leg.

use smallvec::SmallVec;

use super::{CaptureRule, Cells, Ply, Seen, Sink};

/// A piece part of the way through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Walker<C> {
    /// How far it has got in its pattern, as the generated code numbers the points.
    pub point: u16,
    /// The move so far.
    pub ply: Ply<C>,
}

/// The moves of one piece as they are found.
pub struct Walk<'a, C> {
    waiting: SmallVec<[Walker<C>; 32]>,
    seen: Seen<Walker<C>>,
    /// Each possible end: the move so far, and the type that the piece takes on stopping.
    ends: Seen<(Ply<C>, u8)>,
    /// The chains that can capture again.
    unfinished: Seen<Ply<C>>,
    hop: &'a mut dyn FnMut(Ply<C>, Ply<C>),
}

impl<'a, C: Cells> Walk<'a, C> {
    pub fn new(start: Walker<C>, hop: &'a mut dyn FnMut(Ply<C>, Ply<C>)) -> Self {
        Self {
            waiting: SmallVec::from_slice(&[start]),
            seen: Seen::default(),
            ends: Seen::default(),
            unfinished: Seen::default(),
            hop,
        }
    }

    /// A walker that has yet to be followed.
    pub fn take(&mut self) -> Option<Walker<C>> {
        self.waiting.pop()
    }

    /// Notes a leg from `before` to `after`.
    pub fn leg(&mut self, before: Ply<C>, after: Ply<C>) {
        (self.hop)(before, after);
        if before.victims.any() && after.victims != before.victims {
            self.unfinished.insert(before);
        }
    }

    /// The piece can go on from `point`.
    pub fn go_on(&mut self, point: u16, ply: Ply<C>) {
        if self.seen.insert(Walker { point, ply }) {
            self.waiting.push(Walker { point, ply });
        }
    }

    /// The piece can stop, and is then a `piece`.
    pub fn stop(&mut self, ply: Ply<C>, piece: u8) {
        self.ends.insert((ply, piece));
    }

    /// Hands over each distinct move that `rule` lets the piece end with.
    pub fn finish(self, rule: CaptureRule, found: &mut Captures<C>) {
        let mut distinct = Seen::default();
        for &(ply, piece) in self.ends.iter() {
            let may_stop = rule == CaptureRule::Optional || !self.unfinished.contains(&ply);
            if may_stop && distinct.insert(Ply { piece, ..ply }) {
                found.add(rule, Ply { piece, ..ply });
            }
        }
    }
}

/// The moves found by walking, less those that the capture rule ranks below others.
#[derive(Debug)]
pub struct Captures<C> {
    plies: SmallVec<[Ply<C>; 64]>,
    rank: u32,
}

impl<C> Default for Captures<C> {
    fn default() -> Self {
        Self { plies: SmallVec::new(), rank: 0 }
    }
}

impl<C: Cells> Captures<C> {
    fn add(&mut self, rule: CaptureRule, ply: Ply<C>) {
        let rank = match rule {
            CaptureRule::Optional => 0,
            CaptureRule::Mandatory => ply.victims.any().into(),
            CaptureRule::Longest => ply.victims.count(),
        };
        if rank > self.rank {
            self.plies.clear();
            self.rank = rank;
        }
        if rank == self.rank {
            self.plies.push(ply);
        }
    }

    /// Whether these moves rule out all others.
    #[inline(always)]
    pub fn are_compulsory(&self) -> bool {
        self.rank > 0
    }

    #[inline(always)]
    pub fn offer(&self, sink: &mut impl Sink<C>) {
        for &ply in &self.plies {
            sink.one(ply);
        }
    }
}
