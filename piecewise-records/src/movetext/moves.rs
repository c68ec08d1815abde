//! Finds the move in a word, however it is spaced, marked or joined to its neighbours.

use std::io::Read;

use super::Movetext;
use super::cells::after_any_pass;
use crate::lexer::{Lexeme, Lexer, Token};
use crate::score::Score;
use crate::transcript::Step;
use crate::words::{self, SIGNS};
use crate::{Fault, marks};
use piecewise_runtime::Game;
use piecewise_runtime::notation::quoted;

/// The most words that one move may be spread over.
const MOST_WORDS: usize = 64;

impl<G: Game, R: Read> Movetext<'_, G, R> {
    pub(super) fn word(&mut self, word: &str, lexeme: &Lexeme) -> Result<(), Fault> {
        let (line, after_word) = (lexeme.line, self.lexer.cursor.place);
        if self.cells(word, lexeme)? {
            return Ok(());
        }
        // Only a number can be the start of `1- 7` or `1 - 0`, and also something else.
        let is_number = !word.contains(|letter: char| letter.is_alphabetic() && letter != 'x');
        let is_unfinished = is_number && (!word.contains(SIGNS) || word.ends_with(SIGNS));
        if !is_unfinished && self.whole_word(word, lexeme)? {
            return Ok(());
        }
        let joined = join_at_signs(self.lexer, word);
        if joined != word && self.whole_word(&joined, lexeme)? {
            return Ok(());
        }
        self.lexer.cursor.place = after_word;
        if is_unfinished && self.whole_word(word, lexeme)? || self.run_together(word, line)? {
            return Ok(());
        }
        if words::is_digits(word) && joined == word {
            return self.digits(word, lexeme);
        }
        let (text, _) = marks::split(&joined);
        let why = self
            .state()
            .parse_move(text)
            .err()
            .map_or("it is no move".into(), |why| why.to_string());
        self.prose(lexeme, self.refusal(line, if text.is_empty() { word } else { text }, why))
    }

    /// Takes a result, a move or marks. False if `word` is none of them.
    fn whole_word(&mut self, word: &str, lexeme: &Lexeme) -> Result<bool, Fault> {
        let line = lexeme.line;
        if let Some(score) = Score::read(word).filter(|&score| !self.is_move_after_all(word, score))
        {
            self.result(score, word, line);
        } else if word == "--"
            && lexeme.starts_paragraph
            && self.lexer.cursor.rest().trim().is_empty()
        {
            // A signature follows.
            self.is_in_paragraph = true;
        } else if self.marked_move(word, line)? {
        } else if let Some(null) = null_move(word) {
            self.null_move(null, line)?;
            self.marks(&marks::split(&word[null.len()..]).1, line);
        } else if marks::glyph(word).is_some() {
            self.tree.mark(word);
        } else if let ("", marks) = marks::split(word.trim_matches(['.', '…'])) {
            self.marks(&marks, line);
        } else {
            return Ok(["e.p.", "e.p", "ep"].contains(&word));
        }
        Ok(true)
    }

    /// `0-0` may be castling, and `1-1` a king's round trip.
    fn is_move_after_all(&mut self, word: &str, score: Score) -> bool {
        let is_recorded = self.tree.transcript.result().is_some_and(|(_, tag)| tag == Some(score));
        let could_be = match score {
            Score::BothLose => !self.state().describe().castles.is_empty(),
            Score::Draw => self.state().parse_move(word).is_ok(),
            _ => false,
        };
        could_be && !(is_recorded && self.is_at_end())
    }

    fn is_at_end(&mut self) -> bool {
        self.tree.depth() == 0
            && matches!(
                self.lexer.peek(),
                None | Some(
                    Token::Tag { .. }
                        | Token::Markup(_)
                        | Token::Number { value: 1, starts_round: true }
                )
            )
    }

    fn marked_move(&mut self, word: &str, line: usize) -> Result<bool, Fault> {
        let (text, mut marks) = if word == "--" {
            (word, Vec::new())
        } else {
            marks::split(word.trim_end_matches('.'))
        };
        let parse = |text: &str| after_any_pass(self.state(), text).ok();
        // As in `a8/Q`.
        let slashed = || text.contains('/').then(|| parse(&text.replace('/', "=")))?;
        let Some(moves) = parse(text).or_else(slashed) else { return Ok(false) };
        moves.into_iter().try_for_each(|chosen| self.step(Step::Move(chosen), line))?;
        // Elsewhere a star marks a forced move.
        let star = marks.pop_if(|mark| *mark == "*" && self.is_at_end());
        self.marks(&marks, line);
        if let Some(star) = star {
            self.result(Score::Unfinished, star, line);
        }
        Ok(true)
    }

    fn marks(&mut self, marks: &[&str], line: usize) {
        for &mark in marks {
            if marks::glyph(mark).is_some() || marks::is_strength(mark) {
                self.tree.mark(mark);
            } else {
                self.warnings.passed_over(line, mark);
            }
        }
    }

    /// Takes a move that has a result or prose stuck to it. False if `word` is no such thing.
    fn run_together(&mut self, word: &str, line: usize) -> Result<bool, Fault> {
        if let Some((text, result)) = words::split_result(word)
            && let Some(score) = Score::read(result)
            && self.marked_move(text, line)?
        {
            self.warnings
                .add(line, format_args!("{} is read as a move and a result", quoted(word)));
            self.result(score, result, line);
        } else if let Some((text, prose)) = words::split_prose(word)
            && self.marked_move(text, line)?
        {
            self.pass_over(prose, line);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a move number that has no dot, or a move such as `6 4 4 4`.
    fn digits(&mut self, word: &str, lexeme: &Lexeme) -> Result<(), Fault> {
        let point = &self.tree.line.point;
        let is_due = |number: &u32| match self.numbered {
            Some((written, then)) => {
                point.number > then && *number == written.saturating_add(point.number - then)
            }
            None => [1, point.number].contains(number),
        };
        if let Some(number) = word.parse().ok().filter(is_due).filter(|_| point.is_openers_turn()) {
            return self.number(number, true, lexeme);
        }
        let mut text = word.to_owned();
        for _ in 0..MOST_WORDS {
            let is_more = |next: &str| {
                next.starts_with(|digit: char| digit.is_ascii_digit()) && !words::is_result(next)
            };
            let Some(next) = self.lexer.word_if(is_more) else { break };
            text = format!("{text} {next}");
            if self.marked_move(&text, lexeme.line)? {
                return Ok(());
            }
        }
        let why = self
            .state()
            .parse_move(&text)
            .err()
            .map_or("it is no move".into(), |why| why.to_string());
        self.prose(lexeme, self.refusal(lexeme.line, &text, why))
    }
}

/// The null move that `word` is, with any marks left off.
fn null_move(word: &str) -> Option<&str> {
    Some(word.trim_end_matches(['!', '?', '+'])).filter(|text| words::is_null_move(text))
}

/// `word` with those that follow it across a sign, as in `1- 7` or `c3 x e5`.
fn join_at_signs<R: Read>(lexer: &mut Lexer<R>, word: &str) -> String {
    let mut text = word.to_owned();
    for _ in 0..MOST_WORDS {
        let ends_in_square = |text: &str| text.ends_with(char::is_numeric);
        let is_open = text.strip_suffix(SIGNS).is_some_and(ends_in_square);
        let goes_on = |next: &str| {
            let square = if is_open { Some(next) } else { next.strip_prefix(SIGNS) };
            square.is_some_and(|square| square.is_empty() || square.contains(char::is_numeric))
        };
        match (is_open || ends_in_square(&text)).then(|| lexer.word_if(goes_on)).flatten() {
            Some(next) => text.push_str(&next),
            None => break,
        }
    }
    text
}

/// The first move number of a game, and its first move.
pub(super) fn opening<R: Read>(lexer: &mut Lexer<R>) -> (Option<u32>, String) {
    let mut number = None;
    for _ in 0..MOST_WORDS {
        match lexer.next().map(|lexeme| lexeme.token) {
            Some(Token::Number { value, .. }) => number = number.or(Some(value)),
            Some(Token::Word(word)) if word.contains(char::is_alphanumeric) => {
                return (number, marks::split(&join_at_signs(lexer, &word)).0.into());
            }
            Some(Token::Word(_) | Token::Comment(_)) => {}
            _ => break,
        }
    }
    (number, String::new())
}
