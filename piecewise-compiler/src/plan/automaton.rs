//! Flattens patterns into points joined by legs, which generated code follows with a work list.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::{Leg, Pattern, PromotionRule, Rules};

/// Where a piece can be in its patterns between two legs.
#[derive(Clone, Debug)]
pub struct Point<'a> {
    pub piece: u8,
    /// Each leg that can come next, with the point after it.
    pub legs: Vec<(&'a Leg, u16)>,
    pub may_stop: bool,
    /// Points whose legs and right to stop this one shares. Empty once the automaton is built.
    links: Vec<u16>,
}

#[derive(Clone, Debug, Default)]
pub struct Automaton<'a> {
    points: Vec<Point<'a>>,
    /// For each type of piece, where its move begins.
    pub starts: BTreeMap<u8, u16>,
    /// For each type of piece, where it goes on from after a promotion in the middle of a chain.
    pub resumptions: BTreeMap<u8, u16>,
}

impl<'a> Automaton<'a> {
    pub fn new(rules: &'a Rules, patterns: &[(u8, &'a Pattern)]) -> Self {
        let mut automaton = Self::default();
        for (piece, definition) in rules.numbered_pieces() {
            let own =
                patterns.iter().filter(|(owner, _)| *owner == piece).map(|&(_, pattern)| pattern);
            if let Some(start) = automaton.alternatives(piece, own) {
                automaton.starts.insert(piece, start);
            }
            let is_promoted = rules.pieces.iter().any(|other| other.promotion == Some(piece));
            if is_promoted
                && rules.promotion == PromotionRule::Continues
                && let Some(resumption) = automaton.alternatives(piece, definition.chains())
            {
                automaton.resumptions.insert(piece, resumption);
            }
        }
        automaton.points = (0..automaton.points.len())
            .map(|point| automaton.without_links(point as u16))
            .collect();
        automaton
    }

    pub fn point(&self, point: u16) -> &Point<'a> {
        &self.points[usize::from(point)]
    }

    /// The points that a piece can reach and go on from.
    pub fn live_points(&self) -> BTreeSet<u16> {
        let mut live = BTreeSet::new();
        let mut waiting: Vec<u16> =
            self.starts.values().chain(self.resumptions.values()).copied().collect();
        while let Some(point) = waiting.pop() {
            let legs = &self.point(point).legs;
            if !legs.is_empty() && live.insert(point) {
                waiting.extend(legs.iter().map(|&(_, next)| next));
            }
        }
        live
    }

    fn alternatives(
        &mut self,
        piece: u8,
        patterns: impl Iterator<Item = &'a Pattern>,
    ) -> Option<u16> {
        let mut patterns = patterns.peekable();
        patterns.peek()?;
        let end = self.add(Point { piece, legs: Vec::new(), may_stop: true, links: Vec::new() });
        let links = patterns.map(|pattern| self.build(pattern, end)).collect();
        Some(self.add(Point { piece, legs: Vec::new(), may_stop: false, links }))
    }

    /// A point from which `pattern` leads to `next`.
    fn build(&mut self, pattern: &'a Pattern, next: u16) -> u16 {
        let blank = Point {
            piece: self.point(next).piece,
            legs: Vec::new(),
            may_stop: false,
            links: Vec::new(),
        };
        match pattern {
            Pattern::Leg(leg) => self.add(Point { legs: vec![(leg, next)], ..blank }),
            Pattern::Sequence(parts) => {
                parts.iter().rev().fold(next, |next, part| self.build(part, next))
            }
            Pattern::Repeat(body) => {
                let hub = self.add(blank);
                self.points[usize::from(hub)].links = vec![self.build(body, hub), next];
                hub
            }
        }
    }

    fn add(&mut self, point: Point<'a>) -> u16 {
        self.points.push(point);
        self.points.len() as u16 - 1
    }

    fn without_links(&self, point: u16) -> Point<'a> {
        let mut merged = Point {
            piece: self.point(point).piece,
            legs: Vec::new(),
            may_stop: false,
            links: Vec::new(),
        };
        let mut seen = BTreeSet::new();
        let mut waiting = vec![point];
        while let Some(linked) = waiting.pop() {
            if seen.insert(linked) {
                let linked = self.point(linked);
                merged.legs.extend(&linked.legs);
                merged.may_stop |= linked.may_stop;
                waiting.extend(&linked.links);
            }
        }
        merged
    }
}
