//! The loop that runs instructions.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use piecewise_runtime::engine::mind_the_clock;
use piecewise_runtime::native::walk::Surroundings;
use piecewise_runtime::native::{Cpu, Fan, Picked, Portable, Sink, fast_cpu};

use crate::LoadedMove;
use crate::bytecode::{
    Bits, Call, Code, Entry, Instruction, Lines, NO_TAIL, Op, Receiver, Register, Routine, TAIL,
};
use crate::dispatch::bisect;
use crate::facts::Facts;
use crate::lists::Lists;
use crate::memory::Stack;
use crate::output::{Mode, Output};
use crate::word::{Word, parts, ply_of};

/// The machine minds the clock after so many calls and rounds of loops.
pub const STRIDE: u32 = 256;

/// A game's bytecode, for registers of one width.
pub struct Machine<C> {
    pub facts: Facts,
    pub code: Code,
    pub constants: Vec<C>,
    pub sets: Vec<C>,
    /// The registers of each entry as a run begins: a power of two, with its constants in place.
    images: Vec<Vec<C>>,
}

/// All that a run changes. One serves for any number of runs, one after another.
pub struct Memory<C> {
    pub stack: Stack<C>,
    lists: Lists<C>,
    /// How many calls and rounds of loops are left before the clock is minded.
    fuel: u32,
}

impl<C: Word> Memory<C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { stack: Stack::new(), lists: Lists::new(), fuel: STRIDE }
    }
}

impl<C: Word> Machine<C> {
    /// `sets` are the words of the tables, `words` for each set.
    pub fn new(facts: Facts, code: Code, constants: &[Bits], sets: &[u64], words: usize) -> Self {
        let set = |words: &[u64]| C::from_words(|index| words.get(index).copied().unwrap_or(0));
        let constants: Vec<C> = constants.iter().map(|constant| constant.resized()).collect();
        let image = |routine: &Routine| {
            let mut image = vec![C::NONE; routine.parameters.into()];
            image.extend(&constants[routine.constants.clone()]);
            image.resize(usize::from(routine.size).next_power_of_two(), C::NONE);
            image
        };
        let images = code.routines[..Entry::ALL.len()].iter().map(image).collect();
        Self { facts, code, constants, sets: sets.chunks(words).map(set).collect(), images }
    }

    /// The result of an entry that only returns a constant.
    #[inline]
    pub fn constant(&self, entry: Entry) -> Option<C> {
        let Routine { start, parameters, .. } = self.code.routines[entry as usize];
        let Instruction { op, registers: [result, ..], .. } =
            self.code.instructions[start as usize];
        (op == Op::Return && result >= parameters)
            .then(|| self.images[entry as usize][usize::from(result)])
    }

    /// Runs `entry` on a state, and gives the registers of `memory` that hold its results.
    #[inline(never)]
    pub fn run(
        &self,
        memory: &mut Memory<C>,
        (entry, state, arguments): (Entry, &[u64], &[C]),
        output: &mut Output<'_, C>,
    ) -> &[Register] {
        let routine = &self.code.routines[entry as usize];
        let registers = memory.stack.begin(entry, &self.images[entry as usize]);
        self.facts.layout.load(state, registers);
        let rest = registers[self.facts.layout.fields()..].iter_mut();
        rest.zip(arguments).for_each(|(register, &argument)| *register = argument);
        self.start(routine, memory, output)
    }

    /// The same for a pure call, whose caller has the registers that `argument` reads.
    pub fn call(
        &self,
        memory: &mut Memory<C>,
        call: &Call,
        argument: impl Fn(Register) -> C,
    ) -> &[Register] {
        let routine = &self.code.routines[call.routine as usize];
        let registers = memory.stack.begin_call(routine, &self.constants);
        call.arguments.iter().for_each(|&[to, from]| registers[usize::from(to)] = argument(from));
        self.start(routine, memory, &mut Output::new(Mode::Count))
    }

