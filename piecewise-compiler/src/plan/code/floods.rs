//! Moves a whole set of pieces along a line, with no table and no branch.

use std::array::from_fn;

use piecewise_runtime::native::Cells as _;

use super::Code;
use crate::plan::{Hurdle, Line, Step};
use crate::program::{Bits, Cells, Expr, Int, Word};

/// How many lines an [`Expr::Fan`] holds.
const FAN: usize = 4;

impl Code<'_> {
    /// `cells` moved by `step`. The result may hold bits that are no cell's.
    pub(super) fn shift(&self, cells: &Cells, step: Step) -> Cells {
        if self.plan.rules.board.is_wrapped() {
            return self.step(cells, step);
        }
        let Some(shift) = self.plan.layout.shift(step) else { return Cells::none() };
        (cells & shift.mask.map_or(Cells::all(), Cells::from)).shifted(shift.by)
    }

    /// The cells one `step` from `from`.
    pub(super) fn step(&self, from: &Cells, step: Step) -> Cells {
        let layout = &self.plan.layout;
        Cells::union(
            layout
                .unwrapped(step)
                .into_iter()
                .map(|step| from.shifted(layout.distance(step)) & layout.onto(step)),
        )
    }

    /// Where any of `lines` leads from `from` over `empty` cells.
    pub(super) fn spread(&mut self, from: Cells, lines: &[Line], empty: &Cells) -> Cells {
        let from = self.bind("sources", from);
        Cells::union(lines.iter().map(|&line| self.along(&from, line, empty)))
    }

    /// Where `line` leads from `from`, the first piece on it included. A hopper's line must be whole.
    pub(super) fn along(&mut self, from: &Cells, line: Line, empty: &Cells) -> Cells {
        let Line { step, repeats: (least, most), hurdle } = line;
        let longest = self.plan.layout.longest(step);
        if self.plan.rules.board.is_wrapped() {
            return self.along_stepwise(
                from,
                Line { repeats: (least, most.min(longest)), ..line },
                empty,
            );
        }
        let whole = |from: &Cells| self.flood(from, step, longest.next_power_of_two(), empty);
        match hurdle {
            Hurdle::None => {}
            Hurdle::Anywhere => return whole(&(whole(from) & !empty)),
            Hurdle::Last => return self.step(&(whole(from) & !empty), step),
            Hurdle::First => return whole(&(self.step(from, step) & !empty)),
        }
        let from = (1..least.min(longest + 1))
            .fold(from.clone(), |from, _| self.step(&from, step) & empty);
        if most >= longest {
            return whole(&from);
        }
        let range = most - least + 1;
        let mut lengths = (0..u8::BITS).rev().map(|power| range & 1 << power).filter(|&it| it > 0);
        let first = self.flood(&from, step, lengths.next().unwrap_or(1), empty);
        lengths.fold(first, |near, length| {
            let near = self.bind("near", near);
            self.flood(&(&near & empty), step, length, empty) | near
        })
    }

    /// Where edges are joined, steps cannot be doubled.
    fn along_stepwise(&mut self, from: &Cells, line: Line, empty: &Cells) -> Cells {
        let (least, most) = line.repeats;
        if line.repeats == (1, 1) {
            return self.step(from, line.step);
        }
        let (reached, next): (Cells, Cells) =
            (self.variable("reached", Cells::none()), self.variable("next", from));
        self.count([1.into(), Int::from(most) + 1], |code, length| {
            code.assign(&next, code.step(&next, line.step));
            code.add(&reached, next.when(!length.less(least)));
            code.assign(&next, &next & empty);
        });
        reached
    }

    /// The union of where each line leads from its pieces.
    pub(super) fn along_all(&mut self, mut lines: Vec<(Line, Cells)>, empty: &Cells) -> Cells {
        let mut reached = Cells::none();
        for is_leap in [true, false] {
            let fits = |(line, from): &&(Line, Cells)| {
                line.is_leap() == is_leap
                    && self.suits_a_fan(*line)
                    && lines.contains(&(line.reversed(), from.clone()))
            };
            let upward: Vec<_> = lines.iter().filter(fits).cloned().collect();
            for fan in upward.chunks(FAN).filter(|fan| fan.len() > 1) {
                reached = reached | self.fan(fan, empty);
                lines.retain(|(line, from)| {
                    ![*line, line.reversed()]
                        .iter()
                        .any(|&line| fan.contains(&(line, from.clone())))
                });
            }
        }
        reached | Cells::union(lines.iter().map(|(line, from)| self.along(from, *line, empty)))
    }

    /// Whether it leads up the bits of one whole word, by one step or as far as the edge.
    fn suits_a_fan(&self, line: Line) -> bool {
        let (layout, (least, most)) = (&self.plan.layout, line.repeats);
        layout.word() == Word::Narrow(64)
            && !layout.board.is_wrapped()
            && (line.hurdle, least) == (Hurdle::None, 1)
            && (most == 1 || most >= layout.longest(line.step))
            && layout.onto(line.step).any()
            && layout.distance(line.step) > 0
    }

    fn fan(&self, lines: &[(Line, Cells)], empty: &Cells) -> Cells {
        let layout = &self.plan.layout;
        let lanes =
            |lane: &dyn Fn(Line) -> u64| from_fn(|at| lines.get(at).map_or(0, |it| lane(it.0)));
        let source = |at: usize| match lines.get(at) {
            _ if at == FAN => empty.expr(),
            Some((_, from)) => from.expr(),
            None => Cells::none().expr(),
        };
        let lengths = lines.iter().map(|(line, _)| line.repeats.1.min(layout.longest(line.step)));
        Cells::new(Expr::Fan {
            sets: from_fn(source),
            by: lanes(&|line| layout.distance(line.step).unsigned_abs().into()),
            most: lengths.max().unwrap_or(1).next_power_of_two(),
            onto: [
                lanes(&|line| layout.onto(line.step).0[0]),
                lanes(&|line| layout.onto(line.reversed().step).0[0]),
            ],
        })
    }

    fn flood(&self, from: &Cells, step: Step, most: u8, empty: &Cells) -> Cells {
        let (by, onto) = (self.plan.layout.distance(step), self.plan.layout.onto(step));
        if most == 1 || onto == Bits::NONE || from.is_nothing() {
            return self.step(from, step);
        }
        Cells::new(Expr::Flood { sets: [from.expr(), empty.expr()], by, most, onto })
    }
}
