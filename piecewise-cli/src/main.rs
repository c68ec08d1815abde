//! The `piecewise` command.

mod analyze;
mod best;
mod bundled;
mod check;
mod contest;
mod count;
mod diagnostics;
mod games;
mod import;
mod interruption;
mod new;
mod pieces;
mod progress;
mod replay;
mod rules;
mod selector;
mod statistics;
mod threads;
mod train;
mod uci;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
// Generated code looks for this at the root.
#[cfg(not(feature = "all-games"))]
use piecewise::__native;
use piecewise_app::{self as app, DisplayOptions, PlayOptions, WeightsOption};

use games::with_game;

/// Play, check and count board games that are described in .game files
///
/// With no command, asks which bundled game to play.
#[derive(Parser)]
#[command(name = "piecewise", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    display: DisplayOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal or a window
    Play {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Give a game's rules in plain words
    Rules {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        rules: rules::Rules,
    },
    /// Open saved games, by the rules that their tags name
    Open {
        /// A PGN, PDN or SGF file; FILE#3 is the third game in it
        file: PathBuf,
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Report every mistake in game files
    Check {
        /// The files to check
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// How to print the diagnostics
        #[arg(long, value_enum, default_value_t)]
        format: check::Format,
        /// Check again whenever a file is saved
        #[arg(long)]
        watch: bool,
    },
    /// Write a commented game file to start from
    New {
        /// The file to write; one that exists is never replaced
        file: PathBuf,
        /// Make it a variant of this game
        #[arg(long, value_name = "GAME")]
        from: Option<PathBuf>,
    },
    /// Turn a variant of Fairy-Stockfish into a game file, or list those in a variants.ini
    Import(import::Import),
    /// Play a game against itself, and report how balanced it is
    Analyze {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        analyze: analyze::Analyze,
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
    /// Print the computer's move
    Best {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        best: best::Best,
    },
    /// Play for another program, by the Universal Chess Interface
    Uci {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        weights: WeightsOption,
    },
    /// Play two settings or engines against each other, and give the score
    Match {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        contest: Box<contest::MatchCommand>,
    },
    /// Teach the computer a game by self-play
    Train {
        #[command(flatten)]
        game: GameArgument,
        #[command(flatten)]
        train: train::Train,
    },
    /// Replay saved games, and print the last position of each
    Replay {
        #[command(flatten)]
        game: GameArgument,
        /// A PGN, PDN or SGF file, or - for standard input
        file: PathBuf,
        /// Print the positions as SFEN, in a game that has it
        #[arg(long)]
        sfen: bool,
    },
    /// List the bundled games and the library's pieces
    List,
    /// Draw where a piece moves and captures, and say it in words
    Piece {
        /// A piece of the library, perhaps after descriptors, or move notation in quotes
        #[arg(required = true, value_name = "NAME-OR-NOTATION")]
        words: Vec<String>,
    },
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the Rust that the macro generates
    Expand {
        #[command(flatten)]
        game: GameArgument,
        /// Say in words which strategy each piece got, and what kept it from a faster one
        #[arg(long)]
        plan: bool,
        /// Print instead the program that the Rust is made from
        #[arg(long, conflicts_with = "plan")]
        program: bool,
    },
}

#[derive(Args)]
struct GameArgument {
    /// A bundled game, or the path of a .game file
    #[arg(value_name = "GAME")]
    name: PathBuf,
}

fn main() -> ExitCode {
    let Cli { command, display } = match Cli::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) => return app::show_usage(&usage),
    };
    match command {
        None if display.is_by_line() => selector::run(display),
        None => app::select(games::catalog(), display),
        Some(Command::Play { game, options }) => games::play(&game.name, &options),
        Some(Command::Rules { game, rules }) => {
            games::with_opened(&game.name, |game| rules.run(game))
        }
        Some(Command::Open { file, display })
            if file.extension().is_some_and(|end| end == "game") =>
        {
            games::play(&file, &PlayOptions { display, ..PlayOptions::default() })
        }
        Some(Command::Open { file, display }) => {
            piecewise::within_limits(|| app::open(&file, games::catalog(), display))
                .unwrap_or_else(app::fail)
        }
        Some(Command::Check { files, format, watch: false }) => check::run(&files, format),
        Some(Command::Check { files, format, watch: true }) => check::watch(&files, format),
        Some(Command::Import(import)) => import.run(),
        Some(Command::New { file, from }) => new::run(&file, from.as_deref()),
        Some(Command::Analyze { game, analyze }) => {
            with_game(&game.name, |start| analyze.run(start, &game.name))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "piecewise", &mut script);
            print(String::from_utf8_lossy(&script).lines())
        }
        Some(Command::Perft { game, perft }) => with_game(&game.name, |start| perft.run(start)),
        Some(Command::Moves { game, moves }) => with_game(&game.name, |start| moves.run(start)),
        Some(Command::Best { game, best }) => with_game(&game.name, |start| best.run(start)),
        Some(Command::Uci { game, weights }) => {
            with_game(&game.name, |start| uci::run(start, &weights))
        }
        Some(Command::Match { game, contest }) => with_game(&game.name, |start| contest.run(start)),
        Some(Command::Train { game, train }) => with_game(&game.name, |start| train.run(start)),
        Some(Command::Replay { game, file, sfen }) => {
            with_game(&game.name, |start| replay::run(start, &file, sfen))
        }
        Some(Command::List) => pieces::list(),
        Some(Command::Piece { words }) => pieces::show(&words.join(" ")),
        Some(Command::Expand { game, plan, program }) => expand(&game, plan, program),
    }
}

fn expand(game: &GameArgument, is_in_words: bool, is_program: bool) -> ExitCode {
    let Some(compilation) = games::compile_valid(&game.name) else { return ExitCode::FAILURE };
    if is_in_words {
        return print(compilation.plan());
    } else if is_program {
        return print(compilation.program().lines());
    }
    match syn::parse2(compilation.emit(&quote::quote!(::piecewise))) {
        Ok(file) => print(prettyplease::unparse(&file).lines()),
        Err(error) => app::fail(format_args!("the generated code is not valid Rust: {error}")),
    }
}

/// Prints results, a line each.
fn print(lines: impl IntoIterator<Item = impl AsRef<str>>) -> ExitCode {
    let mut output = io::stdout().lock();
    app::finish(lines.into_iter().try_for_each(|line| writeln!(output, "{}", line.as_ref())))
}
