//! Whether a cell is attacked, and whether a player is in check.
//!
//! Rays are traced backwards from the cell. Pieces that are walked are simply asked for their moves.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::sets::{by_number, by_player, number, union};
use super::tables::{Line, Tables};
use super::walk;
use super::{Hot, Part};
use crate::plan::{Plan, has_attacks};

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let rules = plan.rules;
    if !has_attacks(rules) {
        return Part::default();
    }
    let everyone: Vec<u8> = (0..rules.player_count()).collect();
    let royals = plan.of_types(
        &quote!(self.pieces.occupied()),
        &rules.pieces_where(|piece| piece.is_royal),
        &everyone,
    );
    let rays = attackers(plan, |lines| Some(tables.reach(&quote!(target), lines)));
    let walkers = walk::takes_target(plan).map(|takes| quote!(if #takes { return true; }));
    let (player_count, trails) = (
        number(rules.player_count()),
        rules.has_trails().then(|| quote!(self.trails.record(Ply::quiet(0, 0, 0));)),
    );
    let had_royals = by_player(everyone.iter().map(|&player| {
        let had_royals = rules.royals_at_start(player) > 0;
        (vec![player], quote!(#had_royals))
    }));
    let helpers = quote! {
        #[inline(always)]
        fn royals(&self) -> Cells {
            #royals
        }

        #[inline(always)]
        fn has_lost_royals<S: rt::Side>(&self) -> bool {
            (#had_royals) && !(self.pieces.own() & self.royals()).any()
        }

        #[doc = "Those of `attackers`, which are `player`'s, that have a ray to `target`."]
        #Hot
        fn attackers(&self, player: u8, attackers: Cells, target: u32, occupied: Cells) -> Cells {
            #rays
        }

        #[inline(always)]
        fn passed(mut self) -> Self {
            self.pieces.pass_turn();
            self.turn = rt::after(self.turn, #player_count);
            #trails
            self
        }

        #[doc = "Whether anyone else could take the piece on `target`, which has just had its turn."]
        #Hot
        fn is_attacked(mut self, target: u32) -> bool {
            for _ in 1..#player_count {
                if self.attackers(self.turn, self.pieces.own(), target, self.pieces.occupied()).any() {
                    return true;
                }
                #walkers
                self = self.passed();
            }
            false
        }

        #[doc = "Whether the player who has just moved has one royal left, and it is attacked."]
        #Hot
        fn exposes_royal(self) -> bool {
            let royals = self.pieces.previous() & self.royals();
            royals.any() && !royals.has_several() && self.is_attacked(royals.lowest())
        }
    };
    let native = rules.has_check().then(|| {
        quote! {
            #[inline]
            fn is_check(&self) -> bool {
                self.has_lost_royals::<rt::Anyone>() || self.passed().exposes_royal()
            }

            #[inline]
            fn is_safe(&self, cpu: impl rt::Cpu, ply: Ply) -> bool {
                cpu.enter(#[inline(always)] || !self.apply::<rt::Anyone>(ply).exposes_royal())
            }
        }
    });
    Part { helpers, native: native.unwrap_or_default(), ..Part::default() }
}

/// The pieces among `attackers`, which are `player`'s, that stand where `cells` says. That is given
/// the capturing rays of some types, reversed, and may pass them over.
pub fn attackers(
    plan: &Plan,
    mut cells: impl FnMut(&[Line]) -> Option<TokenStream>,
) -> TokenStream {
    let rules = plan.rules;
    let arms = (0..rules.player_count()).map(|player| {
        let mut types: BTreeMap<(Line, bool), Vec<u8>> = BTreeMap::new();
        for piece in rules.pieces_where(|piece| piece.owners.contains(&player)) {
            for ray in plan.approach(piece).rays().filter(|ray| ray.captures) {
                let line = Line::of(ray, rules.player(player).facing()).reversed();
                types.entry((line, ray.is_first_move)).or_default().push(piece);
            }
        }
        let mut lines: BTreeMap<(Vec<u8>, bool), Vec<Line>> = BTreeMap::new();
        for ((line, is_first_move), pieces) in types {
            lines.entry((pieces, is_first_move)).or_default().push(line);
        }
        let terms = lines.iter().filter_map(|((pieces, is_first_move), lines)| {
            let (cells, unmoved) = (cells(lines)?, is_first_move.then(|| quote!(&self.unmoved)));
            let pieces = plan.of_types(&quote!(attackers), pieces, &[player]);
            Some(quote!(#cells & #pieces #unmoved))
        });
        (vec![player], union(terms, quote!(Cells::NONE)))
    });
    by_number(&quote!(player), arms)
}
