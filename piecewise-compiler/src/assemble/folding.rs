//! Adds each operation to the graph in its simplest form.

use piecewise_machine::bytecode::Op;
use piecewise_runtime::native::Cells as _;

use super::graph::{Condition, Graph, Id, Node, ONE, ONES, Test, ZERO, low};
use crate::program::Bits;

/// The bits of a cell's number, or of the size of a set.
pub const CELL: u64 = 0x3ff;

impl Graph {
    /// Whether `mask` is a constant that holds every bit that `id` can have.
    fn covers(&self, mask: Id, id: Id) -> bool {
        self.is_constant(mask) && !(self.may(id) & !self.may(mask)).any()
    }

    fn are_apart(&self, a: Id, b: Id) -> bool {
        !(self.may(a) & self.may(b)).any()
    }

    /// A constant goes last, and otherwise the later value.
    fn ordered(&self, a: Id, b: Id) -> [Id; 2] {
        if (self.is_constant(a), a) < (self.is_constant(b), b) { [a, b] } else { [b, a] }
    }

    /// If `id` is a constant or a choice between two, the same with `change` made to each.
    fn mapped(&mut self, id: Id, change: impl Fn(Bits) -> Bits) -> Option<Id> {
        match self.node(id) {
            Node::Constant => Some(self.constant(change(self.may(id)))),
            Node::Select(test, yes, no) if self.is_constant(yes) && self.is_constant(no) => {
                let [yes, no] = [yes, no].map(|arm| self.constant(change(self.may(arm))));
                Some(self.select(Condition::When(test, true), yes, no))
            }
            _ => None,
        }
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        let [a, b] = self.ordered(a, b);
        let mask = self.may(b);
        if a == b || self.covers(b, a) {
            return a;
        } else if self.is_constant(b) {
            if let Some(folded) = self.mapped(a, |bits| bits & mask) {
                return folded;
            }
            match self.node(a) {
                Node::And(x, inner) if self.is_constant(inner) => {
                    let both = self.and(inner, b);
                    return self.and(x, both);
                }
                Node::AndNot(inner, x) if self.is_constant(inner) => {
                    let both = self.and(inner, b);
                    return self.and_not(both, x);
                }
                Node::Or(_, y) if self.covers(y, b) => return b,
                Node::Or(x, y) if self.are_apart(x, b) => return self.and(y, b),
                Node::Or(x, y) if self.are_apart(y, b) => return self.and(x, b),
                _ => {}
            }
        }
        for [first, second] in [[a, b], [b, a]] {
            match self.node(second) {
                Node::AndNot(all, x) if self.covers(all, first) => return self.and_not(first, x),
                Node::Or(x, y) if x == first || y == first => return first,
                Node::And(x, y) if x == first || y == first => return second,
                Node::And(x, all) if self.covers(all, first) => return self.and(first, x),
                _ => {}
            }
        }
        self.add(Node::And(a, b), self.may(a) & mask)
    }

    pub fn and_not(&mut self, a: Id, b: Id) -> Id {
        match self.node(b) {
            _ if a == b => ZERO,
            _ if self.are_apart(a, b) => a,
            Node::Constant => {
                let rest = self.constant(self.may(ONES) & !self.may(b));
                self.and(a, rest)
            }
            Node::AndNot(all, x) if self.covers(all, a) => self.and(a, x),
            _ => self.add(Node::AndNot(a, b), self.may(a)),
        }
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        let [a, b] = self.ordered(a, b);
        let more = self.may(b);
        if a == b || b == ZERO {
            return a;
        } else if self.covers(b, a) {
            return b;
        } else if self.is_constant(b) {
            if let Some(folded) = self.mapped(a, |bits| bits | more) {
                return folded;
            } else if let Node::Or(x, inner) = self.node(a)
                && self.is_constant(inner)
            {
                let both = self.or(inner, b);
                return self.or(x, both);
            }
        }
        self.add(Node::Or(a, b), self.may(a) | more)
    }

    pub fn xor(&mut self, a: Id, b: Id) -> Id {
        let [a, b] = self.ordered(a, b);
        match self.node(a) {
            _ if a == b => ZERO,
            _ if b == ZERO => a,
            Node::Constant => self.constant(self.may(a) ^ self.may(b)),
            _ => self.apply((Op::Xor, 0, 0), &[a, b], self.may(a) | self.may(b)),
        }
    }

    pub fn apply(&mut self, (op, small, large): (Op, u8, u32), given: &[Id], may: Bits) -> Id {
        let mut inputs = [ZERO; 5];
        inputs[..given.len()].copy_from_slice(given);
        self.add(Node::Apply(op, small, large, inputs), may)
    }

    pub fn shifted(&mut self, set: Id, by: i32) -> Id {
        let step = by.clamp(-63, 63);
        let may = self.may(set).shifted(step) & self.may(ONES);
        if by == 0 {
            return set;
        }
        let op = (if by > 0 { Op::Up } else { Op::Down }, step.unsigned_abs() as u8, 0);
        let moved =
            if self.is_constant(set) { self.constant(may) } else { self.apply(op, &[set], may) };
        self.shifted(moved, by - step)
    }

    /// The set of one bit, which is one of `all`.
    pub fn only(&mut self, bit: Id, all: Id) -> Id {
        match self.known(bit) {
            Some(bit) => self.constant(Bits::only(bit.cast_unsigned() as u32) & self.may(all)),
            None => self.apply((Op::Only, 0, 0), &[bit], self.may(all)),
        }
    }

