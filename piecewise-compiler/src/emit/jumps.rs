//! Jumps: shifts find the pieces that can capture, and only those are followed.
//!
//! Precondition: every capture in the game is one chain of leaps over a victim on the middle cell;
//! captures are mandatory, victims vanish, a piece promotes as it lands, and there is no check.

use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::sets::{by_player, is_one_of, union};
use crate::plan::{Jumps, Plan, Shift};
use crate::rules::PromotionRule;

pub fn emit(plan: &Plan) -> Part {
    let Some(jumps) = &plan.jumps else { return Part::default() };
    let jumpers = over_jumps(plan, jumps, -1, |player, pieces, half| {
        let victims = plan.shifted(&quote!(empty), half);
        let origins = plan.shifted(&quote!(#victims & enemy), half);
        plan.of_types(&origins, pieces, &[player])
    });
    let landings = over_jumps(plan, jumps, 1, |player, pieces, half| {
        let victims = plan.shifted(&quote!(at), half);
        let landings = plan.shifted(&quote!(#victims & enemy), half);
        let owned = plan.rules.pieces_where(|piece| piece.owners.contains(&player));
        let can_jump = is_one_of(&quote!(so_far.piece), pieces);
        if owned.iter().all(|piece| pieces.contains(piece)) {
            landings
        } else {
            quote!(#landings.when(#can_jump))
        }
    });
    let onward = if plan.rules.promotion == PromotionRule::EndsMove {
        quote!(self.landings::<S>(next).when(next.piece == so_far.piece))
    } else {
        quote!(self.landings::<S>(next))
    };
    let trace = plan.automaton.is_none().then(|| {
        quote! {
            fn trace(&self, from: u32, sink: &mut impl rt::Sink<Cells>) {
                self.compulsory::<rt::Anyone>(rt::Portable, sink);
            }
        }
    });
    let native = quote! {
        #[inline(always)]
        fn compulsory<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) -> bool {
            let (enemy, empty) = (self.pieces.enemy(), self.empty());
            let jumpers = self.pieces.own() & (#jumpers);
            if !jumpers.any() {
                return false;
            }
            let mut seen = None;
            for from in jumpers.bits() {
                let start = Ply::quiet(from, from, self.pieces.piece(from));
                self.jump::<S>(cpu, sink, &mut seen, start, self.landings::<S>(start));
            }
            true
        }

        #trace
    };
    let helpers = quote! {
        #[inline(always)]
        fn landings<S: rt::Side>(&self, so_far: Ply) -> Cells {
            let (at, enemy) = (Cells::only(so_far.to), self.pieces.enemy() & !so_far.victims);
            (self.empty() | Cells::only(so_far.from) | so_far.victims) & (#landings)
        }

        #[doc = "Offers every chain that goes on from `so_far` to one of `landings`."]
        #[inline(always)]
        fn jump<S: rt::Side>(
            &self,
            cpu: impl rt::Cpu,
            sink: &mut impl rt::Sink<Cells>,
            seen: &mut Option<rt::Table<Ply, Cells>>,
            so_far: Ply,
            landings: Cells,
        ) {
            for to in landings.bits() {
                let victims = so_far.victims | Cells::only((so_far.to + to) / 2);
                let next = Ply { to, piece: self.promoted::<S>(so_far.piece, to), victims, ..so_far };
                sink.hop(so_far, next);
                if rt::is_repeated_jump(seen, next) {
                    continue;
                }
                let onward = #onward;
                if onward.any() {
                    cpu.enter(#[inline(always)] || self.jump::<S>(cpu, sink, seen, next, onward));
                } else {
                    sink.one(next);
                }
            }
        }
    };
    Part { helpers, native, ..Part::default() }
}

/// Unites a term for each jump of the player to move. `term` gets the player, the types that make
/// the jump, and the shift for half of it, forwards or backwards as `sign` says.
fn over_jumps(
    plan: &Plan,
    jumps: &Jumps,
    sign: i8,
    term: impl Fn(u8, &[u8], &Shift) -> TokenStream,
) -> TokenStream {
    by_player((0..plan.rules.player_count()).map(|player| {
        let terms = jumps.0.iter().filter_map(|(half, pieces)| {
            let shift =
                plan.layout.shift(half.times(sign).on_board(plan.rules.player(player).facing()))?;
            Some(term(player, pieces, &shift))
        });
        (vec![player], union(terms, quote!(Cells::NONE)))
    }))
}
