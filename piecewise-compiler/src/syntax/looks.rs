//! The keys `color` and `image`, and the files that `image` names.

use piecewise_runtime::facts::{Figure, PNG_SIGNATURE, Rgb};
use piecewise_runtime::notation::quoted;
use piecewise_runtime::text::Text;

use super::phrase::{Phrase, Read};
use super::tree::{Game, Image, Spanned};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::Sources;

/// Shades that show on every board. Players take them in this order unless their names choose.
pub const COLOURS: [(&str, Rgb); 12] = [
    ("white", [0xfa, 0xf6, 0xec]),
    ("black", [0x2e, 0x2b, 0x2b]),
    ("red", [0xd6, 0x3c, 0x34]),
    ("blue", [0x2f, 0x74, 0xd0]),
    ("yellow", [0xf6, 0xc9, 0x2e]),
    ("green", [0x36, 0x9b, 0x54]),
    ("purple", [0x8a, 0x52, 0xc4]),
    ("orange", [0xee, 0x85, 0x22]),
    ("pink", [0xf0, 0x8f, 0xb8]),
    ("brown", [0x7b, 0x4a, 0x2b]),
    ("grey", [0x8d, 0x92, 0x99]),
    ("gray", [0x8d, 0x92, 0x99]),
];

pub const FIGURES: [(&str, Figure); 15] = [
    ("king", Figure::King),
    ("queen", Figure::Queen),
    ("rook", Figure::Rook),
    ("bishop", Figure::Bishop),
    ("knight", Figure::Knight),
    ("pawn", Figure::Pawn),
    ("disc", Figure::Disc),
    ("crowned_disc", Figure::Crowned),
    ("cross", Figure::Cross),
    ("nought", Figure::Nought),
    ("stone", Figure::Stone),
    ("duck", Figure::Duck),
    ("wedge", Figure::Wedge),
    ("pale_disc", Figure::PaleDisc),
    ("letter", Figure::Letter),
];

const MAX_PICTURE_BYTES: usize = 8 << 20;
const MAX_PNG_SIDE: u32 = 4096;

pub fn colour(phrase: &mut Phrase) -> Read<Rgb> {
    let Some(text) = phrase.like("\"#2f74d0\"").text()? else { return phrase.choice(&COLOURS) };
    let named = COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.value.trim()));
    named.map(|&(_, colour)| colour).or_else(|| hexadecimal(text.value.trim())).ok_or_else(|| {
        let message = format!("{} is not a colour", quoted(&text.value));
        let fault = Diagnostic::new(Code::Syntax, phrase.path(), text.span, message);
        fault.help("give a word such as `blue`, or red, green and blue as in `\"#2f74d0\"`").into()
    })
}

fn hexadecimal(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match *digits.collect::<Option<Vec<u8>>>()? {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 17)),
        ref digits @ [_, _, _, _, _, _] => {
            Some([0, 2, 4].map(|at| digits[at] << 4 | digits[at + 1]))
        }
        _ => None,
    }
}

pub fn images(phrase: &mut Phrase) -> Read<Vec<Spanned<Image>>> {
    let mut images = Vec::new();
    while images.is_empty() || phrase.accept(&[","]) {
        let image = match phrase.like("\"wizard.svg\"").text()? {
            Some(path) => Image::File(path.value),
            None => Image::Figure(phrase.choice(&FIGURES)?),
        };
        images.push(phrase.spanned(image));
    }
    Ok(images)
}

/// Reads each file that an `image` line names, from beside the file that holds the line.
pub fn load_pictures(game: &mut Game, sources: &mut Sources, report: &mut Report) {
    let mut room = MAX_PICTURE_BYTES;
    for piece in &mut game.pieces {
        for image in &mut piece.images {
            let Image::File(name) = &image.value else { continue };
            let path = sources.attach(name, image.span);
            let read = if sources.is_alone {
                Err("a game that comes as text can name no file".into())
            } else {
                sources.read_bytes(&path).map_err(|fault| fault.message).and_then(picture)
            };
            let loaded = read.and_then(|bytes| {
                if let Some(index) = game.pictures.iter().position(|other| *other == bytes) {
                    return Ok(index);
                }
                room = (room.checked_sub(bytes.len()))
                    .ok_or("the game's images are past the limit of 8 MiB in all")?;
                game.pictures.push(bytes);
                Ok(game.pictures.len() - 1)
            });
            match loaded {
                Ok(index) => image.value = Image::Figure(Figure::Picture(index as u16)),
                Err(cause) if let Some(lost) = &mut sources.lost_images => {
                    let (name, piece) = (quoted(name), &piece.name.value);
                    lost.push(format!(
                        "cannot use {name}, so the {piece} has its usual look: {cause}"
                    ));
                }
                Err(cause) => report.add(Diagnostic::new(
                    Code::InvalidImage,
                    format!("pieces.{}.image", piece.name.value),
                    image.span,
                    format!("cannot use {}: {cause}", quoted(name)),
                )),
            }
        }
    }
}

const SHAPES: [&str; 6] = ["path", "rect", "circle", "ellipse", "poly", "line"];

/// A PNG file as it is, or an SVG file in UTF-8.
fn picture(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if bytes.starts_with(PNG_SIGNATURE) {
        let side = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        let fits = |at| side(at).is_some_and(|side| (1..=MAX_PNG_SIDE).contains(&side));
        if !bytes.windows(4).any(|chunk| chunk == b"IEND") {
            return Err("the PNG file is cut short".into());
        } else if !fits(16) || !fits(20) {
            return Err(format!("a PNG image can have at most {MAX_PNG_SIDE} pixels a side"));
        }
        return Ok(bytes);
    }
    let text = Text::new(&bytes[..]).flatten().collect::<String>();
    match text.find("<svg") {
        Some(_)
            if text.contains("</svg")
                && SHAPES.iter().all(|shape| !text.contains(&format!("<{shape}"))) =>
        {
            Err("the SVG file has no shapes, and text is not drawn".into())
        }
        Some(start) if text[start..].contains("</svg") && !text.contains('\0') => {
            Ok(text[start..].into())
        }
        Some(_) => Err("the SVG file is empty or cut short".into()),
        None => Err("it is neither SVG nor PNG".into()),
    }
}
