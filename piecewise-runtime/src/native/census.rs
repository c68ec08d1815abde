//! Counts the moves of many positions side by side, one in each lane of a vector.
//!
//! [`Native::census`] has no loop, branch or table, so the compiler turns a loop over it into vector
//! instructions. The few positions that it is in doubt of are counted in the ordinary way.

use super::perft::count;
use super::{Cells, Cpu, Field, First, Native, Portable, Second, Side, with_side};

const LANES: usize = 32;
/// The most words that the sets of a state with a census can take.
pub const CENSUS_WORDS: usize = 36;

/// Positions that wait to be counted, all with the same player to move.
#[repr(C, align(64))]
pub(super) struct Census {
    /// Each word of a state has a row, so that one load fetches it for several positions.
    rows: [[u64; LANES]; CENSUS_WORDS],
    crossers: [u16; LANES],
    waiting: usize,
    turn: u8,
    total: u64,
}

impl Census {
    #[inline]
    pub fn new(turn: u8) -> Self {
        Self { rows: [[0; LANES]; CENSUS_WORDS], crossers: [0; LANES], waiting: 0, turn, total: 0 }
    }

    #[inline(always)]
    pub fn add<G: Native>(&mut self, cpu: impl Cpu, state: &G) {
        let (lane, fields) = (self.waiting % LANES, state.fields());
        for (index, set) in fields.sets.iter().enumerate() {
            for word in 0..G::Cells::WORDS {
                self.rows[index * G::Cells::WORDS + word][lane] = set.word(word);
            }
        }
        if G::SHAPE.trails > 0 {
            self.crossers[lane] = fields.short(Field::Crosser(0));
        }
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
                if state.is_decided::<S<G>>(cpu) { 0 } else { count::<G, S<G>>(cpu, &state) }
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
                    let moves = self.state::<G>(S::turn(self.turn), lane).census::<S>(Portable);
                    let is_in_use = lane < self.waiting;
                    sure += moves.cast_unsigned().when(is_in_use & (moves >= 0));
                    doubtful |= u64::from(is_in_use & (moves < 0)) << lane;
                }
                (sure, doubtful)
            },
        )
    }

    #[inline(always)]
    fn state<G: Native>(&self, turn: u8, lane: usize) -> G {
        G::build(
            #[inline(always)]
            |index| G::Cells::from_words(|word| self.rows[index * G::Cells::WORDS + word][lane]),
            #[inline(always)]
            |bank, index| match (bank, index) {
                place if place == G::SHAPE.place(Field::Turn) => turn.into(),
                place if place == G::SHAPE.place(Field::Crosser(0)) => self.crossers[lane].into(),
                // That leaves the clock, which no move depends on.
                _ => 0,
            },
        )
    }
}
