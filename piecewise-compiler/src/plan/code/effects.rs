//! What the steps of a turn do to a state, and the last move that they speak of.

use piecewise_runtime::native::{Bank, Field};

use super::{Code, LastMove, Position, Words};
use crate::program::{Cells, Int, State};
use crate::rules::Effect;

impl<'a> Code<'a> {
    /// Changes the state of `words`, which is a variable.
    pub(super) fn perform(&mut self, words: &Words<'a>, effect: &Effect) {
        let (at, state, rules) = (&words.at, &words.at.state, self.plan.rules);
        match effect {
            Effect::Remove(set) => {
                let cells = self.set(words, set);
                self.take_off(state, cells, words.last_move.is_stored);
            }
            Effect::Convert(set) => {
                let cells = self.set(words, set);
                self.convert(state, cells);
            }
            Effect::Add { slot, amount, is_negative } => {
                let (register, value, amount) = (
                    rules.script.register(slot.register),
                    words.slot(*slot),
                    self.number(words, amount),
                );
                let sum = if *is_negative { &value - amount } else { &value + amount };
                self.assign(&value, sum.at_least(register.least).at_most(register.most));
            }
            Effect::Assign(slot, value) => {
                let (register, value) =
                    (rules.script.register(slot.register), self.number(words, value));
                self.assign(
                    &words.slot(*slot),
                    value.at_least(register.least).at_most(register.most),
                );
            }
            Effect::Mark(mark, set) => {
                let cells = self.set(words, set);
                self.assign(&state.set(Field::Mark(*mark)), cells);
            }
            Effect::Change(set, piece) => {
                let cells = self.set(words, set) & at.occupied();
                let cells = self.bind("changed", cells);
                self.forget(state, &cells);
                self.retype(at, &cells, *piece);
            }
            Effect::Carry(set, routes) => {
                let cells = self.set(words, set);
                let (cells, routes) =
                    (self.bind("carried", cells), &routes[usize::from(words.player())]);
                self.forget(state, &cells);
                let mover = self.plan.shape.has_last_move.then(|| state.set(Field::Mover));
                for layer in
                    self.plan.players().map(|seat| at.side(seat)).chain(at.planes()).chain(mover)
                {
                    let lifted = self.bind("lifted", &layer & &cells);
                    self.assign(&layer, &layer & !&cells | self.carried(routes, &lifted));
                }
            }
            Effect::Muster(seats) => {
                let before: State = self.variable("before", state);
                let before = self.at(&before);
                for &seat in seats {
                    // The armies are the first register.
                    let army = state.number(Field::Value(words.seated(seat).player()));
                    self.switch(&army, 0..rules.script.armies.len() as u8, |code, army| {
                        for &(old, new) in
                            rules.script.armies[usize::from(army)].replacements.iter().rev()
                        {
                            let pieces = before.typed(&before.side(seat), &[old]);
                            code.retype(at, &pieces, new);
                        }
                    });
                }
            }
            Effect::Queue(set) => {
                let cells = self.set(words, set);
                self.assign(&state.set(Field::Pending), cells);
            }
            Effect::Dequeue => {
                let done = self.current(state);
                self.remove(&state.set(Field::Pending), done);
            }
        }
    }

    fn retype(&mut self, at: &Position, pieces: &Cells, piece: u8) {
        for (bit, plane) in (0..).zip(at.planes()) {
            self.assign(&plane, &plane & !pieces | pieces.when(piece >> bit & 1 == 1));
        }
    }

