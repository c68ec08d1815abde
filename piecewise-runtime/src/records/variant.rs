//! The tags that say which game a record is of.

use super::{Format, find_tag};
use crate::engine::{CaptureRule, Engine, Labels};
use crate::facts::Standard;
use crate::notation::{quoted, write_pdn_fen};
use crate::{Description, Notation};

/// The tags that are written from the match, whatever the record holds.
pub(super) const DERIVED: [&str; 6] = ["Variant", "Rules", "GameType", "SetUp", "FEN", "PlyCount"];

pub(crate) fn is_draughts(state: &impl Engine) -> bool {
    let game = state.describe();
    let takes_by_force = game.facts.capture != CaptureRule::Optional;
    (takes_by_force || game.board.labels == Labels::Draughts)
        && write_pdn_fen(game, &state.snapshot()).is_some()
}

/// The notation of a game's moves in PGN.
pub(crate) fn notation(game: &Description) -> Notation {
    let mut pieces = game.pieces.iter().map(|piece| piece.facts);
    match game.board.labels {
        Labels::Draughts => Notation::Draughts,
        _ if pieces.any(|piece| piece.has_pawn_tag || piece.is_royal) => Notation::San,
        _ => Notation::Coordinates,
    }
}

fn fingerprint(game: &Description) -> String {
    format!("{:016x}", game.facts.fingerprint)
}

pub(super) fn tags(game: &Description, format: Format) -> Vec<(&'static str, String)> {
    match (game.facts.standard, format) {
        (Some(Standard::Pgn), Format::Pgn) => Vec::new(),
        (Some(Standard::Pdn(number)), Format::Pdn) => vec![("GameType", number.to_string())],
        _ => vec![("Variant", game.name().into()), ("Rules", fingerprint(game))],
    }
}

/// Refuses a record of another game, and warns of one whose rules have changed.
pub(super) fn check(
    game: &Description,
    tags: &[(String, String)],
) -> Result<Option<String>, String> {
    let other = |what: String| Err(format!("this is a record of {what}, not of {}", game.name()));
    let rules = find_tag(tags, "Rules").filter(|rules| rules.len() == 16);
    if rules.is_some_and(|rules| rules.eq_ignore_ascii_case(&fingerprint(game))) {
        return Ok(None);
    }
    if let Some(variant) = find_tag(tags, "Variant") {
        let (written, own) = (plain(variant), plain(game.name()));
        let is_unnamed = ["", "standard", "normal", "fromposition"].contains(&written.as_str());
        // Other programs call CapablancaChess `Capablanca`.
        let is_short = rules.is_none() && own.starts_with(&written);
        if !(is_unnamed || is_short || written == own) {
            return other(quoted(variant));
        }
    }
    let kind =
        find_tag(tags, "GameType").and_then(|kind| kind.split(',').next()?.trim().parse().ok());
    match (kind, game.facts.standard) {
        (Some(kind), Some(Standard::Pdn(own))) if own != kind => other(format!("game type {kind}")),
        _ => Ok(rules.map(|_| {
            format!("the rules of {} have changed since this game was saved", game.name())
        })),
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}
