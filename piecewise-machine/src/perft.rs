//! Counts move sequences. The last move is counted in bulk, without being played.
//!
//! Near the leaves, moves wait until there are enough of one depth to fill the lanes.

use piecewise_runtime::engine::SmallVec;
use piecewise_runtime::native::Group;

use crate::bytecode::Entry;
use crate::lanes::{LANES, Lanes, Mask, Offers, Outputs, Row, each_lane};
use crate::layout::Words;
use crate::output::{Each, Mode, Offer, Output};
use crate::run::{Machine, Memory};
use crate::word::{Word, parts};

/// How many depths have lanes.
const LEVELS: usize = 4;

/// A row for each field of a state, and then for a move's group and its destination.
type Rows<C> = SmallVec<[Row<C>; 24]>;

struct Counter<'a, 'm, C> {
    machine: &'m Machine<C>,
    memory: &'a mut Memory<C>,
    /// The moves of each position on the way down.
    offers: &'a mut Offers<C>,
    lanes: Option<&'a mut Lanes<'m, C>>,
    /// The moves that wait with one more move after them, and with two, and so on.
    batches: &'a mut [(&'a mut Rows<C>, usize)],
    total: u64,
}

/// Counts below a state that is not decided; `depth` is at least two.
#[inline(never)]
pub fn perft<C: Word>(
    machine: &Machine<C>,
    memory: &mut Memory<C>,
    state: &[u64],
    depth: u32,
) -> u64 {
    let counter = Counter {
        machine,
        memory,
        offers: &mut Offers::new(),
        lanes: None,
        batches: &mut [],
        total: 0,
    };
    if const { C::HAS_LANES } {
        let mut rows = [const { Rows::new_const() }; LEVELS];
        let batches = &mut rows.each_mut().map(|rows| (rows, 0))[..LEVELS.min(depth as usize - 1)];
        for (rows, _) in &mut *batches {
            rows.resize(machine.facts.layout.fields() + 2, Row([C::NONE; LANES]));
        }
        return Counter { lanes: Some(&mut Lanes::new(machine)), batches, ..counter }
            .count(state, depth);
    }
    counter.count(state, depth)
}

impl<C: Word> Counter<'_, '_, C> {
    fn count(mut self, state: &[u64], depth: u32) -> u64 {
        self.below((Entry::Generate, state, &[]), depth);
        if const { C::HAS_LANES } {
            (1..=self.batches.len() as u32).rev().for_each(|depth| self.flush(depth));
        }
        self.total
    }

    /// Counts the sequences that begin with a move which this run offers.
    fn below(&mut self, call: (Entry, &[u64], &[C]), depth: u32) {
        let Self { machine, memory, offers, .. } = self;
        if depth == 1 {
            let output = &mut Output::new(Mode::Count);
            machine.run(memory, call, output);
            self.total += output.total;
            return;
        }
        let (first, mut state, layout) =
            (offers.len(), Words::from_slice(call.1), &machine.facts.layout);
        let mut keep = Each(|offer| offers.push((0, offer)));
        let results = machine.run(memory, call, &mut Output::new(Mode::Other(&mut keep)));
        let registers = memory.stack.rest();
        layout.store(results.iter().map(|&it| registers[usize::from(it)]), &mut state);
        for index in first..self.offers.len() {
            self.follow(&state, self.offers[index].1, depth - 1);
        }
        self.offers.truncate(first);
    }

    /// Counts the sequences of `depth` moves after each move of an offer.
    fn follow(&mut self, state: &[u64], offer: Offer<C>, depth: u32) {
        let machine = self.machine;
        match offer {
            Offer::Set(group, targets)
                if const { C::HAS_LANES } && depth as usize <= self.batches.len() =>
            {
                self.queue(|field| machine.facts.layout.field(state, field), group, targets, depth);
            }
            Offer::Set(group, targets) => {
                for to in targets.bits() {
                    self.below((Entry::Reply, state, &[C::of_bit(group), C::of_bit(to)]), depth);
                }
            }
            Offer::One(ply) => {
                let mut next = Words::from_slice(state);
                machine.update(self.memory, Entry::Advance, &mut next, &parts(ply));
                if !machine.is_decided(self.memory, &next) {
                    self.below((Entry::Generate, &next, &[]), depth);
                }
            }
        }
    }

    #[inline(always)]
    fn queue(&mut self, field: impl Fn(usize) -> C, group: Group, targets: C, depth: u32) {
        for to in targets.bits() {
            let (rows, count) = &mut self.batches[depth as usize - 1];
            let lane = *count % LANES;
            if let [fields @ .., groups, destinations] = &mut rows[..] {
                fields.iter_mut().enumerate().for_each(|(index, row)| row[lane] = field(index));
                (groups[lane], destinations[lane]) = (C::of_bit(group), C::of_bit(to));
            }
            *count += 1;
            if *count == LANES {
                self.flush(depth);
            }
        }
    }

    /// Counts after the moves that wait at one depth. That adds moves only to lesser depths.
    #[inline(never)]
    fn flush(&mut self, depth: u32) {
        let (level, layout, first) =
            (depth as usize - 1, &self.machine.facts.layout, self.offers.len());
        let ((rows, count), Some(lanes)) = (&mut self.batches[level], &mut self.lanes) else {
            return;
        };
        let filled = !Mask::MAX.unbounded_shl(core::mem::take(count) as u32);
        let outputs = &mut if depth == 1 { Outputs::Count } else { Outputs::Keep(self.offers) };
        let results = lanes.run(Entry::Reply, rows, filled, outputs);
        let (dropped, mut state) = (lanes.dropped, Words::new());
        state.resize(layout.words(), 0);
        if depth == 1 {
            self.total += lanes.totals.iter().sum::<u64>();
            self.total -= each_lane(dropped).map(|lane| lanes.totals[lane]).sum::<u64>();
        } else {
            let mut next = Rows::new();
            results.iter().for_each(|&register| next.push(*lanes.row(register)));
            for index in first..self.offers.len() {
                let (lane, offer) = self.offers[index];
                let lane = usize::from(lane);
                match offer {
                    _ if dropped >> lane & 1 == 1 => {}
                    Offer::Set(group, targets) => {
                        self.queue(|field| next[field][lane], group, targets, depth - 1);
                    }
                    Offer::One(_) => {
                        layout.store(next.iter().map(|row| row[lane]), &mut state);
                        self.follow(&state, offer, depth - 1);
                    }
                }
            }
            self.offers.truncate(first);
        }
        for lane in each_lane(dropped) {
            let (rows, fields) = (&self.batches[level].0, layout.fields());
            layout.store(rows.iter().map(|row| row[lane]), &mut state);
            self.below(
                (Entry::Reply, &state, &[rows[fields][lane], rows[fields + 1][lane]]),
                depth,
            );
        }
    }
}
