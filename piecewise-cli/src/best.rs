//! `piecewise best`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use piecewise::{Computer, Game, Match, Notation};
use piecewise_app::{AnyGame, StartOptions, WeightsOption, fail};

#[derive(Args)]
#[group(skip)]
pub struct Best {
    #[command(flatten)]
    start: StartOptions,
    /// Think for at most this many milliseconds
    #[arg(long, value_name = "N", default_value_t = 1000)]
    time_ms: u64,
    /// Look at this many positions, however long that takes; the move is then always the same
    #[arg(long, value_name = "N", conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// Vary the choice among moves that are about as good, and fix a random start
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    weights: WeightsOption,
    /// How many threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    threads: u16,
}

impl Best {
    pub fn run(&self, start: &AnyGame) -> ExitCode {
        let began = Instant::now();
        let weights = match self.weights.open(start.description()) {
            Ok(weights) => weights,
            Err(fault) => return fail(fault),
        };
        self.start.run(start, self.seed, |state| {
            // Reading a position lists its moves, and so will writing the answer.
            let time = Duration::from_millis(self.time_ms).saturating_sub(2 * began.elapsed());
            let computer = self
                .nodes
                .map_or(Computer::with_time(time), Computer::with_nodes)
                .seed(self.seed.unwrap_or(0))
                .weights(weights)
                .threads(self.threads.into());
            match AnyGame::choose(&computer, &Match::new(state.clone())) {
                Some(chosen) => {
                    crate::print([state.format_move_in(Notation::Coordinates, &chosen)])
                }
                None => fail("the game is over, so there is no move"),
            }
        })
    }
}
