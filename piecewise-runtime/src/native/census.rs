//! Counts the moves of many positions side by side, one in each lane of a vector.
//!
//! [`Native::census`] has no loop, branch or table, so the compiler turns a loop over it into vector
//! instructions. The few positions that it is in doubt of are counted in the ordinary way.

use super::perft::count;
use super::{Cells, Cpu, First, Group, Native, Ply, Second, Side, Sink, with_side};

const LANES: usize = 32;
/// The most words that the sets of a state with a census can take.
pub const CENSUS_WORDS: usize = 36;

/// The moves that a census has found.
pub struct Tally<C> {
    enemy: C,
    pub moves: u64,
    /// Those of them that take a piece.
    pub captures: u64,
    /// Unless this is empty, the counts may be wrong.
    pub doubts: C,
}

impl<C: Cells> Tally<C> {
    #[inline(always)]
    pub fn new(enemy: C) -> Self {
        Self { enemy, moves: 0, captures: 0, doubts: C::NONE }
    }

    /// Counts `each` moves for every one of `targets`.
    #[inline(always)]
    pub fn add(&mut self, targets: C, each: u64) {
        self.moves += each * u64::from(targets.count());
        self.captures += each * u64::from((targets & self.enemy).count());
    }
}

/// Whatever is offered to a tally is a jump.
impl<C: Cells> Sink<C> for Tally<C> {
    #[inline(always)]
    fn set(&mut self, _: Group, targets: C) {
        self.captures += u64::from(targets.count());
    }

    #[inline(always)]
    fn one(&mut self, _: Ply<C>) {
        self.captures += 1;
    }
}

/// Positions that wait to be counted, all with the same player to move.
#[repr(C, align(64))]
pub(super) struct Census {
    /// Each word of a state has a row, so that one load fetches it for several positions.
    rows: [[u64; LANES]; CENSUS_WORDS],
    waiting: usize,
    turn: u8,
    total: u64,
}

impl Census {
    #[inline]
    pub fn new(turn: u8) -> Self {
        Self { rows: [[0; LANES]; CENSUS_WORDS], waiting: 0, turn, total: 0 }
    }

    #[inline(always)]
    pub fn add<G: Native>(&mut self, cpu: impl Cpu, state: &G) {
        let (lane, mut row) = (self.waiting % LANES, 0);
        state.store(
            #[inline(always)]
            |cells| {
                for word in 0..G::Cells::WORDS {
                    self.rows[row + word][lane] = cells.word(word);
                }
                row += G::Cells::WORDS;
            },
        );
        self.waiting = lane + 1;
        if self.waiting == LANES {
            self.total::<G>(cpu);
        }
    }

    /// The moves of all the positions that have been added.
    #[inline(never)]
    pub fn total<G: Native>(&mut self, cpu: impl Cpu) -> u64 {
        let (sure, doubtful) =
            if self.turn == 0 { self.sweep::<G, First>(cpu) } else { self.sweep::<G, Second>(cpu) };
        self.total += sure;
        for lane in doubtful.bits() {
            let state: G = self.state(self.turn, lane as usize);
            self.total += with_side!(G, &state, S => {
                if state.is_decided::<S<G>>() { 0 } else { count::<G, S<G>>(cpu, &state) }
            });
        }
        self.waiting = 0;
        self.total
    }

    /// The sum of the counts that are sure, and a bit for each lane whose count is not.
    #[inline(always)]
    fn sweep<G: Native, S: Side>(&self, cpu: impl Cpu) -> (u64, u64) {
        cpu.enter_lanes(
            #[inline(always)]
            || {
                let (mut sure, mut doubtful) = (0, 0);
                for lane in 0..LANES {
                    let (moves, doubts) = self.state::<G>(S::turn(self.turn), lane).census::<S>();
                    let is_in_use = lane < self.waiting;
                    sure += moves.when(is_in_use & !doubts.any());
                    doubtful |= u64::from(is_in_use & doubts.any()) << lane;
                }
                (sure, doubtful)
            },
        )
    }

    #[inline(always)]
    fn state<G: Native>(&self, turn: u8, lane: usize) -> G {
        let mut row = 0;
        G::load(
            turn,
            #[inline(always)]
            || {
                row += G::Cells::WORDS;
                G::Cells::from_words(|word| self.rows[row - G::Cells::WORDS + word][lane])
            },
        )
    }
}
