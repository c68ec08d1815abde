//! As much of a game's past as its rules of repetition ask about: keys, and no states.

use alloc::vec::Vec;

use piecewise_runtime::Game;
use piecewise_runtime::engine::{
    HashedSet, Mixer, SmallVec, Verdict, board_key, by_repetition, repetition_key,
};
use piecewise_runtime::native::Cells;

#[derive(Clone, Debug, Default)]
pub struct History {
    positions: Vec<u64>,
    /// For each of them, whose turn it was and whether the player to move was in check.
    checks: Vec<(u8, bool)>,
    /// Every board that has stood, in a game that forbids bringing one back.
    boards: HashedSet<u64>,
    board: u64,
}

impl History {
    /// `None` for a game that minds no repetition.
    pub fn of(start: &impl Game) -> Option<Self> {
        let (facts, mut history) = (&start.describe().facts, Self::default());
        history.note(start);
        (facts.forbids_repetition || facts.repetition.or(facts.perpetual_check).is_some())
            .then_some(history)
    }

    /// Adds a position. It returns how often that has occurred before, and any ending by repetition.
    pub fn note(&mut self, state: &impl Game) -> (u8, Option<Verdict>) {
        let game = state.describe();
        if game.facts.forbids_repetition {
            self.board = key_of_board(state);
            self.boards.insert(self.board);
        }
        if game.facts.repetition.or(game.facts.perpetual_check).is_none() {
            return (0, None);
        }
        let (key, mover) = (repetition_key(state), self.checks.last().map_or(0, |last| last.0));
        let repeats = self.positions.iter().filter(|&&other| other == key).count();
        self.positions.push(key);
        self.checks.push((state.owner(), game.facts.perpetual_check.is_some() && state.is_check()));
        let occurrence = |times: u8| {
            let all = self.positions.iter().enumerate().rev().filter(|it| *it.1 == key);
            all.map(|(index, _)| index).nth(usize::from(times) - 1)
        };
        let since = |first: usize| self.checks[first..].iter().copied();
        let verdict = (repeats > 0).then(|| by_repetition(game, mover, occurrence, since));
        (repeats.min(u8::MAX.into()) as u8, verdict.flatten())
    }

    pub fn forbids_any(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Whether a move leaves the board as it is, or as it never was.
    pub fn allows<G: Game>(&self, state: &G, chosen: &G::Move) -> bool {
        let key = key_of_board(&state.advance(chosen));
        key == self.board || !self.boards.contains(&key)
    }
}

/// Tells boards apart as [`board_key`] does, which is too slow to ask of every legal move.
fn key_of_board<G: Game>(state: &G) -> u64 {
    let (game, width) = (state.describe(), G::RawCells::WORDS);
    if game.pieces.iter().any(|piece| piece.facts.is_neutral) {
        return board_key(state);
    }
    let (players, planes) =
        (game.players.len(), game.pieces.len().next_power_of_two().ilog2() as usize);
    let mut words = SmallVec::<[u64; 64]>::from_elem(0, (players + planes) * width);
    state.write_sets(&mut words, width);
    let (sides, planes) = words.split_at_mut(players * width);
    for (index, word) in planes.iter_mut().enumerate() {
        *word &= sides[index % width..].iter().step_by(width).fold(0, |all, side| all | side);
    }
    Mixer::of(&words)
}
