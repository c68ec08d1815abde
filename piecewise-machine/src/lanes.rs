//! Runs the same bytecode on many positions at once, one in each lane of a register.
//!
//! An instruction is then found once for them all, and most are a few vector operations. Where the
//! lanes disagree about a jump, those that are ahead wait for the others, which alone are written to
//! meanwhile. A lane that adds to a list drops out, and its position is run again on its own.

use core::hint::black_box;
use core::ops::{Index, IndexMut};

use piecewise_runtime::engine::{SmallVec, mind_the_clock};
use piecewise_runtime::native::{Cells, Cpu, Picked, Portable, Sink, fast_cpu};

use crate::bytecode::{Call, Entry, Instruction, NO_TAIL, Op, Register, Routine, TAIL};
use crate::output::{Offer, Picker};
use crate::run::{Machine, Memory, fan};
use crate::word::{Word, parts, ply_of};

pub const LANES: usize = 32;

/// A register.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<C>(pub [C; LANES]);

impl<C> Index<usize> for Row<C> {
    type Output = C;

    #[inline(always)]
    fn index(&self, lane: usize) -> &C {
        &self.0[lane % LANES]
    }
}

impl<C> IndexMut<usize> for Row<C> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut C {
        &mut self.0[lane % LANES]
    }
}

/// Gives each lane of a row a value. Eight are read before any is written, which lets the optimiser
/// make vectors of them without knowing that the rows are apart.
macro_rules! fill {
    ($row:expr, $lane:ident => $value:expr) => {
        for first in (0..LANES / 8).map(|chunk| 8 * chunk) {
            let eight = fill!(@ $lane => $value; first 0 1 2 3 4 5 6 7);
            for offset in 0..8 {
                $row[first + offset] = eight[offset];
            }
        }
    };
    (@ $lane:ident => $value:expr; $first:ident $($offset:literal)*) => {
        [$({
            let $lane = $first + $offset;
            $value
        }),*]
    };
}

/// A bit for each lane.
pub type Mask = u32;

