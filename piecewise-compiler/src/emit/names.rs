//! The Rust identifiers for an author's names.

use heck::ToSnakeCase;
use proc_macro2::{Ident, Span};

use crate::rules::Rules;

/// Not even a raw identifier can be one of these.
const PATH_KEYWORDS: [&str; 4] = ["Self", "self", "super", "crate"];

/// The strict and reserved keywords of every edition.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

pub struct Names {
    pub game: Ident,
    pub module: Ident,
    /// The game's name, unless another item of the module has it.
    pub state_in_module: Ident,
    pub players: Vec<Ident>,
    pub pieces: Vec<Ident>,
}

impl Names {
    pub fn new(rules: &Rules) -> Self {
        let game = avoiding(&rules.name, &[]);
        let snake = rules.name.to_snake_case();
        // Snake case drops the `_` that may be all that makes a name valid.
        let snake = if snake.starts_with(char::is_alphabetic) && !rules.name.starts_with('_') {
            &snake
        } else {
            &rules.name
        };
        let module = avoiding(snake, &[&game, "std", "core", "alloc", "piecewise"]);
        let is_taken = ["Move", "Piece", "Player", "generated"].contains(&game.as_str());
        Self {
            state_in_module: identifier(if is_taken { "State" } else { &game }),
            game: identifier(&game),
            module: identifier(&module),
            players: variants(rules.players.iter().map(|player| player.name.as_str())),
            pieces: variants(rules.pieces.iter().map(|piece| piece.name.as_str())),
        }
    }
}

fn variants<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Ident> {
    let names: Vec<&str> = names.collect();
    let variant = |&name: &&str| {
        let others: Vec<&str> = names.iter().copied().filter(|&other| other != name).collect();
        identifier(&avoiding(name, &others))
    };
    names.iter().map(variant).collect()
}

/// `name` with as many `_` after it as make it usable and different from all of `taken`.
fn avoiding(name: &str, taken: &[&str]) -> String {
    let mut name = name.to_owned();
    while PATH_KEYWORDS.contains(&name.as_str()) || taken.contains(&name.as_str()) {
        name.push('_');
    }
    name
}

fn identifier(name: &str) -> Ident {
    if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}
