//! Helpers for tests. Nothing here needs generated code, so the tests of this package build in seconds.

#![allow(clippy::missing_panics_doc, reason = "panicking is how these report a failure")]

mod agreement;
pub mod cases;
pub mod castling;
pub mod chains;
mod entries;
pub mod refusals;
mod round_trips;

pub use agreement::{Coverage, Scrutiny, assert_same_game, counts_replies};
pub use entries::entries;
pub use round_trips::assert_round_trips;

use piecewise_compiler::{BUNDLED, Compilation, Interpreted, Loaded, Style};
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Cell, Game, Match, Outcome};

fn compile(text: &str) -> Compilation {
    let compilation = Compilation::of_text("test.game", text);
    let rendered =
        compilation.diagnostics().iter().map(|fault| compilation.render(fault, Style::Plain));
    assert!(!compilation.has_errors(), "{}", rendered.collect::<Vec<_>>().join("\n"));
    compilation
}

/// The start of a game in the interpreter.
pub fn interpret(text: &str) -> Interpreted {
    compile(text).interpret().expect("it has no error")
}

/// The start of a game on the machine.
pub fn load(text: &str) -> Loaded {
    compile(text).load().expect("it has no error")
}

/// The text of a bundled game.
pub fn bundled_text(stem: &str) -> &'static str {
    BUNDLED.iter().find(|(name, _)| *name == stem).expect("the game is bundled").1
}

/// The start of a bundled game in the interpreter.
pub fn bundled(stem: &str) -> Interpreted {
    interpret(bundled_text(stem))
}

/// The legal moves as text, sorted.
pub fn labels(state: &impl Game) -> Vec<String> {
    let mut labels: Vec<String> =
        state.legal_moves().iter().map(|chosen| state.format_move(chosen)).collect();
    labels.sort();
    labels
}

/// The state after some typed moves.
pub fn after<G: Game>(start: &G, moves: &[&str]) -> G {
    moves.iter().fold(start.clone(), |state, text| {
        let chosen = state.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        state.play(chosen).expect("a parsed move is legal")
    })
}

/// A match of some typed moves.
pub fn played<G: Game>(start: &G, moves: &str) -> Match<G> {
    let mut game = Match::new(start.clone());
    for text in moves.split_whitespace() {
        let chosen =
            game.state().parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        game.play(chosen).expect("a parsed move is legal");
    }
    game
}

/// A match of at most `plies` random moves.
pub fn random_match<G: Game>(start: &G, seed: u64, plies: usize) -> Match<G> {
    let (mut game, mut rng) = (Match::new(start.clone()), Rng::new(seed));
    while game.moves().len() < plies && game.outcome().is_none() {
        let moves = game.legal_moves();
        game.play(moves[rng.below(moves.len() as u32) as usize].clone())
            .expect("a listed move is legal");
    }
    game
}

/// The state that a valid FEN gives.
pub fn at<G: Game>(start: &G, position: &str) -> G {
    start.with_position(position).unwrap_or_else(|error| panic!("{position}: {error}"))
}

/// The cells that the piece on `origin` can go to, in coordinates and alphabetical order.
pub fn targets(state: &impl Game, origin: &str) -> String {
    let rows = state.description().board().rows();
    let name = |cell: Cell| format!("{}{}", char::from(b'a' + cell.column), rows - cell.row);
    let details = state.legal_moves().into_iter().map(|chosen| state.move_details(&chosen));
    let own = details.filter(|chosen| chosen.origin().is_some_and(|cell| name(cell) == origin));
    let mut cells: Vec<String> = own.filter_map(|chosen| chosen.destination().map(name)).collect();
    cells.sort();
    cells.dedup();
    cells.join(" ")
}

/// The index of the player to move.
pub fn mover(state: &impl Game) -> usize {
    state.to_move().into()
}

/// Why a typed move is refused.
pub fn refusal(state: &impl Game, text: &str) -> String {
    state.parse_move(text).expect_err(text).to_string()
}

/// `open`, `draw`, `NAME wins` or `NAME loses`.
pub fn outcome<G: Game>(state: &G) -> String {
    match_outcome(&Match::new(state.clone()))
}

/// The same, with repetition.
pub fn match_outcome<G: Game>(game: &Match<G>) -> String {
    let state = game.state();
    let name = |player: G::Player| state.description().players()[player.into()].name();
    match game.outcome() {
        None => "open".into(),
        Some(Outcome::Win(player)) => format!("{} wins", name(player)),
        Some(Outcome::Loss(player)) => format!("{} loses", name(player)),
        Some(_) => "draw".into(),
    }
}
