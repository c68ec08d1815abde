//! Saved games, read and written.

mod bytes;
mod cells;
mod draughts;
mod export;
mod formats;
mod lichess;
mod matches;
mod repairs;
mod round_trips;
mod sgf;
mod spellings;
mod surroundings;
mod variants;

use piecewise_compiler::{Interpreted, Loaded};
use piecewise_quick_tests::{bundled, bundled_text, load};
use piecewise_records::Record;
use piecewise_runtime::Game;

/// After 1. e4 e5 2. Nf3 Nc6 3. Bb5.
const SPANISH: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";
const SPANISH_MOVES: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5";

fn chess() -> Interpreted {
    static START: std::sync::LazyLock<Interpreted> = std::sync::LazyLock::new(|| bundled("chess"));
    START.clone()
}

fn international() -> Interpreted {
    bundled("international_draughts")
}

fn russian() -> Interpreted {
    bundled("russian_draughts")
}

/// A bundled game on the machine, which is quick enough for a large board.
fn loaded(stem: &str) -> Loaded {
    load(bundled_text(stem))
}

/// The last position of each game, or its error.
fn finals(start: &impl Game, input: impl AsRef<[u8]>) -> Vec<String> {
    let last = |record: Record<_>| Game::position(record.into_match().state());
    let records = Record::read(start, input.as_ref());
    records.map(|record| record.map_or_else(|error| error.to_string(), last)).collect()
}

/// The one game in `input`.
fn only<G: Game>(start: &G, input: impl AsRef<[u8]>) -> Record<G> {
    let text = String::from_utf8_lossy(input.as_ref());
    let mut records: Vec<_> = Record::read(start, input.as_ref()).collect();
    assert_eq!(records.len(), 1, "{records:?} in\n{text}");
    records.remove(0).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// What follows the tags, on one line.
fn movetext(record: &str) -> String {
    record.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The tags that follow the seven of the roster.
fn further_tags(record: &str) -> Vec<&str> {
    record.lines().take_while(|line| !line.is_empty()).skip(7).collect()
}

/// The moves of a game of chess once it has been opened and saved.
fn resaved(text: &str) -> String {
    movetext(&only(&chess(), text).to_pgn())
}

/// The line that each warning names.
fn warned_lines<G: Game>(record: &Record<G>) -> Vec<usize> {
    let line = |warning: &String| warning.strip_prefix("line ")?.split(':').next()?.parse().ok();
    record.warnings().iter().map(|warning| line(warning).expect(warning)).collect()
}
