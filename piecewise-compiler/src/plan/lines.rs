//! Displacements, and straight lines of them.

use piecewise_runtime::engine::Facing;

use super::Layout;
use crate::budget::spend;
use crate::rules::{Offset, Stride};

/// A displacement: ahead and to the right as a player sees it, or on the board down and to the right.
pub type Step = [i8; 2];

pub fn step_of(offset: Offset) -> Step {
    [offset.ahead, offset.aside]
}

pub fn plus(a: Step, b: Step) -> Step {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1])]
}

pub fn times(step: Step, factor: u8) -> Step {
    step.map(|side| side.saturating_mul(factor.min(i8::MAX.unsigned_abs()) as i8))
}

pub fn opposite(step: Step) -> Step {
    step.map(|side| -side)
}

/// Whether it goes to a cell that touches its start.
pub fn is_unit(step: Step) -> bool {
    step.iter().all(|side| side.unsigned_abs() <= 1)
}

/// Whether a line must pass one piece, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hurdle {
    None,
    Anywhere,
    /// On the landing before the last.
    Last,
    /// On the first landing. This is `Last` as the victim sees it.
    First,
}

/// One displacement, repeated over empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub step: Step,
    /// The fewest and the most repetitions.
    pub repeats: (u8, u8),
    pub hurdle: Hurdle,
}

impl Line {
    pub fn leap(step: Step) -> Self {
        Self { step, repeats: (1, 1), hurdle: Hurdle::None }
    }

    /// From the next cell to the edge.
    pub fn whole(step: Step) -> Self {
        Self { step, repeats: (1, u8::MAX), hurdle: Hurdle::None }
    }

    /// In one order for every facing, so that what is symmetric has one body of code.
    pub fn of_strides(strides: &[Stride], facing: Facing) -> Vec<Self> {
        let line =
            |&(offset, repeats): &Stride| Self { repeats, ..Self::leap(offset.on_board(facing)) };
        spend(4 * strides.len());
        let mut lines: Vec<Self> = strides.iter().map(line).collect();
        lines.sort_unstable();
        lines
    }

    /// The same line as its far end sees it.
    pub fn reversed(self) -> Self {
        let hurdle = if self.hurdle == Hurdle::Last { Hurdle::First } else { self.hurdle };
        Self { step: opposite(self.step), hurdle, ..self }
    }

    /// All the cells that it passes or ends on.
    pub fn path(self) -> Self {
        Self { step: self.step, repeats: (1, self.repeats.1), hurdle: Hurdle::None }
    }

    pub fn is_leap(self) -> bool {
        self.repeats.1 == 1
    }

    /// Whether it is best taken one length at a time.
    pub fn is_short(self) -> bool {
        self.repeats.1 <= 3 && self.hurdle == Hurdle::None
    }

    /// Whether it slides from the next cell to the edge, which is all that pins know of.
    pub fn is_plain_slide(self, layout: &Layout) -> bool {
        let is_whole = self.repeats.0 == 1 && self.repeats.1 >= layout.longest(self.step);
        !layout.board.is_wrapped()
            && is_unit(self.step)
            && is_whole
            && self.hurdle == Hurdle::None
            && !self.is_leap()
    }

    /// Whether it is neither a leap nor a plain slide.
    pub fn is_awkward(self, layout: &Layout) -> bool {
        !self.is_leap() && !self.is_plain_slide(layout)
    }

    /// Whether a flood can follow it, whichever way its player faces.
    pub fn floods(self, layout: &Layout) -> bool {
        let longest = layout.longest(self.step).max(layout.longest([self.step[1], self.step[0]]));
        self.hurdle == Hurdle::None || self.repeats.0 == 2 && self.repeats.1 >= longest
    }

    /// A line for each of its lengths, with the whole displacement.
    pub fn lengths(self) -> impl Iterator<Item = (Step, Self)> {
        let (least, most) = self.repeats;
        (least..=most).map(move |n| (times(self.step, n), Self { repeats: (n, n), ..self }))
    }
}
