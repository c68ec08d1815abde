//! Reads the tags that begin a game.

use std::io::Read;

use super::lexer::{Lexeme, Lexer, Token};
use super::tags::Tags;
use super::{Fault, Warnings, brackets, words};
use piecewise_runtime::Description;
use piecewise_runtime::notation::quoted;

const MOST_TAGS: usize = 1_000;

#[derive(Default)]
pub(super) struct Header {
    pub tags: Tags,
    /// The line of each tag.
    lines: Vec<usize>,
    /// Those among the tags, and whatever else there is worth keeping.
    pub comments: Vec<String>,
    /// The first mistake. The tags after it are still read, since they belong to the same game.
    pub fault: Option<Fault>,
}

impl Header {
    pub fn read<R: Read>(
        lexer: &mut Lexer<R>,
        game: &Description,
        warnings: &mut Warnings,
    ) -> Self {
        let mut header = Self::default();
        loop {
            lexer.cursor.forget();
            let Some(lexeme) = lexer.next() else { return header };
            let line = lexeme.line;
            warnings.note_mail(&lexeme);
            match &lexeme.token {
                Token::Tag { name, .. } if header.belongs_to_next_game(name, &lexeme) => {}
                Token::Tag { name, value, is_repaired } => {
                    if *is_repaired {
                        let (name, value) = (quoted(name), quoted(value));
                        warnings.add(
                            line,
                            format_args!("the tag {name} is malformed, and is read as {value}"),
                        );
                    }
                    header.add(name, value, line, warnings);
                    continue;
                }
                Token::BadTag(reason) => {
                    header.fault.get_or_insert(Fault::new(line, reason));
                    continue;
                }
                Token::Comment(text) => {
                    header.comments.push(text.clone());
                    continue;
                }
                Token::Markup(text) | Token::Remark(text) if !brackets::closes_game(text) => {
                    warnings.passed_over(line, text);
                    header
                        .comments
                        .extend(matches!(lexeme.token, Token::Remark(_)).then(|| text.clone()));
                    continue;
                }
                Token::Word(word) if words::is_prose(game, word) => {
                    lexer.cursor.next_line();
                    let text = lexer.cursor.text_since(lexeme.start);
                    let is_among_tags = lexer.ahead(Lexer::next).is_some_and(|next| {
                        !next.starts_paragraph
                            && matches!(&next.token, Token::Tag { name, .. } if header.tags.get(name).is_none())
                    });
                    if is_among_tags {
                        warnings.passed_over(line, &text);
                        header.comments.push(text);
                        continue;
                    }
                }
                _ => {}
            }
            lexer.unread(&lexeme);
            return header;
        }
    }

    pub fn line_of(&self, name: &str) -> usize {
        let mut tags = self.tags.0.iter().zip(&self.lines);
        tags.find(|((other, _), _)| other.eq_ignore_ascii_case(name)).map_or(1, |(_, &line)| line)
    }

    /// Then this game has no moves and no result.
    fn belongs_to_next_game(&self, name: &str, lexeme: &Lexeme) -> bool {
        self.tags.get(name).is_some() && (name == "Event" || lexeme.starts_paragraph)
    }

    fn add(&mut self, name: &str, value: &str, line: usize, warnings: &mut Warnings) {
        match self.tags.get(name) {
            Some(first) if first == value => {}
            _ if self.lines.len() + self.comments.len() >= MOST_TAGS => {
                self.fault.get_or_insert(Fault::new(line, "a game can have at most 1,000 tags"));
            }
            Some(_) => {
                warnings.add(
                    line,
                    format_args!("the second {} tag is kept as a comment", quoted(name)),
                );
                self.comments.push(format!("{name}: {value}"));
            }
            None => {
                self.tags.set(name, value);
                self.lines.push(line);
            }
        }
    }
}
