//! Decides whether a game is over.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::Verdict;

use super::Interpreted;
use crate::rules::Condition;

impl Interpreted {
    /// `is_stuck` tells whether the pieces have no move.
    pub(super) fn judge(&self, is_stuck: &dyn Fn() -> bool) -> Option<Verdict> {
        let ending =
            self.rules().endings.iter().find(|ending| self.holds(&ending.condition, is_stuck))?;
        let outcome = ending.fate.outcome(self.now.turn, self.rules().player_count());
        Some(Verdict { outcome, reason: ending.condition.reason() })
    }

    /// Whether an ending holds that takes the moves away.
    pub(super) fn is_decided(&self) -> bool {
        self.rules().endings.iter().any(|ending| match ending.condition {
            Condition::Line { .. } | Condition::BoardFull | Condition::NoPieces => {
                self.holds(&ending.condition, &|| false)
            }
            _ => false,
        })
    }

    fn holds(&self, condition: &Condition, is_stuck: &dyn Fn() -> bool) -> bool {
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
            Condition::NoMoves => is_stuck(),
            Condition::Checkmate => is_stuck() && self.is_in_check(),
            Condition::Stalemate => is_stuck() && !self.is_in_check(),
            Condition::DeadMaterial { colourbound, lone } => {
                let others: Vec<_> = self
                    .now
                    .pieces(&rules.board)
                    .filter(|(_, of)| !rules.piece(of.piece).is_royal)
                    .collect();
                let is_with_first =
                    |cell| rules.board.is_dark(cell) == rules.board.is_dark(others[0].0);
                others
                    .iter()
                    .all(|&(cell, of)| colourbound.contains(&of.piece) && is_with_first(cell))
                    || matches!(others[..], [(_, of)] if lone.contains(&of.piece))
            }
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

    pub(super) fn belongs_to(&self, player: u8, cell: Cell) -> bool {
        self.at(cell).is_some_and(|occupant| occupant.player == player)
    }

    pub(super) fn previous(&self) -> u8 {
        self.now.turn.checked_sub(1).unwrap_or(self.rules().player_count() - 1)
    }
}
