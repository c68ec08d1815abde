//! The analysis mode, in which the computer thinks aloud and plays for nobody.

use super::{Controller, move_list};
use crate::prose;
use piecewise_computer::{Report, Value};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::list;
use piecewise_runtime::{Game, MoveDetails, within_limits};

const LONGEST_LINE: usize = 12;

/// The latest that the computer has found.
pub(super) struct Findings {
    pub best: MoveDetails,
    pub paragraphs: [String; 2],
}

impl Controller {
    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    pub(super) fn toggle_analysis(&mut self) {
        self.is_analysing = !self.is_analysing;
        self.arrive();
        self.players.is_paused = true;
    }

    pub(super) fn take_report(&mut self, report: &Report) {
        let (mut state, mut moves) = (self.state().clone(), Vec::new());
        // A later position may be past the limit on moves, and then the line stops there.
        let _ = within_limits(|| {
            for chosen in report.line.iter().take(LONGEST_LINE) {
                moves.push(move_list::spell(&state, chosen));
                state = state.apply(chosen);
            }
        });
        let depth = report.depth.map(|depth| format!("depth {depth}, ")).unwrap_or_default();
        let value = format!(
            "{} ({depth}{} positions)",
            self.value_in_words(report.value),
            rounded(report.positions)
        );
        let gap = if moves.iter().any(|text| text.contains(' ')) { ", " } else { " " };
        let paragraphs = [value, format!("Best: {}", moves.join(gap))];
        self.findings = report.line.first().map(|best| Findings { best: best.clone(), paragraphs });
    }

    /// With two sides, it is said of the one that is ahead.
    fn value_in_words(&self, value: Value) -> String {
        let (game, mover) = (self.game(), self.state().turn());
        let has_two_sides = game.facts.teams == 2;
        let side = |is_own: bool| {
            let player =
                if is_own || !has_two_sides { mover } else { (mover + 1) % game.player_count() };
            list(prose::team(game, player).map(|player| game.player_name(player)), "and")
        };
        match value {
            Value::Lead(lead) => {
                let shown = if has_two_sides { lead.abs() } else { lead };
                format!("{} {:+.2}", side(lead >= 0), f64::from(shown) / 100.0)
            }
            Value::Chance(chance) => {
                let shown = if has_two_sides { chance.max(1.0 - chance) } else { chance };
                format!("{} {:.0}%", side(chance >= 0.5), 100.0 * shown)
            }
            Value::Forced(None, _) => "A draw with best play".into(),
            Value::Forced(Some(is_won), moves) => {
                let result = if is_won || has_two_sides { "A win" } else { "A loss" };
                format!(
                    "{result} for {} in {moves} {}",
                    side(is_won),
                    if moves == 1 { "ply" } else { "plies" }
                )
            }
        }
    }

    pub(super) fn analysis(&self) -> Vec<String> {
        match &self.findings {
            _ if !self.is_analysing || self.is_over() => Vec::new(),
            _ if self.state().is_sealed() => {
                vec!["The analysis waits for the sealed choices.".into()]
            }
            Some(findings) => findings.paragraphs.to_vec(),
            None => vec!["Analysing.".into()],
        }
    }
}

fn rounded(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..10_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}
