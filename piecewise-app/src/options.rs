//! The flags of the command line that start a game.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, value_parser};
use piecewise_computer::Weights;
use piecewise_runtime::Description;

use crate::console::allows_colour;
use crate::start::StartOptions;
use crate::time_control::TimeControl;

/// The flags that `piecewise play` and every embedded game share.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct PlayOptions {
    /// Where to start.
    #[command(flatten)]
    pub start: StartOptions,
    /// Go on with a saved game; FILE#3 is the third in its file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "arrangement"])]
    pub load: Option<PathBuf>,
    /// Let the computer play this player: a name, a number from 1, or `all`; may be repeated
    #[arg(long, value_name = "PLAYER")]
    pub computer: Vec<String>,
    /// How well the computer plays, from 1 for a beginner to 10 [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=10))]
    pub level: Option<u8>,
    /// Make the computer play the same moves every time, and a random start the same
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// What the computer judges positions by.
    #[command(flatten)]
    pub weights: WeightsOption,
    /// Give each player so many minutes, and so many seconds more with each move, as in 5+3
    #[arg(long, value_name = "MINUTES+SECONDS", conflicts_with = "plain")]
    pub clock: Option<TimeControl>,
    /// Where and how to show the game.
    #[command(flatten)]
    pub display: DisplayOptions,
}

/// The flag that chooses the computer's weights.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct WeightsOption {
    /// Judge positions by a file from `piecewise train`, by the `shipped` weights, or by `none`
    #[arg(long = "weights", value_name = "FILE")]
    pub source: Option<PathBuf>,
}

impl WeightsOption {
    pub(crate) fn is_given(&self) -> bool {
        self.source.is_some()
    }

    /// # Errors
    ///
    /// Fails, and says why, if there are no such weights for `game`.
    pub fn open(&self, game: &Description) -> Result<Option<Weights>, String> {
        match self.source.as_ref().filter(|source| source.as_os_str() != "none") {
            None => Ok(None),
            Some(source) if source.as_os_str() == "shipped" => {
                Weights::shipped(game).map(Some).ok_or_else(|| {
                    format!(
                        "no weights are shipped for {}; `piecewise train` makes some",
                        game.name()
                    )
                })
            }
            Some(path) => Weights::open(game, path).map(Some).map_err(|why| why.to_string()),
        }
    }
}

/// The flags that choose a front end.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct DisplayOptions {
    /// Never use colour; NO_COLOR and TERM=dumb do the same
    #[arg(long)]
    #[expect(clippy::doc_markdown, reason = "this is the text of `--help`")]
    pub no_color: bool,
    /// Read and print a line at a time, in place of the full screen
    #[arg(long, conflicts_with = "gui")]
    pub plain: bool,
    /// Play in a window
    #[arg(long)]
    pub gui: bool,
}

impl DisplayOptions {
    /// Whether play is a line at a time.
    pub fn is_by_line(&self) -> bool {
        let has_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        !self.gui && (self.plain || !has_screen)
    }

    pub(crate) fn has_colour(&self) -> bool {
        io::stdout().is_terminal() && allows_colour() && !self.no_color
    }
}
