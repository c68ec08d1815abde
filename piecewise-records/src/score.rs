//! A game's result, and the ways to write it.

use piecewise_runtime::{Game, Match, Outcome};

/// How a record says that its game ended. That may be by the clock or by agreement, of which the
/// rules know nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    FirstWins,
    SecondWins,
    Draw,
    BothLose,
    Unfinished,
}

/// What a win is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Points {
    One,
    Two,
}

impl Score {
    pub(super) fn read(word: &str) -> Option<Self> {
        if !word.starts_with(['0', '1', '2', '½', '*', 'O']) {
            return None;
        }
        let plain = word.trim_end_matches('.').replace(['–', '—', '−', '‑', ':'], "-");
        Some(match plain.replace('O', "0").replace(' ', "").as_str() {
            "1-0" | "2-0" => Self::FirstWins,
            "0-1" | "0-2" => Self::SecondWins,
            "1/2-1/2" | "½-½" | "1-1" | "1/2" | "½" | "0.5-0.5" => Self::Draw,
            "0-0" if !word.contains('O') => Self::BothLose,
            "*" => Self::Unfinished,
            _ => return None,
        })
    }

    /// By the rules alone. With more than two teams, only a draw can be written.
    pub fn of<G: Game>(game: &Match<G>) -> Self {
        let rules = game.state().describe();
        let is_for_two = rules.facts.teams == 2;
        match game.verdict().map(|verdict| verdict.outcome) {
            Some(Outcome::Win(player)) if is_for_two && rules.are_allies(0, player.into()) => {
                Self::FirstWins
            }
            Some(Outcome::Win(_)) if is_for_two => Self::SecondWins,
            Some(Outcome::Draw) => Self::Draw,
            _ => Self::Unfinished,
        }
    }

    pub(super) fn spelled(self, points: Points) -> &'static str {
        match (self, points) {
            (Self::FirstWins, Points::One) => "1-0",
            (Self::FirstWins, Points::Two) => "2-0",
            (Self::SecondWins, Points::One) => "0-1",
            (Self::SecondWins, Points::Two) => "0-2",
            (Self::Draw, Points::One) => "1/2-1/2",
            (Self::Draw, Points::Two) => "1-1",
            (Self::BothLose, _) => "0-0",
            (Self::Unfinished, _) => "*",
        }
    }
}
