//! How a move changes the state of a game with abilities, passes or phases.
//!
//! Here a move and the end of a turn are apart, since rules look at the board between them.

use piecewise_runtime::engine::Role;
use proc_macro2::TokenStream;
use quote::quote;

use super::logic::Words;
use super::sets::{is_one_of, number};
use crate::plan::Plan;

/// The body of `apply`.
pub fn apply(plan: &Plan) -> TokenStream {
    let script = &plan.rules.script;
    if !plan.rules.has_phases() {
        let pass = script.forced_pass.map(|_| {
            quote!(if ply.from == rt::Group::ANSWER {
                return self.idled().ended();
            })
        });
        return quote!(#pass self.moved(ply).ended());
    }
    // After an opening, a turn is often one move and nothing more.
    let (begin, opener, over) = (script.begin(), script.opener(), script.over());
    let is_one_move = opener == begin + 1 && script.end() == opener + 1;
    let has_choices = script.registers.iter().any(|register| register.facts.role == Role::Chosen);
    let routine = (is_one_move && !has_choices && !script.needs.last_move).then(|| {
        quote! {
            if self.step == #opener {
                let mut next = self.moved(ply).ended();
                next.step = #begin;
                next.step = if next.has_ended() { #over } else { #opener };
                return next;
            }
        }
    });
    let (last_move, end) = (
        script.needs.last_move.then(|| quote!(next.last_move = self.last_move_of(ply);)),
        script.end(),
    );
    quote! {
        if ply.from == rt::Group::ANSWER {
            return self.answered(ply.piece).proceeded();
        }
        #routine
        let mut next = self.moved(ply);
        #last_move
        next.step = if next.passed().has_ended() { #end } else { self.step + 1 };
        next.proceeded()
    }
}

pub fn helpers(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let (players, planes) = (number(rules.player_count()), number(plan.planes()));
    let rights = rules.has_first_moves().then(|| quote!(self.unmoved &= !cells;));
    let trails = rules.has_trails().then(|| quote!(self.trails.lose(cells);));
    let expire =
        (rules.has_trails() && rules.player_count() == 2).then(|| quote!(next.trails.clear(0);));
    let unmoved =
        if rules.script.needs.unmoved { quote!(self.unmoved) } else { quote!(Cells::NONE) };
    let partner = (!rules.castles.is_empty()).then(|| {
        quote!(if ply.castle != 0 {
            last_move.origins |= CASTLINGS[usize::from(ply.castle - 1)].pair;
        })
    });
    let round = rules.has_clock().then(
        || quote!(next.clock.round = next.clock.round.saturating_add((next.turn == 0).into());),
    );
    let is_quiet = is_one_of(
        &quote!(self.pieces.piece(ply.from)),
        &rules.pieces_where(|piece| piece.promotions.is_empty()),
    );
    let (landed, conversion) = (landed(plan, expire.as_ref()), conversion(plan));
    let (tick, idle) = (
        tick(plan, &quote!(ply.from != rt::Group::HAND && !ply.victims.any() && #is_quiet)),
        tick(plan, &quote!(true)),
    );
    let loans = if rules.memories() == 0 {
        quote!(rt::Loans::default())
    } else {
        quote!(if ply.from != rt::Group::HAND && self.borrowers().has(ply.from) {
            self.loans()
        } else {
            rt::Loans::default()
        })
    };
    quote! {
        #[doc = "Drops the rights and the trails of the pieces on `cells`."]
        #[inline(always)]
        fn forget(&mut self, cells: Cells) {
            #rights
            #trails
        }

        #[inline(always)]
        fn convert(&mut self, cells: Cells) {
            let cells = cells & self.pieces.enemy();
            self.forget(cells);
            self.pieces.give(cells, 0);
        }

        #[inline(always)]
        fn last_move_of(&self, ply: Ply) -> rt::LastMove<Cells, #players, #planes> {
            let mut last_move = rt::LastMove::of(&self.pieces, #unmoved, ply);
            #partner
            last_move
        }

        #[doc = "The state after a piece's move, on the same turn, before anything is converted."]
        #[inline(always)]
        fn landed(&self, ply: Ply, loans: &rt::Loans) -> Self {
            let mut next = *self;
            #landed
            next
        }

        #[inline(always)]
        fn moved(&self, ply: Ply) -> Self {
            let mut next = self.landed(ply, &#loans);
            #conversion
            #tick
            next
        }

        #[inline(always)]
        fn idled(&self) -> Self {
            let mut next = *self;
            #expire
            #idle
            next
        }

        #[inline(always)]
        fn ended(self) -> Self {
            let mut next = self.passed();
            #round
            next
        }
    }
}

/// Only the first move of a turn adds to the quiet ones.
fn tick(plan: &Plan, is_quiet: &TokenStream) -> Option<TokenStream> {
    let (rules, opener) = (plan.rules, plan.rules.script.opener());
    let is_first = if rules.has_phases() { quote!(self.step == #opener) } else { quote!(true) };
    rules.has_clock().then(|| quote!(next.clock.quiet_moves = next.clock.quiet_moves.saturating_add((#is_first).into()) * u16::from(#is_quiet);))
}

fn landed(plan: &Plan, expire: Option<&TokenStream>) -> TokenStream {
    let (rules, needs) = (plan.rules, plan.rules.script.needs);
    let lenders: u64 = rules
        .pieces_where(|piece| piece.can_lend() && rules.memories() > 0)
        .into_iter()
        .map(|piece| 1 << piece)
        .sum();
    let last = usize::from(rules.memories().saturating_sub(1));
    let slots = [
        needs.latest_of_each.then(|| quote!(usize::from(self.turn))),
        needs.latest.then(|| quote!(#last)),
    ]
    .into_iter()
    .flatten();
    let hands = rules.with(|abilities| abilities.hand).into_iter().map(|(piece, hand)| {
        let first = number(rules.script.register(hand).first);
        quote!(if ply.piece == #piece { next.values[#first + usize::from(self.turn)] -= 1; })
    });
    let castle = (!rules.castles.is_empty()).then(|| {
        quote! {
            if ply.castle != 0 {
                let castling = &CASTLINGS[usize::from(ply.castle - 1)];
                next.pieces.lift(castling.partner_from);
                next.pieces.put(0, self.pieces.piece(castling.partner_from), castling.partner_to);
                next.forget(castling.pair);
            }
        }
    });
    let may_lose_mover = rules.pieces.iter().any(|piece| piece.abilities.removes());
    let trail = rules.has_trails().then(|| quote!(next.trails.mark(ply);));
    quote! {
        if ply.from == rt::Group::HAND {
            #(#hands)*
        } else {
            next.pieces.lift(ply.from);
            if ply.from != ply.to || ply.victims.any() {
                next.forget(Cells::only(ply.from));
                #(next.lent[#slots] = (1 << self.pieces.piece(ply.from) | loans.of(Cells::only(ply.from))) & #lenders;)*
            }
        }
        next.forget(ply.victims);
        next.pieces.capture_any(ply.victims);
        #castle
        if !(#may_lose_mover && ply.loses_mover()) {
            next.pieces.put(0, ply.piece, ply.to);
        }
        #expire
        #trail
    }
}

fn conversion(plan: &Plan) -> TokenStream {
    let words = Words { state: quote!(next), last_move: quote!(last_move), ..Words::new(plan) };
    let conversions =
        plan.rules.with(|abilities| abilities.converts.as_ref().map(|set| words.set(set)));
    let convert = |(piece, cells): (u8, TokenStream)| {
        quote! {
            if ply.from == rt::Group::HAND && ply.piece == #piece {
                let (last_move, this) = (self.last_move_of(ply), ply.to);
                let cells = #cells;
                next.convert(cells & !next.immune(this, cells));
            }
        }
    };
    conversions.into_iter().map(convert).collect()
}
