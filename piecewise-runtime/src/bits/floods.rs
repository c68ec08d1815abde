//! Rides by all the pieces of a set at once, with no table and no branch.

use super::Cells;

/// Where `from` can go by up to `MOST` steps of `BY` bits over `empty` cells, the first other cell
/// included. `MOST` is a power of two, and `onto` holds the cells on which such a step can land.
///
/// Each round doubles the distance covered, as in a Kogge-Stone adder.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn flood<const BY: i32, const MOST: u8, C: Cells>(from: C, empty: C, onto: C) -> C {
    spread::<MOST, C>(from, empty, onto, BY)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn spread<const MOST: u8, C: Cells>(mut from: C, empty: C, onto: C, by: i32) -> C {
    let mut open = empty & onto;
    macro_rules! rounds {
        ($($length:literal)*) => {$(
            if MOST > $length {
                from |= open & from.shifted(by * $length);
                open &= open.shifted(by * $length);
            }
        )*};
    }
    rounds!(1 2 4 8 16);
    _ = open;
    from.shifted(by) & onto
}

/// Four lines on a board of one word, which a vector floods at once, first up the bits and then down.
#[derive(Clone, Copy, Debug)]
pub struct Fan {
    /// The pieces that ride each line.
    pub from: [u64; 4],
    /// How many bits a step goes.
    pub by: [u64; 4],
    /// The cells on which a step up can land, and a step down.
    pub onto: [[u64; 4]; 2],
}

impl Fan {
    /// The union of the eight [floods](flood), one after another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn flood<const MOST: u8>(self, empty: u64) -> u64 {
        // Written out, so that a loop over positions around it can be vectorised.
        macro_rules! lines {
            ($($line:literal)*) => {$(
                spread::<MOST, _>(self.from[$line], empty, self.onto[0][$line], self.by[$line] as i32)
                    | spread::<MOST, _>(self.from[$line], empty, self.onto[1][$line], -(self.by[$line] as i32))
            )|*};
        }
        lines!(0 1 2 3)
    }
}