    pub fn multiply_add(&mut self, a: Id, b: Id, c: Id) -> Id {
        let word = |id: Id| self.may(id).0[0];
        let (most, factor, term) = (word(a), word(b), word(c));
        if a == ZERO || b == ZERO {
            return c;
        } else if b == ONE && c == ZERO {
            return a;
        } else if b == ONE && self.is_constant(a) && !self.is_constant(c) {
            return self.multiply_add(c, ONE, a);
        } else if self.is_constant(b)
            && self.is_constant(c)
            && let Some(folded) =
                self.mapped(a, |it| low(it.0[0].wrapping_mul(factor).wrapping_add(term)))
        {
            return folded;
        } else if let (Node::Apply(Op::MultiplyAdd, _, _, [x, y, ZERO, ..]), ONE) =
            (self.node(a), b)
        {
            return self.multiply_add(x, y, c);
        }
        let may = match most.checked_mul(factor).and_then(|product| product.checked_add(term)) {
            Some(exact) if c == ZERO && self.is_constant(b) && factor.is_power_of_two() => exact,
            Some(highest) => u64::MAX >> highest.leading_zeros(),
            None => u64::MAX,
        };
        self.apply((Op::MultiplyAdd, 0, 0), &[a, b, c], low(may))
    }

    pub fn subtract(&mut self, a: Id, b: Id) -> Id {
        let minus_one = self.number(-1);
        let negated = self.multiply_add(b, minus_one, ZERO);
        self.multiply_add(negated, ONE, a)
    }

    pub fn shift_left(&mut self, a: Id, by: Id) -> Id {
        let Some(by) = self.known(by) else {
            return self.apply((Op::ShiftLeft, 0, 0), &[a, by], low(u64::MAX));
        };
        let factor = self.number(1_i64.wrapping_shl(by.cast_unsigned() as u32));
        self.multiply_add(a, factor, ZERO)
    }

    pub fn shift_right(&mut self, a: Id, by: Id) -> Id {
        let Some(distance) = self.known(by) else {
            let may = u64::MAX.unbounded_shr(self.may(a).0[0].leading_zeros());
            return self.apply((Op::ShiftRight, 0, 0), &[a, by], low(may));
        };
        let moved = |bits: Bits| {
            low(bits.0[0]
                .cast_signed()
                .wrapping_shr(distance.cast_unsigned() as u32)
                .cast_unsigned())
        };
        match self.node(a) {
            _ if distance == 0 => a,
            Node::Or(x, y) if !moved(self.may(x)).any() => self.shift_right(y, by),
            Node::Or(x, y) if !moved(self.may(y)).any() => self.shift_right(x, by),
            _ => (self.mapped(a, moved)).unwrap_or_else(|| {
                self.apply((Op::ShiftRight, 0, 0), &[a, by], moved(self.may(a)))
            }),
        }
    }

    pub fn select(&mut self, condition: Condition, yes: Id, no: Id) -> Id {
        match condition {
            Condition::Known(false) => no,
            Condition::When(test, way) if yes != no => {
                let node =
                    if way { Node::Select(test, yes, no) } else { Node::Select(test, no, yes) };
                self.add(node, self.may(yes) | self.may(no))
            }
            _ => yes,
        }
    }

    /// Whether a set is not empty, a number not zero, or a truth true.
    pub fn any(&mut self, id: Id) -> Condition {
        match self.node(id) {
            Node::Constant => return Condition::Known(id != ZERO),
            Node::Select(test, yes, no) if self.is_constant(yes) && self.is_constant(no) => {
                let varies = yes == ZERO || no == ZERO;
                return if varies {
                    Condition::When(test, no == ZERO)
                } else {
                    Condition::Known(true)
                };
            }
            Node::And(a, b) => match [a, b].map(|it| self.node(it)) {
                [Node::Apply(Op::Only, _, _, [bit, ..]), _] => return self.has(b, bit),
                [_, Node::Apply(Op::Only, _, _, [bit, ..])] => return self.has(a, bit),
                [Node::Apply(Op::ShiftRight, _, _, [number, bit, ..]), _] if b == ONE => {
                    return self.has(number, bit);
                }
                _ => {}
            },
            _ => {}
        }
        Condition::When(Test(Op::JumpAny, id, ZERO), true)
    }

    pub fn has(&mut self, set: Id, bit: Id) -> Condition {
        if set == ZERO || self.is_constant(bit) {
            let only = self.only(bit, ONES);
            let both = self.and(set, only);
            return self.any(both);
        }
        Condition::When(Test(Op::JumpHas, set, bit), true)
    }

    pub fn equal(&mut self, a: Id, b: Id) -> Condition {
        let [a, b] = self.ordered(a, b);
        let wanted = self.may(b);
        if a == b {
            return Condition::Known(true);
        } else if b == ZERO {
            return !self.any(a);
        } else if self.is_constant(b) {
            if let Some(truth) = self.mapped(a, |bits| low((bits == wanted).into())) {
                return self.any(truth);
            } else if (wanted & !self.may(a)).any() {
                return Condition::Known(false);
            } else if !self.may(a).has_several() {
                return self.any(a);
            }
        }
        Condition::When(Test(Op::JumpEqual, a, b), true)
    }

    pub fn less(&self, a: Id, b: Id) -> Condition {
        match self.known(a).zip(self.known(b)) {
            Some((a, b)) => Condition::Known(a < b),
            None => Condition::When(Test(Op::JumpLess, a, b), true),
        }
    }
}
