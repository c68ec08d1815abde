//! How a board is drawn.

#![doc(hidden)]

use alloc::borrow::Cow;

use crate::board::{Cell, CellMask};
use crate::looks::Rgb;
use crate::occupant::Occupant;
use crate::script::List;

/// What a game's `looks` block says, and what its rules add to the picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenery {
    /// `None` leaves it to the front end.
    pub style: Option<BoardStyle>,
    pub colour: Option<Rgb>,
    /// The pairs of cells that the board's own lines join. They take the place of the grid.
    pub paths: Cow<'static, [[Cell; 2]]>,
    /// The ends of lines that are only drawn.
    pub lines: Cow<'static, [[Cell; 2]]>,
    pub dots: CellMask,
    /// The row below which a river runs.
    pub river: Option<u8>,
    /// Later ones lie on top.
    pub tints: Cow<'static, [(Rgb, CellMask)]>,
    /// The remembered set outside which the board is dimmed.
    pub lit: Option<u8>,
    /// The cells whose outer sides have each player's colour; empty if none do.
    pub borders: Cow<'static, [CellMask]>,
    /// The characters that stand for symbols where a font has them.
    pub glyphs: Cow<'static, [(Occupant, char)]>,
    pub twists: Cow<'static, [Twist]>,
    /// The parts of the board that the rules name, or to which an ending sends pieces.
    pub regions: List<Region>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    Chequered,
    Plain,
    Intersections,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub cells: CellMask,
    /// Whose it is, if the players each have their own.
    pub player: Option<u8>,
}

/// An answer that does nothing but give a square of cells a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twist {
    pub answer: u8,
    /// The square's top left and bottom right.
    pub corners: [Cell; 2],
    pub is_clockwise: bool,
}

impl Scenery {
    pub fn glyph(&self, of: Occupant) -> Option<char> {
        self.glyphs.iter().rfind(|&&(other, _)| other == of).map(|&(_, glyph)| glyph)
    }
}
