//! A register with a value in each lane, written so that the optimiser makes vectors of it.

use core::hint::black_box;
use core::ops::{Index, IndexMut};

use piecewise_runtime::native::Cells;

use crate::word::Word;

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
pub(super) use fill;

/// A bit for each lane.
pub type Mask = u32;

#[inline(always)]
pub fn each_lane(lanes: Mask) -> impl Iterator<Item = usize> {
    lanes.bits().map(|lane| lane as usize % LANES)
}

/// Every bit in each of `lanes`, and none in the others.
#[inline(always)]
pub fn spread<C: Word>(lanes: Mask) -> Row<C> {
    let bits = lane_bits();
    let mut row = Row([C::NONE; LANES]);
    fill!(row, lane => (!C::NONE).when(u64::from(lanes) & bits[lane] != 0));
    row
}

/// The bit of each lane. Hidden from the optimiser, which would turn a mask into scalar shifts.
#[inline(always)]
pub fn lane_bits() -> &'static Row<u64> {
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
pub fn blend<C: Word>(row: &mut Row<C>, value: &Row<C>, written: &Row<C>) {
    fill!(row, lane => value[lane] & written[lane] | row[lane] & !written[lane]);
}
