//! Text to syntax tree.
//!
//! `outline` finds blocks and entries with the grammar in `game.pest`; `blocks` then reads each
//! entry's words through a `phrase`. Whatever cannot be read is reported and marked as damaged, so
//! that the checks do not complain of its absence.

mod blocks;
mod comments;
mod keys;
mod outline;
mod phrase;
pub mod tree;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::{MAX_BYTES, too_long};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/game.pest"]
    pub struct Grammar;
}

/// The game in `text`, as far as it can be read.
pub fn parse(text: &str, report: &mut Report) -> Option<tree::Game> {
    // Decoding can double the size of a file that was within the limit.
    if text.len() > 2 * MAX_BYTES {
        report.add(too_long());
        return None;
    }
    let comments = comments::Comments::find(text, report)?;
    if comments.code().chars().all(char::is_whitespace) {
        let help = "begin with `game Name {`, and give it a board, players and a piece";
        report.add(Diagnostic::of_file(Code::EmptyFile, "there is no game here").help(help));
        return None;
    }
    let outline = outline::read(&comments, report)?;
    Some(blocks::read(outline, report))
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
