//! Makes up games from a seed, for tests and benchmarks. Each module is a family of games.

pub mod awkward;
pub mod classic;
pub mod fairy;
mod maker;
pub mod scripted;
pub mod variant;

use std::io;
use std::ops::Range;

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
