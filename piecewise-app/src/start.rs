//! The flags that choose the first position.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use piecewise_runtime::Game;
use piecewise_runtime::engine::Rng;

use crate::console::fail;

/// The flags that every command which starts a game has.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct StartOptions {
    /// Start from this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
    /// Start from this arrangement of a shuffled setup: a number from 0, or `random`
    #[arg(long = "start", value_name = "N", conflicts_with = "position", value_parser = Arrangement::parse)]
    arrangement: Option<Arrangement>,
}

/// One of the starts of a game whose setup is shuffled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Numbered(u64),
    Random,
}

impl Arrangement {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        text.parse().map(Self::Numbered).map_err(|_| "give a number from 0, or `random`")
    }

    /// The start, and its number.
    pub(crate) fn of<G: Game>(self, game: &G, seed: Option<u64>) -> Result<(G, u64), String> {
        let (name, count) = (game.description().name(), game.description().arrangements());
        let number = match self {
            _ if count == 1 => return Err(format!("{name} has only one start")),
            Self::Numbered(number) => number,
            Self::Random => {
                Rng::new(seed.unwrap_or_else(|| RandomState::new().hash_one(0))).word() % count
            }
        };
        let last = count - 1;
        let start = game.with_arrangement(number).map(|start| (start, number));
        start.ok_or_else(|| {
            format!("the starts of {name} run from 0 to {last}, so there is no {number}")
        })
    }
}

impl StartOptions {
    pub(crate) fn is_given(&self) -> bool {
        self.position.is_some() || self.arrangement.is_some()
    }
    /// Runs `job` on the position that the flags give, or else on `setup`. With a seed, a random
    /// start is always the same.
    pub fn run<G: Game>(
        &self,
        setup: &G,
        seed: Option<u64>,
        job: impl FnOnce(&G) -> ExitCode,
    ) -> ExitCode {
        let start = match (&self.position, self.arrangement) {
            (Some(text), _) => {
                setup.with_position(text).map_err(|why| format!("bad position: {why}"))
            }
            (None, Some(arrangement)) => arrangement.of(setup, seed).map(|(start, number)| {
                if arrangement == Arrangement::Random {
                    let _ = writeln!(io::stderr(), "note: this is --start {number}");
                }
                start
            }),
            (None, None) => return job(setup),
        };
        start.map_or_else(fail, |start| job(&start))
    }
}
