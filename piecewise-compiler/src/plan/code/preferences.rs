//! Chooses among compulsory captures that have been listed.

use piecewise_runtime::engine::CaptureRule;

use super::{Code, Words};
use crate::program::{Int, List, Part, Ply, State};
use crate::rules::{MOST_PREFERRED, Preference};

impl Code<'_> {
    /// A number that is highest for the captures that are legal, and 0 for a quiet move.
    fn priority(&mut self, state: &State, ply: &Ply) -> Int {
        let (rules, at) = (self.plan.rules, self.at(state));
        let count = at.taken(ply).count();
        if rules.preferences.is_empty() {
            return count;
        }
        self.call(signature!(Inline, "priority", state, ply), |code, state| {
            let (ply, at): (Ply, _) = (code.parameter("ply"), code.at(&state));
            let count = at.taken(&ply).count();
            let count =
                if rules.capture == CaptureRule::Longest { count } else { count.at_most(1) };
            let last_move = code.last_move_of(&at, &plain(&ply));
            code.for_player(&state, |code, words| {
                let words = Words { last_move: last_move.clone(), ..words.clone() };
                rules.preferences.iter().fold(count.clone(), |priority, preference| {
                    let value = match preference {
                        Preference::Most(number) => {
                            code.number(&words, number).at_least(0).at_most(MOST_PREFERRED)
                        }
                        // A chain keeps this where a castling has its number.
                        Preference::Earliest(_) => ply.castle(),
                    };
                    priority * (MOST_PREFERRED + 1) + value
                })
            })
        })
    }

    pub(super) fn highest_priority(&mut self, state: &State, moves: &List) -> Int {
        let most: Int = self.variable("most", 0);
        self.each("ply", moves, |code, ply| {
            let priority = code.priority(state, &ply);
            code.assign(&most, most.at_least(priority));
        });
        most
    }

    pub(super) fn offer_preferred(&mut self, state: &State, moves: &List, most: &Int) {
        let has_order = self.plan.rules.earliest().is_some();
        self.each("ply", moves, |code, ply| {
            let is_best = code.priority(state, &ply).equals(most);
            code.when(is_best, |code| {
                code.offer_legal(state, &if has_order { plain(&ply) } else { ply });
            });
        });
    }
}

fn plain(ply: &Ply) -> Ply {
    ply.with(Part::Castle, &Int::from(0))
}
