//! The flags of the command line that start a game.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::console::allows_colour;

/// The flags that `piecewise play` and every embedded game share.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct PlayOptions {
    /// Start from this position
    #[arg(long, value_name = "FEN", conflicts_with = "load")]
    pub position: Option<String>,
    /// Go on with a saved game; FILE#3 is the third in its file
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Let the computer play this player: a name, a number from 1, or `all`; may be repeated
    #[arg(long, value_name = "PLAYER")]
    pub computer: Vec<String>,
    /// How well the computer plays, from 1 for a beginner to 10 [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=10))]
    pub level: Option<u8>,
    /// Make the computer play the same moves every time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Where and how to show the game.
    #[command(flatten)]
    pub display: DisplayOptions,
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
