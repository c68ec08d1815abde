//! Words that change a piece's notation, as in `Knighted Wazir`.

use super::{Body, Count, Filter, Leg, Notation, Step, begins_with_turn};
use crate::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descriptor {
    /// Adds these moves.
    Adds(&'static str),
    /// Adds these keys, with their values.
    Lines(&'static [(&'static str, &'static str)]),
    Locust,
    Zodiac,
    Slider,
    Leaper,
    Rider,
    Hopper,
}

impl Descriptor {
    pub const ALL: [(&str, Self); 12] = [
        ("Knighted", Self::Adds("~1/2")),
        ("Crowned", Self::Adds("1*")),
        ("Ordained", Self::Adds("nX")),
        ("Fortified", Self::Adds("n+")),
        ("Locust", Self::Locust),
        ("Zodiac", Self::Zodiac),
        ("Slider", Self::Slider),
        ("Leaper", Self::Leaper),
        ("Rider", Self::Rider),
        ("Hopper", Self::Hopper),
        ("Edgehog", Self::Lines(&[("keeps_to", "edge")])),
        (
            "Empowered",
            Self::Lines(&[("tags", "empowered"), ("also", "like basic own empowered at \"1+\"")]),
        ),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|(_, descriptor)| descriptor)
    }

    /// Changes `notation`, and tells whether there was anything to change. What is added is said to
    /// stand at `span`.
    pub fn apply(self, notation: &mut Notation, span: Span) -> bool {
        let written = |text: &str| Notation::placed(text, span);
        if let Self::Adds(text) = self {
            notation.extend(written(text));
            return true;
        }
        let before = notation.items.clone();
        for item in &mut notation.items {
            each_leg(&mut item.steps, &mut |leg| self.change(leg));
            let steps = &mut item.steps;
            match self {
                Self::Rider => {
                    let body = Body::Group {
                        count: Count::Any,
                        alternatives: vec![std::mem::take(steps)],
                    };
                    steps.push(Step { is_optional: false, body });
                }
                Self::Zodiac => steps.extend(written("†@1*").items.remove(0).steps),
                _ => {}
            }
        }
        notation.items != before
    }

    fn change(self, leg: &mut Leg) {
        match self {
            Self::Locust => leg.jumps_victim = true,
            Self::Slider => leg.leaps = false,
            Self::Leaper => leg.leaps = true,
            Self::Hopper if leg.locust.is_none() => leg.hops = leg.hops.max(1),
            Self::Zodiac => leg.quiet = Some(Filter::default()),
            Self::Adds(_) | Self::Lines(_) | Self::Hopper | Self::Rider => {}
        }
    }
}

pub(super) fn each_leg(steps: &mut [Step], visit: &mut dyn FnMut(&mut Leg)) {
    for index in 0..steps.len() {
        let turns = begins_with_turn(&steps[index..]);
        match &mut steps[index].body {
            // A leg that merely turns never lands, so no descriptor concerns it.
            Body::Leg(_) if turns => {}
            Body::Leg(leg) => visit(leg),
            Body::Group { alternatives, .. } => {
                for steps in alternatives {
                    each_leg(steps, visit);
                }
            }
        }
    }
}
