//! What is known while sets, conditions and phases are read, and what each may speak of.

use std::collections::BTreeMap;

use piecewise_runtime::engine::{CellMask, Facing, Named, Occupant, Register, Role};
use piecewise_runtime::notation::quoted;
use piecewise_runtime::{Board, Cell};

use super::{Notes, Translator, Vocabulary};
use crate::diagnostic::{Code, Diagnostic, suggest};
use crate::rules::{Lines, Links, Rules, Script};
use crate::span::Span;
use crate::syntax::logic::Link;
use crate::syntax::tree::{self, Game, Name, Spanned};

/// A state keeps at most this many values.
const MAX_VALUES: usize = 128;
/// A state remembers at most this many sets of cells.
const MAX_MARKS: usize = 16;
/// FEN has fields with these names.
const FIELDS: [&str; 9] =
    ["phase", "armies", "lent", "from", "mover", "taken", "pending", "moved", "unmoved"];

pub struct Resolver<'a> {
    pub(super) game: &'a Game,
    pub(super) vocabulary: &'a Vocabulary<'a>,
    pub(super) translator: Translator<'a>,
    pub(super) board: Board,
    pub(super) lines: Lines,
    /// The links that have been worked out so far.
    pub(super) links: BTreeMap<Link, Links>,
    pub(super) setup: Vec<(Cell, Occupant)>,
    /// In turn order.
    pub(super) facings: Vec<Facing>,
    pub(super) script: Script,
    /// Each phase's name, with its steps.
    pub(super) phases: Vec<(String, std::ops::Range<u8>)>,
    /// The part of the model that is being read.
    pub(super) path: String,
    /// How many words have been written out, definitions included.
    pub(super) words: usize,
    /// How many sets, conditions and definitions are open around the word that is being read.
    pub(super) depth: usize,
    /// Whether a piece can have moved in this turn, where the rule that is being read applies.
    pub(super) follows_a_play: bool,
    pub(super) has_picks: bool,
    /// The piece whose lines are being read.
    pub(super) piece: Option<&'a tree::Piece>,
    /// The numbers that can have been chosen by then.
    pub(super) chosen: Vec<u8>,
    /// The registers that have been read, in order.
    pub(super) reads: Vec<u8>,
    pub faults: Vec<Diagnostic>,
    pub notes: Notes,
}

/// What a set or a condition may speak of where it stands.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub(super) struct Scope {
    pub has_self: bool,
    pub last_move: MoveScope,
    pub has_lender: bool,
    /// False in the clauses of a move that takes nothing by itself.
    pub has_victims: bool,
    /// Whether check depends on this line.
    pub gives_check: bool,
    /// False wherever finding attacks would need the answer.
    pub may_ask_attacks: bool,
    pub may_ask_stuck: bool,
    /// False wherever finding a check would need the answer.
    pub may_ask_check: bool,
    /// Whether the position before the move is at hand.
    pub has_previous: bool,
    /// False in an ending, which is tested when no phase awaits a move.
    pub is_in_a_phase: bool,
    /// Whether it follows a `not` before the move, when the mover and its victims are on the board.
    pub is_excluding: bool,
    /// How many of the definitions it can see.
    pub definitions: usize,
}

/// Which move `mover`, `victim` and `origin` are about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveScope {
    None,
    /// The one that is being considered, on the board as it is.
    Intended,
    /// The same, on the board as it would be.
    Landed,
    /// The latest of the turn.
    Latest,
    /// The same, with one victim at a time.
    Each,
}

