//! Resolves sets.

use piecewise_runtime::engine::CellMask;
use piecewise_runtime::notation::quoted;

use super::resolver::{MoveScope, Resolver, Scope};
use super::{Demand, directions};
use crate::diagnostic::{Code, suggest};
use crate::rules::{Offset, Set, World};
use crate::span::Span;
use crate::syntax::logic::{self, Meaning, Term};
use crate::syntax::tree::{Name, Spanned};

/// With more, once definitions are written out, the generated code would take minutes to compile.
const MAX_WORDS: usize = 30_000;
/// Every later stage walks a set by recursion.
const MAX_DEPTH: usize = 256;
const WORDS: [&str; 21] = [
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
    "ally",
    "nothing",
    "path",
    "line",
];

impl<'a> Resolver<'a> {
    pub(super) fn set(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let set = Set::any(self.by_world(written, scope));
        self.watching(set)
    }

    /// Notes the types of which a whole set asks whether they have moved.
    fn watching(&mut self, set: Set) -> Set {
        if self.script.needs.unmoved {
            let types = 0..self.game.pieces.len() as u8;
            self.script.watched.extend(types.filter(|&piece| minds_moving(&set, piece)));
        }
        set
    }

    /// The members that an effect can reach. Victims have left the board, and the mover may stand
    /// where one stood.
    pub(super) fn standing(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let [on_board, mover, victims] = self.by_world(written, scope);
        if victims != Set::NOTHING {
            let help = "to reach the piece that moved, write `mover`";
            self.warn(Code::NeverFires, written.span, "a victim has already left the board", help);
        }
        self.watching(Set::any([on_board, mover]))
    }

    /// A word such as `royal` beside `victim` asks what the victim was, so a set is read once for
    /// each world that it can be about.
    fn by_world(&mut self, written: &logic::Set, scope: Scope) -> [Set; 3] {
        let scope = Scope { is_excluding: false, ..scope };
        [World::Board, World::Mover, World::Victims].map(|world| match world {
            World::Board => self.term(written, world, scope),
            _ if !self.mentions(written, world, scope.definitions, &mut 0) => Set::NOTHING,
            _ => {
                let is_one = world == World::Victims && scope.last_move == MoveScope::Each;
                let members = [self.everything(world), self.beside(written, world, scope)];
                Set::all(members.into_iter().chain(is_one.then_some(Set::Current)))
            }
        })
    }

    /// The members of `written` that it has by way of `mover`, or of `victim`. In `Pawn, royal
    /// victim`, a pawn that was taken is not one.
    fn beside(&mut self, written: &logic::Set, world: World, scope: Scope) -> Set {
        if !self.mentions(written, world, scope.definitions, &mut 0) || !self.has_room(written.span)
        {
            return Set::NOTHING;
        }
        match &written.value {
            Term::Any(parts) => Set::any(parts.iter().map(|part| self.beside(part, world, scope))),
            Term::All(parts) => {
                let mut narrowing = Vec::new();
                let mut mentioning = Vec::new();
                for part in parts {
                    narrowing.push(self.term(part, world, scope));
                    mentioning.push(self.beside(part, world, scope));
                }
                let is_implied = mentioning.contains(&Set::EVERYWHERE);
                narrowing.extend((!is_implied).then(|| Set::any(mentioning)));
                self.run(written.span, world, Set::all(narrowing))
            }
            Term::Word(word)
                if let Some((definitions, Meaning::Set(set))) =
                    self.definition(word, scope.definitions) =>
            {
                self.beside(set, world, Scope { definitions, ..scope })
            }
            _ => Set::EVERYWHERE,
        }
    }

    /// What `not` leaves out of the board: the members as they stand there now.
    fn excluded(&mut self, written: &logic::Set, scope: Scope) -> Set {
        if scope.last_move == MoveScope::Intended {
            return self.term(written, World::Board, Scope { is_excluding: true, ..scope });
        }
        let [on_board, mover, victims] = self.by_world(written, scope);
        Set::any([on_board, mover, Set::all([victims, self.empty()])])
    }

    /// The pieces of the own team or of the others, without those that are nobody's.
    fn side(&self, world: World, is_own: bool) -> Set {
        self.owned(world, Set::Side(world, is_own))
    }

    pub(super) fn owned(&self, world: World, set: Set) -> Set {
        let neutral = (0..).zip(&self.game.pieces).filter(|(_, piece)| piece.neutrality.is_some());
        let neutral: Vec<u8> = neutral.map(|(number, _)| number).collect();
        let others = (!neutral.is_empty()).then(|| Set::Not(Set::Types(world, neutral).into()));
        Set::all([set].into_iter().chain(others))
    }

