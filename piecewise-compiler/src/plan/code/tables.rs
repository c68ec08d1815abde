//! Looks up where lines lead from one cell. A ride takes no loop; see [`Expr::Ride`].
//!
//! [`Expr::Ride`]: crate::program::Expr::Ride

use super::Code;
use crate::budget::spend;
use crate::plan::lines::opposite;
use crate::plan::recipes::{directions, stretches};
use crate::plan::{Gate, Hurdle, Line, Recipe, Step};
use crate::program::{Bool, Cells, Int};

/// A piece that follows some lines, and what is in its way.
pub struct Course<'a> {
    pub from: &'a Int,
    pub gate: &'a Gate,
    pub blockers: Cells,
    /// Those of them that it may hop.
    pub hurdles: Cells,
    /// The cells on which it must end a slide.
    pub halts: Cells,
}

impl<'a> Course<'a> {
    pub fn bare(from: &'a Int, gate: &'a Gate, blockers: &Cells) -> Self {
        Self { from, gate, blockers: blockers.clone(), hurdles: Cells::all(), halts: Cells::none() }
    }
}

impl Code<'_> {
    /// Where `lines` lead from `from` on an empty board.
    pub(super) fn open(&mut self, from: &Int, lines: &[Line]) -> Cells {
        self.open_past(from, &Gate::default(), lines)
    }

    /// Where `lines` lead from `from`, the first of `blockers` on each included.
    pub(super) fn reach(&mut self, from: &Int, lines: &[Line], blockers: &Cells) -> Cells {
        self.follow(&Course::bare(from, &Gate::default(), blockers), lines)
    }

    /// Entry `index` of a table.
    pub(super) fn look_up(&mut self, recipe: Recipe, index: &Int) -> Cells {
        let layout = &self.plan.layout;
        spend(20 + recipe.size());
        self.set_at(recipe, |recipe| recipe.table(layout), index)
    }

    fn open_past(&mut self, from: &Int, gate: &Gate, lines: &[Line]) -> Cells {
        if lines.is_empty() {
            return Cells::none();
        }
        self.look_up(Recipe::Landings(gate.clone(), vec![lines.to_vec()]), from)
    }

    /// The cells at some displacements from `from`.
    pub(super) fn offsets(&mut self, from: &Int, steps: &[Step]) -> Cells {
        self.look_up(Recipe::Offsets(steps.to_vec()), from)
    }

    /// Where `lines` lead on a course, if its gate is open.
    pub(super) fn follow(&mut self, course: &Course, lines: &[Line]) -> Cells {
        let (leaps, mut rides): (Vec<Line>, Vec<Line>) =
            lines.iter().partition(|line| line.is_leap() && line.hurdle == Hurdle::None);
        let leaps = self.open_past(course.from, course.gate, &leaps);
        let rides = std::iter::from_fn(|| {
            let line = rides.pop()?;
            spend(rides.len() / 8);
            let back = Line { step: opposite(line.step), ..line };
            let back = rides.iter().position(|other| *other == back).map(|at| rides.remove(at));
            let pair: Vec<Line> = [line].into_iter().chain(back).collect();
            let [ends, _] = self.ride(course, &pair);
            Some(ends)
        });
        Cells::union([leaps].into_iter().chain(rides)).when(self.is_open(course))
    }

    pub(super) fn is_open(&mut self, Course { from, gate, blockers, halts, .. }: &Course) -> Bool {
        let passed =
            if halts.is_nothing() { Cells::none() } else { self.offsets(from, &gate.passed) };
        !(self.offsets(from, &gate.empty) & blockers | passed & halts).any()
    }

    /// The ends and the hurdles of one line, with or without its opposite.
    pub(super) fn ride(&mut self, course: &Course, lines: &[Line]) -> [Cells; 2] {
        let Course { from, gate, blockers, hurdles, halts } = course;
        let (layout, line) = (&self.plan.layout, lines[0]);
        if layout.board.is_wrapped() {
            let each = lines.iter().map(|&line| self.ride_round(from, line, &(blockers | halts)));
            return [Cells::union(each), Cells::none()];
        }
        // Bits rise in reading order.
        let side = |is_above: bool| -> Vec<Line> {
            lines.iter().filter(|it| (it.step > [0, 0]) == is_above).map(|it| it.path()).collect()
        };
        let (below, above) = (side(false), side(true));
        let sides = if lines.len() == 1 {
            [below, above].map(|lines| self.open_past(from, gate, &lines))
        } else {
            let pairs = Recipe::Landings((*gate).clone(), vec![below, above]);
            [0, 1].map(|side| self.look_up(pairs.clone(), &(*from * 2 + side)))
        };
        let fewest = if line.hurdle == Hurdle::None { 1 } else { 2 };
        let far_enough =
            if line.repeats.0 > fewest { self.open_past(from, gate, lines) } else { Cells::all() };
        if line.hurdle == Hurdle::None {
            return [(blockers | halts).ride(&sides) & far_enough, Cells::none()];
        }
        let sides = sides.map(|side| self.bind("side", side));
        let near = self.bind("near", blockers.ride(&sides));
        let mut hopped = &near & blockers & hurdles;
        if line.hurdle == Hurdle::First {
            let steps: Vec<Line> = lines.iter().map(|line| Line::leap(line.step)).collect();
            hopped = hopped & self.open_past(from, gate, &steps);
        }
        let hopped = self.bind("hopped", hopped);
        let ends = if line.hurdle == Hurdle::Last {
            let by = layout.distance(line.step).abs();
            hopped.shifted(-by) & &sides[0] | hopped.shifted(by) & &sides[1]
        } else {
            (blockers ^ &hopped).ride(&sides) ^ near
        };
        let unhalted = if halts.is_nothing() { Cells::all() } else { halts.ride(&sides) };
        [ends & far_enough & unhalted, hopped]
    }

    /// A ride where edges are joined, which is one ride for each stretch between them.
    fn ride_round(&mut self, from: &Int, line: Line, blockers: &Cells) -> Cells {
        let layout = &self.plan.layout;
        if line.repeats.0 > 1 {
            return self.along(&from.only(), line, &!blockers);
        }
        let count = layout.cells.iter().map(|&cell| stretches(layout, cell, line).len()).max();
        (0..count.unwrap_or(0)).fold(Cells::none(), |near, index| {
            let mut sides = [Cells::none(), Cells::none()];
            sides[usize::from(line.step > [0, 0])] =
                self.look_up(Recipe::Stretch(line, index), from);
            let near = self.bind("near", near);
            blockers.ride(&sides).when(!(&near & blockers).any()) | near
        })
    }

    /// The cells beyond `start`, in the direction from `first` to `second`; none if that is not
    /// along a row, a column or a diagonal.
    pub(super) fn beyond(&mut self, [first, second]: [&Int; 2], start: &Int) -> Cells {
        let layout = &self.plan.layout;
        let pair = first * layout.width() + second;
        let direction = self.named_number_at("directions", || directions(layout), &pair);
        self.look_up(Recipe::Beyond, &(start * 9 + direction))
    }

    /// The cells strictly between two on one row, column or diagonal.
    pub(super) fn between(&mut self, first: &Int, second: &Int) -> Cells {
        self.beyond([first, second], first) & self.beyond([second, first], second)
    }

    /// The rectangle with two given corners.
    pub(super) fn span(&mut self, first: &Int, second: &Int) -> Cells {
        [0, 1, 2, 3].map(Recipe::Half).into_iter().fold(Cells::all(), |span, half| {
            span & (self.look_up(half.clone(), first) | self.look_up(half, second))
        })
    }
}
