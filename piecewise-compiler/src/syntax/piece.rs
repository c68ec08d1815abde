//! What the keys of a piece say.

use super::abilities::{self, Abilities, Clauses, MoveLine, Source};
use super::blocks::entries;
use super::grammar::Rule;
use super::keys::DESCRIPTOR;
use super::notation::{Descriptor, Notation};
use super::outline::{Block, Entry, Token};
use super::phrase::{Phrase, Read};
use super::tree::{Castling, CastlingReach, Name, Piece, Place, Promotion, Spanned, Stride};
use super::{logic, looks};
use crate::diagnostic::{Code, Diagnostic, Report};

pub fn read(block: &Block, declared: &[String], report: &mut Report) -> Option<Piece> {
    let has_key = |key: &&str| block.entries.iter().any(|entry| entry.has_key(key));
    let mut piece = Piece {
        doc: block.doc.clone(),
        discards_inherited: block.discards_inherited
            && !["moves", "move", "place"].iter().any(has_key),
        ..Piece::named(block.name.clone()?)
    };
    let mut faults = Vec::new();
    let is_whole = entries(block, declared, report, |key, index, phrase| {
        match key {
            "owner" => piece.owners = Some(phrase.like("White, Black").names("a player's name")?),
            "symbol" => {
                let text = phrase.like("K").text()?;
                piece.symbol = Some(text.map_or_else(|| phrase.name("a letter or a string"), Ok)?);
                piece.is_symbol_inherited = block.entries[index].is_inherited;
            }
            "demote" => piece.demotion = Some(phrase.like("Pawn").name("a piece's name")?),
            "tags" => piece.tags.extend(phrase.like("P, light").names("a word")?),
            "progress" => {
                piece.always_progresses =
                    Some(phrase.choice(&[("always", true), ("promotion", false)])?);
            }
            "place" => place(phrase, &mut piece)?,
            "moves" | "also" => moves(phrase, &mut piece, &mut faults)?,
            DESCRIPTOR => describe(&phrase.name("a descriptor")?, &mut piece, block)?,
            "move" => {
                piece.moves.push(stride(phrase.like("diagonal forward 1 if empty"), "empty")?);
            }
            "capture" => {
                piece.captures.push(stride(phrase.like("diagonal forward 2 if enemy"), "enemy")?);
            }
            "image" => piece.images = looks::images(phrase)?,
            "color" => piece.colour = Some(looks::colour(phrase)?),
            "castle" => {
                piece.castlings.push(Spanned { value: castling(phrase)?, span: phrase.span() });
            }
            "promote" => promotion(phrase, &mut piece)?,
            _ => limit(key, phrase, &mut piece.abilities)?,
        }
        Ok(())
    });
    piece.is_damaged = !is_whole || !faults.is_empty();
    report.extend(faults);
    Some(piece)
}

fn limit(key: &str, phrase: &mut Phrase, abilities: &mut Abilities) -> Read<()> {
    match key {
        "immune_to" => abilities.immune_to = Some(logic::set(phrase.like("piece not royal"))?),
        "zone" => {
            let cells = logic::set(phrase.like("within 1 stops enemy piece"))?;
            phrase.keyword("stops")?;
            abilities.zone = Some((cells, logic::set(phrase)?));
        }
        "require" => {
            let value = logic::claim(phrase.like("no enemy piece attacking self"))?;
            abilities.requirements.push(Spanned { value, span: phrase.span() });
        }
        "keeps_to" => abilities.keeps_to.push(logic::set(phrase.like("edge"))?),
        "enters_behind" => {
            abilities.enters_behind = Some(logic::set(phrase.like("unmoved piece on rank 1"))?);
        }
        "worth" => abilities.worth = Some(phrase.like("3").number("a number")?),
        _ => abilities.in_hand = Some(phrase.like("1").number("a number")?),
    }
    Ok(())
}

fn place(phrase: &mut Phrase, piece: &mut Piece) -> Read<()> {
    let is_dropped = phrase.like("any_empty_cell").accept(&["any_non_full_column"]);
    let is_classic = is_dropped || phrase.accept(&["any_empty_cell"]);
    let cells = (!is_classic).then(|| logic::set(phrase)).transpose()?;
    let clauses = abilities::clauses(phrase)?;
    if let (Some(_), Some(second)) = (&cells, &clauses.to) {
        return Err(phrase.fault(second.span, "the line has already said where"));
    }
    piece.abilities.placing = Clauses { to: cells.or(clauses.to), ..clauses };
    piece.place = Some(Spanned {
        value: if is_dropped { Place::Column } else { Place::EmptyCell },
        span: phrase.span(),
    });
    Ok(())
}

