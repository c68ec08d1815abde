//! Offers of moves, written for whoever gets them.

use std::rc::Rc;

use piecewise_machine::bytecode::{Op, Receiver};

use super::flow::{Large, Operation, Step};
use super::frame::{Target, Writer};
use super::graph::{Condition, Graph, Id, Node, ONE, ZERO, low};
use super::statements::list_kind;
use crate::program::{self, Expr, Local, Place, Type};

impl Writer<'_, '_> {
    pub fn offer(&mut self, ply: &[Id]) {
        match self.frame.target {
            Target::Sets | Target::Moves => self.effect(Op::Offer, 0, ply),
            Target::List(kind, list) => _ = self.insert(kind, list, ply),
            Target::Flag(flag, label) => self.raise(Condition::Known(true), flag, label),
        }
    }

    pub fn offer_set(&mut self, group: Id, cells: Id) {
        match self.frame.target {
            // Even an empty set throws the dice, as it does in generated code.
            Target::Sets => self.effect(Op::OfferSet, 0, &[cells, group]),
            Target::Flag(flag, label) => {
                let has_any = self.flow.graph.any(cells);
                self.raise(has_any, flag, label);
            }
            Target::Moves | Target::List(..) => self.offer_each(group, cells),
        }
    }

    /// Makes each move of a set whole. Here the group is known, so little is left of `expand`.
    fn offer_each(&mut self, group: Id, cells: Id) {
        let (start, mut plain) = (self.flow.steps.len(), None);
        let state = self.frame.state.clone();
        self.each(cells, &[], |writer, to| {
            let ply = writer.expand(&state, group, to);
            if matches!(writer.frame.target, Target::Moves) {
                plain = plain_moves(&mut writer.flow.graph, &ply, to, start);
            }
            if plain.is_none() {
                writer.offer(&ply);
            }
        });
        // The loop is then idle, and is dropped.
        if let Some((small, inputs)) = plain {
            self.effect(Op::ListSet, small, &[&[cells], &inputs[..]].concat());
        }
    }

    pub fn expand(&mut self, state: &[Id], group: Id, to: Id) -> Vec<Id> {
        self.call(self.assembler.entry("expand"), &[state, &[group, to]].concat(), Target::Sets)
    }

    pub fn run(&mut self, function: usize, arguments: &[Rc<Expr>], receiver: program::Receiver) {
        let (arguments, target) = (self.all_values(arguments), self.frame.target);
        match receiver {
            program::Receiver::Caller => _ = self.call(function, &arguments, target),
            program::Receiver::Local(list) if list.kind != Type::Bool => {
                self.call(
                    function,
                    &arguments,
                    Target::List(list_kind(list.kind), self.read(list)),
                );
            }
            program::Receiver::Local(flag) => {
                let has_any = self.probe(function, &arguments);
                self.add_to(flag, has_any);
            }
            program::Receiver::Noted(flag) => {
                let has_any = self.noted(function, &arguments);
                self.add_to(flag, has_any);
            }
        }
    }

    fn add_to(&mut self, flag: Local, truth: Id) {
        let slot = self.slots(Place::Local(flag)).start;
        self.flow.slots[slot] = self.flow.graph.or(self.flow.slots[slot], truth);
    }

    /// Whether a function has a move to offer.
    fn probe(&mut self, function: usize, arguments: &[Id]) -> Id {
        self.has_move(|writer, target| _ = writer.call(function, arguments, target))
    }

    /// Passes on the moves of a function, and gives whether there were any.
    fn noted(&mut self, function: usize, arguments: &[Id]) -> Id {
        let target = self.frame.target;
        if let Target::List(..) | Target::Flag(..) = target {
            self.call(function, arguments, target);
            return self.probe(function, arguments);
        }
        let offered = |writer: &mut Self| {
            writer.compute(Step::Pure, Operation::new(Op::Offered, &[], &[]), &[low(u64::MAX)])[0]
        };
        let before = offered(self);
        self.call(function, arguments, target);
        let after = offered(self);
        let is_same = self.flow.graph.equal(before, after);
        self.flow.graph.select(is_same, ZERO, ONE)
    }

    pub fn walk(&mut self, operands: &[Rc<Expr>]) {
        let operands = self.all_values(operands);
        let (receiver, list) = match self.frame.target {
            Target::Sets | Target::Moves => (Receiver::Output, ZERO),
            Target::List(kind, list) => (kind, list),
            Target::Flag(..) => (Receiver::List, self.new_list(Receiver::List)),
        };
        self.effect(Op::Walk, receiver as u8, &[&[list], &operands[..]].concat());
        if let Target::Flag(..) = self.frame.target {
            let end = self.flow.label();
            let first = Operation {
                large: Large::Label(end),
                ..Operation::new(Op::MoveAt, &[], &[list, ZERO])
            };
            let ply = self.flow.branch(first, &self.assembler.bits_of(Type::Ply));
            self.offer(&ply);
            self.flow.place(end);
        }
    }
}

/// If [`Op::ListSet`] can make `ply` for each `to`, its `small` and its last four inputs. Those must
/// be known before the step `start`.
fn plain_moves(graph: &mut Graph, ply: &[Id], to: Id, start: usize) -> Option<(u8, [Id; 4])> {
    let &[from, destination, piece, ZERO, victims, ZERO] = ply else { return None };
    let is_to =
        |id: Id| matches!(graph.node(id), Node::Apply(Op::Only, _, _, [bit, ..]) if bit == to);
    let prey = match graph.node(victims) {
        Node::And(a, b) if is_to(a) => b,
        Node::And(a, b) if is_to(b) => a,
        _ => victims,
    };
    let (sum, mask) = match graph.node(from) {
        Node::And(sum, mask) if graph.is_constant(mask) => (sum, mask),
        _ => (from, graph.number(-1)),
    };
    let (step, first) = match graph.node(sum) {
        Node::Apply(Op::MultiplyAdd, _, _, [term, ONE, first, ..]) if term == to => (1, first),
        _ => (0, sum),
    };
    let inputs = [first, mask, piece, prey];
    let are_known = inputs.iter().all(|&id| graph.values[id].born < start);
    (are_known && destination == to && (prey != victims || victims == ZERO))
        .then_some((step, inputs))
}