/// Where the moves of each lane go.
pub enum Outputs<'a, C> {
    Count,
    Keep(&'a mut Offers<C>),
    Pick(&'a mut [Picker<C>; LANES]),
}

/// Offers, each with its lane.
pub type Offers<C> = SmallVec<[(u8, Offer<C>); 768]>;

pub struct Lanes<'m, C> {
    machine: &'m Machine<C>,
    registers: SmallVec<[Row<C>; 512]>,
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

/// The lanes that wait at later instructions, the nearest last.
type Waiting = SmallVec<[(u32, Mask); LANES]>;

/// No routine is called from beyond this register.
const DEEPEST: usize = 2048;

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

    #[inline(always)]
    #[expect(
        clippy::too_many_lines,
        reason = "an arm for each operation, which must be in one loop"
    )]
    fn execute(
        &mut self,
        cpu: impl Cpu,
        mut next: u32,
        base: usize,
        mut lanes: Mask,
        outputs: &mut Outputs<'_, C>,
    ) -> &'m [Register] {
        let (Machine { code, sets, .. }, mut waiting) = (self.machine, Waiting::new());
        let (mut written, mut spread_lanes) = (spread::<C>(lanes), lanes);
        let lane_bits = lane_bits();
        let mut value = Row([C::NONE; LANES]);
        loop {
            if let Some(&(place, others)) = waiting.last()
                && (place == next || lanes == 0)
            {
                (next, lanes) = (place, lanes | others);
                waiting.pop();
            } else if lanes == 0 {
                return &[];
            }
            if lanes != spread_lanes {
                (written, spread_lanes) = (spread(lanes), lanes);
            }
            let Instruction { op, small, large, registers: ref operands } =
                code.instructions[next as usize];
            let registers = &mut self.registers[base..];
            next += 1;
            self.steps = self.steps.wrapping_add(1 + (u64::from(lanes.count()) << 32));

            macro_rules! row {
                ($index:expr) => {
                    registers[usize::from(operands[$index])]
                };
            }
            /// For `$lane` in `$range`, with the inputs from `$first` on as the names.
            macro_rules! each {
                ($lane:ident in $range:expr, $first:expr, |$($name:ident),*| $body:expr) => {{
                    let mut inputs = operands[$first..].iter();
                    $(let $name = &registers[usize::from(*inputs.next().unwrap_or(&0))];)*
                    for $lane in $range {
                        let $lane = $lane as usize % LANES;
                        $(let $name = $name[$lane];)*
                        $body;
                    }
                }};
            }
            // A value that vectors can work out is made in every lane, and any other only where needed.
            macro_rules! all {
                (|$($name:ident),*| $value:expr) => {
                    all!(1, _, |$($name),*| $value)
                };
                ($first:expr, $lane:pat, |$($name:ident),*| $value:expr) => {{
                    let mut inputs = operands[$first..].iter();
                    $(let $name = &registers[usize::from(*inputs.next().unwrap_or(&0))];)*
                    fill!(value, lane => {
                        let ($lane, $($name),*) = (lane, $($name[lane]),*);
                        $value
                    });
                }};
            }
            macro_rules! some {
                (|$($name:ident),*| $value:expr) => {
                    each!(lane in lanes.bits(), 1, |$($name),*| value[lane] = $value)
                };
            }
            macro_rules! select {
                (|$($name:ident),*| $holds:expr) => {{
                    all!(|$($name),*| (!C::NONE).when($holds));
                    all!(4, lane, |yes, no| yes & value[lane] | no & !value[lane]);
                }};
            }
            macro_rules! lanes_where {
                ($first:expr, |$($name:ident),*| $holds:expr) => {{
                    let mut found = 0_u64;
                    each!(lane in 0..LANES as u32, $first, |$($name),*| found |= lane_bits[lane].when($holds));
                    found as Mask
                }};
            }
            macro_rules! jump {
                ($jumping:expr) => {{
                    let jumping = $jumping & lanes;
                    if large >= next {
                        wait(&mut waiting, large, jumping);
                        lanes ^= jumping;
                    } else if jumping != 0 {
                        wait(&mut waiting, next, lanes ^ jumping);
                        (next, lanes) = (large, jumping);
                    }
                    continue;
                }};
            }
            macro_rules! jump_on {
                (|$($name:ident),*| $holds:expr) => {
                    jump!(lanes_where!(0, |$($name),*| $holds) ^ Mask::from(small).wrapping_sub(1))
                };
            }
            let index =
                |a: C, b: C, c: C| a.number().wrapping_mul(b.number()).wrapping_add(c.number());
            let place = |index: i64| (large as usize).wrapping_add(index as usize);
            let set = |index: i64| sets.get(place(index)).copied().unwrap_or(C::NONE);
            match op {
                Op::And => all!(|a, b| a & b),
                Op::AndNot => all!(|a, b| a & !b),
                Op::Or => all!(|a, b| a | b),
                Op::Xor => all!(|a, b| a ^ b),
                Op::Copy => all!(|a| a),
                Op::Up => all!(|a, b| (a & b).up(small.into())),
                Op::Down => all!(|a, b| (a & b).down(small.into())),
                Op::UpOver => all!(|a, b| (a.up(small.into()) & b).up(small.into())),
                Op::DownOver => all!(|a, b| (a.down(small.into()) & b).down(small.into())),
                Op::Only => all!(|a| C::only(a.bit())),
                Op::MultiplyAdd => some!(|a, b, c| C::of_number(index(a, b, c))),
                Op::Add => all!(|a, b| C::of_number(a.number().wrapping_add(b.number()))),
                Op::ShiftRight => all!(|a, b| C::of_number(a.number().wrapping_shr(b.bit()))),
                Op::ShiftLeft => some!(|a, b| C::of_number(a.number().wrapping_shl(b.bit()))),
                Op::Remainder => {
                    some!(|a, b| C::of_number(a.number().checked_rem(b.number()).unwrap_or(0)))
                }
                Op::Count => some!(|a| C::of_bit(a.count())),
                Op::Lowest => some!(|a| C::of_bit(a.lowest())),
                Op::SetAt => some!(|a, b, c| set(index(a, b, c))),
                Op::NumberAt => some!(|a, b, c| C::of_bit(
                    code.numbers.get(place(index(a, b, c))).copied().unwrap_or(0)
                )),
                Op::Ride => some!(|a, b, c| a.ride(b, c)),
                Op::RideAt => some!(|a, b| a.ride(set(b.number() << 1), set(b.number() << 1 | 1))),
                Op::Flood => {
                    value.0 =
                        C::flood(row!(1).0, &row!(2).0, row!(3)[0], large.cast_signed(), small)
                }
                Op::Fan => some!(|a, b, c, d, e| {
                    let from = [a.word(0), b.word(0), c.word(0), d.word(0)];
                    fan(cpu, &code.fans[large as usize], small, from, e.word(0)).resized()
                }),
                Op::SelectAny => select!(|a, b, c| (a & b & !c).any()),
                Op::SelectSeveral => select!(|a| a.has_several()),
                Op::SelectHas => select!(|a, b| a.has(b.bit())),
                Op::SelectEqual => select!(|a, b| !(a ^ b).any()),
                Op::SelectLess => select!(|a, b| a.number() < b.number()),
                Op::Offered => fill!(value, lane => self.totals[lane].resized::<C>()),

                Op::Jump => jump!(lanes),
                Op::JumpAny => jump_on!(|a, b, c| (a & b & !c).any()),
                Op::JumpSeveral => jump_on!(|a| a.has_several()),
                Op::JumpHas => jump_on!(|a, b| a.has(b.bit())),
                Op::JumpEqual => jump_on!(|a, b| !(a ^ b).any()),
                Op::JumpLess => jump_on!(|a, b| a.number() < b.number()),
                Op::Switch => {
                    while lanes != 0 {
                        let (chosen, targets) =
                            (row!(0)[lanes.lowest() as usize], &code.switches[large as usize]);
                        let alike = lanes & lanes_where!(0, |a| a.word(0) == chosen.word(0));
                        wait(
                            &mut waiting,
                            targets[(chosen.bit() as usize).min(targets.len() - 1)],
                            alike,
                        );
                        lanes ^= alike;
                    }
                    continue;
                }
                Op::First | Op::Next => {
                    let mut found = 0_u64;
                    if op == Op::First {
                        all!(2, _, |a, b, c| a & b & !c);
                    } else {
                        value = row!(2);
                    }
                    for lane in 0..LANES {
                        found |= lane_bits[lane].when(value[lane].any());
                    }
                    let found = found as Mask & lanes;
                    if let Ok([bits, rest]) =
                        registers.get_disjoint_mut([operands[0], operands[1]].map(usize::from))
                    {
                        for lane in each_lane(found) {
                            (bits[lane], rest[lane]) =
                                (C::of_bit(value[lane].lowest()), value[lane].without_lowest());
                        }
                    }
                    jump!(if op == Op::First { !found } else { found });
                }
                Op::Call if base < DEEPEST => {
                    self.call(large, base, lanes, outputs);
                    lanes &= !self.dropped;
                    continue;
                }
                Op::Return => return &code.operands[large as usize],

                Op::OfferSet => {
                    let totals = &mut self.totals;
                    all!(0, lane, |a, b, c| a & b & !c & written[lane]);
                    fill!(totals, lane => totals[lane] + u64::from(value[lane].count()));
                    match outputs {
                        Outputs::Count => {}
                        Outputs::Keep(offers) => {
                            each!(lane in lanes.bits(), 3, |d, e| if value[lane].any() {
                                offers.push((lane as u8, Offer::Set(d.bit() | e.bit(), value[lane])));
                            })
                        }
                        Outputs::Pick(pickers) => each!(lane in lanes.bits(), 3, |d, e| {
                            pickers[lane].pick.set(d.bit() | e.bit(), value[lane]);
                        }),
                    }
                    continue;
                }
                Op::Offer => {
                    for lane in each_lane(lanes) {
                        let ply = ply_of(|index| row!(index)[lane]);
                        self.totals[lane] += 1;
                        match outputs {
                            Outputs::Count => {}
                            Outputs::Keep(offers) => offers.push((lane as u8, Offer::One(ply))),
                            Outputs::Pick(pickers) => pickers[lane].pick.one(ply),
                        }
                    }
                    continue;
                }
                Op::Repick => {
                    if let Outputs::Pick(pickers) = outputs {
                        for lane in each_lane(lanes) {
                            pickers[lane].repick();
                        }
                    }
                    continue;
                }
                Op::PickedMember | Op::PickedSingle if let Outputs::Pick(pickers) = outputs => {
                    let mut failed = 0;
                    for lane in each_lane(lanes) {
                        let pick = &pickers[lane].pick;
                        match (!pick.is_empty()).then(|| pick.picked(cpu)) {
                            Some(Picked::Member(group, to)) => {
                                (row!(0)[lane], row!(1)[lane]) = (C::of_bit(group), C::of_bit(to))
                            }
                            Some(Picked::Single(ply)) if op == Op::PickedSingle => {
                                (0..)
                                    .zip(parts(ply))
                                    .for_each(|(index, part): (usize, _)| row!(index)[lane] = part);
                            }
                            _ => failed |= 1 << lane,
                        }
                    }
                    jump!(failed);
                }
                // A lane drops out before it adds to a list, so the others' lists are empty.
                Op::NewList | Op::Borrowed => value = Row([C::NONE; LANES]),
                Op::MoveAt => jump!(lanes),
                Op::CopyLoans => continue,
                _ => {
                    self.dropped |= core::mem::take(&mut lanes);
                    continue;
                }
            }
            if operands[TAIL] != NO_TAIL {
                all!(TAIL, lane, |keep, drop, add| value[lane] & keep & !drop | add);
            }
            if waiting.is_empty() {
                row!(0) = value;
            } else {
                blend(&mut row!(0), &value, &written);
            }
        }
    }
}

