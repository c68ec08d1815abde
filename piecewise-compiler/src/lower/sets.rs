//! Lowers sets.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::CellMask;
use piecewise_runtime::notation::quoted;

use super::resolver::{DeedScope, Resolver, Scope};
use crate::diagnostic::{Code, suggest};
use crate::rules::{Landing, Offset, Passing, Pattern, Set, Stride, World};
use crate::source::Span;
use crate::syntax::logic::{self, Meaning, Term};
use crate::syntax::notation::Notation;
use crate::syntax::tree::Spanned;

/// With more, once definitions are written out, the generated code would take minutes to compile.
const MAX_WORDS: usize = 30_000;
const WORDS: [&str; 17] = [
    "piece",
    "royal",
    "own",
    "enemy",
    "unmoved",
    "self",
    "mover",
    "victim",
    "origin",
    "lender",
    "cell",
    "empty",
    "dark",
    "light",
    "edge",
    "corner",
    "back_rank",
];

impl<'a> Resolver<'a> {
    /// A word such as `royal` beside `victim` asks what the victim was, so the set is read once for
    /// each world that it can be about.
    pub(super) fn set(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let mut parts = vec![self.term(written, World::Board, scope)];
        for (word, world) in [("mover", World::Mover), ("victim", World::Victims)] {
            if self.mentions(written, word, scope.definitions, &mut 0) {
                let is_one = world == World::Victims && scope.deed == DeedScope::Each;
                let members = [self.everything(world), self.term(written, world, scope)];
                parts.push(Set::all(members.into_iter().chain(is_one.then_some(Set::Current))));
            }
        }
        Set::any(parts)
    }

    fn everything(&self, world: World) -> Set {
        Set::Types(world, (0..self.game.pieces.len() as u8).collect())
    }

    /// The latest of the first `visible` definitions that has this name, with its index.
    pub(super) fn definition(&self, name: &str, visible: usize) -> Option<(usize, &'a Meaning)> {
        let definitions = self.game.definitions.iter().enumerate().take(visible);
        definitions
            .rev()
            .find(|(_, (own, _))| own.value == name)
            .map(|(index, (_, meaning))| (index, meaning))
    }

    fn mentions(
        &self,
        written: &logic::Set,
        wanted: &str,
        visible: usize,
        seen: &mut usize,
    ) -> bool {
        *seen += 1;
        match &written.value {
            _ if *seen + self.words > MAX_WORDS => false,
            Term::Word(word) => match self.definition(word, visible) {
                Some((index, Meaning::Set(set))) => self.mentions(set, wanted, index, seen),
                _ => word.eq_ignore_ascii_case(wanted) && !self.vocabulary.knows(word),
            },
            Term::Not(set) => self.mentions(set, wanted, visible, seen),
            Term::All(parts) | Term::Any(parts) => {
                parts.iter().any(|part| self.mentions(part, wanted, visible, seen))
            }
            _ => false,
        }
    }

    /// Counts a word, and tells whether there is room for it.
    pub(super) fn has_room(&mut self, span: Span) -> bool {
        self.words += 1;
        if self.words == MAX_WORDS {
            let message = format!(
                "written out, the game's sets and conditions are past the limit of {MAX_WORDS} words"
            );
            self.fault(
                Code::LimitExceeded,
                span,
                message,
                "a definition is written out wherever it is used",
            );
        }
        self.words < MAX_WORDS
    }

