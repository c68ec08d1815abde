//! Follows calls. A function is either written out in its caller, or made a routine of its own.

use std::mem::replace;

use piecewise_machine::bytecode::{Op, Receiver};
use piecewise_runtime::engine::HashedMap;

use super::flow::{Flow, Label, Large, Loop, Operation, Step};
use super::graph::{Condition, Id, ONE, ZERO, low};
use super::{Assembler, Variant};
use crate::program::{Bits, Function, Local, Type};

/// Writes the steps and the values of one routine.
pub struct Writer<'a, 'p> {
    pub assembler: &'a mut Assembler<'p>,
    pub flow: Flow,
    pub frame: Frame,
    pub parameters: Vec<Id>,
    /// How many plain lists and distinct ones are in use.
    pub lists: [u32; 2],
    /// The functions that are being written out, outermost first.
    inlined: Vec<usize>,
}

/// What belongs to the function that is being written out.
pub struct Frame {
    /// The first slot of each variable.
    pub locals: HashedMap<(&'static str, u32), usize>,
    /// Its first argument, whose moves it offers.
    pub state: Vec<Id>,
    pub loops: Vec<Loop>,
    pub exit: Exit,
    pub target: Target,
}

/// What `return` does.
#[derive(Clone, Copy)]
pub enum Exit {
    /// Puts the value in the slots from this one on, and jumps to the function's end.
    Value(usize, Label),
    /// Jumps to the first label if the value is this truth, and otherwise to the function's end.
    Branch(bool, Label, Label),
    /// Copies the loans into this list, and jumps to the function's end.
    Loans(Id, Label),
}

/// Where offered moves go.
#[derive(Clone, Copy)]
pub enum Target {
    /// To the output as they are.
    Sets,
    /// To the output one by one.
    Moves,
    List(Receiver, Id),
    /// The first sets the flag in this slot, and jumps.
    Flag(usize, Label),
}

impl Target {
    fn variant(self) -> Variant {
        match self {
            Self::Sets => Variant::Sets,
            Self::Moves => Variant::Moves,
            Self::List(kind, _) => Variant::List(kind),
            Self::Flag(..) => Variant::Flag,
        }
    }
}

impl<'a, 'p> Writer<'a, 'p> {
    pub fn new(assembler: &'a mut Assembler<'p>) -> Self {
        let (locals, state, loops, parameters, lists, inlined) = Default::default();
        let frame = Frame { locals, state, loops, exit: Exit::Value(0, 0), target: Target::Sets };
        Self { flow: Flow::new(assembler.ones), assembler, frame, parameters, lists, inlined }
    }

    /// The routine's next parameter, as its values.
    pub fn parameter(&mut self, kind: Type) -> Vec<Id> {
        let bits = self.assembler.bits_of(kind);
        let values: Vec<Id> =
            bits.into_iter().map(|may| self.flow.graph.variable(may, 0)).collect();
        self.parameters.extend(&values);
        values
    }

    /// Puts `values` in new slots, and gives the first.
    pub fn reserve(&mut self, values: &[Id]) -> usize {
        self.flow.slots.extend(values);
        self.flow.slots.len() - values.len()
    }

    pub fn declare(&mut self, local: Local, values: &[Id]) {
        let first = self.reserve(values);
        self.frame.locals.insert((local.name, local.number), first);
    }

    /// Adds an operation with outputs of these bits, and gives them.
    pub fn compute(
        &mut self,
        step: fn(Operation) -> Step,
        operation: Operation,
        outputs: &[Bits],
    ) -> Vec<Id> {
        let outputs: Vec<Id> = outputs.iter().map(|&may| self.flow.output(may)).collect();
        self.flow.push(step(Operation { outputs: outputs.clone(), ..operation }));
        outputs
    }

    pub fn effect(&mut self, op: Op, small: u8, inputs: &[Id]) {
        self.flow.push(Step::Effect(Operation { small, ..Operation::new(op, &[], inputs) }));
    }

    /// An empty list, which lasts to the end of the block.
    pub fn new_list(&mut self, kind: Receiver) -> Id {
        let (small, large) = (kind as u8, Large::Number(self.lists[kind as usize]));
        self.lists[kind as usize] += 1;
        let operation = Operation { small, large, ..Operation::new(Op::NewList, &[], &[]) };
        self.compute(Step::Pure, operation, &[low(u32::MAX.into())])[0]
    }

    /// The body of a routine that is one function, and gives its results.
    pub fn whole(&mut self, number: usize, variant: Variant) -> Vec<Id> {
        let Function { parameters, result, .. } = self.assembler.function(number);
        let arguments: Vec<Id> = parameters.iter().flat_map(|it| self.parameter(it.kind)).collect();
        let target = match variant {
            Variant::Sets => Target::Sets,
            Variant::Moves => Target::Moves,
            Variant::List(kind) => Target::List(kind, self.parameter(Type::List)[0]),
            Variant::Flag => {
                return vec![
                    self.has_move(|writer, target| _ = writer.inline(number, &arguments, target)),
                ];
            }
        };
        if *result != Some(Type::Loans) {
            return self.inline(number, &arguments, target);
        }
        let (loans, end) = (self.parameter(Type::Loans)[0], self.flow.label());
        self.write_out(number, &arguments, target, Exit::Loans(loans, end));
        self.flow.place(end);
        Vec::new()
    }

