//! The patterns that are nothing more than leaps, rides and simple hops, which sets and tables can express.

use super::{Layout, Verdict, may_leave_trail, require};
use crate::rules::{
    Kind, Landing, Offset, Passing, Pattern, Piece, PromotionRule, Rules, Screen, Test, Way,
};

/// One displacement, repeated over empty cells, that ends on an empty cell or on any enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray {
    pub step: Offset,
    /// The fewest and the most repetitions.
    pub repeats: (u8, u8),
    pub hurdle: Hurdle,
    pub is_quiet: bool,
    pub captures: bool,
    pub is_first_move: bool,
}

impl Ray {
    /// Whether it is best taken one length at a time.
    pub fn is_short(&self) -> bool {
        self.repeats.1 <= 3 && self.hurdle == Hurdle::None
    }

    /// Whether a flood can follow it.
    pub fn floods(&self, layout: &Layout) -> bool {
        // Either way round, for players who face sideways.
        let [ahead, aside] = [self.step.ahead, self.step.aside];
        let longest = layout.longest([ahead, aside]).max(layout.longest([aside, ahead]));
        self.hurdle == Hurdle::None || self.repeats.1 >= longest
    }

    /// A ray for each of its lengths, with the whole displacement.
    pub fn lengths(self) -> impl Iterator<Item = (Offset, Self)> {
        (self.repeats.0..=self.repeats.1).map(move |times| {
            (self.step.times(times as i8), Self { repeats: (times, times), ..self })
        })
    }
}

/// Whether a ray must pass one piece, of any kind, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hurdle {
    None,
    Anywhere,
    /// On the landing before the last.
    Last,
    /// On the first landing. This is `Last` as the victim sees it.
    First,
}

/// The rays that make up `pattern`, if that is all there is to it.
pub fn of(rules: &Rules, piece: &Piece, pattern: &Pattern) -> Verdict<Vec<Ray>> {
    let Pattern::Leg(leg) = pattern else { return Err("has several legs".into()) };
    let Landing::Cell { is_quiet, victims, .. } = &leg.landing else {
        return Err("takes en passant".into());
    };
    let captures = !victims.is_empty();
    let may_jump_on = rules.promotion == PromotionRule::Continues
        && piece.promotions.iter().any(|&to| rules.piece(to).chains().next().is_some());
    // A set knows a trail only as the straight line between a move's ends.
    let crosses_a_line = |way: &Way| {
        *way == Way::direct(way.offset) && (leg.repeats.1 == 1 || way.offset.is_straight())
    };
    let hurdle = match &leg.screen {
        None => Hurdle::None,
        Some(Screen { count: 1, kind, is_far, is_taken: false })
            if leg.repeats.0 == 2 && *kind == Kind::of(rules.pieces.len(), |_, _, _| true) =>
        {
            if *is_far {
                Hurdle::Anywhere
            } else {
                Hurdle::Last
            }
        }
        Some(_) => return Err("takes its hurdle, or is particular about it".into()),
    };
    require(leg.passing == Passing::Anything, "minds the cells that it passes")?;
    require(!leg.is_strike, "strikes without moving")?;
    require(leg.tests.iter().all(|test| *test == Test::Unmoved), "has a condition")?;
    require(
        !captures || *victims == Kind::enemies(rules.pieces.len()),
        "does not take just any enemy",
    )?;
    require(!captures || !may_jump_on, "may promote and jump on")?;
    require(
        !may_leave_trail(rules, piece) || leg.ways.iter().all(crosses_a_line),
        "leaves a bent trail",
    )?;
    let ray = |way: &Way| Ray {
        step: way.offset,
        repeats: leg.repeats,
        hurdle,
        is_quiet: *is_quiet,
        captures,
        is_first_move: !leg.tests.is_empty(),
    };
    Ok(leg.ways.iter().map(ray).collect())
}
