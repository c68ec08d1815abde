//! Writes a program statement by statement.

mod control;
mod functions;

use std::collections::BTreeMap;
use std::mem::{replace, take};

use super::size::Size;
use super::tables::Tables;
use super::{
    Bits, Block, Cells, Code, Expr, Int, Local, Place, Ply, RUN, Statement, Typed, Unary, Value,
};
use crate::budget::{Limit, spend};

pub use functions::Signature;

/// The work of writing a statement, and of opening a block.
const STATEMENT: usize = 20;
const BLOCK: usize = 30;

/// A program under way, with whatever its author needs at hand. `K` tells tables apart.
pub struct Builder<P, K> {
    pub plan: P,
    code: Code,
    functions: BTreeMap<String, usize>,
    sets: Tables<K, Bits>,
    numbers: Tables<&'static str, u32>,
    parameters: Vec<Local>,
    statements: Block,
    names: Names,
    /// The nodes of the function that is being written, and those of all the others.
    nodes: usize,
    other_nodes: usize,
    /// How many blocks are open, in this function and in those that led to it.
    depth: usize,
}

/// One arm of a choice, with the names in scope at its end.
type Arm<R> = (Vec<i64>, Block, R, Names);

/// How many variables of each name are in scope.
type Names = BTreeMap<&'static str, u32>;

impl<P, K: Ord> Builder<P, K> {
    pub fn new(plan: P) -> Self {
        Self {
            plan,
            code: Code::default(),
            functions: BTreeMap::new(),
            sets: Tables::new(),
            numbers: Tables::new(),
            parameters: Vec::new(),
            statements: Vec::new(),
            names: BTreeMap::new(),
            nodes: 0,
            other_nodes: 0,
            depth: 0,
        }
    }

    pub fn finish(self) -> Code {
        Code { set_tables: self.sets.finish(), number_tables: self.numbers.finish(), ..self.code }
    }

    #[inline(never)]
    pub fn push(&mut self, statement: Statement) {
        let statement = self.counted(statement);
        self.statements.push(statement);
    }

    /// Counts a statement, though not those inside it.
    fn counted(&mut self, statement: Statement) -> Statement {
        let operands = statement.operands().iter().map(|operand| Size::walked(operand).nodes);
        let nodes = 1 + operands.sum::<usize>();
        // Pruning walks it again.
        spend(STATEMENT + nodes);
        self.grow(nodes);
        statement
    }

    /// Counts a value that waits among many others for a statement to use it.
    pub fn reserve<T: Typed>(&mut self, value: Value<T>) -> Value<T> {
        self.grow(value.size().nodes);
        value
    }

    fn grow(&mut self, nodes: usize) {
        self.nodes += nodes;
        Limit::Nodes.check(self.nodes + self.other_nodes);
    }

    #[inline(never)]
    fn fresh<T: Typed>(&mut self, name: &'static str) -> Value<T> {
        let count = self.names.entry(name).or_default();
        *count += 1;
        Value::new(Expr::Read(Place::Local(Local { name, number: *count - 1, kind: T::TYPE })))
    }

    /// The next parameter of the function that is being written.
    #[inline(never)]
    pub fn parameter<T: Typed>(&mut self, name: &'static str) -> Value<T> {
        let parameter = self.fresh(name);
        self.parameters.push(parameter.local());
        parameter
    }

    /// A variable that can be assigned.
    #[inline(never)]
    pub fn variable<T: Typed>(
        &mut self,
        name: &'static str,
        value: impl Into<Value<T>>,
    ) -> Value<T> {
        let variable = self.fresh(name);
        self.push(Statement::Let(variable.local(), value.into().0));
        variable
    }

    /// Works `value` out here and now, unless it is a constant.
    #[inline(never)]
    pub fn bind<T: Typed>(&mut self, name: &'static str, value: Value<T>) -> Value<T> {
        if value.is_constant() { value } else { self.variable(name, value) }
    }

    /// Works `value` out here and now only if it is deep, so that what is built on it is not.
    pub fn shallow<T: Typed>(&mut self, value: Value<T>) -> Value<T> {
        if value.size().depth > 2 * RUN { self.variable("part", value) } else { value }
    }

    #[inline(never)]
    pub fn assign<T: Typed>(&mut self, target: &Value<T>, value: impl Into<Value<T>>) {
        let value = value.into();
        if value != *target {
            self.push(Statement::Assign(target.place(), value.0));
        }
    }

    /// Adds `more` to a set.
    pub fn add(&mut self, target: &Cells, more: impl Into<Cells>) {
        self.assign(target, target | more);
    }

    /// Takes `fewer` out of a set.
    pub fn remove(&mut self, target: &Cells, fewer: impl Into<Cells>) {
        self.assign(target, target & !fewer.into());
    }

    fn arm<R>(&mut self, values: Vec<i64>, write: impl FnOnce(&mut Self) -> R) -> Arm<R> {
        let outer = self.open_block();
        let result = write(self);
        let (block, names) = self.close_block(outer);
        (values, block, result, names)
    }

    /// Begins a block, and gives what was under way.
    #[inline(never)]
    fn open_block(&mut self) -> (Block, Names) {
        spend(BLOCK);
        self.depth += 1;
        Limit::BlockDepth.check(self.depth);
        (take(&mut self.statements), self.names.clone())
    }

    /// Goes back to that, and gives the block.
    #[inline(never)]
    fn close_block(&mut self, (outer, names): (Block, Names)) -> (Block, Names) {
        self.depth -= 1;
        (replace(&mut self.statements, outer), replace(&mut self.names, names))
    }

    fn block(&mut self, write: impl FnOnce(&mut Self)) -> Block {
        self.arm(Vec::new(), write).1
    }

    pub fn offer(&mut self, ply: &Ply) {
        self.push(Statement::Offer(ply.expr()));
    }

    pub fn offer_set(&mut self, group: &Int, targets: &Cells) {
        if !targets.is_nothing() {
            self.push(Statement::OfferSet([group.expr(), targets.expr()]));
        }
    }

    /// Entry `index` of the table of `key`, which is made on its first use. Equal tables are shared.
    pub fn set_at(&mut self, key: K, make: impl FnOnce(&K) -> Vec<Bits>, index: &Int) -> Cells {
        let at = self.sets.find(key, make);
        match index.constant() {
            Some(index) => self.sets.get(at).entries[index].into(),
            None if self.sets.get(at).is_blank => Cells::none(),
            None => index.unary(Unary::SetAt(self.sets.number(at))),
        }
    }

    pub fn number_at(&mut self, table: Vec<u32>, index: &Int) -> Int {
        let at = self.numbers.add(table);
        self.number_in(at, index)
    }

    /// The same for a large table, which is made on the first use of its name.
    pub fn named_number_at(
        &mut self,
        name: &'static str,
        make: impl FnOnce() -> Vec<u32>,
        index: &Int,
    ) -> Int {
        let at = self.numbers.find(name, |_| make());
        self.number_in(at, index)
    }

    fn number_in(&mut self, at: usize, index: &Int) -> Int {
        match index.constant() {
            Some(index) => self.numbers.get(at).entries[index].into(),
            None => index.unary(Unary::NumberAt(self.numbers.number(at))),
        }
    }
}
