//! Branches and loops. A branch whose way is known leaves only the arm that is taken.

use piecewise_runtime::native::Cells as _;

use super::{Arm, Builder};
use crate::budget::spend;
use crate::program::prune::pruned;
use crate::program::{Bits, Bool, Cells, Expr, Int, Statement, Type, Typed, Value};

impl<P, K: Ord> Builder<P, K> {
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
        if arms.len() == 1 || first.is_constant() && arms.iter().all(|arm| arm.2 == first) {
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
}
