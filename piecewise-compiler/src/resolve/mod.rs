//! Gives meaning to a game's names, notation, sets, conditions, phases and setup, or says why they
//! have none.
//!
//! The checks run this for its faults, and lowering for its results, so the two cannot disagree.

mod abilities;
mod armies;
mod conditions;
mod leg;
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
use piecewise_runtime::engine::{CaptureRule, CellMask, Playable, Snapshot};

pub use notation::{MAX_LEGS, TooLarge, Translator};
pub use notes::{Demand, Note, Notes};
pub use pieces::without_moves;
pub use script::{Verdicts, add_script, faults};
pub use setup::{allows, finish_setup, position, set_up};
pub use vocabulary::{STANDARD_TAGS, Vocabulary};

use crate::rules::{Appearance, Piece, Player, PromotionRule, Rules, Script, VictimRule};
use crate::syntax::tree::{self, Game, Place};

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
        players: turn_order(game).into_iter().map(lower_player).collect(),
        pieces,
        start: Snapshot::empty(&board),
        castles: Vec::new(),
        castlings: Vec::new(),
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

pub fn board(game: &Game) -> Board {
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
