//! Stops the listing of moves when it runs away.
//!
//! Chains of captures can double with each victim, so a legal position can have more than any
//! machine could list. That comes to light deep inside a move generator, perhaps one that a rule
//! called to find attacks. A `Result` at every level would tax the positions that are not absurd,
//! so the generator unwinds instead, and the calls that can report an error catch it here. A search
//! with a deadline leaves a slow position in the same way.

use core::fmt;
#[cfg(feature = "std")]
use std::time::Instant;

/// The most chains that one piece may have, counting each that is only the beginning of another.
pub const MOST_CHAINS: usize = 250_000;

/// How many chains are found between two looks at the clock.
const STRIDE: usize = 128;

/// A position in which one piece has too many chains of captures to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LimitError;

impl fmt::Display for LimitError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "too many moves to list: one piece is past the limit of {},000 chains of captures",
            MOST_CHAINS / 1000
        )
    }
}

impl core::error::Error for LimitError {}

/// Runs `work`, or gives it up as soon as it meets a position that is past the limit on chains of
/// captures. Outside this, [`Game::legal_moves`](crate::Game::legal_moves), [`perft`](crate::perft)
/// and the like panic there.
///
/// ```
/// use piecewise::games::Checkers;
///
/// assert_eq!(piecewise::within_limits(|| piecewise::perft(&Checkers::new(), 2)), Ok(49));
/// ```
///
/// # Errors
///
/// Fails if it meets such a position.
///
/// # Panics
///
/// It panics instead if the program has `panic = "abort"`, or lacks the feature `std`.
pub fn within_limits<T>(work: impl FnOnce() -> T) -> Result<T, LimitError> {
    #[cfg(feature = "std")]
    return guard::run(guard::Guard::default(), work).ok_or(LimitError);
    #[cfg(not(feature = "std"))]
    Ok(work())
}

/// As [`within_limits`], but `work` is also given up if a listing goes on past `deadline`.
#[cfg(feature = "std")]
#[doc(hidden)]
pub fn until<T>(deadline: Option<Instant>, work: impl FnOnce() -> T) -> Option<T> {
    guard::run(guard::Guard { deadline, patience: None }, work)
}

/// As [`within_limits`], but `work` is also given up once it has minded the clock so many times.
/// Unlike a deadline, that comes out the same on every machine.
#[cfg(feature = "std")]
#[doc(hidden)]
pub fn within_patience<T>(times: u32, work: impl FnOnce() -> T) -> Option<T> {
    guard::run(guard::Guard { deadline: None, patience: Some(times) }, work)
}

/// A back end calls this each time that it finds another chain of one piece.
///
/// # Panics
///
/// Panics past the limit, unless [`within_limits`] is running.
#[inline]
pub fn note_chains(count: usize) {
    if count > MOST_CHAINS {
        #[cfg(feature = "std")]
        guard::leave_if(|_| true);
        panic!("{LimitError}");
    } else if count.is_multiple_of(STRIDE) {
        mind_the_clock();
    }
}

/// A back end calls this now and then in any other loop that can be slow.
pub fn mind_the_clock() {
    #[cfg(feature = "std")]
    guard::leave_if(|guard| {
        guard.patience = guard.patience.map(|times| times.saturating_sub(1));
        guard.patience == Some(0) || guard.deadline.is_some_and(|end| Instant::now() >= end)
    });
}

#[cfg(feature = "std")]
mod guard {
    use std::cell::Cell;
    use std::panic::{self, AssertUnwindSafe};
    use std::time::Instant;

    #[derive(Clone, Copy, Default)]
    pub struct Guard {
        pub deadline: Option<Instant>,
        pub patience: Option<u32>,
    }

    /// What is unwound with, to tell it from a real panic.
    struct Left;

    thread_local! {
        static INNERMOST: Cell<Option<Guard>> = const { Cell::new(None) };
    }

    pub fn run<T>(guard: Guard, work: impl FnOnce() -> T) -> Option<T> {
        let outer = INNERMOST.replace(Some(guard));
        // States are immutable, so no game is left half changed.
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        INNERMOST.set(outer);
        match result {
            Err(payload) if !payload.is::<Left>() => panic::resume_unwind(payload),
            result => result.ok(),
        }
    }

    /// Goes back to the innermost [`run`], if there is one. Unlike a panic, this prints nothing.
    pub fn leave_if(must_leave: impl FnOnce(&mut Guard) -> bool) {
        let Some(mut guard) = INNERMOST.get() else { return };
        if must_leave(&mut guard) && cfg!(panic = "unwind") {
            panic::resume_unwind(Box::new(Left));
        }
        INNERMOST.set(Some(guard));
    }
}
