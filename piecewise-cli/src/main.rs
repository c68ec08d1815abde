//! The `piecewise` command.

mod check;
mod count;
mod games;
mod pieces;
mod selector;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use piecewise_runtime::terminal::{self, PlayOptions};

use games::{Job, with_game};

/// Play, check and count board games that are described in .game files
///
/// With no command, asks which bundled game to play.
#[derive(Parser)]
#[command(name = "piecewise", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal
    Play {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Report every mistake in game files
    Check {
        /// The files to check
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// How to print the diagnostics
        #[arg(long, value_enum, default_value_t)]
        format: check::Format,
    },
    /// Count the sequences of moves of a given length
    Perft {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        perft: count::Perft,
    },
    /// List the legal moves, one a line
    Moves {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        moves: count::Moves,
    },
    /// List the bundled games and the library's pieces
    List,
    /// Draw where a piece moves and captures, and say it in words
    Piece {
        /// A piece of the library, perhaps after descriptors, or move notation in quotes
        #[arg(required = true, value_name = "NAME-OR-NOTATION")]
        words: Vec<String>,
    },
    /// Print the Rust that the macro generates
    Expand {
        #[command(flatten)]
        game: GameArgument,
    },
}

#[derive(Args)]
struct GameArgument {
    /// A bundled game, which runs compiled, or the path of a .game file, which is interpreted
    #[arg(value_name = "GAME")]
    name: PathBuf,
}

impl Job for PlayOptions {
    fn run(&self, start: &impl piecewise::Game) -> ExitCode {
        terminal::play(start, self)
    }
}

fn main() -> ExitCode {
    match Cli::parse().command {
        None => selector::run(),
        Some(Command::Play { game, options }) => with_game(&game.name, &options),
        Some(Command::Check { files, format }) => check::run(&files, format),
        Some(Command::Perft { game, perft }) => with_game(&game.name, &perft),
        Some(Command::Moves { game, moves }) => with_game(&game.name, &moves),
        Some(Command::List) => pieces::list(),
        Some(Command::Piece { words }) => pieces::show(&words.join(" ")),
        Some(Command::Expand { game }) => expand(&game),
    }
}

fn expand(game: &GameArgument) -> ExitCode {
    let Some(compilation) = games::compile_valid(&game.name) else { return ExitCode::FAILURE };
    match syn::parse2(compilation.emit(&quote::quote!(::piecewise))) {
        Ok(file) => print(prettyplease::unparse(&file).lines()),
        Err(error) => terminal::fail(format_args!("the generated code is not valid Rust: {error}")),
    }
}

/// Prints results, a line each.
fn print(lines: impl IntoIterator<Item = impl AsRef<str>>) -> ExitCode {
    let mut output = io::stdout().lock();
    terminal::finish(lines.into_iter().try_for_each(|line| writeln!(output, "{}", line.as_ref())))
}
