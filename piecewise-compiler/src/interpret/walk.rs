//! Follows one piece through its patterns. A pattern maps a set of stops to a set of stops.

use std::collections::BTreeSet;

use piecewise_runtime::engine::{CaptureRule, Hop, Stop};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use crate::rules::{Leg, Pattern, PromotionRule, Removal, VictimRule};

/// The moves of the piece on `origin`, before captures are ranked.
pub fn moves(state: &Interpreted, origin: Cell) -> BTreeSet<MoveDetails> {
    let mut walk = Walk::new(state, origin);
    let ends = walk.ends();
    let must_finish = state.rules().capture != CaptureRule::Optional;
    let captures_again = walk.hops.iter().filter(|hop| hop.to.removed != hop.from.removed);
    let unfinished: BTreeSet<&Stop> = captures_again
        .map(|hop| &hop.from)
        .filter(|stop| must_finish && !stop.removed.is_empty())
        .collect();
    (ends.into_iter().filter(|(stop, _)| !unfinished.contains(stop)))
        .map(|(stop, piece)| MoveDetails {
            origin: Some(origin),
            destination: stop.cell,
            piece,
            removed: stop.removed,
        })
        .collect()
}

/// Every leg that the piece on `origin` can make in the course of a move.
pub fn hops(state: &Interpreted, origin: Cell) -> Vec<Hop> {
    let mut walk = Walk::new(state, origin);
    walk.ends();
    walk.hops
}

struct Walk<'a> {
    state: &'a Interpreted,
    origin: Cell,
    hops: Vec<Hop>,
    /// Stops at which the piece promoted, and so left its pattern.
    promoted: Vec<Stop>,
}

impl<'a> Walk<'a> {
    fn new(state: &'a Interpreted, origin: Cell) -> Self {
        Self { state, origin, hops: Vec::new(), promoted: Vec::new() }
    }

    /// Every stop at which a move can end, with the type that the piece then takes.
    fn ends(&mut self) -> Vec<(Stop, u8)> {
        let rules = self.state.rules();
        let Some(mover) = self.state.at(self.origin) else { return Vec::new() };
        let start = Stop { cell: self.origin, piece: mover.piece, removed: Vec::new() };
        let mut ends = Vec::new();
        for pattern in &rules.piece(mover.piece).moves {
            ends.extend(self.follow(pattern, std::slice::from_ref(&start)));
        }
        let mut promoted = BTreeSet::new();
        while let Some(stop) = self.promoted.pop() {
            if promoted.insert(stop.clone()) && rules.promotion == PromotionRule::Continues {
                for chain in rules.piece(stop.piece).chains() {
                    let onward = self.follow(chain, std::slice::from_ref(&stop));
                    ends.extend(onward.into_iter().filter(|end| *end != stop));
                }
            }
        }
        let stopped =
            ends.into_iter().map(|stop| (self.promotion(&stop).unwrap_or(stop.piece), stop));
        let promoted = promoted.into_iter().map(|stop| (stop.piece, stop));
        stopped.chain(promoted).map(|(piece, stop)| (stop, piece)).collect()
    }

    fn follow(&mut self, pattern: &Pattern, starts: &[Stop]) -> Vec<Stop> {
        match pattern {
            Pattern::Leg(leg) => {
                let mut ends = Vec::new();
                for start in starts {
                    self.leap(leg, start, &mut ends);
                }
                ends
            }
            Pattern::Sequence(parts) => {
                parts.iter().fold(starts.to_vec(), |stops, part| self.follow(part, &stops))
            }
            Pattern::Repeat(body) => {
                let mut reached = BTreeSet::new();
                let mut new = starts.to_vec();
                while !new.is_empty() {
                    new.retain(|stop| reached.insert(stop.clone()));
                    new = self.follow(body, &new);
                }
                reached.into_iter().collect()
            }
        }
    }

    fn leap(&mut self, leg: &Leg, start: &Stop, ends: &mut Vec<Stop>) {
        let rules = self.state.rules();
        for offset in &leg.offsets {
            let [down, right] = offset.on_board(rules.player(self.state.now.turn).facing());
            let landing = rules.board.offset(start.cell, down, right);
            let Some(cell) = landing.filter(|&cell| self.is_free(cell, start)) else { continue };
            let mut stop = Stop { cell, ..start.clone() };
            if leg.removal == Removal::Middle {
                let middle = rules.board.offset(start.cell, down / 2, right / 2);
                let Some(victim) = middle.filter(|&cell| self.is_enemy(cell, start)) else {
                    continue;
                };
                stop.removed.push(victim);
                stop.removed.sort();
            }
            let promotes_now =
                leg.removal != Removal::Nothing && rules.promotion != PromotionRule::WhenStopped;
            let promotion = self.promotion(&stop).filter(|_| promotes_now);
            stop.piece = promotion.unwrap_or(stop.piece);
            self.hops.push(Hop { from: start.clone(), to: stop.clone() });
            if promotion.is_some() { &mut self.promoted } else { &mut *ends }.push(stop);
        }
    }

    fn promotion(&self, stop: &Stop) -> Option<u8> {
        let rules = self.state.rules();
        let is_far = rules.player(self.state.now.turn).is_far(&rules.board, stop.cell);
        rules.piece(stop.piece).promotion.filter(|_| is_far)
    }

    fn is_free(&self, cell: Cell, so_far: &Stop) -> bool {
        let rules = self.state.rules();
        let has_vanished = rules.victims == VictimRule::Vanish && so_far.removed.contains(&cell);
        rules.board.is_playable(cell)
            && (self.state.at(cell).is_none() || cell == self.origin || has_vanished)
    }

    fn is_enemy(&self, cell: Cell, so_far: &Stop) -> bool {
        let occupant = self.state.at(cell).filter(|_| !so_far.removed.contains(&cell));
        occupant.is_some_and(|occupant| occupant.player != self.state.now.turn)
    }
}
