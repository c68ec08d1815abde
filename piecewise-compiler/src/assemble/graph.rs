//! The values of one routine, as a graph in which equal computations are one node.
//!
//! Numbers and truths are sets here, as they are in the machine. Each value knows which of its bits
//! can be set, which folds away the masks that inlining makes idle.

use piecewise_machine::bytecode::Op;
use piecewise_runtime::engine::HashedMap;
use piecewise_runtime::native::Cells as _;

use crate::budget::{Limit, spend};
use crate::program::Bits;

/// What a value costs on its way to an instruction, in units of the budget.
const WORK_OF_A_VALUE: usize = 24;

/// A value. Its inputs have lower numbers.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant,
    /// A register that steps write: a parameter, a result, or where paths meet.
    Variable,
    /// A variable that turned out never to differ from another value.
    Same(Id),
    And(Id, Id),
    AndNot(Id, Id),
    Or(Id, Id),
    Select(Test, Id, Id),
    /// An operation with its `small` and `large`. Inputs that it lacks are [`ZERO`].
    Apply(Op, u8, u32, [Id; 5]),
}

/// One of the machine's conditional jumps, with two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test(pub Op, pub Id, pub Id);

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Known(bool),
    /// It holds if the test comes out this way.
    When(Test, bool),
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::When(test, way) => Self::When(test, !way),
        }
    }
}

pub const ZERO: Id = 0;
pub const ONE: Id = 1;
/// Every bit of a register.
pub const ONES: Id = 2;

pub struct Value {
    pub node: Node,
    /// The bits that can be set, which for a constant are its value.
    pub may: Bits,
    /// It can be worked out only after this step.
    pub born: usize,
    /// The outermost scopes in which the program works it out, in order.
    pub homes: Vec<usize>,
}

pub struct Graph {
    pub values: Vec<Value>,
    nodes: HashedMap<Node, Id>,
    constants: HashedMap<Bits, Id>,
    /// The scopes that are open, outermost first. Scopes are numbered as they open.
    pub open: Vec<usize>,
}

/// A number as a set.
pub fn low(number: u64) -> Bits {
    let mut bits = Bits::NONE;
    bits.0[0] = number;
    bits
}

impl Graph {
    pub fn new(ones: Bits) -> Self {
        let (values, nodes, constants) = Default::default();
        let mut graph = Self { values, nodes, constants, open: vec![0] };
        [low(0), low(1), ones].into_iter().for_each(|bits| _ = graph.constant(bits));
        graph
    }

    fn push(&mut self, node: Node, may: Bits, born: usize) -> Id {
        Limit::Values.check(self.values.len());
        self.values.push(Value { node, may, born, homes: Vec::new() });
        self.values.len() - 1
    }

    pub fn constant(&mut self, bits: Bits) -> Id {
        let id = *self.constants.entry(bits).or_insert(self.values.len());
        if id == self.values.len() { self.push(Node::Constant, bits, 0) } else { id }
    }

    pub fn number(&mut self, number: i64) -> Id {
        self.constant(low(number.cast_unsigned()))
    }

    pub fn variable(&mut self, may: Bits, born: usize) -> Id {
        self.push(Node::Variable, may, born)
    }

    pub fn node(&self, id: Id) -> Node {
        self.values[id].node
    }

    pub fn may(&self, id: Id) -> Bits {
        self.values[id].may
    }

    pub fn is_constant(&self, id: Id) -> bool {
        matches!(self.values[id].node, Node::Constant)
    }

    /// Its value, if it is a constant number.
    pub fn known(&self, id: Id) -> Option<i64> {
        self.is_constant(id).then(|| self.values[id].may.0[0].cast_signed())
    }

    /// `id`, or the value that it turned out to be the same as.
    pub fn resolve(&self, mut id: Id) -> Id {
        while let Node::Same(other) = self.values[id].node {
            id = other;
        }
        id
    }

    /// What a node is worked out from, with [`ZERO`] to spare.
    pub fn inputs(node: Node) -> [Id; 5] {
        match node {
            Node::Constant | Node::Variable => [ZERO; 5],
            Node::Same(a) => [a, ZERO, ZERO, ZERO, ZERO],
            Node::And(a, b) | Node::AndNot(a, b) | Node::Or(a, b) => [a, b, ZERO, ZERO, ZERO],
            Node::Select(Test(_, a, b), yes, no) => [a, b, yes, no, ZERO],
            Node::Apply(.., inputs) => inputs,
        }
    }

    /// The value of `node`, which the program works out in the present scope.
    pub fn add(&mut self, node: Node, may: Bits) -> Id {
        if !may.any() {
            return ZERO;
        }
        spend(WORK_OF_A_VALUE);
        let id = *self.nodes.entry(node).or_insert(self.values.len());
        if id == self.values.len() {
            let born = Self::inputs(node).iter().map(|&input| self.values[input].born).max();
            self.push(node, may, born.unwrap_or(0));
        }
        let (homes, scope) = (&mut self.values[id].homes, self.open[self.open.len() - 1]);
        if homes.last().is_none_or(|last| self.open.binary_search(last).is_err()) {
            homes.truncate(homes.partition_point(|&home| home < scope));
            homes.push(scope);
        }
        id
    }
}
