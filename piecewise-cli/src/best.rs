//! `piecewise best`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;
use piecewise::{Computer, Game, Match, Notation};
use piecewise_app::{AnyGame, fail, starting_at};

#[derive(Args)]
#[group(skip)]
pub struct Best {
    /// Start from this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
    /// Think for at most this many milliseconds
    #[arg(long, value_name = "N", default_value_t = 1000)]
    time_ms: u64,
    /// Look at this many positions, however long that takes; the move is then always the same
    #[arg(long, value_name = "N", conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// Vary the choice among moves that are about as good
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Best {
    pub fn run(&self, start: &AnyGame) -> ExitCode {
        let began = Instant::now();
        starting_at(start, self.position.as_deref(), |state| {
            // Reading a position lists its moves, and so will writing the answer.
            let time = Duration::from_millis(self.time_ms).saturating_sub(2 * began.elapsed());
            let computer =
                self.nodes.map_or(Computer::with_time(time), Computer::with_nodes).seed(self.seed);
            match AnyGame::choose(&computer, &Match::new(state.clone())) {
                Some(chosen) => {
                    crate::print([state.format_move_in(Notation::Coordinates, &chosen)])
                }
                None => fail("the game is over, so there is no move"),
            }
        })
    }
}
