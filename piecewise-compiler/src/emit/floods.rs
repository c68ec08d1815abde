//! Expressions that move a whole set of pieces along a line, with no table and no branch.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::sets::{number, union};
use crate::plan::{CellSet, Hurdle, Line, Plan, Word};

/// How many lines an `rt::Fan` holds.
const FAN: usize = 4;

pub struct Floods<'a> {
    plan: &'a Plan<'a>,
    /// The local that holds the cells which can be passed.
    empty: TokenStream,
}

impl<'a> Floods<'a> {
    pub fn over(plan: &'a Plan<'a>, empty: TokenStream) -> Self {
        Self { plan, empty }
    }

    /// The cells one `step` from `from`.
    pub fn step(&self, from: &TokenStream, step: [i8; 2]) -> TokenStream {
        self.flood(from, step, 1)
    }

    /// Where `line` leads from `from`, the first piece on it included. A hopper's line must be whole.
    pub fn along(
        &self,
        from: &TokenStream,
        Line { step, repeats: (least, most), hurdle }: Line,
    ) -> TokenStream {
        let (empty, longest) = (&self.empty, self.plan.layout.longest(step));
        let whole = |from: &TokenStream| self.flood(from, step, longest.next_power_of_two());
        if hurdle != Hurdle::None {
            let reached = whole(from);
            let hurdles = quote!(#reached & !#empty);
            return if hurdle == Hurdle::Anywhere {
                whole(&hurdles)
            } else {
                self.step(&hurdles, step)
            };
        }
        let from = (1..least.min(longest + 1)).fold(from.clone(), |from, _| {
            let next = self.step(&from, step);
            quote!(#next & #empty)
        });
        if most >= longest {
            return whole(&from);
        }
        let range = most - least + 1;
        let mut lengths =
            (0..u8::BITS).rev().map(|power| range & 1 << power).filter(|&length| length > 0);
        let first = self.flood(&from, step, lengths.next().unwrap_or(1));
        lengths.fold(first, |near, length| {
            let far = self.flood(&quote!(near & #empty), step, length);
            quote!(({ let near = #near; near | #far }))
        })
    }

    /// The union of where each line leads from its pieces. It may use the local `cpu`.
    pub fn along_all(&self, mut lines: Vec<(Line, TokenStream)>) -> TokenStream {
        let mut terms = Vec::new();
        for is_leap in [true, false] {
            let fits = |(line, from): &&(Line, TokenStream)| {
                let is_opposite = |(other, pieces): &(Line, TokenStream)| {
                    *other == line.reversed() && pieces.to_string() == from.to_string()
                };
                line.is_leap() == is_leap
                    && self.suits_a_fan(*line)
                    && lines.iter().any(is_opposite)
            };
            let upward: Vec<_> = lines.iter().filter(fits).cloned().collect();
            for fan in upward.chunks(FAN).filter(|fan| fan.len() > 1) {
                terms.push(self.fan(fan));
                lines.retain(|(line, from)| {
                    !fan.iter().any(|(up, pieces)| {
                        [*up, up.reversed()].contains(line)
                            && pieces.to_string() == from.to_string()
                    })
                });
            }
        }
        terms.extend(lines.iter().map(|(line, from)| self.along(from, *line)));
        union(terms, quote!(Cells::NONE))
    }

    /// Whether it leads up the bits of one whole word, by one step or as far as the edge.
    fn suits_a_fan(&self, line: Line) -> bool {
        let (layout, (least, most)) = (&self.plan.layout, line.repeats);
        layout.word() == Word::Narrow(64)
            && (line.hurdle, least) == (Hurdle::None, 1)
            && (most == 1 || most >= layout.longest(line.step))
            && !self.onto(line.step).is_empty()
            && layout.distance(line.step) > 0
    }

    fn fan(&self, lines: &[(Line, TokenStream)]) -> TokenStream {
        let (plan, empty) = (self.plan, &self.empty);
        let lanes = |lane: &dyn Fn(Line, &TokenStream) -> TokenStream| {
            let lanes = (0..FAN)
                .map(|index| lines.get(index).map_or(quote!(0), |(line, from)| lane(*line, from)));
            quote!([#(#lanes),*])
        };
        let from = lanes(&|_, from| from.clone());
        let by = lanes(&|line, _| number(plan.layout.distance(line.step)).into_token_stream());
        let up = lanes(&|line, _| plan.constant(&self.onto(line.step)));
        let down = lanes(&|line, _| plan.constant(&self.onto(line.reversed().step)));
        let lengths =
            lines.iter().map(|(line, _)| line.repeats.1.min(plan.layout.longest(line.step)));
        let most = number(lengths.max().unwrap_or(1).next_power_of_two());
        quote!(cpu.flood::<#most>(rt::Fan { from: #from, by: #by, onto: [#up, #down] }, #empty))
    }

    /// The cells on which `step` can land.
    fn onto(&self, step: [i8; 2]) -> CellSet {
        let board = &self.plan.rules.board;
        self.plan.layout.set(|cell| {
            board.offset(cell, -step[0], -step[1]).is_some_and(|from| board.is_playable(from))
        })
    }

    fn flood(&self, from: &TokenStream, step: [i8; 2], most: u8) -> TokenStream {
        let (plan, empty, onto) = (self.plan, &self.empty, self.onto(step));
        if onto.is_empty() {
            return quote!(Cells::NONE);
        }
        let (by, onto) = (plan.layout.distance(step), plan.constant(&onto));
        let (by, length) = (number(by), number(most));
        if most == 1 {
            quote!(((#from).shifted(#by) & #onto))
        } else {
            quote!(rt::flood::<{ #by }, #length, _>(#from, #empty, #onto))
        }
    }
}
