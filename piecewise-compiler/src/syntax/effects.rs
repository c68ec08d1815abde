//! Reads the effects of `do` and `then`.

use super::logic::{Claim, Effect, amount, claim, notation, set, whose};
use super::phrase::{Phrase, Read};

/// A `do` line: its effects, and its `if`.
pub fn line(phrase: &mut Phrase) -> Read<(Vec<Effect>, Option<Claim>)> {
    let mut effects = vec![effect(phrase.like("add 1 to own stones if any victim"))?];
    while phrase.accept(&["then"]) {
        effects.push(effect(phrase)?);
    }
    Ok((effects, phrase.accept(&["if"]).then(|| claim(phrase)).transpose()?))
}

pub fn effect(phrase: &mut Phrase) -> Read<Effect> {
    type Rest = fn(&mut Phrase) -> Read<Effect>;
    fn change(phrase: &mut Phrase, link: &'static str) -> Read<Effect> {
        let amount = amount(phrase)?;
        phrase.keyword(link)?;
        let (whose, counter) = (whose(phrase), phrase.name("a counter's name")?);
        Ok(Effect::Add { amount, whose, counter, is_negative: link == "from" })
    }
    let verbs: [(&str, Rest); 9] = [
        ("remove", |phrase| set(phrase).map(Effect::Remove)),
        ("convert", |phrase| set(phrase).map(Effect::Convert)),
        ("add", |phrase| change(phrase, "to")),
        ("subtract", |phrase| change(phrase, "from")),
        ("set", |phrase| {
            let whose = whose(phrase.like("set own stones to 0"));
            let counter = phrase.name("a counter's name")?;
            phrase.keyword("to")?;
            Ok(Effect::Assign { whose, counter, value: amount(phrase)? })
        }),
        ("store", |phrase| {
            let cells = set(phrase.like("store mover into last"))?;
            phrase.keyword("into")?;
            Ok(Effect::Remember { cells, name: phrase.name("a name from `memory`")? })
        }),
        ("change", |phrase| {
            let pieces = set(phrase.like("change mover into Queen"))?;
            phrase.keyword("into")?;
            Ok(Effect::Change(pieces, phrase.name("a piece's name")?))
        }),
        ("shift", |phrase| {
            let pieces = set(phrase.like("shift own Pawn by \"1>\""))?;
            phrase.keyword("by")?;
            Ok(Effect::Shift(pieces, notation(phrase)?))
        }),
        ("rotate", |phrase| {
            let cells = set(phrase.like("rotate block of b2 clockwise"))?;
            Ok(Effect::Rotate {
                cells,
                is_clockwise: phrase.choice(&[("clockwise", true), ("anticlockwise", false)])?,
            })
        }),
    ];
    phrase.choice(&verbs)?(phrase)
}
