//! Writes a program statement by statement.

use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::rc::Rc;

use piecewise_runtime::native::Cells as _;

use super::prune::pruned;
use super::size::Size;
use super::tables::Tables;
use super::{
    Bits, Block, Bool, Cells, Code, Expr, Function, Int, Local, Place, Ply, RUN, Receiver, Role,
    State, Statement, Type, Typed, Unary, Value,
};
use crate::budget::{Limit, spend};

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

/// A function's name and role, and the state and other arguments of a call to it.
pub struct Signature<'a> {
    pub name: &'a str,
    pub role: Role,
    pub arguments: Vec<Rc<Expr>>,
}

impl Signature<'_> {
    /// The same call with more arguments.
    #[must_use]
    pub fn and(mut self, more: Vec<Rc<Expr>>) -> Self {
        self.arguments.extend(more);
        self
    }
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
        let is_constant = matches!(*value.0, Expr::Bool(_) | Expr::Int(_) | Expr::Cells(_));
        if is_constant { value } else { self.variable(name, value) }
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

    pub fn when(&mut self, condition: impl Into<Bool>, write: impl FnOnce(&mut Self)) {
        self.either(condition, write, |_| {});
    }

    pub fn either(
        &mut self,
        condition: impl Into<Bool>,
        yes: impl FnOnce(&mut Self),
        no: impl FnOnce(&mut Self),
    ) {
        match condition.into() {
            condition if condition.is_everything() => yes(self),
            condition if condition.is_nothing() => no(self),
            condition => {
                let blocks = [self.block(yes), self.block(no)];
                self.push(Statement::If(condition.0, blocks));
            }
        }
    }

    /// The value that `write` gives if `condition` holds. Nothing of it is worked out otherwise.
    pub fn guarded<T: Typed>(
        &mut self,
        condition: impl Into<Bool>,
        otherwise: impl Into<Value<T>>,
        write: impl FnOnce(&mut Self) -> Value<T>,
    ) -> Value<T> {
        let (condition, otherwise) = (condition.into(), otherwise.into());
        if condition.is_everything() {
            return write(self);
        } else if condition.is_nothing() {
            return otherwise;
        }
        let result = self.fresh("result");
        let (_, mut block, value, _) = self.arm(Vec::new(), write);
        if value == otherwise && pruned(block.clone()).is_empty() {
            return otherwise;
        }
        block.push(self.counted(Statement::Assign(result.place(), value.0)));
        self.push(Statement::Let(result.local(), otherwise.0));
        self.push(Statement::If(condition.0, [block, Vec::new()]));
        result
    }

    /// Whether `first` holds and then what `write` gives.
    pub fn and_then(&mut self, first: Bool, write: impl FnOnce(&mut Self) -> Bool) -> Bool {
        if first.is_nothing() || first.is_everything() {
            return self.guarded(first, false, write);
        }
        let result: Bool = self.fresh("holds");
        let (_, mut block, second, _) = self.arm(Vec::new(), write);
        if block.is_empty() {
            return first.and_then(second);
        }
        block.push(self.counted(Statement::Assign(result.place(), second.0)));
        self.push(Statement::Let(result.local(), first.0));
        self.push(Statement::If(result.expr(), [block, Vec::new()]));
        result
    }

    pub fn or_else(&mut self, first: Bool, write: impl FnOnce(&mut Self) -> Bool) -> Bool {
        !self.and_then(!first, |code| !write(code))
    }

    /// Writes an arm for each of `cases`, and merges those that come out alike.
    fn arms<T: Typed>(
        &mut self,
        cases: &mut dyn Iterator<Item = u8>,
        write: &mut dyn FnMut(&mut Self, u8) -> Value<T>,
    ) -> Vec<Arm<Value<T>>> {
        let (mut arms, mut values): (Vec<Arm<Value<T>>>, usize) = (Vec::new(), 0);
        for case in cases {
            let before = self.nodes;
            let arm = self.arm(vec![case.into()], |code| write(code, case));
            spend(arms.len() * 2 + self.nodes - before + arm.2.size().nodes);
            if let Some(other) = arms.iter_mut().find(|it| (&it.1, &it.2) == (&arm.1, &arm.2)) {
                other.0.push(case.into());
                self.nodes = before;
            } else {
                values += arm.2.size().nodes;
                self.grow(arm.2.size().nodes);
                arms.push(arm);
            }
        }
        // These are counted again by the statements that use them.
        self.nodes -= values;
        arms
    }

    #[inline(never)]
    fn choose<R>(&mut self, selector: &Int, arms: Vec<Arm<R>>) {
        let (mut values, blocks): (Vec<_>, Vec<_>) =
            arms.into_iter().map(|arm| (arm.0, arm.1)).unzip();
        values.pop();
        match blocks.len() {
            0 => {}
            1 => self.statements.extend(blocks.into_iter().flatten()),
            _ => self.push(Statement::Switch(selector.expr(), values, blocks)),
        }
    }

    /// Runs the arm for the value of `selector`, which is one of `cases`.
    pub fn switch(
        &mut self,
        selector: &Int,
        cases: impl IntoIterator<Item = u8>,
        mut write: impl FnMut(&mut Self, u8),
    ) {
        self.switch_for(selector, cases, |code, case| {
            write(code, case);
            Bool::from(false)
        });
    }

    /// The same, where each arm gives a value.
    pub fn switch_for<T: Typed>(
        &mut self,
        selector: &Int,
        cases: impl IntoIterator<Item = u8>,
        mut write: impl FnMut(&mut Self, u8) -> Value<T>,
    ) -> Value<T> {
        self.cases(selector, &mut cases.into_iter(), &mut write)
    }

    /// The body of that, of which one copy serves every caller.
    fn cases<T: Typed>(
        &mut self,
        selector: &Int,
        cases: &mut dyn Iterator<Item = u8>,
        write: &mut dyn FnMut(&mut Self, u8) -> Value<T>,
    ) -> Value<T> {
        if let Some(case) = selector.constant() {
            return write(self, case as u8);
        }
        let result = self.fresh::<T>("chosen");
        let mut arms = self.arms(cases, write);
        let blank = match T::TYPE {
            Type::Bool => Expr::Bool(false),
            Type::Int => Expr::Int(0),
            _ => Expr::Cells(Bits::NONE),
        };
        let Some(first) = arms.first().map(|arm| arm.2.clone()) else { return Value::new(blank) };
        let is_constant = matches!(*first.0, Expr::Bool(_) | Expr::Int(_) | Expr::Cells(_));
        if arms.len() == 1 || is_constant && arms.iter().all(|arm| arm.2 == first) {
            if let [only] = &arms[..] {
                self.names = only.3.clone();
            }
            self.choose(selector, arms);
            return first;
        }
        self.push(Statement::Let(result.local(), blank.into()));
        for (_, block, value, _) in arms.iter_mut().filter(|arm| !arm.2.is_nothing()) {
            block.push(self.counted(Statement::Assign(result.place(), value.expr())));
        }
        self.choose(selector, arms);
        result
    }

    /// A loop over the bits of a set or a number, or over the moves of a list.
    pub fn each<S: Typed, T: Typed>(
        &mut self,
        name: &'static str,
        source: &Value<S>,
        write: impl FnOnce(&mut Self, Value<T>),
    ) {
        if !source.is_nothing() {
            let (_, block, member, _) = self.arm(Vec::new(), |code| {
                let member = code.fresh(name);
                write(code, member.clone());
                member
            });
            self.push(Statement::Each(member.local(), (S::TYPE, source.expr()), block));
        }
    }

    /// The union of what `write` gives for each bit of `source`.
    pub fn gather(
        &mut self,
        name: &'static str,
        source: &Value<impl Typed>,
        write: impl FnOnce(&mut Self, Int) -> Cells,
    ) -> Cells {
        if source.is_nothing() {
            return Cells::none();
        }
        let found = self.variable("found", Cells::none());
        self.each(name, source, |code, member| {
            let more = write(code, member);
            code.add(&found, more);
        });
        found
    }

    pub fn count(&mut self, [first, end]: [Int; 2], write: impl FnOnce(&mut Self, Int)) {
        let (_, block, index, _) = self.arm(Vec::new(), |code| {
            let index = code.fresh("index");
            write(code, index.clone());
            index
        });
        self.push(Statement::Count(index.local(), [first.0, end.0], block));
    }

    pub fn repeat(&mut self, write: impl FnOnce(&mut Self)) {
        let block = self.block(write);
        self.push(Statement::Loop(block));
    }

    pub fn break_if(&mut self, condition: Bool) {
        self.when(condition, |code| code.push(Statement::Break));
    }

    pub fn return_if<T: Typed>(&mut self, condition: impl Into<Bool>, value: &Value<T>) {
        self.when(condition, |code| code.push(Statement::Return(Some(value.expr()))));
    }

    pub fn offer(&mut self, ply: &Ply) {
        self.push(Statement::Offer(ply.expr()));
    }

    pub fn offer_set(&mut self, group: &Int, targets: &Cells) {
        if !targets.is_nothing() {
            self.push(Statement::OfferSet([group.expr(), targets.expr()]));
        }
    }

    /// The number of the function `name`, which is written on its first use.
    pub fn define(
        &mut self,
        (name, role, offers): (&str, Role, bool),
        result: Option<Type>,
        write: impl FnOnce(&mut Self, State) -> Option<Rc<Expr>>,
    ) -> usize {
        if let Some(&known) = self.functions.get(name) {
            return known;
        }
        let (number, name) = (self.code.functions.len(), name.to_owned());
        self.functions.insert(name.clone(), number);
        let (parameters, body) = (Vec::new(), Vec::new());
        self.code.functions.push(Function { name, role, offers, parameters, result, body });
        let (parameters, names) = (take(&mut self.parameters), take(&mut self.names));
        let nodes = take(&mut self.nodes);
        self.other_nodes += nodes;
        let body = self.block(|code| {
            let state = code.parameter("state");
            let value = write(code, state);
            if let Some(value) = value {
                code.push(Statement::Return(Some(value)));
            }
        });
        let function = &mut self.code.functions[number];
        (function.parameters, function.body) =
            (replace(&mut self.parameters, parameters), pruned(body));
        self.names = names;
        self.other_nodes = self.other_nodes - nodes + replace(&mut self.nodes, nodes);
        number
    }

    /// Calls a pure function. One that comes to a constant, or to its state, is not called at all.
    pub fn call<T: Typed>(
        &mut self,
        Signature { name, role, arguments }: Signature,
        write: impl FnOnce(&mut Self, State) -> Value<T>,
    ) -> Value<T> {
        let number = self
            .define((name, role, false), Some(T::TYPE), |code, state| Some(write(code, state).0));
        let function = &self.code.functions[number];
        if let [Statement::Return(Some(value))] = &function.body[..] {
            match **value {
                Expr::Bool(_) | Expr::Int(_) | Expr::Cells(_) | Expr::Empty(_) => {
                    return Value::new(value.clone());
                }
                Expr::Read(Place::Local(local)) if local == function.parameters[0] => {
                    return Value::new(arguments[0].clone());
                }
                _ => {}
            }
        }
        Value::new(Expr::Call(number, T::TYPE, arguments))
    }

    /// Calls a function that offers moves, and tells whether it can offer any.
    pub fn run(
        &mut self,
        Signature { name, role, arguments }: Signature,
        receiver: Receiver,
        write: impl FnOnce(&mut Self, State),
    ) -> bool {
        let number = self.define((name, role, true), None, |code, state| {
            write(code, state);
            None
        });
        let function = &self.code.functions[number];
        // A function that is still being written has no parameters yet.
        let is_called = !function.body.is_empty() || function.parameters.is_empty();
        if is_called {
            self.push(Statement::Run(number, arguments, receiver));
        }
        is_called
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
