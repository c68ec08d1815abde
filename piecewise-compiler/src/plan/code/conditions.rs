//! Turns the conditions and numbers of the rules into those of the program.

use std::cmp::Ordering;

use piecewise_runtime::native::Field;

use super::{Code, Words};
use crate::program::{Bool, Int, RUN};
use crate::rules::{ANY_STEP, Condition, Number, Set, Slot};

impl Words<'_> {
    /// The field that holds a slot.
    pub fn slot(&self, slot: Slot) -> Int {
        let (rules, players) = (self.at.plan.rules, self.at.plan.shape.players);
        let owner = slot.seat.map_or(0, |seat| (self.player() + seat) % players);
        self.at.state.number(Field::Value(rules.script.register(slot.register).first + owner))
    }
}

impl<'a> Code<'a> {
    pub(super) fn holds(&mut self, words: &Words<'a>, condition: &Condition) -> Bool {
        let (at, players) = (&words.at, self.plan.shape.players);
        match condition {
            Condition::All(parts) => {
                // Being stuck is known already, and spares the search for a check.
                let mut parts: Vec<&Condition> = parts.iter().collect();
                parts.sort_by_key(|&part| *part != Condition::NextHasNoMove);
                self.all_hold(words, parts)
            }
            Condition::Any(parts) => self.any_holds(words, parts),
            Condition::Not(condition) => !self.holds(words, condition),
            Condition::Exists(Set::Aligned(lines, of)) => {
                let cells = self.set(words, of);
                self.aligned(lines, &cells, false).any()
            }
            Condition::Exists(set) => self.set(words, set).any(),
            Condition::Compare(left, order, right) => {
                let left = match (left, right) {
                    (Number::Groups(links, set), &Number::Constant(bound)) => {
                        let cells = self.set(words, set);
                        self.groups(links, cells, bound.max(0) + 1)
                    }
                    _ => self.number(words, left),
                };
                let right = self.number(words, right);
                match order {
                    Ordering::Less => left.less(right),
                    Ordering::Equal => left.equals(right),
                    Ordering::Greater => right.less(left),
                }
            }
            &Condition::Stuck { seat, step } => {
                let steps = if step == ANY_STEP {
                    self.plan.rules.script.stuck_steps()
                } else {
                    vec![step]
                };
                steps.into_iter().fold(true.into(), |all, step| {
                    self.and_then(all, |code| {
                        code.is_stuck(&at.state, (words.seat + seat) % players, step)
                    })
                })
            }
            &Condition::InCheck { seat } => {
                let later = self.seated(&at.state, (words.seat + seat) % players);
                self.is_in_check(&later)
            }
            Condition::CanMove { pieces, cells } => {
                let sets = [pieces, cells].map(|set| self.set(words, set));
                self.can_move_to(&at.state, &sets)
            }
            Condition::Previously(condition) => {
                words.previous.clone().map_or(false.into(), |state| {
                    self.holds(&self.at(&state).words(words.turn), condition)
                })
            }
            &Condition::During { start, end } => {
                let step = at.state.number(Field::Step).when(self.plan.shape.has_step);
                !step.less(start) & step.less(end)
            }
            Condition::Line { .. } => self.has_line(&at.side(words.seat), condition),
            Condition::NextHasNoPieces => !at.fitting(&at.own(), |piece| !piece.is_neutral).any(),
            Condition::NextHasNoMove => words.is_stuck.clone(),
            Condition::NextInCheck => self.is_in_check(&at.state),
            Condition::DeadMaterial { colourbound, lone } => self.is_dead(at, colourbound, lone),
            &Condition::QuietTurns(turns) => {
                !at.state.number(Field::QuietMoves).less(u32::from(turns) * u32::from(players))
            }
            Condition::FirstMove
            | Condition::Away
            | Condition::EndsOnDark(_)
            | Condition::Beside(_)
            | Condition::Crossed(_)
            | Condition::Towards(_) => unreachable!("only a leg has these"),
        }
    }

    pub(super) fn all_hold<'c>(
        &mut self,
        words: &Words<'a>,
        conditions: impl IntoIterator<Item = &'c Condition>,
    ) -> Bool {
        let conditions: Vec<&Condition> = conditions.into_iter().collect();
        if conditions.len() > RUN {
            let next = |all, run: &[&'c Condition]| {
                self.and_then(all, |code| code.all_hold(words, run.to_vec()))
            };
            return conditions.chunks(RUN).fold(true.into(), next);
        }
        let next = |all, condition| self.and_then(all, |code| code.holds(words, condition));
        conditions.into_iter().fold(true.into(), next)
    }

    fn any_holds(&mut self, words: &Words<'a>, conditions: &[Condition]) -> Bool {
        if conditions.len() > RUN {
            let next = |any, run| self.or_else(any, |code| code.any_holds(words, run));
            return conditions.chunks(RUN).fold(false.into(), next);
        }
        let next = |any, condition| self.or_else(any, |code| code.holds(words, condition));
        conditions.iter().fold(false.into(), next)
    }

    pub(super) fn number(&mut self, words: &Words<'a>, number: &Number) -> Int {
        match number {
            &Number::Constant(value) => value.into(),
            &Number::Slot(slot) => words.slot(slot),
            Number::Count(sets) => {
                let terms = sets.iter().map(|(weight, set)| self.set(words, set).count() * *weight);
                Int::joined(terms, |sum, term| sum + term).unwrap_or_else(|| 0.into())
            }
            Number::Groups(links, set) => {
                let cells = self.set(words, set);
                self.groups(links, cells, i32::MAX)
            }
            Number::Distance => self.measured(&words.last_move, 0.into(), |code, [from, to]| {
                let [down, right] =
                    code.displacement([&from, &to]).map(|side| side.at_least(Int::from(0) - &side));
                down.at_least(right)
            }),
            Number::ByPlayer(values) => values[usize::from(words.player())].into(),
            Number::Sum(terms) => {
                let terms = terms.iter().map(|(factor, term)| self.number(words, term) * *factor);
                Int::joined(terms, |sum, term| sum + term).unwrap_or_else(|| 0.into())
            }
        }
    }
}