    fn term(&mut self, written: &logic::Set, world: World, scope: Scope) -> Set {
        let span = written.span;
        if !self.has_room(span) {
            return Set::NOTHING;
        }
        let mut each = |parts: &[logic::Set]| {
            parts.iter().map(|part| self.term(part, world, scope)).collect::<Vec<_>>()
        };
        match &written.value {
            Term::All(parts) => Set::all(each(parts)),
            Term::Any(parts) => Set::any(each(parts)),
            Term::Not(set) => Set::Not(self.term(set, world, scope).into()),
            Term::Word(word) => self.word(word, span, world, scope),
            Term::Types(types) => Set::Types(world, types.clone()),
            Term::Implied => {
                self.this(span, scope, "say what to measure from, as in `within 1 of own King`")
            }
            &Term::Ranks(range) => self.lines(Spanned { value: range, span }, 0),
            &Term::Files(range) => self.lines(Spanned { value: range, span }, 1),
            Term::At(notation, from) => {
                Set::Reached(self.strides(notation), self.set(from, scope).into())
            }
            Term::Within(distance, from) => {
                let far = self
                    .bounded(*distance, 1, 25)
                    .min(self.board.rows.max(self.board.columns)) as i8;
                let offsets = (-far..=far)
                    .flat_map(|ahead| (-far..=far).map(move |aside| Offset { ahead, aside }));
                let strides =
                    offsets.filter(|offset| offset.length() > 0).map(|offset| (offset, (1, 1)));
                self.words = (self.words + far.unsigned_abs() as usize * 4).min(MAX_WORDS - 1);
                Set::Reached(strides.collect(), self.set(from, scope).into())
            }
            Term::Along { notation, inner, closers } => {
                self.this(
                    span,
                    scope,
                    "`along` starts from a piece, so it belongs in one of a piece's lines",
                );
                let (inner, closers) =
                    (self.set(inner, scope).into(), self.set(closers, scope).into());
                Set::Enclosed { strides: self.strides(notation), inner, closers }
            }
            Term::Attacking { among, targets } => {
                if !scope.may_ask_attacks {
                    let help = "use it in `require`, a plain `like`, a move that cannot capture, a phase or an ending";
                    self.fault(
                        Code::MisplacedWord,
                        span,
                        "what attacks what depends on this line, so it cannot ask",
                        help,
                    );
                }
                self.script.needs.attacks = true;
                Set::Attacking {
                    among: self.set(among, scope).into(),
                    targets: self.set(targets, scope).into(),
                }
            }
        }
    }

    fn this(&mut self, span: Span, scope: Scope, help: &str) -> Set {
        if !scope.has_self {
            self.fault(Code::MisplacedWord, span, "no piece is `self` here", help);
        }
        Set::This
    }

    fn word(&mut self, word: &str, span: Span, world: World, scope: Scope) -> Set {
        let vocabulary = self.vocabulary;
        match self.definition(word, scope.definitions) {
            Some((definitions, Meaning::Set(set))) => {
                return self.term(set, world, Scope { definitions, ..scope });
            }
            Some(_) => self.fault(
                Code::MisplacedWord,
                span,
                format!("{} is a condition, and a set is needed here", quoted(word)),
                "use it after `if`",
            ),
            None if vocabulary.knows(word) => {
                return Set::Types(
                    world,
                    (0..vocabulary.count() as u8)
                        .filter(|&piece| vocabulary.matches(word, piece))
                        .collect(),
                );
            }
            None => {}
        }
        let board = self.board;
        let is_off = |cell: Cell, [down, right]: [i8; 2]| {
            board.offset(cell, down, right).is_none_or(|next| board.missing.has(next))
        };
        let is_rim =
            |cell: Cell, step: [i8; 2]| is_off(cell, step) || is_off(cell, step.map(|side| -side));
        match word.to_lowercase().as_str() {
            "piece" | "pieces" => self.everything(world),
            "own" => Set::Side(world, true),
            "enemy" => Set::Side(world, false),
            "self" => self.this(span, scope, "it belongs in one of a piece's lines"),
            "cell" | "cells" => Set::All(Vec::new()),
            "empty" => Set::Not(self.everything(World::Board).into()),
            "dark" => self.region(|cell, _| board.is_dark(cell)),
            "light" => self.region(|cell, _| !board.is_dark(cell)),
            "edge" => self.region(|cell, _| is_rim(cell, [1, 0]) || is_rim(cell, [0, 1])),
            "corner" => self.region(|cell, _| is_rim(cell, [1, 0]) && is_rim(cell, [0, 1])),
            "back_rank" => self.region(|cell, facing| {
                board.offset(cell, facing.ahead()[0], facing.ahead()[1]).is_none()
            }),
            lower @ ("unmoved" | "lender" | "mover" | "victim" | "origin") => {
                self.about_a_move(lower, span, world, scope)
            }
            lower => self.cell(lower).unwrap_or_else(|| {
                let defined = self
                    .game
                    .definitions
                    .iter()
                    .take(scope.definitions)
                    .map(|(name, _)| name.value.as_str());
                let classic = ["any_empty_cell", "any_non_full_column"]
                    .into_iter()
                    .filter(|_| lower.starts_with("any"));
                let known: Vec<&str> =
                    classic.chain(vocabulary.words()).chain(defined).chain(WORDS).collect();
                let message = format!(
                    "{} is no piece, tag, cell of this board, or word for a set",
                    quoted(word)
                );
                self.fault(Code::UnknownWord, span, message, suggest(word, &known, "words"));
                Set::NOTHING
            }),
        }
    }

