//! A program's statements as steps.

use std::rc::Rc;

use piecewise_machine::bytecode::{Op, Receiver};

use super::flow::{Large, Operation, Step};
use super::folding::CELL;
use super::frame::{Exit, Writer};
use super::graph::{Id, ONE, ZERO, low};
use crate::program::{self, Bits, Block, Expr, Local, Place, Statement, Type};

/// A loop of up to this many rounds is written out.
const FEW_ROUNDS: i64 = 2;

pub fn list_kind(kind: Type) -> Receiver {
    if kind == Type::Distinct { Receiver::Distinct } else { Receiver::List }
}

impl Writer<'_, '_> {
    pub fn block(&mut self, block: &Block) {
        let (slots, lists) = (self.flow.slots.len(), self.lists);
        for statement in block {
            if self.flow.is_reached {
                self.statement(statement);
            }
        }
        self.flow.slots.truncate(slots);
        self.lists = lists;
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let(local, value) => {
                let mut values = self.values(value);
                if local.kind == Type::Loans && matches!(**value, Expr::Read(_)) {
                    let copy = self.new_list(Receiver::List);
                    self.effect(Op::CopyLoans, 0, &[copy, values[0]]);
                    values[0] = copy;
                }
                self.declare(*local, &values);
            }
            Statement::Assign(place, value) => self.assign(*place, value),
            Statement::If(condition, [yes, no]) => {
                let end = self.flow.label();
                let otherwise = (!no.is_empty()).then(|| self.flow.label());
                self.jump_on(condition, false, otherwise.unwrap_or(end));
                self.block(yes);
                if let Some(otherwise) = otherwise {
                    self.flow.jump(end);
                    self.flow.place(otherwise);
                    self.block(no);
                }
                self.flow.place(end);
            }
            Statement::Switch(selector, values, arms) => self.switch(selector, values, arms),
            Statement::Each(member, (kind @ (Type::List | Type::Distinct), list), body) => {
                let (list, parts) = (self.value(list), self.assembler.bits_of(Type::Ply));
                self.count(ZERO, body, |writer, index, end| {
                    let (small, large) = (list_kind(*kind) as u8, Large::Label(end));
                    let next = Operation {
                        small,
                        large,
                        ..Operation::new(Op::MoveAt, &[], &[list, index])
                    };
                    let ply = writer.flow.branch(next, &parts);
                    writer.declare(*member, &ply);
                });
            }
            Statement::Each(member, (_, set), body) => {
                let (set, changed) = (self.value(set), self.changed_by(body));
                self.each(set, &changed, |writer, bit| {
                    writer.declare(*member, &[bit]);
                    writer.block(body);
                });
            }
            Statement::Count(index, ends, body) => self.range(*index, ends, body),
            Statement::Loop(body) => {
                let repeat = self.flow.prepare(&self.changed_by(body));
                self.flow.begin(&repeat, &[]);
                self.frame.loops.push(repeat.clone());
                self.block(body);
                self.frame.loops.pop();
                self.flow.finish(&repeat, Operation::new(Op::Jump, &[], &[]));
            }
            Statement::Break => {
                let repeat = self.frame.loops.last().expect("`break` is in a loop");
                self.flow.carry(repeat);
                self.flow.jump(repeat.end);
            }
            Statement::Return(value) => self.leave(value.as_deref()),
            Statement::OfferSet([group, cells]) => {
                let (group, cells) = (self.value(group), self.value(cells));
                self.offer_set(group, cells);
            }
            Statement::Offer(ply) => {
                let ply = self.values(ply);
                self.offer(&ply);
            }
            Statement::Run(function, arguments, receiver) => {
                self.run(*function, arguments, *receiver);
            }
            Statement::Walk(operands) => self.walk(operands),
            Statement::Insert { list, ply, is_new } => {
                let (handle, ply) = (self.read(*list), self.values(ply));
                let slot = self.slots(Place::Local(*is_new)).start;
                self.flow.slots[slot] = self.insert(list_kind(list.kind), handle, &ply);
            }
            Statement::Lend(loans, operands) => {
                let inputs = [vec![self.read(*loans)], self.all_values(operands)].concat();
                self.effect(Op::Lend, 0, &inputs);
            }
            // The machine minds the clock in every loop.
            Statement::Yield => {}
        }
    }

    pub fn read(&self, local: Local) -> Id {
        self.flow.slots[self.slots(Place::Local(local)).start]
    }

    fn assign(&mut self, place: Place, value: &Expr) {
        let mut values = self.values(value);
        if place.local().kind == Type::Loans {
            return self.effect(Op::CopyLoans, 0, &[self.read(place.local()), values[0]]);
        } else if let Place::Field(_, field) = place
            && !field.is_set()
        {
            let mask = self.flow.graph.constant(self.assembler.fields[self.assembler.field(field)]);
            values[0] = self.flow.graph.and(values[0], mask);
        }
        let slots = self.slots(place);
        self.flow.slots[slots].copy_from_slice(&values);
    }

    fn leave(&mut self, value: Option<&Expr>) {
        let end = match (self.frame.exit, value) {
            (Exit::Value(first, end), Some(value)) => {
                let values = self.values(value);
                self.flow.slots[first..][..values.len()].copy_from_slice(&values);
                end
            }
            (Exit::Branch(truth, label, end), Some(value)) => {
                self.jump_on(value, truth, label);
                end
            }
            (Exit::Loans(loans, end), Some(value)) => {
                let value = self.value(value);
                self.effect(Op::CopyLoans, 0, &[loans, value]);
                end
            }
            (Exit::Value(_, end) | Exit::Branch(.., end) | Exit::Loans(_, end), None) => end,
        };
        self.flow.jump(end);
    }

    fn switch(&mut self, selector: &Expr, values: &[Vec<i64>], arms: &[Block]) {
        let selector = self.value(selector);
        let arm_of =
            |value: i64| values.iter().position(|it| it.contains(&value)).unwrap_or(values.len());
        if let Some(value) = self.flow.graph.known(selector) {
            return self.block(&arms[arm_of(value)]);
        }
        let end = self.flow.label();
        let mut labels: Vec<_> = arms.iter().map(|_| self.flow.label()).collect();
        labels.reverse();
        if let [only] = values
            && let [value] = only[..]
        {
            let value = self.flow.graph.number(value);
            let is_first = self.flow.graph.equal(selector, value);
            self.flow.jump_if(!is_first, labels[1]);
        } else {
            let highest = values.iter().flatten().copied().max().unwrap_or(0);
            let large =
                Large::Labels((0..=highest + 1).map(|value| labels[arm_of(value)]).collect());
            self.flow
                .branch(Operation { large, ..Operation::new(Op::Switch, &[], &[selector]) }, &[]);
        }
        for (arm, label) in arms.iter().zip(labels) {
            self.flow.place(label);
            self.block(arm);
            self.flow.jump(end);
        }
        self.flow.place(end);
    }

    /// The slots that `body` may assign to, each with the bits that it can have.
    fn changed_by(&self, body: &Block) -> Vec<(usize, Bits)> {
        let (mut places, mut inner) = (Vec::new(), Vec::new());
        let mut note = |statement: &Statement| match *statement {
            Statement::Let(local, _) | Statement::Each(local, ..) | Statement::Count(local, ..) => {
                inner.push(local);
            }
            Statement::Assign(place, _) => places.push(place),
            Statement::Run(.., program::Receiver::Noted(flag) | program::Receiver::Local(flag))
            | Statement::Insert { is_new: flag, .. }
                if flag.kind == Type::Bool =>
            {
                places.push(Place::Local(flag));
            }
            _ => {}
        };
        body.iter().for_each(|statement| statement.visit(&mut note));
        inner.sort_unstable();
        let mut changed = Vec::new();
        for place in places.into_iter().filter(|it| inner.binary_search(&it.local()).is_err()) {
            let first = self.slots(Place::Local(place.local())).start;
            let bits = self.assembler.bits_of(place.local().kind);
            changed.extend(self.slots(place).map(|slot| (slot, bits[slot - first])));
        }
        changed.sort_unstable();
        changed.dedup();
        changed
    }

    /// A loop over the bits of a set.
    pub fn each(&mut self, set: Id, changed: &[(usize, Bits)], write: impl FnOnce(&mut Self, Id)) {
        if set == ZERO {
            return;
        }
        let repeat = self.flow.prepare(changed);
        let first =
            Operation { large: Large::Label(repeat.end), ..Operation::new(Op::First, &[], &[set]) };
        let counters = self.flow.branch(first, &[low(CELL), self.flow.graph.may(set)]);
        self.flow.begin(&repeat, &counters);
        self.frame.loops.push(repeat.clone());
        write(self, counters[0]);
        self.frame.loops.pop();
        self.flow.finish(&repeat, Operation::new(Op::Next, &counters, &counters[1..]));
    }

    /// A loop that counts up from `first`. Each round begins with `head`, which may jump to the end.
    fn count(&mut self, first: Id, body: &Block, head: impl FnOnce(&mut Self, Id, usize)) {
        let (slot, mut changed) = (self.reserve(&[first]), self.changed_by(body));
        changed.push((slot, low(u64::MAX)));
        let repeat = self.flow.prepare(&changed);
        self.flow.begin(&repeat, &[]);
        let index = self.flow.slots[slot];
        head(self, index, repeat.end);
        self.frame.loops.push(repeat.clone());
        self.block(body);
        self.frame.loops.pop();
        self.flow.slots[slot] = self.flow.graph.multiply_add(index, ONE, ONE);
        self.flow.finish(&repeat, Operation::new(Op::Jump, &[], &[]));
        self.flow.slots.truncate(slot);
    }

    fn range(&mut self, local: Local, ends: &[Rc<Expr>; 2], body: &Block) {
        let [first, end] = ends.each_ref().map(|it| self.value(it));
        let mut breaks = false;
        body.iter().for_each(|it| it.visit(&mut |it| breaks |= matches!(it, Statement::Break)));
        match self.flow.graph.known(first).zip(self.flow.graph.known(end)) {
            Some((first, end))
                if !breaks && end - first <= FEW_ROUNDS && self.assembler.has_room() =>
            {
                for index in first..end {
                    let index = self.flow.graph.number(index);
                    self.declare(local, &[index]);
                    self.block(body);
                }
            }
            _ => self.count(first, body, |writer, index, past| {
                writer.flow.jump_if(!writer.flow.graph.less(index, end), past);
                writer.declare(local, &[index]);
            }),
        }
    }

    /// Adds a move to a list, and gives whether that made a difference.
    pub fn insert(&mut self, kind: Receiver, list: Id, ply: &[Id]) -> Id {
        let operation = Operation::new(Op::Insert, &[], &[&[list], ply].concat());
        self.compute(Step::Effect, Operation { small: kind as u8, ..operation }, &[low(1)])[0]
    }
}
