//! Follows one piece through its patterns. A pattern maps a set of walkers to a set of walkers.

use std::collections::BTreeSet;

use piecewise_runtime::engine::{
    CaptureRule, CellMask, HashedMap, HashedSet, Hop, Stop, mind_the_clock, note_chains,
};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use super::leg::Sight;
use super::logic::Loans;
use super::powers::Actor;
use crate::rules::{Condition, Landing, Leg, Notation, Pattern, Piece, PromotionRule};

/// A piece part of the way through a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    /// Its latest landing.
    pub stop: Stop,
    /// Where it is, which differs after a leg that merely turns.
    pub at: Cell,
    /// Its latest displacement, if it has made a leg. A repeat forgets it unless some leg asks.
    pub last: Option<[i8; 2]>,
    pub has_moved: bool,
    /// Whether a capture has ended its move.
    pub is_done: bool,
}

/// Each walker with the cells that it crossed by any route.
pub type Walkers = Vec<(Walker, CellMask)>;

/// The moves that some notation gives a piece.
pub fn moves(actor: Actor, notation: &Notation) -> Vec<MoveDetails> {
    mind_the_clock();
    Walk::new(Sight { actor, halts: &actor.state.halts(actor.origin) }, Purpose::Moves)
        .moves(notation)
}

/// Every leg that the piece on `origin` can make by its plain notation.
pub fn hops(state: &Interpreted, origin: Cell) -> Vec<Hop> {
    let Some(notation) =
        state.at(origin).and_then(|of| state.rules().piece(of.piece).plain_notation())
    else {
        return Vec::new();
    };
    let (loans, halts) = (&Loans::new(), &state.halts(origin));
    let mut walk =
        Walk::new(Sight { actor: Actor::new(state, origin, loans), halts }, Purpose::Hops);
    walk.moves(notation);
    walk.hops
}

/// Sorts moves, and merges those that differ only in their trails.
pub fn distinct(mut moves: Vec<MoveDetails>) -> Vec<MoveDetails> {
    moves.sort();
    moves.dedup_by(|later, first| {
        let is_same = (later.destination, later.piece, &later.removed)
            == (first.destination, first.piece, &first.removed);
        if is_same {
            first.crossed = first
                .crossed
                .iter()
                .chain(&later.crossed)
                .copied()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
        }
        is_same
    });
    moves
}

pub fn can_take(actor: Actor, victim: Cell) -> bool {
    let Actor { state, origin, .. } = actor;
    let rules = state.rules();
    let Some(mover) = state.at(origin) else { return false };
    // A shortcut for speed alone: a single leg that takes by landing must point at its victim.
    let may_reach = |pattern: &Pattern| match pattern {
        Pattern::Leg(leg) if !leg.takes_aside() && rules.promotion != PromotionRule::Continues => {
            leg.ways.iter().any(|way| {
                let step = way.offset.on_board(rules.player(mover.player).facing());
                rules.board.ray(origin, step).take(leg.repeats.1.into()).any(|cell| cell == victim)
            })
        }
        _ => true,
    };
    let is_en_passant = |pattern: &Pattern| matches!(pattern, Pattern::Leg(leg) if matches!(leg.landing, Landing::Trail(_)));
    let is_idle = |pattern: &Pattern| is_en_passant(pattern) && state.now.trails.is_empty();
    let piece = rules.piece(mover.piece);
    let may_take =
        |pattern: &Pattern| pattern.can_capture() && !is_idle(pattern) && may_reach(pattern);
    (piece.changes_moves() || piece.plain_patterns().iter().any(may_take))
        && Actor { is_attacking: true, ..actor }
            .moves()
            .iter()
            .any(|chosen| chosen.removed.contains(&victim))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Moves,
    Hops,
    Exceptions,
}

struct Walk<'a> {
    view: Sight<'a>,
    purpose: Purpose,
    hops: Vec<Hop>,
    /// The chains that can capture again.
    unfinished: HashedSet<Stop>,
    /// Walkers that have just promoted, and so left their pattern.
    promoted: Walkers,
}

