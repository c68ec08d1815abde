//! How a move is made from a set, and how it changes a state.

use proc_macro2::TokenStream;
use quote::quote;

use super::sets::{by_player, is_one_of, number};
use super::{Hot, Part, scripted};
use crate::plan::{Plan, is_plain, may_leave_trail};

pub fn emit(plan: &Plan) -> Part {
    let (rules, expand) = (plan.rules, expand(plan));
    let apply = if rules.is_scripted() { scripted::apply(plan) } else { apply(plan) };
    let native = quote! {
        #Hot
        fn expand<S: rt::Side>(&self, group: rt::Group, to: u32) -> Ply {
            #expand
        }

        #Hot
        fn apply<S: rt::Side>(&self, ply: Ply) -> Self {
            #apply
        }
    };
    let (trails, tried) = if rules.is_scripted() {
        (quote!(self.trails.pass_turn();), quote!(self.moved(ply).passed()))
    } else {
        (
            quote!(self.trails.record(Ply::quiet(0, 0, 0));),
            quote!(rt::Native::apply::<rt::Anyone>(self, ply)),
        )
    };
    let (trails, player_count) =
        (rules.has_trails().then_some(trails), number(rules.player_count()));
    let mut helpers = quote! {
        #[inline(always)]
        fn passed(mut self) -> Self {
            self.pieces.pass_turn();
            self.turn = rt::after(self.turn, #player_count);
            #trails
            self
        }

        #[doc = "What the next player would face, if the turn ended with `ply`."]
        #[inline(always)]
        fn tried(&self, ply: Ply) -> Self {
            #tried
        }
    };
    helpers.extend(
        [promotion(plan)].into_iter().chain(rules.is_scripted().then(|| scripted::helpers(plan))),
    );
    Part { helpers, native, ..Part::default() }
}

/// The method that gives the type which a plain piece has once it stands on a cell.
fn promotion(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let arms: Vec<TokenStream> =
        (rules.numbered_pieces().filter(|(_, piece)| is_plain(rules, piece)))
            .filter_map(|(piece, definition)| {
                Some((number(piece), number(*definition.promotions.first()?)))
            })
            .map(|(piece, promoted)| quote!(#piece => #promoted,))
            .collect();
    let far =
        by_player((0..rules.player_count()).map(|player| (vec![player], plan.far_row(player))));
    let body = if arms.is_empty() {
        quote!(piece)
    } else {
        quote! {
            let far_row = #far;
            let promoted = match piece { #(#arms)* _ => piece };
            ::core::hint::select_unpredictable(far_row.has(to), promoted, piece)
        }
    };
    quote! {
        #[inline(always)]
        fn promoted<S: rt::Side>(&self, piece: u8, to: u32) -> u8 {
            #body
        }
    }
}

fn expand(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let placement = quote!(Ply::quiet(rt::Group::HAND, to, group.piece()));
    let jumpers = plan
        .jumps
        .as_ref()
        .map(|jumps| jumps.pieces_where(|jumper| !jumper.steps.is_empty()))
        .unwrap_or_default();
    let mut in_sets = plan.pieces_where(|approach, _| approach.rays().next().is_some());
    in_sets.extend(&jumpers);
    if in_sets.is_empty() {
        return placement;
    }
    let mut sharing =
        plan.pieces_where(|approach, piece| !approach.steps.is_empty() && is_plain(rules, piece));
    sharing.extend(&jumpers);
    let has_reaches = plan.approaches.iter().any(|approach| !approach.reaches.is_empty());
    let from =
        if has_reaches { quote!(group.origin(to)) } else { quote!(to.wrapping_sub(group.shift())) };
    let found = quote!(self.promoted::<S>(self.pieces.piece(from), to));
    let piece = match sharing.len() {
        0 => quote!(group.piece()),
        count if count == in_sets.len() => found,
        _ => quote!(if group.has_piece() { group.piece() } else { #found }),
    };
    let captures =
        plan.approaches.iter().flat_map(|approach| approach.rays()).any(|ray| ray.captures);
    let victims = if jumpers.is_empty() {
        captures.then(|| quote!(victims: Cells::only(to) & self.pieces.enemy(),))
    } else {
        Some(quote!(victims: Cells::only(from.wrapping_add(to) / 2).when(group.is_jump()),))
    };
    let crossed =
        in_sets.iter().any(|&piece| may_leave_trail(rules, rules.piece(piece))).then(|| {
            let leaves_trail =
                is_one_of(&quote!(piece), &rules.pieces_where(|piece| piece.leaves_trail));
            quote!(crossed: group.crossed::<Cells>(&GRID, from, to).when(#leaves_trail),)
        });
    let movement = quote! {
        let from = #from;
        let piece = #piece;
        Ply { #victims #crossed ..Ply::quiet(from, to, piece) }
    };
    if rules.has_placement() {
        quote!(if group.is_placement() { #placement } else { #movement })
    } else {
        movement
    }
}

fn apply(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let forget = rules.has_first_moves().then(|| {
        let is_pass = rules
            .pieces
            .iter()
            .any(|piece| piece.can_pass)
            .then(|| quote!(.when(ply.from != ply.to || ply.victims.any())));
        quote!(next.unmoved &= !(Cells::only(ply.from) #is_pass | ply.victims);)
    });
    let lift = match (rules.has_movement(), rules.has_placement()) {
        (false, _) => quote!(),
        (true, false) => quote!(next.pieces.lift(ply.from); #forget),
        (true, true) => {
            quote!(if ply.from != rt::Group::HAND { next.pieces.lift(ply.from); #forget })
        }
    };
    let victims =
        || rules.pieces.iter().flat_map(|piece| piece.legs()).flat_map(|leg| leg.victims());
    let takes_friends =
        victims().any(|kind| rules.numbered_pieces().any(|(piece, _)| kind.may_hold(true, piece)));
    let capture = match (takes_friends, rules.has_captures() || !rules.castles.is_empty()) {
        (true, _) => quote!(next.pieces.capture_any(ply.victims);),
        (false, true) => quote!(next.pieces.capture(ply.victims);),
        (false, false) => quote!(),
    };
    let castle = (!rules.castles.is_empty()).then(|| {
        quote! {
            if ply.castle != 0 {
                let castling = &CASTLINGS[usize::from(ply.castle - 1)];
                next.pieces.lift(castling.partner_from);
                next.pieces.put(0, castling.partner, castling.partner_to);
                next.unmoved &= !castling.pair;
            }
        }
    });
    let trails = rules.has_trails().then(|| quote!(next.trails.record(ply);));
    let clock = rules.has_clock().then(|| {
        let is_quiet = is_one_of(
            &quote!(self.pieces.piece(ply.from)),
            &rules.pieces_where(|piece| piece.promotions.is_empty()),
        );
        let is_moved = rules.has_placement().then(|| quote!(ply.from != rt::Group::HAND &&));
        quote!(next.clock.tick(#is_moved !ply.victims.any() & #is_quiet, next.turn == 0);)
    });
    let player_count = number(rules.player_count());
    quote! {
        let mut next = *self;
        #lift
        #capture
        #castle
        next.pieces.put(0, ply.piece, ply.to);
        next.pieces.pass_turn();
        next.turn = rt::after(S::turn(self.turn), #player_count);
        #trails
        #clock
        next
    }
}
