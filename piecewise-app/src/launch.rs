//! Chooses a front end from the flags, and runs it.

use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use piecewise_runtime::Game;

use crate::any_game::AnyGame;
use crate::catalog::Catalog;
use crate::console::{fail, finish, show_usage, starting_at};
use crate::controller::Controller;
use crate::options::{DisplayOptions, PlayOptions};
use crate::session::Session;
use crate::{lines, screen};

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

/// Plays a game. With a catalog, other games can be opened, and the file of `rules` is watched.
pub fn play(
    start: &AnyGame,
    options: &PlayOptions,
    catalog: Option<Catalog>,
    rules: Option<&Path>,
) -> ExitCode {
    starting_at(start, options.position.as_deref(), |start| {
        match Controller::with_options(start.clone(), options) {
            Err(fault) => fail(fault),
            Ok(controller) if options.display.is_by_line() => {
                lines::play(controller, options.display).unwrap_or_else(|error| finish(Err(error)))
            }
            Ok(controller) => show(Session::playing(controller, catalog, rules), options.display),
        }
    })
}

/// Offers the games of `catalog` on the full screen or in a window.
pub fn select(catalog: Catalog, display: DisplayOptions) -> ExitCode {
    show(Session::choosing(catalog), display)
}

fn show(session: Session, display: DisplayOptions) -> ExitCode {
    if !display.gui {
        return screen::run(session, display.has_colour());
    }
    #[cfg(feature = "gui")]
    return crate::window::run(session);
    #[cfg(not(feature = "gui"))]
    {
        crate::console::complain(
            "this program was built without the window; build it with `--features gui`, or leave out --gui to play in the terminal",
        );
        ExitCode::from(2)
    }
}
