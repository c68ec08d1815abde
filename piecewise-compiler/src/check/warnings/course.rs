//! Warns of games that end at once, stall, or never end.

use std::collections::BTreeSet;

use piecewise_runtime::engine::{Reason, Verdict};

use super::Lint;
use crate::diagnostic::Code;
use crate::rules::{
    self, Action, Claim, Clauses, Offset, Pattern, Piece, Power, Rules, Source, Test,
};
use crate::source::Span;
use crate::syntax::tree::Condition;

const PATH: &str = "win_conditions";

impl Lint<'_> {
    pub(super) fn course(&mut self, verdict_at_start: Option<Verdict>) {
        let Some(span) = self.game.name.as_ref().map(|name| name.span) else { return };
        // That a player never has a piece is reported already, and is the cause.
        if let Some(verdict) = verdict_at_start
            .filter(|_| !self.in_play[usize::from(self.rules.start.turn)].is_empty())
        {
            let (cause, help) = self.why_it_is_over(verdict.reason);
            self.warn(
                Code::OverAtStart,
                PATH,
                span,
                &format!("{cause}, so the game is over before it starts"),
                help,
            );
        }
        self.stalling(span);
        self.running_forever(span);
    }

    fn why_it_is_over(&self, reason: Reason) -> (String, &'static str) {
        let help = "change the setup, or the ending";
        let (cause, help) = match reason {
            Reason::Line(_) => {
                ("the setup already holds a line", "change the setup or the `align` line")
            }
            Reason::NoPieces => (
                "the first player starts with no pieces",
                "add a setup, or remove `no_pieces_left`",
            ),
            Reason::NoMoves | Reason::Checkmate | Reason::Stalemate => {
                ("the first player has no move", "change the setup, or the pieces' moves")
            }
            Reason::BoardFull => ("the setup fills the board", help),
            Reason::DeadMaterial => ("the pieces of the setup can never mate", help),
            Reason::NoProgress(_) | Reason::Repetition(_) => {
                ("the setup's count of moves is used up", help)
            }
            Reason::When(index) => (
                self.rules.script.reasons[usize::from(index)].as_str(),
                "an ending applies to the setup too; add a condition that the setup does not meet",
            ),
        };
        (cause.into(), help)
    }

    fn stalling(&mut self, span: Span) {
        let rules = self.rules;
        let has = |wanted: &rules::Condition| {
            rules.endings.iter().any(|ending| ending.condition == *wanted)
        };
        let all_place = self
            .in_play
            .iter()
            .all(|pieces| pieces.iter().any(|&piece| rules.piece(piece).is_placed))
            && self.can_fill_the_board();
        let fills_up = all_place
            && has(&rules::Condition::BoardFull)
            && (!rules.board.gravity || rules.is_stacked());
        let says_what_then = self.game.endings.iter().any(|ending| {
            matches!(ending.condition, Condition::NoMoves(_) | Condition::Stalemate(_))
        });
        let opener = rules.script.steps.get(usize::from(rules.script.opener()));
        let may_pass = opener.is_some_and(|step| matches!(&step.action, Action::Play { pass: Some((claim, _)), .. } if *claim == Claim::TRUE));
        if !fills_up && !may_pass && !says_what_then && !rules.script.needs.stuck {
            let target = if rules.players.len() == 2 { "opponent" } else { "next_player" };
            let line = if all_place && !has(&rules::Condition::BoardFull) && !rules.has_movement() {
                "board_full: no_winner -> draw".into()
            } else if rules.has_check() {
                format!("stalemate: {target} -> draw")
            } else {
                format!("no_moves_left: {target} -> win")
            };
            let message = "a player can be left with no move, which ends the game in a draw";
            self.warn(
                Code::CanGetStuck,
                PATH,
                span,
                message,
                &format!("say what happens, as in `{line}`"),
            );
        }
    }

    fn running_forever(&mut self, span: Span) {
        let rules = self.rules;
        if rules.has_clock() || rules.repetition.is_some() {
            return;
        }
        // Such a game may fill its board as it goes, or count its way to an end.
        let places_as_it_goes = rules.has_phases() && rules.has_placement();
        let may_count = rules
            .endings
            .iter()
            .any(|ending| matches!(ending.condition, rules::Condition::When(..)));
        if !places_as_it_goes && self.any_in_play(|piece| can_go_back_and_forth(rules, piece)) {
            let help = "add `no_progress: 40 -> draw` to the endings";
            self.warn(
                Code::CanRunForever,
                PATH,
                span,
                "pieces can move back and forth for ever",
                help,
            );
        } else if !may_count && self.all_can_pass() {
            let help = "add `repetition: 3 -> draw` to the endings, or in `rules` write `pass: when_stuck` in place of the phase's `pass`";
            self.warn(Code::CanRunForever, PATH, span, "the players can all pass for ever", help);
        }
    }
}

fn can_go_back_and_forth(rules: &Rules, piece: &Piece) -> bool {
    let is_free = |power: &&Power| {
        let Clauses { to, before, after, .. } = &power.clauses;
        before.is_none() && after.is_none() && to.as_ref().is_none_or(|to| rules.may_hold_empty(to))
    };
    let free = piece.abilities.powers.iter().filter(is_free);
    let gaits = free.clone().filter_map(|power| {
        if let Source::Patterns(gait) = &power.source { Some(gait) } else { None }
    });
    let quiet_legs =
        gaits.flat_map(|gait| &gait.moves).chain(&piece.moves).filter_map(
            |pattern| match pattern {
                Pattern::Leg(leg) if !leg.must_capture() && !leg.tests.contains(&Test::Unmoved) => {
                    Some(leg)
                }
                _ => None,
            },
        );
    let offsets: BTreeSet<Offset> =
        quiet_legs.flat_map(|leg| leg.ways.iter().map(|way| way.offset)).collect();
    let goes_anywhere = free.into_iter().any(|power| power.source == Source::Anywhere);
    piece.can_pass
        || goes_anywhere
        || offsets.iter().any(|&offset| offsets.contains(&offset.times(-1)))
}
