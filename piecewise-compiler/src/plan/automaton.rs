//! Flattens the walked patterns into points joined by legs, which the runtime follows.

use std::collections::{BTreeMap, BTreeSet};

use piecewise_runtime::native::walk::automaton::{self as flat, Gait, KindIndex, Manner, Run};

use super::Mobility;
use super::lines::step_of;
use crate::budget::spend;
use crate::program::Automaton;
use crate::rules::{
    Condition, Landing, Leg, Passing, Pattern, Piece, PromotionRule, Rules, Set, VictimRule,
};

/// All that a game walks.
#[derive(Default)]
pub struct Walks<'a> {
    /// The gait for the walked patterns of a type's approach, by their indices.
    pub gaits: BTreeMap<(u8, usize), u16>,
    /// For each type whose moves can have several legs, the gait for all its plain notation.
    pub traces: BTreeMap<u8, u16>,
    /// The sets of pieces that legs name.
    pub kinds: Vec<&'a Set>,
    legs: BTreeMap<&'a Leg, u16>,
    points: Vec<Draft>,
    starts: Vec<Gait>,
    /// For each type, where it goes on after a promotion in the middle of a chain.
    resumes: Vec<Option<u16>>,
}

/// Where a piece can be in its patterns between two legs.
#[derive(Clone, Debug, Default)]
struct Draft {
    /// The number of each leg that can come next, with the point after it.
    legs: BTreeSet<(u16, u16)>,
    may_stop: bool,
    /// Points whose legs and right to stop this one shares.
    links: Vec<u16>,
}

