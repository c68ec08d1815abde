//! Runs the expectations that a game file holds in its `//>` lines.
//!
//! The files in `cases/` say what the manual promises as plain data, so that every back end can be
//! held to them. Each line is a word and its argument:
//!
//! | Line | Does |
//! |---|---|
//! | `start`, `from FEN` | Begins a match |
//! | `play A, B` | Makes typed moves |
//! | `position TEXT` | The FEN begins so |
//! | `field TEXT` | The FEN has this field |
//! | `moves A, B`, `count N` | These are the legal moves; there are so many |
//! | `targets CELL: A B` | The piece on a cell can go to these |
//! | `refuses A` | That is no legal move |
//! | `outcome TEXT` | `open`, `draw`, `NAME wins` or `NAME loses`, with repetition |
//! | `check true` | Whether the player to move is in check |

use std::fs;

use piecewise_runtime::{Game, Match};

use crate::{at, labels, match_outcome, targets};

/// The stem and the text of each case.
pub fn all() -> Vec<(String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases")).expect("a folder");
    let mut paths: Vec<_> = folder.map(|entry| entry.expect("an entry").path()).collect();
    paths.sort();
    let read = |path: &std::path::PathBuf| {
        let stem = path.file_stem().expect("a name").to_string_lossy().into_owned();
        (stem, fs::read_to_string(path).expect("text"))
    };
    paths.iter().map(read).collect()
}

/// The word and the argument of each of a case's lines.
fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().filter_map(|line| line.strip_prefix("//> "));
    lines.map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// Asserts all that `text` expects of the game that begins at `start`, and returns each match that it
/// expected something of.
pub fn run<G: Game>(start: &G, text: &str) -> Vec<Match<G>> {
    let (mut game, mut checked) = (Match::new(start.clone()), Vec::new());
    for (word, argument) in lines(text) {
        let (state, name) = (game.state().clone(), start.description().name());
        let position = state.position();
        let found = match word {
            "start" | "from" => {
                game = Match::new(if word == "from" { at(start, argument) } else { start.clone() });
                continue;
            }
            "play" => {
                for text in argument.split(", ") {
                    let chosen = game.state().parse_move(text);
                    let chosen = chosen.unwrap_or_else(|error| panic!("{name}: {text}: {error}"));
                    game.play(chosen).expect("a parsed move is legal");
                }
                continue;
            }
            "position" => position.chars().take(argument.chars().count()).collect(),
            "field" => position.split(' ').find(|field| *field == argument).unwrap_or("").into(),
            "moves" => labels(&state).join(", "),
            "count" => state.legal_moves().len().to_string(),
            "targets" => {
                let (cell, _) = argument.split_once(':').expect("a cell and a colon");
                format!("{cell}: {}", targets(&state, cell)).trim_end().into()
            }
            "refuses" => state.parse_move(argument).map_or(argument, |_| "nothing").into(),
            "outcome" => match_outcome(&game),
            "check" => state.in_check().to_string(),
            _ => panic!("{name}: no line begins with `{word}`"),
        };
        assert_eq!(found, argument, "{name}: `{word}` in {position}");
        checked.push(game.clone());
    }
    checked
}
