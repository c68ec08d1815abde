//! Chooses, from properties of the rules, how the generated code will work.

mod automaton;
mod layout;

use std::collections::BTreeMap;

use piecewise_runtime::engine::CaptureRule;

pub use automaton::Automaton;
pub use layout::{CellSet, Layout, Shift, Word};

use crate::rules::{Leg, Pattern, PromotionRule, Removal, Rules, VictimRule};

/// A set-wise strategy inlines a kernel once for each displacement and way of facing.
const MAX_SHIFTS: usize = 64;

pub struct Plan<'a> {
    pub rules: &'a Rules,
    pub layout: Layout,
    /// Whether kernels are compiled once for each of two players.
    pub is_sided: bool,
    /// Whether every move puts the one type that its player has on any empty cell.
    pub only_fills: bool,
    /// The quiet leaps that are made set-wise.
    pub steps: Vec<Stance>,
    /// The jumps of chains that are found set-wise.
    pub jumps: Vec<Stance>,
    /// The patterns that are left to the general strategy.
    pub walked: Option<Automaton<'a>>,
}

/// What some players, who face the same way, can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stance {
    pub players: Vec<u8>,
    /// Each displacement on the board, with the types of piece that make it.
    pub leaps: BTreeMap<[i8; 2], Vec<u8>>,
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let patterns = || {
            rules.numbered_pieces().flat_map(|(number, piece)| {
                piece.moves.iter().map(move |pattern| (number, pattern))
            })
        };
        let steps = stances(
            rules,
            patterns().filter_map(|(piece, pattern)| Some((piece, as_step(pattern)?))),
        );
        let jumps = stances(
            rules,
            patterns().filter_map(|(piece, pattern)| Some((piece, as_jumps(pattern)?))),
        );
        let steps = Some(steps).filter(|steps| is_small(steps));
        let jumps = Some(jumps).filter(|jumps| is_small(jumps) && has_plain_chains(rules));

        let is_set_wise = |pattern: &Pattern| {
            steps.is_some() && as_step(pattern).is_some()
                || jumps.is_some() && as_jumps(pattern).is_some()
        };
        let walked: Vec<_> = patterns().filter(|(_, pattern)| !is_set_wise(pattern)).collect();
        let (steps, jumps) = (steps.unwrap_or_default(), jumps.unwrap_or_default());
        let differs_by_side = steps.len() > 1 || jumps.len() > 1;
        Self {
            rules,
            layout: Layout::new(rules),
            only_fills: !rules.has_movement()
                && !rules.board.gravity
                && (0..rules.player_count()).all(|player| rules.placed_by(player).count() == 1),
            is_sided: rules.player_count() == 2 && differs_by_side && walked.is_empty(),
            steps,
            jumps,
            walked: (!walked.is_empty()).then(|| Automaton::new(rules, &walked)),
        }
    }
}

/// The leg of a pattern that is a single quiet leap.
fn as_step(pattern: &Pattern) -> Option<&Leg> {
    match pattern {
        Pattern::Leg(leg) if leg.removal == Removal::Nothing => Some(leg),
        _ => None,
    }
}

/// The leg of a pattern that jumps a victim once or more.
fn as_jumps(pattern: &Pattern) -> Option<&Leg> {
    let Pattern::Sequence(parts) = pattern else { return None };
    match parts.as_slice() {
        [first @ Pattern::Leg(leg), Pattern::Repeat(again)]
            if **again == *first && leg.removal == Removal::Middle =>
        {
            Some(leg)
        }
        _ => None,
    }
}

/// The precondition of the jump strategy; see `emit/jumps.rs`.
fn has_plain_chains(rules: &Rules) -> bool {
    let has_one_plain_chain = |piece: &crate::rules::Piece| {
        let mut captures = piece.moves.iter().filter(|pattern| pattern.can_capture());
        captures.next().is_none_or(|pattern| as_jumps(pattern).is_some())
            && captures.next().is_none()
    };
    rules.capture == CaptureRule::Mandatory
        && rules.victims == VictimRule::Vanish
        && rules.promotion != PromotionRule::WhenStopped
        && rules.pieces.iter().all(has_one_plain_chain)
}

fn is_small(stances: &[Stance]) -> bool {
    stances.iter().map(|stance| stance.leaps.len()).sum::<usize>() <= MAX_SHIFTS
}

/// Groups `legs` by displacement, and players by what they can then do. Empty if there is no leg.
fn stances<'a>(rules: &Rules, legs: impl Iterator<Item = (u8, &'a Leg)>) -> Vec<Stance> {
    let legs: Vec<(u8, &Leg)> = legs.collect();
    let mut stances: Vec<Stance> = Vec::new();
    for player in (0..rules.player_count()).filter(|_| !legs.is_empty()) {
        let mut leaps: BTreeMap<[i8; 2], Vec<u8>> = BTreeMap::new();
        for &(piece, leg) in
            legs.iter().filter(|(piece, _)| rules.piece(*piece).owners.contains(&player))
        {
            for offset in &leg.offsets {
                leaps
                    .entry(offset.on_board(rules.player(player).facing()))
                    .or_default()
                    .push(piece);
            }
        }
        match stances.iter_mut().find(|stance| stance.leaps == leaps) {
            Some(stance) => stance.players.push(player),
            None => stances.push(Stance { players: vec![player], leaps }),
        }
    }
    stances
}
