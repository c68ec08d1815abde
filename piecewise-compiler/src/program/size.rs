//! Measures expressions as they are built, so that none grows past what a walk can manage.

use std::rc::Rc;

use super::Expr;
use crate::budget::{Limit, spend};

/// The work of making a node and dropping it.
const NEW_NODE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// A shared node counts as often as a walk meets it.
    pub nodes: usize,
    pub depth: usize,
}

impl Size {
    /// Of a new node with these operands.
    pub fn over(operands: impl IntoIterator<Item = Self>) -> Self {
        let size = Self::above(operands);
        spend(NEW_NODE);
        Limit::Nodes.check(size.nodes);
        Limit::ExpressionDepth.check(size.depth);
        size
    }

    /// Of a new node, by a walk of its operands.
    pub fn of(expr: &Expr) -> Self {
        Self::over(expr.operands().iter().map(Self::walked))
    }

    pub fn walked(expr: &Rc<Expr>) -> Self {
        fn walk(expr: &Rc<Expr>) -> Size {
            Size::above(expr.operands().iter().map(walk))
        }
        let size = walk(expr);
        spend(size.nodes);
        size
    }

    /// Of the only operand of a node that has this size.
    pub fn operand(self) -> Self {
        Self { nodes: self.nodes - 1, depth: self.depth - 1 }
    }

    fn above(operands: impl IntoIterator<Item = Self>) -> Self {
        operands.into_iter().fold(Self { nodes: 1, depth: 1 }, |size, operand| Self {
            nodes: size.nodes + operand.nodes,
            depth: size.depth.max(operand.depth + 1),
        })
    }
}
