//! `piecewise moves` and `piecewise perft`.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use piecewise::{Game, Notation, perft};
use piecewise_app::StartOptions;
use piecewise_runtime::in_reading_order;

#[derive(Args)]
#[group(skip)]
pub struct Moves {
    #[command(flatten)]
    start: StartOptions,
    /// How to write moves; by default, in the game's labels
    #[arg(long, value_enum)]
    notation: Option<Spelling>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Spelling {
    Numeric,
    Coordinates,
    San,
    Draughts,
}

impl Moves {
    fn notation(&self) -> Option<Notation> {
        self.notation.map(|spelling| match spelling {
            Spelling::Numeric => Notation::Numeric,
            Spelling::Coordinates => Notation::Coordinates,
            Spelling::San => Notation::San,
            Spelling::Draughts => Notation::Draughts,
        })
    }

    pub fn run(&self, start: &impl Game) -> ExitCode {
        self.start.run(start, None, |state| {
            crate::print(state.format_moves(self.notation(), &in_reading_order(state)))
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

impl Perft {
    pub fn run(&self, start: &impl Game) -> ExitCode {
        self.from.start.run(start, None, |state| {
            let depth = u32::from(self.depth);
            if !self.divide || depth == 0 {
                return crate::print([perft(state, depth).to_string()]);
            }
            let mut total = 0;
            let mut lines = Vec::new();
            let moves = in_reading_order(state);
            for (chosen, label) in
                moves.iter().zip(state.format_moves(self.from.notation(), &moves))
            {
                let nodes = perft(&state.play_unchecked(chosen), depth - 1);
                total += nodes;
                lines.push(format!("{label}: {nodes}"));
            }
            crate::print(lines.into_iter().chain([total.to_string()]))
        })
    }
}
