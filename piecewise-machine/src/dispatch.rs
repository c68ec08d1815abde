//! Finds an instruction's code by a few comparisons.
//!
//! A `match` would jump through a table. CPUs predict such a jump less well and more slowly than a
//! chain of branches, and with instructions this short that is half of the machine's time.

/// Runs the arm for an operation and continues the loop around, or goes on if there is none.
///
/// The arms come in the order of `Op`, from its first. The groups are tried in turn, and each has a
/// power of two of them.
macro_rules! bisect {
    ($op:expr, $([$($name:ident => $arm:expr,)*])*) => {
        const {
            let (all, mut index) = ([$($(Op::$name),*),*], 0);
            while index < all.len() {
                assert!(all[index] as usize == index, "the arms are out of order");
                index += 1;
            }
        }
        let op = $op;
        $(bisect!(@pairs op $(($name $arm))*);)*
    };
    // Each part has the last operation that it handles. Pairs of parts are joined until one is left.
    (@pairs $op:ident ($last:ident $arm:expr)) => {
        if $op <= Op::$last {
            $arm;
            continue;
        }
    };
    (@pairs $op:ident $(($middle:ident $low:expr) ($last:ident $high:expr))*) => {
        bisect!(@pairs $op $(($last if $op <= Op::$middle { $low } else { $high }))*)
    };
}
pub(crate) use bisect;
