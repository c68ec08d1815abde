//! Draws one frame, and notes what a click on each part of it does.

use fltk::draw;
use fltk::enums::{Color, Font};

use super::sprites::Sprites;
use crate::control::Control;
use crate::picture::geometry::{Point, Rect};
use crate::picture::{Easel, theme};
use crate::prose;
use piecewise_runtime::Description;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::facts::{Figure, Rgb};
use piecewise_runtime::notation::printable;

pub(super) struct Pen<'a> {
    pub sprites: &'a mut Sprites,
    /// Later ones lie on top.
    pub controls: Vec<(Rect, Control)>,
    pub pointer: Option<Point>,
    /// Whether pieces that point do so the other way.
    pub is_flipped: bool,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub font: Font,
    pub size: i32,
    pub colour: Rgb,
}

impl TextStyle {
    pub const BODY: Self = Self { font: Font::Helvetica, size: 14, colour: theme::TEXT };
    pub const NOTE: Self = Self { size: 13, ..Self::BODY };
    pub const SMALL: Self = Self { size: 12, colour: theme::FAINT, ..Self::BODY };
    pub const STRONG: Self = Self { font: Font::HelveticaBold, ..Self::BODY };
    pub const HEADING: Self = Self { size: 18, ..Self::STRONG };
    pub const CODE: Self = Self { font: Font::Courier, size: 13, ..Self::BODY };

    pub const fn coloured(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub const fn line_height(self) -> i32 {
        self.size * 7 / 5
    }

    pub fn width(self, text: &str) -> i32 {
        draw::set_font(self.font, self.size);
        draw::width(text).ceil() as i32
    }

    /// The same, made a little smaller if `text` then fits in `room`.
    pub fn fitted(self, text: &str, room: i32) -> Self {
        let mut sizes = (self.size * 3 / 4..=self.size).rev().map(|size| Self { size, ..self });
        sizes.find(|style| style.width(text) <= room).unwrap_or(self)
    }

    pub fn wrap(self, text: &str, room: i32) -> Vec<String> {
        prose::wrap(text, room.unsigned_abs() as usize, |line| {
            self.width(line).unsigned_abs() as usize
        })
    }

    /// Writes from the left of `place`, halfway down it, and cuts short what does not fit.
    pub fn write(self, place: Rect, text: &str) {
        let mut text: String = printable(text).chars().take(500).collect();
        while self.width(&text) > place.width && text.chars().nth(1).is_some() {
            text.truncate(text.char_indices().nth_back(1).map_or(0, |(index, _)| index));
            text.push('…');
        }
        set_colour(self.colour);
        // This call, unlike a label, gives no meaning to `@` or `&`.
        draw::draw_text(
            &text,
            place.left,
            place.top + i32::midpoint(place.height, draw::height()) - draw::descent(),
        );
    }

    pub fn centre(self, place: Rect, text: &str) {
        self.write(place.inset((place.width - self.width(&printable(text))).max(0) / 2, 0), text);
    }

    /// Writes as many lines as fit, and takes them off the top of `place`.
    pub fn paragraph(self, place: &mut Rect, lines: &[String]) {
        for line in lines.iter().take((place.height / self.line_height()).unsigned_abs() as usize) {
            self.write(place.cut_top(self.line_height()), line);
        }
    }
}

fn set_colour([red, green, blue]: Rgb) {
    draw::set_draw_color(Color::from_rgb(red, green, blue));
}

pub(super) fn fill(place: Rect, colour: Rgb) {
    set_colour(colour);
    draw::draw_rectf(place.left, place.top, place.width, place.height);
}

/// Nothing that `paint` draws shows outside `place`.
pub(super) fn clipped(place: Rect, paint: impl FnOnce()) {
    draw::push_clip(place.left, place.top, place.width, place.height);
    paint();
    draw::pop_clip();
}

impl Easel for Pen<'_> {
    fn fill(&mut self, place: Rect, colour: Rgb) {
        fill(place, colour);
    }

    fn vector(&mut self, place: Rect, units: (i32, i32), elements: &str) {
        self.sprites.shape(place, units, elements);
    }

    fn label(&mut self, place: Rect, size: i32, colour: Rgb, text: &str) {
        TextStyle { size, colour, ..TextStyle::BODY }.centre(place.inset(-size, 0), text);
    }

    fn piece(&mut self, place: Rect, game: &Description, of: Occupant) {
        if let Some(symbol) = self.sprites.piece(place, game, of, self.is_flipped) {
            let look = game.look(of);
            let is_dark = look.figure == Figure::Letter && theme::is_dark(look.colour);
            let colour = if is_dark { theme::WHITE } else { theme::BLACK };
            TextStyle { size: (place.height * 2 / 5).max(1), colour, ..TextStyle::STRONG }
                .centre(place, symbol);
        }
    }
}

impl Pen<'_> {
    /// A ring about a button that is yet to be drawn, if the keyboard is on it.
    pub fn focus(&mut self, place: Rect, has_it: bool) {
        if has_it {
            self.rounded(place.inset(-2, -2), 8, theme::WHITE);
        }
    }

    pub fn is_over(&self, place: Rect) -> bool {
        self.pointer.is_some_and(|pointer| place.contains(pointer))
    }

    /// A surface that can be clicked, and lights up under the pointer.
    pub fn key(&mut self, place: Rect, colour: Rgb, control: Control) {
        let colour =
            if self.is_over(place) { theme::blend(colour, theme::WHITE, 10) } else { colour };
        self.rounded(place, 6, colour);
        self.controls.push((place, control));
    }

    pub fn button(&mut self, place: Rect, label: &str, colour: Rgb, control: Control) {
        self.key(place, colour, control);
        TextStyle::BODY.fitted(label, place.width - 4).centre(place, label);
    }
}