/// Every fault in the notation goes to `faults`.
fn moves(phrase: &mut Phrase, piece: &mut Piece, faults: &mut Vec<Diagnostic>) -> Read<()> {
    let is_quoted =
        phrase.like("\"n+; 1X\"").rest().first().is_some_and(|token| token.rule == Rule::text);
    let source = if is_quoted {
        let text = phrase.string("move notation")?;
        Source::Notation(Notation::parse(&text.value, text.span.start).unwrap_or_else(|found| {
            faults.extend(found.into_iter().map(|fault| fault.into_diagnostic(phrase.path())));
            Notation::default()
        }))
    } else if phrase.takes("betza") {
        let text = phrase.like("betza \"RN\"").string("Betza's notation")?;
        Source::Notation(
            Notation::of_betza(&text.value, text.span)
                .map_err(|fault| fault.into_diagnostic(phrase.path()))?,
        )
    } else {
        abilities::source(phrase)?
    };
    match (source, abilities::clauses(phrase)?) {
        (Source::Notation(notation), clauses) if clauses.is_empty() => {
            piece.notation.extend(notation);
        }
        (source, clauses) => {
            if let Source::Notation(notation) = &source {
                piece.notation.royal_mark = piece.notation.royal_mark.or(notation.royal_mark);
            }
            piece
                .abilities
                .powers
                .push(Spanned { value: MoveLine { source, clauses }, span: phrase.span() });
        }
    }
    Ok(())
}

fn describe(word: &Name, piece: &mut Piece, block: &Block) -> Read<()> {
    match Descriptor::named(&word.value) {
        Some(Descriptor::Lines(lines)) => {
            for (key, value) in lines {
                let token = |text: &str| {
                    let rule = if text.starts_with('"') { Rule::text } else { Rule::word };
                    Token { rule, text: text.into(), span: word.span }
                };
                let entry = Entry::new(token(key), value.split(' ').map(token).collect());
                let phrase = &mut Phrase::new(&entry, block.path());
                match *key {
                    "tags" => piece.tags.extend(phrase.names("a word")?),
                    "also" => moves(phrase, piece, &mut Vec::new())?,
                    _ => limit(key, phrase, &mut piece.abilities)?,
                }
            }
        }
        Some(descriptor @ Descriptor::Adds(_)) => {
            descriptor.apply(&mut piece.notation, word.span);
        }
        Some(descriptor) if piece.moves.is_empty() => {
            let mut changes = descriptor.apply(&mut piece.notation, word.span);
            for power in &mut piece.abilities.powers {
                if let Source::Notation(notation) = &mut power.value.source {
                    changes |= descriptor.apply(notation, word.span);
                }
            }
            piece.idle_descriptors.extend((!changes).then(|| word.clone()));
        }
        _ => {
            let message = "this descriptor changes notation, and cannot change a `move` line";
            let fault = Diagnostic::new(Code::InvalidNotation, block.path(), word.span, message);
            return Err(fault.help("give the piece's moves with `moves:`").into());
        }
    }
    Ok(())
}

fn castling(phrase: &mut Phrase) -> Read<Castling> {
    let side = |phrase: &mut Phrase| {
        [false, true]
            .into_iter()
            .find(|&right| phrase.accept(&[if right { "right" } else { "left" }]))
    };
    let (reach, goes_right) = if let Some(right) = side(phrase) {
        phrase.like("right to g with Rook").keyword("to")?;
        let file = phrase.letter("the letter of a file")?;
        (phrase.spanned(CastlingReach::File(file)), Some(right))
    } else {
        let distance = phrase.like("2 with Rook").number("a distance")?;
        (phrase.spanned(CastlingReach::Distance(distance.value)), side(phrase))
    };
    phrase.keyword("with")?;
    let partners = phrase.names("a piece's name")?;
    let condition = phrase.accept(&["if"]).then(|| logic::claim(phrase)).transpose()?;
    Ok(Castling { reach, goes_right, partners, condition })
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

fn promotion(phrase: &mut Phrase, piece: &mut Piece) -> Read<()> {
    piece.promotes_on_leaving = phrase.accept_all(&["from", "or", "to"]);
    let is_far_row = phrase.like("back_rank -> Queen, Knight").sees(1, &["->", "→"])
        && phrase.accept(&["back_rank"]);
    piece.promotion_zone = (!is_far_row).then(|| logic::set(phrase)).transpose()?;
    phrase.arrow()?;
    let value = if phrase.accept_all(&["own", "piece"]) {
        let mut excluded = Vec::new();
        while phrase.accept(&["not"]) {
            excluded.push(phrase.name("`royal`, or a piece's name, symbol or tag")?);
        }
        Promotion::ToAnyBut(excluded)
    } else {
        Promotion::To(phrase.names("a piece's name")?)
    };
    piece.promotes_across = phrase.accept_all(&["of", "any", "army"]);
    if phrase.accept(&["optionally"]) {
        let forced = phrase.accept(&["except"]).then(|| logic::set(phrase)).transpose()?;
        (piece.may_decline_promotion, piece.forced_zone) = (true, forced);
    }
    piece.promotion = Some(Spanned { value, span: phrase.key() });
    Ok(())
}
