//! The `looks` block, which says how the board is drawn.

use piecewise_runtime::facts::{BoardStyle, Figure, Rgb};
use piecewise_runtime::notation::quoted;

use super::logic::{self, Set};
use super::looks::{FIGURES, colour};
use super::phrase::{Phrase, Read};
use super::tree::{Name, Spanned};

pub const KEYS: &[&str] =
    &["style", "color", "line", "dots", "river", "tint", "dim", "border", "pieces", "glyphs"];
pub const REPEATING: &[&str] = &["line", "tint", "glyphs"];

#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub style: Option<BoardStyle>,
    pub colour: Option<Rgb>,
    /// For the pieces that have no `image`.
    pub figure: Option<Figure>,
    /// Each with whether it is inherited.
    pub features: Vec<(Feature, bool)>,
}

/// A part of the picture that names cells or pieces.
#[derive(Clone, Debug)]
pub enum Feature {
    Line(Spanned<Vec<Name>>),
    Dots(Set),
    /// After this rank.
    River(Spanned<i32>),
    Tint(Rgb, Set),
    /// The cells that this set of `memory` lacks.
    Dim(Name),
    Border(Set),
    /// One for all the piece's owners, or one for each.
    Glyphs(Name, Spanned<Vec<char>>),
}

impl Feature {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Dots(_) => "dots",
            Self::River(_) => "river",
            Self::Tint(..) => "tint",
            Self::Dim(_) => "dim",
            Self::Border(_) => "border",
            Self::Glyphs(..) => "glyphs",
        }
    }
}

pub fn read(key: &str, is_inherited: bool, phrase: &mut Phrase, looks: &mut Looks) -> Read<()> {
    let mut add = |feature| looks.features.push((feature, is_inherited));
    match key {
        "style" => {
            looks.style = Some(phrase.choice(&[
                ("chequered", BoardStyle::Chequered),
                ("checkered", BoardStyle::Chequered),
                ("plain", BoardStyle::Plain),
                ("intersections", BoardStyle::Intersections),
            ])?);
        }
        "color" => looks.colour = Some(colour(phrase)?),
        "pieces" => looks.figure = Some(phrase.choice(&FIGURES)?),
        "dots" => add(Feature::Dots(logic::set(phrase.like("c3, g3, e5"))?)),
        "border" => add(Feature::Border(logic::set(phrase.like("rank 1, back_rank"))?)),
        "dim" => {
            phrase.like("outside undecided").keyword("outside")?;
            add(Feature::Dim(phrase.name("a name from `memory`")?));
        }
        "river" => {
            phrase.like("after rank 5").keyword("after")?;
            phrase.keyword("rank")?;
            add(Feature::River(phrase.number("a rank's number")?));
        }
        "tint" => {
            let colour = colour(phrase)?;
            phrase.like("yellow on d4, e4").keyword("on")?;
            add(Feature::Tint(colour, logic::set(phrase)?));
        }
        _ => loop {
            add(if key == "line" {
                let cells = |phrase: &mut Phrase| phrase.words("a cell");
                Feature::Line(phrase.like("d1 f3, f1 d3").spanning(cells)?)
            } else {
                let piece = phrase.like("King \"王\", Rook \"飛\"").name("a piece's name")?;
                Feature::Glyphs(piece, phrase.spanning(glyphs)?)
            });
            if !phrase.accept(&[","]) {
                break;
            }
        },
    }
    Ok(())
}

fn glyphs(phrase: &mut Phrase) -> Read<Vec<char>> {
    let mut glyphs = Vec::new();
    while let Some(text) = phrase.text()? {
        let mut characters = text.value.chars();
        match (characters.next(), characters.next()) {
            (Some(glyph), None) if !glyph.is_control() && !glyph.is_whitespace() => {
                glyphs.push(glyph);
            }
            _ => {
                let message = format!("{} is not one visible character", quoted(&text.value));
                return Err(phrase.fault(text.span, &message));
            }
        }
    }
    if glyphs.is_empty() { Err(phrase.expected("a character in quotes")) } else { Ok(glyphs) }
}
