//! Syntax tree to [`Rules`]. The tree has passed the checks.

mod endings;
mod looks;
mod material;
mod pieces;

use piecewise_runtime::engine::MAX_PLAYERS;

pub use endings::line;
pub use material::dead_material;
pub use pieces::fits_diagonally;

use crate::resolve::{self, Notes, Verdicts, bare, board, turn_order};
use crate::rules::{MAX_PIECES, Rules};
use crate::span::Span;
use crate::syntax::tree::{self, Game, Name, Spanned};

pub fn lower(game: &Game) -> (Rules, Notes) {
    let mut rules = bare(game, pieces::lower(game, &board(game), &turn_order(game)));
    [rules.repetition, rules.perpetual_check] = endings::repetitions(&game.endings);
    rules.endings = endings::lower(&game.endings, &Verdicts::new(), &rules, None);
    resolve::set_up(game, &mut rules);
    let (verdicts, notes, _) = resolve::add_script(game, &mut rules);
    pieces::note_what_is_asked(&mut rules);
    resolve::finish_setup(&mut rules);
    // Whether material can be dead depends on the other endings and on the setup.
    rules.endings = endings::lower(&game.endings, &verdicts, &rules, None);
    rules.endings =
        endings::lower(&game.endings, &verdicts, &rules, dead_material(&rules).ok().as_ref());
    endings::note_countdowns(&mut rules);
    rules.score = rules.score.take().or_else(|| endings::implied_score(&rules.endings));
    rules.appearance = looks::lower(game, &turn_order(game), &rules);
    (rules, notes)
}

/// A game of one cell that has the names of a game with errors.
pub fn stand_in(game: Option<&Game>, default_name: &str) -> Rules {
    let named = |value: &str| Spanned { value: value.to_owned(), span: Span::default() };
    let distinct = |declared: Vec<&Name>, limit: usize| {
        let mut names: Vec<Name> = Vec::new();
        for name in declared.into_iter().take(limit) {
            if names.iter().all(|earlier| earlier.value != name.value) {
                names.push(name.clone());
            }
        }
        if names.is_empty() { vec![named("Unnamed")] } else { names }
    };
    let players = game.iter().flat_map(|game| &game.players).map(|player| &player.name);
    let pieces = game.iter().flat_map(|game| &game.pieces).map(|piece| &piece.name);
    let player = |name| tree::Player {
        name,
        doc: String::new(),
        forward: None,
        colour: None,
        bonus: None,
        is_damaged: false,
    };
    lower(&Game {
        name: Some(game.and_then(|game| game.name.clone()).unwrap_or_else(|| named(default_name))),
        players: distinct(players.collect(), MAX_PLAYERS).into_iter().map(player).collect(),
        pieces: distinct(pieces.collect(), MAX_PIECES)
            .into_iter()
            .map(tree::Piece::named)
            .collect(),
        ..Game::default()
    })
    .0
}
