//! The symbols of a game's pieces, and the words by which a rule can pick pieces out.

use std::collections::BTreeMap;

use piecewise_runtime::engine::cased;

use crate::syntax::tree::{self, Game};

const PAWN_TAG: &str = "P";
/// These tags of the library's are known even in a game where no piece has them.
pub const STANDARD_TAGS: [&str; 2] = [PAWN_TAG, "K"];

pub struct Vocabulary<'a> {
    pieces: &'a [tree::Piece],
    pub symbols: Vec<String>,
    /// For each name, given symbol and tag, the types that have it.
    types: BTreeMap<String, Vec<u8>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut types: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        let bare =
            Self { pieces: &game.pieces, symbols: symbols(&game.pieces), types: BTreeMap::new() };
        for piece in 0..bare.count() {
            for word in bare.words_of(piece) {
                let holders = types.entry(word.into()).or_default();
                holders.extend(u8::try_from(piece).ok().filter(|it| holders.last() != Some(it)));
            }
        }
        Self { types, ..bare }
    }

    pub fn count(&self) -> usize {
        self.pieces.len()
    }

    /// Whether `word` is the name, the given symbol or a tag of `piece`, or says that it is royal.
    pub fn matches(&self, word: &str, piece: u8) -> bool {
        self.types.get(word).is_some_and(|types| types.contains(&piece))
            || self.means_royal(word) && self.is_royal(piece)
    }

    /// All the types that `word` [matches](Self::matches).
    pub fn matching(&self, word: &str) -> Vec<u8> {
        if self.means_royal(word) {
            return (0..self.count() as u8).filter(|&piece| self.matches(word, piece)).collect();
        }
        self.types.get(word).cloned().unwrap_or_default()
    }

    fn means_royal(&self, word: &str) -> bool {
        word == "♦" || word.eq_ignore_ascii_case("royal") && !self.types.contains_key(word)
    }

    pub fn knows(&self, word: &str) -> bool {
        STANDARD_TAGS.contains(&word)
            || word == "♦"
            || word.eq_ignore_ascii_case("royal")
            || self.types.contains_key(word)
    }

    pub fn is_pawn(&self, piece: u8) -> bool {
        self.matches(PAWN_TAG, piece) || self.symbols[usize::from(piece)] == PAWN_TAG
    }

    pub fn is_royal(&self, piece: u8) -> bool {
        self.pieces[usize::from(piece)].notation.is_royal()
    }

    pub fn words(&self) -> Vec<&str> {
        (0..self.pieces.len()).flat_map(|piece| self.words_of(piece)).collect()
    }

    fn words_of(&self, piece: usize) -> impl Iterator<Item = &str> {
        let (definition, symbol) = (&self.pieces[piece], &self.symbols[piece]);
        let given = definition
            .symbol
            .as_ref()
            .filter(|given| tidy(&given.value) == *symbol)
            .map(|_| symbol.as_str());
        std::iter::once(&definition.name)
            .chain(&definition.tags)
            .map(|word| word.value.as_str())
            .chain(given)
    }
}

/// Written symbols first, then inherited ones, then initials, then the free letters, then numbers.
fn symbols(pieces: &[tree::Piece]) -> Vec<String> {
    let wishes: [fn(&tree::Piece) -> Option<String>; 3] = [
        |piece| Some(tidy(&piece.written_symbol()?.value)),
        |piece| Some(tidy(&piece.symbol.as_ref()?.value)),
        |piece| initial(&piece.name.value),
    ];
    let mut symbols = vec![None; pieces.len()];
    for wish in wishes {
        for (index, piece) in pieces.iter().enumerate() {
            let wish = wish(piece);
            if symbols[index].is_none() && !symbols.contains(&wish) {
                symbols[index] = wish;
            }
        }
    }
    let taken = symbols.clone();
    let spare = ('A'..='Z').map(String::from).chain((1_u32..).map(|number| format!("#{number}")));
    let mut spare = spare.filter(|symbol| !taken.contains(&Some(symbol.clone())));
    symbols.into_iter().filter_map(|symbol| symbol.or_else(|| spare.next())).collect()
}

/// A single letter goes into upper case, and anything else stays as it is.
fn tidy(symbol: &str) -> String {
    initial(symbol).filter(|_| symbol.chars().count() == 1).unwrap_or_else(|| symbol.into())
}

/// The first letter of `text` in upper case, if it has two cases.
fn initial(text: &str) -> Option<String> {
    Some(cased(text.chars().next()?)?[0].into())
}
