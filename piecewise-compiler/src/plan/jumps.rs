//! Recognises the games whose captures are all chains of jumps; see `emit/jumps.rs`.

use std::collections::BTreeMap;

use piecewise_runtime::engine::CaptureRule;

use super::{has_attacks, is_plain};
use crate::rules::{Kind, Leg, Offset, Passing, Pattern, PromotionRule, Rules, VictimRule, Way};

const MAX_JUMPS: usize = 24;

/// Half of each jump, with the types of piece that make it.
pub struct Jumps(pub BTreeMap<Offset, Vec<u8>>);

impl Jumps {
    pub fn of(rules: &Rules) -> Option<Self> {
        let mut jumps: BTreeMap<Offset, Vec<u8>> = BTreeMap::new();
        for (number, piece) in rules.numbered_pieces().filter(|(_, piece)| piece.captures()) {
            let mut captures = piece.moves.iter().filter(|pattern| pattern.can_capture());
            let halves = halves(rules, captures.next()?)?;
            if captures.next().is_some() || !piece.exceptions.is_empty() || !is_plain(rules, piece)
            {
                return None;
            }
            halves.into_iter().for_each(|half| jumps.entry(half).or_default().push(number));
        }
        let resumes_otherwise =
            rules.pieces.iter().flat_map(|piece| piece.chains()).any(|chain| !chain.can_capture());
        let applies = rules.capture == CaptureRule::Mandatory
            && rules.victims == VictimRule::Vanish
            && rules.promotion != PromotionRule::WhenStopped
            && !resumes_otherwise
            && !has_attacks(rules)
            && !rules.is_scripted()
            && !rules.script.needs.stuck
            && !rules.has_trails()
            && (1..=MAX_JUMPS).contains(&jumps.len());
        applies.then_some(Self(jumps))
    }
}

/// Where the victims stand, if `pattern` jumps any enemy on a middle cell, once or more.
fn halves(rules: &Rules, pattern: &Pattern) -> Option<Vec<Offset>> {
    let Pattern::Sequence(parts) = pattern else { return None };
    let [first @ Pattern::Leg(leg), Pattern::Repeat(again)] = &parts[..] else { return None };
    let plain = Leg {
        passing: Passing::Victim(Kind::enemies(rules.pieces.len())),
        ..Leg::leap(leg.ways.clone())
    };
    let half = |way: &Way| match &way.routes[..] {
        [route] if route.len() == 1 && route[0].times(2) == way.offset => Some(route[0]),
        _ => None,
    };
    (**again == *first && **leg == plain).then(|| leg.ways.iter().map(half).collect())?
}
