//! Program to bytecode for the machine.
//!
//! The machine pays for each instruction, so this does for a program what an optimiser does for
//! generated code. Each routine goes through these files in turn:
//!
//! ```text
//! entries, frame, statements, offers, expressions   write it out, with its callees inlined, as
//! flow, graph, folding                              steps and a graph of the values that they need
//! fusion                                            drops what is unused, and merges operations
//! schedule                                          puts each value where it is needed
//! registers, encoding                               make instructions
//! ```

mod encoding;
mod entries;
mod expressions;
mod flow;
mod folding;
mod frame;
mod fusion;
mod graph;
mod offers;
mod registers;
mod schedule;
mod statements;

use std::collections::BTreeMap;

use piecewise_machine::bytecode::{
    Bytecode, Code, Entry, Lines, Op, Receiver, Register, Routine, register_words,
};
use piecewise_runtime::native::{Bank, Cells as _, Field, Grid};

use self::frame::Writer;
use self::fusion::Usage;
use self::graph::{Id, low};
use crate::budget::Limit;
use crate::program::{Bits, Expr, Function, Program, Role, Statement, Type};

/// A function of up to this many operations is inlined, even if the program keeps it apart.
const SMALL_FUNCTION: usize = 150;
/// Once this many operations have been written out, no more functions are inlined.
const MOST_INLINED: usize = 300_000;

/// Where the moves of a routine go. A function has a routine for each of these that it is used with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variant {
    Sets,
    Moves,
    /// To a list that is passed after the arguments.
    List(Receiver),
    /// Nowhere: it returns whether there is one.
    Flag,
}

struct Assembler<'p> {
    program: &'p Program,
    /// Every bit of a register.
    ones: Bits,
    /// Every bit of a set. That is fewer only if the program counts on its sets having no spare bits.
    all: Bits,
    /// The bits of each field of a state.
    fields: Vec<Bits>,
    /// The index of the first field of each bank.
    banks: Vec<usize>,
    offers_singles: bool,
    /// How many operations each function has of its own, and with all that it inlines.
    sizes: Vec<[usize; 2]>,
    inlined: usize,
    routines: BTreeMap<(usize, Variant), usize>,
    /// For each routine that is finished, which of its parameters it reads.
    reads: BTreeMap<usize, Vec<bool>>,
    set_tables: BTreeMap<usize, u32>,
    number_tables: BTreeMap<usize, (u32, u32)>,
    bytecode: Bytecode,
}

pub fn assemble(program: &Program) -> Bytecode {
    let mut assembler = Assembler::new(program);
    for entry in Entry::ALL {
        assembler.write(entry as usize, |writer| writer.entry(entry));
    }
    assembler.bytecode
}

impl<'p> Assembler<'p> {
    fn new(program: &'p Program) -> Self {
        let (shape, bits) = (program.shape, program.word.bits());
        let words = bits.div_ceil(64) as usize;
        let below = |end: usize| !(!Bits::NONE).shifted(end as i32);
        let ones = below(64 * register_words(words));
        let cells = program.grid.0.iter().filter(|&&bit| bit != Grid::UNPLAYABLE);
        let playable = cells.fold(Bits::NONE, |all, &bit| all | Bits::only(bit.into()));
        let all = if playable.count() == bits { playable } else { ones };
        let (mut fields, mut banks) = (Vec::new(), Vec::new());
        let kinds = [
            (Bank::Sets, playable),
            (Bank::Words, below(64)),
            (Bank::Shorts, below(16)),
            (Bank::Bytes, below(8)),
        ];
        for (bank, may) in kinds {
            banks.push(fields.len());
            fields.extend(shape.bank(bank).iter().map(|_| may));
        }
        let bytecode = Bytecode {
            code: Code { routines: vec![Routine::default(); Entry::ALL.len()], ..Code::default() },
            constants: Vec::new(),
            sets: Vec::new(),
            words,
            grid: program.grid.clone(),
            shape,
            endings: program.endings.clone(),
            alignment: program.alignment,
            automaton: program.automaton.clone(),
        };
        let (routines, reads, set_tables, number_tables) = Default::default();
        let sizes = vec![[0; 2]; program.code.functions.len()];
        let mut assembler = Self {
            program,
            ones,
            all,
            fields,
            banks,
            offers_singles: false,
            sizes,
            inlined: 0,
            routines,
            reads,
            set_tables,
            number_tables,
            bytecode,
        };
        program.code.used().functions.into_iter().for_each(|number| _ = assembler.measure(number));
        assembler
    }

    /// Works out the size of a function and of those that it calls. Gives what a call to it adds.
    fn measure(&mut self, number: usize) -> usize {
        fn count(expr: &Expr, callees: &mut Vec<usize>) -> usize {
            if let Expr::Call(callee, ..) = expr {
                callees.push(*callee);
            }
            let operands = expr.operands().iter().map(|operand| count(operand, callees));
            usize::from(!expr.operands().is_empty()) + operands.sum::<usize>()
        }
        if self.sizes[number][0] == 0 {
            let (mut own, mut callees) = (1, Vec::new());
            for statement in &self.function(number).body {
                statement.visit(&mut |statement| {
                    own += 1 + statement
                        .operands()
                        .iter()
                        .map(|it| count(it, &mut callees))
                        .sum::<usize>();
                    self.offers_singles |=
                        matches!(statement, Statement::Offer(_) | Statement::Walk(_));
                    if let Statement::Run(callee, ..) = statement {
                        callees.push(*callee);
                    }
                });
            }
            // Until it is measured, a function that calls itself is too large to inline.
            self.sizes[number] = [own, usize::MAX];
            let sizes = callees.into_iter().map(|callee| self.measure(callee));
            self.sizes[number][1] = sizes.fold(own, usize::saturating_add);
        }
        if self.suits_inlining(number) { self.size(number) } else { 0 }
    }

