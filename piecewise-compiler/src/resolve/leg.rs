//! The meaning of one leg of notation.

use piecewise_runtime::engine::Playable;

use super::{Translator, directions};
use crate::rules::{Condition, Landing, Leg, Passing, Pattern, Screen, Set, Way};
use crate::syntax::notation::{self, Distance, Filter};

impl Translator<'_> {
    pub(super) fn leg(&self, written: &notation::Leg, turns: bool, follows_turn: bool) -> Pattern {
        let mut leg = self.travel(written);
        let is_chequered = self.board.playable != Playable::All && !turns && !follows_turn;
        let least_passed = match leg.passing {
            Passing::Hurdles(count, _) => count.into(),
            Passing::Victim(_) => 1,
            Passing::Anything | Passing::Nothing => 0,
        };
        leg.ways.retain(|way| {
            self.fits(way.offset.times(leg.repeats.0 as i8))
                && way.routes[0].len() >= least_passed
                && !(is_chequered && way.offset.changes_colour())
        });
        if leg.passing == Passing::Nothing && leg.ways.iter().all(|way| way.routes[0].is_empty()) {
            leg.passing = Passing::Anything;
        }
        if turns {
            return Leg { landing: Landing::Turn, ..leg }.into();
        }
        leg.landing = self.landing(written);
        leg.conditions = self.conditions(written, &leg.landing);
        leg.is_strike = written.strike.is_some();

        let lacks_victim = written.must_capture() && leg.victims().next().is_none();
        let needs_enemy = leg.crossers().next().is_some() && self.facings.len() == 1;
        if lacks_victim || needs_enemy || leg.kinds().any(Set::is_nothing) {
            Pattern::IMPOSSIBLE
        } else if written.locust.is_some() && written.is_rider() {
            taking_on_each_repetition(&leg)
        } else if written.jumps_victim && !leg.takes_aside() && leg.screen.is_none() {
            self.jumping_its_victim(leg)
        } else {
            leg.into()
        }
    }

    /// The displacements, and what lies on the way.
    fn travel(&self, written: &notation::Leg) -> Leg {
        let hurdles = || self.kind(&written.hopped);
        let passing = match (written.hops, &written.locust) {
            (0, None) if written.leaps => Passing::Anything,
            (0, None) => Passing::Nothing,
            (0, Some(_)) => Passing::Victim(self.victims(written)),
            (count, _) => Passing::Hurdles(count, hurdles()),
        };
        let units = directions::units(&self.board, written);
        let straight = |least: u8, most: u8| -> Vec<Way> {
            let distances = least..=most.min(self.reach());
            distances
                .flat_map(|distance| {
                    units.iter().map(move |&unit| directions::straight(unit, distance as i8))
                })
                .collect()
        };
        let (steps, any) = (Leg::leap(straight(1, 1)), (1, self.reach()));
        let repeats = if written.repeats && written.locust.is_none() { any } else { (1, 1) };
        let screen =
            |count, kind, is_taken| Some(Screen { count, kind, is_far: written.is_far, is_taken });
        match (written.distance, passing) {
            (None, Passing::Nothing) => Leg { repeats: any, ..steps },
            (None, Passing::Anything) => Leg::leap(straight(1, u8::MAX)),
            (None, Passing::Hurdles(count, kind)) => Leg {
                repeats: (count.saturating_add(1), any.1),
                screen: screen(count, kind, false),
                ..steps
            },
            (None, Passing::Victim(kind)) => {
                Leg { repeats: (2, any.1), screen: screen(1, kind, true), ..steps }
            }
            (Some(Distance::Straight(least, most)), Passing::Nothing) if !written.repeats => {
                Leg { repeats: (least, most.min(any.1)), ..steps }
            }
            (Some(Distance::Straight(least, most)), passing) => {
                Leg { repeats, passing, ..Leg::leap(straight(least, most)) }
            }
            (Some(Distance::Pair(first, second)), passing) => {
                let ways = directions::bent(
                    &self.board,
                    written,
                    [first as i8, second as i8],
                    passing == Passing::Anything,
                );
                Leg { repeats, passing, ..Leg::leap(ways) }
            }
        }
    }

    fn landing(&self, written: &notation::Leg) -> Landing {
        if written.locust.is_some() {
            return Landing::empty();
        }
        let victims = self.victims(written);
        if written.crossed.is_some() && written.must_capture() {
            return Landing::Trail(victims);
        }
        let ends_move = !written.must_capture() && !victims.is_nothing();
        Landing::Cell { is_quiet: !written.must_capture(), victims, ends_move }
    }

    fn conditions(&self, written: &notation::Leg, landing: &Landing) -> Vec<Condition> {
        let enemies = |filter: &Filter| {
            let admits = self.admits(filter);
            Set::of_pieces(self.vocabulary.count(), |is_own, is_unmoved, piece| {
                !is_own && admits(is_own, is_unmoved, piece)
            })
        };
        let conditions = [
            written.is_first_move.then_some(Condition::FirstMove),
            written.is_away.then_some(Condition::Away),
            written.is_dark.map(Condition::EndsOnDark),
            written.beside.as_ref().map(|filter| Condition::Beside(self.kind(filter))),
            written
                .crossed
                .as_ref()
                .filter(|_| !matches!(landing, Landing::Trail(_)))
                .map(|filter| Condition::Crossed(enemies(filter))),
            written.towards.as_ref().map(|filter| Condition::Towards(enemies(filter))),
        ];
        conditions.into_iter().flatten().collect()
    }

    /// The pieces that a leg may remove.
    fn victims(&self, written: &notation::Leg) -> Set {
        let crosser =
            written.crossed.as_ref().filter(|_| written.must_capture() && written.locust.is_none());
        let filters = || {
            [&written.capture, &written.locust, &written.strike]
                .into_iter()
                .flatten()
                .chain(crosser)
        };
        let takes_friends = crosser.is_none() && filters().any(|filter| filter.friend);
        let wanted: Vec<_> = filters().map(|filter| self.admits(filter)).collect();
        let spared = written.quiet.as_ref().map(|filter| self.admits(filter));
        Set::of_pieces(self.vocabulary.count(), |is_own, is_unmoved, piece| {
            (!is_own || takes_friends && !self.vocabulary.is_royal(piece))
                && wanted.iter().all(|admits| admits(is_own, is_unmoved, piece))
                && !spared.as_ref().is_some_and(|admits| admits(is_own, is_unmoved, piece))
        })
    }

    fn kind(&self, filter: &Filter) -> Set {
        Set::of_pieces(self.vocabulary.count(), self.admits(filter))
    }

    /// Tells whether a piece passes `filter`, given if it is own, if it is unmoved, and its type.
    fn admits(&self, filter: &Filter) -> impl Fn(bool, bool, u8) -> bool {
        let mut is_named = [filter.names.is_empty(); 256];
        for piece in filter.names.iter().flat_map(|name| self.vocabulary.matching(&name.value)) {
            is_named[usize::from(piece)] = true;
        }
        move |is_own, is_unmoved, piece| {
            (filter.friend == filter.enemy || filter.friend == is_own)
                && (is_unmoved || !filter.unmoved)
                && is_named[usize::from(piece)]
        }
    }

    /// The quiet moves of `leg`, and for each capture one more repetition, over the victim.
    fn jumping_its_victim(&self, leg: Leg) -> Pattern {
        let Landing::Cell { is_quiet, victims, .. } = leg.landing.clone() else {
            return leg.into();
        };
        let quiet = Leg { landing: Landing::empty(), ..leg };
        let jump = Leg {
            repeats: (quiet.repeats.0 + 1, (quiet.repeats.1 + 1).min(self.reach())),
            screen: Some(Screen { count: 1, kind: victims.clone(), is_far: false, is_taken: true }),
            ..quiet.clone()
        };
        Pattern::either(
            [is_quiet.then_some(quiet), (!victims.is_nothing()).then_some(jump)]
                .into_iter()
                .flatten()
                .map(Pattern::from),
        )
    }
}

/// A rider with `^`, whose other conditions apply to its last repetition only.
fn taking_on_each_repetition(leg: &Leg) -> Pattern {
    Pattern::either(leg.ways.iter().map(|way| {
        let last = Leg { ways: vec![way.clone()], ..leg.clone() };
        // `(away)` is about the leg before the rider.
        let conditions = last
            .conditions
            .iter()
            .filter(|&condition| *condition == Condition::Away)
            .cloned()
            .collect();
        let earlier = Pattern::from(Leg { conditions, ..last.clone() });
        if last.is_strike {
            last.into()
        } else if earlier == last.clone().into() {
            // Any landing can then be the last, so the piece can promote on it.
            Pattern::sequence([earlier.clone(), earlier.repeated()])
        } else {
            Pattern::sequence([earlier.repeated(), last.into()])
        }
    }))
}
