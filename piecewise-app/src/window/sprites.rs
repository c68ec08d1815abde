//! Draws shapes and pieces smoothly, and keeps them for the next frame.

use std::collections::HashMap;

use fltk::image::{PngImage, SvgImage};
use fltk::prelude::ImageExt;

use super::fonts;
use super::lettering::outlines;
use crate::picture::geometry::Rect;
use crate::picture::portrait::{self, Portrait};
use piecewise_runtime::Description;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::facts::{Figure, PNG_SIGNATURE};

/// Resizing the window makes new sprites all the time.
const MOST_SPRITES: usize = 600;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Shape(String),
    Piece(Portrait),
    Distinctions(Portrait),
}

/// Draws itself in the middle of a rectangle.
type Sprite = Box<dyn FnMut(Rect)>;

#[derive(Default)]
pub(super) struct Sprites {
    made: HashMap<(Subject, i32, i32), Option<Sprite>>,
    /// The session's edition, since an author's pictures are known only by number.
    edition: u32,
}

impl Sprites {
    pub fn begin_frame(&mut self, edition: u32) {
        if std::mem::replace(&mut self.edition, edition) != edition
            || self.made.len() > MOST_SPRITES
        {
            self.made.clear();
        }
    }

    /// Draws SVG elements whose picture is so many units across and down.
    pub fn shape(&mut self, place: Rect, units: (i32, i32), elements: &str) {
        self.draw(place, Subject::Shape(elements.into()), || vector(place, units, elements));
    }

    /// Draws a piece. Returns its symbol if that is still to be written on it, for want of outlines.
    pub fn piece<'a>(
        &mut self,
        place: Rect,
        game: &'a Description,
        of: Occupant,
        is_flipped: bool,
    ) -> Option<&'a str> {
        let (look, symbol) = (game.look(of), game.pieces[usize::from(of.piece)].symbol());
        let has_glyph =
            game.scenery.glyph(of).is_some_and(|glyph| fonts::can_write(&glyph.to_string()));
        let portrait = Portrait::new(game, of, is_flipped, has_glyph);
        self.draw(place, Subject::Piece(portrait.clone()), || {
            let own = match look.figure {
                Figure::Picture(index) => picture(
                    place.inset(place.width / 16, place.height / 16),
                    &game.pictures[usize::from(index)],
                ),
                _ => None,
            };
            own.or_else(|| vector(place, (100, 100), &portrait::piece(&portrait, &outlines)))
        });
        self.draw(place, Subject::Distinctions(portrait.clone()), || {
            vector(
                place,
                (100, 100),
                Some(&portrait::distinctions(&portrait, &outlines)).filter(|it| !it.is_empty())?,
            )
        });
        (matches!(look.figure, Figure::Letter | Figure::Wedge | Figure::PaleDisc)
            && portrait.glyph.is_none()
            && !fonts::can_write(symbol))
        .then_some(symbol)
    }

    fn draw(&mut self, place: Rect, subject: Subject, make: impl FnOnce() -> Option<Sprite>) {
        if place.width > 1
            && place.height > 1
            && let Some(sprite) =
                self.made.entry((subject, place.width, place.height)).or_insert_with(make)
        {
            sprite(place);
        }
    }
}

fn vector(place: Rect, (across, down): (i32, i32), elements: &str) -> Option<Sprite> {
    let Rect { width, height, .. } = place;
    let svg = format!(
        r#"<svg width="{width}" height="{height}" viewBox="0 0 {across} {down}">{elements}</svg>"#
    );
    fitted(SvgImage::from_data(&svg).ok()?, place)
}

fn picture(place: Rect, bytes: &[u8]) -> Option<Sprite> {
    if bytes.starts_with(PNG_SIGNATURE) {
        fitted(PngImage::from_data(bytes).ok()?, place)
    } else {
        fitted(SvgImage::from_data(&String::from_utf8_lossy(bytes)).ok()?, place)
    }
}

fn fitted(mut image: impl ImageExt + 'static, place: Rect) -> Option<Sprite> {
    if image.w() <= 0 || image.h() <= 0 {
        return None;
    }
    image.scale(place.width, place.height, true, true);
    Some(Box::new(move |place| {
        let Rect { left, top, width, height } = Rect::about(place.centre(), image.w(), image.h());
        image.draw(left, top, width, height);
    }))
}
