//! Which moves the search has seen to work.

use alloc::vec;
use alloc::vec::Vec;

use crate::candidate::Candidate;

/// No entry goes beyond this, either way.
const LIMIT: i32 = 16_384;

/// A table that is smaller than it need be lets some of its entries share.
struct Table(Vec<i16>);

impl Table {
    fn new(wanted: usize, most: usize) -> Self {
        Self(vec![0; wanted.min(most).next_power_of_two()])
    }

    #[inline(always)]
    fn get(&self, index: usize) -> i32 {
        self.0[index & (self.0.len() - 1)].into()
    }

    /// The nearer an entry is to the limit, the less it moves towards it.
    #[inline(always)]
    fn nudge(&mut self, index: usize, bonus: i32) {
        let mask = self.0.len() - 1;
        let entry = &mut self.0[index & mask];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
    }
}

/// Who moves, and the [slots](History::slot) of the two moves before.
#[derive(Clone, Copy)]
pub struct Context {
    pub camp: usize,
    pub earlier: [usize; 2],
}

pub struct History {
    types: usize,
    bits: usize,
    /// By the two ends of a quiet move.
    ends: Table,
    /// By its slot and that of an earlier move.
    sequels: Table,
    /// By the slot of a capture, and its victim.
    captures: Table,
}

impl History {
    pub fn new(types: usize, bits: usize, bytes: usize) -> Self {
        let (slots, most) = (2 * types * (bits + 1) + 1, (bytes / 2).clamp(1 << 12, 1 << 20));
        Self {
            types,
            bits,
            ends: Table::new(2 * (bits + types) * (bits + 1), most),
            sequels: Table::new(slots * slots, most),
            captures: Table::new(slots * types, most),
        }
    }

    /// A number from 1 for the camp, the type and the destination of a move.
    #[inline(always)]
    pub fn slot(&self, camp: usize, chosen: &Candidate) -> usize {
        let to = chosen.to.map_or(self.bits + chosen.index as usize, usize::from);
        1 + (camp * self.types + usize::from(chosen.piece)) * (self.bits + 1) + to
    }

    #[inline(always)]
    fn indices(&self, context: Context, chosen: &Candidate) -> [usize; 3] {
        let from = chosen.from.map_or(self.bits + usize::from(chosen.piece), usize::from);
        let to = chosen.to.map_or(self.bits + chosen.index as usize, usize::from);
        let (slot, slots) = (self.slot(context.camp, chosen), 2 * self.types * (self.bits + 1) + 1);
        let [last, earlier] = context.earlier.map(|before| before * slots + slot);
        [(context.camp * (self.bits + self.types) + from) * (self.bits + 1) + to, last, earlier]
    }

    #[inline(always)]
    fn capture(&self, camp: usize, chosen: &Candidate) -> usize {
        self.slot(camp, chosen) * self.types + usize::from(chosen.victim.unwrap_or(chosen.mover))
    }

    #[inline]
    pub fn of(&self, context: Context, chosen: &Candidate) -> i32 {
        if !chosen.is_quiet() {
            return self.captures.get(self.capture(context.camp, chosen));
        }
        let [ends, last, earlier] = self.indices(context, chosen);
        self.ends.get(ends) + self.sequels.get(last) + self.sequels.get(earlier)
    }

    #[inline]
    pub fn reward(&mut self, context: Context, chosen: &Candidate, bonus: i32) {
        if !chosen.is_quiet() {
            return self.captures.nudge(self.capture(context.camp, chosen), bonus);
        }
        let [ends, last, earlier] = self.indices(context, chosen);
        self.ends.nudge(ends, bonus);
        self.sequels.nudge(last, bonus);
        self.sequels.nudge(earlier, bonus);
    }
}
