//! The blocks that declare words, counters, armies and the course of a turn.

use super::blocks::entries;
use super::keys::BlockKind;
use super::outline::Block;
use super::phrase::{Phrase, Read};
use super::tree::{Army, Counter, Game, Name, Spanned};
use super::{logic, phases};
use crate::diagnostic::Report;

/// Tells whether the whole block could be read.
pub fn read(block: &Block, declared: &[String], game: &mut Game, report: &mut Report) -> bool {
    match block.kind {
        BlockKind::Define => named_entries(block, declared, report, |name, phrase| {
            game.definitions.push((name, logic::meaning(phrase.like("d4, e4, d5, e5"))?));
            Ok(())
        }),
        BlockKind::Counters => named_entries(block, declared, report, |name, phrase| {
            let start = phrase.like("3 of 0..6").number("the number at the start")?;
            phrase.keyword("of")?;
            game.counters.push(Counter { name, start, range: phrase.range()? });
            Ok(())
        }),
        BlockKind::Memory => named_entries(block, declared, report, |name, phrase| {
            game.memory.push((name, logic::set(phrase.like("nothing"))?));
            Ok(())
        }),
        BlockKind::EveryMove => entries(block, declared, report, |key, _, phrase| {
            if key == "do" {
                let value = super::effects::line(phrase)?;
                game.every_move.effects.push(Spanned { value, span: phrase.span() });
            } else {
                let value = logic::claim(phrase.like("any own King"))?;
                game.every_move.requirements.push(Spanned { value, span: phrase.span() });
            }
            Ok(())
        }),
        BlockKind::Army => {
            let mut replacements = Vec::new();
            let is_whole = entries(block, declared, report, |_, _, phrase| {
                loop {
                    let old =
                        phrase.like("Queen -> Amazon, Rook -> Ghost").name("a piece's name")?;
                    phrase.arrow()?;
                    replacements.push((old, phrase.name("a piece's name")?));
                    if !phrase.accept(&[","]) {
                        return Ok(());
                    }
                }
            });
            game.armies.extend(block.name.clone().map(|name| Army { name, replacements }));
            is_whole && block.name.is_some()
        }
        kind => {
            let course =
                if kind == BlockKind::Opening { &mut game.opening } else { &mut game.turn };
            *course = phases::read(block, declared, report);
            course.is_some()
        }
    }
}

/// Reads a block whose keys the author names.
fn named_entries(
    block: &Block,
    declared: &[String],
    report: &mut Report,
    mut read: impl FnMut(Name, &mut Phrase) -> Read<()>,
) -> bool {
    let mut is_whole = !block.is_damaged;
    for entry in &block.entries {
        let mut phrase =
            Phrase::new(entry, format!("{}.{}", block.path(), entry.key.text)).knowing(declared);
        if let Err(fault) = read(entry.key.name(), &mut phrase).and_then(|()| phrase.end(&[])) {
            report.add(*fault);
            is_whole = false;
        }
    }
    is_whole
}
