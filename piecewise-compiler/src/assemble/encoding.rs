//! Straightens the jumps of a routine, and writes its instructions.

use piecewise_machine::bytecode::{Call, Code, Instruction, NO_TAIL, Op, Register};

use super::flow::{Label, Large, Operation};
use super::registers::{operation, places};
use super::schedule::Line;

/// Drops idle copies and jumps, and sends a jump to a jump straight on.
pub fn straighten(lines: &mut Vec<Line>, labels: usize) {
    lines.retain(|line| {
        operation(line).is_none_or(|it| it.op != Op::Copy || it.inputs != it.outputs)
    });
    let places = places(lines, labels);
    // Where each line leads, which is past any labels and forward jumps.
    let mut leads = vec![lines.len(); lines.len() + 1];
    let mut onward: Vec<Label> = (0..labels).collect();
    let mut is_idle = vec![false; lines.len()];
    for at in (0..lines.len()).rev() {
        let forward = |it: &Operation| match it.large {
            Large::Label(label) if places[label] > at => Some(label),
            _ => None,
        };
        let next = lines
            .get(at + 1)
            .and_then(operation)
            .filter(|it| it.op == Op::Jump && !is_idle[at + 1]);
        let next_jump = next.and_then(forward);
        leads[at] = at;
        match &mut lines[at] {
            Line::Label(label) => {
                leads[at] = leads[at + 1];
                onward[*label] = next_jump.unwrap_or(*label);
            }
            Line::Do(it) => {
                let Some(label) = forward(it) else { continue };
                let is_test = matches!(
                    it.op,
                    Op::JumpAny | Op::JumpSeveral | Op::JumpHas | Op::JumpEqual | Op::JumpLess
                );
                let goal = leads[places[label]];
                it.large = Large::Label(onward[label]);
                if it.op == Op::Jump || is_test && goal == leads[at + 1] {
                    (leads[at], is_idle[at]) = (goal, goal == leads[at + 1]);
                } else if let Some(beyond) = next_jump.filter(|_| is_test && goal == leads[at + 2])
                {
                    // A jump over a jump is the opposite jump.
                    (it.small, it.large, is_idle[at + 1]) =
                        (it.small ^ 1, Large::Label(beyond), true);
                }
            }
        }
    }
    let mut is_idle = is_idle.into_iter();
    lines.retain(|_| is_idle.next() == Some(false));
}

/// Adds to `code` a routine that has `size` registers.
pub fn encode(lines: &[Line], labels: usize, size: Register, code: &mut Code) {
    let (mut addresses, mut next) = (vec![0; labels], code.instructions.len() as u32);
    for line in lines {
        match line {
            Line::Label(label) => addresses[*label] = next,
            Line::Do(_) => next += 1,
        }
    }
    for Operation { op, small, large, outputs, inputs } in lines.iter().filter_map(operation) {
        let all = outputs.iter().chain(inputs).map(|&register| register as Register);
        let large = match large {
            Large::Call(routine, lists, parameters) => {
                let arguments = parameters
                    .iter()
                    .zip(inputs)
                    .map(|(&to, &from)| [to as Register, from as Register]);
                let (arguments, results) =
                    (arguments.collect(), all.clone().take(outputs.len()).collect());
                add(
                    &mut code.calls,
                    Call {
                        routine: *routine as u32,
                        size,
                        lists: *lists,
                        is_pure: *small == 1,
                        arguments,
                        results,
                    },
                )
            }
            _ if matches!(op, Op::Return | Op::Walk) => {
                add(&mut code.operands, all.clone().collect())
            }
            Large::Labels(labels) => {
                add(&mut code.switches, labels.iter().map(|&it| addresses[it]).collect())
            }
            Large::Label(label) => addresses[*label],
            Large::Number(number) => *number,
        };
        let mut registers = [NO_TAIL; 9];
        registers.iter_mut().zip(all).for_each(|(place, register)| *place = register);
        code.instructions.push(Instruction { op: *op, small: *small, registers, large });
    }
}

/// Gives the index of the new item.
pub fn add<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