    /// The pieces of the own team that are the player's, or that are not.
    pub(super) fn in_team(&self, world: World, is_own: bool) -> Set {
        let own = Set::Owner(world, (0..self.facings.len() as u8).collect());
        match (self.game.teams.is_empty(), is_own) {
            (true, _) => self.side(world, true),
            (false, true) => Set::all([self.side(world, true), own]),
            (false, false) => Set::all([self.side(world, true), Set::Not(own.into())]),
        }
    }

    /// Every cell where `own` is this player, and otherwise none.
    fn only_for(&mut self, name: &Name) -> Set {
        let names: Vec<&str> =
            super::turn_order(self.game).iter().map(|it| it.name.value.as_str()).collect();
        if !names.contains(&name.value.as_str()) {
            self.unknown(name, "player", &names);
        }
        let cells = |player: &&str| self.board.cells().filter(|_| *player == name.value).collect();
        Set::Region(names.iter().map(cells).collect())
    }

    fn of_player(&self, name: &str, world: World) -> Option<Set> {
        let players = super::turn_order(self.game);
        let player = players.iter().position(|player| player.name.value == name)?;
        Some(self.owned(world, Set::Owner(world, vec![player as u8; players.len()])))
    }

    pub(super) fn empty(&self) -> Set {
        Set::Not(self.everything(World::Board).into())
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

    /// Whether the word for `world` can give `written` a member.
    fn mentions(
        &self,
        written: &logic::Set,
        world: World,
        visible: usize,
        seen: &mut usize,
    ) -> bool {
        *seen += 1;
        let wanted = if world == World::Mover { "mover" } else { "victim" };
        match &written.value {
            _ if *seen + self.words > MAX_WORDS => false,
            Term::Word(word) => match self.definition(word, visible) {
                Some((index, Meaning::Set(set))) => self.mentions(set, world, index, seen),
                _ => word.eq_ignore_ascii_case(wanted) && !self.vocabulary.knows(word),
            },
            Term::All(parts) | Term::Any(parts) => {
                parts.iter().any(|part| self.mentions(part, world, visible, seen))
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
        if self.words < MAX_WORDS && self.depth >= MAX_DEPTH {
            let message = format!("written out, this is nested past the limit of {MAX_DEPTH}");
            let help = "use fewer brackets, and fewer definitions that build on one another";
            self.fault(Code::LimitExceeded, span, message, help);
            self.words = MAX_WORDS;
        }
        self.words < MAX_WORDS
    }

    fn term(&mut self, written: &logic::Set, world: World, scope: Scope) -> Set {
        if !self.has_room(written.span) {
            return Set::NOTHING;
        }
        self.depth += 1;
        let set = self.meaning(written, world, scope);
        self.depth -= 1;
        set
    }

    fn meaning(&mut self, written: &logic::Set, world: World, scope: Scope) -> Set {
        let span = written.span;
        let mut each = |parts: &[logic::Set]| {
            parts.iter().map(|part| self.term(part, world, scope)).collect::<Vec<_>>()
        };
        match &written.value {
            Term::All(parts) => {
                let set = Set::all(each(parts));
                let is_meant_empty = matches!(&parts[..], [Spanned { value: Term::Word(word), .. }] if word.eq_ignore_ascii_case("nothing"));
                if is_meant_empty { set } else { self.run(span, world, set) }
            }
            Term::Any(parts) => Set::any(each(parts)),
            Term::Not(set) if world == World::Board => Set::Not(self.excluded(set, scope).into()),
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
                let board = self.board;
                let strides = offsets
                    .filter(|&offset| (1..=far).contains(&directions::steps_apart(&board, offset)))
                    .map(|offset| (offset, (1, 1)));
                self.measures_in_hexagons(span);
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
                let [among, targets] = [among, targets].map(|written| {
                    let set = self.set(written, scope);
                    if self.mentions(written, World::Victims, scope.definitions, &mut 0) {
                        let message = "a victim has left the board, so this asks about whatever stands there now";
                        self.warn(Code::PartlyIgnored, written.span, message, "ask in a phase before the move");
                    }
                    self.demand(written.span, Demand::AnyPiece, set).into()
                });
                Set::Attacking { among, targets }
            }
            Term::Linked(link, from) => {
                Set::Linked(self.links(*link, span), self.set(from, scope).into())
            }
            Term::Joined { inner, goals, is_cut_off } => {
                self.joined([inner, goals], *is_cut_off, scope)
            }
            Term::Aligned { of, length, is_inside_block } => {
                self.aligned(of, *length, *is_inside_block, scope)
            }
            Term::Home(pieces) => self.home(pieces, scope),
            Term::For(player) => self.only_for(player),
            Term::Otherwise(first, second) => {
                Set::Otherwise(self.set(first, scope).into(), self.set(second, scope).into())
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
        self.notes.words.insert(word.into());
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
            None if vocabulary.knows(word) => return Set::Types(world, vocabulary.matching(word)),
            None if let Some(mark) = self.mark_named(word) => return Set::Marked(mark),
            None => {}
        }
        match word.to_lowercase().as_str() {
            "piece" | "pieces" => self.everything(world),
            "own" => self.in_team(world, true),
            "enemy" => self.side(world, false),
            "ally" => {
                if self.game.teams.is_empty() {
                    self.fault(
                        Code::MisplacedWord,
                        span,
                        "the game has no teams",
                        "add lines such as `team: Red, Yellow` to `players`",
                    );
                }
                self.in_team(world, false)
            }
            "nothing" => Set::Region(vec![CellMask::default(); self.facings.len()]),
            lower @ ("path" | "line") => {
                self.measures_a_move(lower, span, scope);
                Set::Path { is_whole: lower == "line" }
            }
            "self" => self.this(span, scope, "it belongs in one of a piece's lines"),
            "cell" | "cells" => Set::EVERYWHERE,
            "empty" => self.empty(),
            lower @ ("unmoved" | "lender" | "mover" | "victim" | "origin") => {
                self.about_a_move(lower, span, world, scope)
            }
            lower => self
                .named_region(lower, span)
                .or_else(|| self.of_player(word, world))
                .unwrap_or_else(|| {
                    let defined = self
                        .game
                        .definitions
                        .iter()
                        .take(scope.definitions)
                        .map(|(name, _)| name.value.as_str());
                    let classic = ["any_empty_cell", "any_non_full_column"]
                        .into_iter()
                        .filter(|_| lower.starts_with("any"));
                    let marks = self.game.memory.iter().map(|(name, _)| name.value.as_str());
                    let known: Vec<&str> = classic
                        .chain(vocabulary.words())
                        .chain(defined)
                        .chain(marks)
                        .chain(WORDS)
                        .collect();
                    let message = format!(
                        "{} is no piece, tag, cell of this board, or word for a set",
                        quoted(word)
                    );
                    self.fault(Code::UnknownWord, span, message, suggest(word, &known, "words"));
                    Set::NOTHING
                }),
        }
    }

    pub(super) fn about_a_move(
        &mut self,
        word: &str,
        span: Span,
        world: World,
        scope: Scope,
    ) -> Set {
        let fault = match word {
            "unmoved" => (world == World::Victims)
                .then_some(("nothing remembers whether a victim had moved", "remove `unmoved`")),
            "lender" => (!scope.has_lender).then_some((
                "no move is being borrowed here",
                "`lender` belongs in the clauses of a `like` line",
            )),
            _ => (scope.last_move == MoveScope::None).then_some((
                "there is no move to speak of here",
                "it belongs after `if`, `provided` or `then`, or in a phase",
            )),
        };
        fault
            .into_iter()
            .for_each(|(message, help)| self.fault(Code::MisplacedWord, span, message, help));
        let is_of_latest = !matches!(word, "unmoved" | "lender")
            && matches!(scope.last_move, MoveScope::Latest | MoveScope::Each);
        if is_of_latest && !self.follows_a_play {
            let message = format!("no piece has moved yet in this turn, so there is no `{word}`");
            self.warn(
                Code::NeverFires,
                span,
                message,
                "it needs an earlier phase of the turn with a `play`",
            );
        }
        if word == "victim" && !scope.has_victims {
            let help = "`victim` is what the move takes by itself, before any `then`";
            self.warn(Code::NeverFires, span, "this move has no victim of its own", help);
        }
        self.script.needs.unmoved |= word == "unmoved";
        self.script.needs.last_move |= is_of_latest;
        match (word, world) {
            ("unmoved", _) => Set::Unmoved(world),
            ("lender", _) => Set::Lender(world),
            ("origin", _) => Set::Origins,
            ("mover", World::Board) if scope.is_excluding => Set::This,
            ("victim", World::Board) if scope.is_excluding => self.everything(World::Victims),
            ("mover", World::Mover) | ("victim", World::Victims) => Set::EVERYWHERE,
            _ => Set::NOTHING,
        }
    }
}

/// Whether it can matter to `set` if a piece of this type has moved.
fn minds_moving(set: &Set, piece: u8) -> bool {
    let has_type = |leaf: &Set| {
        if let Set::Types(_, types) = leaf { Some(types.contains(&piece)) } else { None }
    };
    match set {
        Set::Unmoved(_) => true,
        Set::Not(set) => minds_moving(set, piece),
        Set::All(parts) if parts.iter().any(|part| part.admits(&has_type) == Some(false)) => false,
        Set::All(parts) | Set::Any(parts) => parts.iter().any(|part| minds_moving(part, piece)),
        _ => false,
    }
}
