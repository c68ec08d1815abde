//! Drops the steps that nothing needs, and covers the values that are left with few instructions.
//!
//! A value that is used once becomes part of the instruction that uses it, where that has room.

use piecewise_machine::bytecode::{Op, TAIL};

use super::flow::{Flow, Large, Operation, Step};
use super::graph::{Graph, Id, Node, ONE, ONES, Test, ZERO};
use crate::budget::spend;

/// Which steps and values are needed.
pub struct Usage {
    pub is_live: Vec<bool>,
    /// How many steps and values read each value.
    pub uses: Vec<u32>,
}

impl Usage {
    pub fn of(flow: &Flow) -> Self {
        let mut places = vec![0; flow.labels];
        for (at, (_, step)) in flow.steps.iter().enumerate() {
            if let Step::Label(label) = step {
                places[*label] = at;
            }
        }
        let mut usage =
            Self { is_live: vec![false; flow.steps.len()], uses: vec![0; flow.graph.values.len()] };
        let mut counted: Vec<Vec<Id>> = vec![Vec::new(); flow.steps.len()];
        // A loop carries needs backwards, so this goes round until there are no more.
        while usage.sweep(flow, &places, &mut counted) {}
        usage
    }

    /// `counted` holds, for each step, the variables whose copies are known to be needed.
    fn sweep(&mut self, flow: &Flow, places: &[usize], counted: &mut [Vec<Id>]) -> bool {
        let (mut next_live, mut has_grown) = (usize::MAX, false);
        spend(flow.steps.len());
        for (at, (_, step)) in flow.steps.iter().enumerate().rev() {
            let mut inputs: Vec<Id> = Vec::new();
            let was_live = self.is_live[at];
            match step {
                Step::Copies(copies) if copies.len() > counted[at].len() => {
                    for &[variable, value] in copies {
                        if self.uses[variable] > 0 && !counted[at].contains(&variable) {
                            counted[at].push(variable);
                            inputs.push(value);
                            self.is_live[at] = true;
                        }
                    }
                }
                Step::Pure(operation) | Step::Effect(operation) if !was_live => {
                    let matters = |&label: &usize| match places[label] {
                        top if top < at => self.is_live[top..at].contains(&true),
                        end => next_live < end,
                    };
                    if matches!(step, Step::Effect(_))
                        || operation.labels().iter().any(matters)
                        || operation.outputs.iter().any(|&output| self.uses[output] > 0)
                    {
                        inputs.extend(&operation.inputs);
                        self.is_live[at] = true;
                    }
                }
                _ => {}
            }
            has_grown |= !inputs.is_empty() || self.is_live[at] != was_live;
            next_live = if self.is_live[at] { at } else { next_live };
            while let Some(input) = inputs.pop().map(|id| flow.graph.resolve(id)) {
                self.uses[input] += 1;
                if self.uses[input] == 1 {
                    inputs.extend(
                        Graph::inputs(flow.graph.node(input)).into_iter().filter(|&it| it != ZERO),
                    );
                }
            }
        }
        has_grown
    }
}

pub struct Fuser<'a> {
    pub graph: &'a Graph,
    pub uses: &'a [u32],
    /// The value whose instruction is being chosen, if it is not a step's.
    pub root: Option<Id>,
}