    #[inline]
    fn start(
        &self,
        routine: &Routine,
        memory: &mut Memory<C>,
        output: &mut Output<'_, C>,
    ) -> &[Register] {
        memory.lists.taken = [0; 2];
        match fast_cpu().filter(|_| cfg!(feature = "fast")) {
            Some(cpu) => self.enter(cpu, routine.start, memory, output),
            None => self.enter(Portable, routine.start, memory, output),
        }
    }

    #[inline(always)]
    fn enter(
        &self,
        cpu: impl Cpu,
        start: u32,
        memory: &mut Memory<C>,
        output: &mut Output<'_, C>,
    ) -> &[Register] {
        cpu.call(
            #[inline(always)]
            move || self.execute(cpu, start, memory, output),
        )
    }

    #[inline(always)]
    #[expect(
        clippy::too_many_lines,
        reason = "an arm for each operation, which must be in one loop"
    )]
    fn execute(
        &self,
        cpu: impl Cpu,
        start: u32,
        Memory { stack, lists, fuel }: &mut Memory<C>,
        output: &mut Output<'_, C>,
    ) -> &[Register] {
        let (code, mut registers) = (&self.code, stack.window());
        let mut upcoming = code.instructions[start as usize..].iter();
        while let Some(instruction) = upcoming.next() {
            let Instruction { op, small, large, registers: operands } = instruction;
            macro_rules! at {
                ($index:expr) => {
                    *registers.at(operands[$index])
                };
            }
            macro_rules! meet {
                ($first:literal) => {
                    at!($first) & at!($first + 1) & !at!($first + 2)
                };
            }
            macro_rules! multiply_add {
                () => {
                    at!(1).number().wrapping_mul(at!(2).number()).wrapping_add(at!(3).number())
                };
            }
            macro_rules! put {
                ($value:expr) => {{
                    let mut value: C = $value;
                    if operands[TAIL] != NO_TAIL {
                        value = value & at!(TAIL) & !at!(TAIL + 1) | at!(TAIL + 2);
                    }
                    at!(0) = value;
                }};
            }
            macro_rules! select {
                ($holds:expr) => {
                    put!(select_unpredictable($holds, at!(4), at!(5)))
                };
            }
            macro_rules! jump {
                ($target:expr) => {
                    upcoming = code.instructions[$target as usize..].iter()
                };
            }
            macro_rules! jump_on {
                ($holds:expr) => {
                    if u8::from($holds) == *small {
                        jump!(*large);
                    }
                };
            }
            macro_rules! write_move {
                ($ply:expr) => {
                    (0..).zip(parts($ply)).for_each(|(index, part): (usize, _)| at!(index) = part)
                };
            }
            let set = |index: i64| entry(&self.sets, *large, index, C::NONE);
            bisect! { *op,
                [
                    And => put!(at!(1) & at!(2)),
                    AndNot => put!(at!(1) & !at!(2)),
                    Or => put!(at!(1) | at!(2)),
                    Copy => at!(0) = at!(1),
                    Up => put!((at!(1) & at!(2)).up((*small).into())),
                    Down => put!((at!(1) & at!(2)).down((*small).into())),
                    OfferSet => if matches!(output.mode, Mode::Count) {
                        output.total += u64::from(meet!(0).count());
                    } else {
                        output.set(at!(3).bit() | at!(4).bit(), meet!(0));
                        if output.is_done() {
                            break;
                        }
                    },
                    JumpAny => jump_on!(meet!(0).any()),
                ]
                [
                    First => match meet!(2) {
                        set if set.any() => (at!(0), at!(1)) = (C::of_bit(set.lowest()), set.without_lowest()),
                        _ => jump!(*large),
                    },
                    Next => if at!(2).any() {
                        (at!(0), at!(1)) = (C::of_bit(at!(2).lowest()), at!(2).without_lowest());
                        burn(fuel);
                        jump!(*large);
                    },
                    SetAt => put!(set(multiply_add!())),
                    RideAt => put!(at!(1).ride(set(at!(2).number() << 1), set(at!(2).number() << 1 | 1))),
                    SelectAny => select!(meet!(1).any()),
                    SelectHas => select!(at!(1).has(at!(2).bit())),
                    JumpHas => jump_on!(at!(0).has(at!(1).bit())),
                    Only => put!(C::only(at!(1).bit())),
                ]
                [
                    Jump => jump!(*large),
                    JumpEqual => jump_on!(!(at!(0) ^ at!(1)).any()),
                    JumpLess => jump_on!(at!(0).number() < at!(1).number()),
                    JumpSeveral => jump_on!(at!(0).has_several()),
                    SelectEqual => select!(!(at!(1) ^ at!(2)).any()),
                    SelectLess => select!(at!(1).number() < at!(2).number()),
                    SelectSeveral => select!(at!(1).has_several()),
                    Add => put!(C::of_number(at!(1).number().wrapping_add(at!(2).number()))),
                    ShiftRight => put!(C::of_number(at!(1).number().wrapping_shr(at!(2).bit()))),
                    UpOver => put!((at!(1).up((*small).into()) & at!(2)).up((*small).into())),
                    DownOver => put!((at!(1).down((*small).into()) & at!(2)).down((*small).into())),
                    Lowest => put!(C::of_bit(at!(1).lowest())),
                    Ride => put!(at!(1).ride(at!(2), at!(3))),
                    Flood => put!(C::flood([at!(1)], &[at!(2)], at!(3), large.cast_signed(), *small)[0]),
                    Fan => {
                        let from = [at!(1).word(0), at!(2).word(0), at!(3).word(0), at!(4).word(0)];
                        put!(fan(cpu, &code.fans[*large as usize], *small, from, at!(5).word(0)).resized());
                    },
                    ListSet => if let Mode::List(moves) = &mut output.mode {
                        let (targets, prey, piece) = (meet!(0), at!(6), at!(5).bit() as u8);
                        let (first, step, mask) = (at!(3).bit(), u32::from(*small), at!(4).bit());
                        output.total += u64::from(targets.count());
                        for to in targets.bits() {
                            let from = first.wrapping_add(to * step) & mask;
                            moves.push(LoadedMove::plain::<C>(from, to, piece, prey.has(to)));
                        }
                    },
                ]
            }
            match op {
                Op::Xor => put!(at!(1) ^ at!(2)),
                Op::MultiplyAdd => put!(C::of_number(multiply_add!())),
                Op::NumberAt => {
                    put!(C::of_bit(entry(&code.numbers, *large, multiply_add!(), 0)));
                }
                Op::Count => put!(C::of_bit(at!(1).count())),
                Op::ShiftLeft => put!(C::of_number(at!(1).number().wrapping_shl(at!(2).bit()))),
                Op::Remainder => {
                    put!(C::of_number(at!(1).number().checked_rem(at!(2).number()).unwrap_or(0)));
                }
                Op::Switch => {
                    let targets = &code.switches[*large as usize];
                    jump!(targets[(at!(0).bit() as usize).min(targets.len() - 1)]);
                }
                Op::Call => {
                    let call = &code.calls[*large as usize];
                    let routine = &code.routines[call.routine as usize];
                    burn(fuel);
                    let here = code.instructions.len() - upcoming.len() - 1;
                    stack.push(here as u32, call, routine, &self.constants);
                    lists.taken = [0, 1].map(|kind| lists.taken[kind] + call.lists[kind]);
                    registers = stack.window();
                    jump!(routine.start);
                }
                Op::Return => {
                    let results = &code.operands[*large as usize];
                    let Some(caller) = stack.pop() else { return results };
                    let call = &code.calls[code.instructions[caller as usize].large as usize];
                    stack.deliver(call, results);
                    lists.taken = [0, 1].map(|kind| lists.taken[kind] - call.lists[kind]);
                    registers = stack.window();
                    jump!(caller + 1);
                }

                Op::Offer => {
                    output.one(ply_of(|index| at!(index)));
                    if output.is_done() {
                        break;
                    }
                }
                Op::Offered => at!(0) = C::of_number(output.total.cast_signed()),
                Op::Walk => {
                    burn(fuel);
                    self.walk(
                        &code.operands[*large as usize],
                        registers.all(),
                        *small,
                        lists,
                        output,
                    );
                    if output.is_done() {
                        break;
                    }
                }

                Op::Repick => {
                    if let Mode::Pick(picker) = &mut output.mode {
                        picker.repick();
                    }
                }
                Op::PickedMember | Op::PickedSingle => {
                    let Mode::Pick(picker) = &mut output.mode else { break };
                    match (picker.pick.total() > 0).then(|| picker.pick.picked(cpu)) {
                        Some(Picked::Member(group, to)) => {
                            (at!(0), at!(1)) = (C::of_bit(group), C::of_bit(to));
                        }
                        Some(Picked::Single(ply)) if *op == Op::PickedSingle => write_move!(ply),
                        _ => {
                            jump!(*large);
                            continue;
                        }
                    }
                    picker.next_move();
                }

                Op::NewList => at!(0) = C::of_bit(lists.renew(*small, *large)),
                Op::Insert => {
                    let is_new = lists.insert(*small, at!(1).bit(), ply_of(|index| at!(index + 2)));
                    at!(0) = C::of_bit(is_new.into());
                }
                Op::MoveAt => match lists.get(*small, at!(6).bit(), at!(7).bit() as usize) {
                    Some(ply) => write_move!(ply),
                    None => jump!(*large),
                },
                Op::CopyLoans => lists.copy_loans(at!(0).bit(), at!(1).bit()),
                Op::Lend => lists.lend(at!(0).bit(), at!(1).bit(), at!(2)),
                Op::Borrowed => at!(0) = lists.borrowed(at!(1).bit(), at!(2)),
                _ => unreachable!("the others have been found by bisection"),
            }
        }
        &[]
    }

    #[inline(never)]
    fn walk(
        &self,
        operands: &[Register],
        registers: &[C],
        receiver: u8,
        lists: &mut Lists<C>,
        output: &mut Output<'_, C>,
    ) {
        let Facts { layout, description, automaton, .. } = &self.facts;
        let Some(automaton) = automaton else { return };
        let at = |index: usize| registers[usize::from(operands[index])];
        let rest = 1 + layout.fields();
        let mut kinds = piecewise_runtime::engine::SmallVec::<[C; 32]>::new();
        kinds.extend((rest + 4..operands.len()).map(at));
        let is_output = receiver == Receiver::Output as u8;
        let sink = if is_output { output } else { lists.sink(receiver, at(0).bit()) };
        let (grid, automaton) = (&self.facts.grid(), &automaton.borrowed());
        let (kinds, halts, immune) = (&kinds[..], at(rest + 2), at(rest + 3));
        layout.view(
            |index| at(1 + index),
            |fields| {
                let surroundings = Surroundings {
                    game: description,
                    grid,
                    automaton,
                    fields,
                    kinds,
                    halts,
                    immune,
                };
                surroundings.walk(at(rest).bit() as u16, at(rest + 1).bit(), sink);
            },
        );
    }
}

/// An entry of the table that begins at `start`. An index beyond it is only met where the program
/// does not use what it finds.
#[inline(always)]
pub fn entry<T: Copy>(tables: &[T], start: u32, index: i64, otherwise: T) -> T {
    let place = (start as usize).wrapping_add(index.cast_unsigned() as usize);
    tables.get(place).copied().unwrap_or(otherwise)
}

#[inline(always)]
fn burn(fuel: &mut u32) {
    *fuel -= 1;
    if *fuel == 0 {
        core::hint::cold_path();
        *fuel = STRIDE;
        mind_the_clock();
    }
}

#[inline(always)]
pub fn fan(cpu: impl Cpu, lines: &Lines, most: u8, from: [u64; 4], empty: u64) -> u64 {
    let fan = Fan { from, by: lines.by, onto: lines.onto };
    match most {
        1 => cpu.flood::<1>(fan, empty),
        2 => cpu.flood::<2>(fan, empty),
        4 => cpu.flood::<4>(fan, empty),
        8 => cpu.flood::<8>(fan, empty),
        16 => cpu.flood::<16>(fan, empty),
        _ => cpu.flood::<32>(fan, empty),
    }
}
