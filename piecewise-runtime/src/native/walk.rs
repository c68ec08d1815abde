//! Bookkeeping for the general strategy, in which a piece is followed leg by leg.
//!
//! Generated code supplies a function for each leg and says which legs may follow which. This keeps
//! the work list, and visits each state of a chain once however many routes lead to it.

use smallvec::SmallVec;

use super::table::Table;
use super::{Cells, Errand, Native, Ply};
use crate::Cell;
use crate::engine::CaptureRule;

/// What happens when a capture lands on the far row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionRule {
    /// The piece promotes, and jumps on as the new piece.
    Continues,
    /// The piece promotes and stops.
    EndsMove,
    /// The piece promotes only if its move ends there.
    WhenStopped,
}

/// Where a piece can be in its patterns between two legs.
#[derive(Debug)]
pub struct Point {
    /// Each leg that can come next, with the point after it.
    pub legs: &'static [(u16, u16)],
    pub may_stop: bool,
}

/// The points at which a piece sets out. The first gaits are those of the types, in order.
#[derive(Debug)]
pub struct Gait {
    pub start: Option<u16>,
    /// For the outcomes that are subtracted.
    pub except: Option<u16>,
    /// After a promotion in the middle of a chain.
    pub resume: Option<u16>,
    pub can_pass: bool,
    /// Where its victims can stand, if that is known: for each number of rows away, a bit for each
    /// number of columns.
    pub range: Option<&'static [u32]>,
}

/// A generated state with pieces that are walked.
pub trait Walks: Native {
    const POINTS: &[Point];
    const GAITS: &[Gait];
    const PROMOTION: PromotionRule;

    /// Tries one leg from `start`, and tells `walk` of each way in which it can end.
    fn leg(&self, leg: u16, walk: &mut Walk<'_, Self>, start: &Walker<Self::Cells>);
    /// The types that `piece` can become on `to`.
    fn promotions(&self, piece: u8, to: u32) -> &'static [u8];
    /// The pieces on `cells` that are immune to the one on `from`.
    #[inline(always)]
    fn shielded(&self, _from: u32, _cells: Self::Cells) -> Self::Cells {
        Self::Cells::NONE
    }
    /// The cells on which the piece on `from` must end a slide.
    #[inline(always)]
    fn halts(&self, _from: u32) -> Self::Cells {
        Self::Cells::NONE
    }
}

/// A piece part of the way through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker<C> {
    pub point: u16,
    /// Where it stands. After a leg that merely turns, this is not `ply.to` and need not be playable.
    pub at: Cell,
    /// Its latest displacement, if any leg asks.
    pub last: [i8; 2],
    /// The move so far.
    pub ply: Ply<C>,
}

/// The moves of one piece as they are found.
pub struct Walk<'a, G: Native> {
    state: &'a G,
    /// The point after the leg that is being tried.
    next: u16,
    is_subtracting: bool,
    errand: Errand,
    pub halts: G::Cells,
    waiting: SmallVec<[Walker<G::Cells>; 16]>,
    seen: Table<Walker<G::Cells>, G::Cells>,
    /// Each possible end: the move so far, and whether the piece has just promoted.
    ends: Table<(Ply<G::Cells>, bool), G::Cells>,
    /// The chains that can capture again.
    unfinished: Table<Ply<G::Cells>, G::Cells>,
    hop: Option<&'a mut Hop<'a, G>>,
}

type Hop<'a, G> = dyn FnMut(Ply<<G as Native>::Cells>, Ply<<G as Native>::Cells>) + 'a;

/// Hands `found` each distinct move that a gait gives the piece which sets out as `start`.
#[inline(always)]
pub fn walk<'a, G: Walks>(
    state: &'a G,
    gait: u16,
    start: Ply<G::Cells>,
    errand: Errand,
    hop: Option<&'a mut Hop<'a, G>>,
    found: &mut dyn FnMut(Ply<G::Cells>),
) {
    let gait = &G::GAITS[usize::from(gait)];
    let is_in_range = |(goal, range): (u32, &[u32])| {
        let (from, goal) = (G::GRID.cell(start.from), G::GRID.cell(goal));
        let columns = range.get(usize::from(from.row.abs_diff(goal.row)));
        columns.is_some_and(|columns| columns >> from.column.abs_diff(goal.column) & 1 == 1)
    };
    if errand.goal.filter(|_| errand.is_narrow).zip(gait.range).is_none_or(is_in_range) {
        follow(state, gait, start, errand, hop, found);
    }
}

