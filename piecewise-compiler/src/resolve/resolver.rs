//! What is known while sets, conditions and phases are read, and what each may speak of.

use piecewise_runtime::Board;
use piecewise_runtime::engine::{Facing, Named, Register, Role};
use piecewise_runtime::notation::quoted;

use super::{Notes, Translator, Vocabulary};
use crate::diagnostic::{Code, Diagnostic, suggest};
use crate::rules::Script;
use crate::source::Span;
use crate::syntax::tree::{self, Game, Name, Spanned};

/// A state keeps at most this many values.
const MAX_VALUES: usize = 128;
/// FEN has fields with these names.
const FIELDS: [&str; 9] =
    ["phase", "armies", "lent", "from", "mover", "taken", "pending", "moved", "unmoved"];

pub struct Resolver<'a> {
    pub(super) game: &'a Game,
    pub(super) vocabulary: &'a Vocabulary<'a>,
    pub(super) translator: Translator<'a>,
    pub(super) board: Board,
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
    pub last_move: DeedScope,
    pub has_lender: bool,
    /// False in the clauses of a move that takes nothing by itself.
    pub has_victims: bool,
    /// Whether check depends on this line.
    pub gives_check: bool,
    /// False wherever finding attacks would need the answer.
    pub may_ask_attacks: bool,
    pub may_ask_stuck: bool,
    /// False in an ending, which is tested when no phase awaits a move.
    pub is_in_a_phase: bool,
    /// Whether it follows a `not` before the move, when the mover and its victims are on the board.
    pub is_excluding: bool,
    /// How many of the definitions it can see.
    pub definitions: usize,
}

/// Which move `mover`, `victim` and `origin` are about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeedScope {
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
        last_move: DeedScope::None,
        has_lender: false,
        has_victims: true,
        gives_check: false,
        may_ask_attacks: false,
        may_ask_stuck: false,
        is_in_a_phase: true,
        is_excluding: false,
        definitions: usize::MAX,
    };
    pub const OF_GAME: Self =
        Self { has_self: false, may_ask_attacks: true, may_ask_stuck: true, ..Self::OF_PIECE };
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a Game, vocabulary: &'a Vocabulary<'a>, board: Board) -> Self {
        let players = super::turn_order(game).into_iter();
        let mut resolver = Self {
            game,
            vocabulary,
            translator: Translator::new(game, vocabulary),
            board,
            facings: players.map(|player| player.forward.unwrap_or(Facing::Up)).collect(),
            script: Script::default(),
            phases: Vec::new(),
            path: String::new(),
            words: 0,
            depth: 0,
            follows_a_play: false,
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
            is_read: matches!(role, Role::Army | Role::Hand(_)),
        };
        self.script.registers.push(Named { name: name.value.clone().into(), facts });
        (self.script.registers.len() - 1).min(MAX_VALUES) as u8
    }

    pub(super) fn piece_number(&self, name: &Name) -> Option<u8> {
        self.game
            .pieces
            .iter()
            .position(|piece| piece.name.value == name.value)
            .map(|number| number as u8)
    }
}
