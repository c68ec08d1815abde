//! The steps of one routine, in order: jumps, calls and offers. Pure values are not steps.
//!
//! The program's variables are *slots*, each of which names a value of the graph. Where paths meet
//! with different values in a slot, each path copies its own into a new variable.
//!
//! A *scope* is a run of steps that is not always reached, or that repeats. What is worked out in a
//! scope can be used until it ends.

use piecewise_machine::bytecode::Op;

use super::graph::{Condition, Graph, Id, Node, Test};
use crate::budget::{Limit, spend};
use crate::program::Bits;

/// What a step costs on its way to an instruction, in units of the budget.
const WORK_OF_A_STEP: usize = 24;
/// How many slots take as much memory as a value.
const SLOTS_IN_A_VALUE: usize = 32;

/// An instruction whose registers are not chosen yet.
#[derive(Clone, Debug)]
pub struct Operation {
    pub op: Op,
    pub small: u8,
    pub large: Large,
    pub outputs: Vec<Id>,
    pub inputs: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Large {
    Number(u32),
    Label(Label),
    Labels(Vec<Label>),
    /// A routine, the lists in use, and the parameter that each input fills. `small` is 1 if it is pure.
    Call(usize, [u32; 2], Vec<usize>),
}

impl Operation {
    pub fn new(op: Op, outputs: &[Id], inputs: &[Id]) -> Self {
        Self {
            op,
            small: 0,
            large: Large::Number(0),
            outputs: outputs.into(),
            inputs: inputs.into(),
        }
    }

    pub fn labels(&self) -> &[Label] {
        match &self.large {
            Large::Label(label) => std::slice::from_ref(label),
            Large::Labels(labels) => labels,
            _ => &[],
        }
    }

    /// Whether the next instruction can follow it.
    pub fn goes_on(&self) -> bool {
        !matches!(self.op, Op::Jump | Op::Switch | Op::Return)
    }
}

#[derive(Debug)]
pub enum Step {
    Label(Label),
    /// Variables and their new values, all at once.
    Copies(Vec<[Id; 2]>),
    /// Needed only for its outputs, or for what it jumps over.
    Pure(Operation),
    Effect(Operation),
}

pub type Label = usize;

#[derive(Clone, Copy)]
pub struct Scope {
    pub parent: usize,
    /// A step of the parent that is passed on every way in.
    pub start: usize,
    /// The first scope after those inside it.
    end: usize,
    /// How many loops are around its steps.
    pub loops: usize,
    pub is_loop: bool,
}

/// A label that has yet to be placed.
struct Pending {
    label: Label,
    start: usize,
    scopes: usize,
    slots: usize,
    /// For each way to it, the step that holds its copies, and the slots.
    edges: Vec<(usize, Vec<Id>)>,
    /// Whether anything since its start jumps past it.
    is_passed: bool,
}

/// A loop that is being written.
#[derive(Clone)]
pub struct Loop {
    pub end: Label,
    top: Label,
    /// The slots that it changes, each with its variable and its first value.
    carried: Vec<(usize, [Id; 2])>,
}

pub struct Flow {
    pub graph: Graph,
    /// Each with its scope.
    pub steps: Vec<(usize, Step)>,
    pub scopes: Vec<Scope>,
    pub slots: Vec<Id>,
    pub is_reached: bool,
    pub labels: usize,
    pending: Vec<Pending>,
    /// How many slots their edges hold.
    copied: usize,
}

impl Flow {
    pub fn new(ones: Bits) -> Self {
        Self {
            graph: Graph::new(ones),
            // Parameters and constants are born at this step.
            steps: vec![(0, Step::Copies(Vec::new()))],
            scopes: vec![Scope { parent: 0, start: 0, end: usize::MAX, loops: 0, is_loop: false }],
            slots: Vec::new(),
            is_reached: true,
            labels: 0,
            pending: Vec::new(),
            copied: 0,
        }
    }

    fn scope(&self) -> usize {
        self.graph.open[self.graph.open.len() - 1]
    }

    pub fn push(&mut self, step: Step) {
        if self.is_reached {
            spend(WORK_OF_A_STEP);
            Limit::Values.check(self.steps.len());
            self.is_reached = !matches!(&step, Step::Pure(it) | Step::Effect(it) if !it.goes_on());
            self.steps.push((self.scope(), step));
        }
    }

    /// A variable that the next step writes.
    pub fn output(&mut self, may: Bits) -> Id {
        self.graph.variable(may, self.steps.len())
    }

    fn enter(&mut self, start: usize, is_loop: bool) {
        let parent = self.scope();
        let loops = self.scopes[parent].loops + usize::from(is_loop);
        self.graph.open.push(self.scopes.len());
        self.scopes.push(Scope { parent, start, end: usize::MAX, loops, is_loop });
    }

    /// Whether the steps of `inner` all come in `outer`.
    pub fn is_within(&self, inner: usize, outer: usize) -> bool {
        (outer..self.scopes[outer].end).contains(&inner)
    }

    /// A label to jump forward to. Labels are placed in the reverse order.
    pub fn label(&mut self) -> Label {
        self.pending.push(Pending {
            label: self.labels,
            start: self.steps.len(),
            scopes: self.graph.open.len(),
            slots: self.slots.len(),
            edges: Vec::new(),
            is_passed: false,
        });
        self.labels += 1;
        self.labels - 1
    }

    fn edge(&mut self, label: Label) {
        if self.is_reached {
            let index = self.pending.partition_point(|it| it.label < label);
            self.pending[index + 1..].iter_mut().for_each(|inner| inner.is_passed = true);
            self.copied += self.pending[index].slots;
            Limit::Values.check(self.copied / SLOTS_IN_A_VALUE);
            spend(self.pending.len() - index + self.pending[index].slots / 4);
            let Pending { edges, slots, .. } = &mut self.pending[index];
            edges.push((self.steps.len(), self.slots[..*slots].into()));
            self.push(Step::Copies(Vec::new()));
        }
    }

