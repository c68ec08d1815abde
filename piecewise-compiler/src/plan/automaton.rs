//! Flattens patterns into points joined by legs, which generated code follows with a work list.

use std::collections::{BTreeMap, BTreeSet};

use super::Approach;
use crate::rules::{Landing, Leg, Offset, Pattern, PromotionRule, Rules};

/// Where a piece can be in its patterns between two legs.
#[derive(Clone, Debug, Default)]
pub struct Point {
    /// The number of each leg that can come next, with the point after it.
    pub legs: BTreeSet<(u16, u16)>,
    pub may_stop: bool,
    /// Points whose legs and right to stop this one shares. Empty once the automaton is built.
    links: Vec<u16>,
}

/// The points at which a piece sets out.
#[derive(Clone, Debug)]
pub struct Gait {
    pub start: Option<u16>,
    pub except: Option<u16>,
    /// After a promotion in the middle of a chain.
    pub resume: Option<u16>,
    pub can_pass: bool,
    /// See [`piecewise_runtime::native::Gait::range`].
    pub range: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Default)]
pub struct Automaton<'a> {
    /// Each distinct leg with its number.
    pub legs: BTreeMap<&'a Leg, u16>,
    pub points: Vec<Point>,
    /// One for each type's walked patterns; then one for each power that has notation, in order; then,
    /// if any piece borrows, one for all of each type's patterns.
    pub gaits: Vec<Gait>,
}

impl<'a> Automaton<'a> {
    /// `None` if no piece is walked or can pass.
    pub fn new(rules: &'a Rules, approaches: &[Approach<'a>]) -> Option<Self> {
        let is_needed = approaches.iter().any(|approach| !approach.walked.is_empty())
            || rules.pieces.iter().any(|piece| piece.can_pass || piece.abilities.changes_moves());
        let mut draft = is_needed.then(Self::default)?;
        for ((number, piece), approach) in rules.numbered_pieces().zip(approaches) {
            let resumes = rules.promotion == PromotionRule::Continues && rules.is_promoted(number);
            let gait = draft.gait(rules, &approach.walked, &piece.exceptions, piece.can_pass);
            let resume = draft.alternatives(piece.chains().filter(|_| resumes));
            draft.gaits.push(Gait { resume, ..gait });
        }
        let of_powers = rules.pieces.iter().flat_map(|piece| piece.abilities.gaits());
        let of_powers = of_powers.map(|gait| (&gait.moves, &gait.exceptions, gait.can_pass));
        let is_lending = rules.has_mimics();
        let wholes = rules
            .pieces
            .iter()
            .filter(|_| is_lending)
            .map(|piece| (&piece.moves, &piece.exceptions, piece.can_pass));
        for (moves, exceptions, can_pass) in of_powers.chain(wholes) {
            let gait = draft.gait(rules, &Vec::from_iter(moves), exceptions, can_pass);
            draft.gaits.push(gait);
        }
        Some(draft.compacted())
    }

    fn gait(
        &mut self,
        rules: &Rules,
        moves: &[&'a Pattern],
        exceptions: &'a [Pattern],
        can_pass: bool,
    ) -> Gait {
        let (start, except) =
            (self.alternatives(moves.iter().copied()), self.alternatives(exceptions.iter()));
        Gait { start, except, resume: None, can_pass, range: range(rules, moves) }
    }

    fn alternatives(&mut self, patterns: impl Iterator<Item = &'a Pattern>) -> Option<u16> {
        let mut patterns = patterns.peekable();
        patterns.peek()?;
        let end = self.add(Point { may_stop: true, ..Point::default() });
        let links = patterns.map(|pattern| self.build(pattern, end)).collect();
        Some(self.add(Point { links, ..Point::default() }))
    }

    /// A point from which `pattern` leads to `next`.
    fn build(&mut self, pattern: &'a Pattern, next: u16) -> u16 {
        match pattern {
            Pattern::Leg(leg) => {
                let count = self.legs.len() as u16;
                let leg = *self.legs.entry(leg).or_insert(count);
                self.add(Point { legs: [(leg, next)].into(), ..Point::default() })
            }
            Pattern::Either(options) => {
                let links = options.iter().map(|option| self.build(option, next)).collect();
                self.add(Point { links, ..Point::default() })
            }
            Pattern::Sequence(parts) => {
                parts.iter().rev().fold(next, |next, part| self.build(part, next))
            }
            Pattern::Repeat(body) => {
                let hub = self.add(Point::default());
                self.points[usize::from(hub)].links = vec![self.build(body, hub), next];
                hub
            }
        }
    }

    fn add(&mut self, point: Point) -> u16 {
        self.points.push(point);
        self.points.len() as u16 - 1
    }

    /// Keeps the points at which a piece can be, renumbered, each with all that it links to.
    fn compacted(mut self) -> Self {
        let mut kept: Vec<u16> = Vec::new();
        let mut numbers = BTreeMap::new();
        let mut keep = |point: u16, kept: &mut Vec<u16>| {
            *numbers.entry(point).or_insert_with(|| {
                kept.push(point);
                kept.len() as u16 - 1
            })
        };
        for point in self
            .gaits
            .iter_mut()
            .flat_map(|gait| [&mut gait.start, &mut gait.except, &mut gait.resume])
            .flatten()
        {
            *point = keep(*point, &mut kept);
        }
        let mut points = Vec::new();
        while let Some(&old) = kept.get(points.len()) {
            let whole = self.without_links(old);
            points.push(Point {
                legs: whole.legs.iter().map(|&(leg, next)| (leg, keep(next, &mut kept))).collect(),
                ..whole
            });
        }
        Self { points, ..self }
    }

    fn without_links(&self, point: u16) -> Point {
        let mut merged = Point::default();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![point];
        while let Some(linked) = waiting.pop() {
            if seen.insert(linked) {
                let linked = &self.points[usize::from(linked)];
                merged.legs.extend(&linked.legs);
                merged.may_stop |= linked.may_stop;
                waiting.extend(&linked.links);
            }
        }
        merged
    }
}

/// Where the victims of `patterns` can stand, if each that captures is one leg.
fn range(rules: &Rules, patterns: &[&Pattern]) -> Option<Vec<u32>> {
    let side = rules.board.rows.max(rules.board.columns);
    let mut rows = vec![0; side.into()];
    for pattern in patterns.iter().filter(|pattern| pattern.can_capture()) {
        let Pattern::Leg(leg) = pattern else { return None };
        if matches!(leg.landing, Landing::Trail(_)) || rules.promotion == PromotionRule::Continues {
            return None;
        }
        for (way, earlier) in leg
            .ways
            .iter()
            .flat_map(|way| (0..leg.repeats.1.min(side)).map(move |earlier| (way, earlier)))
        {
            for offset in way.routes.iter().flatten().chain([&way.offset]) {
                let Offset { ahead, aside } = way.offset.times(earlier as i8).plus(*offset);
                // Either way round, for players who face sideways.
                for [row, column] in
                    [[ahead, aside], [aside, ahead]].map(|pair| pair.map(i8::unsigned_abs))
                {
                    rows.get_mut(usize::from(row))
                        .filter(|_| column < side)
                        .into_iter()
                        .for_each(|row| *row |= 1 << column);
                }
            }
        }
    }
    Some(rows)
}
