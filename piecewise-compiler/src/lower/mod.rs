//! Syntax tree to [`Rules`]. The tree has passed the checks.

mod abilities;
mod armies;
mod claims;
mod endings;
mod leg;
mod looks;
mod material;
mod notation;
mod notes;
mod phases;
mod pieces;
mod regions;
mod resolver;
mod script;
mod sets;
mod setup;
mod vocabulary;

use piecewise_runtime::Board;
use piecewise_runtime::engine::{CaptureRule, CellMask, MAX_PLAYERS, Playable, Snapshot};

pub use endings::line;
pub use material::dead_material;
pub use notation::{MAX_LEGS, TooLarge, Translator};
pub use notes::{Demand, Note, Notes};
pub use pieces::fits_diagonally;
pub use script::faults;
pub use setup::{allows, position};
pub use vocabulary::{STANDARD_TAGS, Vocabulary};

use crate::rules::{
    Appearance, MAX_PIECES, Piece, Player, PromotionRule, Rules, Script, VictimRule,
};
use crate::source::Span;
use crate::syntax::tree::{self, Game, Name, Place, Spanned};

pub fn lower(game: &Game) -> (Rules, Notes) {
    let mut rules = bare(game, pieces::lower(game, &board(game), &turn_order(game)));
    rules.repetition = endings::repetition(&game.endings);
    rules.endings = endings::lower(&game.endings, &script::Verdicts::new(), &rules, None);
    setup::lower(game, &mut rules);
    let (verdicts, notes, _) = script::lower(game, &mut rules);
    pieces::note_what_is_asked(&mut rules);
    setup::finish(&mut rules);
    // Whether material can be dead depends on the other endings and on the setup.
    rules.endings = endings::lower(&game.endings, &verdicts, &rules, None);
    rules.endings =
        endings::lower(&game.endings, &verdicts, &rules, dead_material(&rules).ok().as_ref());
    rules.appearance = looks::lower(game, &turn_order(game), &rules);
    (rules, notes)
}

fn turn_order(game: &Game) -> Vec<&tree::Player> {
    match &game.turn_order {
        Some(order) => order.value.iter().filter_map(|name| game.player(name)).collect(),
        None => game.players.iter().collect(),
    }
}

/// The rules with an empty board and no endings.
fn bare(game: &Game, pieces: Vec<Piece>) -> Rules {
    let board = board(game);
    let (usual_capture, usual_promotion) =
        if game.pieces.iter().any(|piece| !piece.captures.is_empty()) {
            (CaptureRule::Mandatory, PromotionRule::Continues)
        } else {
            (CaptureRule::Optional, PromotionRule::WhenStopped)
        };
    let lower_player = |player: &tree::Player| Player {
        name: player.name.value.clone(),
        doc: player.doc.clone(),
        forward: player.forward,
    };
    Rules {
        name: game.name.as_ref().map(|name| name.value.clone()).unwrap_or_default(),
        doc: game.doc.clone(),
        board,
        players: turn_order(game).into_iter().map(lower_player).collect(),
        pieces,
        start: Snapshot::empty(&board),
        first_decision: Snapshot::empty(&board),
        castles: Vec::new(),
        castle_guards: Vec::new(),
        script: Script::default(),
        capture: game.rules.capture.map_or(usual_capture, |rule| rule.value),
        promotion: game.rules.promotion.map_or(usual_promotion, |rule| rule.value),
        victims: game.rules.victims.map_or(VictimRule::Vanish, |rule| rule.value),
        endings: Vec::new(),
        repetition: None,
        appearance: Appearance::default(),
        fingerprint: game.fingerprint,
        former_fingerprints: game.former_fingerprints.clone(),
        standard: game.rules.standard,
        is_bundled_standard: game.is_bundled_standard,
        variant_names: game.rules.variant_names.clone(),
    }
}

fn board(game: &Game) -> Board {
    let [rows, columns] =
        game.board.size.map_or([1, 1], |size| size.map(|side| side.value.unsigned_abs() as u8));
    let is_dropped =
        |piece: &tree::Piece| piece.place.is_some_and(|place| place.value == Place::Column);
    Board {
        rows,
        columns,
        playable: game.board.playable.map_or(Playable::All, |playable| playable.value),
        missing: CellMask::default(),
        labels: game.board.labels,
        starts_dark: game.board.starts_dark,
        gravity: game.board.gravity.is_some() || game.pieces.iter().any(is_dropped),
    }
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
