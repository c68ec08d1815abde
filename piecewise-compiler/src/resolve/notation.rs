//! Notation to patterns: sequences, groups and repeats. `leg.rs` does the legs.

use std::collections::BTreeMap;

use piecewise_runtime::Board;
use piecewise_runtime::engine::Facing;

use super::Vocabulary;
use crate::rules::{Landing, Leg, Offset, Passing, Pattern, Way};
use crate::syntax::notation::{self, Body, Count, Item, Step, begins_with_turn};
use crate::syntax::tree::Game;

/// The most legs that one alternative may have once its repeats are written out.
pub const MAX_LEGS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

type Lowered = Result<Pattern, TooLarge>;

pub struct Translator<'a> {
    pub(super) vocabulary: &'a Vocabulary<'a>,
    pub(super) board: Board,
    /// One for each player.
    pub(super) facings: Vec<Facing>,
    /// Whether any leg of the game has `(away)`, and so needs the leg before it left as it is.
    minds_turns: bool,
}

impl<'a> Translator<'a> {
    pub fn new(game: &Game, vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            board: super::board(game),
            facings: game
                .players
                .iter()
                .map(|player| player.forward.unwrap_or(Facing::Up))
                .collect(),
            minds_turns: game
                .pieces
                .iter()
                .flat_map(|piece| piece.notations().flat_map(|notation| notation.legs()))
                .any(|leg| leg.is_away),
        }
    }

    pub fn item(&self, item: &Item) -> Lowered {
        if matches!(&item.steps[0], Step { is_optional: false, body: Body::Leg(leg) } if leg.is_away)
        {
            return Ok(Pattern::IMPOSSIBLE);
        }
        // Doing nothing at all is no move.
        Ok(Pattern::either(
            self.sequence(&item.steps)?
                .into_alternatives()
                .into_iter()
                .filter(|option| option.size() > 0),
        ))
    }

    /// The legs among `steps` that can never be made.
    pub fn impossible_legs<'s>(&self, steps: &'s [Step]) -> Vec<&'s notation::Leg> {
        let (mut found, mut follows_turn) = (Vec::new(), false);
        for (index, step) in steps.iter().enumerate() {
            match &step.body {
                Body::Leg(leg) => {
                    let turns = begins_with_turn(&steps[index..]);
                    let pattern = self.leg(leg, turns, std::mem::replace(&mut follows_turn, turns));
                    found.extend(pattern.is_impossible().then_some(&**leg));
                }
                Body::Group { alternatives, .. } => {
                    found.extend(alternatives.iter().flat_map(|steps| self.impossible_legs(steps)));
                }
            }
        }
        found
    }

    fn sequence(&self, steps: &[Step]) -> Lowered {
        let mut parts: Vec<Pattern> = Vec::new();
        let (mut size, mut follows_turn) = (0, false);
        for (index, step) in steps.iter().enumerate() {
            let part = match &step.body {
                Body::Leg(leg) => {
                    let turns = begins_with_turn(&steps[index..]);
                    let pattern = self.leg(leg, turns, std::mem::replace(&mut follows_turn, turns));
                    if step.is_optional { pattern.optional() } else { pattern }
                }
                Body::Group { count, alternatives } => {
                    let options = alternatives.iter().map(|steps| self.sequence(steps));
                    let body =
                        within_limit(Pattern::either(options.collect::<Result<Vec<_>, _>>()?))?;
                    if step.is_optional {
                        afresh(&body, *count)?
                    } else {
                        self.identically(&body, *count)?
                    }
                }
            };
            size += part.size();
            if size > MAX_LEGS {
                return Err(TooLarge);
            }
            match parts.last().and_then(|last| self.fused(last, &part)) {
                Some(both) => *parts.last_mut().expect("it was just looked at") = both,
                None => parts.push(part),
            }
        }
        Ok(Pattern::sequence(parts))
    }

    /// A turn at a right angle and the leap after it, as one leap, which has faster strategies.
    ///
    /// The corner is inside the bounding rectangle whenever the end is.
    fn fused(&self, first: &Pattern, second: &Pattern) -> Option<Pattern> {
        let (Pattern::Leg(turn), Pattern::Leg(leap)) = (first, second) else { return None };
        let is_on_axis =
            |leg: &Leg, axis: fn(&Way) -> i8| leg.ways.iter().all(|way| axis(way) == 0);
        let axes: [fn(&Way) -> i8; 2] = [|way| way.offset.ahead, |way| way.offset.aside];
        let is_corner = [[0, 1], [1, 0]]
            .iter()
            .any(|&[a, b]| is_on_axis(turn, axes[a]) && is_on_axis(leap, axes[b]));
        let is_plain =
            leap.repeats == (1, 1) && leap.passing == Passing::Anything && leap.screen.is_none();
        if turn.landing != Landing::Turn || !is_corner || !is_plain || self.minds_turns {
            return None;
        }
        let ways = turn.ways.iter().flat_map(|out| {
            leap.ways.iter().map(move |on| {
                let passed = on.routes[0].iter().map(|&cell| out.offset.plus(cell));
                Way {
                    offset: out.offset.plus(on.offset),
                    routes: vec![out.routes[0].iter().copied().chain(passed).collect()],
                }
            })
        });
        Some(Leg { ways: ways.collect(), ..Leg::clone(leap) }.into())
    }

    /// `body` repeated with the same displacements each time.
    fn identically(&self, body: &Pattern, count: Count) -> Lowered {
        let (least, most) = match count {
            Count::Number(1) | Count::Between(1, 1) => return Ok(body.clone()),
            Count::Number(times) => (times, Some(times)),
            Count::Between(least, most) => (least, Some(most)),
            Count::Any => (1, None),
        };
        if let Pattern::Leg(leg) = body
            && leg.conditions.is_empty()
            && leg.screen.is_none()
            && !leg.must_capture()
            && (leg.repeats == (1, 1) || leg.repeats == (1, self.reach()) && least == 1)
        {
            let most = if leg.repeats.1 > 1 { None } else { most };
            let repeats = (least, most.unwrap_or(u8::MAX).min(self.reach()));
            return Ok(Leg { repeats, ..Leg::clone(leg) }.into());
        }
        let mut options = Vec::new();
        let mut size = 0;
        for (_, same) in
            self.by_displacements(body)?.into_iter().filter(|(legs, _)| !legs.is_empty())
        {
            let once = Pattern::either(same);
            size += once.size() * usize::from(most.unwrap_or(2));
            if size > MAX_LEGS {
                return Err(TooLarge);
            }
            options.push(match most {
                Some(most) => between(&once, least, most),
                None => Pattern::sequence([once.clone(), once.repeated()]),
            });
        }
        Ok(Pattern::either(options))
    }

    /// Splits a pattern into parts that each have fixed displacements.
    fn by_displacements(
        &self,
        pattern: &Pattern,
    ) -> Result<BTreeMap<Vec<Offset>, Vec<Pattern>>, TooLarge> {
        let mut found: Vec<(Vec<Offset>, Pattern)> = Vec::new();
        match pattern {
            Pattern::Leg(leg) => {
                for way in &leg.ways {
                    for times in leg.repeats.0..=leg.repeats.1 {
                        let total = way.offset.times(times as i8);
                        let fixed = || Leg {
                            ways: vec![way.clone()],
                            repeats: (times, times),
                            ..Leg::clone(leg)
                        };
                        found.extend(self.fits(total).then(|| (vec![total], fixed().into())));
                    }
                }
            }
            Pattern::Either(options) => {
                for option in options {
                    let parts = self.by_displacements(option)?.into_iter();
                    found.extend(parts.map(|(legs, same)| (legs, Pattern::either(same))));
                }
            }
            Pattern::Sequence(parts) => {
                found.push((Vec::new(), Pattern::NOTHING));
                for part in parts {
                    let nexts = self.by_displacements(part)?;
                    if found.len() * nexts.len() > MAX_LEGS {
                        return Err(TooLarge);
                    }
                    let extend = |(before, so_far): &(Vec<Offset>, Pattern)| {
                        let joined = |(legs, same): (&Vec<Offset>, &Vec<Pattern>)| {
                            (
                                [&before[..], legs].concat(),
                                Pattern::sequence([so_far.clone(), Pattern::either(same.clone())]),
                            )
                        };
                        nexts.iter().map(joined).collect::<Vec<_>>()
                    };
                    found = found.iter().flat_map(extend).collect();
                }
            }
            Pattern::Repeat(_) => return Err(TooLarge),
        }
        if found.iter().map(|(_, pattern)| pattern.size()).sum::<usize>() > MAX_LEGS {
            return Err(TooLarge);
        }
        let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (legs, pattern) in found {
            grouped.entry(legs).or_default().push(pattern);
        }
        Ok(grouped)
    }

    /// The most repetitions that any displacement can make on this board.
    pub(super) fn reach(&self) -> u8 {
        self.board.reach()
    }

    /// Whether some player has room for `offset`.
    pub(super) fn fits(&self, offset: Offset) -> bool {
        offset.length() <= self.reach() as i8
            && self.facings.iter().any(|&facing| {
                let [down, right] = offset.on_board(facing);
                down.unsigned_abs() < self.board.rows && right.unsigned_abs() < self.board.columns
            })
    }
}

fn within_limit(pattern: Pattern) -> Lowered {
    if pattern.size() > MAX_LEGS { Err(TooLarge) } else { Ok(pattern) }
}

/// A group after `†`, which chooses anew each time and may be left out.
fn afresh(body: &Pattern, count: Count) -> Lowered {
    let (least, most) = match count {
        Count::Any => return Ok(body.clone().repeated()),
        Count::Number(most) => (1, most),
        Count::Between(least, most) => (least, most),
    };
    match body.size() * usize::from(most) {
        0 => Ok(Pattern::NOTHING),
        size if size > MAX_LEGS => Err(TooLarge),
        _ => Ok(between(body, least, most).optional()),
    }
}

fn between(body: &Pattern, least: u8, most: u8) -> Pattern {
    let more = (least..most)
        .fold(Pattern::NOTHING, |rest, _| Pattern::sequence([body.clone(), rest]).optional());
    Pattern::sequence(std::iter::repeat_n(body.clone(), least.into()).chain([more]))
}
