//! Plays two sides against each other. Each opening is played twice, with the seats swapped.

mod command;
mod outsider;
mod score;
mod side;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use piecewise::{Computer, Game, Match, Outcome, within_limits};
use piecewise_app::AnyGame;
use piecewise_computer::{Brief, Report};
use piecewise_runtime::engine::{Engine, Mixer, Rng, Stage};
use rayon::ThreadPool;

pub use command::MatchCommand;
pub use score::Score;
pub use side::Side;
use side::{Fault, Player};

/// A game that lasts so many moves is a draw.
const LONGEST: usize = 1_000;
/// A random opening is drawn again, up to so many times, if it leaves one side this far from even.
const TRIES: u32 = 20;
const UNEVEN: f32 = 0.2;

pub struct Contest<'a> {
    /// The openings take these in turn, and add random moves.
    pub starts: &'a [AnyGame],
    pub plies: usize,
    pub sides: [&'a Side; 2],
    pub pairs: u64,
    pub seed: u64,
}

/// What a side gets from one game, in halves of a point.
type Halves = usize;

impl Contest<'_> {
    /// Plays until the pairs are done or `is_cancelled`. `watcher` hears the score after each pair.
    pub fn run(
        &self,
        pool: &ThreadPool,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        watcher: &(dyn Fn(&Score) + Sync),
    ) -> Result<Score, String> {
        let (score, next, has_failed) =
            (Mutex::new(Score::default()), AtomicU64::new(0), AtomicBool::new(false));
        let is_over = || has_failed.load(Ordering::Relaxed) || is_cancelled();
        let work = || -> Result<(), String> {
            let game = self.starts[0].description();
            let mut players =
                [Player::new(self.sides[0], game)?, Player::new(self.sides[1], game)?];
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < self.pairs
            {
                let (opening, mut notes) = (self.opening(number), Score::default());
                let mut play = |is_swapped| {
                    self.play(&opening, &mut players, (number, is_swapped), &mut notes, &is_over)
                };
                let (Some(first), Some(second)) = (play(false)?, play(true)?) else { break };
                let mut score = score.lock().map_err(|_| "a thread has failed")?;
                score.add([first, second], notes);
                watcher(&score);
            }
            Ok(())
        };
        let results = pool.broadcast(|_| {
            let result = within_limits(work)
                .unwrap_or_else(|limit| Err(format!("a game came to a position with {limit}")));
            result.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        });
        results.into_iter().collect::<Result<(), _>>()?;
        score.into_inner().map_err(|_| "a thread has failed".into())
    }

    fn opening(&self, number: u64) -> Match<AnyGame> {
        let mut rng = Rng::new(Mixer::of(&(self.seed, number)));
        let start = &self.starts[number as usize % self.starts.len()];
        let draw = |_| {
            let mut game = Match::new(start.clone());
            while game.outcome().is_none()
                && (game.moves().len() < self.plies
                    || self.plies > 0 && game.state().stage() == Stage::Play)
            {
                let legal = game.legal_moves();
                game.play_unchecked(legal[rng.below(legal.len() as u32) as usize].clone());
            }
            game
        };
        let is_even = |game: &Match<AnyGame>| {
            let chance = std::cell::Cell::new(0.5);
            let watcher = |report: Report| chance.set(report.value.chance());
            AnyGame::choose_until(
                &Computer::with_nodes(600),
                game,
                || false,
                Brief { watcher: Some(&watcher), ..Brief::default() },
            );
            (chance.get() - 0.5_f32).abs() < UNEVEN
        };
        let mut open = (0..TRIES).map(draw).filter(|game| game.outcome().is_none()).peekable();
        let first = open.peek().cloned();
        open.find(|game| self.plies == 0 || is_even(game))
            .or(first)
            .unwrap_or_else(|| Match::new(start.clone()))
    }

    /// `None` if it was cut short. With more than two teams, one is against the rest.
    fn play(
        &self,
        opening: &Match<AnyGame>,
        players: &mut [Player; 2],
        (number, is_swapped): (u64, bool),
        notes: &mut Score,
        is_over: &dyn Fn() -> bool,
    ) -> Result<Option<Halves>, String> {
        let (mut game, teams) =
            (opening.clone(), u64::from(opening.state().description().facts.teams));
        let side_of =
            |player: usize| usize::from((player as u64 % teams == number % teams) == is_swapped);
        for (side, player) in (0..).zip(players.iter_mut()) {
            player.begin(opening.state(), Mixer::of(&(self.seed, number, side)))?;
        }
        loop {
            match game.outcome() {
                _ if is_over() => return Ok(None),
                Some(Outcome::Win(winner)) => return Ok(Some(2 - 2 * side_of(winner))),
                Some(Outcome::Loss(loser)) => return Ok(Some(2 * side_of(loser))),
                Some(_) => return Ok(Some(1)),
                None if game.moves().len() >= LONGEST => {
                    notes.unfinished += 1;
                    return Ok(Some(1));
                }
                None => {}
            }
            let side = side_of(game.state().to_move());
            match players[side].play(&mut game) {
                Ok(()) => {}
                Err(Fault::Fatal(why)) => return Err(why),
                Err(Fault::Forfeit(why)) => {
                    notes.forfeits[side].push(why);
                    return Ok(Some(2 * side));
                }
            }
        }
    }
}
