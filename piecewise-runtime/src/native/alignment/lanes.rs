//! Many games side by side, one in each lane of a vector.
//!
//! Vectors have no PDEP. So each lane draws two columns, or without gravity two cells, and takes the
//! first that is open or else waits a round, which keeps the choice uniform. A lane that ends a game
//! starts another.

use core::array::from_fn;
use core::hint::select_unpredictable as select;
use core::ops::{AddAssign, Shl, Shr, SubAssign};

use super::Alignment;
use crate::engine::Rng;
use crate::native::{Cells, Cpu, Grid};
use crate::{Cell, Playouts};

const LANES: usize = 32;
/// With fewer, most lanes would idle.
pub const FEWEST_GAMES: u64 = 4 * LANES as u64;
/// Few enough that no lane's counts overflow.
const MOST_GAMES_AT_ONCE: u64 = 1 << 26;

/// What a lane is made of. A vector holds twice as many games of the narrower kind.
pub trait Word:
    Cells + From<bool> + AddAssign + SubAssign + Shl<Output = Self> + Shr<u32, Output = Self>
{
    /// Gives new random bits to each lane in turn, once.
    fn draws(generators: &mut [u64; LANES]) -> impl FnMut(usize) -> Self;

    /// Makes two numbers below `bound` of random bits. The bound is less than 32.
    fn two_below(self, bound: u32) -> [Self; 2];
}

/// Marsaglia's xorshift, since vectors lack the wide multiplication that `Rng` needs.
#[inline(always)]
fn advance(generator: &mut u64) -> u64 {
    *generator ^= *generator << 13;
    *generator ^= *generator >> 7;
    *generator ^= *generator << 17;
    *generator
}

impl Word for u64 {
    #[inline(always)]
    fn draws(generators: &mut [u64; LANES]) -> impl FnMut(usize) -> Self {
        |lane| advance(&mut generators[lane])
    }

    #[inline(always)]
    fn two_below(self, bound: u32) -> [Self; 2] {
        // The remainder spares each shift a mask.
        let scaled = |half: u64| (half * u64::from(bound % 64)) >> 32;
        [scaled(self >> 32), scaled(self & u64::from(u32::MAX))]
    }
}

impl Word for u32 {
    #[inline(always)]
    fn draws(generators: &mut [u64; LANES]) -> impl FnMut(usize) -> Self {
        let mut halves = [0; LANES];
        for (pair, generator) in halves.as_chunks_mut().0.iter_mut().zip(generators) {
            let random = advance(generator);
            *pair = [random as u32, (random >> 32) as u32];
        }
        move |lane| halves[lane]
    }

    #[inline(always)]
    fn two_below(self, bound: u32) -> [Self; 2] {
        // The first two digits, in base `bound`, of a fraction with 27 bits.
        let first = (self >> 5).wrapping_mul(bound);
        [first >> 27, (first % (1 << 27)).wrapping_mul(bound) >> 27]
    }
}

#[derive(Clone, Copy)]
pub struct Start<W> {
    own: W,
    occupied: W,
    is_second_to_move: bool,
    playable: W,
    /// The cells that need no piece below them, and how many bits below that piece would be.
    floor: W,
    row: u32,
    /// The first column or cell. The others are this, shifted by less than `slots`.
    slot: W,
    slots: u32,
}

/// The games under way, and what each lane has seen.
#[repr(align(64))]
struct Lanes<W> {
    own: [W; LANES],
    occupied: [W; LANES],
    turn: [W; LANES],
    games_left: [W; LANES],
    plies: [W; LANES],
    lines: [W; LANES],
    lines_of_second: [W; LANES],
}

impl<W: Word> Start<W> {
    pub fn new(grid: &Grid, own: u64, occupied: u64, turn: u8) -> Self {
        let board = &grid.board;
        let set = |fits: &dyn Fn(&Cell) -> bool| {
            board.cells().filter(fits).fold(W::NONE, |set, cell| set | grid.only(cell))
        };
        let playable = set(&|_| true);
        let anywhere = Self {
            own: W::from_words(|_| own),
            occupied: W::from_words(|_| occupied),
            is_second_to_move: turn == 1,
            playable,
            floor: playable,
            row: 0,
            slot: W::only(0),
            slots: playable.word(0).ilog2() + 1,
        };
        if !board.gravity {
            return anywhere;
        }
        let slot = set(&|cell| cell.column == 0);
        let floor = set(&|cell| cell.row + 1 == board.rows);
        let row = slot.without_lowest().bits().next().unwrap_or(0);
        Self { floor, row, slot, slots: board.columns.into(), ..anywhere }
    }