    fn size(&self, number: usize) -> usize {
        self.sizes[number][1].min(MOST_INLINED)
    }

    fn suits_inlining(&self, number: usize) -> bool {
        let function = self.function(number);
        (function.role != Role::Apart || self.size(number) <= SMALL_FUNCTION)
            && function.result != Some(Type::Loans)
    }

    fn has_room(&self) -> bool {
        self.inlined < MOST_INLINED
    }

    fn inlines(&self, number: usize) -> bool {
        self.has_room() && self.suits_inlining(number)
    }

    fn note_inlining(&mut self, number: usize) {
        self.inlined += self.sizes[number][0];
    }

    fn function(&self, number: usize) -> &'p Function {
        &self.program.code.functions[number]
    }

    fn entry(&self, name: &str) -> usize {
        let mut functions = self.program.code.functions.iter();
        functions
            .position(|it| it.role == Role::Entry && it.name == name)
            .expect("a program has every entry")
    }

    /// The index of a field among those of a state.
    fn field(&self, field: Field) -> usize {
        let (bank, index) = self.program.shape.place(field);
        self.banks[bank as usize] + index
    }

    /// How many registers a value of this type takes.
    fn width(&self, kind: Type) -> usize {
        match kind {
            Type::State => self.fields.len(),
            Type::Ply => 6,
            _ => 1,
        }
    }

    /// The bits that each of those can have.
    fn bits_of(&self, kind: Type) -> Vec<Bits> {
        match kind {
            Type::State => self.fields.clone(),
            Type::Ply => vec![low(0xffff), low(0xffff), low(0xff), low(0xffff), self.all, self.all],
            Type::Cells => vec![self.all],
            Type::Bool => vec![low(1)],
            _ => vec![low(u64::MAX)],
        }
    }

    /// Where a table of sets begins.
    fn set_table(&mut self, table: usize) -> u32 {
        let Bytecode { sets, words, .. } = &mut self.bytecode;
        *self.set_tables.entry(table).or_insert_with(|| {
            let start = sets.len() / *words;
            for &entry in &self.program.code.set_tables[table] {
                sets.extend(&(entry & self.all).0[..*words]);
            }
            start as u32
        })
    }

    /// Where a table of numbers begins, and the bits that its entries have.
    fn number_table(&mut self, table: usize) -> (u32, u32) {
        let (numbers, entries) =
            (&mut self.bytecode.code.numbers, &self.program.code.number_tables[table]);
        *self.number_tables.entry(table).or_insert_with(|| {
            numbers.extend(entries);
            (
                (numbers.len() - entries.len()) as u32,
                entries.iter().fold(0, |all, entry| all | entry),
            )
        })
    }

    fn fan(&mut self, lines: Lines) -> u32 {
        let fans = &mut self.bytecode.code.fans;
        fans.iter()
            .position(|known| *known == lines)
            .map_or_else(|| encoding::add(fans, lines), |it| it as u32)
    }

    /// The routine for a function, which is written on its first use.
    fn routine(&mut self, number: usize, variant: Variant) -> usize {
        if let Some(&known) = self.routines.get(&(number, variant)) {
            return known;
        }
        let routine = encoding::add(&mut self.bytecode.code.routines, Routine::default()) as usize;
        self.routines.insert((number, variant), routine);
        self.write(routine, |writer| writer.whole(number, variant));
        routine
    }

    fn reads(&self, routine: usize, parameter: usize) -> bool {
        self.reads.get(&routine).is_none_or(|reads| reads[parameter])
    }

    /// `body` gives the routine's results.
    fn write(&mut self, routine: usize, body: impl FnOnce(&mut Writer) -> Vec<Id>) {
        let mut writer = Writer::new(self);
        let results = body(&mut writer);
        writer.effect(Op::Return, 0, &results);
        let Writer { flow, parameters, .. } = writer;

        let usage = Usage::of(&flow);
        self.reads.insert(routine, parameters.iter().map(|&id| usage.uses[id] > 0).collect());
        let (mut lines, count) = schedule::lines(&flow, &usage);
        let allocation =
            registers::allocate(&mut lines, (count, flow.labels), &flow.graph, &parameters);
        Limit::Registers.check(allocation.size);
        let size = allocation.size as Register;
        encoding::straighten(&mut lines, flow.labels);

        let Bytecode { code, constants, .. } = &mut self.bytecode;
        code.routines[routine] = Routine {
            start: code.instructions.len() as u32,
            parameters: parameters.len() as Register,
            constants: constants.len()..constants.len() + allocation.constants.len(),
            size,
        };
        constants.extend(allocation.constants.iter().map(|&id| flow.graph.may(id)));
        encoding::encode(&lines, flow.labels, size, code);
    }
}
