//! Many games side by side, one in each lane of a vector.
//!
//! Vectors have no PDEP. So each lane draws two columns, or without gravity two cells, and takes the
//! first that is open or else waits a round, which keeps the choice uniform. A lane that ends a game
//! starts another.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use super::Alignment;
use crate::engine::Rng;
use crate::native::{Cells, Cpu, Grid};
use crate::{Cell, Playouts};

const LANES: usize = 32;
/// With fewer, most lanes would idle.
pub const FEWEST_GAMES: u64 = 4 * LANES as u64;

pub struct Start {
    own: u64,
    occupied: u64,
    turn: u8,
    playable: u64,
    /// The cells that need no piece below them, and how many bits below that piece would be.
    floor: u64,
    row: u32,
    /// The first column or cell. The others are this, shifted by less than `slots`.
    slot: u64,
    slots: u32,
}

/// The games under way, and what each lane has seen.
#[repr(align(64))]
struct Lanes {
    random: [u64; LANES],
    own: [u64; LANES],
    occupied: [u64; LANES],
    turn: [u64; LANES],
    games_left: [u64; LANES],
    plies: [u64; LANES],
    lines: [u64; LANES],
    lines_of_second: [u64; LANES],
}

impl Start {
    pub fn new(grid: &Grid, own: u64, occupied: u64, turn: u8) -> Self {
        let board = &grid.board;
        let set = |fits: &dyn Fn(&Cell) -> bool| {
            board.cells().filter(fits).fold(0, |set, cell| set | grid.only::<u64>(cell))
        };
        let playable = set(&|_| true);
        let slots = playable.ilog2() + 1;
        let anywhere =
            Self { own, occupied, turn, playable, floor: playable, row: 0, slot: 1, slots };
        if !board.gravity {
            return anywhere;
        }
        let slot = set(&|cell| cell.column == 0);
        let floor = set(&|cell| cell.row + 1 == board.rows);
        Self {
            floor,
            row: slot.without_lowest().lowest() % 64,
            slot,
            slots: board.columns.into(),
            ..anywhere
        }
    }

    #[inline]
    pub fn play(
        self,
        cpu: impl Cpu,
        rules: &Alignment,
        games: u64,
        mut rng: Rng,
        has_line: impl Fn(u64) -> bool,
    ) -> Playouts {
        // Each lane has a fixed share. To stop at a total would favour short games.
        let share =
            |lane: usize| games / LANES as u64 + u64::from((lane as u64) < games % LANES as u64);
        let mut lanes = Lanes {
            random: from_fn(|_| rng.word() | 1),
            own: [self.own; LANES],
            occupied: [self.occupied; LANES],
            turn: [self.turn.into(); LANES],
            games_left: from_fn(share),
            plies: [0; LANES],
            lines: [0; LANES],
            lines_of_second: [0; LANES],
        };
        while lanes.games_left != [0; LANES] {
            self.rounds(cpu, &mut lanes, &has_line);
        }
        let [plies, lines, of_second] =
            [lanes.plies, lanes.lines, lanes.lines_of_second].map(|each| each.iter().sum::<u64>());
        let turn_when_full = self.turn ^ u8::from((self.playable ^ self.occupied).count() % 2 == 1);
        let mut tally = Playouts::default();
        tally.plies = plies;
        *tally.games_with(Some(rules.line.outcome(1, 2))) += lines - of_second;
        *tally.games_with(Some(rules.line.outcome(0, 2))) += of_second;
        *tally.games_with(Some(rules.full_board.outcome(turn_when_full, 2))) += games - lines;
        tally
    }

    #[inline(always)]
    fn rounds(&self, cpu: impl Cpu, lanes: &mut Lanes, has_line: &impl Fn(u64) -> bool) {
        let start = Self { ..*self };
        cpu.enter_lanes(
            #[inline(always)]
            move || {
                for _ in 0..32 {
                    for lane in 0..LANES {
                        start.try_move(lanes, lane, has_line);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn try_move(&self, lanes: &mut Lanes, lane: usize, has_line: &impl Fn(u64) -> bool) {
        // Marsaglia's xorshift, since vectors lack the wide multiplication that `Rng` needs.
        let mut random = lanes.random[lane];
        random ^= random << 13;
        random ^= random >> 7;
        random ^= random << 17;
        lanes.random[lane] = random;

        let (own, occupied, turn) = (lanes.own[lane], lanes.occupied[lane], lanes.turn[lane]);
        let open = (occupied >> self.row | self.floor) & self.playable & !occupied;
        let drawn = |draw: u64| open & self.slot << (((draw * u64::from(self.slots)) >> 32) % 64);
        let (first, second) = (drawn(random >> 32), drawn(random & u64::from(u32::MAX)));
        let cell = select(first.any(), first, second).when(lanes.games_left[lane] > 0);
        let is_line = has_line(own | cell);
        let is_over = is_line | (occupied | cell == self.playable);

        lanes.plies[lane] += u64::from(cell.any());
        lanes.lines[lane] += u64::from(is_line);
        lanes.lines_of_second[lane] += turn.when(is_line);
        lanes.games_left[lane] -= u64::from(is_over);
        lanes.own[lane] = select(is_over, self.own, own ^ occupied.when(cell.any()));
        lanes.occupied[lane] = select(is_over, self.occupied, occupied | cell);
        lanes.turn[lane] = select(is_over, self.turn.into(), turn ^ u64::from(cell.any()));
    }
}
