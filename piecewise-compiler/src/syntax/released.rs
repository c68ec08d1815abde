//! The fingerprints that a game had in earlier releases.
//!
//! A fingerprint covers all that a game inherits, so mending a bundled game changes that of every
//! variant built on it. To know their old saves, the same files are flattened again with each bundled
//! game as it was released.

use super::fingerprint;
use super::inherit::Loader;
use crate::BUNDLED;
use crate::diagnostic::Report;
use crate::source::Sources;

/// For each release, the bundled games whose rules have changed since: each is a line `=== STEM`,
/// and then the file as it was.
const RELEASES: [&str; 1] = [include_str!("../../released/0.1.0.txt")];

/// One for each release that had other text for any of `sources`.
pub fn fingerprints(sources: &Sources) -> Vec<u64> {
    let of_release = |&release: &&'static str| {
        sources.texts().find_map(|text| as_released(release, text))?;
        let (own, mut again) = (sources.file(0), Sources::default());
        again.add(&own.name, &own.text, own.path.clone());
        let outline = Loader::new(&mut again, &mut Report::default()).in_release(release).game()?;
        Some(fingerprint::of(&outline))
    };
    RELEASES.iter().filter_map(of_release).collect()
}

/// What `release` had in place of `text`, if that is a bundled game which has changed.
pub fn as_released(release: &'static str, text: &str) -> Option<&'static str> {
    let (stem, _) = BUNDLED.iter().find(|(_, bundled)| bundled.lines().eq(text.lines()))?;
    let mut games = release.split("=== ").filter_map(|game| game.split_once('\n'));
    games.find(|(heading, _)| heading.trim_end() == *stem).map(|(_, text)| text)
}
