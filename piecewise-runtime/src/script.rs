//! What notations and front ends need to know of a game's phases, counters and armies.

#![doc(hidden)]

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use crate::board::{Cell, CellMask};
use crate::occupant::Occupant;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<T: 'static> {
    pub name: Cow<'static, str>,
    pub facts: T,
}

pub type List<T> = Cow<'static, [Named<T>]>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Empty in a game whose turn is one move.
    pub steps: List<Stage>,
    /// The moves that involve no cell.
    pub answers: List<()>,
    pub registers: List<Register>,
    /// The sets of cells that a state remembers, as they are at the start.
    pub marks: List<CellMask>,
    pub armies: List<()>,
    /// What to say of each `when` ending, and whether it counts groups of pieces.
    pub reasons: List<bool>,
    /// An army, a type of piece, and the type that takes its place.
    pub replacements: Cow<'static, [[u8; 3]]>,
    /// How many sets of types a state remembers for pieces that copy the latest move.
    pub memories: u8,
    /// Whether a state remembers the latest move until the turn ends.
    pub keeps_last_move: bool,
}

/// What happens at one step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Nothing that waits for a player, so no state rests here.
    Automatic,
    /// The endings are tested, and a turn begins.
    Begin,
    /// The turn's first move of a piece. A player who has none is stuck.
    Opener,
    /// Any other move of a piece.
    Play,
    /// The player whose turn it is picks a cell; with `true`, to remove the piece on it.
    Pick(bool),
    /// A decision by the player who sits so many places after the one whose turn it is.
    Ask(u8),
    /// The same, in secret.
    Sealed(u8),
    Over,
}

impl Stage {
    /// How many places after the player whose turn it is the one to move sits.
    pub fn seat(self) -> u8 {
        if let Self::Ask(seat) | Self::Sealed(seat) = self { seat } else { 0 }
    }

    pub fn is_sealed(self) -> bool {
        matches!(self, Self::Sealed(_))
    }

    pub fn moves_a_piece(self) -> bool {
        matches!(self, Self::Opener | Self::Play)
    }

    pub fn waits(self) -> bool {
        !matches!(self, Self::Automatic | Self::Begin)
    }
}

/// A small number that a state holds, or one for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub role: Role,
    /// Where its values lie among a state's.
    pub first: u8,
    pub count: u8,
    pub least: u8,
    pub most: u8,
    pub start: u8,
    /// Whether any rule depends on it. If none does, it only keeps score.
    pub is_read: bool,
    /// Whether a player wins by bringing theirs down to its least.
    pub is_countdown: bool,
}

impl Register {
    pub fn slots(&self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first + self.count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Counter,
    /// How many pieces of this type are left to place.
    Hand(u8),
    Army,
    /// A number that was chosen in this turn.
    Chosen,
    /// How many of the latest moves were passes. There is one for all players.
    Passes,
}

impl Script {
    #[inline]
    pub fn stage(&self, step: u8) -> Stage {
        self.steps.get(usize::from(step)).map_or(Stage::Opener, |step| step.facts)
    }

    /// The first step whose stage `fits`, or 0.
    pub fn step_where(&self, fits: impl Fn(Stage) -> bool) -> u8 {
        self.steps.iter().position(|step| fits(step.facts)).unwrap_or(0) as u8
    }

    pub fn start_values(&self) -> Vec<u8> {
        let registers = self.registers.iter().map(|register| register.facts);
        registers.flat_map(|register| register.slots().map(move |_| register.start)).collect()
    }

    /// Whether `piece` is `original`, or takes its place in some army.
    pub fn stands_for(&self, piece: u8, original: u8) -> bool {
        piece == original
            || self.replacements.iter().any(|&[_, old, new]| (old, new) == (original, piece))
    }
}

/// The latest move of the turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LastMove {
    /// The cells that it left, in reading order.
    pub origins: Vec<Cell>,
    /// Absent once the piece has been removed.
    pub mover: Option<Mover>,
    /// In reading order.
    pub victims: Vec<(Cell, Occupant)>,
    /// The victims that `each` has yet to finish with, in reading order.
    pub pending: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mover {
    /// Where it stands now.
    pub cell: Cell,
    /// Its type before the move.
    pub piece: u8,
    pub was_unmoved: bool,
}

/// The order in which `each` visits victims: the nearest to where the move began comes first.
pub fn visiting_order(origin: Option<Cell>, victim: Cell) -> (u16, Cell) {
    let squared = |a: u8, b: u8| u16::from(a.abs_diff(b)).pow(2);
    (
        origin.map_or(0, |origin| {
            squared(origin.row, victim.row) + squared(origin.column, victim.column)
        }),
        victim,
    )
}
