//! Moves that take several actions: a chain of captures, or one of several with the same route.
//!
//! The moves of a position form a tree of forks. Each action narrows the moves that are still meant,
//! until one is left and its route is complete. The tree is unfolded only along the way that is taken.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use piecewise_runtime::engine::Routes;
use piecewise_runtime::{Cell, Game, MoveDetails};

use crate::{Action, Actions};

/// A point part of the way through a move.
#[derive(Clone)]
pub struct Fork<M> {
    /// The numbers that led here.
    pub begun: Vec<usize>,
    /// The cells on which the piece has stood.
    pub stops: Vec<Cell>,
    /// The victims so far.
    pub taken: Vec<Cell>,
    /// The moves that are still meant.
    pub moves: Vec<(M, MoveDetails)>,
    /// Whether any of them has a longer route.
    goes_on: bool,
    /// The indices of those whose route is complete.
    ending: Vec<usize>,
}

/// Where each action leads.
pub type Branches<M> = BTreeMap<Action, Fork<M>>;

impl<M: Clone> Fork<M> {
    fn at(stops: Vec<Cell>) -> Self {
        Self {
            begun: Vec::new(),
            stops,
            taken: Vec::new(),
            moves: Vec::new(),
            goes_on: false,
            ending: Vec::new(),
        }
    }

    fn add(&mut self, chosen: &(M, MoveDetails), is_complete: bool) {
        self.ending.extend(is_complete.then_some(self.moves.len()));
        self.goes_on |= !is_complete;
        self.moves.push(chosen.clone());
    }

    /// The move, once no action is left to take.
    pub fn outcome(&self) -> Option<&M> {
        if let ([(only, _)], false) = (&self.moves[..], self.goes_on) { Some(only) } else { None }
    }

    /// The first actions of `moves`, which are legal in `state`.
    pub fn roots<G: Game<Move = M>>(actions: &Actions, state: &G, moves: &[M]) -> Branches<M> {
        let (mut branches, mut chains) = (Branches::new(), BTreeMap::<Cell, Vec<_>>::new());
        let is_jumper = |cell: &Cell| {
            state
                .occupant(*cell)
                .is_some_and(|of| state.describe().repertoire.jumpers.contains(&of.piece))
        };
        for chosen in moves.iter().map(|chosen| (chosen.clone(), state.details(chosen))) {
            let details = &chosen.1;
            match details.origin.filter(is_jumper) {
                Some(origin)
                    if !details.removed.is_empty() && actions.strike(state, details).is_none() =>
                {
                    chains.entry(origin).or_default().push(chosen);
                }
                _ => {
                    let stops = || {
                        Self::at(details.origin.into_iter().chain(details.destination()).collect())
                    };
                    branches
                        .entry(actions.whole(state, details))
                        .or_insert_with(stops)
                        .add(&chosen, true);
                }
            }
        }
        for (origin, moves) in chains {
            Self { moves, ..Self::at([origin].into()) }.jump(state, &mut branches);
        }
        branches
    }

    /// The actions that can come next.
    pub fn branches<G: Game<Move = M>>(&self, state: &G) -> Branches<M> {
        let mut branches = Branches::new();
        if self.goes_on {
            self.jump(state, &mut branches);
        }
        let ending = || self.ending.iter().map(|&index| &self.moves[index]);
        let is_shared = |cell: &Cell| ending().all(|(_, other)| other.removed.contains(cell));
        let extra = |details: &MoveDetails| -> Vec<Cell> {
            details.removed.iter().copied().filter(|cell| !is_shared(cell)).collect()
        };
        let mut add = |action, chosen, victim: Option<Cell>| {
            let taken = || Self {
                taken: self.taken.iter().copied().chain(victim).collect(),
                ..Self::at(self.stops.clone())
            };
            branches.entry(action).or_insert_with(taken).add(chosen, true);
        };
        let mut plainest = Vec::new();
        for chosen in ending() {
            let victims = extra(&chosen.1);
            plainest.extend(victims.is_empty().then_some(chosen));
            victims.into_iter().for_each(|cell| add(Action::Take(cell), chosen, Some(cell)));
        }
        // The rest have the same victims, so they differ in a promotion or in a piece that enters.
        let mover = self.stops.first().and_then(|&origin| state.occupant(origin));
        let promotes_alike = plainest.iter().all(|(_, other)| other.piece == plainest[0].1.piece);
        for chosen @ (_, MoveDetails { piece, entering, .. }) in plainest {
            let action = match entering {
                _ if !promotes_alike && mover.is_some_and(|of| of.piece != *piece) => {
                    Action::Become(*piece)
                }
                Some((cell, piece))
                    if promotes_alike && !state.describe().repertoire.jumpers.is_empty() =>
                {
                    Action::Enter(*cell, *piece)
                }
                _ => Action::Stop,
            };
            add(action, chosen, None);
        }
        branches
    }

    /// Adds a branch for each cell on which the piece can land next.
    fn jump<G: Game<Move = M>>(&self, state: &G, branches: &mut Branches<M>) {
        let (origin, last) = (self.stops[0], self.stops[self.stops.len() - 1]);
        let routes = Routes::new(
            origin,
            state.hops(origin),
            self.moves.iter().map(|(_, details)| details).enumerate(),
        );
        for next in routes.next_stops(&self.stops) {
            let stops = [&self.stops[..], &[next]].concat();
            let (meant, complete) = (routes.beginning(&stops), routes.exactly(&stops));
            let fork = branches.entry(Action::step(last, next)).or_insert_with(|| Self::at(stops));
            meant.iter().for_each(|index| fork.add(&self.moves[*index], complete.contains(index)));
            let is_taken = |cell: &Cell| fork.moves.iter().all(|(_, it)| it.removed.contains(cell));
            let passed = state.describe().board.between(last, next).chain([next]).filter(is_taken);
            fork.taken = self.taken.iter().copied().chain(passed).collect();
        }
    }
}
