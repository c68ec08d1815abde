//! The outlines of a symbol's letters.

use ttf_parser::{Face, OutlineBuilder};

use super::fonts;
use crate::picture::portrait::Frame;

/// `symbol` as an SVG path, or nothing if no font has all its characters.
pub(super) fn outlines(symbol: &str, ink: &str, frame: Frame) -> String {
    fonts::with_face(symbol, |face| trace(face, symbol, ink, frame)).flatten().unwrap_or_default()
}

fn trace(face: &Face, symbol: &str, ink: &str, frame: Frame) -> Option<String> {
    let mut path = Path { steps: Vec::new(), advance: 0.0 };
    let [mut left, mut right, mut bottom, mut top] = [f32::MAX, f32::MIN, f32::MAX, f32::MIN];
    for character in symbol.chars() {
        let glyph = face.glyph_index(character)?;
        if let Some(bounds) = face.outline_glyph(glyph, &mut path) {
            left = left.min(path.advance + f32::from(bounds.x_min));
            right = right.max(path.advance + f32::from(bounds.x_max));
            (bottom, top) = (bottom.min(bounds.y_min.into()), top.max(bounds.y_max.into()));
        }
        path.advance += f32::from(face.glyph_hor_advance(glyph)?);
    }
    // A small letter stays smaller than a capital.
    let capital = f32::from(face.units_per_em()) * 0.73;
    let scale = (frame.width / (right - left)).min(frame.height / (top - bottom).max(capital));
    let (x, y) = (
        frame.middle.0 - scale * f32::midpoint(left, right),
        frame.middle.1 + scale * f32::midpoint(bottom, top),
    );
    let steps = Some(path.steps.concat()).filter(|steps| !steps.is_empty())?;
    Some(format!(
        r#"<path transform="matrix({scale} 0 0 -{scale} {x} {y})" fill="{ink}" d="{steps}"/>"#
    ))
}

struct Path {
    steps: Vec<String>,
    /// How far right the current letter starts.
    advance: f32,
}

impl Path {
    fn step(&mut self, verb: char, points: &[(f32, f32)]) {
        self.steps.push(verb.into());
        self.steps.extend(points.iter().map(|(x, y)| format!("{} {y} ", x + self.advance)));
    }
}

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.step('Z', &[]);
    }
}
