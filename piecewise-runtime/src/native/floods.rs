//! Rides by all the pieces of a set at once, with no table and no branch.

use super::Cells;

/// Where `from` can go by up to `MOST` steps of `BY` bits over `empty` cells, the first other cell
/// included. `MOST` is a power of two, and `onto` holds the cells on which such a step can land.
///
/// Each round doubles the distance covered, as in a Kogge-Stone adder.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn flood<const BY: i32, const MOST: u8, C: Cells>(mut from: C, empty: C, onto: C) -> C {
    let mut open = empty & onto;
    macro_rules! rounds {
        ($($length:literal)*) => {$(
            if MOST > $length {
                from |= open & from.shifted(BY * $length);
                open &= open.shifted(BY * $length);
            }
        )*};
    }
    rounds!(1 2 4 8 16);
    _ = open;
    from.shifted(BY) & onto
}
