//! The colours of boards, and how they are mixed.

use piecewise_runtime::facts::Rgb;

pub const WHITE: Rgb = [0xff; 3];
pub const BLACK: Rgb = [0; 3];
/// Light and dark.
pub const WOOD: [Rgb; 2] = [[0xee, 0xd9, 0xb6], [0xb4, 0x87, 0x62]];
pub const PAPER: Rgb = [0xe9, 0xd3, 0xa6];
/// For a board whose pieces stand on its lines.
pub const STRAW: Rgb = [0xdf, 0xb8, 0x74];

/// For a small region to which the author gives no tint.
pub const WASH: Rgb = [0xc8, 0x48, 0x58];

/// `base` with so many hundredths of `other`.
pub fn blend(base: Rgb, other: Rgb, percent: u16) -> Rgb {
    [0, 1, 2].map(|part| {
        ((u16::from(base[part]) * (100 - percent) + u16::from(other[part]) * percent) / 100) as u8
    })
}

/// From 0 for black to 2550 for white.
pub fn lightness([red, green, blue]: Rgb) -> u16 {
    3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue)
}

pub fn is_dark(colour: Rgb) -> bool {
    lightness(colour) < 1250
}
