//! Finds rules that are valid but unlikely to be what the author meant.
//!
//! These look at the lowered rules for what is possible, and at the tree for where it was written.

mod endings;
mod pieces;

use piecewise_runtime::notation::quoted;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::rules::{Piece, Rules};
use crate::source::Span;
use crate::syntax::tree::Game;

/// Only the first `own_length` bytes of the sources are the author's to mend, so only they are warned of.
pub fn warnings(game: &Game, rules: &Rules, own_length: usize, report: &mut Report) {
    let mut lint = Lint { game, rules, in_play: in_play(rules), own_length, report };
    lint.pieces();
    lint.notations();
    lint.players();
    lint.settings();
    lint.endings();
    lint.course();
}

/// For each player, the types of piece that they can come to have on the board.
fn in_play(rules: &Rules) -> Vec<Vec<u8>> {
    let of_player = |player: u8| {
        let set_up = rules.start.cells.iter().flatten().filter(|of| of.player == player);
        let mut waiting: Vec<u8> =
            rules.placed_by(player).chain(set_up.map(|of| of.piece)).collect();
        let mut found = Vec::new();
        while let Some(piece) = waiting.pop() {
            if !found.contains(&piece) {
                found.push(piece);
                waiting.extend(rules.promotions(piece, player).chain(rules.script.variants(piece)));
            }
        }
        found
    };
    (0..rules.player_count()).map(of_player).collect()
}

struct Lint<'a> {
    game: &'a Game,
    rules: &'a Rules,
    in_play: Vec<Vec<u8>>,
    own_length: usize,
    report: &'a mut Report,
}

impl Lint<'_> {
    fn any_in_play(&self, fits: impl Fn(&Piece) -> bool) -> bool {
        self.in_play.iter().flatten().any(|&piece| fits(self.rules.piece(piece)))
    }

    fn can_capture(&self) -> bool {
        let converts = |piece: &Piece| piece.abilities.converts.is_some();
        self.rules.players.len() > 1
            && self.any_in_play(|piece| piece.captures() || converts(piece))
            || self.rules.script.changes_the_board()
    }

    fn warn(&mut self, code: Code, path: &str, span: Span, message: &str, help: &str) {
        if span.start <= self.own_length {
            self.report.add(Diagnostic::new(code, path, span, message).help(help));
        }
    }

    fn players(&mut self) {
        for player in &self.game.players {
            let name = &player.name.value;
            let number = self.rules.players.iter().position(|player| player.name == *name);
            if number.is_some_and(|number| self.in_play[number].is_empty()) {
                let message = format!("{} never has a piece", quoted(name));
                let help = "give them pieces in the setup, or a piece to place";
                self.warn(
                    Code::PlayerWithoutPieces,
                    &format!("players.{name}"),
                    player.name.span,
                    &message,
                    help,
                );
            }
        }
    }

    fn settings(&mut self) {
        let (block, rules) = (&self.game.rules, self.rules);
        let captures = rules.has_captures();
        let promotes =
            rules.pieces.iter().any(|piece| piece.captures() && !piece.promotions.is_empty());
        for (span, applies, path, message) in [
            (
                self.game.board.gravity,
                rules.has_placement(),
                "board.gravity",
                "no piece is placed, so nothing falls",
            ),
            (block.capture.map(|line| line.span), captures, "rules.capture", "no piece captures"),
            (block.victims.map(|line| line.span), captures, "rules.victims", "no piece captures"),
            (
                block.promotion.map(|line| line.span),
                promotes,
                "rules.promotion",
                "no piece both captures and promotes",
            ),
        ] {
            if let Some(span) = span.filter(|_| !applies) {
                self.warn(Code::NeverFires, path, span, message, "remove the line");
            }
        }
    }
}
