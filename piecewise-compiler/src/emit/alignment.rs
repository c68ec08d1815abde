//! Playouts that need no state: many games in the lanes of a vector, or one on tracks.
//!
//! Precondition: each player only places one type of piece, and only a line or a full board ends the game.

use quote::quote;

use super::Part;
use super::description::spelled;
use super::endings::line_by_shifts;
use super::sets::union;
use crate::plan::{Alignment, Plan};
use crate::rules::Condition;

pub fn emit(plan: &Plan) -> Part {
    let Ok(Alignment { rules, has_lanes }) = &plan.alignment else { return Part::default() };
    let lines = plan.rules.endings.iter().filter_map(|ending| match &ending.condition {
        Condition::Line { length, directions, is_exact } => {
            Some(line_by_shifts(plan, *length, directions, *is_exact))
        }
        _ => None,
    });
    let has_line = union(lines, quote!(false));
    let play = if *has_lanes {
        quote!(in_lanes(
            cpu,
            (self, self.pieces.own()),
            games,
            rng,
            #[inline(always)]
            |cells| Self::has_line(cells)
        ))
    } else {
        quote!(on_tracks(cpu, self, games, rng))
    };
    let rules = spelled(rules);
    let helpers = quote! {
        #[inline(always)]
        fn has_line(cells: Cells) -> bool {
            #has_line
        }
    };
    let native = quote! {
        #[inline]
        fn align(&self, cpu: impl rt::Cpu, games: u64, rng: rt::Rng) -> Option<rt::Playouts> {
            use rt::{Alignment, facts::{Draw, Lose, Win}};
            let is_open = self.empty().any() && !self.pieces.sides.into_iter().any(Self::has_line);
            is_open.then(|| (#rules).#play)
        }
    };
    Part { helpers, native, ..Part::default() }
}