#[inline(always)]
pub fn each_lane(lanes: Mask) -> impl Iterator<Item = usize> {
    lanes.bits().map(|lane| lane as usize % LANES)
}

/// Has `lanes` wait for the others to reach the instruction at `place`.
#[inline(always)]
fn wait(waiting: &mut Waiting, place: u32, lanes: Mask) {
    if lanes != 0 {
        match waiting.iter().rposition(|&(other, _)| other >= place) {
            Some(index) if waiting[index].0 == place => waiting[index].1 |= lanes,
            later => waiting.insert(later.map_or(0, |index| index + 1), (place, lanes)),
        }
    }
}

/// Every bit in each of `lanes`, and none in the others.
#[inline(always)]
fn spread<C: Word>(lanes: Mask) -> Row<C> {
    let bits = lane_bits();
    let mut row = Row([C::NONE; LANES]);
    fill!(row, lane => (!C::NONE).when(u64::from(lanes) & bits[lane] != 0));
    row
}

/// The bit of each lane. Hidden from the optimiser, which would turn a mask into scalar shifts.
#[inline(always)]
fn lane_bits() -> &'static Row<u64> {
    static BITS: Row<u64> = {
        let (mut bits, mut lane) = ([0; LANES], 0);
        while lane < LANES {
            bits[lane] = 1 << lane;
            lane += 1;
        }
        Row(bits)
    };
    black_box(&BITS)
}

#[inline(always)]
fn blend<C: Word>(row: &mut Row<C>, value: &Row<C>, written: &Row<C>) {
    fill!(row, lane => value[lane] & written[lane] | row[lane] & !written[lane]);
}
