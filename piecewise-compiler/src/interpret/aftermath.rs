//! What follows every move, and the effects that phases have too.

use piecewise_runtime::engine::{CellMask, LastMove};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use super::logic::Context;
use crate::rules::Effect;

impl Interpreted {
    /// Counts a pass or a move that was made in `previous`, and does all that follows it.
    pub(super) fn conclude(&mut self, previous: &Self, last_move: &LastMove, is_pass: bool) {
        let script = &previous.rules().script;
        if let Some(slot) = script.passes() {
            let passes = &mut self.now.values[usize::from(slot)];
            *passes = if is_pass { passes.saturating_add(1) } else { 0 };
        }
        for (condition, effects) in &script.aftermath.effects {
            if self.after_move(previous, last_move).holds(condition) {
                for effect in effects {
                    let before = self.clone();
                    self.undergo(effect, &before.after_move(previous, last_move));
                }
            }
        }
    }

    fn after_move<'a>(&'a self, previous: &'a Self, last_move: &'a LastMove) -> Context<'a> {
        Context { previous: Some(previous), last_move, ..self.context() }
    }

    /// Whether a move that a piece can make is legal.
    pub(super) fn permits(&self, chosen: &MoveDetails) -> bool {
        let (rules, after, last_move) =
            (self.rules(), self.moved(chosen), self.last_move_of(chosen));
        let never_mates = chosen.origin.is_none()
            && rules.piece(chosen.piece).placement().is_some_and(|rule| rule.never_mates);
        let mates = || {
            after.passed().is_in_check()
                && after.is_stuck(after.passed().now.turn, rules.script.opener())
        };
        let requirements = &rules.script.aftermath.requirements;
        !after.is_exposed()
            && requirements.iter().all(|it| after.after_move(self, &last_move).holds(it))
            && !(never_mates && mates())
    }

    /// An effect that an author can write. `context` is of this state as it was just before.
    pub(super) fn undergo(&mut self, effect: &Effect, context: &Context) {
        let (rules, board) = (context.state.rules(), &context.state.rules().board);
        let mut store = |slot, value: i64| {
            let index = context.index(slot);
            let register = rules.script.register(slot.register);
            self.now.values[index] =
                value.clamp(register.least.into(), register.most.into()).unsigned_abs() as u8;
        };
        match effect {
            &Effect::Add { slot, ref amount, is_negative } => {
                let (value, amount) =
                    (context.state.now.values[context.index(slot)], context.number(amount));
                store(slot, i64::from(value) + if is_negative { -amount } else { amount });
            }
            Effect::Assign(slot, value) => store(*slot, context.number(value)),
            Effect::Mark(mark, set) => self.now.marks[usize::from(*mark)] = context.set(set),
            Effect::Remove(set) => self.clear(context.set(set)),
            Effect::Convert(set) => self.convert(context.set(set)),
            Effect::Change(set, piece) => {
                let cells = context.set(set);
                self.forget(cells);
                for cell in cells.cells() {
                    self.now.cells[board.index(cell)].iter_mut().for_each(|of| of.piece = *piece);
                }
            }
            Effect::Carry(set, routes) => {
                let (cells, routes) = (context.set(set), &routes[usize::from(context.own)]);
                let routes: Vec<&(Cell, Cell)> =
                    routes.iter().filter(|(from, _)| cells.has(*from)).collect();
                self.forget(cells);
                cells.cells().for_each(|cell| self.now.cells[board.index(cell)] = None);
                routes.iter().for_each(|(from, to)| {
                    self.now.cells[board.index(*to)] = context.state.at(*from);
                });
                if let Some(mover) = &mut self.now.last_move.mover {
                    mover.cell = routes
                        .iter()
                        .find(|(from, _)| *from == mover.cell)
                        .map_or(mover.cell, |(_, to)| *to);
                }
            }
            Effect::Muster(_) | Effect::Queue(_) | Effect::Dequeue => {
                unreachable!("only a phase has these")
            }
        }
    }

    /// Takes pieces off the board. Losing one of another player's is progress.
    pub(super) fn clear(&mut self, cells: CellMask) {
        let board = self.rules().board;
        if cells.cells().any(|cell| self.at(cell).is_some_and(|of| of.player != self.now.turn)) {
            self.now.clock.quiet_moves = 0;
        }
        self.forget(cells);
        cells.cells().for_each(|cell| self.now.cells[board.index(cell)] = None);
    }
}
