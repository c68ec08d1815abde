//! Limits what checking and planning a game may cost, since a file can come from anyone.
//!
//! Work is counted and not timed, so a file opens on every machine or on none. An expression is
//! built by operators, which have no context to charge or to fail through. So the count belongs to
//! the thread, and going past a limit unwinds, as the runtime's limit on chains does.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::diagnostic::{Code, Diagnostic};

/// A unit is about as much as one visit to a node.
const MAX_WORK: usize = 150_000_000;
/// Statements and expressions. A shared one counts as often as a walk meets it.
const MAX_NODES: usize = 1_500_000;
/// Values, and steps, of one routine for the machine.
const MAX_VALUES: usize = 600_000;
/// An instruction of the machine names a register in 16 bits.
const MAX_REGISTERS: usize = 65_000;
/// Calls and rounds of loops on the machine, to the first decision and through its moves.
pub const MAX_SETUP_ROUNDS: u32 = 4_000_000;
const MAX_CASTLINGS: usize = 4096;
const MAX_TABLE_BYTES: usize = 128 << 20;
/// Back ends walk a program by recursion, on a stack that may have only 2 MB.
const MAX_EXPRESSION_DEPTH: usize = 512;
const MAX_BLOCK_DEPTH: usize = 128;

thread_local! {
    static WORK_LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Work,
    Nodes,
    Values,
    Registers,
    Castlings,
    TableBytes,
    ExpressionDepth,
    BlockDepth,
}

impl Limit {
    fn most(self) -> usize {
        match self {
            Self::Work => MAX_WORK,
            Self::Nodes => MAX_NODES,
            Self::Values => MAX_VALUES,
            Self::Registers => MAX_REGISTERS,
            Self::Castlings => MAX_CASTLINGS,
            Self::TableBytes => MAX_TABLE_BYTES,
            Self::ExpressionDepth => MAX_EXPRESSION_DEPTH,
            Self::BlockDepth => MAX_BLOCK_DEPTH,
        }
    }

    /// Gives up if `amount` is past this limit.
    pub fn check(self, amount: usize) {
        if amount > self.most() {
            self.give_up();
        }
    }

    fn give_up(self) -> ! {
        if cfg!(panic = "unwind") {
            resume_unwind(Box::new(self));
        }
        panic!("{}", self.refusal().message)
    }

    fn refusal(self) -> Diagnostic {
        let most = self.most();
        let shorten = "definitions are written out at each use, and rules for each player; use fewer players, types of piece or clauses, or shorter sets";
        let flatten = "use fewer brackets, and fewer definitions that build on one another";
        let (message, help) = match self {
            Self::Work => {
                (format!("compiling the game is past the limit of {most} units of work"), shorten)
            }
            Self::Nodes => {
                (format!("the game's program is past the limit of {most} operations"), shorten)
            }
            Self::Values | Self::Registers => (
                format!("a part of the game's program is past the limit of {most} values"),
                shorten,
            ),
            Self::Castlings => (
                format!("the setup is past the limit of {most} ways to castle"),
                "there is one for each piece, partner and distance; name fewer",
            ),
            Self::TableBytes => (
                format!("the game's tables are past the limit of {} MiB", most >> 20),
                "each different line of a move, `at` or `along` needs a table; use fewer, or a smaller board",
            ),
            Self::ExpressionDepth => {
                (format!("a set or a number nests past the limit of {most} operations"), flatten)
            }
            Self::BlockDepth => {
                (format!("a condition nests past the limit of {most} blocks"), flatten)
            }
        };
        Diagnostic::of_file(Code::LimitExceeded, message).help(help)
    }
}

/// Counts some work, if [`within_budget`] is running.
pub fn spend(units: usize) {
    if let Some(left) = WORK_LEFT.get() {
        WORK_LEFT.set(Some(left.checked_sub(units).unwrap_or_else(|| Limit::Work.give_up())));
    }
}

/// What `work` gives, unless it goes past a limit.
pub fn within_budget<T>(work: impl FnOnce() -> T) -> Result<T, Box<Diagnostic>> {
    let outer = WORK_LEFT.replace(Some(MAX_WORK));
    let result = catch_unwind(AssertUnwindSafe(work));
    WORK_LEFT.set(outer);
    result.map_err(|cause| match cause.downcast::<Limit>() {
        Ok(limit) => limit.refusal().into(),
        Err(panic) => resume_unwind(panic),
    })
}

#[cfg(test)]
mod tests {
    use super::{Limit, MAX_WORK, spend, within_budget};

    #[test]
    fn each_limit_holds_to_the_last_unit() {
        for limit in [
            Limit::Nodes,
            Limit::Values,
            Limit::Registers,
            Limit::Castlings,
            Limit::TableBytes,
            Limit::ExpressionDepth,
            Limit::BlockDepth,
        ] {
            assert_eq!(within_budget(|| limit.check(limit.most())), Ok(()));
            assert_eq!(
                within_budget(|| limit.check(limit.most() + 1)),
                Err(limit.refusal().into())
            );
        }
        let work = |last| within_budget(|| [MAX_WORK - 1, last].into_iter().for_each(spend));
        assert_eq!(work(2), Err(Limit::Work.refusal().into()));
        assert_eq!(work(1), Ok(()));
    }
}
