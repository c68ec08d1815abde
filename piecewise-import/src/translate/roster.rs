//! Which types of piece can ever be in play, who can own each, and what it is called.

use std::collections::BTreeSet;

use piecewise_compiler::betza::{self, Atom};

use super::{misread, sided};
use crate::Refusal;
use crate::setup::{Guise, Setup};
use crate::types::{self, Type};
use crate::variant::Variant;

pub struct Member {
    pub guise: Guise,
    /// The type whose moves and options it has.
    pub kind: Type,
    pub name: String,
    pub symbol: String,
    pub owners: [bool; 2],
    /// Its moves, in Betza's notation and as atoms.
    pub betza: String,
    pub atoms: Vec<Atom>,
    /// The piece of the library that has just those.
    pub model: Option<&'static str>,
}

fn kind_of(variant: &Variant, guise: Guise) -> Type {
    match guise {
        Guise::Plain(kind) | Guise::Renewed(kind) => kind,
        Guise::Promoted(kind) => variant.promoted[&kind],
    }
}

/// What `kind` can become as a pawn does: by a choice, on reaching the region.
pub fn choices(variant: &Variant, kind: Type, side: usize) -> Option<Vec<Guise>> {
    let is_pawn =
        kind == Type::PAWN || variant.types(&sided("promotionPawnTypes", side)).contains(&kind);
    let is_marked = variant.flag("capturesToHand") && !variant.flag("dropLoop");
    let types: BTreeSet<Type> =
        variant.types(&sided("promotionPieceTypes", side)).iter().copied().collect();
    let types = types.into_iter().rev().filter(|kind| variant.letters.contains_key(kind));
    is_pawn.then(|| types.map(if is_marked { Guise::Renewed } else { Guise::Plain }).collect())
}

/// What `kind` can become as a piece of shogi does.
pub fn promoted(variant: &Variant, kind: Type) -> Option<Guise> {
    (kind != Type::KING && variant.promoted.contains_key(&kind)).then_some(Guise::Promoted(kind))
}

/// The type as which a piece of `side` goes to the other's hand.
pub fn demoted(variant: &Variant, guise: Guise, side: usize) -> Type {
    match guise {
        _ if variant.flag("dropLoop") => kind_of(variant, guise),
        Guise::Plain(kind) | Guise::Promoted(kind) => kind,
        Guise::Renewed(_) => {
            variant.types(&sided("promotionPawnTypes", side)).first().copied().unwrap_or(Type::PAWN)
        }
    }
}

pub fn gather(variant: &Variant, setup: &Setup) -> Result<Vec<Member>, Refusal> {
    let mut waiting: Vec<(usize, Guise)> = setup.pieces.values().copied().collect();
    for side in 0..2 {
        let is_held = |kind: &&Type| {
            variant.flag("freeDrops") || setup.hands.get(kind).is_some_and(|it| it[side] > 0)
        };
        waiting
            .extend(variant.letters.keys().filter(is_held).map(|&kind| (side, Guise::Plain(kind))));
    }
    let mut found = BTreeSet::new();
    while let Some((side, guise)) = waiting.pop() {
        let kind = kind_of(variant, guise);
        if !found.insert((guise, side)) {
            continue;
        }
        let next =
            choices(variant, kind, side).into_iter().flatten().chain(promoted(variant, kind));
        waiting.extend(next.map(|next| (side, next)));
        if variant.flag("capturesToHand") && kind != Type::KING {
            waiting.push((1 - side, Guise::Plain(demoted(variant, guise, side))));
        }
        waiting.extend((variant.text("flipEnclosedPieces") != "none").then_some((1 - side, guise)));
    }
    let mut roster: Vec<Member> = Vec::new();
    for guise in found.iter().map(|it| it.0).collect::<BTreeSet<_>>() {
        let mut member = member(variant, guise, [0, 1].map(|side| found.contains(&(guise, side))))?;
        if let Guise::Promoted(base) = guise {
            let base = roster
                .iter()
                .find(|it| it.guise == Guise::Plain(base))
                .map_or(&member.name, |it| &it.name);
            member.name = format!("Promoted{base}");
        }
        let is_taken = |name: &str| {
            roster.iter().any(|other| other.name == name)
                || member.kind.is_custom()
                    && variant.letters.keys().any(|it| it.known().is_some_and(|it| it.0 == name))
        };
        if is_taken(&member.name) {
            member.name.extend(member.symbol.matches(char::is_alphabetic));
        }
        roster.push(member);
    }
    Ok(roster)
}

fn member(variant: &Variant, guise: Guise, owners: [bool; 2]) -> Result<Member, Refusal> {
    let (Guise::Plain(lettered) | Guise::Renewed(lettered) | Guise::Promoted(lettered)) = guise;
    let kind = kind_of(variant, guise);
    let refuse = |why: &str| variant.refuse(&kind.key(), why);
    let letter = variant
        .letters
        .get(&lettered)
        .ok_or_else(|| refuse("a piece comes into play that has no letter"))?
        .to_ascii_uppercase();
    let text = variant
        .betza
        .get(&kind)
        .map(String::as_str)
        .or(kind.known().map(|it| it.1))
        .unwrap_or_default();
    let atoms = betza::parse(text).map_err(|why| refuse(&why))?;
    misread::check(&atoms).map_err(refuse)?;
    let sorted = |atoms: Vec<Atom>| atoms.into_iter().collect::<BTreeSet<_>>();
    let model = types::library()
        .find(|it| betza::parse(it.0).map(sorted) == Ok(sorted(atoms.clone())))
        .map(|it| it.1);
    let name = match kind.known().map(|it| it.0) {
        Some(_)
            if guise == Guise::Plain(kind)
                && letter == 'K'
                && text == "K"
                && !variant.letters.contains_key(&Type::KING) =>
        {
            "King".into()
        }
        Some(name) => name.into(),
        None if let Some(model) = model => model.into(),
        None if letter == 'P' && choices(variant, kind, 0).is_some() => "Pawn".into(),
        None => format!("Piece{letter}"),
    };
    let (name, symbol) = match guise {
        Guise::Plain(_) => (name, letter.to_string()),
        Guise::Renewed(_) => (format!("New{name}"), format!("{letter}~")),
        Guise::Promoted(_) => (name, format!("+{letter}")),
    };
    Ok(Member { guise, kind, name, symbol, owners, betza: text.into(), atoms, model })
}
