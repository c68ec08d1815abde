//! Gives meaning to a game's names, notation, sets, conditions, phases and setup, or says why they
//! have none.
//!
//! The checks run this for its faults, and lowering for its results, so the two cannot disagree.

mod abilities;
mod armies;
mod board;
mod castles;
mod conditions;
mod directions;
mod effects;
mod landmarks;
mod leg;
mod links;
mod notation;
mod notes;
mod phases;
mod pieces;
mod regions;
mod resolver;
mod scenery;
mod script;
mod sets;
mod settings;
mod setup;
mod shuffle;
mod vocabulary;

use piecewise_runtime::engine::{CaptureRule, Snapshot};

pub use board::{board, cell_named};
pub use castles::allows;

pub use notation::{MAX_LEGS, TooLarge, Translator};
pub use notes::{Demand, Note, Notes};
pub use pieces::without_moves;
pub use script::{Verdicts, add_script, faults};
pub use setup::{finish_setup, position, set_up};
pub use vocabulary::{STANDARD_TAGS, Vocabulary};

use crate::rules::{Appearance, Piece, Player, PromotionRule, Rules, Script, VictimRule};
use crate::syntax::tree::{self, Game};

pub fn turn_order(game: &Game) -> Vec<&tree::Player> {
    match &game.turn_order {
        Some(order) => order.value.iter().filter_map(|name| game.player(name)).collect(),
        None => game.players.iter().collect(),
    }
}

/// The rules with an empty board and no endings.
pub fn bare(game: &Game, pieces: Vec<Piece>) -> Rules {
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
        lines: board::lines(game, &board),
        players: turn_order(game).into_iter().map(lower_player).collect(),
        teams: if game.teams.is_empty() { turn_order(game).len() } else { game.teams.len() } as u8,
        pieces,
        start: Snapshot::empty(&board),
        shuffle: Vec::new(),
        castles: Vec::new(),
        castlings: Vec::new(),
        script: Script::default(),
        capture: game.rules.capture.map_or(usual_capture, |rule| rule.value),
        preferences: Vec::new(),
        chaining: game.rules.chains.map(|line| line.value).unwrap_or_default(),
        captures_to_hand: game.rules.captured_to_hand.is_some(),
        promotion: game.rules.promotion.map_or(usual_promotion, |rule| rule.value),
        victims: game.rules.victims.map_or(VictimRule::Vanish, |rule| rule.value),
        endings: Vec::new(),
        repetition: None,
        perpetual_check: None,
        forbids_repetition: game.rules.forbids_repetition.is_some(),
        score: None,
        forms: game.forms,
        appearance: Appearance::default(),
        rulebook: Vec::new(),
        fingerprint: game.fingerprint,
        former_fingerprints: game.former_fingerprints.clone(),
        standard: game.rules.standard,
        is_bundled_standard: game.is_bundled_standard,
        variant_names: game.rules.variant_names.clone(),
    }
}
