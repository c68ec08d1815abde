//! The tags that say which game a record is of.

use super::tags::Tags;
use super::{Fault, Format, Warnings, sgf};
use piecewise_runtime::engine::Labels;
use piecewise_runtime::facts::Standard;
use piecewise_runtime::notation::{printable, quoted};
use piecewise_runtime::{Description, Notation};

/// The version of what is written. A record that has no `Rules` tag follows a public standard, and
/// needs none.
const VERSION: u32 = 2;
pub(super) const VERSION_TAG: &str = "PiecewiseFormat";
pub(super) const LATER_RELEASE: &str = "a later release saved this, and may have meant more";
/// What other programs write when they mean no variant, reduced to letters.
const ORDINARY: [&str; 3] = ["standard", "normal", "fromposition"];
/// The number that PDN gives to the game of PGN.
const PGN_TYPE: u32 = 0;

/// The tags of a record that say which game it is of.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GameTags(Tags);

/// How sure it is that a record is of some game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Other,
    /// The record names no game.
    Possible,
    Named,
    /// It has the fingerprint of these very rules, or names them and has none.
    Certain,
}

impl GameTags {
    pub(super) fn of(tags: &Tags) -> Self {
        let is_telling = |(name, _): &&(String, String)| {
            ["Variant", "Rules", "GameType", "GM", "SZ"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        Self(Tags(tags.0.iter().filter(is_telling).cloned().collect()))
    }

    pub fn fit(&self, game: &Description) -> Fit {
        let (tags, is_sgf) = (&self.0, self.0.get("GM").is_some());
        let is_named = is_sgf
            || tags.get("Variant").is_some_and(|name| is_called(game, name))
            || tags.get("GameType").is_some_and(|kind| has_type(game, kind) == Some(true));
        let is_refused = if is_sgf {
            !sgf::is_of(game, tags)
        } else {
            check(game, tags, |_| 1, &mut Warnings::default()).is_err()
        };
        match has_same_rules(game, tags) {
            _ if is_refused => Fit::Other,
            Some(true) => Fit::Certain,
            None if is_named => Fit::Certain,
            Some(false) if is_named => Fit::Named,
            _ => Fit::Possible,
        }
    }

    /// What the record calls its game.
    pub fn name(&self) -> String {
        let tags = self.0.0.iter().filter(|(name, _)| name != "Rules");
        tags.map(|(name, value)| format!("{name} {}", quoted(value))).collect::<Vec<_>>().join(", ")
    }
}

/// The notation of a game's moves in PGN.
pub fn notation(game: &Description) -> Notation {
    let mut pieces = game.pieces.iter().map(|piece| piece.facts);
    match game.board.labels {
        Labels::Draughts => Notation::Draughts,
        _ if game.forms.avoids_san => Notation::Coordinates,
        _ if pieces.any(|piece| piece.has_pawn_tag || piece.is_royal) => Notation::San,
        _ => Notation::Coordinates,
    }
}

/// Whether other programs take a record in `format` for this game without a `Variant` tag.
pub(super) fn is_standard(game: &Description, format: Format) -> bool {
    matches!(
        (game.facts.standard, format),
        (Some(Standard::Pgn), Format::Pgn) | (Some(Standard::Pdn(_)), Format::Pdn)
    )
}

/// Makes `tags` name `game`. Those that do already are left as they were read.
pub(super) fn name(game: &Description, format: Format, tags: &mut Tags) {
    let is_standard = is_standard(game, format);
    if tags.get("GameType").is_some_and(|kind| has_type(game, kind) == Some(false)) {
        tags.remove("GameType");
    }
    if let (Some(Standard::Pdn(own)), Format::Pdn) = (game.facts.standard, format)
        && tags.get("GameType").is_none_or(|kind| has_type(game, kind).is_none())
    {
        tags.set("GameType", &own.to_string());
    }
    match tags.get("Variant") {
        Some(name) if is_called(game, name) || is_standard && is_unnamed(game, name) => {}
        _ if is_standard => drop(tags.remove("Variant")),
        _ => tags.set("Variant", game.variant_names.first().unwrap_or(&game.name)),
    }
    tags.remove(VERSION_TAG);
    if !(is_standard && game.facts.is_bundled_standard) {
        tags.set("Rules", &spelled_fingerprint(game));
        tags.set(VERSION_TAG, &VERSION.to_string());
    } else if fingerprint(tags).is_some() {
        tags.remove("Rules");
    }
}

/// Refuses a record of another game, and gives a warning for one whose rules have changed.
pub(super) fn check(
    game: &Description,
    tags: &Tags,
    line_of: impl Fn(&str) -> usize,
    warnings: &mut Warnings,
) -> Result<Option<String>, Fault> {
    if tags.get(VERSION_TAG).and_then(|version| version.parse().ok()) > Some(VERSION) {
        warnings.add(line_of(VERSION_TAG), LATER_RELEASE);
    }
    if has_same_rules(game, tags) == Some(true) {
        return Ok(None);
    }
    let other = |tag: &str, what: String| {
        Fault::new(line_of(tag), format!("this is a record of {what}, not of {}", game.name()))
    };
    let variant = tags.get("Variant").unwrap_or_default();
    let is_named = is_called(game, variant);
    if !is_named && !is_unnamed(game, variant) {
        return Err(other("Variant", quoted(variant)));
    }
    // A game that has no number may still be the one meant, if the record names it too.
    if let Some(kind) = tags.get("GameType")
        && has_type(game, kind) == Some(false)
        && (game.facts.standard.is_some() || !is_named)
    {
        let number = printable(kind.split(',').next().unwrap_or_default());
        let mut fault = other("GameType", format!("game type {}", printable(kind)));
        if game.facts.standard.is_none() {
            fault.reason.extend([", whose rules do not say `standard: pdn ", &number, "`"]);
        }
        return Err(fault);
    }
    let changed = || format!("the rules of {} have changed since this game was saved", game.name());
    Ok(has_same_rules(game, tags).map(|_| changed()))
}

/// `None` if the record has no fingerprint.
pub(super) fn has_same_rules(game: &Description, tags: &Tags) -> Option<bool> {
    fingerprint(tags).map(|fingerprint| game.has_fingerprint(fingerprint))
}

pub(super) fn spelled_fingerprint(game: &Description) -> String {
    format!("{:016x}", game.facts.fingerprint)
}

fn fingerprint(tags: &Tags) -> Option<u64> {
    u64::from_str_radix(tags.get("Rules").filter(|rules| rules.len() == 16)?, 16).ok()
}

/// Names are matched whole, but for letter case, spaces, and the word that the format implies.
fn is_called(game: &Description, name: &str) -> bool {
    let (name, own) = (plain(name), plain(game.name()));
    let mut names = game.variant_names.iter().map(|other| plain(other)).chain([own]);
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| ["", "chess", "draughts"].contains(&rest))
    };
    !name.is_empty() && names.any(|known| extends(&known, &name) || extends(&name, &known))
}

/// Whether `name` says nothing against `game`. It does if other programs know the game as a variant.
fn is_unnamed(game: &Description, name: &str) -> bool {
    let is_known_variant = game.facts.standard.is_none() && !game.variant_names.is_empty();
    let name = plain(name);
    name.is_empty() || ORDINARY.contains(&name.as_str()) && !is_known_variant
}

/// Whether a `GameType` such as `20` or `20,W,10,10,N2,0` is the game's. `None` if it has no number.
fn has_type(game: &Description, kind: &str) -> Option<bool> {
    let fields: Vec<Option<u32>> = kind.split(',').map(|field| field.trim().parse().ok()).collect();
    let own = game.facts.standard.map(|standard| match standard {
        Standard::Pgn => PGN_TYPE,
        Standard::Pdn(number) => number.into(),
    });
    let fits = |index: usize, side: u8| {
        fields.get(index).copied().flatten().is_none_or(|given| given == u32::from(side))
    };
    Some(own == Some(fields[0]?) && fits(2, game.board.columns) && fits(3, game.board.rows))
}

fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}