#[inline(never)]
fn follow<'a, G: Walks>(
    state: &'a G,
    gait: &Gait,
    start: Ply<G::Cells>,
    errand: Errand,
    hop: Option<&'a mut Hop<'a, G>>,
    found: &mut dyn FnMut(Ply<G::Cells>),
) {
    let (from, pieces) = (start.from, &G::description().pieces);
    let mut subtracted = Table::<(u32, G::Cells), G::Cells>::default();
    if let Some(point) = gait.except {
        let mut walk = Walk::new(state, errand, None, true);
        walk.run(point, start);
        for ((ply, _), _) in walk.ends.iter() {
            subtracted.unite((ply.to, ply.victims), ply.to, G::Cells::NONE);
        }
    }
    let mut walk = Walk::new(state, errand, hop, false);
    if let Some(point) = gait.start {
        walk.run(point, start);
    }
    let mut moves = Table::<Ply<G::Cells>, G::Cells>::default();
    for ((ply, has_promoted), crossed) in walk.ends.iter() {
        let changes_nothing = ply.to == from && !ply.victims.any();
        if changes_nothing
            || walk.unfinished.has(&ply, ply.to)
            || subtracted.has(&(ply.to, ply.victims), ply.to)
        {
            continue;
        }
        let promotions = if has_promoted { &[] } else { state.promotions(ply.piece, ply.to) };
        for &piece in promotions.iter().chain(promotions.is_empty().then_some(&ply.piece)) {
            moves.unite(Ply { piece, ..ply }, ply.to, crossed);
        }
    }
    for (ply, crossed) in moves.iter() {
        let crossed = crossed & !G::Cells::only(from) & !G::Cells::only(ply.to);
        found(Ply {
            crossed: crossed.when(pieces[usize::from(ply.piece)].facts.leaves_trail),
            ..ply
        });
    }
    if gait.can_pass {
        found(start);
    }
}

impl<'a, G: Walks> Walk<'a, G> {
    #[inline(always)]
    fn new(
        state: &'a G,
        errand: Errand,
        hop: Option<&'a mut Hop<'a, G>>,
        is_subtracting: bool,
    ) -> Self {
        Self {
            state,
            next: 0,
            is_subtracting,
            errand,
            halts: G::Cells::NONE,
            waiting: SmallVec::new(),
            seen: Table::default(),
            ends: Table::default(),
            unfinished: Table::default(),
            hop,
        }
    }

    fn run(&mut self, point: u16, ply: Ply<G::Cells>) {
        self.halts = self.state.halts(ply.from);
        self.waiting.push(Walker { point, at: G::GRID.cell(ply.to), last: [0, 0], ply });
        while let Some(walker) = self.waiting.pop() {
            for &(leg, next) in G::POINTS[usize::from(walker.point)].legs {
                self.next = next;
                self.state.leg(leg, self, &walker);
            }
        }
    }

    /// The leg merely turns, and leaves the piece as `after`.
    pub fn turn(&mut self, after: Walker<G::Cells>) {
        self.go_on(Walker { point: self.next, ..after });
    }

    /// The leg takes the piece from `before` to `after`, and may have to be its last.
    pub fn land(&mut self, before: Ply<G::Cells>, after: Walker<G::Cells>, ends_move: bool) {
        let captures = after.ply.victims != before.victims;
        if captures
            && self
                .errand
                .shielded(self.state, before.from, after.ply.victims & !before.victims)
                .any()
        {
            return;
        }
        let must_finish =
            G::description().facts.capture != CaptureRule::Optional && !self.is_subtracting;
        if must_finish && captures && before.victims.any() {
            self.unfinished.unite(untrailed(before), before.to, G::Cells::NONE);
        }
        let point = &G::POINTS[usize::from(self.next)];
        let promotes_now = captures
            && point.may_stop
            && G::PROMOTION != PromotionRule::WhenStopped
            && !self.is_subtracting;
        let promotions =
            if promotes_now { self.state.promotions(after.ply.piece, after.ply.to) } else { &[] };
        for &piece in promotions {
            let ply = Ply { piece, ..after.ply };
            self.stop(before, ply, true, true);
            if let Some(point) = G::GAITS[usize::from(piece)].resume.filter(|_| !ends_move) {
                self.go_on(Walker { point, ply, ..after });
            }
        }
        if promotions.is_empty() {
            self.stop(before, after.ply, point.may_stop, false);
            if !ends_move && !point.legs.is_empty() {
                self.go_on(Walker { point: self.next, ..after });
            }
        }
    }

    fn stop(
        &mut self,
        before: Ply<G::Cells>,
        after: Ply<G::Cells>,
        may_end: bool,
        has_promoted: bool,
    ) {
        if let Some(hop) = &mut self.hop {
            hop(before, after);
        }
        if may_end {
            self.ends.unite((untrailed(after), has_promoted), after.to, after.crossed);
        }
    }

    /// A trail is the union over all routes, so a state is followed again when its trail grows.
    fn go_on(&mut self, walker: Walker<G::Cells>) {
        let key = Walker { ply: untrailed(walker.ply), ..walker };
        if let Some(crossed) = self.seen.unite(key, key.ply.to, walker.ply.crossed) {
            self.waiting.push(Walker { ply: Ply { crossed, ..key.ply }, ..key });
        }
    }
}

fn untrailed<C: Cells>(ply: Ply<C>) -> Ply<C> {
    Ply { crossed: C::NONE, ..ply }
}
