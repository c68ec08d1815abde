//! Follows a piece leg by leg through patterns that sets cannot express, such as chains of captures.
//!
//! A work list visits each state of a chain once, however many routes lead to it.

pub mod automaton;
mod leg;

use smallvec::SmallVec;

use self::automaton::{Automaton, Promotion, PromotionRule, items};
use super::table::Table;
use super::{Cells, Distinct, Fields, Grid, Ply, Sink};
use crate::engine::{CaptureRule, Facing};
use crate::{Cell, Description};

/// All that a piece can see as it sets out.
pub struct Surroundings<'a, C> {
    pub game: &'a Description,
    pub grid: &'a Grid<'a>,
    pub automaton: &'a Automaton<'a>,
    pub fields: Fields<'a, C>,
    /// The sets of pieces that legs name.
    pub kinds: &'a [C],
    /// The cells on which it must end a slide.
    pub halts: C,
    /// The pieces that it cannot take.
    pub immune: C,
}

/// A piece part of the way through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walker<C> {
    point: u16,
    /// Where it stands. After a leg that merely turns, this is not `ply.to` and need not be playable.
    at: Cell,
    /// Its latest displacement, if any leg asks.
    last: [i8; 2],
    /// The move so far.
    ply: Ply<C>,
}

/// The moves of one piece as they are found.
struct Walk<'a, C> {
    surroundings: &'a Surroundings<'a, C>,
    facing: Facing,
    /// Every piece but the one that moves.
    others: C,
    /// The point after the leg that is being tried.
    next: u16,
    is_subtracting: bool,
    waiting: SmallVec<[Walker<C>; 16]>,
    seen: Table<Walker<C>, C>,
    /// Each possible end: the move so far, and whether the piece has just promoted.
    ends: Table<(Ply<C>, bool), C>,
    /// The chains that can capture again.
    unfinished: Distinct<C>,
    sink: &'a mut dyn Sink<C>,
}

impl<'a, C: Cells> Surroundings<'a, C> {
    /// Offers each distinct move that a gait gives the piece on `from`.
    #[inline(never)]
    pub fn walk(&self, gait: u16, from: u32, sink: &mut dyn Sink<C>) {
        let gait = self.automaton.gaits[usize::from(gait)];
        let start = Ply::quiet(from, from, self.fields.piece(from));
        let mut subtracted = Table::<(u32, C), C>::default();
        if let Some(point) = gait.except {
            let mut unheard = false;
            let mut walk = Walk::new(self, from, &mut unheard, true);
            walk.run(point, start);
            for ((ply, _), _) in walk.ends.iter() {
                subtracted.unite((ply.to, ply.victims), ply.to, C::NONE);
            }
        }
        let mut walk = Walk::new(self, from, sink, false);
        if let Some(point) = gait.start {
            walk.run(point, start);
        }
        let mut moves = Distinct::default();
        for ((ply, has_promoted), crossed) in walk.ends.iter() {
            let changes_nothing = ply.to == from && !ply.victims.any();
            if changes_nothing
                || walk.unfinished.has(&ply, ply.to)
                || subtracted.has(&(ply.to, ply.victims), ply.to)
            {
                continue;
            }
            let promotion = self.promotion(ply).filter(|_| !has_promoted);
            let (promotions, cell) = (self.choices(promotion), self.grid.cell(ply.to));
            let may_decline =
                promotion.and_then(|of| of.forced).is_some_and(|zone| !zone.has(cell));
            let unpromoted = (promotions.is_empty() || may_decline).then_some(ply.piece);
            for piece in promotions.iter().map(|&(piece, _)| piece).chain(unpromoted) {
                moves.insert(Ply { piece, crossed, ..ply });
            }
        }
        for ply in moves.plies() {
            let crossed = ply.crossed & !C::only(from) & !C::only(ply.to);
            let leaves_trail = self.game.piece_facts(ply.piece).leaves_trail;
            walk.sink.one(Ply { crossed: crossed.when(leaves_trail), ..ply });
        }
    }

