//! Jumps: shifts find the pieces that can capture, and only those are followed.
//!
//! Precondition: every capture in the game is one chain of leaps over a victim on the middle cell;
//! captures are mandatory, victims vanish, and a piece promotes as it lands.

use proc_macro2::TokenStream;
use quote::quote;

use super::Strategy;
use super::sets::{by_player, is_one_of, union};
use crate::plan::{Plan, Shift, Stance};
use crate::rules::PromotionRule;

pub fn emit(plan: &Plan) -> Strategy {
    if plan.jumps.is_empty() {
        return Strategy::default();
    }
    let jumpers = over_leaps(plan, -1, |stance, pieces, half| {
        let victims = plan.shifted(&quote!(empty), half);
        let origins = plan.shifted(&quote!(#victims & enemy), half);
        plan.of_types(&origins, pieces, &stance.players)
    });
    let landings = over_leaps(plan, 1, |stance, pieces, half| {
        let victims = plan.shifted(&quote!(at), half);
        let landings = plan.shifted(&quote!(#victims & enemy), half);
        let is_owned = |owners: &[u8]| owners.iter().any(|owner| stance.players.contains(owner));
        let mut others =
            plan.rules.numbered_pieces().filter(|(number, _)| !pieces.contains(number));
        if others.any(|(_, piece)| is_owned(&piece.owners)) {
            let can_jump = is_one_of(&quote!(so_far.piece), pieces);
            quote!(#landings.when(#can_jump))
        } else {
            landings
        }
    });
    let onward = if plan.rules.promotion == PromotionRule::EndsMove {
        quote!(self.landings::<S>(next).when(next.piece == so_far.piece))
    } else {
        quote!(self.landings::<S>(next))
    };
    let compulsory = quote! {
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
            seen: &mut Option<rt::Seen<Ply>>,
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
    Strategy { compulsory: Some(compulsory), helpers, ..Strategy::default() }
}

/// Unites a term for each leap of the player to move. `term` gets the pieces that make the leap,
/// and the shift for half of it, forwards or backwards as `sign` says.
fn over_leaps(
    plan: &Plan,
    sign: i8,
    term: impl Fn(&Stance, &[u8], &Shift) -> TokenStream,
) -> TokenStream {
    by_player(plan.jumps.iter().map(|stance| {
        let terms = stance.leaps.iter().filter_map(|(leap, pieces)| {
            let half = plan.layout.shift(leap.map(|side| sign * side / 2))?;
            Some(term(stance, pieces, &half))
        });
        (stance.players.clone(), union(terms, quote!(Cells::NONE)))
    }))
}
