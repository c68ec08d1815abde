//! A program's expressions as values of the graph, and its conditions as jumps.

use std::ops::Range;
use std::rc::Rc;

use piecewise_machine::bytecode::{Lines, Op, Receiver};

use super::flow::{Label, Operation, Step};
use super::folding::CELL;
use super::frame::{Target, Writer};
use super::graph::{Condition, Id, ONE, Test, ZERO, low};
use crate::program::{Binary, Expr, Part, Place, Type, Unary};

impl Writer<'_, '_> {
    /// The slots of a place.
    pub fn slots(&self, place: Place) -> Range<usize> {
        let local = place.local();
        let first = self.frame.locals[&(local.name, local.number)];
        match place {
            Place::Local(_) => first..first + self.assembler.width(local.kind),
            Place::Field(_, field) => {
                first + self.assembler.field(field)..first + self.assembler.field(field) + 1
            }
            Place::Part(_, part) => first + part as usize..first + part as usize + 1,
        }
    }

    pub fn all_values(&mut self, exprs: &[Rc<Expr>]) -> Vec<Id> {
        exprs.iter().flat_map(|expr| self.values(expr)).collect()
    }

    /// One value for each field of a state or part of a move, and otherwise one in all.
    pub fn values(&mut self, expr: &Expr) -> Vec<Id> {
        match expr {
            &Expr::Read(place) => self.flow.slots[self.slots(place)].into(),
            Expr::Ply(parts) => {
                let (values, bits) = (self.all_values(parts), self.assembler.bits_of(Type::Ply));
                let mut narrowed = values;
                for part in [Part::Piece as usize, Part::Castle as usize] {
                    let mask = self.flow.graph.constant(bits[part]);
                    narrowed[part] = self.flow.graph.and(narrowed[part], mask);
                }
                narrowed
            }
            Expr::Select([condition, yes, no]) => {
                let (condition, yes, no) =
                    (self.condition(condition), self.values(yes), self.values(no));
                yes.into_iter()
                    .zip(no)
                    .map(|(yes, no)| self.flow.graph.select(condition, yes, no))
                    .collect()
            }
            Expr::Call(function, _, arguments) => {
                let arguments = self.all_values(arguments);
                self.call(*function, &arguments, Target::Sets)
            }
            _ => vec![self.value(expr)],
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Id {
        let all = self.assembler.all;
        match expr {
            Expr::Bool(value) => usize::from(*value),
            Expr::Int(value) => self.flow.graph.number(*value),
            Expr::Cells(cells) => self.flow.graph.constant(*cells & all),
            Expr::Empty(Type::Distinct) => self.new_list(Receiver::Distinct),
            Expr::Empty(_) => self.new_list(Receiver::List),
            &Expr::Read(place) => self.flow.slots[self.slots(place).start],
            Expr::Ply(_) | Expr::Select(_) | Expr::Call(..) => self.values(expr)[0],
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(Binary::AndThen | Binary::OrElse, [_, right]) if is_costly(right) => {
                let (result, end) = (self.reserve(&[ZERO]), self.flow.label());
                self.jump_on(expr, false, end);
                self.flow.slots[result] = ONE;
                self.flow.place(end);
                self.flow.slots.split_off(result)[0]
            }
            Expr::Binary(operator, [left, right]) => self.binary(*operator, left, right),
            Expr::Ride(operands) => {
                let [blockers, below, above] = operands.each_ref().map(|it| self.value(it));
                let may = self.flow.graph.may(below) | self.flow.graph.may(above);
                self.flow.graph.apply((Op::Ride, 0, 0), &[blockers, below, above], may)
            }
            Expr::Flood { sets, by, most, onto } => {
                let [from, empty] = sets.each_ref().map(|it| self.value(it));
                let inputs = [from, empty, self.flow.graph.constant(*onto)];
                let op = (Op::Flood, *most, by.cast_unsigned());
                if from == ZERO { ZERO } else { self.flow.graph.apply(op, &inputs, *onto) }
            }
            &Expr::Fan { ref sets, by, most, onto } => {
                let (inputs, lines) =
                    (self.all_values(sets), self.assembler.fan(Lines { by, onto }));
                self.flow.graph.apply((Op::Fan, most, lines), &inputs, all)
            }
        }
    }

    pub fn condition(&mut self, expr: &Expr) -> Condition {
        let value = self.value(expr);
        self.flow.graph.any(value)
    }

    /// Jumps to `label` if a condition is `truth`, and works out no more of it than that takes.
    pub fn jump_on(&mut self, expr: &Expr, truth: bool, label: Label) {
        use Binary::{And, AndThen, Or, OrElse};
        match expr {
            _ if !self.flow.is_reached => {}
            Expr::Unary(Unary::Not, operand) => self.jump_on(operand, !truth, label),
            Expr::Binary(operator @ (And | AndThen | Or | OrElse), [left, right]) => {
                // The truth with which one side settles the matter.
                let decisive = matches!(operator, Or | OrElse);
                let past = (decisive != truth).then(|| self.flow.label());
                self.jump_on(left, decisive, past.unwrap_or(label));
                self.jump_on(right, truth, label);
                past.into_iter().for_each(|past| self.flow.place(past));
            }
            Expr::Call(function, _, arguments) => {
                let arguments = self.all_values(arguments);
                self.jump_on_call((*function, &arguments, Target::Sets), truth, label);
            }
            _ => {
                let holds = self.condition(expr);
                self.flow.jump_if(if truth { holds } else { !holds }, label);
            }
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Id {
        let value = self.value(operand);
        let graph = &mut self.flow.graph;
        let (all, word) = (graph.constant(self.assembler.all), graph.number(-1));
        let holds = match operator {
            Unary::Not => match kind(operand) {
                Type::Bool => !graph.any(value),
                Type::Int => return graph.and_not(word, value),
                _ => return graph.and_not(all, value),
            },
            Unary::Any => graph.any(value),
            Unary::Several => Condition::When(Test(Op::JumpSeveral, value, ZERO), true),
            Unary::Indicator => return value,
            Unary::Only => return graph.only(value, all),
            Unary::Count => return graph.apply((Op::Count, 0, 0), &[value], low(CELL)),
            Unary::Lowest => return graph.apply((Op::Lowest, 0, 0), &[value], low(CELL)),
            Unary::AsNumber => return graph.and(value, word),
            Unary::Shift(by) => {
                let moved = graph.shifted(value, by);
                return graph.and(moved, all);
            }
            Unary::SetAt(table) => {
                let entries = &self.assembler.program.code.set_tables[table];
                if let Some(entry) =
                    graph.known(value).and_then(|index| entries.get(usize::try_from(index).ok()?))
                {
                    return graph.constant(*entry & self.assembler.all);
                }
                return graph.apply(
                    (Op::SetAt, 0, self.assembler.set_table(table)),
                    &[value],
                    self.assembler.all,
                );
            }
            Unary::NumberAt(table) => {
                let entries = &self.assembler.program.code.number_tables[table];
                if let Some(entry) =
                    graph.known(value).and_then(|index| entries.get(usize::try_from(index).ok()?))
                {
                    return graph.number((*entry).into());
                }
                let (start, may) = self.assembler.number_table(table);
                return graph.apply((Op::NumberAt, 0, start), &[value], low(may.into()));
            }
        };
        graph.select(holds, ONE, ZERO)
    }

    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr) -> Id {
        if operator == Binary::Equal && self.assembler.width(kind(left)) > 1 {
            let pairs = self.values(left).into_iter().zip(self.values(right));
            let graph = &mut self.flow.graph;
            return pairs.fold(ONE, |so_far, (a, b)| {
                let holds = graph.equal(a, b);
                graph.select(holds, so_far, ZERO)
            });
        }
        let (a, b) = (self.value(left), self.value(right));
        let graph = &mut self.flow.graph;
        let holds = match operator {
            Binary::And | Binary::AndThen => return graph.and(a, b),
            Binary::Or | Binary::OrElse => return graph.or(a, b),
            Binary::Xor => return graph.xor(a, b),
            Binary::Add => return graph.multiply_add(a, ONE, b),
            Binary::Subtract => return graph.subtract(a, b),
            Binary::Multiply => return graph.multiply_add(a, b, ZERO),
            Binary::Remainder => return graph.apply((Op::Remainder, 0, 0), &[a, b], low(u64::MAX)),
            Binary::ShiftLeft => return graph.shift_left(a, b),
            Binary::ShiftRight => return graph.shift_right(a, b),
            Binary::Min => return graph.select(graph.less(a, b), a, b),
            Binary::Max => return graph.select(graph.less(a, b), b, a),
            Binary::Borrowed => {
                let operation = Operation::new(Op::Borrowed, &[], &[a, b]);
                return self.compute(Step::Pure, operation, &[low(u64::MAX)])[0];
            }
            Binary::Equal => graph.equal(a, b),
            Binary::Less => graph.less(a, b),
            Binary::Has => graph.has(a, b),
        };
        graph.select(holds, ONE, ZERO)
    }
}

/// Whether it pays to jump over `expr`, and not to work it out regardless.
fn is_costly(expr: &Expr) -> bool {
    fn fits(expr: &Expr, room: &mut u32) -> bool {
        *room = room.saturating_sub(u32::from(!expr.operands().is_empty()));
        *room > 0
            && !matches!(expr, Expr::Call(..))
            && expr.operands().iter().all(|it| fits(it, room))
    }
    !fits(expr, &mut 4)
}

fn kind(expr: &Expr) -> Type {
    match expr {
        Expr::Bool(_)
        | Expr::Unary(Unary::Any | Unary::Several, _)
        | Expr::Binary(Binary::Equal | Binary::Less | Binary::Has, _) => Type::Bool,
        Expr::Unary(Unary::Not, operand) => kind(operand),
        Expr::Cells(_)
        | Expr::Unary(Unary::Only | Unary::Shift(_) | Unary::SetAt(_), _)
        | Expr::Read(Place::Part(_, Part::Victims | Part::Crossed))
        | Expr::Ride(_)
        | Expr::Flood { .. }
        | Expr::Fan { .. } => Type::Cells,
        Expr::Read(Place::Field(_, field)) if field.is_set() => Type::Cells,
        Expr::Read(Place::Local(local)) => local.kind,
        Expr::Int(_) | Expr::Unary(..) | Expr::Read(_) | Expr::Binary(Binary::Borrowed, _) => {
            Type::Int
        }
        Expr::Binary(_, [_, last]) | Expr::Select([.., last]) => kind(last),
        Expr::Empty(kind) | Expr::Call(_, kind, _) => *kind,
        Expr::Ply(_) => Type::Ply,
    }
}
