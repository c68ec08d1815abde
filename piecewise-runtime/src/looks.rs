//! How pieces are drawn.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// How one player's pieces of one type are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Look {
    pub figure: Figure,
    pub colour: Rgb,
}

/// A drawing that the front ends can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Figure {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    Disc,
    Crowned,
    Cross,
    Nought,
    /// A disc with no groove.
    Stone,
    Duck,
    /// A wooden tile that bears the piece's symbol, and points the way that its owner faces.
    Wedge,
    /// A wooden disc that bears the piece's symbol in its owner's colour.
    PaleDisc,
    /// A token that bears the piece's symbol.
    Letter,
    /// One of the author's files, by its index in the description.
    Picture(u16),
}

/// The first bytes of every PNG file. Any other picture is SVG.
pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
