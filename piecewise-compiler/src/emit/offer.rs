//! Puts the strategies together into the methods that offer moves.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::quote;

use super::description::spelled;
use super::sets::number;
use super::tables::Tables;
use super::{Hot, Part, castling, jumps, masks, placement, reaches, steps, walk};
use crate::plan::{Plan, Safety};

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let strategies = [
        masks::emit(plan, tables),
        placement::emit(plan),
        steps::emit(plan, tables),
        reaches::emit(plan, tables),
        castling::emit(plan),
        walk::emit(plan),
        jumps::emit(plan),
    ];
    let mut part: Part = strategies.into_iter().collect();
    let offers = std::mem::take(&mut part.offers);
    let rules = plan.rules;
    let lost = rules.has_check().then(|| {
        quote!(if self.has_lost_royals::<S>() {
            return;
        })
    });
    let test = (plan.safety == Safety::Test)
        .then(|| quote!(let sink = &mut rt::Legal::<Self, S, _, _>::new(self, cpu, sink);));
    part.helpers.extend(quote! {
        #Hot
        fn offer<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>, only_captures: bool) {
            #lost
            #test
            let (own, enemy) = (self.pieces.own(), self.pieces.enemy());
            let (occupied, empty) = (own | enemy, self.empty());
            let allowed = if only_captures { enemy } else { PLAYABLE };
            #offers
        }
    });
    part.native.extend(quote! {
        #[inline(always)]
        fn ordinary<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) {
            self.offer::<S>(cpu, sink, false);
        }
    });
    if rules.capture != CaptureRule::Optional && plan.jumps.is_none() && rules.has_captures() {
        let rule = spelled(rules.capture);
        part.native.extend(quote! {
            #[inline(always)]
            fn compulsory<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) -> bool {
                let mut captures = rt::Ranked::new(self, rt::facts::#rule);
                cpu.enter(#[inline(always)] || self.offer::<S>(cpu, &mut captures, true));
                captures.offer(sink)
            }
        });
    }
    part
}

/// Offers the set `targets` as moves of `piece`, with one set for each promotion of `player`'s.
pub fn with_promotions(
    plan: &Plan,
    piece: u8,
    player: u8,
    group: &TokenStream,
    may_promote: bool,
) -> TokenStream {
    let promotions: Vec<_> =
        plan.rules.promotions(piece, player).filter(|_| may_promote).map(number).collect();
    let piece = number(piece);
    if promotions.is_empty() {
        return quote!(sink.set(#group.giving(#piece), targets););
    }
    let far = plan.far_row(player);
    quote! {
        sink.set(#group.giving(#piece), targets & !#far);
        if (targets & #far).any() {
            for &piece in &[#(#promotions),*] {
                sink.set(#group.giving(piece), targets & #far);
            }
        }
    }
}

/// The cells on which a ray may end.
pub fn landing(is_quiet: bool, captures: bool) -> TokenStream {
    match (is_quiet, captures) {
        (true, true) => quote!(!own),
        (true, false) => quote!(empty),
        (false, _) => quote!(enemy),
    }
}
