//! Text to syntax tree.
//!
//! `outline` finds blocks and entries with the grammar in `game.pest`; `inherit` flattens what
//! they take from other games and the library; `blocks` then reads each entry's words through a `phrase`. Whatever cannot be read is reported and marked as damaged, so
//! that the checks do not complain of its absence.

mod abilities;
mod blocks;
mod board;
mod comments;
mod effects;
mod endings;
mod fingerprint;
mod forms;
mod inherit;
mod keys;
pub mod logic;
pub mod looks;
pub mod notation;
mod outline;
mod phases;
mod phrase;
mod piece;
mod released;
pub mod remarks;
mod rules;
pub mod scenery;
mod script;
pub mod tree;

pub use keys::BlockKind;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::{File, MAX_BYTES, Sources, too_long};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/game.pest"]
    pub struct Grammar;
}

/// The game in the first of `sources`, as far as it can be read. The files that it needs are added.
pub fn parse(sources: &mut Sources, report: &mut Report) -> Option<tree::Game> {
    let outline = inherit::Loader::new(sources, report).game()?;
    let (fingerprint, former_fingerprints) =
        (fingerprint::of(&outline), released::fingerprints(sources));
    let remarks = remarks::collect(&outline.blocks);
    let mut game =
        tree::Game { fingerprint, former_fingerprints, remarks, ..blocks::read(outline, report) };
    looks::load_pictures(&mut game, sources, report);
    game.is_bundled_standard = game.rules.standard.is_some() && is_bundled_standard(fingerprint);
    Some(game)
}

/// Whether a bundled game with a `standard` line has these rules. An edited copy keeps the line.
fn is_bundled_standard(fingerprint: u64) -> bool {
    crate::BUNDLED.iter().filter(|(_, text)| text.contains("standard:")).any(|(stem, text)| {
        let (mut sources, mut report) = (Sources::default(), Report::default());
        sources.add(stem, text, None);
        let outline = inherit::Loader::new(&mut sources, &mut report).game();
        outline.is_some_and(|outline| fingerprint::of(&outline) == fingerprint)
    })
}

/// The name of each piece of the library, with its keys and values as they are written.
pub fn library() -> Vec<(String, Vec<(String, String)>)> {
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let entry = |entry: &outline::Entry| {
        let words: Vec<&str> = entry.value.iter().map(|token| token.text.as_str()).collect();
        (entry.key.text.clone(), words.join(" "))
    };
    let piece = |block: &outline::Block| {
        Some((block.name.clone()?.value, block.entries.iter().map(entry).collect()))
    };
    inherit::Loader::new(&mut sources, &mut report).library().iter().filter_map(piece).collect()
}

fn read_outline(file: &File, report: &mut Report) -> Option<outline::Outline> {
    // Decoding can double the size of a file that was within the limit.
    if file.text.len() > 2 * MAX_BYTES {
        report.add(too_long());
        return None;
    }
    let comments = comments::Comments::find(file, report)?;
    if comments.code().chars().all(char::is_whitespace) {
        let help = "begin with `game Name {`, and give it a board, players and a piece";
        let span = (file.start > 0).then_some(crate::Span { start: file.start, end: file.start });
        report.add(Diagnostic {
            span,
            ..Diagnostic::of_file(Code::EmptyFile, "there is no game here").help(help)
        });
        return None;
    }
    let mut outline = outline::read(&comments, report)?;
    remarks::attach(&mut outline.blocks, &comments);
    Some(outline)
}

/// Parses with a rule that accepts any text, so that only pest's own limits can fail.
fn parse_all<'a>(
    rule: grammar::Rule,
    text: &'a str,
    report: &mut Report,
) -> Option<pest::iterators::Pairs<'a, grammar::Rule>> {
    match <grammar::Grammar as pest::Parser<_>>::parse(rule, text) {
        Ok(mut pairs) => Some(pairs.next()?.into_inner()),
        Err(error) => {
            let message = format!("the file cannot be parsed: {}", error.variant.message());
            report.add(Diagnostic::of_file(Code::LimitExceeded, message));
            None
        }
    }
}
