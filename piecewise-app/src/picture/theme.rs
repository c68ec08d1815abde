//! The colours of the window, and of pictures.

pub use crate::view::colour::{BLACK, WHITE, WOOD, blend, is_dark};
use piecewise_runtime::facts::Rgb;

pub const BACKGROUND: Rgb = [0x20, 0x24, 0x2b];
pub const PANEL: Rgb = [0x2a, 0x2f, 0x38];
pub const BUTTON: Rgb = [0x3a, 0x41, 0x4d];

pub const ACCENT: Rgb = [0x3f, 0x7c, 0xc4];
pub const TEXT: Rgb = [0xee, 0xf0, 0xf3];
pub const FAINT: Rgb = [0x9c, 0xa5, 0xb2];
pub const ERROR: Rgb = [0xff, 0x94, 0x88];
pub const NEWS: Rgb = [0xa5, 0xd6, 0x9a];

pub const RIM: Rgb = [0x4b, 0x36, 0x28];
pub const LANDMARK: Rgb = [0x6a, 0x1e, 0x28];
pub const WATER: Rgb = [0x5b, 0x9c, 0xc4];
pub const FRAME: Rgb = [0x25, 0x5c, 0xb4];

pub const LAST: Rgb = [0xe6, 0xd2, 0x3c];
pub const SELECTED: Rgb = [0x4c, 0x9a, 0x58];
pub const WON: Rgb = [0x4c, 0xd0, 0x78];

/// As SVG writes it.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
