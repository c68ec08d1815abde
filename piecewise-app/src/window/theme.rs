//! The window's colours.

use piecewise_runtime::facts::Rgb;

pub(super) const BACKGROUND: Rgb = [0x20, 0x24, 0x2b];
pub(super) const PANEL: Rgb = [0x2a, 0x2f, 0x38];
pub(super) const BUTTON: Rgb = [0x3a, 0x41, 0x4d];

pub(super) const ACCENT: Rgb = [0x3f, 0x7c, 0xc4];
pub(super) const TEXT: Rgb = [0xee, 0xf0, 0xf3];
pub(super) const FAINT: Rgb = [0x9c, 0xa5, 0xb2];
pub(super) const ERROR: Rgb = [0xff, 0x94, 0x88];
pub(super) const NEWS: Rgb = [0xa5, 0xd6, 0x9a];

pub(super) const WOOD: [Rgb; 2] = [[0xee, 0xd9, 0xb6], [0xb4, 0x87, 0x62]];
pub(super) const RIM: Rgb = [0x4b, 0x36, 0x28];
pub(super) const PAPER: Rgb = [0xe9, 0xd3, 0xa6];
pub(super) const RULING: Rgb = [0xa8, 0x8a, 0x5c];
pub(super) const FRAME: Rgb = [0x25, 0x5c, 0xb4];

pub(super) const LAST: Rgb = [0xe6, 0xd2, 0x3c];
pub(super) const SELECTED: Rgb = [0x4c, 0x9a, 0x58];
pub(super) const WON: Rgb = [0x4c, 0xd0, 0x78];

pub(super) const WHITE: Rgb = [0xff; 3];
pub(super) const BLACK: Rgb = [0; 3];

/// `base` with so many hundredths of `other`.
pub(super) fn blend(base: Rgb, other: Rgb, percent: u16) -> Rgb {
    [0, 1, 2].map(|part| {
        ((u16::from(base[part]) * (100 - percent) + u16::from(other[part]) * percent) / 100) as u8
    })
}

pub(super) fn is_dark([red, green, blue]: Rgb) -> bool {
    3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue) < 1250
}

/// As SVG writes it.
pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
