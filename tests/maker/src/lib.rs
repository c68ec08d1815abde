//! Makes up games from a seed, for tests and benchmarks. [`game`] draws on all the families:
//!
//! | Family | Has |
//! |---|---|
//! | [`mixed`] | Every clause of the language, in any combination |
//! | [`classic`] | Placed pieces and draughtsmen |
//! | [`fairy`] | Random notation around a king |
//! | [`scripted`] | Abilities and phases around a king |
//! | [`awkward`] | Names that look like parts of a move |
//! | [`variant`] | Chess with unusual lines |

pub mod awkward;
pub mod classic;
pub mod fairy;
mod maker;
pub mod mixed;
pub mod position;
pub mod scripted;
mod shrink;
pub mod variant;
pub mod words;

use std::io;
use std::ops::Range;

pub use shrink::shrink;

/// The text of a game of any family. Nearly all of them pass the compiler's checks.
pub fn game(seed: u64) -> String {
    attempt(seed, 0)
}

/// [`game`], and then others of its family to try if the compiler refuses it.
pub fn attempts(seed: u64) -> impl Iterator<Item = String> {
    (0..1000).map(move |number| attempt(seed, number))
}

fn attempt(seed: u64, number: u64) -> String {
    // A prime, so that a family meets every piece of the library, which also goes by the seed.
    const CYCLE: u64 = 31;
    let round = seed / CYCLE;
    match seed % CYCLE {
        0 => classic::game(round + (number << 32)),
        1 => fairy::game(round + (number << 32)),
        2 => scripted::game(round, number),
        3 => awkward::game(round, number),
        4 => variant::game(round + (number << 32)),
        5 => variant::mixture(round, number),
        _ => mixed::game(seed, number),
    }
}

/// Reads `first..last`.
///
/// # Errors
///
/// Fails on any other text.
pub fn seeds(range: &str) -> io::Result<Range<u64>> {
    let (first, end) = range.split_once("..").ok_or(io::ErrorKind::InvalidInput)?;
    let seed = |text: &str| text.parse::<u64>().map_err(io::Error::other);
    Ok(seed(first)?..seed(end)?)
}