impl Fuser<'_> {
    /// The node of a value, if that can become part of the instruction.
    fn inner(&self, id: Id) -> Option<Node> {
        let values = &self.graph.values;
        let is_near = || self.root.is_some_and(|root| values[root].homes == values[id].homes);
        match values[id].node {
            node if Some(id) == self.root => Some(node),
            // A value that several arms work out is likely to be used once in each.
            _ if self.uses[id] as usize > values[id].homes.len().max(1) => None,
            Node::Constant | Node::Variable | Node::Same(_) => None,
            // These cost too much to be repeated, or drawn into a loop.
            Node::Apply(Op::Ride | Op::Flood | Op::Fan, ..) if self.uses[id] > 1 || !is_near() => {
                None
            }
            node => Some(node),
        }
    }

    fn pair(&self, id: Id) -> [Id; 2] {
        if let Some(Node::And(a, b)) = self.inner(id) { [a, b] } else { [id, id] }
    }

    /// `a & b & !c`
    fn meet(&self, id: Id) -> [Id; 3] {
        match self.inner(id) {
            Some(Node::AndNot(a, c)) => [self.pair(a)[0], self.pair(a)[1], c],
            Some(Node::And(a, b)) => match [self.inner(a), self.inner(b)] {
                [Some(Node::AndNot(a, c)), _] => [a, b, c],
                [_, Some(Node::AndNot(b, c))] => [a, b, c],
                _ => [a, b, ZERO],
            },
            _ => [id, id, ZERO],
        }
    }

    /// `a * b + c`
    fn index(&self, id: Id) -> [Id; 3] {
        match self.graph.node(id) {
            Node::Apply(Op::MultiplyAdd, _, _, [a, b, c, ..]) => [a, b, c],
            _ => [id, ONE, ZERO],
        }
    }

    fn test(&self, Test(op, a, b): Test) -> [Id; 3] {
        if op == Op::JumpAny { self.meet(a) } else { [a, b, ZERO] }
    }

    /// Puts first the operand that gains most from being the head of an instruction.
    fn head_first(&self, a: Id, b: Id, is_poor: fn(Node) -> bool) -> [Id; 2] {
        let gain = |id| self.inner(id).map(|node| !is_poor(node));
        if gain(a) >= gain(b) { [a, b] } else { [b, a] }
    }

    /// The instruction for the root, with no output yet.
    pub fn value(&self, root: Id) -> Operation {
        let (mut head, [mut keep, mut drop, mut add]) = (root, [ONES, ZERO, ZERO]);
        // The tail takes an operation only if that leaves another for the head.
        let is_inner = |id| self.inner(id).is_some();
        if let Node::Or(a, b) = self.graph.node(root)
            && (is_inner(a) || is_inner(b))
        {
            [head, add] = self.head_first(a, b, |node| matches!(node, Node::Or(..)));
        }
        loop {
            match self.inner(head) {
                Some(Node::And(a, b)) if keep == ONES && (is_inner(a) || is_inner(b)) => {
                    [head, keep] = self.head_first(a, b, |node| matches!(node, Node::And(..)));
                }
                Some(Node::AndNot(a, b)) if drop == ZERO && is_inner(a) => [head, drop] = [a, b],
                _ => break,
            }
        }
        let (op, small, large, mut inputs) = self.head(head);
        if head != root {
            inputs.resize(TAIL - 1, ZERO);
            inputs.extend([keep, drop, add]);
        }
        Operation { op, small, large: Large::Number(large), outputs: Vec::new(), inputs }
    }

    fn head(&self, id: Id) -> (Op, u8, u32, Vec<Id>) {
        match self.graph.node(id) {
            Node::And(a, b) => (Op::And, 0, 0, vec![a, b]),
            Node::AndNot(a, b) => (Op::AndNot, 0, 0, vec![a, b]),
            Node::Or(a, b) => (Op::Or, 0, 0, vec![a, b]),
            Node::Select(test, yes, no) => {
                let op = match test.0 {
                    Op::JumpAny => Op::SelectAny,
                    Op::JumpSeveral => Op::SelectSeveral,
                    Op::JumpHas => Op::SelectHas,
                    Op::JumpEqual => Op::SelectEqual,
                    _ => Op::SelectLess,
                };
                (op, 0, 0, [&self.test(test)[..], &[yes, no]].concat())
            }
            Node::Apply(op, small, large, inputs) => match op {
                Op::Up | Op::Down if let Some(inputs) = self.jump((op, small), inputs[0]) => {
                    (if op == Op::Up { Op::UpOver } else { Op::DownOver }, small, 0, inputs.into())
                }
                Op::MultiplyAdd if inputs[1] == ONE => (Op::Add, 0, 0, vec![inputs[0], inputs[2]]),
                Op::Up | Op::Down => (op, small, large, self.pair(inputs[0]).into()),
                Op::SetAt | Op::NumberAt => (op, small, large, self.index(inputs[0]).into()),
                Op::Ride if let Some((table, pair)) = self.halves(inputs[1], inputs[2]) => {
                    (Op::RideAt, 0, table, vec![inputs[0], pair])
                }
                _ => (op, small, large, inputs.into()),
            },
            Node::Constant | Node::Variable | Node::Same(_) => (Op::Copy, 0, 0, vec![id]),
        }
    }

    /// If `id` is a set that has made this `step` and been masked, the set and the mask.
    fn jump(&self, step: (Op, u8), id: Id) -> Option<[Id; 2]> {
        let Node::And(a, b) = self.inner(id)? else { return None };
        [[a, b], [b, a]].into_iter().find_map(|[moved, mask]| match self.inner(moved)? {
            Node::Apply(op, small, _, [set, ..]) if (op, small) == step => Some([set, mask]),
            _ => None,
        })
    }

    /// The table and the number of the pair, if two sets are one pair of a table.
    fn halves(&self, below: Id, above: Id) -> Option<(u32, Id)> {
        let entry = |id| match self.graph.node(id) {
            Node::Apply(Op::SetAt, _, table, [index, ..]) => Some((table, self.index(index))),
            _ => None,
        };
        let (table, [pair, two, ZERO]) = entry(below)? else { return None };
        let is_next = entry(above) == Some((table, [pair, two, ONE]));
        (is_next && self.graph.known(two) == Some(2)).then_some((table, pair))
    }

    /// Gives a step's operation the inputs that the machine expects.
    pub fn step(&self, operation: &Operation) -> Operation {
        let mut inputs = operation.inputs.clone();
        if let (Op::OfferSet, Some(&group)) = (operation.op, inputs.get(1)) {
            let halves =
                if let Node::Or(a, b) = self.graph.node(group) { [a, b] } else { [group, ZERO] };
            inputs.splice(1.., halves);
        }
        if matches!(operation.op, Op::JumpAny | Op::First | Op::OfferSet | Op::ListSet) {
            inputs.splice(..1, self.meet(operation.inputs[0]));
        }
        Operation { inputs, ..operation.clone() }
    }
}
