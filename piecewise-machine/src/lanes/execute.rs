//! The loop that runs instructions in lanes.

use piecewise_runtime::engine::SmallVec;
use piecewise_runtime::native::{Cells, Cpu, Picked, Sink};

use super::row::{blend, fill, lane_bits, spread};
use super::{LANES, Lanes, Mask, Outputs, Row, each_lane};
use crate::bytecode::{Instruction, NO_TAIL, Op, Register, TAIL};
use crate::output::Offer;
use crate::run::{Machine, entry, fan};
use crate::word::{Word, parts, ply_of};

/// The lanes that wait at later instructions, the nearest last.
type Waiting = SmallVec<[(u32, Mask); LANES]>;

/// No routine is called from beyond this register.
const DEEPEST: usize = 2048;

impl<'m, C: Word> Lanes<'m, C> {
    #[inline(always)]
    #[expect(
        clippy::too_many_lines,
        reason = "an arm for each operation, which must be in one loop"
    )]
    pub(super) fn execute(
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
            let set = |index: i64| entry(sets, large, index, C::NONE);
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
                    some!(|a, b| C::of_number(a.number().checked_rem(b.number()).unwrap_or(0)));
                }
                Op::Count => some!(|a| C::of_bit(a.count())),
                Op::Lowest => some!(|a| C::of_bit(a.lowest())),
                Op::SetAt => some!(|a, b, c| set(index(a, b, c))),
                Op::NumberAt => {
                    some!(|a, b, c| C::of_bit(entry(&code.numbers, large, index(a, b, c), 0)));
                }
                Op::Ride => some!(|a, b, c| a.ride(b, c)),
                Op::RideAt => some!(|a, b| a.ride(set(b.number() << 1), set(b.number() << 1 | 1))),
                Op::Flood => {
                    value.0 =
                        C::flood(row!(1).0, &row!(2).0, row!(3)[0], large.cast_signed(), small);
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

                // Every list is empty; see `NewList`.
                Op::Jump | Op::MoveAt => jump!(lanes),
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
                            });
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
                                (row!(0)[lane], row!(1)[lane]) = (C::of_bit(group), C::of_bit(to));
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