    #[inline]
    pub fn play<C: Cells>(
        self,
        cpu: impl Cpu,
        rules: &Alignment,
        games: u64,
        mut rng: Rng,
        has_line: impl Fn(C) -> bool,
    ) -> Playouts {
        let (mut tally, mut games_left) = (Playouts::default(), games);
        let mut generators = from_fn(|_| rng.word() | 1);
        while games_left > 0 {
            let games = games_left.min(MOST_GAMES_AT_ONCE);
            let mut lanes = self.lanes(games);
            while lanes.games_left != [W::NONE; LANES] {
                self.rounds(cpu, &mut lanes, &mut generators, &has_line);
            }
            self.record(rules, games, &lanes, &mut tally);
            games_left -= games;
        }
        tally
    }

    fn lanes(self, games: u64) -> Lanes<W> {
        // Each lane has a fixed share. To stop at a total would favour short games.
        let share =
            |lane: usize| games / LANES as u64 + u64::from((lane as u64) < games % LANES as u64);
        Lanes {
            own: [self.own; LANES],
            occupied: [self.occupied; LANES],
            turn: [self.is_second_to_move.into(); LANES],
            games_left: from_fn(|lane| W::from_words(|_| share(lane))),
            plies: [W::NONE; LANES],
            lines: [W::NONE; LANES],
            lines_of_second: [W::NONE; LANES],
        }
    }

    fn record(self, rules: &Alignment, games: u64, lanes: &Lanes<W>, tally: &mut Playouts) {
        let [plies, lines, of_second] = [lanes.plies, lanes.lines, lanes.lines_of_second]
            .map(|each| each.iter().map(|count| count.word(0)).sum::<u64>());
        let turn_when_full =
            u8::from(self.is_second_to_move ^ ((self.playable ^ self.occupied).count() % 2 == 1));
        tally.plies += plies;
        *tally.games_with(Some(rules.line.outcome(1, 2))) += lines - of_second;
        *tally.games_with(Some(rules.line.outcome(0, 2))) += of_second;
        *tally.games_with(Some(rules.full_board.outcome(turn_when_full, 2))) += games - lines;
    }

    #[inline(always)]
    fn rounds<C: Cells>(
        self,
        cpu: impl Cpu,
        lanes: &mut Lanes<W>,
        generators: &mut [u64; LANES],
        has_line: &impl Fn(C) -> bool,
    ) {
        cpu.enter_lanes(
            #[inline(always)]
            move || {
                for _ in 0..32 {
                    let mut draw = W::draws(generators);
                    for lane in 0..LANES {
                        self.try_move(lanes, lane, draw(lane), has_line);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn try_move<C: Cells>(
        &self,
        lanes: &mut Lanes<W>,
        lane: usize,
        random: W,
        has_line: &impl Fn(C) -> bool,
    ) {
        let (own, occupied, turn) = (lanes.own[lane], lanes.occupied[lane], lanes.turn[lane]);
        let open = (occupied >> self.row | self.floor) & self.playable & !occupied;
        let [first, second] = random.two_below(self.slots);
        let (first, second) = (open & self.slot << first, open & self.slot << second);
        let cell = select(first.any(), first, second).when(lanes.games_left[lane].any());
        let is_line = has_line(C::from_words(|_| (own | cell).word(0)));
        let is_over = is_line | (occupied | cell == self.playable);

        lanes.plies[lane] += cell.any().into();
        lanes.lines[lane] += is_line.into();
        lanes.lines_of_second[lane] += turn.when(is_line);
        lanes.games_left[lane] -= is_over.into();
        lanes.own[lane] = select(is_over, self.own, own ^ occupied.when(cell.any()));
        lanes.occupied[lane] = select(is_over, self.occupied, occupied | cell);
        lanes.turn[lane] = select(is_over, self.is_second_to_move.into(), turn ^ cell.any().into());
    }
}
