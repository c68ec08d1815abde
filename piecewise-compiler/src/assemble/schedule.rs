//! Chooses where each value is worked out, and puts the instructions in a line.
//!
//! A value waits for its first use, so a branch that is not taken does not pay for it. Uses share one
//! computation if the program had one for them all, and what a loop does not change comes before it.

use piecewise_machine::bytecode::Op;

use super::flow::{Flow, Label, Operation, Step};
use super::fusion::{Fuser, Usage};
use super::graph::{Id, Node};
use crate::budget::spend;

/// An instruction or a label. Its registers are values' numbers, or new numbers after those.
pub enum Line {
    Label(Label),
    Do(Operation),
}

/// Just before a step, and in a scope.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    step: usize,
    scope: usize,
}

struct Schedule<'a> {
    flow: &'a Flow,
    /// Where each value is needed.
    demands: Vec<Vec<Point>>,
    /// For each value, the register and the scope in which it was last worked out.
    latest: Vec<Option<(Id, usize)>>,
    registers: usize,
    lines: Vec<Line>,
}

/// The lines of a routine, and how many registers they name.
pub fn lines(flow: &Flow, usage: &Usage) -> (Vec<Line>, usize) {
    let (graph, count) = (&flow.graph, flow.graph.values.len());
    let (demands, latest) = (vec![Vec::new(); count], vec![None; count]);
    let mut schedule = Schedule { flow, demands, latest, registers: count, lines: Vec::new() };
    let fuser = |root| Fuser { graph, uses: &usage.uses, root };

    let live = flow.steps.iter().zip(&usage.is_live).map(|((_, step), is_live)| match step {
        Step::Pure(operation) | Step::Effect(operation) if *is_live => {
            Some(fuser(None).step(operation))
        }
        Step::Copies(copies) if *is_live => {
            let copies = copies.iter().filter(|&&[variable, _]| usage.uses[variable] > 0);
            let (outputs, inputs): (Vec<Id>, Vec<Id>) =
                copies.map(|&[to, from]| (to, from)).unzip();
            Some(Operation::new(Op::Copy, &outputs, &inputs))
        }
        _ => None,
    });
    let live: Vec<Option<Operation>> = live.collect();
    for (step, operation) in live.iter().enumerate() {
        let point = Point { step, scope: flow.steps[step].0 };
        operation.iter().for_each(|operation| schedule.demand(operation, point));
    }

    let mut before: Vec<Vec<(Id, usize, Operation)>> = vec![Vec::new(); live.len()];
    for id in (0..count).rev() {
        for point in schedule.points(id) {
            let operation = fuser(Some(id)).value(id);
            schedule.demand(&operation, point);
            before[point.step].push((id, point.scope, operation));
        }
    }

    for ((values, operation), (_, step)) in before.into_iter().zip(live).zip(&flow.steps) {
        values
            .into_iter()
            .rev()
            .for_each(|(id, scope, operation)| schedule.work_out(id, scope, operation));
        match (step, operation) {
            (Step::Label(label), _) => schedule.lines.push(Line::Label(*label)),
            (Step::Copies(_), Some(copies)) => schedule.copy(&copies),
            (_, operation) => operation.into_iter().for_each(|it| schedule.write(it)),
        }
    }
    (schedule.lines, schedule.registers)
}

impl Schedule<'_> {
    fn demand(&mut self, operation: &Operation, point: Point) {
        for input in operation.inputs.iter().map(|&id| self.flow.graph.resolve(id)) {
            if !matches!(self.flow.graph.node(input), Node::Constant | Node::Variable) {
                self.demands[input].push(point);
            }
        }
    }

    /// The point in the scope around.
    fn outside(&self, point: Point) -> Point {
        let scope = self.flow.scopes[point.scope];
        spend(1);
        Point { step: scope.start, scope: scope.parent }
    }

    /// The latest point that is passed on every way to both.
    fn common(&self, mut a: Point, mut b: Point) -> Point {
        while a.scope != b.scope {
            if a.scope > b.scope { a = self.outside(a) } else { b = self.outside(b) }
        }
        a.min(b)
    }

    /// Where to work out a value, once all that use it have been placed.
    fn points(&mut self, id: Id) -> Vec<Point> {
        let (mut demands, flow) = (std::mem::take(&mut self.demands[id]), self.flow);
        let value = &flow.graph.values[id];
        let home = |scope: usize| {
            let earlier = &value.homes[..value.homes.partition_point(|&home| home <= scope)];
            earlier.last().copied().filter(|&home| flow.is_within(scope, home))
        };
        demands.sort_unstable();
        let mut points: Vec<Point> = Vec::new();
        for mut point in demands {
            // Out of the loops that the program had it outside, and then of any that it heads.
            let loops = flow.scopes[home(point.scope).unwrap_or(point.scope)].loops;
            while (flow.scopes[point.scope].loops > loops || flow.scopes[point.scope].is_loop)
                && self.outside(point).step > value.born
            {
                point = self.outside(point);
            }
            let shared = points.last().map(|&last| (last, self.common(last, point)));
            match shared {
                Some((last, both))
                    if both.step > value.born
                        && (both.scope == last.scope
                            || both.scope == point.scope
                            || home(both.scope).is_some()) =>
                {
                    *points.last_mut().expect("there is a last") = both;
                }
                _ => points.push(point),
            }
        }
        points
    }

    fn register(&self, id: Id) -> Id {
        let id = self.flow.graph.resolve(id);
        self.latest[id].map_or(id, |(register, _)| register)
    }

    fn fresh(&mut self) -> Id {
        self.registers += 1;
        self.registers - 1
    }

    fn write(&mut self, mut operation: Operation) {
        operation.inputs.iter_mut().for_each(|input| *input = self.register(*input));
        self.lines.push(Line::Do(operation));
    }

    fn work_out(&mut self, id: Id, scope: usize, operation: Operation) {
        if self.latest[id].is_none_or(|(_, earlier)| !self.flow.is_within(scope, earlier)) {
            let register = self.fresh();
            self.write(Operation { outputs: vec![register], ..operation });
            self.latest[id] = Some((register, scope));
        }
    }

    /// Makes copies that happen all at once, one after another.
    fn copy(&mut self, copies: &Operation) {
        let sources = copies.inputs.iter().map(|&id| self.register(id));
        let mut waiting: Vec<(Id, Id)> = copies.outputs.iter().copied().zip(sources).collect();
        while let Some(&(first, _)) = waiting.first() {
            spend(waiting.len());
            let is_free = |&(to, _): &(Id, Id)| waiting.iter().all(|&(_, from)| from != to);
            let (to, from) = if let Some(index) = waiting.iter().position(is_free) {
                waiting.remove(index)
            } else {
                let spare = self.fresh();
                waiting
                    .iter_mut()
                    .filter(|(_, from)| *from == first)
                    .for_each(|(_, from)| *from = spare);
                (spare, first)
            };
            self.lines.push(Line::Do(Operation::new(Op::Copy, &[to], &[from])));
        }
    }
}