    /// The promotion that applies if `ply` is the whole move.
    fn promotion(&self, ply: Ply<C>) -> Option<&'a Promotion> {
        let (turn, [from, to]) =
            (self.fields.turn(), [ply.from, ply.to].map(|bit| self.grid.cell(bit)));
        let mut promotions = self.automaton.promotions.iter();
        let found = promotions.find(|of| (of.player, of.piece) == (turn, ply.piece));
        found.filter(|of| of.zone.has(to) || of.on_leaving && of.zone.has(from))
    }

    fn choices(&self, promotion: Option<&Promotion>) -> &'a [(u8, Option<u16>)] {
        promotion.map_or(&[], |of| items(self.automaton.promoted, of.choices))
    }
}

impl<'a, C: Cells> Walk<'a, C> {
    #[inline(always)]
    fn new(
        surroundings: &'a Surroundings<'a, C>,
        from: u32,
        sink: &'a mut dyn Sink<C>,
        is_subtracting: bool,
    ) -> Self {
        Self {
            surroundings,
            facing: surroundings.game.facing(surroundings.fields.turn()),
            others: surroundings.fields.occupied() & !C::only(from),
            next: 0,
            is_subtracting,
            waiting: SmallVec::new(),
            seen: Table::default(),
            ends: Table::default(),
            unfinished: Table::default(),
            sink,
        }
    }

    fn run(&mut self, point: u16, ply: Ply<C>) {
        let automaton = self.surroundings.automaton;
        self.waiting.push(Walker {
            point,
            at: self.surroundings.grid.cell(ply.to),
            last: [0, 0],
            ply,
        });
        while let Some(walker) = self.waiting.pop() {
            let edges = automaton.points[usize::from(walker.point)].edges;
            for &[leg, next] in items(automaton.edges, edges) {
                self.next = next;
                self.follow(&automaton.legs[usize::from(leg)], &walker);
            }
        }
    }

    /// The leg takes the piece from `before` to `after`, and may have to be its last.
    fn land(&mut self, before: Ply<C>, after: Walker<C>, ends_move: bool) {
        let (surroundings, victims) = (self.surroundings, after.ply.victims & !before.victims);
        if (victims & surroundings.immune).any() {
            return;
        }
        let captures = victims.any() && !self.is_subtracting;
        if captures
            && surroundings.game.facts.capture != CaptureRule::Optional
            && before.victims.any()
        {
            self.unfinished.insert(before.untrailed());
        }
        let point = surroundings.automaton.points[usize::from(after.point)];
        let promotes_now = captures
            && point.may_stop
            && surroundings.automaton.manner.promotion != PromotionRule::WhenStopped;
        let promotion = promotes_now.then(|| surroundings.promotion(after.ply)).flatten();
        let promotions =
            surroundings.choices(promotion.filter(|of| !of.on_leaving && of.forced.is_none()));
        for &(piece, resume) in promotions {
            let ply = Ply { piece, ..after.ply };
            self.stop(before, ply, true, true);
            if let Some(point) = resume.filter(|_| !ends_move) {
                self.go_on(Walker { point, ply, ..after });
            }
        }
        if promotions.is_empty() {
            self.stop(before, after.ply, point.may_stop, false);
            if !ends_move && point.edges[0] < point.edges[1] {
                self.go_on(after);
            }
        }
    }

    fn stop(&mut self, before: Ply<C>, after: Ply<C>, may_end: bool, has_promoted: bool) {
        self.sink.hop(before, after);
        if may_end {
            self.ends.unite((after.untrailed(), has_promoted), after.to, after.crossed);
        }
    }

    /// A trail is the union over all routes, so a state is followed again when its trail grows.
    fn go_on(&mut self, walker: Walker<C>) {
        let key = Walker { ply: walker.ply.untrailed(), ..walker };
        if let Some(crossed) = self.seen.unite(key, key.ply.to, walker.ply.crossed) {
            self.waiting.push(Walker { ply: Ply { crossed, ..key.ply }, ..key });
        }
    }
}
