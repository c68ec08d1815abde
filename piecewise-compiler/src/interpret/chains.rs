//! Follows every route of a chain on its own, for the rules that depend on routes.
//!
//! In such a game, each piece captures by one leg, again and again.

use piecewise_runtime::engine::{CellMask, Stop, note_chains};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use super::leg::Sight;
use super::logic::Loans;
use super::powers::Actor;
use super::walk::{self, Walker};
use crate::rules::{EARLIEST_VICTIMS, Notation, Pattern, PromotionRule};

/// A whole chain, with its victims in the order of their taking.
type Route = (MoveDetails, Vec<Cell>);

pub fn moves(actor: Actor, notation: &Notation) -> Vec<MoveDetails> {
    let mut quiet = notation.clone();
    quiet.patterns.retain(|pattern| !pattern.can_capture());
    let chains = routes(actor).into_iter().map(|(chosen, _)| chosen);
    walk::distinct(chains.chain(walk::moves(actor, &quiet)).collect())
}

/// A number that is greater the sooner some route of `chosen` takes `wanted` pieces.
pub fn earliness(state: &Interpreted, chosen: &MoveDetails, wanted: CellMask) -> i64 {
    let loans = Loans::new();
    let routes =
        chosen.origin.into_iter().flat_map(|origin| routes(Actor::new(state, origin, &loans)));
    let value = |order: Vec<Cell>| {
        let places = (0..EARLIEST_VICTIMS).rev().zip(order);
        places.map(|(bit, victim)| i64::from(wanted.has(victim)) << bit).sum()
    };
    routes.filter(|(other, _)| other == chosen).map(|(_, order)| value(order)).max().unwrap_or(0)
}

fn routes(actor: Actor) -> Vec<Route> {
    let Some(mover) = actor.state.at(actor.origin) else { return Vec::new() };
    let stop = Stop { cell: actor.origin, piece: mover.piece, removed: Vec::new() };
    let start = Walker { stop, at: actor.origin, last: None, has_moved: false, is_done: false };
    let mut routes = Vec::new();
    follow(Sight { actor, halts: &CellMask::default() }, &start, &[], &mut routes);
    routes
}

fn follow(view: Sight, from: &Walker, order: &[Cell], routes: &mut Vec<Route>) {
    let (Actor { state, origin, .. }, landings) = (view.actor, jumps(view, from));
    for landing in &landings {
        let Stop { cell, piece, removed } = landing.stop.clone();
        let order: Vec<Cell> =
            order.iter().chain(removed.iter().filter(|it| !order.contains(it))).copied().collect();
        let goes_on = |other: &Walker| !jumps(view, other).is_empty();
        let has_better =
            || landings.iter().any(|other| other.stop.removed == removed && goes_on(other));
        if goes_on(landing) {
            follow(view, landing, &order, routes);
        } else if !(state.rules().chaining.must_go_on && has_better()) {
            let is_late = state.rules().promotion == PromotionRule::WhenStopped;
            let promoted =
                state.promotions_on(piece, [origin, cell]).first().copied().filter(|_| is_late);
            let chosen = MoveDetails::quiet(Some(origin), cell, promoted.unwrap_or(piece));
            routes.push((MoveDetails { removed, ..chosen }, order));
            note_chains(routes.len());
        }
    }
}

/// Where one more jump leads, with any promotion on landing.
fn jumps(view: Sight, from: &Walker) -> Vec<Walker> {
    let (state, mut landings) = (view.actor.state, Vec::new());
    let rules = state.rules();
    let legs =
        rules.piece(from.stop.piece).chains().flat_map(Pattern::legs).filter(|_| !from.is_done);
    for leg in legs {
        view.follow(leg, from, &CellMask::default(), &mut |landing, _| landings.push(landing));
    }
    let heading =
        |walker: &Walker, sign: i8| walker.last.map(|step| step.map(|side| sign * side.signum()));
    landings.retain(|landing| {
        !rules.chaining.never_reverse || heading(landing, -1) != heading(from, 1)
    });
    for landing in landings.iter_mut().filter(|_| rules.promotion != PromotionRule::WhenStopped) {
        if let Some(&promoted) =
            state.promotions_on(landing.stop.piece, [view.actor.origin, landing.at]).first()
        {
            (landing.stop.piece, landing.is_done) =
                (promoted, rules.promotion == PromotionRule::EndsMove);
        }
    }
    landings
}
