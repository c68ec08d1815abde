//! What the keys of a piece say.

use super::blocks::entries;
use super::keys::DESCRIPTOR;
use super::looks;
use super::notation::{Descriptor, Notation};
use super::outline::Block;
use super::phrase::{Phrase, Read};
use super::tree::{Castling, Piece, Place, Promotion, Spanned, Stride};
use crate::diagnostic::{Code, Diagnostic, Report};

pub fn read(block: &Block, report: &mut Report) -> Option<Piece> {
    let mut piece = Piece { doc: block.doc.clone(), ..Piece::named(block.name.clone()?) };
    let mut faults = Vec::new();
    let is_whole = entries(block, report, |key, index, phrase| {
        match key {
            "owner" => piece.owners = Some(phrase.like("White, Black").names("a player's name")?),
            "symbol" => {
                let text = phrase.like("K").text()?;
                piece.symbol = Some(text.map_or_else(|| phrase.name("a letter or a string"), Ok)?);
                piece.is_symbol_inherited = block.entries[index].is_inherited;
            }
            "tags" => piece.tags = phrase.like("P, light").names("a word")?,
            "place" => {
                let options =
                    [("any_empty_cell", Place::EmptyCell), ("any_non_full_column", Place::Column)];
                piece.place =
                    Some(Spanned { value: phrase.choice(&options)?, span: phrase.span() });
            }
            "moves" | "also" => {
                let text = phrase.like("\"n+; 1X\"").string("move notation")?;
                match Notation::parse(&text.value, text.span.start) {
                    Ok(notation) => piece.notation.extend(notation),
                    Err(found) => faults.extend(
                        found.into_iter().map(|fault| fault.into_diagnostic(phrase.path())),
                    ),
                }
            }
            DESCRIPTOR => {
                let word = phrase.name("a descriptor")?;
                if let Some(descriptor) = Descriptor::named(&word.value) {
                    if !matches!(descriptor, Descriptor::Adds(_)) && !piece.moves.is_empty() {
                        let message =
                            "this descriptor changes notation, and cannot change a `move` line";
                        let fault = Diagnostic::new(
                            Code::InvalidNotation,
                            block.path(),
                            word.span,
                            message,
                        );
                        faults.push(fault.help("give the piece's moves with `moves:`"));
                    }
                    descriptor.apply(&mut piece.notation, word.span);
                }
            }
            "move" => {
                piece.moves.push(stride(phrase.like("diagonal forward 1 if empty"), "empty")?);
            }
            "capture" => {
                piece.captures.push(stride(phrase.like("diagonal forward 2 if enemy"), "enemy")?);
            }
            "image" => piece.images = looks::images(phrase)?,
            "color" => piece.colour = Some(looks::colour(phrase)?),
            "castle" => {
                let distance = phrase.like("2 with Rook").number("a distance")?;
                phrase.keyword("with")?;
                let partners = phrase.names("a piece's name")?;
                piece.castling =
                    Some(Spanned { value: Castling { distance, partners }, span: phrase.span() });
            }
            _ => piece.promotion = Some(Spanned { value: promotion(phrase)?, span: phrase.key() }),
        }
        Ok(())
    });
    piece.is_damaged = !is_whole || !faults.is_empty();
    report.extend(faults);
    Some(piece)
}

fn stride(phrase: &mut Phrase, condition: &'static str) -> Read<Spanned<Stride>> {
    if let Some(text) = phrase.text()? {
        let fault = Diagnostic::new(
            Code::Syntax,
            phrase.path(),
            text.span,
            "notation belongs to the key `moves`",
        );
        return Err(fault.help("write `moves:` before it").into());
    }
    phrase.keyword("diagonal")?;
    let is_forward_only = phrase.choice(&[("forward", true), ("any", false)])?;
    let distance = phrase.number("a distance")?;
    phrase.keyword("if")?;
    phrase.keyword(condition)?;
    Ok(Spanned { value: Stride { is_forward_only, distance }, span: phrase.span() })
}

fn promotion(phrase: &mut Phrase) -> Read<Promotion> {
    phrase.like("back_rank -> Queen, Knight").keyword("back_rank")?;
    phrase.arrow()?;
    if !phrase.accept_all(&["own", "piece"]) {
        return Ok(Promotion::To(phrase.names("a piece's name")?));
    }
    let mut excluded = Vec::new();
    while phrase.accept(&["not"]) {
        excluded.push(phrase.name("`royal`, or a piece's name, symbol or tag")?);
    }
    Ok(Promotion::ToAnyBut(excluded))
}