    /// Adds an operation that may jump to its labels, and gives it outputs with these bits.
    pub fn branch(&mut self, mut operation: Operation, outputs: &[Bits]) -> Vec<Id> {
        let start = self.steps.len();
        let mut labels = operation.labels().to_vec();
        labels.sort_unstable();
        labels.dedup();
        labels.into_iter().for_each(|label| self.edge(label));
        operation.outputs = outputs.iter().map(|&may| self.output(may)).collect();
        let (outputs, picks) = (
            operation.outputs.clone(),
            matches!(operation.op, Op::PickedMember | Op::PickedSingle),
        );
        self.push(if picks { Step::Effect(operation) } else { Step::Pure(operation) });
        if self.is_reached {
            self.enter(start, false);
        }
        outputs
    }

    pub fn jump_if(&mut self, condition: Condition, label: Label) {
        let (operation, small) = match condition {
            Condition::Known(false) => return,
            Condition::Known(true) => (Operation::new(Op::Jump, &[], &[]), 0),
            Condition::When(Test(op, a, b), way) => (Operation::new(op, &[], &[a, b]), way.into()),
        };
        self.branch(Operation { small, large: Large::Label(label), ..operation }, &[]);
    }

    pub fn jump(&mut self, label: Label) {
        self.jump_if(Condition::Known(true), label);
    }

    /// Places the latest label here.
    pub fn place(&mut self, label: Label) {
        self.edge(label);
        let Pending { start, scopes, slots, edges, is_passed, .. } =
            self.pending.pop().expect("the label is pending");
        for closed in self.graph.open.drain(scopes..) {
            self.scopes[closed].end = self.scopes.len();
        }
        self.slots.truncate(slots);
        self.copied -= slots * edges.len();
        let Some((_, first)) = edges.first() else { return };
        self.is_reached = true;
        if is_passed {
            self.enter(start, false);
        }
        for (slot, &value) in first.iter().enumerate() {
            let is_same = edges.iter().all(|(_, slots)| slots[slot] == value);
            self.slots[slot] = if is_same { value } else { self.merge(&edges, slot) };
        }
        self.push(Step::Label(label));
    }

    /// A variable that has, after each of `edges`, what that had in `slot`.
    fn merge(&mut self, edges: &[(usize, Vec<Id>)], slot: usize) -> Id {
        let mays = edges.iter().map(|(_, slots)| self.graph.may(slots[slot]));
        let variable = self.output(mays.reduce(|a, b| a | b).unwrap_or(self.graph.may(0)));
        let mut latest: Option<(usize, Id)> = None;
        for (step, slots) in edges {
            let (scope, value) = (self.steps[*step].0, slots[slot]);
            // A copy is made before its jump, and so stays for the jumps that follow.
            let is_there = latest.is_some_and(|(outer, earlier)| {
                earlier == value
                    && self.scopes[outer].loops == self.scopes[scope].loops
                    && self.is_within(scope, outer)
            });
            if let (Step::Copies(copies), false) = (&mut self.steps[*step].1, is_there) {
                copies.push([variable, value]);
                latest = Some((scope, value));
            }
        }
        variable
    }

    /// Gives each slot that a loop changes a variable with these bits. The loop ends at a label.
    pub fn prepare(&mut self, changed: &[(usize, Bits)]) -> Loop {
        let mut carried = Vec::new();
        for &(slot, may) in changed {
            let variable = self.output(may);
            carried.push((slot, [variable, std::mem::replace(&mut self.slots[slot], variable)]));
        }
        self.push(Step::Copies(carried.iter().map(|&(_, copy)| copy).collect()));
        let end = self.label();
        self.labels += 1;
        Loop { end, top: self.labels - 1, carried }
    }

    /// Each round begins here. It also changes the variables `counters`.
    pub fn begin(&mut self, repeat: &Loop, counters: &[Id]) {
        let start = self.steps.len();
        for &variable in repeat.carried.iter().map(|(_, [variable, _])| variable).chain(counters) {
            self.graph.values[variable].born = start;
        }
        self.push(Step::Label(repeat.top));
        self.enter(start, true);
    }

    /// Puts the slots back in the loop's variables, as every way to its top or its end must.
    pub fn carry(&mut self, repeat: &Loop) {
        let copies = repeat.carried.iter().map(|&(slot, [variable, _])| {
            [variable, std::mem::replace(&mut self.slots[slot], variable)]
        });
        let copies = copies.filter(|[variable, value]| variable != value).collect();
        self.push(Step::Copies(copies));
    }

    /// Ends a loop with an operation that jumps, or may jump, to its top.
    pub fn finish(&mut self, repeat: &Loop, again: Operation) {
        self.carry(repeat);
        self.push(Step::Pure(Operation { large: Large::Label(repeat.top), ..again }));
        let start = self.pending.last().map_or(0, |end| end.start);
        self.place(repeat.end);
        let mut changed: Vec<Id> = Vec::new();
        spend(self.steps.len() - start);
        for (_, step) in &self.steps[start..] {
            if let Step::Copies(copies) = step {
                changed.extend(copies.iter().map(|[variable, _]| variable));
            }
        }
        changed.sort_unstable();
        for &(slot, [variable, first]) in &repeat.carried {
            if changed.binary_search(&variable).is_err() {
                self.graph.values[variable].node = Node::Same(first);
                self.slots[slot] = first;
            }
        }
    }
}
