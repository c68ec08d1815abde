//! Decides whether a game is over.

use piecewise_runtime::engine::Verdict;
use piecewise_runtime::{Cell, Outcome};

use super::Interpreted;
use crate::rules::{Condition, Fate};

impl Interpreted {
    pub(super) fn judge(&self) -> Option<Verdict> {
        let ending = self.rules().endings.iter().find(|ending| self.holds(&ending.condition))?;
        let outcome = match ending.fate {
            Fate::Win => Outcome::Win(self.previous()),
            Fate::Lose if self.rules().player_count() == 2 => Outcome::Win(self.now.turn),
            Fate::Lose => Outcome::Loss(self.previous()),
            Fate::Draw => Outcome::Draw,
        };
        Some(Verdict { outcome, reason: ending.condition.reason() })
    }

    /// Whether an ending holds that takes the moves away.
    pub(super) fn is_decided(&self) -> bool {
        self.rules().endings.iter().any(|ending| match ending.condition {
            Condition::NoMoves | Condition::NoProgress(_) => false,
            ref condition => self.holds(condition),
        })
    }

    fn holds(&self, condition: &Condition) -> bool {
        let rules = self.rules();
        let mut cells = rules.board.cells();
        match condition {
            Condition::Line { length, directions } => {
                let steps = directions.iter().flat_map(|direction| direction.steps());
                cells.any(|first| {
                    steps.clone().any(|&step| self.run(first, step) >= usize::from(*length))
                })
            }
            Condition::BoardFull => cells.all(|cell| self.at(cell).is_some()),
            Condition::NoPieces => !cells.any(|cell| self.belongs_to(self.now.turn, cell)),
            Condition::NoMoves => self.moves().is_empty(),
            Condition::NoProgress(turns) => {
                self.now.clock.quiet_moves >= turns * u16::from(rules.player_count())
            }
        }
    }

    /// How many pieces the player who has just moved has in a line from `first`.
    fn run(&self, first: Cell, [down, right]: [i8; 2]) -> usize {
        let line = std::iter::successors(Some(first), |&cell| {
            self.rules().board.offset(cell, down, right)
        });
        line.take_while(|&cell| self.belongs_to(self.previous(), cell)).count()
    }

    fn belongs_to(&self, player: u8, cell: Cell) -> bool {
        self.at(cell).is_some_and(|occupant| occupant.player == player)
    }

    fn previous(&self) -> u8 {
        self.now.turn.checked_sub(1).unwrap_or(self.rules().player_count() - 1)
    }
}
