//! Pictures as SVG, to stand in one page of HTML.

use std::collections::HashMap;
use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::Easel;
use super::board::BoardPainter;
use super::geometry::Rect;
use super::grid::Grid;
use super::portrait::{self, Frame, Portrait};
use super::theme::{self, hex};
use crate::scene::Scene;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::facts::{Figure, PNG_SIGNATURE, Rgb};
use piecewise_runtime::notation::printable;
use piecewise_runtime::{Cell, Description};

/// The pictures of one page, which share the drawings that recur.
pub struct Gallery<'a> {
    pub game: &'a Description,
    /// Each shared drawing with its number.
    symbols: HashMap<String, usize>,
    /// The picture that is being drawn.
    elements: String,
}

impl<'a> Gallery<'a> {
    pub fn new(game: &'a Description) -> Self {
        Self { game, symbols: HashMap::new(), elements: String::new() }
    }

    /// A board within a square of `side` pixels.
    pub fn board(&mut self, scene: &Scene, side: i32, title: &str) -> String {
        self.heat_map(scene, side, title, |_| None)
    }

    /// The same with some cells white, under a colour of an opacity from 0 to 1.
    pub fn heat_map(
        &mut self,
        scene: &Scene,
        side: i32,
        title: &str,
        heat: impl Fn(Cell) -> Option<(Rgb, f64)>,
    ) -> String {
        // Twice the size leaves fine lines whole pixels.
        let grid =
            Grid::new(scene.view, Rect { left: 0, top: 0, width: 2 * side, height: 2 * side }, 36);
        let painter = BoardPainter { game: self.game, scene, grid };
        painter.draw(self, &[]);
        for (cell, (colour, opacity)) in
            self.game.board.cells().filter_map(|cell| Some((cell, heat(cell)?)))
        {
            #[expect(clippy::cast_sign_loss, reason = "an opacity is not negative")]
            let colour = theme::blend(theme::WHITE, colour, (100.0 * opacity) as u16);
            self.fill(grid.place(cell).inset(1, 1), colour);
        }
        painter.labels(self, 22);
        self.finish(grid.whole(), 2, title)
    }

    pub fn piece(&mut self, of: Occupant, side: i32) -> String {
        let place = Rect { left: 0, top: 0, width: side, height: side };
        self.rounded(place, 6, theme::WOOD[0]);
        Easel::piece(self, place, self.game, of);
        self.finish(place, 1, self.game.piece_name(of.piece))
    }

    /// One of the marks, on a cell.
    pub fn sign(&mut self, shape: &str) -> String {
        let place = Rect { left: 0, top: 0, width: 28, height: 28 };
        self.fill(place, theme::WOOD[0]);
        self.shape(place, shape);
        self.finish(place, 1, "A mark")
    }

    fn finish(
        &mut self,
        Rect { left, top, width, height }: Rect,
        shrink: i32,
        title: &str,
    ) -> String {
        format!(
            r#"<svg role="img" aria-label="{}" width="{}" height="{}" viewBox="{left} {top} {width} {height}">{}</svg>"#,
            escaped(title),
            width / shrink,
            height / shrink,
            std::mem::take(&mut self.elements)
        )
    }

    /// What the pictures refer to, which goes once into their page.
    pub fn definitions(self) -> String {
        let mut symbols: Vec<(String, usize)> = self.symbols.into_iter().collect();
        symbols.sort_by_key(|&(_, number)| number);
        let mut text = String::from(
            r#"<svg width="0" height="0" style="position:absolute" aria-hidden="true">"#,
        );
        for (drawing, number) in symbols {
            // Each has a gradient of its own.
            let drawing = drawing
                .replace(r#"id="body""#, &format!(r#"id="g{number}""#))
                .replace("url(#body)", &format!("url(#g{number})"));
            let _ = writeln!(text, r#"<symbol id="s{number}" {drawing}</symbol>"#);
        }
        text + "</svg>\n"
    }
}

impl Easel for Gallery<'_> {
    fn fill(&mut self, Rect { left, top, width, height }: Rect, colour: Rgb) {
        let _ = write!(
            self.elements,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{}"/>"#,
            hex(colour)
        );
    }

    fn vector(
        &mut self,
        Rect { left, top, width, height }: Rect,
        (across, down): (i32, i32),
        elements: &str,
    ) {
        let next = self.symbols.len();
        let number = *self
            .symbols
            .entry(format!(r#"viewBox="0 0 {across} {down}">{elements}"#))
            .or_insert(next);
        let _ = write!(
            self.elements,
            r##"<use href="#s{number}" x="{left}" y="{top}" width="{width}" height="{height}"/>"##
        );
    }

    fn piece(&mut self, place: Rect, game: &Description, of: Occupant) {
        let portrait = Portrait::new(game, of, false, true);
        let drawing = if let Figure::Picture(index) = game.look(of).figure {
            // As an image, an author's SVG can run no script.
            let bytes = &game.pictures[usize::from(index)];
            let kind = if bytes.starts_with(PNG_SIGNATURE) { "png" } else { "svg+xml" };
            let data = BASE64_STANDARD.encode(bytes);
            format!(
                r#"<image x="6" y="6" width="88" height="88" href="data:image/{kind};base64,{data}"/>"#
            )
        } else {
            portrait::piece(&portrait, &lettering)
        };
        self.shape(place, &(drawing + &portrait::distinctions(&portrait, &lettering)));
    }

    fn label(&mut self, place: Rect, size: i32, colour: Rgb, text: &str) {
        let (x, y) = place.centre();
        let _ = write!(
            self.elements,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}" text-anchor="middle" dominant-baseline="central">{}</text>"#,
            hex(colour),
            escaped(text)
        );
    }
}

fn lettering(text: &str, ink: &str, Frame { middle: (x, y), width, height }: Frame) -> String {
    let length = f32::from(unicode_width::UnicodeWidthStr::width(text).clamp(1, 16) as u8);
    let size = (height * if text.is_ascii() { 1.3 } else { 1.0 })
        .min(width / length * if text.is_ascii() { 1.4 } else { 2.0 });
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" fill="{ink}" text-anchor="middle" dominant-baseline="central">{}</text>"#,
        escaped(text)
    )
}

/// `text` as it may stand between tags, or in a quoted attribute.
pub fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}
