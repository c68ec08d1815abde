//! The general strategy: each piece follows its patterns leg by leg, in plain loops.
//!
//! No precondition. The code is out of line, and shared by every side, CPU and kernel.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::description::spelled;
use super::sets::{by_player, is_one_of, number, union};
use super::{Part, jumps, leg};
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
            // On a copy, so that the state can stay in registers.
            Self::walk_all(&{ *self }, cpu, walkers, &mut plies);
            for &ply in plies.iter() {
                sink.one(ply);
            }
        }
    };
    let legs = automaton
        .legs
        .iter()
        .map(|(leg, index)| leg::emit(plan, leg, &format_ident!("leg_{index}")));
    let by_notation =
        quote!(rt::walk(self, piece.into(), Ply::quiet(from, from, piece), errand, None, found));
    let empowered = rules.pieces_where(|piece| piece.abilities.changes_moves());
    let (loans, moves_of) = if empowered.is_empty() {
        (quote!(rt::Loans::default()), by_notation)
    } else {
        let is_empowered = is_one_of(&quote!(piece), &empowered);
        (
            quote!(self.loans()),
            quote!(if #is_empowered { rt::empowered(self, from, piece, errand, loans, found) } else { #by_notation }),
        )
    };
    let is_recruited = (!rules.script.armies.is_empty()).then(|| quote!((ply.piece == self.pieces.piece(from) || self.recruits(self.pieces.piece(from), ply.piece)) &&));
    let helpers = quote! {
        #[inline(always)]
        fn moves_of(&self, from: u32, errand: rt::Errand, loans: &rt::Loans, found: &mut dyn FnMut(Ply)) {
            let piece = self.pieces.piece(from);
            #moves_of
        }

        #[inline(never)]
        fn walk_all(&self, cpu: impl rt::Cpu, walkers: Cells, plies: &mut rt::Plies<Cells>) {
            let loans = &#loans;
            for from in walkers.bits() {
                self.moves_of(from, rt::Errand::MOVES, loans, &mut |ply| if #is_recruited #is_safe { plies.push(ply) });
            }
        }

        #[inline(never)]
        fn walkers_taking(&self, walkers: Cells, errand: rt::Errand, loans: &rt::Loans) -> Cells {
            let (goal, mut takers) = (errand.goal.unwrap_or_default(), Cells::NONE);
            for from in walkers.bits() {
                self.moves_of(from, errand, loans, &mut |ply| takers |= Cells::only(from).when(ply.victims.has(goal)));
            }
            takers
        }

        #(#legs)*
    };
    let jumps = plan.jumps.is_ok().then(jumps::trace);
    let native = quote! {
        fn trace(&self, from: u32, sink: &mut impl rt::Sink<Cells>) {
            #jumps
            let piece = self.pieces.piece(from);
            rt::walk(self, piece.into(), Ply::quiet(from, from, piece), rt::Errand::MOVES, Some(&mut |before, after| sink.hop(before, after)), &mut |_| {});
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
                let (movers, empty) = (self.pieces.own(), self.empty());
                self.walkers_taking(#walkers, rt::Errand::taking(target, false), &rt::Loans::default()).any()
            })
        })
}

/// Statements that add to `takers` the walked pieces of `among` that can take the errand's goal.
pub fn takers(plan: &Plan) -> Option<TokenStream> {
    let walkers = walkers(plan, &Pattern::can_capture, false);
    plan.automaton.as_ref().map(|_| {
        quote! {
            type S = rt::Anyone;
            let (movers, empty) = (among, self.empty());
            takers |= self.walkers_taking(#walkers, errand, loans);
        }
    })
}

/// The mover's pieces that may have a walked pattern which is `wanted`.
pub fn walkers(plan: &Plan, wanted: &dyn Fn(&Pattern) -> bool, with_passes: bool) -> TokenStream {
    let rules = plan.rules;
    by_player((0..rules.player_count()).map(|player| {
        let (mut always, mut terms) = (Vec::new(), Vec::new());
        for piece in rules.pieces_where(|piece| piece.owners.contains(&player)) {
            let patterns = plan.approach(piece).walked.iter().filter(|pattern| wanted(pattern));
            let origins: Option<Vec<_>> =
                patterns.map(|pattern| origins(plan, player, pattern)).collect();
            let written = rules.piece(piece);
            let has_other_moves =
                written.abilities.changes_moves() && (with_passes || written.captures());
            match origins.filter(|_| !(with_passes && written.can_pass || has_other_moves)) {
                None => always.push(piece),
                Some(origins) if origins.is_empty() => {}
                Some(origins) => {
                    let (pieces, origins) = (
                        plan.of_types(&quote!(movers), &[piece], &[player]),
                        union(origins, quote!()),
                    );
                    terms.push(quote!(#pieces & (#origins)));
                }
            }
        }
        terms.extend(
            (!always.is_empty()).then(|| plan.of_types(&quote!(movers), &always, &[player])),
        );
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
    let gaits = automaton.gaits.iter().map(|gait| {
        let ([start, except, resume], can_pass) = ([gait.start, gait.except, gait.resume].map(spelled), gait.can_pass);
        let range = gait.range.as_ref().map_or(quote!(None), |rows| quote!(Some(&[#(#rows),*])));
        quote!(rt::Gait { start: #start, except: #except, resume: #resume, can_pass: #can_pass, range: #range })
    });
    let limits = rules.has_abilities().then(|| {
        quote! {
            #[inline]
            fn shielded(&self, from: u32, cells: Cells) -> Cells {
                self.immune(from, cells)
            }

            #[inline]
            fn halts(&self, from: u32) -> Cells {
                self.zones(from)
            }
        }
    });
    let legs = automaton.legs.values().map(|&index| {
        let (name, index) = (format_ident!("leg_{index}"), number(index));
        quote!(#index => self.#name(walk, start),)
    });
    let promotions = by_player((0..rules.player_count()).map(|player| {
        let promoters = rules.pieces_where(|piece| !piece.promotions.is_empty());
        let arms = promoters.into_iter().map(|piece| {
            let (options, far, piece) = (
                rules.promotions(piece, player).map(number),
                plan.promotion_zone(piece, player),
                number(piece),
            );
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

            #limits
        }
    }
}
