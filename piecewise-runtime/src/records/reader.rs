//! Replays records, a game at a time.

use std::fmt;
use std::io::Read;

use super::lexer::{Lexer, Token};
use super::words::{self, Word};
use super::{Record, find_tag, variant};
use crate::notation::{quoted, setup};
use crate::{Game, Match, RecordError};

const MOST_TAGS: usize = 1_000;
const MOST_MOVES: usize = 100_000;
const MOST_WARNINGS: usize = 10;

/// The games in a file, from [`Record::read`].
pub struct Records<G: Game, R> {
    start: G,
    lexer: Lexer<R>,
    /// A token that turned out to belong to the next game.
    held: Option<(Token, usize)>,
}

impl<G: Game, R: Read> Records<G, R> {
    pub(super) fn new(start: &G, input: R) -> Self {
        Self {
            start: start.restore(&setup(start.describe())),
            lexer: Lexer::new(input),
            held: None,
        }
    }

    fn token(&mut self) -> Option<(Token, usize)> {
        self.held.take().or_else(|| self.lexer.token())
    }

    fn read_tags(&mut self, draft: &mut Draft<G>) {
        while let Some((token, line)) = self.token() {
            let tags = &mut draft.record.tags;
            match token {
                // Then the game before had no moves and no result.
                Token::Tag(ref name, _) if name == "Event" && find_tag(tags, name).is_some() => {}
                Token::Tag(..) if tags.len() == MOST_TAGS => {
                    draft.fail(line, "a game can have at most 1,000 tags");
                    continue;
                }
                Token::Tag(name, value) => {
                    tags.push((name, value));
                    continue;
                }
                Token::BadTag(fault) => {
                    draft.fail(line, fault);
                    continue;
                }
                _ => {}
            }
            self.held = Some((token, line));
            return;
        }
    }

    fn read_moves(&mut self, draft: &mut Draft<G>) {
        while let Some((token, line)) = self.token() {
            let word = match token {
                Token::Word(word) => word,
                Token::Tag(..) | Token::BadTag(_) => return self.held = Some((token, line)),
                Token::Fault(fault) => {
                    draft.fail(line, fault);
                    continue;
                }
                Token::Quoted(text) => {
                    draft.play(&text, line);
                    continue;
                }
            };
            let (number, text) = words::split_number(&word);
            if number == Some((1, true)) && draft.has_had_a_round() {
                // The game before had no result.
                return self.held = Some((Token::Word(word), line));
            }
            number.into_iter().for_each(|(number, _)| draft.note_number(number));
            match words::classify(self.start.describe(), text) {
                Word::Remark => {}
                Word::Fragment => draft.gather(text, line),
                Word::Move(text) => draft.play(&text, line),
                // In draughts `1-1` may be a king's round trip.
                Word::Result(_) if draft.is_legal(text) => draft.play(text, line),
                Word::Result(result) => {
                    draft.finish(result);
                    return self.skip_prose(line);
                }
            }
        }
    }

    /// Passes over words such as `White wins` on the line of a result.
    fn skip_prose(&mut self, line: usize) {
        let is_prose =
            |word: &str| word.starts_with(char::is_alphabetic) && !word.contains(char::is_numeric);
        self.held = self.token();
        while matches!(&self.held, Some((Token::Word(word), other)) if *other == line && is_prose(word))
        {
            self.held = self.lexer.token();
        }
    }
}

impl<G: Game, R: Read> Iterator for Records<G, R> {
    type Item = Result<Record<G>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.held = Some(self.token()?);
            let first_line = self.held.as_ref().map_or(1, |&(_, line)| line);
            let mut draft = Draft {
                record: Record::new(Match::new(self.start.clone())),
                fault: None,
                numbered: None,
                fragments: None,
            };
            self.read_tags(&mut draft);
            if let Err(fault) = draft.begin() {
                draft.fail(first_line, fault);
            }
            let has_tags = !draft.record.tags.is_empty();
            self.read_moves(&mut draft);
            draft.refuse_fragments();
            // A result that is given twice is no game.
            if has_tags || draft.fault.is_some() || !draft.record.game.moves().is_empty() {
                return Some(draft.fault.map_or(Ok(draft.record), Err));
            }
        }
    }
}

impl<G: Game, R> fmt::Debug for Records<G, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Records").finish_non_exhaustive()
    }
}

