//! Chooses a front end from the flags, and runs it.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use piecewise_runtime::Game;
use piecewise_runtime::notation::printable;

use crate::any_game::AnyGame;
use crate::catalog::{Catalog, Opened};
use crate::console::{fail, finish, show_usage};
use crate::controller::Controller;
use crate::options::{DisplayOptions, PlayOptions};
use crate::picker::{Found, Picker};
use crate::session::Session;
use crate::store::Store;
use crate::{lines, screen};

/// Plays a game, as the whole of a `main` function.
///
/// It reads the program's arguments, which are the flags of `piecewise play`. The exit status is
/// 0 at `quit` or the end of input, 1 for a bad position or saved game, and 2 for bad usage.
pub fn run<G: Game>(start: G) -> ExitCode {
    run_any(AnyGame::new(start))
}

fn run_any(start: AnyGame) -> ExitCode {
    let command = PlayOptions::augment_args(clap::Command::new("game"));
    let matches = command.about(format!("Play {}", start.description().name())).try_get_matches();
    match matches.and_then(|matches| PlayOptions::from_arg_matches(&matches)) {
        Ok(options) => play(&start.into(), &options, None),
        Err(usage) => show_usage(&usage),
    }
}

/// Plays a game. With a catalog, other games can be opened, and the game's files are watched.
pub fn play(game: &Opened, options: &PlayOptions, catalog: Option<Catalog>) -> ExitCode {
    if options.clock.is_some() && options.display.is_by_line() {
        return fail("a clock needs the full screen or the window");
    }
    options.start.run(&game.start, options.seed, |start| {
        let game = Opened { start: start.clone(), source: game.source.clone() };
        match Controller::with_options(game, options) {
            Err(fault) => fail(fault),
            Ok(controller) if options.display.is_by_line() => {
                lines::play(controller, options.display)
            }
            Ok(controller) => show(Session::playing(controller, catalog, options), options.display),
        }
    })
}

/// Offers the games of `catalog` on the full screen or in a window.
pub fn select(catalog: Catalog, display: DisplayOptions) -> ExitCode {
    show(Session::choosing(catalog), display)
}

/// Opens a saved game by the rules that its tags name. A file of many is shown as a list, or in the
/// line mode printed as one.
pub fn open(path: &Path, catalog: Catalog, display: DisplayOptions) -> ExitCode {
    let store = Store::find().filter(|_| !display.is_by_line());
    let files = store.map(|store| store.settings().0.recent_games()).unwrap_or_default();
    let picker = Picker { current: None, files, catalog: Some(catalog.clone()) };
    match (picker.find(path), display.is_by_line()) {
        (Err(fault), _) => fail(fault),
        (Ok(found), false) => show(Session::studying(found, catalog), display),
        (Ok(Found::Match(controller)), true) => lines::play(*controller, display),
        (Ok(Found::Many(file)), true) => {
            let (mut output, mut number) = (io::BufWriter::new(io::stdout().lock()), 0);
            let mut printed = Ok(());
            let listed = file.list(&mut |summary| {
                number += 1;
                printed =
                    writeln!(output, "{number}\t{}", summary.columns().map(printable).join("\t"));
                printed.is_ok()
            });
            let printed = printed.and_then(|()| output.flush());
            listed.map_or_else(fail, |()| finish(printed))
        }
    }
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
