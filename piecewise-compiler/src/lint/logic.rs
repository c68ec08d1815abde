//! Warns of sets that can never hold what their rule needs, and of comparisons with one answer.

use std::collections::BTreeMap;

use super::Lint;
use crate::diagnostic::Code;
use crate::resolve::{Demand, Note};
use crate::rules::{Condition, Passing, Piece, Set, Source, Supposition, World};

/// How many suppositions are tried in all. Real games need a few thousand; past this, sets are trusted.
const MAX_TRIALS: usize = 50_000;

impl Lint<'_> {
    pub(super) fn sets(&mut self) {
        let (notes, mut trials) = (self.notes, MAX_TRIALS);
        // A definition is read at each use, and may be empty at some and not at others.
        let mut runs = BTreeMap::new();
        for note in notes.runs.iter().filter(|note| self.is_own(note.span)) {
            let (_, may_hold) = runs.entry(note.span).or_insert((&note.path, false));
            *may_hold =
                *may_hold || self.may_hold(&note.about.1, note.about.0, &mut trials, |_| true);
        }
        let mut reported = Vec::new();
        for (span, (path, _)) in runs.into_iter().filter(|(_, (_, may_hold))| !may_hold) {
            let help = "each word narrows those before it, and a comma unites them";
            self.warn(Code::NeverFires, path, span, "nothing is ever in this set", help);
            reported.push(span);
        }
        for Note { path, span, about: (demand, set) } in &notes.demands {
            let is_reported =
                reported.iter().any(|run| span.start <= run.start && run.end <= span.end);
            let fits = |content| self.meets(*demand, content);
            if self.is_own(*span)
                && !is_reported
                && *set != Set::NOTHING
                && !self.may_hold(set, World::Board, &mut trials, fits)
            {
                self.warn(
                    Code::NeverFires,
                    path,
                    *span,
                    lack(*demand),
                    "name other pieces, or remove this",
                );
            }
        }
    }

    /// Whether `set` may hold a cell whose content `fits`, for any player as `own`.
    fn may_hold(
        &self,
        set: &Set,
        world: World,
        trials: &mut usize,
        fits: impl Fn(Option<(bool, u8)>) -> bool,
    ) -> bool {
        let (rules, cells) = (self.rules, self.rules.board.cells().collect());
        (0..rules.player_count()).any(|own| {
            let pieces = rules.numbered_pieces().flat_map(|(number, piece)| {
                let has_enemy =
                    world != World::Mover && piece.owners.iter().any(|&owner| owner != own);
                [
                    piece.owners.contains(&own).then_some((true, number)),
                    has_enemy.then_some((false, number)),
                ]
            });
            let contents =
                pieces.flatten().map(Some).chain((world == World::Board).then_some(None));
            contents.filter(|&piece| fits(piece)).any(|piece| {
                *trials = trials.saturating_sub(1);
                *trials == 0 || Supposition { cells, own, world, piece }.may_be_in(set)
            })
        })
    }

    fn meets(&self, demand: Demand, content: Option<(bool, u8)>) -> bool {
        let Some((is_own, number)) = content else { return matches!(demand, Demand::EmptyCell) };
        let piece = self.rules.piece(number);
        let is_mimic = piece.is_mimic();
        match demand {
            Demand::AnyPiece => true,
            Demand::OwnPiece => is_own,
            Demand::EnemyPiece => !is_own,
            Demand::EmptyCell => false,
            Demand::Taker if is_own => is_mimic || self.takes_friends(piece),
            Demand::Taker => piece.captures() || piece.converts().is_some(),
            Demand::Lender => piece.can_act(),
            Demand::Slider => {
                is_mimic
                    || piece.legs().any(|leg| leg.repeats.1 > 1 || leg.passing == Passing::Nothing)
            }
        }
    }

    fn takes_friends(&self, piece: &Piece) -> bool {
        let mut victims = piece.legs().flat_map(|leg| leg.victims());
        victims.any(|kind| {
            self.rules.numbered_pieces().any(|(number, _)| kind.may_hold_piece(true, number))
        }) || piece.removes()
            || piece.moves.iter().any(|rule| matches!(rule.source, Source::Through(_)))
    }

    pub(super) fn comparisons(&mut self) {
        for Note { path, span, about: comparison } in &self.notes.comparisons {
            if let (Condition::Compare(left, _, right), Some(_)) =
                (comparison, self.rules.truth(comparison))
            {
                let words = |number| match self.rules.range(number) {
                    [least, most] if least == most => format!("is always {least}"),
                    [least, most] => format!("runs from {least} to {most}"),
                };
                let help =
                    format!("the left side {}, and the right side {}", words(left), words(right));
                self.warn(
                    Code::NeverFires,
                    path,
                    *span,
                    "this comparison always gives the same answer",
                    &help,
                );
            }
        }
    }
}

fn lack(demand: Demand) -> &'static str {
    match demand {
        Demand::AnyPiece => "this set never holds a piece",
        Demand::OwnPiece => "each player's own pieces are counted, and this set never holds one",
        Demand::EnemyPiece => "this set never holds an enemy piece that the player could own",
        Demand::EmptyCell => "this set never holds an empty cell",
        Demand::Taker => "no piece of this set could take this one anyway",
        Demand::Lender => "no piece of this set has a move to lend",
        Demand::Slider => "no piece of this set slides or rides",
    }
}
