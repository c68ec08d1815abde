//! How PDN 3.0 writes moves and results, which depends on the type of game.

use super::score::Points;
use super::tags::Tags;
use piecewise_runtime::engine::{CaptureRule, Engine, Labels};
use piecewise_runtime::facts::Standard;
use piecewise_runtime::notation::{Squares, write_pdn_fen};
use piecewise_runtime::{Cell, Description, Game, MoveDetails, Notation};

pub fn is_draughts(state: &impl Engine) -> bool {
    let game = state.describe();
    let takes_by_force = game.facts.capture != CaptureRule::Optional;
    (takes_by_force || game.board.labels == Labels::Draughts)
        && write_pdn_fen(game, &state.snapshot()).is_some()
}

/// What a win is worth in the game's type, if it has one.
pub(super) fn points(game: &Description) -> Option<Points> {
    match game.facts.standard? {
        Standard::Pdn(20 | 27) => Some(Points::Two),
        _ => Some(Points::One),
    }
}

/// The squares of the game's type, unless a `GameType` such as `25,W,8,8,N2,0` asks for others.
pub(super) fn squares(game: &Description, tags: &Tags) -> Squares {
    let notation = tags.get("GameType").and_then(|kind| kind.split(',').nth(4));
    match notation.and_then(|notation| notation.trim().chars().next()) {
        Some('A') => Squares::Named,
        Some('N') => Squares::Numbered,
        _ => Squares::of(game),
    }
}

/// A move by its start and end, or with every stop if another has the same two.
pub(super) fn write_move<G: Game>(state: &G, chosen: &G::Move, squares: Squares) -> String {
    let (game, details) = (state.describe(), state.details(chosen));
    let sign = match game.facts.standard {
        _ if details.removed.is_empty() => "-",
        Some(Standard::Pdn(25 | 41)) => ":",
        Some(Standard::Pdn(31)) => "-",
        _ => "x",
    };
    let spelled = |stops: &[Cell]| {
        let names: Vec<String> =
            stops.iter().map(|&stop| squares.name(&game.board, stop)).collect();
        Some(names.join(sign)).filter(|text| state.parse_move(text).as_ref() == Ok(chosen))
    };
    let standard = |origin: Cell| {
        let has_same_ends = |other: &G::Move| {
            let other = state.details(other);
            (other.origin, other.destination) == (details.origin, details.destination)
        };
        if state.legal_moves().iter().filter(|other| has_same_ends(other)).count() == 1 {
            return spelled(&[origin, details.destination]);
        }
        let route = state.routes(chosen).swap_remove(0);
        spelled(&straightened(&route, &details)).or_else(|| spelled(&route))
    };
    // Rules that PDN never thought of may need more than squares.
    details
        .origin
        .and_then(standard)
        .unwrap_or_else(|| state.format_move_in(Notation::Draughts, chosen))
}

/// `route` with each stop where the piece goes straight on moved back to just behind its victim.
fn straightened(route: &[Cell], details: &MoveDetails) -> Vec<Cell> {
    let heading =
        |from: Cell, to: Cell| [to.row.cmp(&from.row) as i8, to.column.cmp(&from.column) as i8];
    let mut stops = route.to_vec();
    for (index, &[from, stop, to]) in route.array_windows().enumerate() {
        let [down, right] = heading(from, stop);
        let distance =
            |cell: Cell| cell.row.abs_diff(from.row).max(cell.column.abs_diff(from.column));
        let along = |steps: u8| {
            let (row, column) = (steps as i8 * down, steps as i8 * right);
            Cell::new(from.row.wrapping_add_signed(row), from.column.wrapping_add_signed(column))
        };
        let victim = (1..distance(stop)).find(|&steps| details.removed.contains(&along(steps)));
        if let Some(steps) = victim.filter(|_| heading(stop, to) == [down, right]) {
            stops[index + 1] = along(steps + 1);
        }
    }
    stops
}
