//! `piecewise moves` and `piecewise perft`.

use std::process::ExitCode;

use clap::Args;
use piecewise::{Game, perft};
use piecewise_runtime::notation::in_reading_order;
use piecewise_runtime::terminal::starting_at;

use crate::games::Job;

#[derive(Args)]
#[group(skip)]
pub struct Moves {
    /// Start from this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
}

impl Job for Moves {
    fn run(&self, start: &impl Game) -> ExitCode {
        starting_at(start, self.position.as_deref(), |state| {
            crate::print(in_reading_order(state).iter().map(|chosen| state.format_move(chosen)))
        })
    }
}

#[derive(Args)]
#[group(skip)]
pub struct Perft {
    /// The number of moves in each sequence, up to 255
    depth: u8,
    #[command(flatten)]
    from: Moves,
    /// Also count below each first move
    #[arg(long)]
    divide: bool,
}

impl Job for Perft {
    fn run(&self, start: &impl Game) -> ExitCode {
        starting_at(start, self.from.position.as_deref(), |state| {
            let depth = u32::from(self.depth);
            if !self.divide || depth == 0 {
                return crate::print([perft(state, depth).to_string()]);
            }
            let mut total = 0;
            let mut lines = Vec::new();
            for chosen in &in_reading_order(state) {
                let nodes = perft(&state.play_unchecked(chosen), depth - 1);
                total += nodes;
                lines.push(format!("{}: {nodes}", state.format_move(chosen)));
            }
            crate::print(lines.into_iter().chain([total.to_string()]))
        })
    }
}
