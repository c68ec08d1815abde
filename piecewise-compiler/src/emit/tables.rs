//! Tables with a set for each cell. They are filled here and emitted as byte strings, which rustc
//! reads far faster than it evaluates constants. Equal tables are shared.

use piecewise_runtime::Cell;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::sets::{number, union};
use crate::plan::{CellSet, Hurdle, Line, Plan, Word};

pub struct Tables<'a> {
    plan: &'a Plan<'a>,
    tables: Vec<Vec<u8>>,
}

impl<'a> Tables<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, tables: Vec::new() }
    }

    pub fn statics(&self) -> TokenStream {
        let statics = self.tables.iter().enumerate().map(|(index, bytes)| {
            let (name, length, bytes) =
                (format_ident!("TABLE_{index}"), bytes.len(), Literal::byte_string(bytes));
            quote!(static #name: [u8; #length] = *#bytes;)
        });
        statics.collect()
    }

    pub fn of_bytes(&mut self, bytes: Vec<u8>) -> Ident {
        let index = self.tables.iter().position(|table| *table == bytes).unwrap_or_else(|| {
            self.tables.push(bytes);
            self.tables.len() - 1
        });
        format_ident!("TABLE_{index}")
    }

    /// A table with `count` sets for each bit, one after another.
    pub fn of_sets(&mut self, count: usize, set: impl Fn(Cell, usize) -> CellSet) -> Ident {
        let layout = &self.plan.layout;
        let size = match layout.word() {
            Word::Narrow(bits) => bits as usize / 8,
            Word::Wide(words) => words as usize * 8,
        };
        let mut bytes = vec![0; layout.width() as usize * count * size];
        for cell in self.plan.rules.board.cells() {
            for index in 0..count {
                let entry = (layout.bit(cell) as usize * count + index) * size;
                for bit in set(cell, index) {
                    bytes[entry + bit as usize / 8] |= 1 << (bit % 8);
                }
            }
        }
        self.of_bytes(bytes)
    }

    /// Where `lines` lead from `from` on an empty board.
    pub fn open(&mut self, from: &TokenStream, lines: &[Line]) -> TokenStream {
        let plan = self.plan;
        let table = self.of_sets(1, |cell, _| {
            lines.iter().flat_map(|&line| landings(plan, cell, line)).collect()
        });
        quote!(Cells::at(&#table, #from))
    }

    /// Where `lines` lead from `from` through the set `occupied`, the first piece on each included.
    pub fn reach(&mut self, from: &TokenStream, lines: &[Line]) -> TokenStream {
        let (leaps, mut rides): (Vec<Line>, Vec<Line>) =
            lines.iter().partition(|line| line.is_leap());
        let mut terms: Vec<TokenStream> =
            (!leaps.is_empty()).then(|| self.open(from, &leaps)).into_iter().collect();
        while let Some(line) = rides.pop() {
            let opposite = Line { step: line.step.map(|side| -side), ..line };
            let opposite =
                rides.iter().position(|other| *other == opposite).map(|index| rides.remove(index));
            terms.push(self.ride(from, &[line].into_iter().chain(opposite).collect::<Vec<_>>()));
        }
        let terms = union(terms, quote!(Cells::NONE));
        quote!((#terms))
    }

    /// `lines` is one line, with or without its opposite.
    fn ride(&mut self, from: &TokenStream, lines: &[Line]) -> TokenStream {
        let (plan, line) = (self.plan, lines[0]);
        let nearest = |line: &Line, most: u8| Line { repeats: (1, most), ..*line };
        // Bits rise in reading order.
        let table = self.of_sets(2, |cell, side| {
            let on_side = lines.iter().filter(|line| usize::from(line.step > [0, 0]) == side);
            on_side.flat_map(|line| landings(plan, cell, nearest(line, line.repeats.1))).collect()
        });
        let sides = quote!(Cells::at(&#table, 2 * #from), Cells::at(&#table, 2 * #from + 1));
        match line.hurdle {
            Hurdle::None if line.repeats.0 == 1 => quote!(occupied.ride(#sides)),
            Hurdle::None => {
                let far_enough = self.open(from, lines);
                quote!(occupied.ride(#sides) & #far_enough)
            }
            Hurdle::Anywhere => quote!(occupied.ride_past(PLAYABLE, #sides)),
            Hurdle::First => {
                let next =
                    self.open(from, &lines.iter().map(|line| nearest(line, 1)).collect::<Vec<_>>());
                quote!(occupied.ride_past(#next, #sides))
            }
            Hurdle::Last => {
                let by = number(plan.layout.distance(line.step));
                quote!(occupied.hop(#by, #sides))
            }
        }
    }
}

/// The bits on which `line` can end, from `cell` on an empty board.
pub fn landings(
    plan: &Plan,
    cell: Cell,
    Line { step: [down, right], repeats: (least, most), .. }: Line,
) -> Vec<u32> {
    let board = &plan.rules.board;
    let next =
        |&cell: &Cell| board.offset(cell, down, right).filter(|&cell| board.is_playable(cell));
    let cells =
        std::iter::successors(Some(cell), next).take(usize::from(most) + 1).skip(least.into());
    cells.map(|cell| plan.layout.bit(cell)).collect()
}
