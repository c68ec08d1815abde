//! The bytecode machine agrees with the reference, on written games and on machine-made ones.
//!
//! `MADE_GAMES=0..20000` tries other seeds, and `--nocapture` shows what they cover.

mod budget;
mod clauses;
mod comparison;
mod coverage;
mod kernels;
mod seeds;
mod shrinking;

use std::fs;
use std::path::{Path, PathBuf};

use piecewise_compiler::Compilation;
use piecewise_quick_tests::Coverage;

use comparison::{caught, compare};

/// The work that a machine-made game gets, as `budget.rs` counts it.
const WORK: usize = 4_000;
/// Written games are few, and so get more.
const WORK_IF_WRITTEN: usize = 8 * WORK;

#[test]
fn on_made_games() {
    let results = seeds::on_all_cores(|seed| {
        let (text, compilation) = caught(|| seeds::accepted(seed))?;
        compare(&text, &compilation, Compilation::load, WORK)
    });
    let (mut coverage, mut failures) = (Coverage::default(), Vec::new());
    for (seed, result) in &results {
        match result {
            Ok(more) => coverage += *more,
            Err(fault) => failures.push((*seed, fault)),
        }
    }
    println!("{} games: {coverage:?}", results.len());
    shrinking::report(&failures);
    let failing: Vec<u64> = failures.iter().map(|&(seed, _)| seed).collect();
    assert!(failing.is_empty(), "the back ends disagree on the seeds {failing:?}");
    // A few seeds may well be dull.
    assert!(results.len() < 100 || coverage.plies > 10 * results.len(), "{coverage:?}");
}

#[test]
fn on_the_bundled_games() {
    assert_all_agree("../../games", WORK_IF_WRITTEN);
}

#[test]
fn on_the_cases() {
    assert_all_agree("cases", WORK_IF_WRITTEN);
}

#[test]
fn on_the_games_of_other_tests() {
    assert_all_agree("../games", WORK_IF_WRITTEN);
}

#[test]
fn on_past_disagreements() {
    assert_all_agree("disagreements", shrinking::WORK);
}

/// Compares the back ends on every game file in `folder`.
fn assert_all_agree(folder: &str, work: usize) {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "game"));
    paths.sort();
    let faults = paths.iter().filter_map(|path| {
        let text = fs::read_to_string(path).unwrap();
        let fault = compare(&text, &Compilation::of_file(path), Compilation::load, work).err()?;
        Some(format!("{}: {fault}", path.display()))
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
