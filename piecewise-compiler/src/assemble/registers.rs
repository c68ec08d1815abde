//! Gives the values of a routine their registers: one for both ends of a copy where that is safe, so
//! that the copy goes, and few in all, since a run begins by clearing them.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use piecewise_machine::bytecode::Op;

use super::flow::Operation;
use super::graph::{Graph, Id};
use super::schedule::Line;
use crate::budget::spend;

/// How many lines are searched for a use before a value is taken to have one.
const FARTHEST: usize = 300;

pub struct Allocation {
    /// The values of the registers that follow the parameters.
    pub constants: Vec<Id>,
    pub size: usize,
}

struct Allocator<'a> {
    lines: &'a [Line],
    /// The line of each label.
    places: Vec<usize>,
    /// Values that share a register lead to one of them.
    leaders: Vec<Id>,
    /// The lines that write each leader's register.
    writes: Vec<Vec<usize>>,
    /// The first and the last line on which it can matter.
    spans: Vec<[usize; 2]>,
}

pub fn operation(line: &Line) -> Option<&Operation> {
    if let Line::Do(operation) = line { Some(operation) } else { None }
}

/// The line of each label.
pub fn places(lines: &[Line], labels: usize) -> Vec<usize> {
    let mut places = vec![0; labels];
    for (at, line) in lines.iter().enumerate() {
        if let Line::Label(label) = line {
            places[*label] = at;
        }
    }
    places
}

/// Renumbers the `count` registers of `lines`.
pub fn allocate(
    lines: &mut [Line],
    (count, labels): (usize, usize),
    graph: &Graph,
    parameters: &[Id],
) -> Allocation {
    let is_constant = |id: Id| id < graph.values.len() && graph.is_constant(id);
    let mut allocator = Allocator::new(lines, count, labels);
    let mut chosen: Vec<Option<usize>> = vec![None; count];
    for (register, &parameter) in parameters.iter().enumerate() {
        (chosen[parameter], allocator.spans[parameter][0]) = (Some(register), 0);
    }
    allocator.extend_over_loops();
    for copy in lines.iter().rev().filter_map(operation).filter(|it| it.op == Op::Copy) {
        let mut pair = [copy.inputs[0], copy.outputs[0]].map(|id| allocator.leader(id));
        pair.sort_by_key(|&id| chosen[id].is_none());
        if !is_constant(copy.inputs[0]) && pair[0] != pair[1] && chosen[pair[1]].is_none() {
            allocator.try_to_join(pair);
        }
    }

    let leaders: Vec<Id> = (0..count).map(|id| allocator.leader(id)).collect();
    let spans = allocator.spans;
    let used = (0..count)
        .filter(|&id| leaders[id] == id && spans[id][0] != usize::MAX && chosen[id].is_none());
    let (constants, mut others): (Vec<Id>, Vec<Id>) = used.partition(|&id| is_constant(id));
    (parameters.len()..).zip(&constants).for_each(|(register, &id)| chosen[id] = Some(register));
    others.sort_by_key(|&id| spans[id]);
    let (mut size, mut taken) = (parameters.len() + constants.len(), BinaryHeap::new());
    for id in others {
        let [first, last] = spans[id];
        let free = taken
            .peek_mut()
            .filter(|earliest: &PeekMut<Reverse<(usize, usize)>>| earliest.0.0 < first);
        let register = free.map_or(size, |earliest| PeekMut::pop(earliest).0.1);
        size = size.max(register + 1);
        taken.push(Reverse((last, register)));
        chosen[id] = Some(register);
    }
    for line in lines {
        if let Line::Do(Operation { outputs, inputs, .. }) = line {
            outputs.iter_mut().chain(inputs).for_each(|id| *id = chosen[leaders[*id]].unwrap_or(0));
        }
    }
    Allocation { constants, size }
}

impl<'a> Allocator<'a> {
    fn new(lines: &'a [Line], count: usize, labels: usize) -> Self {
        let (mut writes, mut spans) = (vec![Vec::new(); count], vec![[usize::MAX, 0]; count]);
        for (at, operation) in
            lines.iter().enumerate().filter_map(|(at, it)| Some((at, operation(it)?)))
        {
            operation.outputs.iter().for_each(|&id| writes[id].push(at));
            for &id in operation.outputs.iter().chain(&operation.inputs) {
                spans[id] = [spans[id][0].min(at), at];
            }
        }
        Self { lines, places: places(lines, labels), leaders: (0..count).collect(), writes, spans }
    }

    /// What comes into a loop must last for all its rounds.
    fn extend_over_loops(&mut self) {
        for (end, line) in self.lines.iter().enumerate() {
            let tops = operation(line)
                .into_iter()
                .flat_map(Operation::labels)
                .map(|&label| self.places[label]);
            for top in tops.filter(|&top| top < end) {
                spend(end - top);
                for inside in self.lines[top..end].iter().filter_map(operation) {
                    for &id in inside.outputs.iter().chain(&inside.inputs) {
                        let [first, last] = &mut self.spans[id];
                        *last = if *first <= top { end.max(*last) } else { *last };
                    }
                }
            }
        }
    }

    fn leader(&self, mut id: Id) -> Id {
        while self.leaders[id] != id {
            id = self.leaders[id];
        }
        id
    }

    /// Lets the second of two leaders share the first one's register, unless either is written while
    /// the other is still needed.
    fn try_to_join(&mut self, [a, b]: [Id; 2]) {
        let spoils = |writer: Id, other: Id| {
            let copies = |at: usize| {
                operation(&self.lines[at])
                    .is_some_and(|it| it.op == Op::Copy && self.leader(it.inputs[0]) == other)
            };
            self.writes[writer].iter().any(|&at| !copies(at) && self.is_needed_after(other, at))
        };
        if self.writes[a].len() + self.writes[b].len() < FARTHEST && !spoils(a, b) && !spoils(b, a)
        {
            let writes = std::mem::take(&mut self.writes[b]);
            self.writes[a].extend(writes);
            self.leaders[b] = a;
            let [first, second] = [self.spans[a], self.spans[b]];
            self.spans[a] = [first[0].min(second[0]), first[1].max(second[1])];
        }
    }

    fn is_needed_after(&self, id: Id, line: usize) -> bool {
        let [first, last] = self.spans[id];
        if !(first..=last).contains(&line) {
            return false;
        }
        let (mut waiting, mut seen) = (vec![line], Vec::new());
        for _ in 0..FARTHEST {
            let Some(at) = waiting.pop() else { return false };
            spend(2);
            let here = operation(&self.lines[at]);
            let jumps =
                here.into_iter().flat_map(Operation::labels).map(|&label| self.places[label]);
            let onward = here.is_none_or(Operation::goes_on).then_some(at + 1);
            for next in jumps.chain(onward).filter(|next| (first..=last).contains(next)) {
                let names = |ids: &[Id]| ids.iter().any(|&other| self.leader(other) == id);
                match operation(&self.lines[next]) {
                    Some(it) if names(&it.inputs) => return true,
                    Some(it) if names(&it.outputs) => {}
                    Some(_) => waiting.push(next),
                    None if seen.contains(&next) => {}
                    None => {
                        seen.push(next);
                        waiting.push(next);
                    }
                }
            }
        }
        true
    }
}
