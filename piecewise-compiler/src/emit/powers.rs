//! Powers: moves that have clauses or are borrowed.
//!
//! No precondition. Each such piece is asked in turn, and its notation is walked.

use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::description::spelled;
use super::logic::{Words, by_type};
use super::sets::number;
use crate::plan::Plan;
use crate::rules::{Clauses, Lenders, Power, Source};

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    let helpers = loans(plan);
    if !rules.pieces.iter().any(|piece| piece.abilities.changes_moves()) {
        return Part { helpers, ..Part::default() };
    }
    let (mut numbers, mut gaits) = (0_u16.., rules.pieces.len() as u16..);
    let powers: Vec<Vec<(u16, &Power)>> = rules
        .pieces
        .iter()
        .map(|piece| {
            piece
                .abilities
                .powers
                .iter()
                .zip(&mut numbers)
                .map(|(power, number)| (number, power))
                .collect()
        })
        .collect();
    let tables: Vec<Vec<TokenStream>> = powers
        .iter()
        .map(|powers| {
            powers.iter().map(|&(number, power)| row(number, power, &mut gaits)).collect()
        })
        .collect();
    let is_lending = rules.has_mimics();
    let wholes = (if is_lending { gaits.start } else { 0 }..).take(rules.pieces.len());

    let words = Words::new(plan);
    let arms = |body: &dyn Fn(&Power) -> Option<TokenStream>| -> TokenStream {
        let bodies = powers
            .iter()
            .flatten()
            .filter_map(|&(power, written)| Some((number(power), body(written)?)));
        bodies.map(|(power, body)| quote!(#power => { #body })).collect()
    };
    let landings = arms(&|power| {
        let to = power.clauses.to.as_ref().map_or(quote!(PLAYABLE), |to| words.set(to));
        Some(if power.source == Source::Anywhere { quote!(#to & !self.pieces.own()) } else { to })
    });
    let lenders = arms(&|power| {
        let Source::Like { lenders: set, is_basic } = &power.source else { return None };
        Some(lenders(&Words { has_loans: !is_basic, ..words.clone() }, set))
    });
    let refinements = arms(&|power| Some(refinement(plan, &power.clauses, false)));
    let confines = rules
        .with(|abilities| abilities.confines.as_ref())
        .into_iter()
        .map(|(piece, set)| (number(piece), words.set(set)));
    let confines = confines.map(|(piece, set)| quote!(#piece => #set,));
    let items = quote! {
        impl rt::Able for State {
            const POWERS: &[&[rt::Power]] = &[#(&[#(#tables),*]),*];
            const WHOLE: &[u16] = &[#(#wholes),*];

            #[inline]
            fn confines(&self, piece: u8, this: u32) -> Cells {
                match piece { #(#confines)* _ => PLAYABLE }
            }

            fn landings(&self, power: u16, this: u32) -> Cells {
                match power { #landings _ => Cells::NONE }
            }

            fn lenders(&self, power: u16, this: u32, loans: &rt::Loans) -> u64 {
                match power { #lenders _ => 0 }
            }

            fn refine(&self, power: u16, lender: u8, mut ply: Ply, errand: rt::Errand, loans: &rt::Loans) -> Option<Ply> {
                match power { #refinements _ => None }
            }
        }
    };
    Part { helpers, items, ..Part::default() }
}

fn row(number: u16, power: &Power, gaits: &mut std::ops::RangeFrom<u16>) -> TokenStream {
    let source = match &power.source {
        Source::Patterns(_) => {
            let gait = gaits.next();
            quote!(Gait(#gait))
        }
        Source::Anywhere => quote!(Anywhere),
        Source::Through(strides) => {
            let steps = strides
                .iter()
                .map(|&(offset, (_, most))| spelled(([offset.ahead, offset.aside], most)));
            quote!(Through(&[#(#steps),*]))
        }
        Source::Like { .. } => quote!(Like),
    };
    let (captures, removes) = (power.captures, power.clauses.removes.is_some());
    quote!(rt::Power { number: #number, source: rt::Source::#source, captures: #captures, removes: #removes })
}

/// The body that gives `Some(ply)`, with its effect, if it meets the conditions.
pub fn refinement(plan: &Plan, clauses: &Clauses, is_placement: bool) -> TokenStream {
    let before = Words { last_move: quote!(last_move), ..Words::new(plan) };
    let after = Words { state: quote!(after), ..before.clone() };
    let require = |words: &Words, claim| {
        let claim = words.claim(claim);
        quote!(if !#claim { return None; })
    };
    let (first, second) = (
        clauses.before.as_ref().map(|claim| require(&before, claim)),
        clauses.after.as_ref().map(|claim| require(&after, claim)),
    );
    let shielded = if is_placement {
        quote!(after.immune(this, struck))
    } else {
        quote!(errand.shielded(self, ply.from, struck))
    };
    let mover = if is_placement { quote!(ply.piece) } else { quote!(self.pieces.piece(ply.from)) };
    let effect = clauses.removes.as_ref().map(|set| after.set(set)).map(|set| {
        quote! {
            let struck = #set & after.pieces.occupied();
            if struck.has(this) {
                ply = ply.losing(#mover);
            }
            let struck = struck & !Cells::only(this);
            ply.victims |= struck & !#shielded;
        }
    });
    let landing = (second.is_some() || effect.is_some())
        .then(|| quote!(let (after, this) = (self.landed(ply, loans), ply.to);));
    let this = if is_placement { quote!(ply.to) } else { quote!(ply.from) };
    let royals = plan.typed(&quote!(self.pieces), &plan.rules.pieces_where(|piece| piece.is_royal));
    quote! {
        let (last_move, this) = (self.last_move_of(ply), #this);
        #first
        #landing
        #second
        #effect
        (!(ply.victims & self.pieces.own() & (#royals)).any()).then_some(ply)
    }
}

/// The types that are lent, as a `u64`.
fn lenders(words: &Words, lenders: &Lenders) -> TokenStream {
    let rules = words.plan.rules;
    let own = words.own.clone().unwrap_or(quote!(self.turn));
    match lenders {
        Lenders::Pieces(set) => {
            let (set, passed_on) =
                (words.set(set), words.has_loans.then(|| quote!(| loans.of(cells))));
            quote!({ let cells = #set; self.pieces.types(cells) #passed_on })
        }
        Lenders::Latest => {
            let last = usize::from(rules.memories() - 1);
            quote!(self.lent[#last])
        }
        Lenders::LatestOf { is_own } => {
            let players = rules.player_count();
            quote!((0..#players).filter(|&player| (player == #own) == #is_own).fold(0, |all, player| all | self.lent[usize::from(player)]))
        }
    }
}

/// The method that works out what each mimic borrows and passes on.
fn loans(plan: &Plan) -> TokenStream {
    let borrowers =
        plan.rules.with(|abilities| Some(&abilities.borrows).filter(|borrows| !borrows.is_empty()));
    let words = Words { has_loans: true, ..Words::of_owner(plan) };
    let cells = plan.typed(
        &quote!(self.pieces),
        &borrowers.iter().map(|&(piece, _)| piece).collect::<Vec<_>>(),
    );
    let arms = borrowers.iter().map(|&(piece, borrows)| {
        let types = borrows.iter().map(|set| lenders(&words, set));
        (piece, quote!(0 #(| (#types))*))
    });
    let (lent, is_needed) = (by_type(arms, &quote!(0)), !borrowers.is_empty());
    let body = if is_needed {
        quote!(rt::Loans::among(#cells, |this, loans| #lent))
    } else {
        quote!(rt::Loans::default())
    };
    quote! {
        #[inline]
        fn borrowers(&self) -> Cells {
            #cells
        }

        #[inline]
        fn loans(&self) -> rt::Loans {
            #body
        }
    }
}
