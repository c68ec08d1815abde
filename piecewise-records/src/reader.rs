//! Reads a file a game at a time, so that a bad one costs only itself.

use std::io::Read;
use std::{fmt, mem};

use super::between::{Gap, Until};
use super::header::Header;
use super::lexer::Lexer;
use super::movetext::{self, Movetext};
use super::position::Start;
use super::transcript::{NodeId, Note};
use super::{Fault, Record, Warnings, listing, sgf, variant};
use crate::RecordError;
use piecewise_runtime::Game;
use piecewise_runtime::notation::{quoted, setup};

/// The games in a file, from [`Record::read`].
pub struct Records<G: Game, R> {
    setup: G,
    lexer: Lexer<R>,
    /// What stands before the next game.
    gap: Gap,
}

impl<G: Game, R: Read> Records<G, R> {
    pub(super) fn new(start: &G, input: R) -> Self {
        let gap = Gap { is_first: true, ..Gap::default() };
        Self { setup: start.restore(&setup(start.describe())), lexer: Lexer::new(input), gap }
    }

    /// Goes past so many games without playing them.
    #[doc(hidden)]
    pub fn pass_over(&mut self, count: usize) {
        for _ in 0..count {
            if !mem::take(&mut self.gap).read(&mut self.lexer, &self.setup, Until::Game) {
                break;
            }
            listing::pass_over(&mut self.lexer, &self.setup);
            Gap::default().read(&mut self.lexer, &self.setup, Until::BlankLine);
        }
    }

    fn game(&mut self, Gap { comments, mut warnings, .. }: Gap) -> Result<Record<G>, Fault> {
        if sgf::is_next(&mut self.lexer.cursor) {
            let line = self.lexer.cursor.skip_space().map_or(1, |line| line.number);
            let mut record =
                sgf::read(&self.setup, &sgf::nodes(&mut self.lexer.cursor)?, line, warnings)?;
            let notes = &mut record.transcript.node_mut(NodeId::ROOT).notes_after;
            notes.splice(..0, comments.iter().filter_map(|text| Note::comment(text)));
            return Ok(record);
        }
        let mut header = Header::read(&mut self.lexer, self.setup.describe(), &mut warnings);
        let (start, changed_rules) = self.begin(&mut header, &mut warnings).inspect_err(|_| {
            movetext::skip_game(&mut self.lexer, self.setup.describe(), None, 0);
        })?;
        let mut movetext = Movetext::new(&mut self.lexer, start, header.tags, warnings);
        let comments =
            comments.iter().chain(&header.comments).filter_map(|text| Note::comment(text));
        movetext.tree.transcript.node_mut(NodeId::ROOT).notes_after.extend(comments);
        if let Err(mut fault) = movetext.read() {
            movetext.skip_rest();
            fault.reason.extend(changed_rules.map(|warning| format!("; {warning}")));
            return Err(fault);
        }
        let mut record = movetext.finish();
        record.warnings.0.splice(..0, changed_rules);
        Ok(record)
    }

    /// Acts on the tags. Gives the first position, and a warning if the rules have changed.
    fn begin(
        &self,
        header: &mut Header,
        warnings: &mut Warnings,
    ) -> Result<(Start<G>, Option<String>), Fault> {
        header.fault.take().map_or(Ok(()), Err)?;
        let line_of = |name: &str| header.line_of(name);
        let changed_rules = variant::check(self.setup.describe(), &header.tags, line_of, warnings)?;
        Ok((Start::of(&self.setup, &header.tags, line_of("FEN"), warnings)?, changed_rules))
    }

    /// Reads what belongs to the game before: all that touches it, and all after the last game.
    fn aftermath(&mut self) -> [Gap; 2] {
        let mut touching = Gap::default();
        touching.read(&mut self.lexer, &self.setup, Until::BlankLine);
        let is_last = !self.gap.read(&mut self.lexer, &self.setup, Until::Game);
        [touching, if is_last { mem::take(&mut self.gap) } else { Gap::default() }]
    }
}

impl<G: Game, R: Read> Iterator for Records<G, R> {
    type Item = Result<Record<G>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_game = self.gap.read(&mut self.lexer, &self.setup, Until::Game);
        let gap = mem::take(&mut self.gap);
        if !has_game {
            let only_text = |(line, text): (usize, String)| {
                (line, format!("there is no game here, only text such as {}", quoted(&text)))
            };
            let (line, reason) = self.lexer.cursor.failure.take().or(gap.first.map(only_text))?;
            return Some(Err(Fault::new(line, reason).into()));
        }
        let mut record = self.game(gap);
        for gap in self.aftermath() {
            if let Ok(record) = &mut record {
                gap.comments.iter().for_each(|text| record.transcript.append_comment(text));
                record.warnings.append(gap.warnings);
            }
        }
        Some(record.map_err(RecordError::from))
    }
}

impl<G: Game, R> fmt::Debug for Records<G, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Records").finish_non_exhaustive()
    }
}
