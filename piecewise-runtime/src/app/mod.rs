//! Games as applications: one controller behind a line mode, a full screen and a window.

mod command;
mod console;
mod controller;
mod desk;
mod interrupts;
mod lines;
mod prose;
mod saving;
mod screen;
mod shelf;
mod symbols;
#[cfg(feature = "gui")]
mod window;

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, FromArgMatches, value_parser};

pub use command::Command;
pub use console::{
    allows_colour, complain, fail, finish, read_line, show_usage, starting_at, warn,
};
pub use controller::{Controller, Mark, Notice};
pub use shelf::{Compiled, Shelf, Watch};

use crate::{AnyGame, Game};

use desk::Desk;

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

    fn has_colour(&self) -> bool {
        io::stdout().is_terminal() && allows_colour() && !self.no_color
    }
}

/// Plays a game, as the whole of a `main` function.
///
/// It reads the program's arguments, which are the flags of `piecewise play`. The exit status is
/// 0 at `quit` or the end of input, 1 for a bad position or saved game, and 2 for bad usage.
pub fn run<G: Game>(start: G) -> ExitCode {
    run_any(&AnyGame::new(start))
}

fn run_any(start: &AnyGame) -> ExitCode {
    let command = PlayOptions::augment_args(clap::Command::new("game"));
    let matches = command.about(format!("Play {}", start.description().name())).try_get_matches();
    match matches.and_then(|matches| PlayOptions::from_arg_matches(&matches)) {
        Ok(options) => play(start, &options, None, None),
        Err(usage) => show_usage(&usage),
    }
}

/// Plays a game. With a shelf, other games can be opened, and the file of `rules` is watched.
pub fn play(
    start: &AnyGame,
    options: &PlayOptions,
    shelf: Option<Shelf>,
    rules: Option<&Path>,
) -> ExitCode {
    starting_at(start, options.position.as_deref(), |start| {
        match Controller::with_options(start.clone(), options) {
            Err(fault) => fail(fault),
            Ok(controller) if options.display.is_by_line() => {
                lines::play(controller, options.display).unwrap_or_else(|error| finish(Err(error)))
            }
            Ok(controller) => show(Desk::playing(controller, shelf, rules), options.display),
        }
    })
}

/// Offers the games of `shelf` on the full screen or in a window.
pub fn select(shelf: Shelf, display: DisplayOptions) -> ExitCode {
    show(Desk::choosing(shelf), display)
}

fn show(desk: Desk, display: DisplayOptions) -> ExitCode {
    if !display.gui {
        return screen::run(desk, display.has_colour());
    }
    #[cfg(feature = "gui")]
    return window::run(desk);
    #[cfg(not(feature = "gui"))]
    {
        complain(
            "this program was built without the window; build it with `--features gui`, or leave out --gui to play in the terminal",
        );
        ExitCode::from(2)
    }
}
