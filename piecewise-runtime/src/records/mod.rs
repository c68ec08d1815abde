//! Saved games, in PGN and PDN.

mod decoder;
mod lexer;
mod reader;
mod variant;
mod words;
mod writer;

use std::fmt;
use std::io::Read;

pub use reader::Records;
#[cfg(feature = "terminal")]
pub(crate) use variant::{is_draughts, notation};

use crate::{Game, Match};

/// A match as a file holds it, with tags such as `Event` and `Date`.
///
/// ```
/// use piecewise::Record;
/// use piecewise::games::Chess;
///
/// let text = "[Event \"Fool's mate\"] 1. f3 e5 2. g4 Qh4# 0-1";
/// let record = Record::read(&Chess::new(), text.as_bytes()).next().ok_or("no game")??;
/// assert_eq!(record.as_match().moves().len(), 4);
/// assert!(record.to_pgn().contains("2. g4 Qh4# 0-1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record<G: Game> {
    pub(crate) game: Match<G>,
    pub(crate) tags: Vec<(String, String)>,
    warnings: Vec<String>,
}

impl<G: Game> Record<G> {
    /// A record of `game` with no tags of its own.
    pub fn new(game: Match<G>) -> Self {
        Self { game, tags: Vec::new(), warnings: Vec::new() }
    }

    /// Reads the games in PGN or PDN one at a time, by the rules of `start`. Each begins at its
    /// `FEN` tag, or else at the game's setup.
    ///
    /// A game that cannot be read gives an error and does not stop the rest. The input is read in
    /// blocks, so it needs no buffer.
    pub fn read<R: Read>(start: &G, input: R) -> Records<G, R> {
        Records::new(start, input)
    }

    /// The match: the main line, without comments or variations.
    pub fn as_match(&self) -> &Match<G> {
        &self.game
    }

    /// The match, to play on.
    pub fn into_match(self) -> Match<G> {
        self.game
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// Sets a tag. In its name, anything but letters, digits and `_` is written as `_`.
    ///
    /// The tags that give the rules and the first position are always written from the match.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(other, _)| other.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// What was odd about the text, though it could be read: prose among the moves, or rules that
    /// have changed since it was saved.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The record in Portable Game Notation, which can hold any game.
    pub fn to_pgn(&self) -> String {
        writer::write(self, Format::Pgn)
    }

    /// The record in Portable Draughts Notation, or `None` if the game is not a kind of draughts.
    pub fn to_pdn(&self) -> Option<String> {
        variant::is_draughts(&self.game.states()[0]).then(|| writer::write(self, Format::Pdn))
    }
}

impl<G: Game> fmt::Debug for Record<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Record").field("tags", &self.tags).field("game", &self.game))
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Pgn,
    Pdn,
}

fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
    Some(value)
}
