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
use crate::rules::{Landing, Offset, Passing, Pattern, PromotionRule, Way};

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
    let rules = plan.rules;
    // A capture that cannot take a royal may promote its piece to one that jumps on and can.
    let mut chains = rules
        .numbered_pieces()
        .filter(|&(number, _)| rules.is_promoted(number))
        .flat_map(|(_, piece)| piece.chains());
    let may_jump_on =
        rules.promotion == PromotionRule::Continues && chains.any(|chain| threatens(rules, chain));
    let threatens =
        |pattern: &Pattern| threatens(rules, pattern) || may_jump_on && pattern.can_capture();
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
fn walkers(plan: &Plan, wanted: &dyn Fn(&Pattern) -> bool, with_passes: bool) -> TokenStream {
    let rules = plan.rules;
    by_player((0..rules.player_count()).map(|player| {
        let (mut always, mut terms) = (Vec::new(), Vec::new());
        for piece in rules.pieces_where(|piece| piece.owners.contains(&player)) {
            let patterns = plan.approach(piece).walked.iter().filter(|pattern| wanted(pattern));
            let origins: Option<Vec<_>> =
                patterns.map(|pattern| origins(plan, player, pattern)).collect();
            match origins.filter(|_| !(with_passes && rules.piece(piece).can_pass)) {
                None => always.push(piece),
                Some(origins) if origins.is_empty() => {}
                Some(origins) => {
                    let (pieces, origins) = (
                        plan.of_types(&quote!(own), &[piece], &[player]),
                        union(origins, quote!()),
                    );
                    terms.push(quote!(#pieces & (#origins)));
                }
            }
        }
        terms.extend((!always.is_empty()).then(|| plan.of_types(&quote!(own), &always, &[player])));
        (vec![player], union(terms, quote!(Cells::NONE)))
    }))
}

/// The cells from which `pattern` may be able to set out, if a few shifts can tell.
///
/// A leap onto a trail or over a neighbour is so rarely possible that it pays to look first.
fn origins(plan: &Plan, player: u8, pattern: &Pattern) -> Option<TokenStream> {
    let first = if let Pattern::Sequence(parts) = pattern { parts.first()? } else { pattern };
    let Pattern::Leg(leg) = first else { return None };
    let behind = |cells: TokenStream, offset: Offset| {
        let shift =
            plan.layout.shift(offset.times(-1).on_board(plan.rules.player(player).facing()));
        shift.map_or(quote!(Cells::NONE), |shift| plan.shifted(&cells, &shift))
    };
    let origins = |way: &Way| match (&leg.landing, &leg.passing, &way.routes.concat()[..]) {
        (Landing::Trail(_), ..) => Some(behind(quote!(self.trails.all()), way.offset)),
        (_, Passing::Victim(kind), &[victim]) => {
            let takes_friends =
                plan.rules.numbered_pieces().any(|(piece, _)| kind.may_hold(true, piece));
            let victims = if takes_friends {
                quote!(self.pieces.occupied())
            } else {
                quote!(self.pieces.enemy())
            };
            let (victims, landings) = (behind(victims, victim), behind(quote!(empty), way.offset));
            Some(quote!(#victims & #landings))
        }
        _ => None,
    };
    let terms: Option<Vec<_>> = leg.ways.iter().map(origins).collect();
    terms
        .filter(|terms| leg.repeats == (1, 1) && terms.len() <= 8)
        .map(|terms| union(terms, quote!(Cells::NONE)))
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