impl Scope {
    pub const OF_PIECE: Self = Self {
        has_self: true,
        last_move: MoveScope::None,
        has_lender: false,
        has_victims: true,
        gives_check: false,
        may_ask_attacks: false,
        may_ask_stuck: false,
        may_ask_check: false,
        has_previous: false,
        is_in_a_phase: true,
        is_excluding: false,
        definitions: usize::MAX,
    };
    pub const OF_GAME: Self = Self {
        has_self: false,
        may_ask_attacks: true,
        may_ask_stuck: true,
        may_ask_check: true,
        ..Self::OF_PIECE
    };
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a Game, vocabulary: &'a Vocabulary<'a>, rules: &Rules) -> Self {
        let players = super::turn_order(game).into_iter();
        let mut resolver = Self {
            game,
            vocabulary,
            translator: Translator::new(game, vocabulary),
            board: rules.board,
            lines: rules.lines.clone(),
            links: BTreeMap::new(),
            setup: rules.start.pieces(&rules.board).collect(),
            facings: players.map(|player| player.forward.unwrap_or(Facing::Up)).collect(),
            script: Script::default(),
            phases: Vec::new(),
            path: String::new(),
            words: 0,
            depth: 0,
            follows_a_play: false,
            has_picks: false,
            piece: None,
            chosen: Vec::new(),
            reads: Vec::new(),
            faults: Vec::new(),
            notes: Notes::default(),
        };
        resolver.armies();
        for tree::Counter { name, start, range } in &game.counters {
            resolver.path = format!("counters.{}", name.value);
            resolver.declare(name, Role::Counter, true, *range, Some(*start));
        }
        resolver
    }

    pub(super) fn fault(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        // A definition is read again wherever it is used.
        if self.faults.len() < 200 && self.faults.iter().all(|fault| fault.span != Some(span)) {
            self.faults.push(Diagnostic::new(code, &self.path, span, message).help(help));
        }
    }

    pub(super) fn taken(&mut self, name: &Name, rival: &str) {
        let message = format!("the name {} is taken by {rival}", quoted(&name.value));
        self.fault(Code::DuplicateName, name.span, message, "choose another");
    }

    pub(super) fn unknown(&mut self, name: &Name, noun: &str, known: &[&str]) {
        let (message, plural) = (
            format!("there is no {noun} named {}", quoted(&name.value)),
            format!("{noun}s").replace("ys", "ies"),
        );
        let help = if known.is_empty() {
            format!("the game declares no {plural}")
        } else {
            suggest(&name.value, known, &plural)
        };
        self.fault(Code::UnknownWord, name.span, message, help);
    }

    /// `value`, if it lies in `least..=most`.
    pub(super) fn bounded(
        &mut self,
        Spanned { value, span }: Spanned<i32>,
        least: u8,
        most: u8,
    ) -> u8 {
        u8::try_from(value).ok().filter(|value| (least..=most).contains(value)).unwrap_or_else(
            || {
                self.fault(
                    Code::InvalidRange,
                    span,
                    format!("{value} is out of range"),
                    format!("give a number from {least} to {most}"),
                );
                least
            },
        )
    }

    /// Adds a register, and returns its index.
    pub(super) fn declare(
        &mut self,
        name: &Name,
        role: Role,
        is_per_player: bool,
        range: Spanned<[i32; 2]>,
        start: Option<Spanned<i32>>,
    ) -> u8 {
        let least = self.bounded(Spanned { value: range.value[0], span: range.span }, 0, u8::MAX);
        let most =
            self.bounded(Spanned { value: range.value[1], span: range.span }, least, u8::MAX);
        let start = start.map_or(least, |start| self.bounded(start, least, most));
        let registers = &self.script.registers;
        let first = registers.last().map_or(0, |last| last.facts.slots().end);
        let count = if is_per_player { self.facings.len() } else { 1 };
        let rival = match registers
            .iter()
            .find(|other| other.name == name.value)
            .map(|other| other.facts.role)
        {
            Some(Role::Counter) => Some("a counter"),
            Some(Role::Hand(_)) => Some("the count of that piece in hand"),
            Some(Role::Chosen) => Some("a number that is chosen"),
            _ => (role != Role::Army && FIELDS.contains(&name.value.as_str()))
                .then_some("a field of FEN, where counters are written too"),
        };
        if let Some(rival) = rival {
            self.taken(name, rival);
        } else if first + count > MAX_VALUES {
            let message = format!("the game is past the limit of {MAX_VALUES} counted values");
            self.fault(
                Code::LimitExceeded,
                name.span,
                message,
                "each player's counter, hand and army is one",
            );
            return 0;
        }
        let facts = Register {
            role,
            first: first.min(MAX_VALUES) as u8,
            count: count as u8,
            least,
            most,
            start,
            is_countdown: false,
            is_read: matches!(role, Role::Army | Role::Hand(_)),
        };
        self.script.registers.push(Named { name: name.value.clone().into(), facts });
        (self.script.registers.len() - 1).min(MAX_VALUES) as u8
    }

    /// Adds a set that a state remembers, and returns its index.
    pub(super) fn declare_mark(&mut self, name: &Name, start: CellMask) -> u8 {
        let script = &self.script;
        if FIELDS.contains(&name.value.as_str()) {
            self.taken(name, "a field of FEN, where memory is written too");
        } else if script.registers.iter().any(|other| other.name == name.value) {
            self.taken(name, "a number");
        } else if script.marks.iter().any(|other| other.name == name.value) {
            self.taken(name, "a remembered set");
        } else if self.vocabulary.knows(&name.value)
            || self.definition(&name.value, usize::MAX).is_some()
        {
            self.taken(name, "a piece or a definition");
        } else if script.marks.len() == MAX_MARKS {
            let message = format!("this is past the limit of {MAX_MARKS} remembered sets");
            self.fault(Code::LimitExceeded, name.span, message, "remove some");
        } else {
            self.script.marks.push(Named { name: name.value.clone().into(), facts: start });
        }
        self.script.marks.len().saturating_sub(1) as u8
    }

    pub(super) fn mark_named(&self, name: &str) -> Option<u8> {
        self.script.marks.iter().position(|mark| mark.name == name).map(|index| index as u8)
    }

    /// The same, with a fault if `memory` has no such name.
    pub(super) fn known_mark(&mut self, name: &Name) -> Option<u8> {
        let game = self.game;
        let known: Vec<&str> = game.memory.iter().map(|(it, _)| it.value.as_str()).collect();
        if !known.contains(&name.value.as_str()) {
            self.unknown(name, "remembered set", &known);
        }
        self.mark_named(&name.value)
    }

    /// The same as [`piece_number`](Self::piece_number), with a fault if there is none.
    pub(super) fn known_piece(&mut self, name: &Name) -> Option<u8> {
        let (game, number) = (self.game, self.piece_number(name));
        if number.is_none() {
            let names: Vec<&str> = game.pieces.iter().map(|it| it.name.value.as_str()).collect();
            self.unknown(name, "piece", &names);
        }
        number
    }

    pub(super) fn piece_number(&self, name: &Name) -> Option<u8> {
        self.game
            .pieces
            .iter()
            .position(|piece| piece.name.value == name.value)
            .map(|number| number as u8)
    }
}
