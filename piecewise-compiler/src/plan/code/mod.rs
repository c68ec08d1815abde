//! Writes the program.
//!
//! Each file adds methods to [`Code`], and each method writes the statements for one question. A
//! rule that a game lacks comes to a constant, which folds away, so no method asks what kind of
//! game this is.

/// A [`Signature`](crate::program::Signature): a role, a name, and the arguments of a call.
macro_rules! signature {
    ($role:ident, $name:expr, $($argument:expr),+ $(; $loans:expr)?) => {
        crate::program::Signature {
            name: &$name,
            role: crate::program::Role::$role,
            arguments: [$($argument.expr()),+].into_iter()$(.chain($loans.iter().map(|it| it.expr())))?.collect(),
        }
    };
}

mod aftermath;
mod apply;
mod attacks;
mod castling;
mod census;
mod conditions;
mod doubts;
mod effects;
mod endings;
mod floods;
mod groups;
mod hands;
mod jumps;
mod liberties;
mod links;
mod masks;
mod offer;
mod openers;
mod placement;
mod position;
mod powers;
mod preferences;
mod reach;
mod requirements;
mod specials;
mod steps;
mod tables;
mod turn;
mod words;

use piecewise_runtime::native::{Grid, Restored};

use self::position::Position;
use self::words::{LastMove, Words};
use super::{Plan, Recipe, Strategy, format};
use crate::program::{Builder, Cells, Program, Role, State, Type, Typed, Value};

type Code<'a> = Builder<&'a Plan<'a>, Recipe>;

impl Plan<'_> {
    /// It starts at the setup; see [`Program::start_at`].
    pub fn program(&self) -> Program {
        let (rules, mut code) = (self.rules, Code::new(self));
        code.entries();
        let (grid, word) = (self.layout.grid(), self.layout.word());
        let map = Grid { board: rules.board, bits: &grid.0, cells: &grid.1 };
        let facings_differ = matches!(&rules.players[..], [a, b] if a.facing() != b.facing());
        let (packing, room) = format::moves(rules, &self.layout);
        Program {
            word,
            start: Restored::of(&self.shape, &map, &rules.start),
            grid,
            shape: self.shape,
            packing,
            room,
            borrowers: self.likely_borrowers(),
            is_sided: facings_differ
                && !rules.has_phases()
                && !(self.using(Strategy::Steps).is_empty() && self.jumps.is_err()),
            has_census: self.census.is_ok(),
            alignment: self.alignment.clone().ok(),
            endings_last: self.alignment.is_err() && super::lasting::endings_last(rules),
            endings: self.reasons(),
            automaton: self.walks.automaton(rules),
            code: code.finish(),
        }
    }
}

impl<'a> Code<'a> {
    /// The functions that the runtime calls; see its `Native`.
    fn entries(&mut self) {
        self.define(("compulsory", Role::Entry, true), Some(Type::Bool), |code, state| {
            Some(code.compulsory(&state).expr())
        });
        self.offering("ordinary", Self::ordinary);
        self.offering("captures", Self::captures);
        self.offering("trace", Self::trace);
        self.entry("expand", |code, state| {
            let (group, to) = (code.parameter("group"), code.parameter("to"));
            code.expand(state, &group, &to)
        });
        self.entry("apply", |code, state| {
            let ply = code.parameter("ply");
            code.apply(state, &ply)
        });
        self.entry("skip", Self::skip);
        self.entry("resume", Self::proceeded);
        self.entry("tidy", |code, state| {
            let moved = code.parameter("moved");
            code.tidy(state, &moved)
        });
        self.entry("without_trail", Self::without_trail);
        self.entry("is_check", Self::is_in_check);
        self.entry("attackers", |code, state| {
            let cell = code.parameter("cell");
            code.attackers(state, &cell)
        });
        self.entry("is_decided", Self::is_decided);
        self.entry("is_adjudicated", Self::is_adjudicated);
        self.entry("verdict", |code, state| {
            let is_stuck = code.parameter("is_stuck");
            code.verdict(state, &is_stuck)
        });
        self.entry("score", |code, state| {
            let player = code.parameter("player");
            code.score(state, &player)
        });
        self.entry("census", Self::census);
        self.entry("has_line", |code, _| {
            let cells: Cells = code.parameter("cells");
            code.is_aligned(&cells)
        });
    }

    fn entry<T: Typed>(&mut self, name: &str, write: impl FnOnce(&mut Self, &State) -> Value<T>) {
        self.define((name, Role::Entry, false), Some(T::TYPE), |code, state| {
            Some(write(code, &state).expr())
        });
    }

    fn offering(&mut self, name: &str, write: impl FnOnce(&mut Self, &State)) {
        self.define((name, Role::Entry, true), None, |code, state| {
            write(code, &state);
            None
        });
    }

    fn at(&self, state: &State) -> Position<'a> {
        Position { plan: self.plan, state: state.clone() }
    }

    /// Writes an arm for each player who may be to move, with the words of that player's rules.
    fn by_player(&mut self, state: &State, mut write: impl FnMut(&mut Self, &Words<'a>)) {
        let at = self.at(state);
        self.switch(&state.turn(), self.plan.players(), |code, turn| write(code, &at.words(turn)));
    }

    /// The same, where each arm gives a value.
    fn for_player<T: Typed>(
        &mut self,
        state: &State,
        mut write: impl FnMut(&mut Self, &Words<'a>) -> Value<T>,
    ) -> Value<T> {
        let at = self.at(state);
        self.switch_for(&state.turn(), self.plan.players(), |code, turn| {
            write(code, &at.words(turn))
        })
    }
}
