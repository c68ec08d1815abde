//! What each single word of a set stands for, and how the players are spoken of.

use std::cell::RefCell;
use std::collections::BTreeMap;

use piecewise_runtime::notation::in_words;
use piecewise_runtime::rulebook::PARTIES;

use super::english::{cell_name, either, term};
use crate::resolve::Vocabulary;
use crate::rules::Rules;
use crate::syntax::logic::Meaning;
use crate::syntax::tree::Game;

/// A tag that more types have is explained once, among the terms.
const MOST_NAMES: usize = 3;

/// Who `own` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// The reader, in an ending.
    You,
    /// The player whose turn it is.
    Player,
    /// The owner of the piece whose line this is.
    Piece,
}

/// One of the players, with the verbs that agree with them.
pub struct Party {
    pub name: &'static str,
    pub possessive: String,
    pub has: &'static str,
    pub is: &'static str,
}

pub enum Word {
    /// Pieces of any of these types.
    Types(Vec<String>),
    Piece,
    Cell,
    /// The one piece or cell that it names.
    Proper(&'static str),
    /// What may stand before a noun, the same after `is`, and whether that noun is a piece.
    Adjective(String, String, bool),
    /// Where a cell is, as in `on the edge`.
    Place(String),
    Own,
    Victim,
    Nothing,
}

pub struct Glossary<'a> {
    pub game: &'a Game,
    pub rules: &'a Rules,
    vocabulary: Vocabulary<'a>,
    /// For each set that is defined, whether its members are pieces.
    definitions: BTreeMap<&'a str, bool>,
    /// The words that have been used and need explaining.
    footnotes: RefCell<BTreeMap<String, String>>,
}

impl<'a> Glossary<'a> {
    pub fn new(game: &'a Game, rules: &'a Rules) -> Self {
        let (vocabulary, definitions, footnotes) =
            (Vocabulary::new(game), BTreeMap::new(), RefCell::default());
        let mut glossary = Self { game, rules, vocabulary, definitions, footnotes };
        for (name, meaning) in &game.definitions {
            if let Meaning::Set(set) = meaning {
                let are_pieces =
                    Speaker { glossary: &glossary, voice: Voice::Player }.are_pieces(set);
                glossary.definitions.insert(&name.value, are_pieces);
            }
        }
        glossary
    }

    pub fn is_region(&self, name: &str) -> bool {
        let is_defined = self.definitions.contains_key(name);
        is_defined && self.rules.appearance.scenery.regions.iter().any(|region| region.name == name)
    }

    pub fn explain(&self, name: &str, text: &str) {
        self.footnotes.borrow_mut().insert(name.into(), text.into());
    }

    pub fn footnotes(&self) -> BTreeMap<String, String> {
        self.footnotes.take()
    }

    /// The names of the types that have this name, symbol or tag.
    pub fn types(&self, word: &str) -> Vec<String> {
        let types = self.vocabulary.matching(word).into_iter();
        types.map(|piece| in_words(&self.rules.piece(piece).name)).collect()
    }

    /// Whether nobody ever has more than one of the type with this name.
    pub fn is_unique(&self, name: &str) -> bool {
        let rules = self.rules;
        rules.numbered_pieces().filter(|(_, piece)| in_words(&piece.name) == name).any(
            |(number, piece)| {
                let all =
                    || rules.start.cells.iter().flatten().filter(move |of| of.piece == number);
                !piece.is_placed()
                    && !rules.is_promoted(number)
                    && !rules.puts_anywhere(number)
                    && all().all(|of| all().filter(|other| *other == of).count() == 1)
            },
        )
    }
}

#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub glossary: &'a Glossary<'a>,
    pub voice: Voice,
}

impl Speaker<'_> {
    pub fn party(&self, is_own: bool) -> Party {
        let name = match (self.voice, is_own) {
            (Voice::You, true) => {
                return Party { name: "you", possessive: "your".into(), has: "have", is: "are" };
            }
            (Voice::You, false) => "your opponent",
            (Voice::Piece, true) => "its owner",
            (_, is_own) => PARTIES[usize::from(!is_own)],
        };
        Party { name, possessive: format!("{name}'s"), has: "has", is: "is" }
    }

    /// Whose ranks and files are counted.
    pub fn counter_of_ranks(&self) -> String {
        if self.voice == Voice::Piece { "its".into() } else { self.party(true).possessive }
    }

    /// Names are looked up in the same order as when the rules are resolved.
    pub fn word(&self, word: &str) -> Word {
        let glossary = self.glossary;
        let adjective =
            |text: &str, are_pieces| Word::Adjective(text.into(), text.into(), are_pieces);
        let whose =
            |text: &str, predicate: &str| Word::Adjective(text.into(), predicate.into(), true);
        let coined = |are_pieces| {
            let noun = format!("{} {}", term(word), if are_pieces { "piece" } else { "cell" });
            Word::Adjective(term(word), super::english::with_article(&noun), are_pieces)
        };
        if glossary.is_region(word) {
            return Word::Place(format!("in the region {}", term(word)));
        } else if let Some(&are_pieces) = glossary.definitions.get(word) {
            return coined(are_pieces);
        } else if glossary.vocabulary.knows(word) {
            let names = glossary.types(word);
            let is_tag = glossary.vocabulary.words().contains(&word);
            return match names.len() {
                _ if !is_tag && (word == "♦" || word.eq_ignore_ascii_case("royal")) => {
                    adjective("royal", true)
                }
                0 => Word::Nothing,
                1..=MOST_NAMES => Word::Types(names),
                _ => {
                    glossary.explain(word, &format!("any {}", either(names)));
                    coined(true)
                }
            };
        } else if glossary.game.memory.iter().any(|(name, _)| name.value == word) {
            return Word::Place(format!("marked {}", term(word)));
        }
        match word.to_lowercase().as_str() {
            "piece" | "pieces" => Word::Piece,
            "cell" | "cells" => Word::Cell,
            "own" => Word::Own,
            "victim" => Word::Victim,
            "nothing" => Word::Nothing,
            "enemy" => whose("enemy", "an enemy"),
            "ally" => whose("allied", "a partner's"),
            "unmoved" => adjective("unmoved", true),
            "lender" => whose("lending", "of the type whose move is borrowed"),
            "self" => Word::Proper("this piece"),
            "mover" => Word::Proper("the moving piece"),
            "picked" => Word::Proper("what was picked"),
            "origin" => Word::Proper("the cell that the move left"),
            colour @ ("empty" | "dark" | "light") => Word::Adjective(
                colour.into(),
                format!("on {}", super::english::with_article(&format!("{colour} cell"))),
                false,
            ),
            "edge" => Word::Place("on the edge".into()),
            "corner" => Word::Place("on a corner".into()),
            "back_rank" => Word::Place("on the far rank".into()),
            "path" => Word::Place("between the two ends of the move".into()),
            "line" => Word::Place("on the row, column or diagonal of the move".into()),
            name if let Some(cell) = crate::resolve::cell_named(&glossary.rules.board, name) => {
                Word::Place(format!("on {}", cell_name(&glossary.rules.board, cell)))
            }
            _ => whose(&in_words(word), &format!("{}'s", in_words(word))),
        }
    }
}