    fn about_a_move(&mut self, word: &str, span: Span, world: World, scope: Scope) -> Set {
        let fault = match word {
            "unmoved" => (world == World::Victims)
                .then_some(("nothing remembers whether a victim had moved", "remove `unmoved`")),
            "lender" => (!scope.has_lender).then_some((
                "no move is being borrowed here",
                "`lender` belongs in the clauses of a `like` line",
            )),
            _ => (scope.deed == DeedScope::None).then_some((
                "there is no move to speak of here",
                "it belongs after `if`, `provided` or `then`, or in a phase",
            )),
        };
        fault
            .into_iter()
            .for_each(|(message, help)| self.fault(Code::MisplacedWord, span, message, help));
        let needs = &mut self.script.needs;
        needs.unmoved |= word == "unmoved";
        needs.deed |= !matches!(word, "unmoved" | "lender") && scope.deed != DeedScope::Candidate;
        match (word, world) {
            ("unmoved", _) => Set::Unmoved(world),
            ("lender", _) => Set::Lender(world),
            ("origin", _) => Set::Origins,
            ("mover", World::Mover) | ("victim", World::Victims) => Set::All(Vec::new()),
            _ => Set::NOTHING,
        }
    }

    fn region(&self, belongs: impl Fn(Cell, piecewise_runtime::engine::Facing) -> bool) -> Set {
        let of_player = |&facing: &_| {
            self.board.cells().filter(|&cell| belongs(cell, facing)).collect::<CellMask>()
        };
        Set::Region(self.facings.iter().map(of_player).collect())
    }

    /// A cell such as `d4`.
    fn cell(&self, word: &str) -> Option<Set> {
        let column = word.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let wanted = Cell::new(self.board.rows.checked_sub(word[1..].parse().ok()?)?, column);
        self.board.is_playable(wanted).then(|| self.region(|cell, _| cell == wanted))
    }

    /// Ranks, on axis 0, count ahead from a player's own edge, and files from their left.
    fn lines(&mut self, range: Spanned<[i32; 2]>, axis: usize) -> Set {
        let board = self.board;
        let first = self.bounded(
            Spanned { value: range.value[0], span: range.span },
            1,
            board.rows.max(board.columns),
        );
        let last = self.bounded(
            Spanned { value: range.value[1], span: range.span },
            first,
            board.rows.max(board.columns),
        );
        self.region(|cell, facing| {
            let place = match facing.turn([[1, 0], [0, 1]][axis]) {
                [-1, _] => board.rows - cell.row,
                [1, _] => cell.row + 1,
                [_, -1] => board.columns - cell.column,
                _ => cell.column + 1,
            };
            (first..=last).contains(&place)
        })
    }

    /// Notation that is nothing but displacements.
    pub(super) fn strides(&mut self, notation: &Spanned<Notation>) -> Vec<Stride> {
        let mut strides = Vec::new();
        let mut is_plain = !notation.value.is_royal && !notation.value.can_pass;
        for item in &notation.value.items {
            let patterns = self.translator.item(item).map(Pattern::into_alternatives);
            is_plain &= patterns.is_ok() && !item.subtracts;
            for pattern in patterns.unwrap_or_default() {
                match pattern {
                    Pattern::Leg(leg)
                        if leg.passing == Passing::Anything
                            && leg.screen.is_none()
                            && leg.tests.is_empty()
                            && matches!(leg.landing, Landing::Cell { is_quiet: true, .. }) =>
                    {
                        strides.extend(leg.ways.iter().map(|way| (way.offset, leg.repeats)));
                    }
                    _ => is_plain = false,
                }
            }
        }
        if !is_plain {
            let help = "give steps, leaps and rides with no letters before them, such as \"1+\", \"~1/2\" or \"n*\"";
            self.fault(
                Code::InvalidNotation,
                notation.span,
                "only plain displacements make sense here",
                help,
            );
        }
        strides.sort_unstable();
        strides.dedup();
        strides
    }
}
