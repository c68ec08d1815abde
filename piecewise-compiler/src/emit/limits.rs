//! What pieces keep others from: immunities, zones and requirements.

use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::logic::{Words, by_type};
use crate::plan::Plan;

pub fn emit(plan: &Plan) -> Part {
    let (rules, words) = (plan.rules, Words::of_owner(plan));
    let holders = |arms: &[(u8, TokenStream)]| {
        plan.typed(&quote!(self.pieces), &arms.iter().map(|&(piece, _)| piece).collect::<Vec<_>>())
    };
    let immunities = rules.with(|abilities| abilities.immune_to.as_ref().map(|set| words.set(set)));
    let zones = rules.with(|abilities| {
        let (cells, pieces) =
            abilities.zone.as_ref().map(|(cells, pieces)| (words.set(cells), words.set(pieces)))?;
        Some(quote!(if #pieces.has(from) { #cells } else { Cells::NONE }))
    });
    let requirements =
        rules.with(|abilities| abilities.requirement.as_ref().map(|claim| words.claim(claim)));
    let [immune, guards, demanding] =
        [&immunities, &zones, &requirements].map(|arms| holders(arms));
    let nothing = &quote!(Cells::NONE);
    let (immunity, zone, requirement) = (
        by_type(immunities, nothing),
        by_type(zones, nothing),
        by_type(requirements, &quote!(true)),
    );
    let helpers = quote! {
        #[doc = "The pieces on `cells` that the one on `from` cannot take."]
        #[inline]
        fn immune(&self, from: u32, cells: Cells) -> Cells {
            (cells & (#immune)).bits().filter(|&this| (#immunity).has(from)).fold(Cells::NONE, |all, this| all | Cells::only(this))
        }

        #[doc = "The cells on which the piece on `from` must end a slide."]
        #[inline]
        fn zones(&self, from: u32) -> Cells {
            (#guards).bits().fold(Cells::NONE, |all, this| all | #zone)
        }

        #[inline]
        fn meets_requirements(&self) -> bool {
            (self.pieces.own() & (#demanding)).bits().all(|this| #requirement)
        }
    };
    Part { helpers, ..Part::default() }
}
