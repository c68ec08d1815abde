//! Guesses what a misspelt word was meant to be.

use piecewise_runtime::notation::{list, quoted};

/// Comparing words costs the product of their lengths.
const LONGEST_WORD: usize = 64;

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = word.chars().count().div_ceil(3).min(word.chars().count().saturating_sub(1));
    (candidates.into_iter())
        .filter(|candidate| candidate.len() <= LONGEST_WORD)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Offers the closest candidate, or else lists them all as `plural`.
pub fn suggest(word: &str, candidates: &[&str], plural: &str) -> String {
    match closest(word, candidates.iter().copied()) {
        Some(candidate) => format!("did you mean {}?", quoted(candidate)),
        None if candidates.is_empty() => format!("there are no {plural}"),
        None => {
            format!("the {plural} are {}", list(candidates.iter().map(|name| quoted(name)), "and"))
        }
    }
}
