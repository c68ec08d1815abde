//! Placement, for every game that places pieces: the open cells are one set.
//!
//! Under gravity, a column's open cell lies just above its stack if pieces are always stacked.
//! Otherwise each piece casts a shadow down its column, and the open cell is the lowest outside it.
//!
//! Clauses are tried cell by cell, unless all they ask is that the piece encloses a run. The cells
//! that do are found together, by shifting back from the closers.

use piecewise_runtime::engine::{CellMask, Playable};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::logic::{Enclosure, Words};
use super::sets::{by_player, is_one_of, number};
use super::{Part, powers};
use crate::plan::Plan;
use crate::rules::{Abilities, Claim, Clauses, Set, Slot, Stride};

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    if !rules.has_placement() {
        return Part::default();
    }
    let open = open_cells(plan);
    let is_plain = |&piece: &u8| {
        !rules.is_scripted()
            || rules.piece(piece).abilities == Abilities::default() && !rules.has_phases()
    };
    let offers = by_player((0..rules.player_count()).map(|player| {
        let (plain, others): (Vec<u8>, Vec<u8>) = rules.placed_by(player).partition(is_plain);
        let mut offers = match &plain.into_iter().map(number).collect::<Vec<_>>()[..] {
            [only] => quote!(sink.set(rt::Group::placing(#only), open & allowed);),
            [] => quote!(),
            several => quote!(for piece in [#(#several),*] { sink.set(rt::Group::placing(piece), open & allowed); }),
        };
        offers.extend(others.into_iter().map(|piece| with_clauses(plan, piece)));
        (vec![player], offers)
    }));
    let refinements =
        rules.with(|abilities| Some(&abilities.placing).filter(|clauses| is_cell_by_cell(clauses)));
    let helpers = refinements.into_iter().map(|(piece, clauses)| {
        let (name, body) =
            (format_ident!("placing_{piece}"), powers::refinement(plan, clauses, true));
        quote! {
            #[inline(never)]
            fn #name(&self, mut ply: Ply) -> Option<Ply> {
                let loans = &rt::Loans::default();
                #body
            }
        }
    });
    Part {
        offers: quote!(let open = #open; #offers),
        helpers: helpers.collect(),
        ..Part::default()
    }
}

/// For each type whose placement removes pieces, whether it can remove the one on the local `target`.
pub fn takes_target(plan: &Plan) -> Vec<TokenStream> {
    let (rules, open) = (plan.rules, open_cells(plan));
    let forget =
        rules.script.needs.last_move.then(|| quote!(fresh.last_move = rt::LastMove::NONE;));
    let words =
        Words { state: quote!(fresh), last_move: quote!(fresh.last_move), ..Words::new(plan) };
    let takes = |(piece, _): (u8, _)| {
        let Abilities { placing, hand, .. } = &rules.piece(piece).abilities;
        let is_owner = is_one_of(&quote!(self.turn), &rules.piece(piece).owners);
        let in_hand = hand.iter().map(|&register| words.slot(Slot { register, seat: Some(0) }));
        let (to, name) =
            (placing.to.iter().map(|to| words.set(to)), format_ident!("placing_{piece}"));
        quote!({
            let (mut fresh, occupied, empty) = (self, self.pieces.occupied(), self.empty());
            #forget
            #is_owner #(&& #in_hand > 0)* && (#open #(& #to)*).bits().any(|to| {
                fresh.#name(Ply::quiet(rt::Group::HAND, to, #piece)).is_some_and(|ply| ply.victims.has(target))
            })
        })
    };
    rules.with(|abilities| abilities.placing.removes.as_ref()).into_iter().map(takes).collect()
}

/// The set that a condition asks for, if all it asks is that the placed piece encloses something.
fn enclosure(clauses: &Clauses) -> Option<(&[Stride], &Set, &Set)> {
    match &clauses.after {
        Some(Claim::Exists(Set::Enclosed { strides, inner, closers }))
            if inner.is_local() && closers.is_local() =>
        {
            Some((strides, inner, closers))
        }
        _ => None,
    }
}

fn is_cell_by_cell(clauses: &Clauses) -> bool {
    clauses.before.is_some()
        || clauses.removes.is_some()
        || clauses.after.is_some() && enclosure(clauses).is_none()
}

fn with_clauses(plan: &Plan, piece: u8) -> TokenStream {
    let (rules, words) = (plan.rules, Words::new(plan));
    let Abilities { placing, hand, .. } = &rules.piece(piece).abilities;
    let may_play = rules.has_phases().then(|| quote!(&& self.may_play(#piece)));
    let in_hand = hand
        .map(|register| words.slot(Slot { register, seat: Some(0) }))
        .map(|count| quote!(&& #count > 0));
    let enclosing = enclosure(placing).map(|(strides, inner, closers)| {
        words.enclosure(strides, inner, closers, Enclosure::Openers)
    });
    let cells = placing.to.iter().map(|to| words.set(to)).chain(enclosing);
    let name = format_ident!("placing_{piece}");
    let offer = if is_cell_by_cell(placing) {
        quote!(for ply in cells.bits().filter_map(|to| self.#name(Ply::quiet(rt::Group::HAND, to, #piece))) { sink.one(ply); })
    } else {
        quote!(sink.set(rt::Group::placing(#piece), cells & allowed);)
    };
    quote! {
        if true #may_play #in_hand {
            let cells = open #(& #cells)*;
            #offer
        }
    }
}

/// The cells on which a piece can be placed, given `occupied` and `empty`.
pub fn open_cells(plan: &Plan) -> TokenStream {
    let board = plan.rules.board;
    // The rows from a playable cell to the next in its column.
    let gap = if board.playable == Playable::All { 1 } else { 2 };
    if !board.gravity {
        return quote!(self.empty());
    }
    let up = plan.layout.distance([-gap, 0]);
    if plan.rules.is_stacked() && board.missing == CellMask::default() {
        let (up, floor) = (
            number(up),
            plan.constant(&plan.layout.set(|cell| board.offset(cell, gap, 0).is_none())),
        );
        return quote!((occupied.shifted(#up) | #floor) & empty);
    }
    let doublings = |by: i32| {
        (0..board.rows.next_power_of_two().ilog2()).map(move |doubling| number(by << doubling))
    };
    let (downwards, upwards, up) = (doublings(-up), doublings(up), number(up));
    quote!({
        let mut shadow = occupied;
        #(shadow |= shadow.shifted(#downwards);)*
        let clear = PLAYABLE & !shadow;
        let mut higher = clear.shifted(#up);
        #(higher |= higher.shifted(#upwards);)*
        clear & !higher
    })
}
