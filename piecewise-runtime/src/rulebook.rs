//! A game's rules in plain words, as the compiler has worded them.
//!
//! The front ends lay the passages out as a page, and quote single ones: to say why a move is refused,
//! what a choice means, or which ending applied.

#![doc(hidden)]

use alloc::borrow::Cow;

use crate::facts::Reason;

/// One paragraph, or one item of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub section: Section,
    pub topic: Topic,
    /// How far it is indented, as a step is inside its phase.
    pub depth: u8,
    /// The author's name for what it explains; often empty.
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

/// In the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Aim,
    Board,
    Players,
    Opening,
    Turn,
    Piece(u8),
    Armies,
    Counters,
    Endings,
    Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    General,
    /// How a piece moves.
    Movement,
    Phase,
    /// An option or an army.
    Choice,
    Ending(Reason),
    Restriction(Limit),
}

/// A rule that forbids moves which the pieces would otherwise have. The first six are of a type of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// The clauses of all its moves on the board.
    Clauses(u8),
    Placing(u8),
    Confines(u8),
    Immunity(u8),
    Zone(u8),
    Requirement(u8),
    /// One `require` of `every_move`.
    EveryMove(u8),
    Preferences,
    Chains,
}

/// How a phase's passages name the player whose turn it is, and the other. A front end may put
/// their names in.
pub const PARTIES: [&str; 2] = ["the player", "the opponent"];
