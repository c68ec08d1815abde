//! Follows links between cells: to neighbours, through groups, and along listed lines.
//!
//! Links are only a table. Those that fall into a few shifts, as neighbours do on any regular board,
//! move a whole set at once.

use std::collections::BTreeMap;

use piecewise_runtime::Cell;
use piecewise_runtime::native::Cells as _;

use super::{Code, LastMove};
use crate::budget::spend;
use crate::plan::Recipe;
use crate::program::{Bits, Cells, Int};
use crate::rules::{Lines, Links};

/// With more shifts and more classes than this, each member is looked up.
const MAX_TERMS: usize = 40;

impl Code<'_> {
    /// All the cells that are linked to one of `from`.
    pub(super) fn linked(&mut self, links: &Links, from: &Cells) -> Cells {
        let (layout, from) = (&self.plan.layout, self.bind("from", from.clone()));
        let shifts = layout.shifts(links.pairs(&layout.board));
        let mut classes: BTreeMap<Bits, Bits> = BTreeMap::new();
        for &cell in &layout.cells {
            let linked = layout.of(links.of(&layout.board, cell).cells());
            layout.add(classes.entry(linked).or_insert(Bits::NONE), [cell]);
        }
        if shifts.len().min(classes.len()) > MAX_TERMS {
            self.gather("cell", &from, |code, cell| {
                code.look_up(Recipe::Links(links.clone()), &cell)
            })
        } else if classes.len() < shifts.len() {
            Cells::union(
                classes
                    .into_iter()
                    .map(|(linked, class)| Cells::from(linked).when((&from & class).any())),
            )
        } else {
            let term = |(by, sources): (i32, Bits)| {
                let strays = ((layout.playable & !sources).shifted(by) & layout.playable).any();
                if strays { &from & sources } else { from.clone() }.shifted(by)
            };
            Cells::union(shifts.into_iter().map(term)) & layout.playable
        }
    }

    /// Where the pieces on `from` come to, each by its route.
    pub(super) fn carried(&self, routes: &[(Cell, Cell)], from: &Cells) -> Cells {
        let shifts = self.plan.layout.shifts(routes.iter().copied());
        Cells::union(shifts.into_iter().map(|(by, sources)| (from & sources).shifted(by)))
    }

    /// Those of `inner` that are goals, or lead to one over others of `inner`.
    pub(super) fn joined(&mut self, links: &Links, inner: &Cells, goals: &Cells) -> Cells {
        let (inner, goals) = (self.bind("inner", inner.clone()), self.bind("goals", goals.clone()));
        let first = (self.linked(links, &goals) | &goals) & &inner;
        let found: Cells = self.variable("joined", first);
        self.repeat(|code| {
            let more = code.linked(links, &found) & &inner & !&found;
            let more = code.bind("more", more);
            code.break_if(!more.any());
            code.add(&found, more);
        });
        found
    }

    /// How many groups `cells` fall into, or `enough` if that is fewer.
    pub(super) fn groups(&mut self, links: &Links, cells: Cells, enough: i32) -> Int {
        let (rest, count): (Cells, Int) =
            (self.variable("rest", cells), self.variable("groups", 0));
        self.repeat(|code| {
            code.break_if(!rest.any());
            code.assign(&count, &count + 1);
            code.break_if(!count.less(enough));
            let group = code.joined(links, &rest, &rest.lowest().only());
            code.remove(&rest, group);
        });
        count
    }

    /// The cells of the lines that lie wholly in `cells`; without `is_whole`, just one of each.
    pub(super) fn aligned(&mut self, lines: &Lines, cells: &Cells, is_whole: bool) -> Cells {
        let (layout, cells) = (&self.plan.layout, self.bind("members", cells.clone()));
        // Lines of one shape are tested together, from their lowest bits.
        let mut shapes: BTreeMap<Vec<i32>, Bits> = BTreeMap::new();
        for line in lines.iter() {
            spend(2 * line.len());
            let mut bits: Vec<u32> = line.iter().map(|&cell| layout.bit(cell)).collect();
            bits.sort_unstable();
            let shape = bits.iter().map(|bit| (bit - bits[0]).cast_signed()).collect();
            *shapes.entry(shape).or_insert(Bits::NONE) |= Bits::only(bits[0]);
        }
        Cells::union(shapes.into_iter().map(|(shape, firsts)| {
            let firsts = Cells::intersection(shape.iter().map(|&by| cells.shifted(-by))) & firsts;
            let firsts = self.bind("firsts", firsts);
            if is_whole { Cells::union(shape.iter().map(|&by| firsts.shifted(by))) } else { firsts }
        }))
    }

    /// What `measure` makes of the two ends of a move by one piece that is still on the board.
    pub(super) fn measured<T: crate::program::Typed>(
        &mut self,
        LastMove { origins, mover, .. }: &LastMove,
        blank: crate::program::Value<T>,
        measure: impl FnOnce(&mut Self, [Int; 2]) -> crate::program::Value<T>,
    ) -> crate::program::Value<T> {
        self.guarded(origins.any() & !origins.several() & mover.any(), blank, |code| {
            let ends = [origins, mover].map(|cells| code.bind("end", cells.lowest()));
            measure(code, ends)
        })
    }

    /// The cells strictly between two; with `is_whole`, their row, column or diagonal.
    pub(super) fn path(&mut self, [from, to]: &[Int; 2], is_whole: bool) -> Cells {
        if is_whole {
            self.beyond([from, to], from) | self.beyond([to, from], to)
        } else {
            self.between(from, to)
        }
    }

    /// How many rows, and how many columns, the second cell lies beyond the first.
    pub(super) fn displacement(&mut self, [from, to]: [&Int; 2]) -> [Int; 2] {
        let layout = &self.plan.layout;
        let axes =
            [layout.table(0, |cell| cell.row.into()), layout.table(0, |cell| cell.column.into())];
        axes.map(|axis: Vec<u32>| {
            let side = self.number_at(axis.clone(), to) - self.number_at(axis, from);
            self.bind("side", side)
        })
    }
}
