//! Castling, for every game that has it. The setup fixes each pair of pieces and all their cells.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::Castle;
use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::logic::Words;
use super::sets::{by_player, number};
use crate::plan::{CellSet, Plan, Safety, has_attacks};
use crate::rules::Claim;

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    if rules.castles.is_empty() {
        return Part::default();
    }
    let castles: Vec<(u16, &Castle)> = (1..).zip(&rules.castles).collect();
    let count = castles.len();
    let rows: Vec<TokenStream> = castles.iter().map(|&(_, castle)| row(plan, castle)).collect();
    let own = by_player((0..rules.player_count()).map(|player| {
        let numbers = castles
            .iter()
            .filter(|(_, castle)| castle.player == player)
            .map(|&(index, _)| number(index));
        (vec![player], quote!(&[#(#numbers),*]))
    }));
    let is_safe = match (has_attacks(rules), plan.safety) {
        (false, _) => quote!(true),
        (true, Safety::Masks) => quote! {
            !(castling.guarded & danger).any()
                && (!castling.may_uncover || rt::Native::is_safe(self, cpu, ply))
        },
        (true, _) => quote!(!castling.guarded.any() || self.castles_safely(castling, ply)),
    };
    let words = Words::new(plan);
    let guards = (1_u16..).zip(&rules.castle_guards).filter(|(_, guard)| **guard != Claim::TRUE);
    let guards = guards
        .map(|(castle, guard)| (castle, words.claim(guard)))
        .map(|(castle, guard)| quote!(#castle => #guard,));
    let guard = rules
        .castle_guards
        .iter()
        .any(|guard| *guard != Claim::TRUE)
        .then(|| quote!(&& match castle { #(#guards)* _ => true }));
    let may_move = rules.has_phases().then(|| quote!(&&movers.has(castling.from)));
    let piece = if rules.script.armies.is_empty() {
        quote!(castling.piece)
    } else {
        quote!(self.pieces.piece(castling.from))
    };
    // An army may put a royal where the setup has none, or the reverse.
    let is_safe =
        if rules.script.armies.is_empty() || !has_attacks(rules) || plan.safety == Safety::Masks {
            is_safe
        } else {
            quote!(!self.royals().has(ply.from) || #is_safe)
        };
    let offers = quote! {
        let castles: &[u16] = #own;
        for &castle in castles {
            let castling = &CASTLINGS[usize::from(castle - 1)];
            if !(castling.pair & !self.unmoved | castling.clear & occupied).any() && !only_captures #may_move #guard {
                let ply = Ply { castle, ..Ply::quiet(castling.from, castling.to, #piece) };
                if #is_safe {
                    sink.one(ply);
                }
            }
        }
    };
    let helpers = (has_attacks(rules) && plan.safety != Safety::Masks).then(|| {
        quote! {
            #[inline(never)]
            fn castles_safely(&self, castling: &rt::Castling<Cells>, ply: Ply) -> bool {
                // Naming the cell as a victim clears the partner off it, if that is where it stands.
                let onward = (castling.guarded ^ Cells::only(castling.from)).bits();
                let steps = onward.map(|to| Ply { to, victims: Cells::only(to), castle: 0, ..ply });
                !self.passed().is_attacked(castling.from)
                    && !steps.chain([ply]).any(|ply| self.tried(ply).is_attacked(ply.to))
            }
        }
    });
    let minded =
        plan.constant(&plan.layout.set(|cell| {
            rules.at_start(cell).is_some_and(|of| rules.piece(of.piece).has_first_move)
        }));
    let native = quote! {
        #[inline]
        fn without_dead_rights(self) -> Self {
            let live = CASTLINGS.iter().map(|castling| castling.pair.when(!(castling.pair & !self.unmoved).any()));
            Self { unmoved: live.fold(self.unmoved & #minded, |all, pair| all | pair), ..self }
        }
    };
    let items = quote!(static CASTLINGS: [rt::Castling<Cells>; #count] = [#(#rows),*];);
    Part { offers, helpers: helpers.unwrap_or_default(), native, items }
}

/// Statements of a census that count `player`'s castlings.
pub fn census(plan: &Plan, player: u8) -> TokenStream {
    let castles = plan.rules.castles.iter().zip(&plan.rules.castle_guards);
    let own = castles.filter(|(castle, _)| castle.player == player).map(|(castle, guard)| {
        let row = row(plan, castle);
        let (danger, is_sure) = match plan.safety {
            Safety::Masks => (quote!(danger), quote!(!castling.may_uncover)),
            _ => (quote!(Cells::NONE), quote!(!castling.guarded.any())),
        };
        let is_unguarded = *guard == Claim::TRUE;
        quote! {
            let castling = #row;
            let is_open = !(castling.pair & !self.unmoved | castling.clear & occupied | castling.guarded & #danger).any();
            tally.moves += u64::from(is_open);
            tally.doubts |= castling.pair.when(is_open & !(#is_unguarded && #is_sure));
        }
    });
    own.collect()
}

fn row(plan: &Plan, castle: &Castle) -> TokenStream {
    let (rules, layout) = (plan.rules, &plan.layout);
    let &Castle { from, to, partner_from, partner_to, .. } = castle;
    let span = |a: Cell, b: Cell| {
        let is_within = |value: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&value);
        layout.set(|cell| {
            is_within(cell.row, a.row, b.row) && is_within(cell.column, a.column, b.column)
        })
    };
    let [piece, partner] =
        [from, partner_from].map(|cell| rules.at_start(cell).map_or(0, |of| of.piece));
    let pair: CellSet = [from, partner_from].map(|cell| layout.bit(cell)).into();
    let clear = &(&span(from, partner_from) | &span(from, to)) - &pair;
    let is_royal =
        rules.script.variants(piece).into_iter().any(|piece| rules.piece(piece).is_royal);
    let guarded = if is_royal { span(from, to) } else { CellSet::new() };
    // A partner with nothing behind it shields the royal from nothing.
    let [down, right] =
        [to.row as i8 - from.row as i8, to.column as i8 - from.column as i8].map(i8::signum);
    let may_uncover =
        !is_royal || plan.has_suspects() || rules.board.offset(partner_from, down, right).is_some();

    let [pair, clear, guarded] = [pair, clear, guarded].map(|set| plan.constant(&set));
    let [from, to, partner_from, partner_to] =
        [from, to, partner_from, partner_to].map(|cell| number(layout.bit(cell)));
    quote! {
        rt::Castling {
            from: #from, to: #to, piece: #piece,
            partner_from: #partner_from, partner_to: #partner_to, partner: #partner,
            pair: #pair, clear: #clear, guarded: #guarded, may_uncover: #may_uncover,
        }
    }
}
