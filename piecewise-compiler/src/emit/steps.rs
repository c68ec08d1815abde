//! Steps: all the pieces that share a displacement make it in one shift.
//!
//! Precondition: the pattern is a single leap to an empty cell, and the game has few enough
//! displacements to inline a kernel for each.

use quote::quote;

use super::Strategy;
use super::sets::{by_player, number};
use crate::plan::Plan;

pub fn emit(plan: &Plan) -> Strategy {
    if plan.steps.is_empty() {
        return Strategy::default();
    }
    let offers = by_player(plan.steps.iter().map(|stance| {
        let offers = stance.leaps.iter().filter_map(|(&leap, pieces)| {
            let shift = plan.layout.shift(leap)?;
            let targets =
                plan.shifted(&plan.of_types(&quote!(own), pieces, &stance.players), &shift);
            let by = number(shift.by);
            Some(quote!(sink.set(rt::Group::stepping(#by), #targets & empty);))
        });
        (stance.players.clone(), offers.collect())
    }));
    let ordinary = quote! {
        let (own, empty) = (self.pieces.own(), self.empty());
        #offers
    };
    Strategy { ordinary, ..Strategy::default() }
}
