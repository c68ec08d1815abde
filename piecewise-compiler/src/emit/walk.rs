//! The general strategy: each piece follows its patterns leg by leg, in plain loops.
//!
//! No precondition. The code is out of line, and shared by every side, CPU and kernel.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::description::spelled;
use super::sets::{by_player, number, union};
use super::{Part, leg};
use crate::plan::{Automaton, Plan, Safety, threatens};
use crate::rules::{Landing, Pattern};

pub fn emit(plan: &Plan) -> Part {
    let Some(automaton) = &plan.automaton else { return Part::default() };
    let rules = plan.rules;
    // Where captures are compulsory, they have all been tried before any ordinary move is.
    let is_ranked = rules.capture != CaptureRule::Optional;
    let is_ordinary =
        |pattern: &Pattern| !is_ranked || !pattern.legs().iter().all(|leg| leg.must_capture());
    let (capturers, ordinary) =
        (walkers(plan, &Pattern::can_capture, false), walkers(plan, &is_ordinary, true));
    let is_safe = if plan.safety == Safety::Masks {
        quote!(rt::Native::is_safe(self, cpu, ply))
    } else {
        quote!(true)
    };
    let offers = quote! {
        let walkers = if only_captures { #capturers } else { #ordinary };
        if walkers.any() {
            let mut plies = rt::Plies::new();
            self.walk_all(cpu, walkers, &mut plies);
            for &ply in plies.iter() {
                sink.one(ply);
            }
        }
    };
    let legs = automaton
        .legs
        .iter()
        .map(|(leg, index)| leg::emit(plan, leg, &format_ident!("leg_{index}")));
    let helpers = quote! {
        #[inline(never)]
        fn walk_all(&self, cpu: impl rt::Cpu, walkers: Cells, plies: &mut rt::Plies<Cells>) {
            for from in walkers.bits() {
                rt::walk(self, from, self.pieces.piece(from), None, &mut |ply| if #is_safe { plies.push(ply) });
            }
        }

        #[inline(never)]
        fn walks_over(&self, walkers: Cells, target: u32) -> bool {
            let mut takes = false;
            for from in walkers.bits() {
                rt::walk(self, from, self.pieces.piece(from), None, &mut |ply| takes |= ply.victims.has(target));
            }
            takes
        }

        #(#legs)*
    };
    let jumps =
        plan.jumps.is_some().then(|| quote!(self.compulsory::<rt::Anyone>(rt::Portable, sink);));
    let native = quote! {
        fn trace(&self, from: u32, sink: &mut impl rt::Sink<Cells>) {
            #jumps
            rt::walk(self, from, self.pieces.piece(from), Some(&mut |before, after| sink.hop(before, after)), &mut |_| {});
        }
    };
    Part { offers, helpers, native, items: implementation(plan, automaton) }
}

/// Whether a walked piece of the player to move can take the royal on `target`, if any could.
pub fn takes_target(plan: &Plan) -> Option<TokenStream> {
    let threatens = |pattern: &Pattern| threatens(plan.rules, pattern);
    plan.approaches
        .iter()
        .flat_map(|approach| &approach.walked)
        .any(|pattern| threatens(pattern))
        .then(|| {
            let walkers = walkers(plan, &threatens, false);
            quote!({
                type S = rt::Anyone;
                let (own, empty) = (self.pieces.own(), self.empty());
                self.walks_over(#walkers, target)
            })
        })
}

/// The mover's pieces that may have a walked pattern which is `wanted`.
///
/// A single leap onto a trail is so rarely possible that it pays to look by shifts first.
fn walkers(plan: &Plan, wanted: &dyn Fn(&Pattern) -> bool, with_passes: bool) -> TokenStream {
    let rules = plan.rules;
    by_player((0..rules.player_count()).map(|player| {
        let (mut always, mut terms) = (Vec::new(), Vec::new());
        for piece in rules.pieces_where(|piece| piece.owners.contains(&player)) {
            let patterns = plan.approach(piece).walked.iter().filter(|pattern| wanted(pattern));
            let onto_trails = patterns.map(|pattern| match pattern {
                Pattern::Leg(leg)
                    if matches!(leg.landing, Landing::Trail(_))
                        && leg.repeats == (1, 1)
                        && leg.ways.len() <= 8 =>
                {
                    Some(&leg.ways)
                }
                _ => None,
            });
            match onto_trails
                .collect::<Option<Vec<_>>>()
                .filter(|_| !(with_passes && rules.piece(piece).can_pass))
            {
                None => always.push(piece),
                Some(ways) if ways.is_empty() => {}
                Some(ways) => {
                    let backwards = ways
                        .into_iter()
                        .flatten()
                        .map(|way| way.offset.times(-1).on_board(rules.player(player).facing()));
                    let origins = backwards.filter_map(|step| {
                        Some(plan.shifted(&quote!(self.trails.all()), &plan.layout.shift(step)?))
                    });
                    let (pieces, origins) = (
                        plan.of_types(&quote!(own), &[piece], &[player]),
                        union(origins, quote!(Cells::NONE)),
                    );
                    terms.push(quote!(#pieces & (#origins)));
                }
            }
        }
        terms.extend((!always.is_empty()).then(|| plan.of_types(&quote!(own), &always, &[player])));
        (vec![player], union(terms, quote!(Cells::NONE)))
    }))
}

fn implementation(plan: &Plan, automaton: &Automaton) -> TokenStream {
    let rules = plan.rules;
    let points = automaton.points.iter().map(|point| {
        let (legs, may_stop) = (point.legs.iter().map(spelled), point.may_stop);
        quote!(rt::Point { legs: &[#(#legs),*], may_stop: #may_stop })
    });
    let gaits = automaton.gaits.iter().zip(&rules.pieces).map(|(gait, piece)| {
        let ([start, except, resume], can_pass) =
            ([gait.start, gait.except, gait.resume].map(spelled), piece.can_pass);
        quote!(rt::Gait { start: #start, except: #except, resume: #resume, can_pass: #can_pass })
    });
    let legs = automaton.legs.values().map(|&index| {
        let (name, index) = (format_ident!("leg_{index}"), number(index));
        quote!(#index => self.#name(walk, start),)
    });
    let promotions = by_player((0..rules.player_count()).map(|player| {
        let promoters = rules.pieces_where(|piece| !piece.promotions.is_empty());
        let arms = promoters.into_iter().map(|piece| {
            let (options, far, piece) =
                (rules.promotions(piece, player).map(number), plan.far_row(player), number(piece));
            quote!(#piece if #far.has(to) => &[#(#options),*],)
        });
        (vec![player], quote!(match piece { #(#arms)* _ => &[] }))
    }));
    let promotion = spelled(rules.promotion);
    quote! {
        impl rt::Walks for State {
            const POINTS: &[rt::Point] = &[#(#points),*];
            const GAITS: &[rt::Gait] = &[#(#gaits),*];
            const PROMOTION: rt::PromotionRule = rt::PromotionRule::#promotion;

            #[inline]
            fn leg(&self, leg: u16, walk: &mut rt::Walk<'_, Self>, start: &rt::Walker<Cells>) {
                match leg { #(#legs)* _ => {} }
            }

            #[inline]
            fn promotions(&self, piece: u8, to: u32) -> &'static [u8] {
                type S = rt::Anyone;
                #promotions
            }
        }
    }
}
