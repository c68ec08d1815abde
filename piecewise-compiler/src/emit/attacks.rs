//! Whether a cell is attacked, and whether a player is in check.
//!
//! Rays are traced backwards from the cell. Pieces that are walked are simply asked for their moves.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::sets::{by_number, by_player, number, union};
use super::tables::Tables;
use super::{Hot, Part};
use super::{placement, walk};
use crate::plan::{Line, Plan, Safety, has_attacks};

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let rules = plan.rules;
    let native = safety(plan);
    if !has_attacks(rules) {
        return Part { native, ..Part::default() };
    }
    let everyone: Vec<u8> = (0..rules.player_count()).collect();
    let royals = plan.of_types(
        &quote!(self.pieces.occupied()),
        &rules.pieces_where(|piece| piece.is_royal),
        &everyone,
    );
    let rays = attackers(plan, |lines| Some(tables.reach(&quote!(target), lines)));
    let player_count = number(rules.player_count());
    let threatens = if rules.has_abilities() {
        let placed = placement::takes_target(plan);
        quote!(self.takers(self.pieces.own(), rt::Errand::taking(target, false), &self.loans()).any() #(|| #placed)*)
    } else {
        let walkers = walk::takes_target(plan).map(|takes| quote!(|| #takes));
        quote!(self.attackers(self.turn, self.pieces.own(), target, self.pieces.occupied()).any() #walkers)
    };
    let in_general =
        (rules.has_abilities() || rules.script.needs.attacks).then(|| in_general(plan));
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

        #in_general

        #[doc = "Whether anyone else could take the piece on `target`, which has just had its turn."]
        #Hot
        fn is_attacked(mut self, target: u32) -> bool {
            for _ in 1..#player_count {
                if #threatens {
                    return true;
                }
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
    Part { helpers, native, ..Part::default() }
}

/// The methods that tell check, and the moves that leave it.
fn safety(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    if plan.safety == Safety::Unneeded {
        return quote!();
    }
    let is_sound = |state: TokenStream| {
        let royal = rules.has_check().then(|| quote!(&& !#state.passed().exposes_royal()));
        let requirements = rules.has_abilities().then(|| quote!(&& #state.meets_requirements()));
        quote!((true #royal #requirements))
    };
    let (now, after) = (is_sound(quote!(self)), is_sound(quote!(after)));
    let lost = rules.has_check().then(|| quote!(self.has_lost_royals::<rt::Anyone>() ||));
    let is_safe = if rules.has_abilities() {
        quote!((ply.from == rt::Group::HAND || !self.immune(ply.from, ply.taken()).any()) && { let after = self.moved(ply); #after })
    } else {
        quote!(!self.tried(ply).exposes_royal())
    };
    quote! {
        #[inline]
        fn is_check(&self) -> bool {
            #lost !#now
        }

        #[inline]
        fn is_safe(&self, cpu: impl rt::Cpu, ply: Ply) -> bool {
            cpu.enter(#[inline(always)] || #is_safe)
        }
    }
}

/// The methods that find the attackers of any piece, with every ability counted.
fn in_general(plan: &Plan) -> TokenStream {
    let (players, walkers) = (number(plan.rules.player_count()), walk::takers(plan));
    quote! {
        #[doc = "Those of `among`, which are own pieces, that can take the errand's goal."]
        fn takers(&self, among: Cells, errand: rt::Errand, loans: &rt::Loans) -> Cells {
            let target = errand.goal.unwrap_or_default();
            let mut takers = self.attackers(self.turn, among, target, self.pieces.occupied());
            takers = takers.when(!self.pieces.own().has(target));
            for from in takers.when(!errand.is_exposed).bits() {
                takers ^= Cells::only(from).when(self.immune(from, Cells::only(target)).any());
            }
            #walkers
            takers
        }

        #[doc = "Those of `among` that could take one of `targets`, were it hostile and not immune."]
        #[inline(never)]
        fn attacking(mut self, among: Cells, targets: Cells, loans: &rt::Loans) -> Cells {
            let mut found = Cells::NONE;
            for _ in 0..#players {
                let among = among & self.pieces.own();
                for target in (targets & self.pieces.occupied()).when(among.any()).bits() {
                    let mut trial = self;
                    trial.pieces.give(Cells::only(target) & self.pieces.own(), 1);
                    found |= trial.takers(among & !Cells::only(target), rt::Errand::taking(target, true), loans);
                }
                self = self.passed();
            }
            found
        }
    }
}

/// The pieces among `attackers`, which are `player`'s, that stand where `cells` says. That is given
/// the capturing rays of some types, reversed, and may pass them over.
pub fn attackers(
    plan: &Plan,
    mut cells: impl FnMut(&[Line]) -> Option<TokenStream>,
) -> TokenStream {
    let rules = plan.rules;
    let arms = (0..rules.player_count()).map(|player| {
        let mut lines: BTreeMap<(Vec<u8>, bool), Vec<Line>> = BTreeMap::new();
        for ((line, is_first_move), pieces) in plan.capturing_lines(player) {
            lines.entry((pieces, is_first_move)).or_default().push(line.reversed());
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
