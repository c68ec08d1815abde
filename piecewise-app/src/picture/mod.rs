//! Boards and pieces as pictures. They are drawn on an [`Easel`]: the window, or a page of HTML.

pub mod art;
pub mod board;
pub mod geometry;
pub mod grid;
mod ground;
pub mod portrait;
pub mod svg;
pub mod theme;

use geometry::Rect;
use piecewise_runtime::Description;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::facts::Rgb;
use theme::hex;

pub trait Easel {
    fn fill(&mut self, place: Rect, colour: Rgb);

    /// Draws SVG elements whose picture is so many units across and down. They hold no user's text.
    fn vector(&mut self, place: Rect, units: (i32, i32), elements: &str);

    fn piece(&mut self, place: Rect, game: &Description, of: Occupant);

    /// Writes a few characters in the middle of `place`.
    fn label(&mut self, place: Rect, size: i32, colour: Rgb, text: &str);

    /// Draws SVG elements that are made for a square of 100 units.
    fn shape(&mut self, place: Rect, elements: &str) {
        self.vector(place, (100, 100), elements);
    }

    fn circle(&mut self, place: Rect, colour: Rgb) {
        self.shape(place, &format!(r#"<circle cx="50" cy="50" r="50" fill="{}"/>"#, hex(colour)));
    }

    fn rounded(&mut self, place: Rect, radius: i32, colour: Rgb) {
        let radius = radius.min(place.width / 2).min(place.height / 2);
        let inner = place.inset(radius, radius);
        for x in [inner.left, inner.left + inner.width] {
            for y in [inner.top, inner.top + inner.height] {
                self.circle(Rect::about((x, y), 2 * radius, 2 * radius), colour);
            }
        }
        self.fill(place.inset(radius, 0), colour);
        self.fill(place.inset(0, radius), colour);
    }
}
