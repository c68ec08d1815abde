//! The positions in a record: its `FEN` tag, and PDN's setups.
//!
//! A position that is typed is refused for any slip, since its author is there to mend it. One in a
//! record was written long ago, so a slip that can mean only one thing is repaired, with a warning.

use super::tags::Tags;
use super::{Fault, Warnings};
use piecewise_runtime::Game;
use piecewise_runtime::engine::{Clock, Snapshot};
use piecewise_runtime::notation::{crowned_pdn_fen, is_pdn_fen, quoted};

/// The tag for the two counters of a FEN, for which PDN's has no place.
pub(super) const COUNTERS_TAG: &str = "MoveCounters";

/// Where a game begins.
pub(super) struct Start<G> {
    pub state: G,
    /// The same with the other side to move, if the record does not say whose turn it is.
    pub alternative: Option<G>,
    /// Whether only the moves can tell which round it is.
    pub lacks_round: bool,
    /// The line of a `FEN` tag that gives round 0.
    pub round_zero: Option<usize>,
}

impl<G: Game> Start<G> {
    pub fn at(state: G) -> Self {
        Self { state, alternative: None, lacks_round: false, round_zero: None }
    }

    /// By the `FEN` tag on `line`, or else the game's `setup`.
    pub fn of(setup: &G, tags: &Tags, line: usize, warnings: &mut Warnings) -> Result<Self, Fault> {
        let Some(text) = tags.get("FEN").map(str::trim).filter(|text| !text.is_empty()) else {
            return Ok(Self::at(setup.clone()));
        };
        let state = read(setup, text, line, warnings)
            .map_err(|fault| Fault::new(line, format!("bad FEN tag: {fault}")))?;
        let (has_clock, is_pdn) = (state.describe().facts.has_clock, is_pdn_fen(text));
        let mut snapshot = state.snapshot();
        // A count of checks may stand before the counters.
        let mut fields = text.split_whitespace().skip(4).filter(|field| !field.contains('+'));
        let round_zero = (has_clock && fields.nth(1) == Some("0")).then_some(line);
        let counters = tags.get(COUNTERS_TAG).and_then(clock).filter(|_| has_clock && is_pdn);
        snapshot.clock = counters.unwrap_or(snapshot.clock);
        let is_changed = snapshot.clock != state.snapshot().clock;
        let turned =
            || state.restore(&Snapshot { turn: 1 - snapshot.turn.min(1), ..snapshot.clone() });
        Ok(Self {
            alternative: text.starts_with('?').then(turned),
            lacks_round: !has_clock || is_pdn,
            round_zero,
            state: if is_changed { state.restore(&snapshot) } else { state },
        })
    }
}

fn clock(text: &str) -> Option<Clock> {
    let (quiet_moves, round) = text.split_once(' ')?;
    Some(Clock { quiet_moves: quiet_moves.parse().ok()?, round: round.parse::<u16>().ok()?.max(1) })
}

pub(super) fn read<G: Game>(
    game: &G,
    text: &str,
    line: usize,
    warnings: &mut Warnings,
) -> Result<G, String> {
    game.with_position(text).or_else(|refusal| {
        let repaired = if is_pdn_fen(text) { crown(game, text) } else { drop_rights(game, text) };
        let (state, repair) = repaired.ok_or_else(|| refusal.to_string())?;
        warnings.add(line, format_args!("{refusal}, so {repair}"));
        Ok(state)
    })
}

/// Books of problems sometimes leave the `K` off a king on the far row.
fn crown<G: Game>(game: &G, text: &str) -> Option<(G, String)> {
    let state = game.with_position(&crowned_pdn_fen(game.describe(), text)?).ok()?;
    Some((state, "it is read as a king".into()))
}

/// Keeps only those rights to castle and to take en passant that the pieces bear out.
fn drop_rights<G: Game>(game: &G, text: &str) -> Option<(G, String)> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [board, side, castling, crossed, rest @ ..] = &fields[..] else { return None };
    let with = |castling: &str, crossed: &str| {
        let castling = if castling.is_empty() { "-" } else { castling };
        game.with_position(&format!("{board} {side} {castling} {crossed} {}", rest.join(" "))).ok()
    };
    if castling.len() > 16 {
        return None;
    }
    let (kept, mut dropped): (String, String) =
        castling.chars().partition(|right| with(&right.to_string(), "-").is_some());
    let state = with(&kept, crossed).or_else(|| {
        dropped = format!("{dropped} {crossed}");
        with(&kept, "-")
    })?;
    Some((state, format!("{} is dropped", quoted(dropped.trim()))))
}
