//! `piecewise analyze`: plays a game against itself, and reports how it goes.

mod findings;
mod report;
mod tally;

use std::path::Path;
use std::process::ExitCode;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use piecewise::{LimitError, within_limits};
use piecewise_app::{AnyGame, fail, starting_at};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::check::Format;
use findings::Findings;
use tally::Tally;

/// Unless told how many games to play, it plays batches until they hold this many moves.
const RANDOM_MOVES: u64 = 300_000;
const SEARCHED_MOVES: u64 = 5_000;
const BATCH: u64 = 100;
const MOST_GAMES: u64 = 100_000;

#[derive(Args)]
#[group(skip)]
pub struct Analyze {
    /// How many games to play; by default, enough for about 300,000 random moves or 5,000 others
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// The level of every player, from 1 to 10; 0 moves at random
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(0..=10))]
    level: u8,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start every game from this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
    /// How many threads to use; by default, one for each core
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Analyze {
    pub fn run(&self, start: &AnyGame, name: &Path) -> ExitCode {
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .stack_size(64 << 20);
        let pool = match pool.build() {
            Ok(pool) => pool,
            Err(error) => return fail(format_args!("cannot start the threads: {error}")),
        };
        starting_at(start, self.position.as_deref(), |start| {
            let tally = match pool.install(|| self.play(start)) {
                Ok(tally) => tally,
                Err(limit) => return fail(format_args!("a game came to a position with {limit}")),
            };
            let findings = Findings::new(
                start,
                &tally,
                &crate::games::compile(name).endings(),
                self.level,
                self.seed,
            );
            match self.format {
                Format::Human => crate::print(report::text(&findings)),
                Format::Json => crate::print([format!("{:#}", report::json(&findings))]),
            }
        })
    }

    /// Each game has a seed of its own and tallies are only added, so threads change nothing.
    fn play(&self, start: &AnyGame) -> Result<Tally, LimitError> {
        let enough_moves = if self.level == 0 { RANDOM_MOVES } else { SEARCHED_MOVES };
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::new(self.games.unwrap_or(enough_moves))
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let play = |number: u64| {
            let tally = within_limits(|| Tally::of_game(start, self.level, self.seed, number))?;
            bar.inc(if self.games.is_some() { 1 } else { tally.moves() });
            Ok(tally)
        };
        let batch = |first: u64, count: u64| {
            (first..first + count)
                .into_par_iter()
                .map(play)
                .try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
        };
        let mut tally = batch(0, self.games.unwrap_or(BATCH))?;
        while self.games.is_none() && tally.moves() < enough_moves && tally.games() < MOST_GAMES {
            tally = batch(tally.games(), BATCH)?.plus(tally);
        }
        Ok(tally)
    }
}