    /// Removing the mover inside an `each` puts back the victims that it had not come to.
    fn take_off(&mut self, state: &State, cells: Cells, has_last_move: bool) {
        let (shape, at, cells) = (self.plan.shape, self.at(state), self.bind("removed", cells));
        let count = state.number(Field::QuietMoves);
        self.when(shape.has_clock, |code| {
            code.assign(&count, count.when(!(&cells & at.others(0)).any()));
        });
        self.clear(state, &cells);
        self.when((&cells & state.set(Field::Mover)).any() & has_last_move, |code| {
            code.assign(&state.set(Field::Mover), Cells::none());
            [Field::MoverPiece, Field::MoverWasUnmoved]
                .into_iter()
                .for_each(|it| code.assign(&state.number(it), 0));
            let pending = state.set(Field::Pending);
            code.when(pending.any(), |code| {
                let reached = code.current(state);
                code.assign(&pending, reached);
                let (limit, seats) =
                    (code.visiting_order(state, &pending.lowest()), 0..shape.players);
                let victims =
                    Cells::union(seats.clone().map(|seat| state.set(Field::VictimSide(seat))));
                let spared = code.gather("victim", &victims, |code, victim| {
                    victim.only().when(limit.less(code.visiting_order(state, &victim)))
                });
                let back = code.bind("back", &spared & at.empty());
                let planes = (0..shape.planes).map(|it| [Field::Plane(it), Field::VictimPlane(it)]);
                for [board, fallen] in
                    seats.map(|it| [Field::Side(it), Field::VictimSide(it)]).chain(planes)
                {
                    code.add(&state.set(board), state.set(fallen) & &back);
                    code.remove(&state.set(fallen), &spared);
                }
            });
        });
    }

    /// A number that orders victims as the runtime's `visiting_order` does. It ends in ten bits of `victim`.
    fn visiting_order(&mut self, state: &State, victim: &Int) -> Int {
        let origins = state.set(Field::Origins);
        let distance = self.guarded(origins.any(), 0, |code| {
            let [down, right] = code.displacement([&origins.lowest(), victim]);
            &down * &down + &right * &right
        });
        distance << 10 | victim
    }

    /// The victim that `each` has come to.
    pub(super) fn current(&mut self, state: &State) -> Cells {
        let pending = state.set(Field::Pending);
        self.guarded(pending.several(), pending, |code| {
            code.call(signature!(Apart, "current", state), |code, state| {
                let nearest: Int = code.variable("nearest", i64::MAX);
                code.each("victim", &state.set(Field::Pending), |code, victim| {
                    let order = code.visiting_order(&state, &victim);
                    code.assign(&nearest, nearest.at_most(order));
                });
                (nearest & 0x3ff).only()
            })
        })
    }

    pub(super) fn remember(&mut self, state: &State, last_move: &LastMove) {
        if !self.plan.shape.has_last_move {
            return;
        }
        let LastMove { origins, mover, piece, was_unmoved, victims, planes, .. } = last_move;
        let fallen = Cells::union(victims.iter().cloned());
        // What follows every move may have taken the mover away.
        let may_be_gone = self.plan.rules.script.aftermath.changes_the_board();
        let mover =
            &if may_be_gone { self.bind("mover", mover & state.own()) } else { mover.clone() };
        self.assign(&state.set(Field::Origins), origins);
        self.assign(&state.set(Field::Mover), mover);
        self.assign(&state.set(Field::Pending), Cells::none());
        self.assign(
            &state.number(Field::MoverPiece),
            piece.when(mover.any() | !(self.plan.has_blasts || may_be_gone)),
        );
        self.assign(&state.number(Field::MoverWasUnmoved), (was_unmoved & mover.any()).indicator());
        (0..)
            .zip(victims)
            .for_each(|(seat, cells)| self.assign(&state.set(Field::VictimSide(seat)), cells));
        (0..).zip(planes).for_each(|(at, plane)| {
            self.assign(&state.set(Field::VictimPlane(at)), plane & &fallen);
        });
    }

    pub(super) fn forget_last_move(&mut self, state: &State) {
        let shape = self.plan.shape;
        for field in shape.last_move() {
            if shape.place(field).0 == Bank::Sets {
                self.assign(&state.set(field), Cells::none());
            } else {
                self.assign(&state.number(field), 0);
            }
        }
    }
}
