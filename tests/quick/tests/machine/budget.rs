//! Bounds the work on one set of rules. It is counted and not timed, so that a failure repeats.

use piecewise_compiler::Compilation;
use piecewise_quick_tests::{Scrutiny, counts_replies};
use piecewise_runtime::Game;
use piecewise_runtime::engine::Reason;

/// About how many times more a close look lists the moves than a glance does.
const CLOSE: usize = 5;
/// The reference works these out afresh for every move.
const SLOW_WORDS: [&str; 8] =
    ["like", "attacking", "zone", "stuck", "require", "Fool", "Friend", "Orphan"];

pub struct Budget {
    work: usize,
    has_check: bool,
    /// Doubled for each slow word that the rules have.
    weight: usize,
    glances: usize,
    close_looks: usize,
}

impl Budget {
    pub fn new(text: &str, compilation: &Compilation, work: usize) -> Self {
        let has_check = compilation.endings().contains(&Reason::Checkmate);
        let weight = 1 << SLOW_WORDS.iter().filter(|word| text.contains(**word)).count().min(3);
        Self { work, has_check, weight, glances: 0, close_looks: 0 }
    }

    /// Pays for a state. Close looks get about as much of the work as glances do.
    pub fn spend(&mut self, state: &impl Game, ply: usize, moves: usize) -> Scrutiny {
        let glance = self.cost(state, moves);
        let close = glance * (CLOSE + if counts_replies(ply, moves) { moves } else { 0 });
        self.glances += glance;
        if self.is_spent() {
            Scrutiny::Last
        } else if self.close_looks + close <= self.glances + self.work / 5 {
            self.close_looks += close;
            Scrutiny::Close
        } else {
            Scrutiny::Glance
        }
    }

    pub fn is_mostly_spent(&self) -> bool {
        self.glances + self.close_looks >= self.work * 2 / 3
    }

    pub fn is_spent(&self) -> bool {
        self.glances + self.close_looks >= self.work
    }

    /// Roughly what the reference takes to list the moves. Under check it tries each of them, also
    /// those that turn out illegal, against every enemy.
    fn cost(&self, state: &impl Game, moves: usize) -> usize {
        let description = state.description();
        let tries = if self.has_check { 3 * description.players().len() } else { 1 };
        (moves + 12) * tries * self.weight * (description.board().cells().count() + 20) / 60
    }
}
