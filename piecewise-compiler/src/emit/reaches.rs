//! Reaches: each piece looks its leaps up in a table, and rides each line with no loop.
//!
//! Precondition: the piece's patterns are rays.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::offer::{landing, with_promotions};
use super::sets::{by_player, union};
use super::tables::Tables;
use super::{Part, masks};
use crate::plan::{Line, Plan, may_leave_trail};

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let pieces = plan.pieces_where(|approach, _| !approach.reaches.is_empty());
    let offers = pieces.into_iter().map(|piece| {
        let owners = &plan.rules.piece(piece).owners;
        by_player((0..plan.rules.player_count()).map(|player| {
            (
                vec![player],
                if owners.contains(&player) {
                    offer(plan, tables, piece, player)
                } else {
                    quote!()
                },
            )
        }))
    });
    Part { offers: offers.collect(), ..Part::default() }
}

fn offer(plan: &Plan, tables: &mut Tables, piece: u8, player: u8) -> TokenStream {
    let (rules, facing) = (plan.rules, plan.rules.player(player).facing());
    let mut classes: BTreeMap<(bool, bool, bool), Vec<Line>> = BTreeMap::new();
    for ray in &plan.approach(piece).reaches {
        let lines = classes.entry((ray.is_quiet, ray.captures, ray.is_first_move)).or_default();
        lines.push(Line::of(ray, facing));
    }
    let terms = classes.into_iter().map(|((is_quiet, captures, is_first_move), mut lines)| {
        // In one order for every player, so that a symmetric piece has one body of code.
        lines.sort_unstable();
        let (reach, landing) = (tables.reach(&quote!(from), &lines), landing(is_quiet, captures));
        if is_first_move {
            quote!((#reach & #landing).when(self.unmoved.has(from)))
        } else {
            quote!(#reach & #landing)
        }
    });
    let targets = union(terms, quote!(Cells::NONE));
    let legal = masks::legal_targets(plan, rules.piece(piece).is_royal, &quote!((#targets)));
    let crossing = may_leave_trail(rules, rules.piece(piece)).then(|| quote!(.crossing_line()));
    let offer =
        with_promotions(plan, piece, player, &quote!(rt::Group::leaving(from) #crossing), true);
    let pieces = plan.of_types(&quote!(movers), &[piece], &[player]);
    quote! {
        for from in (#pieces).bits() {
            let targets = #legal;
            #offer
        }
    }
}