impl<'a> Walk<'a> {
    fn new(view: Sight<'a>, purpose: Purpose) -> Self {
        Self {
            view,
            purpose,
            hops: Vec::new(),
            unfinished: HashedSet::default(),
            promoted: Vec::new(),
        }
    }

    fn moves(&mut self, notation: &Notation) -> Vec<MoveDetails> {
        let Notation { patterns, exceptions, can_pass } = notation;
        let Actor { state, origin, .. } = self.view.actor;
        let rules = state.rules();
        let Some(mover) = state.at(origin).map(|mover| mover.piece) else { return Vec::new() };
        let stop = Stop { cell: origin, piece: mover, removed: Vec::new() };
        let start = (
            Walker { stop, at: origin, last: None, has_moved: false, is_done: false },
            CellMask::default(),
        );
        let subtracted = Walk::new(self.view, Purpose::Exceptions).ends(exceptions.iter(), &start);
        let subtracted: HashedSet<_> =
            subtracted.iter().map(|(Walker { stop, .. }, _)| (stop.cell, &stop.removed)).collect();
        let mut ends = self.ends(patterns.iter(), &start);

        let mut promoted = Reached::default();
        while let Some(walker) = self.promoted.pop() {
            if let Some(index) = promoted.unite(walker)
                && rules.promotion == PromotionRule::Continues
            {
                let walker = promoted.get(index);
                ends.extend(self.ends(rules.piece(walker.0.stop.piece).chains(), &walker));
                note_chains(self.unfinished.len());
            }
        }

        let mut moves = Vec::new();
        for (Walker { stop, has_moved, .. }, crossed) in ends.into_iter().chain(promoted.0) {
            let changes_nothing = stop.cell == origin && stop.removed.is_empty();
            let is_subtracted = subtracted.contains(&(stop.cell, &stop.removed));
            if changes_nothing || is_subtracted || self.unfinished.contains(&stop) {
                continue;
            }
            let promotions = if has_moved { self.promotions(&stop) } else { Vec::new() };
            for &piece in promotions.iter().chain(promotions.is_empty().then_some(&stop.piece)) {
                let is_trail = |&cell: &Cell| {
                    rules.piece(piece).leaves_trail && cell != origin && cell != stop.cell
                };
                let crossed = crossed.cells().filter(is_trail).collect();
                moves.push(MoveDetails {
                    removed: stop.removed.clone(),
                    crossed,
                    ..MoveDetails::quiet(Some(origin), stop.cell, piece)
                });
            }
        }
        moves.extend(can_pass.then(|| MoveDetails::quiet(Some(origin), origin, mover)));
        distinct(moves)
    }

