//! A count of the legal moves with no loop, branch or table, which `perft` runs on several positions
//! at once. All the pieces that share a direction flood it together: a cell has only one nearest piece
//! behind it, so the count of the cells reached is the count of the moves.
//!
//! Precondition: two players take turns, the pieces of the setup have rays, and check, if there is
//! any, comes from masks. Whatever is rare, such as being in check, leaves the count in doubt.

use std::collections::BTreeMap;

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::floods::Floods;
use super::offer::landing;
use super::sets::{by_player, number, union};
use super::{Hot, Part, castling, masks, placement, walk};
use crate::plan::{Census, Hurdle, Line, Plan, Ray, Safety};
use crate::rules::Offset;

/// The lines on which a piece can be pinned, by their direction down or to the right.
const AXES: [[i8; 2]; 4] = [[0, 1], [1, -1], [1, 0], [1, 1]];

pub fn emit(plan: &Plan) -> Part {
    let Ok(census) = &plan.census else { return Part::default() };
    let rules = plan.rules;
    let moves = by_player((0..2).map(|player| {
        let parts = [
            pins(plan, player),
            pieces(plan, census, player),
            royal(plan, player),
            castling::census(plan, player),
            placements(plan, player),
        ];
        (vec![player], parts.into_iter().collect())
    }));
    let walkers = plan
        .automaton
        .is_some()
        .then(|| walk::walkers(plan, &|_| true, true))
        .map(|walkers| quote!(tally.doubts |= #walkers;));
    let jumps = plan.jumps.is_ok().then(|| {
        quote! {
            tally.doubts |= self.jumpers::<S>()[1];
            self.single_jumps::<S>(&mut tally);
        }
    });
    let legal = if rules.capture == CaptureRule::Optional {
        quote!(tally.moves)
    } else {
        quote!(tally.captures | tally.moves.when(tally.captures == 0))
    };
    let mut native = quote! {
        const HAS_CENSUS: bool = true;

        #Hot
        fn census<S: rt::Side>(&self) -> (u64, Cells) {
            let (own, enemy) = (self.pieces.own(), self.pieces.enemy());
            let (movers, occupied, empty) = (own, own | enemy, self.empty());
            let mut tally = rt::Tally::new(enemy);
            #moves
            #walkers
            #jumps
            ((#legal).when(!self.has_ended()), tally.doubts)
        }
    };
    native.extend(transfer(plan));
    Part { native, ..Part::default() }
}

/// The methods that put a state in a lane and take it out.
fn transfer(plan: &Plan) -> TokenStream {
    let planes: Vec<_> = (0..plan.planes()).map(number).collect();
    let takes = planes.iter().map(|_| quote!(take()));
    let unmoved = (quote!(put(self.unmoved);), quote!(unmoved: take(),));
    let trails =
        (quote!(self.trails.store(&mut put);), quote!(trails: rt::Trails::load(&mut take),));
    let fields = [
        plan.rules.has_first_moves().then_some(unmoved),
        plan.rules.has_trails().then_some(trails),
    ];
    let (stored, loaded): (Vec<_>, Vec<_>) = fields.into_iter().flatten().unzip();
    quote! {
        #[inline(always)]
        fn store(&self, mut put: impl FnMut(Cells)) {
            put(self.pieces.sides[0]);
            put(self.pieces.sides[1]);
            #(put(self.pieces.planes[#planes]);)*
            #(#stored)*
        }

        #[inline(always)]
        fn load(turn: u8, mut take: impl FnMut() -> Cells) -> Self {
            Self { pieces: rt::Pieces { sides: [take(), take()], planes: [#(#takes),*] }, turn, #(#loaded)* ..Self::new() }
        }
    }
}

/// The local with the pieces that are pinned on the axis of a straight `step`.
fn pinned_along([down, right]: [i8; 2]) -> Ident {
    let axis = AXES.iter().position(|axis| axis[0] * right == axis[1] * down);
    format_ident!("pinned_{}", axis.unwrap_or_default())
}

/// A piece is pinned where the floods from a slider and from the royal meet.
fn pins(plan: &Plan, player: u8) -> TokenStream {
    if plan.safety != Safety::Masks {
        return quote!();
    }
    let floods = Floods::over(plan, quote!(clear));
    let names = AXES.map(pinned_along);
    let pinned = names.iter().map(|name| {
        let on_axis =
            |(line, _): &(Line, _)| line.is_plain_slide(plan) && pinned_along(line.step) == *name;
        let terms = masks::threats(plan, player).filter(on_axis).map(|(line, attackers)| {
            let (theirs, ours) =
                (floods.along(&attackers, line), floods.along(&quote!(royal), line.reversed()));
            quote!(#theirs & #ours)
        });
        union(terms, quote!(Cells::NONE))
    });
    quote! {
        let (royal, danger) = (own & self.royals(), self.danger::<S>(rt::Portable));
        let clear = empty | royal;
        #(let #names = own & (#pinned);)*
        let free = !(#(#names)|*);
        tally.doubts |= royal & danger | self.suspects::<S>() | PLAYABLE.when(!royal.any());
    }
}

/// The moves that are counted as one set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Displacement(Offset),
    Ride(Ray),
}

fn pieces(plan: &Plan, census: &Census, player: u8) -> TokenStream {
    let rules = plan.rules;
    // A type with a choice of promotions has terms of its own.
    let mut terms: BTreeMap<(Option<u8>, Term), BTreeMap<Ray, Vec<u8>>> = BTreeMap::new();
    let mut uncounted = Vec::new();
    for piece in rules.pieces_where(|piece| {
        piece.owners.contains(&player) && !(piece.is_royal && plan.safety == Safety::Masks)
    }) {
        let chooser = (rules.promotions(piece, player).count() > 1).then_some(piece);
        let mut add = |term: Term, ray: Ray| {
            terms.entry((chooser, term)).or_default().entry(ray).or_default().push(piece);
        };
        let rays = &census.0[usize::from(piece)];
        uncounted.extend(rays.is_none().then_some(piece));
        for &ray in rays.iter().flatten() {
            if ray.is_short() {
                ray.lengths().for_each(|(total, ray)| add(Term::Displacement(total), ray));
            } else {
                add(Term::Ride(ray), ray);
            }
        }
    }
    let mut statements = TokenStream::new();
    if !uncounted.is_empty() {
        let pieces = plan.of_types(&quote!(own), &uncounted, &[player]);
        statements.extend(quote!(tally.doubts |= #pieces;));
    }
    for ((chooser, _), rays) in terms {
        let targets: Vec<_> = rays
            .iter()
            .map(|(ray, pieces)| {
                let from = unpinned(
                    plan,
                    player,
                    ray,
                    &plan.of_types(&quote!(own), pieces, &[player]),
                    &mut statements,
                );
                targets(plan, player, ray, &from)
            })
            .collect();
        let targets = union(targets, quote!());
        let promotions = chooser.map(|piece| {
            let (zone, more) = (
                plan.promotion_zone(piece, player),
                rules.promotions(piece, player).count() as u64 - 1,
            );
            quote!(tally.add(targets & #zone, #more);)
        });
        statements.extend(quote!(let targets = #targets; tally.add(targets, 1); #promotions));
    }
    statements
}

/// Those of `pieces` that pins let follow `ray`. One that could leap along its pin raises a doubt.
fn unpinned(
    plan: &Plan,
    player: u8,
    ray: &Ray,
    pieces: &TokenStream,
    doubts: &mut TokenStream,
) -> TokenStream {
    let pinned = pinned_along(ray.step.on_board(plan.rules.player(player).facing()));
    if plan.safety != Safety::Masks {
        pieces.clone()
    } else if ray.step.length() == 1 && ray.hurdle == Hurdle::None {
        quote!(#pieces & (free | #pinned))
    } else {
        doubts.extend(ray.step.is_straight().then(|| quote!(tally.doubts |= #pieces & #pinned;)));
        quote!(#pieces & free)
    }
}

fn targets(plan: &Plan, player: u8, ray: &Ray, from: &TokenStream) -> TokenStream {
    let unmoved = ray.is_first_move.then(|| quote!(&self.unmoved));
    let line = Line::of(ray, plan.rules.player(player).facing());
    let reached = Floods::over(plan, quote!(empty)).along(&quote!(#from #unmoved), line);
    let landing = landing(ray.is_quiet, ray.captures);
    quote!(#reached & #landing)
}

/// There is one royal, so all its rays make one set.
fn royal(plan: &Plan, player: u8) -> TokenStream {
    let royals = plan.rules.pieces_where(|piece| {
        piece.is_royal && piece.owners.contains(&player) && plan.safety == Safety::Masks
    });
    let statements = royals.iter().map(|&piece| {
        let royal = if royals.len() == 1 {
            quote!(royal)
        } else {
            plan.of_types(&quote!(royal), &[piece], &[player])
        };
        let rays = || plan.approach(piece).rays();
        if !rays().all(|ray| ray.floods(&plan.layout)) {
            return quote!(tally.doubts |= #royal;);
        }
        let targets =
            union(rays().map(|ray| targets(plan, player, ray, &royal)), quote!(Cells::NONE));
        quote!(tally.add((#targets) & !danger, 1);)
    });
    statements.collect()
}

fn placements(plan: &Plan, player: u8) -> TokenStream {
    let (types, open) = (plan.rules.placed_by(player).count() as u64, placement::open_cells(plan));
    if types == 0 { quote!() } else { quote!(tally.add(#open, #types);) }
}
