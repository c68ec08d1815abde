//! Finds rules that are valid but unlikely to be what the author meant.
//!
//! A line that passes the checks must do what the manual says. Each warning here is a way in which
//! a line can be read and yet change nothing, or less than it seems to. They look at the lowered rules
//! for what is possible, and at the tree and the notes for where it was written. None guesses: a line
//! is reported only if it is proved idle.
//!
//! The limit on chains is an error, but is here because it too needs the lowered rules.

mod chains;
mod course;
mod endings;
mod logic;
mod mates;
mod moves;
mod names;
mod phases;
mod pieces;
mod settings;

use piecewise_runtime::engine::Verdict;

pub use chains::{chains, routes};
pub use mates::mates;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::resolve::Notes;
use crate::rules::{Piece, Rules};
use crate::span::Span;
use crate::syntax::tree::Game;

/// Applies the game's `allow` lines. What a parent accepts of its own lines says nothing of an heir's,
/// so only the warnings about a whole game are inherited.
pub fn allow(game: &Game, own_length: usize, report: &mut Report) {
    let codes = game.rules.allowed.iter().filter(|code| {
        code.span.start <= own_length
            || matches!(code.value, Code::CanGetStuck | Code::CanRunForever)
    });
    report.allow(codes.map(|code| code.value));
}

/// Only the first `own_length` bytes of the sources are the author's to mend, so only they are warned of.
pub fn warnings(
    game: &Game,
    rules: &Rules,
    notes: &Notes,
    verdict_at_start: Option<Verdict>,
    own_length: usize,
    report: &mut Report,
) {
    let mut lint = Lint { game, rules, notes, in_play: in_play(rules), own_length, report };
    for warning in &notes.warnings {
        lint.add(warning.clone());
    }
    lint.pieces();
    lint.moves();
    lint.players();
    lint.settings();
    lint.continued_chains();
    lint.sets();
    lint.comparisons();
    lint.names();
    lint.phases();
    lint.endings();
    lint.course(verdict_at_start);
}

/// For each player, the types of piece that they can come to have on the board.
fn in_play(rules: &Rules) -> Vec<Vec<u8>> {
    let of_player = |player: u8| {
        let set_up = rules.start.cells.iter().flatten().filter(|of| {
            of.player == player
                || rules.piece(of.piece).is_neutral
                || rules.converts() && rules.piece(of.piece).owners.contains(&player)
        });
        let brought_in = rules.numbered_pieces().filter(|&(number, piece)| {
            piece.owners.contains(&player)
                && (piece.enters_behind.is_some() || rules.changes_into(number))
        });
        let brought_in = brought_in.map(|(number, _)| number);
        let mut waiting: Vec<u8> =
            rules.placed_by(player).chain(set_up.map(|of| of.piece)).chain(brought_in).collect();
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
    notes: &'a Notes,
    in_play: Vec<Vec<u8>>,
    own_length: usize,
    report: &'a mut Report,
}

impl Lint<'_> {
    fn any_in_play(&self, fits: impl Fn(&Piece) -> bool) -> bool {
        self.in_play.iter().flatten().any(|&piece| fits(self.rules.piece(piece)))
    }

    /// For each player, the pieces of the setup and those in hand, unless there is no end to them.
    fn most_pieces(&self) -> Option<Vec<usize>> {
        let (rules, script) = (self.rules, &self.rules.script);
        let in_hand = |piece: u8| {
            let hand = script.register(rules.piece(piece).hand?);
            (!script.changes(hand) && !rules.captures_to_hand).then_some(usize::from(hand.start))
        };
        let of_player = |player: u8| {
            let set_up =
                rules.start.cells.iter().flatten().filter(|of| of.player == player).count();
            Some(
                set_up
                    + rules
                        .placed_by(player)
                        .chain(rules.entering_types())
                        .map(in_hand)
                        .sum::<Option<usize>>()?,
            )
        };
        (0..rules.player_count()).map(of_player).collect()
    }

    fn can_fill_the_board(&self) -> bool {
        let cells = self.rules.board.cells().count();
        self.most_pieces().is_none_or(|counts| counts.iter().sum::<usize>() >= cells)
    }

    /// Whether the setup, in some army, holds this type.
    fn is_set_up(&self, piece: u8) -> bool {
        let mut pieces = self.rules.start.cells.iter().flatten();
        pieces.any(|of| self.rules.script.variants(of.piece).contains(&piece))
    }

    fn is_own(&self, span: Span) -> bool {
        span.start <= self.own_length
    }

    fn warn(&mut self, code: Code, path: &str, span: Span, message: &str, help: &str) {
        self.add(Diagnostic::new(code, path, span, message).help(help));
    }

    fn add(&mut self, warning: Diagnostic) {
        if warning.span.is_some_and(|span| self.is_own(span)) {
            self.report.add(warning);
        }
    }
}
