//! The text between games: titles, the headers of mail, a forum's markup, signatures.
//!
//! It is judged a line at a time, and a line of prose is never split into tokens, so its brackets
//! and quotation marks do no harm.

use std::io::Read;

use super::lexer::{Lexeme, Lexer, Token};
use super::{Warnings, brackets, sgf, words};
use piecewise_runtime::{Description, Game};

/// How many tokens of a line are enough to judge it by.
const SAMPLE: usize = 40;
const MOST_COMMENTS: usize = 10_000;

/// As much of a game's first position as it takes to tell moves from prose.
pub trait Setup {
    fn game(&self) -> &Description;
    fn has_move(&self, text: &str) -> bool;
}

impl<G: Game> Setup for G {
    fn game(&self) -> &Description {
        self.describe()
    }

    fn has_move(&self, text: &str) -> bool {
        self.parse_move(text).is_ok()
    }
}

#[derive(Default)]
pub(super) struct Gap {
    pub comments: Vec<String>,
    pub warnings: Warnings,
    /// The line and the text of the first thing that was passed over.
    pub first: Option<(usize, String)>,
    /// Whether no game has come yet, so that the file may not be text at all.
    pub is_first: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    BlankLine,
    Game,
}

impl Gap {
    /// Reads on to the next game or blank line. False at the end of the text.
    pub fn read<R: Read>(&mut self, lexer: &mut Lexer<R>, setup: &dyn Setup, until: Until) -> bool {
        // A paragraph gets one warning.
        let mut last_prose = None;
        loop {
            lexer.cursor.forget();
            let Some(lexeme) = lexer.next() else { return false };
            let (end, line) = (lexer.cursor.place, lexeme.line);
            lexer.unread(&lexeme);
            match lexeme.token {
                _ if until == Until::BlankLine && lexeme.starts_paragraph => return true,
                Token::Tag { .. } | Token::BadTag(_) => return true,
                Token::Open if sgf::is_next(&mut lexer.cursor) => return true,
                Token::Comment(text) if self.comments.len() < MOST_COMMENTS => {
                    self.comments.push(text);
                    lexer.cursor.place = end;
                    continue;
                }
                Token::Markup(_) | Token::Comment(_) => {
                    (lexer.cursor.place, last_prose) = (end, None);
                }
                // A comment that is never closed has run on to the next game.
                Token::Fault(_) if end.row > lexeme.start.row => lexer.cursor.place = end,
                _ if Tally::of_line(lexer, setup).begins_game() => return true,
                _ => skip_prose(lexer, setup),
            }
            let text = lexer.cursor.text_since(lexeme.start);
            if self.is_first && text.contains('\0') {
                let reason = "this is not a text file: it holds a zero byte; \
                              UTF-16 needs its byte order mark";
                lexer.cursor.give_up(line, reason.into());
                return false;
            }
            if last_prose.replace(line).is_some_and(|last| last + 1 == line) {
                self.warnings.extend_last(" and the lines after it");
            } else {
                self.warnings.passed_over(line, &text);
            }
            self.first.get_or_insert((line, text));
        }
    }
}

/// Goes to the end of the line, or to where a game begins within it.
fn skip_prose<R: Read>(lexer: &mut Lexer<R>, setup: &dyn Setup) {
    loop {
        let rest = lexer.cursor.rest();
        let first = rest.ceil_char_boundary(1);
        let next = rest[first..].find(['[', '1', '`', '(']).map(|index| first + index);
        let (length, follows_space) =
            next.map_or((rest.len(), false), |index| (index, rest[..index].ends_with([' ', ':'])));
        lexer.cursor.place.column += length;
        let rest = lexer.cursor.rest();
        let is_wrapper = rest.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[pgn"));
        if rest.is_empty() || is_wrapper || rest.starts_with("```") || brackets::starts_tag(rest) {
            return;
        }
        if rest.starts_with('(') && sgf::is_next(&mut lexer.cursor) {
            return;
        }
        // A sentence may mention an opening, so here it takes more to make a game.
        if follows_space && lexer.cursor.rest().starts_with("1.") {
            let tally = Tally::of_line(lexer, setup);
            if tally.prose == 0 && tally.moves > 0 && (tally.has_result || tally.numbers >= 3) {
                return;
            }
        }
    }
}

/// What the rest of a line is made of.
#[derive(Default)]
struct Tally {
    first: First,
    numbers: usize,
    moves: usize,
    prose: usize,
    has_result: bool,
}

#[derive(Default)]
enum First {
    Number(u32),
    /// A number and a word, as in a list.
    Heading,
    LegalMove,
    LikeMove,
    #[default]
    Other,
}

impl Tally {
    fn of_line<R: Read>(lexer: &mut Lexer<R>, setup: &dyn Setup) -> Self {
        let (game, row) = (setup.game(), lexer.cursor.place.row);
        let tokens: Vec<Token> = lexer.ahead(|lexer| {
            let on_line = |lexer: &mut Lexer<R>| {
                lexer.cursor.skip_space()?;
                let rest = lexer.cursor.rest();
                let runs_on = rest.starts_with('{') && !rest.contains('}');
                (lexer.cursor.place.row == row && !runs_on).then(|| lexer.next())?
            };
            (0..SAMPLE).map_while(|_| on_line(lexer)).map(|Lexeme { token, .. }| token).collect()
        });
        let is_legal = |text: &str| setup.has_move(text);
        let first = match &tokens[..] {
            // A date.
            [Token::Number { .. }, Token::Number { .. }, ..] => First::Other,
            [Token::Number { .. }, Token::Word(word), ..] if words::is_prose(game, word) => {
                First::Heading
            }
            [Token::Number { value, .. }, ..] => First::Number(*value),
            [Token::Word(one), Token::Word(next), ..] if one == "1" && is_legal(next) => {
                First::Number(1)
            }
            [Token::Setup(_), ..] => First::Number(1),
            [Token::Word(text) | Token::Quoted(text), ..] if is_legal(text) => First::LegalMove,
            [Token::Word(word), ..] if words::split_cells(game, word).is_some() => First::LegalMove,
            [Token::Word(word), ..]
                if words::is_like_move(game, word) && !words::is_result(word) =>
            {
                First::LikeMove
            }
            _ => First::Other,
        };
        let mut tally = Self { first, ..Self::default() };
        for token in &tokens {
            match token {
                Token::Number { .. } => tally.numbers += 1,
                Token::Word(word) if words::is_result(word) => {
                    tally.has_result = true;
                    break;
                }
                Token::Word(word) if words::is_like_move(game, word) => tally.moves += 1,
                Token::Word(word) if word.contains(char::is_alphanumeric) => tally.prose += 1,
                Token::Quoted(_) | Token::Setup(_) => tally.moves += 1,
                _ => {}
            }
        }
        tally
    }

    fn begins_game(&self) -> bool {
        let Self { numbers, moves, prose, has_result, .. } = *self;
        let is_mostly_moves = moves > 0 && numbers + moves >= prose;
        match self.first {
            First::Number(1) => has_result || prose == 0 || is_mostly_moves,
            First::Number(_) => is_mostly_moves && (has_result || moves >= 2 && prose == 0),
            First::Heading => is_mostly_moves && numbers >= 2,
            First::LegalMove => moves > prose || prose == 0,
            First::LikeMove => moves > prose && (has_result || numbers > 0),
            First::Other => false,
        }
    }
}