    /// Where `patterns` can take `start` in one leg or more.
    fn ends<'p>(
        &mut self,
        patterns: impl Iterator<Item = &'p Pattern>,
        start: &(Walker, CellMask),
    ) -> Walkers {
        let mut ends = Vec::new();
        for pattern in patterns {
            self.follow(pattern, std::slice::from_ref(start), true, &mut ends);
        }
        ends.retain(|(walker, _)| walker.has_moved);
        ends
    }

    /// Adds to `ends` where `pattern` leads. `may_stop` tells whether the move may end there.
    fn follow(
        &mut self,
        pattern: &Pattern,
        starts: &[(Walker, CellMask)],
        may_stop: bool,
        ends: &mut Walkers,
    ) {
        match pattern {
            Pattern::Leg(leg) => {
                for (start, crossed) in starts.iter().filter(|(start, _)| !start.is_done) {
                    let view = self.view;
                    view.follow(leg, start, crossed, &mut |end, crossed| {
                        self.land(leg, start, (end, crossed), may_stop, ends);
                    });
                }
            }
            Pattern::Either(options) => {
                options.iter().for_each(|option| self.follow(option, starts, may_stop, ends));
            }
            Pattern::Sequence(parts) => {
                let mut walkers = starts.to_vec();
                for (index, part) in parts.iter().enumerate() {
                    let may_stop =
                        may_stop && parts[index + 1..].iter().all(Pattern::may_be_skipped);
                    let (mut reached, mut found) = (Reached::default(), Vec::new());
                    // Merged as they come, so that the limit is met before memory runs out.
                    let together = if matches!(part, Pattern::Leg(_)) { 1 } else { usize::MAX };
                    for starts in walkers.chunks(together) {
                        self.follow(part, starts, may_stop, &mut found);
                        found.drain(..).for_each(|walker| _ = reached.unite(walker));
                    }
                    walkers = reached.0.into_iter().collect();
                }
                ends.append(&mut walkers);
            }
            Pattern::Repeat(body) => ends.extend(self.repeat(body, starts, may_stop).0),
        }
    }

    /// Where `body` leads when it is followed any number of times.
    fn repeat(&mut self, body: &Pattern, starts: &[(Walker, CellMask)], may_stop: bool) -> Reached {
        let mut legs = self.view.actor.state.rules().pieces.iter().flat_map(Piece::legs);
        let minds_direction = legs.any(|leg| leg.conditions.contains(&Condition::Away));
        let mut reached = Reached::default();
        let (mut found, mut round, mut next_round) = (starts.to_vec(), Vec::new(), Vec::new());
        loop {
            for (walker, crossed) in found.drain(..) {
                let last = walker.last.filter(|_| minds_direction);
                next_round.extend(reached.unite((Walker { last, ..walker }, crossed)));
            }
            if round.is_empty() {
                // A walker that grows several times in a round goes on once, as it was last.
                next_round.sort_unstable();
                next_round.dedup();
                std::mem::swap(&mut round, &mut next_round);
            }
            let Some(index) = round.pop() else { return reached };
            self.follow(body, &[reached.get(index)], may_stop, &mut found);
        }
    }

    fn land(
        &mut self,
        leg: &Leg,
        start: &Walker,
        (end, crossed): (Walker, CellMask),
        may_stop: bool,
        ends: &mut Walkers,
    ) {
        let rules = self.view.actor.state.rules();
        let is_new = |cell: &&Cell| start.stop.removed.binary_search(cell).is_err();
        let mut victims = end.stop.removed.iter().filter(is_new);
        if victims.any(|&cell| self.view.actor.must_spare(cell)) {
            return;
        }
        let captures =
            end.stop.removed != start.stop.removed && self.purpose != Purpose::Exceptions;
        if captures && rules.capture != CaptureRule::Optional && !start.stop.removed.is_empty() {
            self.unfinished.insert(start.stop.clone());
        }
        let promotes_now = captures
            && may_stop
            && rules.promotion != PromotionRule::WhenStopped
            && !rules.piece(end.stop.piece).promotes_loosely();
        let promotions = if promotes_now { self.promotions(&end.stop) } else { Vec::new() };
        let is_traced = self.purpose == Purpose::Hops && leg.landing != Landing::Turn;
        for &piece in &promotions {
            let stop = Stop { piece, ..end.stop.clone() };
            self.hops.extend(is_traced.then(|| Hop { from: start.stop.clone(), to: stop.clone() }));
            self.promoted.push((Walker { stop, has_moved: false, ..end.clone() }, crossed));
        }
        if promotions.is_empty() {
            self.hops
                .extend(is_traced.then(|| Hop { from: start.stop.clone(), to: end.stop.clone() }));
            ends.push((end, crossed));
        }
    }

    fn promotions(&self, stop: &Stop) -> Vec<u8> {
        self.view.actor.state.promotions_on(stop.piece, [self.view.actor.origin, stop.cell])
    }
}

/// Distinct walkers, each with the cells that it crossed by any route.
#[derive(Default)]
struct Reached(HashedMap<Walker, CellMask>);

impl Reached {
    /// Adds a walker. Returns its index if it is new, or if its crossed cells have grown.
    fn unite(&mut self, (walker, crossed): (Walker, CellMask)) -> Option<usize> {
        let count = self.0.len();
        let entry = self.0.entry(walker);
        let (index, known) = (entry.index(), entry.or_default());
        let before = std::mem::replace(known, crossed.with(*known, |new, old| new | old));
        let has_grown = *known != before;
        if index == count {
            note_chains(count + 1);
        }
        (index == count || has_grown).then_some(index)
    }

    fn get(&self, index: usize) -> (Walker, CellMask) {
        let (walker, crossed) = self.0.get_index(index).expect("`unite` gave the index");
        (walker.clone(), *crossed)
    }
}
