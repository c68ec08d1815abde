//! Runs the same bytecode on many positions at once, one in each lane of a register.
//!
//! An instruction is then found once for them all, and most are a few vector operations. Where the
//! lanes disagree about a jump, those that are ahead wait for the others, which alone are written to
//! meanwhile. A lane that adds to a list drops out, and its position is run again on its own.

mod execute;
mod row;

use piecewise_runtime::engine::{SmallVec, mind_the_clock};
use piecewise_runtime::native::{Cells, Cpu, Portable, fast_cpu};

pub use self::row::{LANES, Mask, Row, each_lane};
use self::row::{blend, spread};
use crate::bytecode::{Call, Entry, Register, Routine};
use crate::memory::room;
use crate::output::{Offer, Picker};
use crate::run::{Machine, Memory};
use crate::word::Word;

/// Where the moves of each lane go.
pub enum Outputs<'a, C> {
    Count,
    Keep(&'a mut Offers<C>),
    Pick(&'a mut [Picker<C>; LANES]),
}

/// Offers, each with its lane.
pub type Offers<C> = SmallVec<[(u8, Offer<C>); room(768)]>;

pub struct Lanes<'m, C> {
    machine: &'m Machine<C>,
    registers: SmallVec<[Row<C>; room(512)]>,
    /// The routine whose constants are in the first registers.
    resident: Option<Entry>,
    /// How many moves each lane has been offered in this run.
    pub totals: [u64; LANES],
    /// The lanes that have dropped out of it.
    pub dropped: Mask,
    /// For the calls that lanes make alone.
    memory: Memory<C>,
    /// How many instructions this run has taken, and in the high half the same with each counted for
    /// each of its lanes.
    steps: u64,
    /// How many single instructions the latest runs have saved, within bounds. Below zero, it tells
    /// how many runs to pass over.
    credit: i64,
}

const CREDIT: i64 = 20_000;
/// How many runs are passed over once lanes have cost more than they saved.
const REST: i64 = 100;

impl<'m, C: Word> Lanes<'m, C> {
    /// An instruction costs about as much as in this many single runs.
    const COST: u32 = 3 + 2 * C::WORDS as u32;

    #[inline(always)]
    pub fn new(machine: &'m Machine<C>) -> Self {
        let (registers, totals) = (SmallVec::new(), [0; LANES]);
        Self {
            machine,
            registers,
            resident: None,
            totals,
            dropped: 0,
            memory: Memory::new(),
            steps: 0,
            credit: CREDIT,
        }
    }

    /// Runs an entry in some lanes, and gives the [registers](Self::row) of its results. In a game whose
    /// lanes mostly part ways or drop out, it mostly drops them all at once.
    #[inline(never)]
    pub fn run(
        &mut self,
        entry: Entry,
        arguments: &[Row<C>],
        lanes: Mask,
        outputs: &mut Outputs<'_, C>,
    ) -> &'m [Register] {
        (self.totals, self.dropped) = ([0; LANES], lanes);
        if self.credit < 0 {
            self.credit = if self.credit == -1 { CREDIT / 10 } else { self.credit + 1 };
            return &[];
        }
        let routine = &self.machine.code.routines[entry as usize];
        if self.resident.replace(entry) != Some(entry) {
            self.prepare(routine, 0);
        }
        self.registers[..arguments.len()].copy_from_slice(arguments);
        (self.dropped, self.steps) = (0, 0);
        let results = self.enter(routine.start, 0, lanes, outputs);
        let [all, kept] = [lanes, lanes ^ self.dropped].map(|it| i64::from(it.count()));
        let [steps, work] = [self.steps as u32, (self.steps >> 32) as u32].map(i64::from);
        let credit = self.credit + work * kept / all.max(1) - steps * i64::from(Self::COST);
        self.credit = if credit < 0 { -REST } else { credit.min(CREDIT) };
        results
    }

    #[inline]
    pub fn row(&self, register: Register) -> &Row<C> {
        &self.registers[usize::from(register)]
    }

    /// Copies some lanes of `registers` into `rows`.
    pub fn copy(&self, registers: &[Register], rows: &mut [Row<C>], lanes: Mask) {
        let written = spread(lanes);
        rows.iter_mut()
            .zip(registers)
            .for_each(|(row, &from)| blend(row, self.row(from), &written));
    }

    /// Gives a routine the registers from `base` on, with its constants.
    fn prepare(&mut self, routine: &Routine, base: usize) {
        let end = base + usize::from(routine.size);
        if self.registers.len() < end {
            self.registers.resize(end, Row([C::NONE; LANES]));
        }
        let rows = self.registers[base + usize::from(routine.parameters)..].iter_mut();
        for (row, &constant) in rows.zip(&self.machine.constants[routine.constants.clone()]) {
            *row = Row([constant; LANES]);
        }
    }

    #[inline(never)]
    fn enter(
        &mut self,
        start: u32,
        base: usize,
        lanes: Mask,
        outputs: &mut Outputs<'_, C>,
    ) -> &'m [Register] {
        match fast_cpu() {
            Some(cpu) => cpu.enter_lanes(
                #[inline(always)]
                || self.execute(cpu, start, base, lanes, outputs),
            ),
            None => self.execute(Portable, start, base, lanes, outputs),
        }
    }

    /// A call that only works out a value is made alone where few lanes want it, or a lane drops out of it.
    #[inline(never)]
    fn call(&mut self, index: u32, base: usize, lanes: Mask, outputs: &mut Outputs<'_, C>) {
        let call = &self.machine.code.calls[index as usize];
        if !call.is_pure {
            return self.call_together(call, base, lanes, outputs);
        }
        let mut alone = lanes;
        if lanes.count() >= Self::COST {
            self.call_together(call, base, lanes, outputs);
            alone &= self.dropped;
            self.dropped ^= alone;
        }
        for lane in each_lane(alone) {
            let rows = &mut self.registers[base..];
            let results =
                self.machine.call(&mut self.memory, call, |it| rows[usize::from(it)][lane]);
            let values = self.memory.stack.rest();
            for (&to, &from) in call.results.iter().zip(results) {
                rows[usize::from(to)][lane] = values[usize::from(from)];
            }
        }
    }

    fn call_together(
        &mut self,
        call: &Call,
        base: usize,
        lanes: Mask,
        outputs: &mut Outputs<'_, C>,
    ) {
        let (routine, inner) =
            (&self.machine.code.routines[call.routine as usize], base + usize::from(call.size));
        mind_the_clock();
        self.prepare(routine, inner);
        for &[parameter, argument] in &call.arguments {
            self.registers[inner + usize::from(parameter)] =
                self.registers[base + usize::from(argument)];
        }
        let results = self.enter(routine.start, inner, lanes, outputs);
        let written = spread(lanes & !self.dropped);
        for (&to, &from) in call.results.iter().zip(results) {
            let row = self.registers[inner + usize::from(from)];
            blend(&mut self.registers[base + usize::from(to)], &row, &written);
        }
    }
}
