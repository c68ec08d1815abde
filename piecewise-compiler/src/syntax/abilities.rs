//! The parts of a piece's lines that are more than notation.

use super::logic::{self, Claim, Effect, Set};
use super::notation::Notation;
use super::phrase::{Phrase, Read};
use super::tree::Spanned;
use crate::span::Span;

#[derive(Clone, Debug, Default)]
pub struct Abilities {
    pub powers: Vec<Spanned<MoveLine>>,
    pub placing: Clauses,
    pub in_hand: Option<Spanned<i32>>,
    pub enters_behind: Option<Set>,
    pub immune_to: Option<Set>,
    /// Cells, and the pieces that they stop.
    pub zone: Option<(Set, Set)>,
    pub requirements: Vec<Spanned<Claim>>,
    pub keeps_to: Vec<Set>,
    pub worth: Option<Spanned<i32>>,
}

#[derive(Clone, Debug)]
pub struct MoveLine {
    pub source: Source,
    pub clauses: Clauses,
}

#[derive(Clone, Debug)]
pub enum Source {
    Notation(Notation),
    Anywhere,
    Through(Spanned<Notation>),
    Like { lenders: Lenders, is_basic: bool },
}

#[derive(Clone, Debug)]
pub enum Lenders {
    Pieces(Set),
    /// Whether it is `own`, if the line says whose.
    LastMoved(Option<bool>),
}

#[derive(Clone, Debug, Default)]
pub struct Clauses {
    pub to: Option<Set>,
    pub before: Option<Claim>,
    pub after: Option<Claim>,
    pub effects: Vec<Spanned<Effect>>,
    /// The words `unless checkmate`.
    pub never_mates: Option<Span>,
}

impl Clauses {
    pub fn is_empty(&self) -> bool {
        self.to.is_none()
            && self.before.is_none()
            && self.after.is_none()
            && self.effects.is_empty()
            && self.never_mates.is_none()
    }
}

/// The start of a `moves` line that is not in quotes.
pub fn source(phrase: &mut Phrase) -> Read<Source> {
    if phrase.accept(&["anywhere"]) {
        return Ok(Source::Anywhere);
    } else if phrase.accept(&["through"]) {
        return logic::notation(phrase.like("through \"3+\"")).map(Source::Through);
    } else if !phrase.accept(&["like"]) {
        return Err(
            phrase.expected("move notation in quotes, `betza`, `anywhere`, `through` or `like`")
        );
    }
    let is_basic = phrase.like("like own piece at \"1*\"").takes("basic");
    let lenders = match [("own", true), ("enemy", false)]
        .into_iter()
        .find(|(word, _)| phrase.accept_all(&[word, "last_moved"]))
    {
        Some((_, is_own)) => Lenders::LastMoved(Some(is_own)),
        None if phrase.takes("last_moved") => Lenders::LastMoved(None),
        None => Lenders::Pieces(logic::set(phrase)?),
    };
    Ok(Source::Like { lenders, is_basic })
}

pub fn clauses(phrase: &mut Phrase) -> Read<Clauses> {
    let mut clauses = Clauses {
        to: phrase.accept(&["to"]).then(|| logic::set(phrase)).transpose()?,
        before: phrase.accept(&["if"]).then(|| logic::claim(phrase)).transpose()?,
        after: phrase.accept(&["provided"]).then(|| logic::claim(phrase)).transpose()?,
        effects: Vec::new(),
        never_mates: None,
    };
    while phrase.accept(&["then"]) {
        clauses.effects.push(phrase.spanning(super::effects::effect)?);
    }
    if phrase.sees(0, &["unless"]) {
        let words = phrase.spanning(|phrase| {
            phrase.keyword("unless").and_then(|()| phrase.keyword("checkmate"))
        })?;
        clauses.never_mates = Some(words.span);
    }
    match phrase.rest().first() {
        Some(next) if phrase.sees(0, &["to", "if", "provided"]) => {
            let fault = phrase.fault(next.span, "this clause is out of order");
            Err(fault
                .help("write `to`, `if`, `provided` and `then` in that order, each once")
                .into())
        }
        _ => Ok(clauses),
    }
}