    /// Whether `offer` offers anything to the target that it is given.
    pub fn has_move(&mut self, offer: impl FnOnce(&mut Self, Target)) -> Id {
        let (flag, end) = (self.reserve(&[ZERO]), self.flow.label());
        offer(self, Target::Flag(flag, end));
        self.flow.place(end);
        self.flow.slots.split_off(flag)[0]
    }

    /// Jumps with the flag in a slot set, if `condition` holds.
    pub fn raise(&mut self, condition: Condition, flag: usize, label: Label) {
        let before = replace(&mut self.flow.slots[flag], ONE);
        self.flow.jump_if(condition, label);
        self.flow.slots[flag] = before;
    }

    fn write_out(&mut self, number: usize, mut arguments: &[Id], target: Target, exit: Exit) {
        let (function, (locals, loops)) = (self.assembler.function(number), Default::default());
        let state = arguments[..self.assembler.fields.len()].to_vec();
        let outer = replace(&mut self.frame, Frame { locals, state, loops, exit, target });
        for &parameter in &function.parameters {
            let values;
            (values, arguments) = arguments.split_at(self.assembler.width(parameter.kind));
            self.declare(parameter, values);
        }
        self.assembler.note_inlining(number);
        self.inlined.push(number);
        self.block(&function.body);
        self.inlined.pop();
        self.frame = outer;
    }

    /// Writes a function out, and gives its result.
    pub fn inline(&mut self, number: usize, arguments: &[Id], target: Target) -> Vec<Id> {
        let width = self.assembler.function(number).result.map_or(0, |it| self.assembler.width(it));
        let (first, end) = (self.reserve(&vec![ZERO; width]), self.flow.label());
        self.write_out(number, arguments, target, Exit::Value(first, end));
        self.flow.place(end);
        self.flow.slots.split_off(first)
    }

    fn inlines(&self, number: usize) -> bool {
        !self.inlined.contains(&number) && self.assembler.inlines(number)
    }

    /// Calls a function in whichever way suits it, and gives its result.
    pub fn call(&mut self, number: usize, arguments: &[Id], target: Target) -> Vec<Id> {
        if self.inlines(number) {
            return self.inline(number, arguments, target);
        }
        let (function, mut arguments) = (self.assembler.function(number), arguments.to_vec());
        let target = if function.offers { target } else { Target::Sets };
        let routine = self.assembler.routine(number, target.variant());
        let results = function.result.map(|kind| self.assembler.bits_of(kind)).unwrap_or_default();
        let takes_lists = function
            .parameters
            .iter()
            .any(|it| matches!(it.kind, Type::List | Type::Distinct | Type::Loans));
        match target {
            Target::Flag(flag, label) => {
                let has_any = self.call_routine(!takes_lists, routine, &arguments, &[low(1)])[0];
                let has_any = self.flow.graph.any(has_any);
                self.raise(has_any, flag, label);
                return vec![ZERO; results.len()];
            }
            Target::List(_, list) => arguments.push(list),
            _ => {}
        }
        if function.result == Some(Type::Loans) {
            arguments.push(self.new_list(Receiver::List));
            self.call_routine(false, routine, &arguments, &[]);
            return arguments.split_off(arguments.len() - 1);
        }
        self.call_routine(!function.offers && !takes_lists, routine, &arguments, &results)
    }

    /// Passes only the arguments that the routine reads.
    pub fn call_routine(
        &mut self,
        is_pure: bool,
        routine: usize,
        arguments: &[Id],
        results: &[Bits],
    ) -> Vec<Id> {
        let read = (0..arguments.len()).filter(|&index| self.assembler.reads(routine, index));
        let (parameters, inputs): (_, Vec<Id>) =
            read.map(|index| (index, arguments[index])).unzip();
        let large = Large::Call(routine, self.lists, parameters);
        let step = if is_pure { Step::Pure } else { Step::Effect };
        self.compute(
            step,
            Operation { small: is_pure.into(), large, ..Operation::new(Op::Call, &[], &inputs) },
            results,
        )
    }

    /// Calls a function, and jumps to `label` if its result is `truth`.
    pub fn jump_on_call(
        &mut self,
        (number, arguments, target): (usize, &[Id], Target),
        truth: bool,
        label: Label,
    ) {
        if self.inlines(number) {
            let end = self.flow.label();
            self.write_out(number, arguments, target, Exit::Branch(truth, label, end));
            return self.flow.place(end);
        }
        let result = self.call(number, arguments, target)[0];
        let holds = self.flow.graph.any(result);
        self.flow.jump_if(if truth { holds } else { !holds }, label);
    }
}
