//! `piecewise analyze`: plays a game against itself, and reports how it goes.

mod findings;
mod page;

mod report;
mod tally;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::threads::Threads;
use clap::{Args, value_parser};
use piecewise::{Computer, Game, LimitError, within_limits};
use piecewise_app::{AnyGame, StartOptions, WeightsOption, fail};
use rayon::prelude::*;

use crate::check::Format;
use crate::progress::Progress;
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
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    threads: Threads,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write it to this file, as a page of HTML with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Analyze {
    pub fn run(&self, start: &AnyGame, name: &Path) -> ExitCode {
        if let Some(path) = self.html.as_ref().filter(|path| !path.with_file_name(".").is_dir()) {
            return fail(format_args!("cannot write {}: there is no such folder", path.display()));
        }
        let (pool, weights) = match self
            .threads
            .pool()
            .and_then(|pool| Ok((pool, self.weights.open(start.description())?)))
        {
            Ok(both) => both,
            Err(fault) => return fail(fault),
        };
        let computer =
            (self.level > 0).then(|| Computer::with_level(self.level).weights(weights.clone()));
        self.start.run(start, Some(self.seed), |start| {
            let tally = match pool.install(|| self.play(start, computer.as_ref())) {
                Ok(tally) => tally,
                Err(limit) => return fail(format_args!("a game came to a position with {limit}")),
            };
            let findings = Findings::new(
                start,
                &tally,
                &crate::games::compile(name).endings(),
                self.level,
                self.seed,
                weights.as_ref(),
            );
            let printed = match self.format {
                Format::Human => crate::print(report::text(&findings)),
                Format::Json => crate::print([format!("{:#}", report::json(&findings))]),
            };
            match self
                .html
                .as_ref()
                .map(|path| crate::rules::write(path, &page::html(&findings, start)))
            {
                Some(Err(fault)) => return fail(fault),
                Some(Ok(news)) => _ = writeln!(io::stderr(), "{news}"),
                None => {}
            }
            printed
        })
    }

    /// Each game has a seed of its own and tallies are only added, so threads change nothing.
    fn play(&self, start: &AnyGame, computer: Option<&Computer>) -> Result<Tally, LimitError> {
        let enough_moves = if self.level == 0 { RANDOM_MOVES } else { SEARCHED_MOVES };
        let progress = Progress::new(self.games.unwrap_or(enough_moves));
        let play = |number: u64| {
            let tally = within_limits(|| Tally::of_game(start, computer, self.seed, number))?;
            progress.add(if self.games.is_some() { 1 } else { tally.moves() });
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
