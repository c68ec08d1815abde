//! Turns a disagreement into a small file.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use piecewise_compiler::Compilation;
use piecewise_maker::shrink;
use piecewise_runtime::Game;

use crate::comparison::{caught, compare};
use crate::seeds;

/// A cut changes the random games, so it may take more of them to meet the fault again.
pub const WORK: usize = 3 * crate::WORK;
/// One fault often fails many seeds, and each takes seconds to shrink.
const MOST_SHRUNK: usize = 3;

/// Prints each failure, and writes the first few to small files.
pub fn report(failures: &[(u64, &String)]) {
    for (seed, fault) in failures {
        println!("seed {seed}: {fault:.400}\n");
    }
    for &(seed, _) in failures.iter().take(MOST_SHRUNK) {
        let Ok((text, _)) = caught(|| seeds::accepted(seed)) else { continue };
        let (small, fault) = shrunk(&text, Compilation::load);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed{seed}.game"));
        fs::write(&path, &small).expect("the target directory can be written");
        println!("seed {seed} shrinks to:\n\n{small}\n{fault}\n");
        println!("To make it a test, keep {} in tests/quick/disagreements/.\n", path.display());
    }
}

/// The least of `text` on which a back end still disagrees with the reference, and how it does.
fn shrunk<G>(text: &str, load: impl Fn(&Compilation) -> Option<G>) -> (String, String)
where
    G: Game + PartialEq + Debug,
{
    let fault = |text: &str| {
        let compilation = caught(|| Compilation::of_text("made.game", text)).ok()?;
        let is_valid = !compilation.has_errors();
        let with = |work| compare(text, &compilation, &load, work).err();
        is_valid.then(|| with(WORK).or_else(|| with(crate::WORK)))?
    };
    let small = shrink(text, |text| fault(text).is_some());
    let fault = fault(&small).unwrap_or_default();
    (small, fault)
}

#[test]
fn a_game_shrinks_to_what_is_asked_of_it() {
    let is_wrong = |text: &str| {
        text.contains("stops") && !Compilation::of_text("made.game", text).has_errors()
    };
    let is_large = |text: &String| text.len() > 1200 && !text.contains("extends");
    let text = (0..1000).map(piecewise_maker::game).filter(is_large).find(|text| is_wrong(text));
    let small = shrink(&text.unwrap(), is_wrong);
    assert!(is_wrong(&small) && small.len() < 450, "{small}");
}

#[test]
fn a_back_end_that_starts_a_move_late_is_caught_and_shrunk() {
    let late = |compilation: &Compilation| {
        let start = compilation.interpret()?;
        Some(start.legal_moves().first().map_or(start.clone(), |first| start.play_unchecked(first)))
    };
    let (small, fault) = shrunk(piecewise_quick_tests::bundled_text("tictactoe"), late);
    assert!(fault.contains("left == right"), "{fault}");
    assert!(small.contains("place:") && !small.contains("win_condition"), "{small}");
}