impl<'a> Walks<'a> {
    pub fn of(rules: &'a Rules, mobility: &[Mobility<'a>]) -> Self {
        let mut walks = Self::default();
        let jumps_on =
            |piece: u8| rules.promotion == PromotionRule::Continues && rules.is_promoted(piece);
        for ((number, piece), mobility) in rules.numbered_pieces().zip(mobility) {
            for (index, approach) in mobility.approaches.iter().enumerate() {
                if let Some(notation) =
                    approach.rule.notation().filter(|_| !approach.walked.is_empty())
                {
                    let gait = walks.gait(approach.walked.iter().copied(), &notation.exceptions);
                    walks.gaits.insert((number, index), gait);
                }
            }
            let goes_on = |&to: &u8| jumps_on(to) && rules.piece(to).chains().next().is_some();
            if piece.plain_patterns().iter().any(|pattern| !matches!(pattern, Pattern::Leg(_)))
                || piece.promotions.iter().any(goes_on)
            {
                let gait = walks.gait(piece.plain_patterns().iter(), &[]);
                walks.traces.insert(number, gait);
            }
            let resume = walks.alternatives(piece.chains().filter(|_| jumps_on(number)));
            walks.resumes.push(resume);
        }
        let kinds = walks.legs.keys().flat_map(|leg| leg.kinds());
        walks.kinds =
            kinds.chain([const { &Set::NOTHING }]).collect::<BTreeSet<_>>().into_iter().collect();
        walks
    }

    fn gait(
        &mut self,
        patterns: impl Iterator<Item = &'a Pattern>,
        exceptions: &'a [Pattern],
    ) -> u16 {
        let gait = Gait {
            start: self.alternatives(patterns),
            except: self.alternatives(exceptions.iter()),
        };
        self.starts.push(gait);
        self.starts.len() as u16 - 1
    }

    fn alternatives(&mut self, patterns: impl Iterator<Item = &'a Pattern>) -> Option<u16> {
        let mut patterns = patterns.peekable();
        patterns.peek()?;
        let end = self.add(Draft { may_stop: true, ..Draft::default() });
        let links = patterns.map(|pattern| self.build(pattern, end)).collect();
        Some(self.add(Draft { links, ..Draft::default() }))
    }

    /// A point from which `pattern` leads to `next`.
    fn build(&mut self, pattern: &'a Pattern, next: u16) -> u16 {
        match pattern {
            Pattern::Leg(leg) => {
                let count = self.legs.len() as u16;
                let leg = *self.legs.entry(leg).or_insert(count);
                self.add(Draft { legs: [(leg, next)].into(), ..Draft::default() })
            }
            Pattern::Either(options) => {
                let links = options.iter().map(|option| self.build(option, next)).collect();
                self.add(Draft { links, ..Draft::default() })
            }
            Pattern::Sequence(parts) => {
                parts.iter().rev().fold(next, |next, part| self.build(part, next))
            }
            Pattern::Repeat(body) => {
                let hub = self.add(Draft::default());
                self.points[usize::from(hub)].links = vec![self.build(body, hub), next];
                hub
            }
        }
    }

    fn add(&mut self, point: Draft) -> u16 {
        self.points.push(point);
        self.points.len() as u16 - 1
    }

    fn without_links(&self, point: u16) -> Draft {
        let mut merged = Draft::default();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![point];
        while let Some(linked) = waiting.pop() {
            spend(10);
            if seen.insert(linked) {
                let linked = &self.points[usize::from(linked)];
                merged.legs.extend(&linked.legs);
                merged.may_stop |= linked.may_stop;
                waiting.extend(&linked.links);
            }
        }
        merged
    }

    /// The runtime's lists. They keep the points at which a piece can be, each with all that it links to.
    pub fn automaton(&self, rules: &Rules) -> Option<Automaton> {
        self.starts.first()?;
        let mut legs = rules.pieces.iter().flat_map(Piece::legs);
        let manner = Manner {
            promotion: rules.promotion,
            victims_block: rules.victims == VictimRule::Block,
            minds_turns: legs.any(|leg| leg.conditions.contains(&Condition::Away)),
        };
        let (mut kept, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut keep = |point: u16, kept: &mut Vec<u16>| {
            *numbers.entry(point).or_insert_with(|| {
                kept.push(point);
                kept.len() as u16 - 1
            })
        };
        let mut automaton = Automaton::new(manner);
        for gait in &self.starts {
            let [start, except] = [gait.start, gait.except].map(|at| Some(keep(at?, &mut kept)));
            automaton.gaits.push(Gait { start, except });
        }
        for (piece, written) in rules.numbered_pieces().filter(|(_, it)| !it.promotions.is_empty())
        {
            for &player in &written.owners {
                let resume =
                    |to: u8| (to, self.resumes[usize::from(to)].map(|at| keep(at, &mut kept)));
                let choices =
                    run(&mut automaton.promoted, rules.promotions(piece, player).map(resume));
                let zone =
                    rules.board.cells().filter(|&cell| rules.promotes_on(piece, player, cell));
                automaton.promotions.push(flat::Promotion {
                    player,
                    piece,
                    zone: zone.collect(),
                    on_leaving: written.promotes_on_leaving,
                    forced: written.forced_zone.as_ref().map(|zones| zones[usize::from(player)]),
                    choices,
                });
            }
        }
        while let Some(&old) = kept.get(automaton.points.len()) {
            let Draft { legs, may_stop, .. } = self.without_links(old);
            let edges = legs.into_iter().map(|(leg, next)| [leg, keep(next, &mut kept)]);
            automaton
                .points
                .push(flat::Point { edges: run(&mut automaton.edges, edges), may_stop });
        }
        let in_order: BTreeMap<u16, &Leg> = self.legs.iter().map(|(&leg, &at)| (at, leg)).collect();
        in_order.into_values().for_each(|leg| self.add_leg(&mut automaton, leg));
        Some(automaton)
    }

    fn add_leg(&self, automaton: &mut Automaton, leg: &Leg) {
        let kind = |set: &Set| self.kinds.binary_search(&set).unwrap_or_default() as KindIndex;
        let Automaton { ways, routes, offsets, legs, .. } = automaton;
        let way = |way: &crate::rules::Way| {
            let cells =
                way.routes.iter().map(|route| run(offsets, route.iter().copied().map(step_of)));
            flat::Way { offset: step_of(way.offset), routes: run(routes, cells) }
        };
        let mut flat = flat::Leg {
            ways: run(ways, leg.ways.iter().map(way)),
            repeats: leg.repeats,
            passing: match &leg.passing {
                Passing::Anything => flat::Anything,
                Passing::Nothing => flat::Nothing,
                Passing::Hurdles(least, set) => flat::Hurdles(*least, kind(set)),
                Passing::Victim(set) => flat::Victim(kind(set)),
            },
            screen: leg.screen.as_ref().map(|screen| flat::Screen {
                count: screen.count,
                kind: kind(&screen.kind),
                is_far: screen.is_far,
                is_taken: screen.is_taken,
            }),
            landing: match leg.landing {
                Landing::Turn => flat::Turn,
                Landing::Cell { is_quiet, ref victims, ends_move } => {
                    flat::OnCell { is_quiet, victims: kind(victims), ends_move }
                }
                Landing::Trail(ref set) => flat::OnTrail(kind(set)),
            },
            is_strike: leg.is_strike,
            is_first_move: leg.conditions.contains(&Condition::FirstMove),
            is_away: leg.conditions.contains(&Condition::Away),
            ends_on_dark: None,
            beside: None,
            crossed: None,
            towards: None,
        };
        for condition in &leg.conditions {
            match condition {
                Condition::EndsOnDark(is_dark) => flat.ends_on_dark = Some(*is_dark),
                Condition::Beside(set) => flat.beside = Some(kind(set)),
                Condition::Crossed(set) => flat.crossed = Some(kind(set)),
                Condition::Towards(set) => flat.towards = Some(kind(set)),
                _ => {}
            }
        }
        legs.push(flat);
    }
}

/// Adds `items` to `list`, and tells where they are.
fn run<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> Run {
    let first = list.len() as u32;
    list.extend(items);
    [first, list.len() as u32]
}
