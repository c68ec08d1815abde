//! Looks up where lines lead from one cell. A ride takes no loop; see [`Expr::Ride`].
//!
//! [`Expr::Ride`]: crate::program::Expr::Ride

use piecewise_runtime::Cell;
use piecewise_runtime::native::Cells as _;

use super::Code;
use crate::plan::lines::{KING_STEPS, opposite};
use crate::plan::{Gate, Hurdle, Line, Step};
use crate::program::{Bits, Bool, Cells, Int};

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

    fn landings(&self, cell: Cell, gate: &Gate, lines: &[Line]) -> Bits {
        let layout = &self.plan.layout;
        let Some(start) = gate.opens(&layout.board, cell) else { return Bits::NONE };
        layout.of(lines.iter().flat_map(|&line| layout.landings(start, line)))
    }

    fn open_past(&mut self, from: &Int, gate: &Gate, lines: &[Line]) -> Cells {
        let table = self.plan.layout.table(Bits::NONE, |cell| self.landings(cell, gate, lines));
        self.set_at(table, from)
    }

    /// The cells at some displacements from `from`.
    pub(super) fn offsets(&mut self, from: &Int, steps: &[Step]) -> Cells {
        let layout = &self.plan.layout;
        let cells = |cell| steps.iter().filter_map(move |&step| layout.board.step(cell, step));
        self.set_at(layout.sets(cells), from)
    }

    /// Where `lines` lead on a course, if its gate is open.
    pub(super) fn follow(&mut self, course: &Course, lines: &[Line]) -> Cells {
        let (leaps, mut rides): (Vec<Line>, Vec<Line>) =
            lines.iter().partition(|line| line.is_leap() && line.hurdle == Hurdle::None);
        let mut reached = self.open_past(course.from, course.gate, &leaps);
        while let Some(line) = rides.pop() {
            let back = Line { step: opposite(line.step), ..line };
            let back = rides.iter().position(|other| *other == back).map(|at| rides.remove(at));
            let pair: Vec<Line> = [line].into_iter().chain(back).collect();
            let [ends, _] = self.ride(course, &pair);
            reached = reached | ends;
        }
        reached.when(self.is_open(course))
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
        // Bits rise in reading order.
        let side = |is_above: bool| -> Vec<Line> {
            lines.iter().filter(|it| (it.step > [0, 0]) == is_above).map(|it| it.path()).collect()
        };
        let (below, above) = (side(false), side(true));
        let sides = if lines.len() == 1 {
            [below, above].map(|lines| self.open_past(from, gate, &lines))
        } else {
            let pair = |cell| [&below, &above].map(|lines| self.landings(cell, gate, lines));
            let table = layout.table([Bits::NONE; 2], pair).concat();
            [0, 1].map(|side| self.set_at(table.clone(), &(*from * 2 + side)))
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

    /// The cells beyond `start`, in the direction from `first` to `second`; none if that is not
    /// along a row, a column or a diagonal.
    pub(super) fn beyond(&mut self, [first, second]: [&Int; 2], start: &Int) -> Cells {
        let (layout, board) = (&self.plan.layout, &self.plan.layout.board);
        let line = |cell: Cell, step: Step| {
            let next = move |&cell: &Cell| board.offset(cell, step[0], step[1]);
            std::iter::successors(next(&cell), next).filter(|&cell| board.is_playable(cell))
        };
        let width = layout.width();
        let (mut directions, mut rays) =
            (vec![0; (width * width) as usize], vec![Bits::NONE; 9 * width as usize]);
        for &cell in &layout.cells {
            let bit = layout.bit(cell);
            for (direction, step) in (1..).zip(KING_STEPS) {
                rays[(9 * bit + direction) as usize] = layout.of(line(cell, step));
                line(cell, step).for_each(|other| {
                    directions[(bit * width + layout.bit(other)) as usize] = direction;
                });
            }
        }
        let direction = self.number_at(directions, &(first * width + second));
        self.set_at(rays, &(start * 9 + direction))
    }

    /// The cells strictly between two on one row, column or diagonal.
    pub(super) fn between(&mut self, first: &Int, second: &Int) -> Cells {
        self.beyond([first, second], first) & self.beyond([second, first], second)
    }

    /// The rectangle with two given corners.
    pub(super) fn span(&mut self, first: &Int, second: &Int) -> Cells {
        let layout = &self.plan.layout;
        let halves: [fn(Cell, Cell) -> bool; 4] = [
            |a, b| a.row <= b.row,
            |a, b| a.row >= b.row,
            |a, b| a.column <= b.column,
            |a, b| a.column >= b.column,
        ];
        halves.into_iter().fold(Cells::all(), |span, is_within| {
            let table =
                layout.table(Bits::NONE, |corner| layout.set(|cell| is_within(cell, corner)));
            span & (self.set_at(table.clone(), first) | self.set_at(table, second))
        })
    }
}
