//! Tells for most *eyes*, the empty cells with no empty neighbour, whether a piece placed there would
//! have a liberty.
//!
//! A group outlives a move in an eye if it has some other liberty. To ask that for all the eyes at
//! once, they are cut into two halves, and each half is taken away in turn.

use super::{Code, Words};
use crate::plan::aftermath::Demand;
use crate::program::{Bits, Cells};
use crate::rules::{Links, Move, Set};

impl<'a> Code<'a> {
    /// The empty cells on which a placed piece may have no liberty.
    pub(super) fn airless(&mut self, words: &Words<'a>, links: &Links, group: &Set) -> Cells {
        let (eyes, own) = (self.eyes(words, links), self.set(words, group));
        let shared = &eyes & self.linked(links, &own);
        let relieved =
            self.by_halves(words, (links, &own), shared, |code, alive| code.linked(links, alive));
        eyes & !relieved
    }

    /// Some empty cells on which a piece that `rule` places is sure to have none.
    pub(super) fn suicides(&mut self, words: &Words<'a>, rule: &Move) -> Cells {
        let plan = self.plan;
        let mut requirements = plan.rules.script.aftermath.requirements.iter();
        let known = requirements.find_map(|requirement| match plan.demand(requirement) {
            Demand::Liberty { links, .. } => Some((links, plan.spared_by_liberty(links)?)),
            _ => None,
        });
        let Some((links, enemies)) = known.filter(|_| rule.effects.is_empty()) else {
            return Cells::none();
        };
        let (eyes, enemies) = (self.eyes(words, links), self.set(words, enemies));
        let theirs = eyes & !self.linked(links, &(words.at.occupied() & !&enemies));
        self.by_halves(words, (links, &enemies), theirs, |code, alive| {
            !code.linked(links, &(&enemies & !alive))
        })
    }

    fn eyes(&mut self, words: &Words<'a>, links: &Links) -> Cells {
        let empty = self.bind("empty", words.at.empty());
        let eyes = &empty & !self.linked(links, &empty);
        self.bind("eyes", eyes)
    }

    /// Those of `eyes` that `judge` gives, when told which of `pieces` have a liberty in another half.
    fn by_halves(
        &mut self,
        words: &Words<'a>,
        (links, pieces): (&Links, &Cells),
        eyes: Cells,
        judge: impl Fn(&mut Self, &Cells) -> Cells,
    ) -> Cells {
        let layout = &self.plan.layout;
        // The two eyes of a small group are mostly two steps apart.
        let half = |part: u8| -> Bits {
            layout.of(layout
                .cells
                .iter()
                .copied()
                .filter(|cell| cell.row.midpoint(cell.column) % 2 == part))
        };
        let (eyes, found) = (self.bind("eyes", eyes), self.variable("found", Cells::none()));
        for half in [half(0), half(1)] {
            let some: Cells = self.bind("half", &eyes & half);
            self.when(some.any(), |code| {
                let alive = code.joined(links, pieces, &(words.at.empty() & !&some));
                let judged = judge(code, &alive);
                code.add(&found, &some & judged);
            });
        }
        found
    }
}
