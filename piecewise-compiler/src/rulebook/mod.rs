//! The rules in plain words.
//!
//! This works from the syntax tree, since `Rules` has lost the author's names and comments. Every
//! `match` here is exhaustive, so a new word of the language does not compile until it has English.

mod board;
mod claims;
mod endings;
mod english;
pub mod notation;
mod pieces;
mod sets;
mod turn;
mod words;

use piecewise_runtime::notation::{in_words, sentence};
use piecewise_runtime::rulebook::{Passage, Section, Topic};

use crate::budget::spend;
use crate::rules::Rules;
use crate::span::Span;
use crate::syntax::BlockKind;
use crate::syntax::logic::Meaning;
use crate::syntax::remarks::Remark;
use crate::syntax::tree::{Counter, Game};
use english::each;
use sets::Form;
use words::{Glossary, Speaker, Voice};

pub fn write(game: &Game, rules: &Rules) -> Vec<Passage> {
    let glossary = Glossary::new(game, rules);
    let mut book = Book {
        game,
        rules,
        glossary: &glossary,
        remarks: game.remarks.clone(),
        passages: Vec::new(),
        section: Section::Aim,
        depth: 0,
    };
    book.section(Section::Aim, &[], Book::aim);
    book.section(
        Section::Board,
        &[BlockKind::Board, BlockKind::Setup, BlockKind::Looks, BlockKind::Notation],
        Book::board,
    );
    book.section(Section::Players, &[BlockKind::Players, BlockKind::Player], Book::players);
    book.section(Section::Opening, &[BlockKind::Opening], Book::opening);
    book.section(
        Section::Turn,
        &[
            BlockKind::Turn,
            BlockKind::Phase,
            BlockKind::Option,
            BlockKind::Rules,
            BlockKind::EveryMove,
        ],
        Book::turn,
    );
    for (number, piece) in (0..).zip(&game.pieces) {
        book.section(Section::Piece(number), &[BlockKind::Piece], |book| book.piece(number, piece));
    }
    book.section(Section::Armies, &[BlockKind::Army], Book::armies);
    book.section(Section::Counters, &[BlockKind::Counters, BlockKind::Memory], Book::counters);
    book.section(Section::Endings, &[BlockKind::Endings], Book::endings);
    book.section(Section::Terms, &[BlockKind::Define], Book::terms);
    book.passages
}

struct Book<'a> {
    game: &'a Game,
    rules: &'a Rules,
    glossary: &'a Glossary<'a>,
    /// Those that have yet to find their place.
    remarks: Vec<Remark>,
    passages: Vec<Passage>,
    section: Section,
    depth: u8,
}

impl<'a> Book<'a> {
    fn speaker(&self, voice: Voice) -> Speaker<'a> {
        Speaker { glossary: self.glossary, voice }
    }

    /// The remarks in blocks of these `kinds` that no passage takes close the section.
    fn section(&mut self, section: Section, kinds: &[BlockKind], write: impl FnOnce(&mut Self)) {
        self.section = section;
        write(self);
        for remark in self.take_remarks(|remark| kinds.contains(&remark.kind)) {
            self.say(remark);
        }
    }

    fn take_remarks(&mut self, fits: impl Fn(&Remark) -> bool) -> Vec<String> {
        spend(self.remarks.len());
        let piece = match self.section {
            Section::Piece(number) => &self.rules.piece(number).name,
            _ => "",
        };
        // Each heir of a piece has a copy of its remarks.
        let is_due = |remark: &mut Remark| {
            fits(remark) && (remark.kind != BlockKind::Piece || remark.owner == piece)
        };
        self.remarks.extract_if(.., is_due).map(|remark| flowed(&remark.text)).collect()
    }

    /// The author's comment on the entry or the heading that holds `span`.
    fn remark(&mut self, span: Span) -> String {
        self.take_remarks(|remark| (remark.span.start..remark.span.end).contains(&span.start))
            .join(" ")
    }

    /// The comments in the block with this kind and name, on itself or on those entries that `fit`.
    fn remarks_in(
        &mut self,
        kind: BlockKind,
        owner: &str,
        fits: impl Fn(&Remark) -> bool,
    ) -> String {
        self.take_remarks(|remark| remark.kind == kind && remark.owner == owner && fits(remark))
            .join(" ")
    }

    fn say(&mut self, text: impl AsRef<str>) {
        self.add(Topic::General, "", [text.as_ref()]);
    }

    /// Adds a passage of those `sentences` that are not empty.
    fn add<T: AsRef<str>>(
        &mut self,
        topic: Topic,
        name: &str,
        sentences: impl IntoIterator<Item = T>,
    ) {
        let sentences = sentences.into_iter().filter(|text| !text.as_ref().is_empty());
        let text = sentences.map(|text| sentence(text.as_ref())).collect::<Vec<_>>().join(" ");
        spend(text.len() / 4);
        if !text.is_empty() || !name.is_empty() {
            let Self { section, depth, .. } = *self;
            let name = in_words(name).into();
            self.passages.push(Passage { section, topic, depth, name, text: text.into() });
        }
    }

    fn armies(&mut self) {
        for army in &self.game.armies {
            let changes = army.replacements.iter().map(|(old, new)| {
                format!(
                    "each {} becomes {}",
                    in_words(&old.value),
                    english::with_article(&in_words(&new.value))
                )
            });
            let text = if army.replacements.is_empty() {
                "it has the usual pieces".into()
            } else {
                each(changes)
            };
            let remark = self.remarks_in(BlockKind::Army, &army.name.value, |_| true);
            self.add(Topic::Choice, &army.name.value, [remark, text]);
        }
    }

    fn counters(&mut self) {
        for Counter { name, start, range } in &self.game.counters {
            let (start, [least, most]) = (start.value, range.value);
            let text =
                format!("each player starts with {start}, and always has from {least} to {most}");
            let remark = self.remark(name.span);
            self.add(Topic::General, &name.value, [remark, text]);
        }
        for (name, _) in &self.game.memory {
            let mark = self.rules.script.marks.iter().find(|mark| mark.name == name.value);
            let cells = mark.map(|mark| self.cells(mark.facts)).unwrap_or_default();
            let text =
                format!("a mark that cells keep from move to move. At the start it is on {cells}");
            let remark = self.remark(name.span);
            self.add(Topic::General, &name.value, [remark, text]);
        }
    }

    /// The definitions that are no region of the board, and the tags.
    fn terms(&mut self) {
        let speaker = self.speaker(Voice::Player);
        for (name, meaning) in &self.game.definitions {
            let text = match meaning {
                Meaning::Set(_) if self.glossary.is_region(&name.value) => continue,
                Meaning::Set(set) => speaker.noun(set, Form::Every),
                Meaning::Claim(claim) => format!("it applies when {}", speaker.claim(claim)),
            };
            let remark = self.remark(name.span);
            self.add(Topic::General, &name.value, [remark, text]);
        }
        for (name, text) in self.glossary.footnotes() {
            self.add(Topic::General, &name, [text]);
        }
    }
}

/// A comment on one line.
fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
