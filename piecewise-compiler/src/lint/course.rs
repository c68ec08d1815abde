//! Warns of games that end at once, stall, or never end.

use std::collections::BTreeSet;

use piecewise_runtime::engine::{Reason, Verdict};

use super::Lint;
use crate::diagnostic::Code;
use crate::rules::{Condition, Instruction, Move, Offset, Pattern, Piece, Rules, Source};
use crate::span::Span;
use crate::syntax::tree;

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
            Reason::NoProgress(_) | Reason::Repetition(_) | Reason::PerpetualCheck(_) => {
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
        let has = |reason: Reason| rules.endings.iter().any(|ending| ending.reason == reason);
        let all_place = self
            .in_play
            .iter()
            .all(|pieces| pieces.iter().any(|&piece| rules.piece(piece).is_placed()))
            && self.can_fill_the_board();
        let fills_up =
            all_place && has(Reason::BoardFull) && (!rules.board.gravity || rules.is_stacked());
        let says_what_then = self.game.endings.iter().any(|ending| {
            matches!(ending.condition, tree::Condition::NoMoves(_) | tree::Condition::Stalemate(_))
        });
        let opener = rules.script.steps.get(usize::from(rules.script.opener()));
        let may_pass = opener.is_some_and(|step| matches!(&step.instruction, Instruction::Play { pass: Some((condition, _)), .. } if *condition == Condition::TRUE));
        if !fills_up
            && !may_pass
            && !rules.script.pass_freely
            && !says_what_then
            && !rules.script.needs.stuck
        {
            let target = if rules.players.len() == 2 { "opponent" } else { "next_player" };
            let line = if all_place && !has(Reason::BoardFull) && !rules.has_movement() {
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
        let may_count = rules.endings.iter().any(|ending| matches!(ending.reason, Reason::When(_)));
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
    let is_free = |rule: &&Move| {
        rule.before == Condition::TRUE
            && rule.after == Condition::TRUE
            && rules.may_hold_empty(&rule.to)
    };
    let free = piece.moves.iter().filter(is_free);
    let notations = free.clone().filter_map(Move::notation);
    let quiet_legs =
        notations.flat_map(|notation| &notation.patterns).filter_map(|pattern| match pattern {
            Pattern::Leg(leg)
                if !leg.must_capture() && !leg.conditions.contains(&Condition::FirstMove) =>
            {
                Some(leg)
            }
            _ => None,
        });
    let offsets: BTreeSet<Offset> =
        quiet_legs.flat_map(|leg| leg.ways.iter().map(|way| way.offset)).collect();
    let goes_anywhere = free.into_iter().any(|rule| rule.source == Source::Anywhere);
    piece.plain_notation().is_some_and(|plain| plain.can_pass)
        || goes_anywhere
        || offsets.iter().any(|&offset| offsets.contains(&offset.times(-1)))
}
