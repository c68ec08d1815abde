//! From a legal move to its numbers, and from a number back to its move.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use piecewise_runtime::Game;
use piecewise_runtime::engine::Batch;
use piecewise_runtime::native::Cells;

use crate::actions::{has_forks, may_fork};
use crate::fork::{Branches, Fork};
use crate::{Action, Actions};

impl Actions {
    /// The numbers that make one of `state`'s legal moves, in order. Most moves have one.
    pub fn numbers<G: Game>(&self, state: &G, chosen: &G::Move) -> Vec<usize> {
        if !may_fork(state, core::slice::from_ref(chosen)) && !state.describe().repertoire.has_ties
        {
            return vec![self.of_details(state, &state.details(chosen)) as usize];
        }
        spell(self, state, chosen)
    }

    /// The legal move that this number makes all by itself, if there is one.
    ///
    /// Unless the position has captures that could take several actions, no moves are listed. Only those that end on the
    /// action's cell are looked at.
    pub fn find<G: Game>(&self, state: &G, number: usize) -> Option<G::Move> {
        if has_forks(state.describe())
            && (state.describe().repertoire.has_ties || !state.legal_captures().is_empty())
        {
            return lone_move(self, state, number);
        }
        let end = match self.action(number, state.turn())? {
            Action::Place { cell, .. } | Action::Pick(cell) => Some(cell),
            Action::Move { to, .. } | Action::Castle { to, .. } => Some(to),
            _ => None,
        };
        let ends = end.map_or(!G::RawCells::NONE, |cell| state.bits_of([cell]));
        let (mut found, numbering) = (None, self.of_moves(state));
        let mut try_move = |chosen| {
            found = (numbering(&chosen) as usize == number).then_some(chosen);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        _ = state.offer_batches(false, &mut |batch, cells| match batch {
            Batch::Set(group) => {
                (cells & ends).bits().try_for_each(|to| try_move(state.batch_member(group, to)))
            }
            Batch::One(chosen) => try_move(chosen),
        });
        found
    }
}

/// The numbers that make a legal move.
fn spell<G: Game>(actions: &Actions, state: &G, chosen: &G::Move) -> Vec<usize> {
    let (mut numbers, mut branches) =
        (Vec::new(), Fork::roots(actions, state, &state.legal_moves()));
    while let Some((action, fork)) =
        branches.into_iter().find(|(_, fork)| fork.moves.iter().any(|(other, _)| other == chosen))
    {
        numbers.push(actions.expect(action, state.turn()) as usize);
        branches = if fork.outcome().is_some() { Branches::new() } else { fork.branches(state) };
    }
    numbers
}

/// The legal move that one number makes.
fn lone_move<G: Game>(actions: &Actions, state: &G, number: usize) -> Option<G::Move> {
    let action = actions.action(number, state.turn())?;
    Fork::roots(actions, state, &state.legal_moves()).get(&action)?.outcome().cloned()
}
