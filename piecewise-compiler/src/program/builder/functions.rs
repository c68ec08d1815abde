//! Functions and calls. A function is written on its first use, so a program has only those it needs.

use std::mem::{replace, take};
use std::rc::Rc;

use super::Builder;
use crate::program::prune::pruned;
use crate::program::{Expr, Function, Place, Receiver, Role, State, Statement, Type, Typed, Value};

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

impl<P, K: Ord> Builder<P, K> {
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
}
