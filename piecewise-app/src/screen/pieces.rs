//! Draws pieces with characters.

use std::env;

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use crate::symbols::Symbols;
use piecewise_runtime::Description;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::facts::{Figure, Rgb};
use piecewise_runtime::notation::printable;

const BLACK: u8 = 16;
const WHITE: u8 = 231;

pub(super) struct Pieces<'a> {
    game: &'a Description,
    symbols: Symbols,
    /// Whether colour and Unicode are there to tell pieces apart. Otherwise symbols do.
    pub is_pictorial: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(game: &'a Description, has_colour: bool) -> Self {
        Self { game, symbols: Symbols::new(game), is_pictorial: has_colour && has_unicode() }
    }

    /// The columns that the widest piece needs.
    pub fn width(&self) -> usize {
        self.symbols.iter().map(|(of, _)| self.glyph(of).width()).max().unwrap_or(1)
    }

    /// A piece on one line.
    pub fn glyph(&self, of: Occupant) -> String {
        let glyph = match self.game.look(of).figure {
            _ if !self.is_pictorial => self.symbols.of(of),
            Figure::King => "♚",
            Figure::Queen | Figure::Crowned => "♛",
            Figure::Rook => "♜",
            Figure::Bishop => "♝",
            Figure::Knight => "♞",
            Figure::Pawn => "♟",
            Figure::Disc => "●",
            Figure::Cross => "X",
            Figure::Nought => "O",
            Figure::Letter | Figure::Picture(_) => self.game.pieces[usize::from(of.piece)].symbol(),
        };
        printable(glyph)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area, of: Occupant, ground: Style) {
        let look = self.game.look(of);
        let ink = nearest(look.colour);
        let blocks: &[&str] = match (look.figure, area.height) {
            _ if !self.is_pictorial => &[],
            (Figure::Disc | Figure::Crowned, 2) => &["▟█▙", "▝▀▘"],
            (Figure::Disc | Figure::Crowned, 3) => &["▄███▄", "█████", "▀▀▀"],
            (Figure::Cross, 2) => &["▀▄▀", "▄▀▄"],
            (Figure::Cross, 3) => &["▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"],
            (Figure::Nought, 2) => &["▄▀▄", "▀▄▀"],
            (Figure::Nought, 3) => &["▄▀▀▀▄", "█   █", " ▀▀▀ "],
            _ => &[],
        };
        for (line, text) in blocks.iter().enumerate() {
            canvas.centre(area.line(line), text, Style { ink: Some(ink), ..ground });
        }
        let middle = area.line((area.height - 1) / 2);
        let bold = Style { emphasis: ground.emphasis.or(Style::BOLD.emphasis), ..ground };
        if blocks.is_empty() {
            canvas.centre(middle, &self.glyph(of), Style { ink: Some(ink), ..bold });
        } else if look.figure == Figure::Crowned {
            let contrast = if ink == BLACK { WHITE } else { BLACK };
            canvas.centre(
                middle,
                &self.glyph(of),
                Style { ink: Some(contrast), paper: Some(ink), ..bold },
            );
        }
    }
}

pub(super) fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
    let locale = locale.into_iter().find(|locale| !locale.is_empty());
    locale.map_or(cfg!(windows), |locale| locale.to_lowercase().contains("utf"))
}

/// The nearest colour in the terminal's cube of 6 x 6 x 6.
pub(super) fn nearest(colour: Rgb) -> u8 {
    let step = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    match colour.map(step) {
        [5, 5, 4 | 5] => WHITE,
        [red, green, blue] => BLACK + 36 * red + 6 * green + blue,
    }
}
