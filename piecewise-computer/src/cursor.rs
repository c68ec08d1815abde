//! A line of play in a game of any type, so that the alpha-beta search is compiled only once.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{Searchable, SmallVec, Stage, Verdict};
use piecewise_runtime::{Description, MoveDetails};

use crate::candidate::Candidate;
use crate::evaluation::{Character, Sketch};

/// What the search must know of every position.
#[derive(Clone, Copy)]
pub struct Glance {
    pub key: u64,
    pub turn: u8,
    /// Whose turn it is.
    pub owner: u8,
    pub is_check: bool,
    /// Whether no decision has been made in this turn.
    pub opens_turn: bool,
}

impl Glance {
    #[inline]
    pub fn of(state: &impl Searchable) -> Self {
        let (turn, stage, game) = (state.turn(), state.stage(), state.describe());
        Self {
            key: state.key(),
            turn,
            owner: if stage.seat() == 0 { turn } else { state.owner() },
            is_check: game.facts.has_check && state.is_check(),
            opens_turn: stage == Stage::Opener,
        }
    }
}

/// Each ply has a state, and the moves that were last listed for it.
pub trait Cursor: Send {
    fn glance(&self, ply: usize) -> Glance;
    /// With `is_thorough`, it also finds out whether there is a move.
    fn verdict(&self, ply: usize, is_thorough: bool) -> Option<Verdict>;
    fn sketch(&self, ply: usize, sketch: &mut Sketch);
    fn list(&mut self, ply: usize, only_captures: bool, worth: &[i32], into: &mut Vec<Candidate>);
    fn details(&self, ply: usize, index: u32) -> MoveDetails;
    /// Makes the next ply's state by a listed move, or with `None` by letting the turn go by.
    fn advance(&mut self, ply: usize, index: Option<u32>);
    /// Another at the same root, for another thread.
    fn fork(&self) -> Box<dyn Cursor>;
}

pub struct Stack<E: Searchable> {
    states: Vec<E>,
    lists: Vec<SmallVec<E::Room>>,
    sketcher: Sketcher,
}

impl<E: Searchable> Stack<E> {
    pub fn new(root: &E, sketcher: Sketcher) -> Self {
        Self { states: vec![root.for_one_thread()], lists: Vec::new(), sketcher }
    }
}

/// Makes sketches for one game and one team.
#[derive(Clone, Copy)]
pub struct Sketcher {
    width: usize,
    sets: usize,
    slots: usize,
    counts_moves: bool,
    reads_score: bool,
    pub team: u8,
}

impl Sketcher {
    pub fn new(game: &Description, character: &Character, width: usize, team: u8) -> Self {
        Self {
            width,
            sets: game.players.len() + game.pieces.len().next_power_of_two().ilog2() as usize,
            slots: game.script.start_values().len(),
            counts_moves: character.counts_moves,
            reads_score: character.reads_score,
            team,
        }
    }

    #[inline]
    pub fn draw(&self, state: &impl Searchable, sketch: &mut Sketch) {
        let game = state.describe();
        sketch.words.resize(self.sets * self.width, 0);
        state.write_sets(&mut sketch.words, self.width);
        sketch.values.clear();
        sketch.values.extend((0..self.slots).map(|slot| state.value(slot)));
        (sketch.turn, sketch.step) = (state.turn(), state.step());
        (sketch.team, sketch.rivals) = (self.team, (i32::from(game.facts.teams) - 1).max(1));
        if self.counts_moves {
            let counts = || [state.skipped().move_count() as u32, state.move_count() as u32];
            sketch.moves = if state.stage() == Stage::Opener { counts() } else { [0; 2] };
        }
        if self.reads_score {
            let next = (sketch.turn + 1) % game.player_count();
            sketch.score =
                (state.half_points(sketch.turn) - state.half_points(next)).clamp(-1_000, 1_000);
        }
    }
}

impl<E: Searchable> Cursor for Stack<E> {
    fn glance(&self, ply: usize) -> Glance {
        Glance::of(&self.states[ply])
    }

    fn verdict(&self, ply: usize, is_thorough: bool) -> Option<Verdict> {
        let state = &self.states[ply];
        (is_thorough || state.verdict_unless_stuck().is_some()).then(|| state.verdict())?
    }

    fn sketch(&self, ply: usize, sketch: &mut Sketch) {
        self.sketcher.draw(&self.states[ply], sketch);
    }

    fn list(&mut self, ply: usize, only_captures: bool, worth: &[i32], into: &mut Vec<Candidate>) {
        while self.lists.len() <= ply {
            self.lists.push(SmallVec::new());
        }
        let (state, moves) = (&self.states[ply], &mut self.lists[ply]);
        moves.clear();
        if only_captures {
            state.fill_captures(moves);
        } else {
            state.fill(moves);
        }
        let (team, turn) = (self.sketcher.team, state.turn());
        let candidate = |(index, chosen): (u32, &E::RawMove)| {
            let (mut gain, mut victim) = (0, None);
            let summary = state.summary(chosen, |of| {
                let is_hostile = (team >> of.player ^ team >> turn) & 1 == 1;
                gain += worth[usize::from(of.piece)] * if is_hostile { 1 } else { -1 };
                victim = Some(of.piece);
            });
            let (mover, piece) = (summary.mover.unwrap_or(summary.piece), summary.piece);
            gain += worth[usize::from(piece)] - worth[usize::from(mover)];
            let [from, to] = state.ends_of(chosen).map(|bit| bit.map(|bit| bit as u16));
            let ends = u32::from(from.unwrap_or(1_023)) << 10 | to.map_or(index, u32::from);
            let code =
                ((ends << 8 | u32::from(piece)).wrapping_mul(0x9e37_79b1) >> 16).max(1) as u16;
            Candidate {
                index,
                code,
                from,
                to,
                mover,
                piece,
                is_answer: summary.is_answer,
                victim,
                gain,
                ..Candidate::default()
            }
        };
        into.clear();
        into.extend((0..).zip(moves.iter()).map(candidate));
    }

    fn details(&self, ply: usize, index: u32) -> MoveDetails {
        self.states[ply].details(&self.lists[ply][index as usize])
    }

    fn advance(&mut self, ply: usize, index: Option<u32>) {
        if self.states.len() == ply + 1 {
            self.states.push(self.states[ply].clone());
        }
        let [.., state, next] = &mut self.states[..ply + 2] else { return };
        match index {
            Some(index) => {
                next.clone_from(state);
                next.advance_along([&self.lists[ply][index as usize]]);
            }
            None => *next = state.skipped(),
        }
    }

    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(Self::new(&self.states[0], self.sketcher))
    }
}
