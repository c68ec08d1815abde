//! What the panel says beside the board, and the buttons that go with it.

use super::Controller;
use crate::command::{Command, Edit};
use crate::document::Block;
use crate::page::Page;
use piecewise_runtime::Game;
use piecewise_runtime::engine::Role;
use piecewise_runtime::notation::{in_words, list};
use piecewise_runtime::rulebook::{Section, Topic};

#[derive(Default)]
pub struct Aside {
    pub paragraphs: Vec<String>,
    /// The word that does the same when it is typed begins each label.
    pub buttons: Vec<(String, Command)>,
    /// Whether it is only an introduction, which a small screen can do without.
    pub is_idle: bool,
}

impl Aside {
    /// The same on a page of its own.
    pub fn page(self) -> Page {
        let texts =
            self.paragraphs.into_iter().chain(self.buttons.into_iter().map(|(label, _)| label));
        let mut blocks: Vec<Block> = texts.map(Block::Paragraph).collect();
        blocks.extend(
            blocks.is_empty().then(|| Block::Paragraph("There are none on this position.".into())),
        );
        Page::titled("Notes", blocks)
    }
}

impl Controller {
    /// `pointed` is the offer that the keyboard or the mouse is on.
    pub fn aside(&self, pointed: usize) -> Aside {
        let only = |paragraphs| Aside { paragraphs, ..Aside::default() };
        if self.is_editing() {
            return self.editing_aside();
        } else if let Some(of) = self.diagram() {
            let rules = vec![self.quote(|section, _| section == Section::Piece(of.piece))];
            return only([rules.clone(), self.terms_in(&rules)].concat());
        }
        let mut aside =
            only(self.citation().into_iter().map(String::from).chain(self.analysis()).collect());
        if self.must_choose() {
            let offers = self.offers();
            let meaning = offers.get(pointed).map(|offer| self.meaning(offer)).unwrap_or_default();
            let question = if self.is_asking() { Vec::new() } else { self.question() };
            aside.paragraphs.extend(meaning.into_iter().chain(question));
        } else if self.state().phase().is_some()
            && self.phase().is_some()
            && !self.is_over()
            && !self.is_computers_turn()
        {
            aside.paragraphs.extend(self.question());
        }
        if !self.must_choose() {
            aside.paragraphs.extend(self.latest_choices());
        }
        if let Some(verdict) = self.verdict {
            let rule = self.quote(|section, topic| {
                section == Section::Endings && topic == Topic::Ending(verdict.reason)
            });
            aside.paragraphs.extend((!rule.is_empty()).then_some(rule));
        }
        aside.paragraphs.extend(self.terms_in(&aside.paragraphs));
        let is_said =
            |text: &&str| self.concession().is_some_and(|concession| concession.why == *text);
        aside.paragraphs.extend(
            self.comments()
                .into_iter()
                .filter(|text| !is_said(text))
                .map(|text| format!("“{text}”")),
        );
        let continuations = (1..).zip(self.continuations());
        aside.buttons.extend(continuations.map(|(number, text)| {
            (format!("Variation {number}: {text}"), Command::Variation(number))
        }));
        if self.move_list.fork().is_some() {
            aside.buttons.extend([
                ("Main line".into(), Command::MainLine),
                ("Promote this line".into(), Command::Promote),
            ]);
        }
        if self.move_list.len() == 0 && aside.paragraphs.is_empty() && aside.buttons.is_empty() {
            aside = Aside { is_idle: true, ..only(self.introduction()) };
        }
        aside
    }

    fn introduction(&self) -> Vec<String> {
        let game = self.game();
        let mut regions: Vec<String> =
            game.scenery.regions.iter().map(|region| in_words(&region.name)).collect();
        regions.dedup();
        let regions = (!regions.is_empty())
            .then(|| format!("Marked on the board: {}.", list(regions, "and")));
        let summary = game.doc().lines().next().map(String::from);
        let advice = "F2 shows the rules, and a right click how a piece moves.".into();
        summary.into_iter().chain(regions).chain([advice]).collect()
    }

    fn editing_aside(&self) -> Aside {
        let has_hands =
            self.game().script.registers.iter().any(|it| matches!(it.facts.role, Role::Hand(_)));
        let hands = [("Give to hand", Edit::Hand(true)), ("Take from hand", Edit::Hand(false))];
        let edits = [
            ("Done", Edit::Done),
            ("Cancel", Edit::Cancel),
            ("Clear", Edit::Clear),
            ("Turn", Edit::Turn),
        ];
        let edits = edits.into_iter().chain(hands.into_iter().filter(|_| has_hands));
        Aside {
            paragraphs: vec!["Choose a piece beside the board, or with Tab, and then click cells. A second click takes it off. Turn changes who is to move.".into()],
            buttons: edits.map(|(label, edit)| (label.into(), Command::Edit(edit))).collect(),
            is_idle: false,
        }
    }
}
