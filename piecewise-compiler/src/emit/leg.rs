//! One leg of the general strategy, as a loop over its displacements and their repetitions.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::description::spelled;
use super::sets::{number, union};
use crate::plan::Plan;
use crate::rules::{Kind, Landing, Leg, Offset, Passing, Test, VictimRule};

pub fn emit(plan: &Plan, leg: &Leg, name: &Ident) -> TokenStream {
    let rules = plan.rules;
    let has_trail = rules.has_trails() && !leg.is_strike;
    let looks_at_routes = has_trail || leg.passing != Passing::Anything;
    let pair = |offset: &Offset| spelled([offset.ahead, offset.aside]);
    let ways = leg.ways.iter().map(|way| {
        let routes = way.routes.iter().filter(|_| looks_at_routes).map(|route| {
            let cells = route.iter().map(pair);
            quote!(&[#(#cells),*])
        });
        let offset = pair(&way.offset);
        quote!((#offset, &[#(#routes),*]))
    });
    let facings = rules.players.iter().map(|player| spelled(player.facing()));
    let blockers = if rules.victims == VictimRule::Block { quote!(others) } else { quote!(alive) };
    let unmoved = leg.tests.contains(&Test::Unmoved).then(|| {
        quote!(if !self.unmoved.has(so_far.from) {
            return;
        })
    });
    let away = leg.tests.contains(&Test::Away).then(|| {
        quote!(if i32::from(step[0]) * i32::from(start.last[0])
            + i32::from(step[1]) * i32::from(start.last[1])
            <= 0
        {
            continue;
        })
    });
    let passing = looks_at_routes.then(|| passing(plan, leg, has_trail));
    // Remembering the direction multiplies the states of a chain, so it is done only when asked.
    let minds_turns = rules
        .pieces
        .iter()
        .flat_map(|piece| piece.legs())
        .any(|leg| leg.tests.contains(&Test::Away));
    let last = if minds_turns { quote!(step) } else { quote!([0, 0]) };
    let arrival = match leg.landing {
        Landing::Turn => {
            quote!(walk.turn(rt::Walker { at, last: #last, ply: Ply { crossed, ..so_far }, ..*start });)
        }
        _ => arrival(plan, leg, has_trail, &last),
    };
    let most = number(leg.repeats.1);
    quote! {
        #[inline]
        fn #name(&self, walk: &mut rt::Walk<'_, Self>, start: &rt::Walker<Cells>) {
            const WAYS: &[([i8; 2], &[&[[i8; 2]]])] = &[#(#ways),*];
            let (so_far, facing) = (start.ply, [#(rt::facts::#facings),*][usize::from(self.turn)]);
            #unmoved
            let others = self.pieces.occupied() & !Cells::only(so_far.from);
            let alive = others & !so_far.victims;
            let blockers = #blockers;
            for &(offset, routes) in WAYS {
                let step = facing.turn(offset);
                #away
                let (mut at, mut crossed, mut taken) = (start.at, so_far.crossed, so_far.victims);
                let (mut prey, mut screens) = (Cells::NONE, 0_u8);
                for times in 1..=#most {
                    let Some(next) = GRID.board.offset(at, step[0], step[1]) else { break };
                    #passing
                    at = next;
                    #arrival
                }
            }
        }
    }
}

/// Breaks unless some route allows one more repetition.
fn passing(plan: &Plan, leg: &Leg, has_trail: bool) -> TokenStream {
    let is_allowed = match &leg.passing {
        Passing::Anything => quote!(true),
        Passing::Nothing => {
            let halts = plan.rules.has_zones().then(|| quote!(| walk.halts));
            quote!(cells.count() as usize == route.len() && !(cells & (blockers #halts)).any())
        }
        Passing::Hurdles(least, kind) => {
            let (least, kind) = (number(*least), of_kind(plan, kind));
            quote!((cells & blockers).count() >= #least && !(cells & blockers & !#kind).any())
        }
        Passing::Victim(kind) => {
            let kind = of_kind(plan, kind);
            quote!({
                prey |= cells & alive & #kind;
                (cells & alive & #kind).any()
            })
        }
    };
    let cross = has_trail.then(|| quote!(crossed |= cells;));
    quote! {
        let mut is_open = false;
        for route in routes {
            let cells: Cells = GRID.route(at, facing, route);
            if #is_allowed {
                is_open = true;
                #cross
            }
        }
        if !is_open {
            break;
        }
    }
}

/// Ends the leg on `at` if it can, and breaks unless it can go further.
fn arrival(plan: &Plan, leg: &Leg, has_trail: bool, last: &TokenStream) -> TokenStream {
    let tests = leg.tests.iter().filter_map(|test| self::test(plan, test));
    let (at, to) = if leg.is_strike {
        (quote!(start.at), quote!(so_far.to))
    } else {
        (quote!(at), quote!(to))
    };
    let end = |victims: TokenStream, ends_move: bool| {
        let tests = tests.clone();
        quote! {
            let victims = #victims;
            if true #(&& #tests)* {
                walk.land(so_far, rt::Walker { at: #at, last: #last, ply: Ply { to: #to, victims, crossed, ..so_far }, ..*start }, #ends_move);
            }
        }
    };
    let each_of = |candidates: TokenStream| {
        let end = end(quote!(taken | Cells::only(victim)), false);
        quote!(if !blockers.has(to) { for victim in (#candidates).bits() { #end } })
    };
    let landing = match &leg.landing {
        _ if matches!(leg.passing, Passing::Victim(_)) => each_of(quote!(prey)),
        Landing::Trail(kind) => {
            let kind = of_kind(plan, kind);
            each_of(quote!(self.trails.crossers(to) & alive & #kind))
        }
        Landing::Cell { is_quiet, victims, ends_move } => {
            let quiet = is_quiet.then(|| end(quote!(taken), false)).into_iter();
            let (kind, capture) =
                (of_kind(plan, victims), end(quote!(taken | Cells::only(to)), *ends_move));
            let capture =
                (!victims.is_empty()).then(|| quote!(if (alive & #kind).has(to) { #capture }));
            quote!(#(if !blockers.has(to) { #quiet })* #capture)
        }
        Landing::Turn => quote!(),
    };
    let (count, onward) = match &leg.screen {
        None => (
            0,
            quote!(if blockers.has(to) {
                break;
            }),
        ),
        Some(screen) => {
            let (count, kind, is_far) =
                (number(screen.count), of_kind(plan, &screen.kind), screen.is_far);
            let (pieces, take) = if screen.is_taken {
                (quote!(alive), quote!(taken |= Cells::only(to);))
            } else {
                (quote!(blockers), quote!())
            };
            let onward = quote! {
                if screens < #count && (#pieces & #kind).has(to) {
                    screens += 1;
                    #take
                } else if blockers.has(to) || screens == #count && !#is_far {
                    break;
                }
            };
            (screen.count, onward)
        }
    };
    let halt = plan.rules.has_zones().then(|| {
        quote!(if walk.halts.has(to) {
            break;
        })
    });
    let (least, count, cross) = (
        number(leg.repeats.0),
        number(count),
        has_trail.then(|| quote!(crossed |= Cells::only(to);)),
    );
    quote! {
        let Some(to) = GRID.bit(at) else { break };
        #cross
        if times >= #least && screens == #count {
            #landing
        }
        #halt
        #onward
    }
}

/// `None` for the tests that are made before the leg sets out.
fn test(plan: &Plan, test: &Test) -> Option<TokenStream> {
    let kind = |kind| of_kind(plan, kind);
    Some(match test {
        Test::Unmoved | Test::Away => return None,
        Test::Dark(is_dark) => quote!(GRID.board.is_dark(at) == #is_dark),
        Test::Beside(neighbours) => {
            let neighbours = kind(neighbours);
            quote!((GRID.around::<Cells>(at) & others & !victims & #neighbours).any())
        }
        Test::Crossed(crossers) => {
            let crossers = kind(crossers);
            quote!((self.trails.crossers(to) & alive & #crossers).any())
        }
        Test::Towards(goals) => {
            let goals = kind(goals);
            quote!(GRID.approaches(start.at, at, others & !victims & #goals))
        }
    })
}

/// The pieces of `kind` as the move begins, the mover among them.
fn of_kind(plan: &Plan, kind: &Kind) -> TokenStream {
    let everyone: Vec<u8> = (0..plan.rules.player_count()).collect();
    let mut terms = Vec::new();
    for (is_own, side) in [(true, quote!(self.pieces.own())), (false, quote!(self.pieces.enemy()))]
    {
        let (moved, unmoved) = (kind.types(is_own, false), kind.types(is_own, true));
        for (types, cells) in [
            (moved & unmoved, side.clone()),
            (unmoved - moved, quote!(#side & self.unmoved)),
            (moved - unmoved, quote!(#side & !self.unmoved)),
        ] {
            let types: Vec<u8> = types.into_iter().collect();
            terms.extend((!types.is_empty()).then(|| plan.of_types(&cells, &types, &everyone)));
        }
    }
    let terms = union(terms, quote!(Cells::NONE));
    quote!((#terms))
}
