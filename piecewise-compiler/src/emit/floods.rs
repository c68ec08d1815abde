//! Expressions that move a whole set of pieces along a line, with no table and no branch.

use proc_macro2::TokenStream;
use quote::quote;

use super::sets::number;
use crate::plan::{Hurdle, Line, Plan};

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

    fn flood(&self, from: &TokenStream, step: [i8; 2], most: u8) -> TokenStream {
        let (plan, board, empty) = (self.plan, &self.plan.rules.board, &self.empty);
        let onto = plan.layout.set(|cell| {
            board.offset(cell, -step[0], -step[1]).is_some_and(|from| board.is_playable(from))
        });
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
