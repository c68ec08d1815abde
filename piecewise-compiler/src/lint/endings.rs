//! Warns of endings that can never happen.

use std::mem::discriminant;

use super::Lint;
use crate::diagnostic::{Code, Diagnostic};
use crate::lower;
use crate::rules::{Fate, Piece, Reason};
use crate::syntax::tree::{Condition, Ending};

impl Lint<'_> {
    pub(super) fn endings(&mut self) {
        let mut endings: Vec<&Ending> = self.game.endings.iter().collect();
        endings.sort_by_key(|ending| ending.fate == Fate::Draw);
        for (place, ending) in endings.iter().enumerate() {
            if self.report.is_full() {
                return;
            }
            let path = format!("win_conditions[{}]", ending.index);
            let reason = self.why_it_never_fires(ending.condition);
            let mut rivals = endings.iter().enumerate().filter(|&(other, _)| other != place);
            if let Some(reason) = reason.filter(|_| self.is_own(ending.span)) {
                let message = format!("this ending can never happen: {reason}");
                self.warn(Code::NeverFires, &path, ending.span, &message, "remove the line");
            } else if let Some(reason) = reason {
                self.lost(ending.condition, &path, reason);
            } else if self.is_own(ending.span)
                && let Some((_, rival)) =
                    rivals.find(|&(other, rival)| self.forestalls(rival, ending, other < place))
            {
                let is_alike = discriminant(&rival.condition) == discriminant(&ending.condition);
                let cause = if is_alike {
                    "with the same condition"
                } else {
                    "that holds whenever it does"
                };
                let message = format!("this ending can never happen: another {cause} comes first");
                let help = "endings are tested in written order, except that draws come last";
                self.add(
                    Diagnostic::new(Code::NeverFires, path, ending.span, message)
                        .help(help)
                        .related(rival.span, "this one"),
                );
            }
        }
    }

    /// The line is inherited, but it is this file that has taken away what it needs.
    fn lost(&mut self, condition: Condition, path: &str, reason: &str) {
        let Some(name) = &self.game.name else { return };
        let (message, help) = match condition {
            Condition::Checkmate(_) => (
                format!("{reason}, so there is no checkmate"),
                "add `♦` to a piece's moves, or delete the ending with `checkmate: none`",
            ),
            // The loss of checkmate is reported, and is the cause.
            Condition::DeadMaterial if !self.loses_checkmate() => (
                format!("the inherited `dead_material` can never happen: {reason}"),
                "delete it with `win_condition { dead_material: none }`, and write any such draw with `when`",
            ),
            _ => return,
        };
        self.warn(Code::NeverFires, path, name.span, &message, help);
    }

    pub(super) fn may_repeat(&self) -> bool {
        let rules = self.rules;
        rules.has_movement()
            || rules.has_captures()
            || rules.has_phases()
            || rules.script.changes_the_board()
            || rules.script.pass_freely
    }

    fn loses_checkmate(&self) -> bool {
        let is_checkmate = |ending: &Ending| matches!(ending.condition, Condition::Checkmate(_));
        !self.rules.has_check() && self.game.endings.iter().any(is_checkmate)
    }

    fn why_it_never_fires(&self, condition: Condition) -> Option<&'static str> {
        let rules = self.rules;
        let unless = |may_fire: bool, why| (!may_fire).then_some(why);
        let pieces = |player: u8| {
            rules.start.cells.iter().flatten().filter(|of| of.player == player).count()
        };
        match condition {
            Condition::Align(length, direction, is_exact) => {
                let has_room =
                    !lower::line(length, direction, is_exact).lines(&rules.board).is_empty();
                let has_pieces = rules.converts()
                    || self.most_pieces().is_none_or(|counts| {
                        counts.iter().any(|&count| count as i32 >= length.value)
                    });
                unless(has_room, "no such line lies on playable cells")
                    .or(unless(has_pieces, "no player has so many pieces"))
            }
            Condition::BoardFull => unless(
                self.can_fill_the_board(),
                if rules.has_placement() {
                    "there are too few pieces"
                } else {
                    "no piece is ever placed"
                },
            ),
            Condition::NoPieces(_) => {
                let captures = rules.players.len() > 1 && self.any_in_play(Piece::captures)
                    || self.any_in_play(Piece::removes)
                    || rules.converts()
                    || rules.script.changes_the_board();
                unless(
                    captures || (0..rules.player_count()).any(|player| pieces(player) == 0),
                    "no piece is ever captured",
                )
            }
            Condition::NoProgress(_) => {
                let is_quiet = |piece: &Piece| !piece.always_progresses() && piece.can_act();
                let passes = rules.script.answers.iter().any(|answer| answer == "pass");
                unless(passes || self.any_in_play(is_quiet), "every move makes progress")
            }
            Condition::Checkmate(_) => unless(
                self.any_in_play(|piece| piece.is_royal || piece.requirement.is_some()),
                "no piece is royal",
            ),
            Condition::DeadMaterial => {
                let is_proved =
                    rules.endings.iter().any(|ending| ending.reason == Reason::DeadMaterial);
                (!is_proved).then(|| lower::dead_material(rules).err()).flatten()
            }
            Condition::Repetition(_) => unless(self.may_repeat(), "no position can occur twice"),
            Condition::PerpetualCheck(_) => {
                unless(rules.has_check() || rules.has_requirements(), "the game has no check")
            }
            Condition::NoMoves(_) | Condition::Stalemate(_) | Condition::When => None,
        }
    }

    /// Whether `rival` ends the game whenever `ending` would, and before it.
    fn forestalls(&self, rival: &Ending, ending: &Ending, is_tested_first: bool) -> bool {
        let rules = self.rules;
        let differs = (rival.fate, rival.most.is_some()) != (ending.fate, ending.most.is_some());
        let is_sooner =
            |first: i32, second: i32| first < second || first == second && is_tested_first;
        match (rival.condition, ending.condition) {
            (Condition::Repetition(first), Condition::Repetition(second))
            | (Condition::PerpetualCheck(first), Condition::PerpetualCheck(second)) => {
                is_sooner(first.value, second.value)
            }
            (Condition::NoProgress(first), Condition::NoProgress(second)) => {
                rival.guard.is_none() && is_sooner(first.value, second.value)
            }
            _ if !is_tested_first => false,
            (
                Condition::Align(first, way, is_exact),
                Condition::Align(second, other_way, is_also_exact),
            ) => {
                way == other_way
                    && if is_exact {
                        is_also_exact && first.value == second.value
                    } else {
                        first.value <= second.value
                    }
            }
            (Condition::When, Condition::When) => {
                let condition = |ending: &Ending| self.notes.endings.get(&ending.index);
                condition(rival) == condition(ending)
            }
            (Condition::NoMoves(_), Condition::Stalemate(_)) => true,
            // These still say something if their results agree: that there is check, or why it ended.
            (Condition::NoMoves(_), Condition::Checkmate(_)) => differs,
            (Condition::NoMoves(_), Condition::BoardFull) => {
                differs && !rules.has_movement() && !rules.has_phases() && !rules.script.pass_freely
            }
            (Condition::NoMoves(_), Condition::NoPieces(_)) => {
                differs
                    && !rules.has_placement()
                    && rules.script.is_plain()
                    && rules.pieces.iter().all(Piece::is_plain)
            }
            (Condition::Stalemate(_), Condition::NoMoves(_)) => {
                !rules.has_check() && !rules.has_requirements()
            }
            (first, second) => discriminant(&first) == discriminant(&second),
        }
    }
}
