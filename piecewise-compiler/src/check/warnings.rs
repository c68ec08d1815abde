//! Finds rules that are valid but unlikely to be what the author meant.
//!
//! These look at the lowered rules for what is possible, and at the tree for where it was written.

use std::collections::BTreeSet;
use std::mem::Discriminant;

use piecewise_runtime::engine::{Castle, Playable, before};
use piecewise_runtime::notation::quoted;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::lower::{self, Translator, Vocabulary};
use crate::rules::{self, Direction, Fate, Offset, Pattern, Piece, Rules, Test};
use crate::source::Span;
use crate::syntax::notation::{Body, Distance, Item};
use crate::syntax::tree::{Condition, Game, Spanned, Stride};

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
                waiting.extend(rules.promotions(piece, player));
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
        self.rules.players.len() > 1 && self.any_in_play(Piece::captures)
    }

    fn warn(&mut self, code: Code, path: &str, span: Span, message: &str, help: &str) {
        if span.start <= self.own_length {
            self.report.add(Diagnostic::new(code, path, span, message).help(help));
        }
    }

    fn pieces(&mut self) {
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let path = format!("pieces.{}", piece.name.value);
            if self.in_play.iter().all(|pieces| !pieces.contains(&number)) {
                let message = format!("{} never comes into play", quoted(&piece.name.value));
                let help = "put it in the setup, or promote another piece to it";
                self.warn(Code::UnusedPiece, &path, piece.name.span, &message, help);
            }
            let moves = piece.moves.iter().map(|line| (line, "movement"));
            for (line, field) in moves.chain(piece.captures.iter().map(|line| (line, "capture"))) {
                self.stride(line, &format!("{path}.{field}"));
            }
            if let (Some(line), 1) = (piece.captures.first(), self.rules.players.len()) {
                let (message, help) =
                    ("there is no enemy to capture", "remove the line, or add a player");
                self.warn(Code::NeverFires, &format!("{path}.capture"), line.span, message, help);
            }
        }
    }

    fn notations(&mut self) {
        let vocabulary = Vocabulary::new(self.game);
        let translator = Translator::new(self.game, &vocabulary);
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
            for item in &piece.notation.items {
                if translator.item(item).is_ok_and(|pattern| pattern.is_impossible()) {
                    let help = why_it_never_moves(item);
                    self.warn(
                        Code::NeverMoves,
                        &path("moves"),
                        item.span,
                        "this move can never be made",
                        help,
                    );
                }
            }
            if let (Some(item), false) = (piece.notation.items.first(), piece.can_move()) {
                let help = "`!` only takes moves away; give the piece some first";
                self.warn(
                    Code::NeverMoves,
                    &path("moves"),
                    item.span,
                    "this piece has no move",
                    help,
                );
            }
            let start = &self.rules.start;
            let is_its_own = |castle: &Castle| {
                start.cells[self.rules.board.index(castle.from)]
                    .is_some_and(|of| of.piece == number)
            };
            if let Some(line) =
                piece.castling.as_ref().filter(|_| !self.rules.castles.iter().any(is_its_own))
            {
                let (message, help) = (
                    "this piece can never castle",
                    "set it up on one rank with its partner, with room to go",
                );
                self.warn(Code::NeverFires, &path("castle"), line.span, message, help);
            }
        }
    }

    fn stride(&mut self, line: &Spanned<Stride>, path: &str) {
        if !lower::fits_diagonally(&self.rules.board, line.value.distance.value) {
            let Spanned { value, span } = line.value.distance;
            let message = format!("a leap of {value} leaves the board from every cell");
            self.warn(Code::NeverMoves, path, span, &message, "shorten it, or enlarge the board");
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

    fn endings(&mut self) {
        let mut tested = Vec::new();
        let mut endings: Vec<_> = self.game.endings.iter().collect();
        endings.sort_by_key(|ending| ending.fate == Fate::Draw);
        for ending in endings {
            if self.report.is_full() {
                return;
            }
            let (path, question) =
                (format!("win_conditions[{}]", ending.index), question(ending.condition));
            let is_repeated = tested.contains(&question);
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
            Condition::Align(length, direction) => {
                let is_chequered = rules.board.playable != Playable::All;
                (is_chequered && lower::line(length, direction).lines(&rules.board).is_empty())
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
            Condition::Repetition(_) => {
                (!rules.has_movement()).then_some("no position can occur twice")
            }
            Condition::NoMoves(_) | Condition::Stalemate(_) => None,
        }
    }

    fn starts_with_pieces(&self, player: u8) -> bool {
        self.rules.start.cells.iter().flatten().any(|of| of.player == player)
    }

    /// Warns of games that end at once, stall, or never end.
    fn course(&mut self) {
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
        if !fills_up && !says_what_then {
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

        if !rules.has_clock()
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

fn why_it_never_moves(item: &Item) -> &'static str {
    let Body::Leg(leg) = &item.steps[0].body else {
        return "one of its legs has no room, or no piece to pass or take";
    };
    let only_sideways = leg.sideways && !leg.advances && !leg.retreats;
    if leg.is_away {
        "`(away)` needs a leg before it"
    } else if only_sideways
        && (leg.diagonal && !leg.orthogonal || matches!(leg.distance, Some(Distance::Pair(..))))
    {
        "`=` keeps to the rank, and this leg always leaves it"
    } else if (leg.hops > 0 || leg.locust.is_some())
        && leg.distance == Some(Distance::Straight(1, 1))
    {
        "a single step passes no cell; a jump over a neighbour goes 2"
    } else if leg.filters().any(|filter| !filter.names.is_empty()) {
        "no piece fits the qualifier, which matches a name, a given `symbol` or one of the `tags`"
    } else {
        "from every cell, it leaves the board or lands on a cell that is not playable"
    }
}

/// What an ending asks, without where it is written.
fn question(condition: Condition) -> (Discriminant<Condition>, i32, Option<Direction>) {
    let (number, direction) = match condition {
        Condition::Align(length, direction) => (length.value, Some(direction)),
        Condition::NoProgress(count) | Condition::Repetition(count) => (count.value, None),
        _ => (0, None),
    };
    (std::mem::discriminant(&condition), number, direction)
}
