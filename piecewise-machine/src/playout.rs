//! Plays random games without listing moves. Each has dice of its own, so they come out the same
//! whether they are played alone, in lanes or by generated code.

use core::array::from_fn;

use piecewise_runtime::Playouts;
use piecewise_runtime::engine::{MAX_PLIES, Rng, SmallVec};
use piecewise_runtime::native::{Cells, Dice};

use crate::bytecode::Entry;
use crate::lanes::{LANES, Lanes, Mask, Outputs, Row};
use crate::layout::Words;
use crate::output::{Mode, Output, Picker};
use crate::run::{Machine, Memory};
use crate::word::Word;

/// How many random moves are made between two chances to stop.
const STRETCH: u32 = 32;
/// Fewer games than this are quicker one at a time.
const FEWEST_GAMES: u32 = 8;

struct Player<'a, C> {
    machine: &'a Machine<C>,
    memory: Memory<C>,
    state: Words,
    tally: Playouts,
}

pub fn playouts<C: Word>(machine: &Machine<C>, start: &[u64], games: u64, mut rng: Rng) -> Playouts {
    let mut player = Player { machine, memory: Memory::new(), state: start.into(), tally: Playouts::default() };
    let mut dice = (0..games).map(|_| Dice::new(&mut rng));
    if C::HAS_LANES && games >= FEWEST_GAMES.into() {
        player.in_lanes(start, &mut dice);
    }
    for dice in dice {
        player.state.copy_from_slice(start);
        player.finish(dice, 0);
    }
    player.tally
}

/// Makes up to `most` random moves, and tells how many, unless `stops` says so first.
pub fn wander<C: Word>(machine: &Machine<C>, state: &mut [u64], rng: &mut Rng, most: u32, stops: &mut dyn FnMut() -> bool) -> Option<u32> {
    let (memory, mut plies) = (&mut Memory::new(), 0);
    let output = &mut Output::new(Mode::Pick(Picker::new(Dice::new(rng), Some(rng))));
    while !stops() {
        let (more, _) = play_on(machine, memory, state, STRETCH.min(most - plies), output);
        plies += more;
        if more < STRETCH || plies == most {
            return Some(plies);
        }
    }
    None
}

/// Makes up to `most` random moves. Tells how many, and whether the pieces have none left.
fn play_on<C: Word>(machine: &Machine<C>, memory: &mut Memory<C>, state: &mut [u64], most: u32, output: &mut Output<'_, C>) -> (u32, bool) {
    let results = machine.run(memory, (Entry::Playout, state, &[C::of_bit(most)]), output);
    let registers = memory.stack.rest();
    let mut results = results.iter().map(|&it| registers[usize::from(it)]);
    machine.facts.layout.store(&mut results, state);
    let mut number = || results.next().map_or(0, Word::bit);
    (number(), number() == 1)
}

impl<C: Word> Player<'_, C> {
    /// Plays out the game that has come to `state` in so many `plies`.
    fn finish(&mut self, dice: Dice, plies: u32) {
        let output = &mut Output::new(Mode::Pick(Picker::new(dice, None)));
        let (more, is_stuck) = play_on(self.machine, &mut self.memory, &mut self.state, MAX_PLIES - plies, output);
        self.record(plies + more, is_stuck);
    }

    fn record(&mut self, plies: u32, is_stuck: bool) {
        let Self { machine, memory, state, tally } = self;
        let is_stuck = is_stuck || machine.has_no_move(memory, state);
        tally.record(plies, machine.judge(memory, state, is_stuck).map(|it| it.outcome));
    }

    /// Plays a game for each of `games`, a move in every lane at a time.
    #[inline(never)]
    fn in_lanes(&mut self, start: &[u64], games: &mut impl Iterator<Item = Dice>) {
        let (layout, mut lanes) = (&self.machine.facts.layout, Lanes::new(self.machine));
        let fields = layout.fields();
        // The last row asks for one move.
        let mut rows = SmallVec::<[Row<C>; 24]>::from_elem([C::of_bit(1); LANES], fields + 1);
        let mut pickers = from_fn(|_| Picker::new(Dice::new(&mut Rng::new(0)), None));
        let (mut playing, mut plies): (Mask, _) = (0, [0; LANES]);
        loop {
            for (lane, dice) in (!playing).bits().map(|lane| lane as usize).zip(&mut *games) {
                (0..fields).for_each(|field| rows[field][lane] = layout.field(start, field));
                (pickers[lane], plies[lane]) = (Picker::new(dice, None), 0);
                playing |= 1 << lane;
            }
            if playing.count() < FEWEST_GAMES {
                break;
            }
            // Games begin only between rounds, so that most lanes have the same player to move.
            for _ in 0..layout.shape.players {
                let results = lanes.run(Entry::Playout, &rows, playing, &mut Outputs::Pick(&mut pickers));
                let mut ended = 0;
                for lane in lanes.dropped.bits().map(|lane| lane as usize) {
                    ended |= Mask::from(!self.step_alone(&mut rows, lane, &mut pickers[lane], plies[lane])) << lane;
                }
                if let [state @ .., made, is_stuck] = results {
                    lanes.copy(state, &mut rows, playing & !lanes.dropped);
                    for lane in (playing & !lanes.dropped).bits().map(|lane| lane as usize % LANES) {
                        pickers[lane].next_move();
                        if !lanes.row(*made)[lane].any() {
                            layout.store(rows.iter().map(|row| row[lane]), &mut self.state);
                            self.record(plies[lane], lanes.row(*is_stuck)[lane].any());
                            ended |= 1 << lane;
                        }
                    }
                }
                playing ^= ended;
                plies.iter_mut().for_each(|plies| *plies += 1);
                for lane in playing.bits().map(|lane| lane as usize).filter(|&lane| plies[lane] == MAX_PLIES) {
                    layout.store(rows.iter().map(|row| row[lane]), &mut self.state);
                    self.record(MAX_PLIES, false);
                    playing ^= 1 << lane;
                }
            }
        }
        for lane in playing.bits().map(|lane| lane as usize) {
            layout.store(rows.iter().map(|row| row[lane]), &mut self.state);
            self.finish(pickers[lane].dice, plies[lane]);
        }
    }

    /// Makes the move of a lane that dropped out, or else records its game and returns false.
    fn step_alone(&mut self, rows: &mut [Row<C>], lane: usize, picker: &mut Picker<'static, C>, plies: u32) -> bool {
        let layout = &self.machine.facts.layout;
        layout.store(rows.iter().map(|row| row[lane]), &mut self.state);
        let output = &mut Output::new(Mode::Pick(Picker::new(picker.dice, None)));
        let (made, is_stuck) = play_on(self.machine, &mut self.memory, &mut self.state, 1, output);
        if let Mode::Pick(after) = &output.mode {
            *picker = Picker::new(after.dice, None);
        }
        (0..layout.fields()).for_each(|field| rows[field][lane] = layout.field(&self.state, field));
        if made == 0 {
            self.record(plies, is_stuck);
        }
        made == 1
    }
}
