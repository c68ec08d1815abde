//! Warns of endings that can never happen, and of games that lack one.

use std::collections::BTreeSet;
use std::mem::Discriminant;

use piecewise_runtime::engine::{Playable, before};

use super::Lint;
use crate::diagnostic::Code;
use crate::lower;
use crate::rules::{self, Direction, Fate, Offset, Pattern, Piece, Test};
use crate::syntax::tree::Condition;

impl Lint<'_> {
    pub(super) fn endings(&mut self) {
        let mut tested = Vec::new();
        let mut endings: Vec<_> = self.game.endings.iter().collect();
        endings.sort_by_key(|ending| ending.fate == Fate::Draw);
        for ending in endings {
            if self.report.is_full() {
                return;
            }
            let (path, question) =
                (format!("win_conditions[{}]", ending.index), question(ending.condition));
            let is_repeated = tested.contains(&question) && ending.claim.is_none();
            tested.push(question);
            let reason = self
                .why_it_never_fires(ending.condition)
                .or(is_repeated.then_some("another with the same condition comes first"));
            match (reason, ending.condition, &self.game.name) {
                // The line may be inherited, but it is this file that has lost the royal.
                (Some(_), Condition::Checkmate(_), Some(name))
                    if !self.rules.has_check() && ending.span.start > self.own_length =>
                {
                    let help =
                        "add `♦` to a piece's moves, or delete the ending with `checkmate: none`";
                    self.warn(
                        Code::NeverFires,
                        &path,
                        name.span,
                        "no piece is royal, so there is no checkmate",
                        help,
                    );
                }
                (Some(reason), ..) => {
                    let message = format!("this ending can never happen: {reason}");
                    self.warn(Code::NeverFires, &path, ending.span, &message, "remove the line");
                }
                (None, ..) => {}
            }
        }
    }

    fn why_it_never_fires(&self, condition: Condition) -> Option<&'static str> {
        let rules = self.rules;
        match condition {
            Condition::Align(length, direction, is_exact) => {
                let is_chequered = rules.board.playable != Playable::All;
                (is_chequered
                    && lower::line(length, direction, is_exact).lines(&rules.board).is_empty())
                .then_some("no such line lies on playable cells")
            }
            Condition::BoardFull => {
                let starts_full =
                    rules.start.cells.iter().flatten().count() == rules.board.cells().count();
                (!rules.has_placement() && !starts_full).then_some("no piece is ever placed")
            }
            Condition::NoPieces(_) => {
                let all_have_pieces =
                    (0..rules.player_count()).all(|player| self.starts_with_pieces(player));
                (all_have_pieces && !self.can_capture()).then_some("no piece is ever captured")
            }
            Condition::NoProgress(_) => {
                let is_quiet = |piece: &Piece| piece.promotions.is_empty() && piece.can_act();
                (!self.any_in_play(is_quiet)).then_some("every move makes progress")
            }
            Condition::Checkmate(_) => (!rules.has_check()).then_some("no piece is royal"),
            Condition::DeadMaterial => {
                let is_proved = rules.endings.iter().any(|ending| {
                    matches!(ending.condition, rules::Condition::DeadMaterial { .. })
                });
                (!is_proved)
                    .then_some("it needs one king each, and checkmate as the only way to win")
            }
            Condition::Repetition(_) => (!rules.has_movement() && !rules.is_scripted())
                .then_some("no position can occur twice"),
            Condition::NoMoves(_) | Condition::Stalemate(_) | Condition::When => None,
        }
    }

    fn starts_with_pieces(&self, player: u8) -> bool {
        self.rules.start.cells.iter().flatten().any(|of| of.player == player)
    }

    /// Warns of games that end at once, stall, or never end.
    pub(super) fn course(&mut self) {
        let (rules, path) = (self.rules, "win_conditions");
        let Some(span) = self.game.name.as_ref().map(|name| name.span) else { return };
        let has = |wanted: &rules::Condition| {
            rules.endings.iter().any(|ending| ending.condition == *wanted)
        };
        if rules.starts_with_line(before(rules.start.turn, rules.player_count())) {
            let message = "the setup already holds a line, so the game is over before it starts";
            self.warn(
                Code::OverAtStart,
                path,
                span,
                message,
                "change the setup or the `align` line",
            );
        } else if has(&rules::Condition::NoPieces)
            && !self.starts_with_pieces(rules.start.turn)
            && !self.in_play[usize::from(rules.start.turn)].is_empty()
        {
            let message =
                "the first player starts with no pieces, so the game is over before it starts";
            self.warn(
                Code::OverAtStart,
                path,
                span,
                message,
                "add a setup, or remove `no_pieces_left`",
            );
        }

        let all_place = self
            .in_play
            .iter()
            .all(|pieces| pieces.iter().any(|&piece| rules.piece(piece).is_placed));
        let fills_up = all_place
            && has(&rules::Condition::BoardFull)
            && (!rules.board.gravity || rules.is_stacked());
        let says_what_then = self.game.endings.iter().any(|ending| {
            matches!(ending.condition, Condition::NoMoves(_) | Condition::Stalemate(_))
        });
        if !fills_up && !says_what_then && !rules.script.needs.stuck {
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
                path,
                span,
                message,
                &format!("say what happens, as in `{line}`"),
            );
        }

        // Such a game may fill its board as it goes.
        let places_as_it_goes = rules.has_phases() && rules.has_placement();
        if !rules.has_clock()
            && !places_as_it_goes
            && rules.repetition.is_none()
            && self.any_in_play(can_go_back_and_forth)
        {
            let message = "pieces can move back and forth for ever";
            self.warn(
                Code::CanRunForever,
                path,
                span,
                message,
                "add `no_progress: 40 -> draw` to the endings",
            );
        }
    }
}

fn can_go_back_and_forth(piece: &Piece) -> bool {
    let quiet_legs = piece.moves.iter().filter_map(|pattern| match pattern {
        Pattern::Leg(leg) if !leg.must_capture() && !leg.tests.contains(&Test::Unmoved) => {
            Some(leg)
        }
        _ => None,
    });
    let offsets: BTreeSet<Offset> =
        quiet_legs.flat_map(|leg| leg.ways.iter().map(|way| way.offset)).collect();
    piece.can_pass || offsets.iter().any(|&offset| offsets.contains(&offset.times(-1)))
}

/// What an ending asks, without where it is written.
fn question(condition: Condition) -> (Discriminant<Condition>, i32, Option<Direction>) {
    let (number, direction) = match condition {
        Condition::Align(length, direction, is_exact) => {
            (if is_exact { -length.value } else { length.value }, Some(direction))
        }
        Condition::NoProgress(count) | Condition::Repetition(count) => (count.value, None),
        _ => (0, None),
    };
    (std::mem::discriminant(&condition), number, direction)
}
