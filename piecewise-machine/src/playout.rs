//! Plays random games without listing moves. Each has dice of its own, so they come out the same
//! whether they are played alone, in lanes or by generated code.

use piecewise_runtime::Outcome;
use piecewise_runtime::engine::{Rng, SmallVec};
use piecewise_runtime::native::{Cells, Dice, STRETCH};

use crate::bytecode::Entry;
use crate::lanes::{LANES, Lanes, Mask, Outputs, Row, each_lane};
use crate::layout::Words;
use crate::output::{Mode, Output, Picker};
use crate::run::{Machine, Memory};
use crate::word::Word;

/// Fewer games than this are quicker one at a time.
const FEWEST_GAMES: u32 = 6;

/// Some random games to play, which are known by their indices.
pub struct Games<'a> {
    pub count: u64,
    pub start: &'a dyn Fn(u64) -> &'a [u64],
    pub rng: &'a mut Rng,
    /// The most moves of each.
    pub most: u32,
    pub stops: &'a mut dyn FnMut() -> bool,
    pub report: Report<'a>,
}

/// Gets each game's index, length, last state and outcome, in any order.
pub type Report<'a> = &'a mut dyn FnMut(u64, u32, &[u64], Option<Outcome<u8>>);

/// A game under way.
#[derive(Clone, Copy, Default)]
struct Progress {
    index: u64,
    plies: u32,
}

struct Player<'a, 'g, C> {
    machine: &'a Machine<C>,
    memory: &'a mut Memory<C>,
    games: Games<'g>,
    /// The position of a game that is played alone.
    state: &'a mut [u64],
}

/// `None` if it was stopped.
pub fn play<C: Word>(machine: &Machine<C>, memory: &mut Memory<C>, games: Games<'_>) -> Option<()> {
    let (mut indices, mut state) = (0..games.count, Words::new());
    state.resize(machine.facts.layout.words(), 0);
    let mut player = Player { machine, memory, games, state: &mut state };
    if const { C::HAS_LANES } && indices.end >= FEWEST_GAMES.into() && player.games.most > 0 {
        player.in_lanes(&mut indices)?;
    }
    indices.try_for_each(|index| {
        player.state.copy_from_slice((player.games.start)(index));
        let picker = &mut Picker::new(Dice::new(player.games.rng));
        player.finish(Progress { index, plies: 0 }, picker)
    })
}

impl<C: Word> Player<'_, '_, C> {
    /// Makes up to `most` moves of a game, and tells whether it goes on.
    fn play_on(&mut self, game: &mut Progress, picker: &mut Picker<C>, most: u32) -> bool {
        let most = most.min(self.games.most - game.plies);
        let call = (Entry::Playout, &*self.state, &[C::of_bit(most)][..]);
        let results = self.machine.run(self.memory, call, &mut Output::new(Mode::Pick(picker)));
        let registers = self.memory.stack.rest();
        let mut results = results.iter().map(|&it| registers[usize::from(it)]);
        self.machine.facts.layout.store(&mut results, self.state);
        let [made, is_stuck] = [(); 2].map(|()| results.next().map_or(0, Word::bit));
        game.plies += made;
        let goes_on = made == most && game.plies < self.games.most;
        if !goes_on {
            self.report(*game, is_stuck == 1);
        }
        goes_on
    }

    fn finish(&mut self, mut game: Progress, picker: &mut Picker<C>) -> Option<()> {
        while !(self.games.stops)() {
            if !self.play_on(&mut game, picker, STRETCH) {
                return Some(());
            }
        }
        None
    }

    fn report(&mut self, game: Progress, is_stuck: bool) {
        let Self { machine, memory, state, games } = self;
        let is_stuck = is_stuck || machine.has_no_move(memory, state);
        let outcome = machine.judge(memory, state, is_stuck).map(|it| it.outcome);
        (games.report)(game.index, game.plies, state, outcome);
    }

    /// Takes the position of one lane, to go on alone.
    fn take(&mut self, rows: &[Row<C>], lane: usize) {
        self.machine.facts.layout.store(rows.iter().map(|row| row[lane]), self.state);
    }

    /// Plays all the games, a move in every lane at a time.
    #[inline(never)]
    fn in_lanes(&mut self, indices: &mut impl Iterator<Item = u64>) -> Option<()> {
        let (layout, lanes) = (&self.machine.facts.layout, &mut Lanes::new(self.machine));
        let put = |rows: &mut [Row<C>], lane: usize, state: &[u64]| {
            (0..layout.fields()).for_each(|field| rows[field][lane] = layout.field(state, field));
        };
        // The last row asks for one move.
        let rows = &mut SmallVec::<[Row<C>; 48]>::new();
        rows.resize(layout.fields() + 1, Row([C::of_bit(1); LANES]));
        let pickers = &mut [Picker::new(Dice::new(&mut Rng::new(0))); LANES];
        let (mut playing, mut games): (Mask, _) = (0, [Progress::default(); LANES]);
        for round in (0..layout.shape.players).cycle() {
            // Games begin only between rounds, so that most lanes have the same player to move.
            for (lane, index) in each_lane(if round == 0 { !playing } else { 0 }).zip(&mut *indices)
            {
                put(rows, lane, (self.games.start)(index));
                pickers[lane] = Picker::new(Dice::new(self.games.rng));
                games[lane] = Progress { index, plies: 0 };
                playing |= 1 << lane;
            }
            if round == 0 && playing.count() < FEWEST_GAMES {
                break;
            } else if (self.games.stops)() {
                return None;
            }
            let results = lanes.run(Entry::Playout, rows, playing, &mut Outputs::Pick(pickers));
            if let [state @ .., made, is_stuck] = results {
                lanes.copy(state, rows, playing & !lanes.dropped);
                let (made, is_stuck) = (lanes.row(*made), lanes.row(*is_stuck));
                for lane in each_lane(playing & !lanes.dropped) {
                    pickers[lane].next_move();
                    games[lane].plies += made[lane].bit();
                    if !made[lane].any() || games[lane].plies == self.games.most {
                        self.take(rows, lane);
                        self.report(games[lane], is_stuck[lane].any());
                        playing ^= 1 << lane;
                    }
                }
            }
            for lane in each_lane(lanes.dropped) {
                self.take(rows, lane);
                pickers[lane].repick();
                playing ^=
                    Mask::from(!self.play_on(&mut games[lane], &mut pickers[lane], 1)) << lane;
                put(rows, lane, self.state);
            }
        }
        each_lane(playing).try_for_each(|lane| {
            self.take(rows, lane);
            self.finish(games[lane], &mut pickers[lane])
        })
    }
}
