//! Saved games, in PGN, PDN and SGF. Depend on the `piecewise` crate, which re-exports [`Record`].
//!
//! ```text
//! bytes ─cursor→ lines ─lexer→ tokens ─┬─ between, header ─┬→ Transcript ─writer→ text
//!                                      └─ movetext ────────┘
//! ```
//!
//! One reader takes PGN and PDN, as people really write them. It passes nothing over in silence,
//! and what it cannot play it keeps as a comment or refuses. The writer keeps to the export forms.
//! `sgf` has a reader and a writer of its own, for the same transcript.

#[doc(hidden)]
mod annotation;
#[doc(hidden)]
mod between;
mod brackets;
mod cursor;
#[doc(hidden)]
mod draughts;
mod faults;
mod header;
mod layout;
mod lexer;
#[doc(hidden)]
mod listing;
mod marks;
mod movetext;
mod position;
mod reader;
#[doc(hidden)]
mod score;
mod sgf;
mod tags;
#[doc(hidden)]
mod transcript;
#[doc(hidden)]
mod transfer;
#[doc(hidden)]
mod variant;
mod words;
mod writer;

use std::fmt;
use std::io::Read;

pub use faults::RecordError;
pub use reader::Records;
// What the front ends need to keep a match as a tree of moves and notes.
#[doc(hidden)]
pub use {
    draughts::is_draughts,
    listing::{Summary, list},
    score::Score,
    sgf::has_sgf,
    transcript::{NodeId, Point, Step, Transcript},
    variant::{Fit, GameTags, notation},
};

use faults::{Fault, Warnings};
use piecewise_runtime::{Game, Match};

/// A match as a file holds it, with tags such as `Event` and `Date`, and any comments,
/// annotations and variations. All of them are written back.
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
    #[doc(hidden)]
    pub transcript: Transcript<G>,
    game: Match<G>,
    warnings: Warnings,
}

impl<G: Game> Record<G> {
    /// A record of `game` with no tags of its own.
    pub fn new(game: Match<G>) -> Self {
        Self { transcript: Transcript::of(&game), game, warnings: Warnings::default() }
    }

    /// Reads the games in PGN, PDN or SGF one at a time, by the rules of `start`. Each begins at
    /// the position that it gives, or else at the game's setup.
    ///
    /// A game that cannot be read gives an error and does not stop the rest. The input is read in
    /// blocks, so it needs no buffer.
    pub fn read<R: Read>(start: &G, input: R) -> Records<G, R> {
        Records::new(start, input)
    }

    /// The match: the main line, without comments or variations.
    ///
    /// A match holds only legal moves. So if the line has a null move or a setup, the match begins
    /// after the last of them.
    pub fn as_match(&self) -> &Match<G> {
        &self.game
    }

    /// The match, to play on.
    pub fn into_match(self) -> Match<G> {
        self.game
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.transcript.tags.get(name)
    }

    #[doc(hidden)]
    pub fn tags(&self) -> &[(String, String)] {
        &self.transcript.tags.0
    }

    /// Sets a tag. In its name, anything but letters, digits and `_` is written as `_`.
    ///
    /// The tags that give the rules and the first position are always written from the match. A
    /// `Result` outranks the rules, since a game may be lost on time.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.transcript.tags.set(name, value);
    }

    /// What was repaired or passed over in the text, each with its line, and whether the rules have
    /// changed since it was saved.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.0
    }

    /// The record in Portable Game Notation, which can hold any game.
    pub fn to_pgn(&self) -> String {
        self.transcript.to_pgn()
    }

    /// The record in Portable Draughts Notation, or `None` if the game is not a kind of draughts.
    pub fn to_pdn(&self) -> Option<String> {
        self.transcript.to_pdn()
    }

    /// The record in the Smart Game Format, or `None` if the game is not a kind of Go or Hex.
    pub fn to_sgf(&self) -> Option<String> {
        self.transcript.to_sgf()
    }
}

#[doc(hidden)]
impl<G: Game> Transcript<G> {
    pub fn to_pgn(&self) -> String {
        writer::write(self, Format::Pgn)
    }

    pub fn to_pdn(&self) -> Option<String> {
        draughts::is_draughts(&self.start.state).then(|| writer::write(self, Format::Pdn))
    }

    pub fn to_sgf(&self) -> Option<String> {
        sgf::write(self)
    }
}

impl<G: Game> fmt::Debug for Record<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter
            .debug_struct("Record")
            .field("tags", &self.transcript.tags.0)
            .field("game", &self.game))
        .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Pgn,
    Pdn,
}
