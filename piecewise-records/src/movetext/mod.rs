//! Reads the moves of one game, with their notes, variations and result.
//!
//! A move of the main line that cannot be played spoils the game. One in a variation does not: the
//! rest of that variation is kept as a comment.

mod cells;
mod moves;
mod prose;
mod tree;

use std::io::Read;

use super::cursor::Place;
use super::lexer::{Lexeme, Lexer, Token};
use super::position::{self, Start};
use super::score::{Points, Score};
use super::tags::Tags;
use super::transcript::{MOST_MOVES, Step, Transcript};
use super::{Fault, Record, Warnings, brackets, draughts, words};
use piecewise_runtime::engine::meet_any_limit;
use piecewise_runtime::notation::quoted;
use piecewise_runtime::{Description, Game, within_limits};
use tree::Tree;

const MOST_NODES: usize = 1_000_000;

#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub(super) struct Movetext<'a, G: Game, R> {
    lexer: &'a mut Lexer<R>,
    pub tree: Tree<G>,
    warnings: Warnings,
    /// The latest move number of the main line as it was written, and as it was counted.
    numbered: Option<(u32, u32)>,
    /// Whether a move number has come since the latest move.
    awaits_move: bool,
    /// The error to give if the next move number shows that some prose stood for a move.
    doubt: Option<Fault>,
    /// Whether the latest prose began after a blank line.
    is_in_paragraph: bool,
    round_zero: Option<usize>,
    /// Whether cells have come run together.
    has_run: bool,
    is_over: bool,
}

impl<'a, G: Game, R: Read> Movetext<'a, G, R> {
    pub fn new(lexer: &'a mut Lexer<R>, start: Start<G>, tags: Tags, warnings: Warnings) -> Self {
        let (number, first_move) = if start.lacks_round || start.alternative.is_some() {
            lexer.ahead(moves::opening)
        } else {
            (None, String::new())
        };
        let fits = |state: &G| state.parse_move(&first_move).is_ok();
        let alternative = start.alternative.filter(|other| !fits(&start.state) && fits(other));
        let mut transcript = Transcript::new(alternative.unwrap_or(start.state));
        transcript.tags = tags;
        if let Some(number @ 1..) = number.filter(|_| start.lacks_round) {
            transcript.start.number = number;
        }
        Self {
            lexer,
            tree: Tree::new(transcript),
            warnings,
            numbered: None,
            awaits_move: false,
            doubt: None,
            is_in_paragraph: false,
            round_zero: start.round_zero,
            has_run: false,
            is_over: false,
        }
    }

    /// Reads to the end of the game. After an error, the lexer is at the token that caused it.
    pub fn read(&mut self) -> Result<(), Fault> {
        let mut line = 1;
        let read = within_limits(|| {
            meet_any_limit(self.state());
            self.read_tokens(&mut line)
        });
        read.unwrap_or_else(|limit| Err(Fault::new(line, format!("the moves lead to {limit}"))))
    }

