//! The `notation` block, which says how the game's community writes positions and moves.

use piecewise_runtime::facts::{SGF_GO, SGF_HEX};
use piecewise_runtime::notation::quoted;

use super::phrase::{Phrase, Read};
use super::tree::Game;
use crate::diagnostic::{Code, Diagnostic, Report, suggest};

pub const KEYS: &[&str] = &["counter", "positions", "moves", "pass", "promotion", "wins", "sgf"];

pub fn read(key: &str, phrase: &mut Phrase, game: &mut Game) -> Read<()> {
    let forms = &mut game.forms;
    let mut only = |word| phrase.like(word).keyword(word).map(|()| true);
    match key {
        "positions" => forms.has_sfen = only("sfen")?,
        "moves" => forms.avoids_san = only("coordinates")?,
        "pass" => forms.passes_in_place = only("in_place")?,
        "promotion" => forms.names_promotions = only("named")?,
        "wins" => forms.marks_wins = only("marked")?,
        "sgf" => {
            forms.sgf = Some(phrase.like("go").choice(&[("go", SGF_GO), ("hex", SGF_HEX)])?);
        }
        _ => game.nameless_counter = Some(phrase.like("checks").name("a counter's name")?),
    }
    Ok(())
}

/// Finds the counter that the block names, once every block is read.
pub fn find_counter(game: &mut Game, report: &mut Report) {
    let Some(name) = &game.nameless_counter else { return };
    let names: Vec<&str> = game.counters.iter().map(|counter| &*counter.name.value).collect();
    let index = names.iter().position(|known| *known == name.value);
    game.forms.counter = index.and_then(|index| index.try_into().ok());
    if index.is_none() && !game.may_lack.script {
        let message = format!("there is no counter {}", quoted(&name.value));
        let fault = Diagnostic::new(Code::UnknownWord, "notation.counter", name.span, message);
        report.add(fault.help(suggest(&name.value, &names, "counters")));
    }
}
