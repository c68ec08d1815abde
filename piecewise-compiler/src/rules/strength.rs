//! Estimates what a piece is worth from how many moves it has, on average, on a busy board.

use piecewise_runtime::Board;

use super::strategy::as_single_legs;
use super::{
    Condition, Fate, Landing, Leg, Number, Passing, Pattern, Piece, Reason, Rules, Source,
    Supposition, Way, World,
};
use piecewise_runtime::engine::CellMask;

/// The chance that a cell holds a piece.
const CROWDING: f64 = 0.3;
/// A capture counts twice as much as a quiet move.
const QUIET_SHARE: f64 = 1.0 / 3.0;
/// The chance that a condition on a leg holds, and that a leg after the first adds anything new.
const UNLIKELY: f64 = 0.25;

impl Rules {
    pub fn strength(&self, piece: &Piece) -> u16 {
        let sum = |patterns: &[Pattern]| -> f64 {
            patterns.iter().map(|pattern| mobility(&self.board, pattern)).sum()
        };
        let special = piece.special_moves().map(|rule| match &rule.source {
            Source::Notation(notation) => {
                let chance = if rule.before == Condition::TRUE { 1.0 } else { 0.5 };
                chance * sum(&notation.patterns) + f64::from(rule.removes().is_some())
            }
            Source::Anywhere if rule.captures => 16.0,
            Source::Anywhere => 3.5,
            Source::Through(strides) => f64::from(strides.len() as u16) * 1.5,
            Source::Like { .. } => 2.0,
            Source::Placement | Source::Castling => 0.0,
        });
        let borrowed = if piece.borrows.is_empty() { 0.0 } else { 4.5 };
        let plain = sum(piece.plain_patterns()) - sum(piece.plain_exceptions());
        let moves =
            ((plain + special.sum::<f64>() + borrowed) * self.freedom(piece)).clamp(0.0, 40.0);
        // Moves support one another, so worth grows a little faster than their number.
        #[expect(clippy::cast_sign_loss, reason = "it is not negative")]
        return (20.0 + moves * (52.0 + 0.75 * moves)) as u16;
    }

    /// What is left of the worth of a piece that keeps to a part of the board.
    fn freedom(&self, piece: &Piece) -> f64 {
        let Some(set) = &piece.confines else { return 1.0 };
        let cells: CellMask = self.board.cells().collect();
        let [_, open] = Supposition { cells, own: 0, world: World::Board, piece: None }.bounds(set);
        let size = |cells: CellMask| f64::from(cells.cells().count() as u32);
        (size(open) / size(cells)).sqrt()
    }

    pub fn material_matters(&self) -> bool {
        let favours_the_weak = |reason, fate| match reason {
            Reason::Line(_) => true,
            Reason::NoPieces | Reason::NoMoves | Reason::Checkmate => fate == Fate::Lose,
            Reason::Stalemate => fate == Fate::Lose && !self.has_check(),
            _ => false,
        };
        // Pieces join more easily if they are few, and where nobody may give check they cannot mate.
        let counts_groups =
            |part: &&Condition| matches!(part, Condition::Compare(Number::Groups(..), ..));
        let forbids_check = Condition::InCheck { seat: 1 }.negated();
        !self.endings.iter().any(|ending| ending.condition.conjuncts().iter().any(counts_groups))
            && !self.script.aftermath.requirements.contains(&forbids_check)
            && self.player_count() > 1
            && self.has_captures()
            && !self.endings.iter().any(|ending| favours_the_weak(ending.reason, ending.fate))
    }
}

fn mobility(board: &Board, pattern: &Pattern) -> f64 {
    match pattern {
        Pattern::Leg(leg) => leg.ways.iter().map(|way| along(board, leg, way)).sum(),
        Pattern::Either(options) => options.iter().map(|option| mobility(board, option)).sum(),
        Pattern::Sequence(_) if let Some(leap) = as_single_legs(pattern).pop() => {
            mobility(board, &leap.into())
        }
        Pattern::Sequence(parts) => {
            let Some((first, rest)) = parts.split_first() else { return 0.0 };
            let onward: f64 = rest.iter().map(|part| mobility(board, part)).sum();
            mobility(board, first) * (1.0 + (UNLIKELY * onward).min(2.0))
        }
        Pattern::Repeat(body) => CROWDING * mobility(board, body),
    }
}

fn along(board: &Board, leg: &Leg, way: &Way) -> f64 {
    let passed = way.routes.iter().map(Vec::len).min().unwrap_or(0);
    let clear = |cells: usize| (0..cells).fold(1.0, |chance, _| chance * (1.0 - CROWDING));
    let passing = match leg.passing {
        Passing::Nothing => clear(passed),
        Passing::Hurdles(..) => 1.0 - clear(passed),
        Passing::Anything | Passing::Victim(_) => 1.0,
    };
    let landing = match &leg.landing {
        Landing::Trail(_) => 0.0,
        _ if leg.takes_aside() => 1.0 - QUIET_SHARE,
        Landing::Turn => 1.0,
        Landing::Cell { is_quiet, victims, .. } => {
            f64::from(*is_quiet) * QUIET_SHARE
                + f64::from(!victims.is_nothing()) * (1.0 - QUIET_SHARE)
        }
    };
    let conditions = leg.conditions.iter().filter(|condition| **condition != Condition::Away);
    let mut chance = conditions.fold(landing, |chance, _| chance * UNLIKELY);
    let mut total = 0.0;
    for times in 1..=leg.repeats.1.min(board.rows.max(board.columns)) {
        chance *= passing;
        let room = |cells: u8, step: i8| {
            f64::from(cells.saturating_sub(step.unsigned_abs().saturating_mul(times)))
                / f64::from(cells)
        };
        let earlier = usize::from(times) - 1;
        let open = match &leg.screen {
            None => clear(earlier),
            Some(_) if earlier == 0 => 0.0,
            Some(screen) if screen.is_far => f64::from(times - 1) * CROWDING * clear(earlier - 1),
            Some(_) => CROWDING * clear(earlier - 1),
        };
        if times >= leg.repeats.0 {
            total += chance
                * open
                * room(board.rows, way.offset.ahead)
                * room(board.columns, way.offset.aside);
        }
    }
    total
}
