//! Drops what a program works out and never uses.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Block, Code, Expr, Local, Receiver, Role, Statement, Unary};

/// `block` without the variables that nothing mentions, and the statements left empty by that.
pub fn pruned(block: Block) -> Block {
    prune(block, &mut BTreeSet::new())
}

/// Works backwards, adding to `mentioned` the outer variables that `block` needs.
fn prune(block: Block, mentioned: &mut BTreeSet<Local>) -> Block {
    let mut kept = Vec::new();
    for mut statement in block.into_iter().rev() {
        let blocks = statement.blocks_mut();
        for block in blocks.iter_mut() {
            // Apart, since a name may be used again once its block has ended.
            let mut inner = BTreeSet::new();
            *block = prune(std::mem::take(block), &mut inner);
            mentioned.append(&mut inner);
        }
        let is_idle = !blocks.is_empty() && blocks.iter().all(Vec::is_empty);
        match statement {
            Statement::Let(local, _) if !mentioned.remove(&local) => continue,
            _ if is_idle => continue,
            Statement::Each(local, ..) | Statement::Count(local, ..) => {
                _ = mentioned.remove(&local);
            }
            Statement::Assign(place, _) => _ = mentioned.insert(place.local()),
            Statement::Run(_, _, Receiver::Noted(local) | Receiver::Local(local))
            | Statement::Lend(local, _) => _ = mentioned.insert(local),
            Statement::Insert { list, is_new, .. } => mentioned.extend([list, is_new]),
            _ => {}
        }
        for operand in statement.operands() {
            operand.visit(&mut |expr| {
                if let Expr::Read(place) = expr {
                    mentioned.insert(place.local());
                }
            });
        }
        kept.push(statement);
    }
    kept.reverse();
    kept
}

impl Expr {
    fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.operands().iter().for_each(|operand: &Rc<Self>| operand.visit(visit));
    }
}

impl Statement {
    fn blocks_mut(&mut self) -> &mut [Block] {
        match self {
            Self::If(_, blocks) => blocks,
            Self::Switch(_, _, blocks) => blocks,
            Self::Each(_, _, block) | Self::Count(_, _, block) | Self::Loop(block) => {
                std::slice::from_mut(block)
            }
            _ => &mut [],
        }
    }

    /// Visits this statement and all that are inside it.
    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let blocks = match self {
            Self::If(_, blocks) => &blocks[..],
            Self::Switch(_, _, blocks) => blocks,
            Self::Each(_, _, block) | Self::Count(_, _, block) | Self::Loop(block) => {
                std::slice::from_ref(block)
            }
            _ => &[],
        };
        blocks.iter().flatten().for_each(|statement| statement.visit(visit));
    }
}

/// The numbers of the functions and tables that the entries can reach.
#[derive(Default)]
pub struct Used {
    pub functions: BTreeSet<usize>,
    pub set_tables: BTreeSet<usize>,
    pub number_tables: BTreeSet<usize>,
}

impl Code {
    pub fn used(&self) -> Used {
        let mut used = Used::default();
        let mut waiting: Vec<usize> = (0..self.functions.len())
            .filter(|&at| self.functions[at].role == Role::Entry)
            .collect();
        while let Some(number) = waiting.pop() {
            if !used.functions.insert(number) {
                continue;
            }
            let mut note = |statement: &Statement| {
                if let Statement::Run(callee, ..) = statement {
                    waiting.push(*callee);
                }
                for operand in statement.operands() {
                    operand.visit(&mut |expr| match *expr {
                        Expr::Call(callee, ..) => waiting.push(callee),
                        Expr::Unary(Unary::SetAt(table), _) => _ = used.set_tables.insert(table),
                        Expr::Unary(Unary::NumberAt(table), _) => {
                            _ = used.number_tables.insert(table);
                        }
                        _ => {}
                    });
                }
            };
            self.functions[number].body.iter().for_each(|statement| statement.visit(&mut note));
        }
        used
    }
}