/// A game that is being read. After a fault, the rest of it is passed over.
struct Draft<G: Game> {
    record: Record<G>,
    fault: Option<RecordError>,
    /// The latest move number, and how many moves came before it.
    numbered: Option<(u32, usize)>,
    /// Words that are not yet a whole move, and their line.
    fragments: Option<(String, usize)>,
}

impl<G: Game> Draft<G> {
    fn fail(&mut self, line: usize, reason: impl fmt::Display) {
        self.fault.get_or_insert_with(|| RecordError(format!("line {line}: {reason}")));
    }

    /// Acts on the tags.
    fn begin(&mut self) -> Result<(), String> {
        let start = self.record.game.state();
        self.record.warnings.extend(variant::check(start.describe(), &self.record.tags)?);
        if let Some(text) = self.record.tag("FEN").filter(|text| !text.trim().is_empty()) {
            let start =
                start.with_position(text).map_err(|fault| format!("bad FEN tag: {fault}"))?;
            self.record.game = Match::new(start);
        }
        Ok(())
    }

    fn has_had_a_round(&self) -> bool {
        let mut numbers = self.record.game.move_numbers();
        let first = numbers.next();
        self.numbered.is_some_and(|(number, _)| number > 1)
            || numbers.any(|number| Some(number) != first)
    }

    fn note_number(&mut self, number: u32) {
        self.refuse_fragments();
        self.numbered = Some((number, self.record.game.moves().len()));
    }

    /// Takes a move number that has no dot, or part of a move such as `32 - 28`.
    fn gather(&mut self, word: &str, line: usize) {
        const LONGEST: usize = 200;
        let (game, number) = (&self.record.game, word.parse::<u32>().ok());
        let is_due = |number: u32| match self.numbered {
            Some((last, ply)) => number == last.saturating_add(1) && ply < game.moves().len(),
            None => number == 1 || number == game.state().snapshot().clock.round.into(),
        };
        let is_whole = self.fragments.is_none() && game.state().parse_move(word).is_ok();
        match (self.fragments.take(), number) {
            _ if self.fault.is_some() => {}
            (None, None) => {}
            (None, Some(number))
                if !is_whole && game.state().owner() == game.opener() && is_due(number) =>
            {
                self.note_number(number);
            }
            (earlier, _) => {
                let text = earlier.map_or(word.into(), |(earlier, _)| format!("{earlier} {word}"));
                if text.len() > LONGEST || game.state().parse_move(&text).is_ok() {
                    self.play(&text, line);
                } else {
                    self.fragments = Some((text, line));
                }
            }
        }
    }

    fn refuse_fragments(&mut self) {
        if let Some((text, line)) = self.fragments.take() {
            self.play(&text, line);
        }
    }

    fn is_legal(&self, text: &str) -> bool {
        text == "1-1" && self.record.game.state().parse_move(text).is_ok()
    }

    fn play(&mut self, text: &str, line: usize) {
        self.refuse_fragments();
        if self.fault.is_some() {
            return;
        } else if self.record.game.moves().len() == MOST_MOVES {
            return self.fail(line, "a game can have at most 100,000 moves");
        }
        let state = self.record.game.state();
        let chosen = state.parse_move(text).or_else(|refusal| {
            let found =
                words::split_prose(text).map(|(text, prose)| (state.parse_move(text), prose));
            let Some((Ok(chosen), prose)) = found else { return Err(refusal) };
            if self.record.warnings.len() < MOST_WARNINGS {
                self.record.warnings.push(format!("line {line}: passed over {}", quoted(prose)));
            }
            Ok(chosen)
        });
        match chosen {
            Ok(chosen) => self.record.game.play_unchecked(chosen),
            Err(refusal) => {
                let game = &self.record.game;
                let (ply, number) =
                    (game.moves().len() + 1, game.move_numbers().last().unwrap_or(1));
                let player = state.describe().player_name(state.turn());
                let changed =
                    self.record.warnings.iter().find(|warning| !warning.starts_with("line"));
                let note = changed.map(|warning| format!("; {warning}")).unwrap_or_default();
                self.fail(
                    line,
                    format!(
                        "{player}'s move {number} (ply {ply}), {}: {refusal}{note}",
                        quoted(text)
                    ),
                );
            }
        }
    }

    fn finish(&mut self, result: &str) {
        if self.record.tag("Result").is_none() {
            self.record.set_tag("Result", result);
        }
    }
}