    fn read_tokens(&mut self, line: &mut usize) -> Result<(), Fault> {
        while !self.is_over {
            self.lexer.cursor.forget();
            self.lexer.is_in_variation = self.tree.depth() > 0;
            let Some(lexeme) = self.lexer.next() else {
                // A game that was cut short is not a shorter game.
                if let Some((line, reason)) = self.lexer.cursor.failure.take() {
                    return Err(Fault::new(line, reason));
                }
                break;
            };
            *line = lexeme.line;
            self.warnings.note_mail(&lexeme);
            if let Err(fault) = self.take(&lexeme) {
                self.lexer.unread(&lexeme);
                if self.tree.depth() == 0 || self.tree.transcript.len() > MOST_NODES {
                    return Err(fault);
                }
                self.keep_variation_as_comment(&fault)?;
            }
        }
        if self.tree.depth() > 0 { Err(self.unclosed()) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Record<G> {
        self.tree.settle();
        let Tree { mut transcript, game, .. } = self.tree;
        transcript.read = transcript.len();
        Record { transcript, game, warnings: self.warnings }
    }

    /// Passes over what is left of a game that has an error.
    pub fn skip_rest(&mut self) {
        if !self.is_over && self.has_run && self.numbered.is_none() {
            self.lexer.cursor.next_line();
        } else if !self.is_over {
            let last = self.numbered.map_or(0, |(written, _)| written);
            skip_game(self.lexer, self.tree.game.state().describe(), Some(last), self.tree.depth());
        }
        self.lexer.is_in_variation = false;
    }

    fn state(&self) -> &G {
        &self.tree.line.point.state
    }

    fn take(&mut self, lexeme: &Lexeme) -> Result<(), Fault> {
        let line = lexeme.line;
        match &lexeme.token {
            Token::Tag { .. } | Token::BadTag(_) => self.end_before(lexeme),
            Token::Number { value, starts_round } => self.number(*value, *starts_round, lexeme)?,
            Token::Word(word) => self.word(word, lexeme)?,
            Token::Quoted(text) => {
                let chosen =
                    self.state().parse_move(text).map_err(|why| self.refusal(line, text, why))?;
                self.step(Step::Move(chosen), line)?;
            }
            Token::Setup(text) => self.set_up(text, line)?,
            Token::Comment(text) => self.tree.comment(text),
            Token::Remark(text) => self.pass_over(text, line),
            Token::Markup(text) => {
                self.warnings.passed_over(line, text);
                self.is_over = brackets::closes_game(text);
            }
            Token::Open if self.tree.depth() == MOST_NODES => {
                return Err(Fault::new(line, "variations can be at most 1,000,000 deep"));
            }
            Token::Open => self.tree.open(line),
            Token::Close if self.tree.close() => self.awaits_move = false,
            Token::Close => return Err(Fault::new(line, "this `)` closes nothing")),
            Token::Fault(reason) => return Err(Fault::new(line, reason)),
        }
        Ok(())
    }

    fn end_before(&mut self, lexeme: &Lexeme) {
        self.lexer.unread(lexeme);
        self.is_over = true;
    }

    fn step(&mut self, step: Step<G>, line: usize) -> Result<(), Fault> {
        if self.tree.depth() == 0 && self.tree.plies == MOST_MOVES {
            return Err(Fault::new(line, "a game can have at most 100,000 moves"));
        } else if self.tree.transcript.len() > MOST_NODES {
            return Err(Fault::new(line, "a game's variations can have at most 1,000,000 moves"));
        }
        (self.awaits_move, self.is_in_paragraph) = (false, false);
        self.tree.step(step);
        // Past the limit, each later word would take as long again to be refused.
        meet_any_limit(self.state());
        Ok(())
    }

    fn number(&mut self, value: u32, starts_round: bool, lexeme: &Lexeme) -> Result<(), Fault> {
        let counted = self.tree.line.point.number;
        if self.tree.depth() > 0 {
            // A bracket was left open, and this is the next game.
            let has_moved = self.tree.line.has_step();
            let is_afresh =
                lexeme.starts_line && counted > 1 || lexeme.starts_paragraph && has_moved;
            if (value, starts_round) == (1, true) && is_afresh {
                self.end_before(lexeme);
            }
            return Ok(());
        }
        let due = self.numbered.map(|(written, then)| written.saturating_add(counted - then));
        let has_had_a_round =
            due.map_or(counted > self.tree.transcript.start.number, |due| due > 1);
        let is_afresh =
            has_had_a_round || lexeme.starts_paragraph && self.tree.plies > 0 && !self.is_at_dots();
        if (value, starts_round) == (1, true) && is_afresh {
            // The game before had no result.
            self.end_before(lexeme);
            return Ok(());
        }
        if let Some(fault) = self.doubt.take().filter(|_| value != due.unwrap_or(counted)) {
            return Err(fault);
        }
        // Where the moves count from 0 too, nothing is amiss but the count.
        if let Some(line) = self.round_zero.take().filter(|_| value != 0) {
            self.warnings.add(line, "rounds count from 1, so round 0 is read as 1");
        }
        (self.numbered, self.awaits_move) = (Some((value, counted)), true);
        Ok(())
    }

    /// As in `1. ... e5`.
    fn is_at_dots(&mut self) -> bool {
        matches!(self.lexer.peek(), Some(Token::Word(word)) if word.starts_with(['.', '…']))
    }

    fn set_up(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        // A setup that names no square only passes the turn.
        if !text.contains(|digit: char| digit.is_ascii_digit()) {
            return self.null_move(text, line);
        }
        let state = position::read(&self.tree.line.point.state, text, line, &mut self.warnings)
            .map_err(|fault| Fault::new(line, format!("bad setup: {fault}")))?;
        if self.tree.transcript.len() == 1
            && self.tree.depth() == 0
            && self.tree.transcript.tags.get("FEN").is_none()
        {
            self.tree.transcript.tags.set("FEN", text);
            self.tree.start_at(state);
            return Ok(());
        }
        self.step(Step::Setup(state), line)
    }

    fn null_move(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        if let Ok(pass) = self.state().parse_move("--") {
            return self.step(Step::Move(pass), line);
        }
        let step = Step::null(self.state()).map_err(|why| self.refusal(line, text, why))?;
        let player = self.state().describe().player_name(self.state().turn()).to_owned();
        self.warnings
            .add(line, format_args!("{} is a null move, so {player}'s turn passes", quoted(text)));
        self.step(step, line)
    }

    /// Takes the result that ends the moves. The tag outranks it.
    fn result(&mut self, score: Score, text: &str, line: usize) {
        if self.tree.depth() > 0 {
            let is_next_game = self.lexer.ahead(Lexer::next).is_some_and(|next| {
                next.starts_line && next.token == Token::Number { value: 1, starts_round: true }
            });
            self.is_over = is_next_game;
            return self.tree.comment(if score == Score::Unfinished { "" } else { text });
        }
        self.is_over = true;
        let points = draughts::points(self.state().describe()).unwrap_or(Points::One);
        match self.tree.transcript.result() {
            None => self.tree.transcript.tags.set("Result", score.spelled(points)),
            Some((tag, Some(other))) if other != score && score != Score::Unfinished => {
                let (text, tag) = (quoted(text), quoted(tag));
                self.warnings
                    .add(line, format_args!("passed over {text}, since the Result tag says {tag}"));
            }
            Some(_) => {}
        }
    }

    /// Keeps text that is no part of the game as a comment.
    fn pass_over(&mut self, text: &str, line: usize) {
        self.warnings.passed_over(line, text);
        self.tree.comment(text);
    }

    fn refusal(&self, line: usize, text: &str, why: impl std::fmt::Display) -> Fault {
        let (state, number) = (self.state(), self.tree.line.point.number);
        let player = state.describe().player_name(state.turn());
        let ply = if self.tree.depth() == 0 {
            format!(" (ply {})", self.tree.plies + 1)
        } else {
            String::new()
        };
        Fault::new(line, format!("{player}'s move {number}{ply}, {}: {why}", quoted(text)))
    }

    fn unclosed(&self) -> Fault {
        Fault::new(self.tree.line.opened_on, "this variation has no closing `)`")
    }

    fn keep_variation_as_comment(&mut self, fault: &Fault) -> Result<(), Fault> {
        let (start, mut depth) = (self.lexer.cursor.place, 0_usize);
        loop {
            let Some(lexeme) = self.lexer.next() else { return Err(self.unclosed()) };
            match lexeme.token {
                Token::Tag { .. } | Token::BadTag(_) | Token::Fault(_) => {
                    self.lexer.unread(&lexeme);
                    return Err(if let Token::Fault(reason) = lexeme.token {
                        Fault::new(lexeme.line, reason)
                    } else {
                        self.unclosed()
                    });
                }
                Token::Number { value: 1, starts_round: true } if lexeme.starts_paragraph => {
                    self.end_before(&lexeme);
                    return Err(self.unclosed());
                }
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                Token::Close => break self.lexer.unread(&lexeme),
                _ => {}
            }
        }
        let reason = &fault.reason;
        self.warnings.add(
            fault.line,
            format_args!("the rest of a variation is kept as a comment: {reason}"),
        );
        self.keep_as_comment(start);
        Ok(())
    }

    /// Makes one comment of the text from `start` to here. Comments cannot hold comments.
    pub fn keep_as_comment(&mut self, start: Place) {
        let text = self.lexer.cursor.text_since(start);
        self.tree.comment(&text.replace('{', "(").replace('}', ")"));
    }

    /// Keeps all that has not been read as a comment.
    pub fn keep_rest(&mut self) {
        let start = self.lexer.cursor.place;
        while self.lexer.next().is_some() {}
        self.keep_as_comment(start);
    }
}

/// Goes to the end of a game, inside `depth` variations. `last_number` is absent before its moves.
pub(super) fn skip_game<R: Read>(
    lexer: &mut Lexer<R>,
    game: &Description,
    mut last_number: Option<u32>,
    mut depth: usize,
) {
    let mut follows_end = false;
    loop {
        lexer.cursor.forget();
        lexer.is_in_variation = depth > 0;
        let Some(lexeme) = lexer.next() else { break };
        let is_result = matches!(&lexeme.token, Token::Word(word)
            if words::is_result(word) && (word != "0-0" || game.castles.is_empty()));
        match lexeme.token {
            Token::Tag { .. } | Token::BadTag(_) => break lexer.unread(&lexeme),
            Token::Number { value: 1, starts_round: true }
                if last_number.is_some_and(|last| {
                    lexeme.starts_paragraph || follows_end || last > 1 && depth == 0
                }) =>
            {
                break lexer.unread(&lexeme);
            }
            Token::Number { value, .. } if depth == 0 => last_number = Some(value),
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ if is_result && depth == 0 => break,
            _ => {}
        }
        // A comment that is never closed has run on to the next game.
        follows_end = is_result
            || lexer.cursor.place.row > lexeme.start.row && matches!(lexeme.token, Token::Fault(_));
    }
    lexer.is_in_variation = false;
}
