//! Draws pieces with characters.

use std::collections::BTreeSet;
use std::env;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{Area, Canvas, Style};
use crate::symbols::Symbols;
use crate::view::View;
use crate::view::colour::{blend, is_dark};
use piecewise_runtime::Description;
use piecewise_runtime::engine::{Facing, Occupant};
use piecewise_runtime::facts::{Figure, Rgb};
use piecewise_runtime::notation::printable;

const BLACK: u8 = 16;
const WHITE: u8 = 231;
const CREAM: u8 = 230;
const SLATE: u8 = 238;

pub(super) struct Pieces<'a> {
    game: &'a Description,
    symbols: Symbols,
    /// Whether colour and Unicode are there to tell pieces apart. Otherwise symbols do.
    pub is_pictorial: bool,
    has_ideographs: bool,
    is_flipped: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(game: &'a Description, has_colour: bool, is_flipped: bool) -> Self {
        // Owners are told apart by colour, so theirs must differ in the terminal's few.
        let colours: BTreeSet<u8> =
            game.players.iter().map(|player| nearest(player.colour)).collect();
        let is_pictorial = has_colour && has_unicode() && colours.len() == game.players.len();
        // A terminal cannot be asked about its fonts, but in these languages it must have them.
        let has_ideographs =
            locale().is_some_and(|name| ["ja", "ko", "zh"].iter().any(|it| name.starts_with(it)));
        Self { game, symbols: Symbols::new(game), is_pictorial, has_ideographs, is_flipped }
    }

    /// The columns that the widest piece needs.
    pub fn width(&self) -> usize {
        self.symbols.iter().map(|(of, _)| self.glyph(of).width()).max().unwrap_or(1)
    }

    /// A piece on one line.
    pub fn glyph(&self, of: Occupant) -> String {
        let info = &self.game.pieces[usize::from(of.piece)];
        let name = || {
            let glyph = self.game.scenery.glyph(of);
            let glyph = glyph.filter(|glyph| self.has_ideographs || glyph.width() == Some(1));
            glyph.map_or_else(|| printable(info.symbol()), String::from)
        };
        let figure = match self.game.look(of).figure {
            _ if !self.is_pictorial => return printable(self.symbols.of(of)),
            Figure::King => '♚',
            Figure::Queen | Figure::Crowned => '♛',
            Figure::Rook => '♜',
            Figure::Bishop => '♝',
            Figure::Knight => '♞',
            Figure::Pawn => '♟',
            Figure::Disc | Figure::Stone => '●',
            Figure::Cross => 'X',
            Figure::Nought => 'O',
            Figure::Duck => '◆',
            Figure::Wedge => {
                let point = match View::facing(self.game, of.player, self.is_flipped) {
                    Facing::Up => '▲',
                    Facing::Down => '▼',
                    Facing::Left => '◄',
                    Facing::Right => '►',
                };
                return format!("{point}{}", name());
            }
            Figure::Letter | Figure::PaleDisc | Figure::Picture(_) => return name(),
        };
        // It would look like a piece that was never promoted.
        let mark = if info.facts.demotion.is_some() { "~" } else { "" };
        if View::has_twin(self.game, of) {
            format!("{figure}{}", printable(info.symbol()))
        } else {
            format!("{figure}{mark}")
        }
    }

    /// A piece, with its count if that is more than one.
    pub fn several(&self, of: Occupant, count: usize) -> String {
        let times = if self.is_pictorial { '×' } else { '*' };
        if count > 1 { format!("{}{times}{count}", self.glyph(of)) } else { self.glyph(of) }
    }

    /// A character that stands for no piece.
    pub fn target(&self) -> &'static str {
        let is_free = |sign: &&str| self.symbols.iter().all(|(_, symbol)| symbol != *sign);
        if self.is_pictorial { "•" } else { ["*", "+"].into_iter().find(is_free).unwrap_or("'") }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Area,
        of: Occupant,
        ground: Style,
        is_marked: bool,
    ) {
        let look = self.game.look(of);
        let ink = nearest(look.colour);
        let blocks: &[&str] = match (look.figure, area.height) {
            _ if !self.is_pictorial || View::has_twin(self.game, of) => &[],
            (Figure::Disc | Figure::Stone | Figure::Crowned, 2) => &["▟█▙", "▝▀▘"],
            (Figure::Disc | Figure::Stone | Figure::Crowned, 3) => &["▄███▄", "█████", "▀▀▀"],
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
        if matches!(look.figure, Figure::PaleDisc | Figure::Duck) && self.is_pictorial {
            // These are too small to be seen without a ground of their own.
            let paper = if is_dark(blend(look.colour, [0; 3], 30)) { CREAM } else { SLATE };
            let disc = Style { ink: Some(ink), paper: Some(paper), ..bold };
            let margin = if is_marked { "" } else { " " };
            canvas.centre(middle, &format!("{margin}{}{margin}", self.glyph(of)), disc);
        } else if blocks.is_empty() {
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

fn locale() -> Option<String> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
    locale.into_iter().find(|locale| !locale.is_empty())
}

pub(super) fn has_unicode() -> bool {
    locale().map_or(cfg!(windows), |locale| locale.to_lowercase().contains("utf"))
}

/// The nearest colour in the terminal's cube of 6 x 6 x 6.
pub(super) fn nearest(colour: Rgb) -> u8 {
    let step = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    match colour.map(step) {
        [5, 5, 4 | 5] => WHITE,
        [red, green, blue] => BLACK + 36 * red + 6 * green + blue,
    }
}
