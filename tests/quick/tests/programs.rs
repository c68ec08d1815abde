//! Each bundled game's program is kept in `programs/`, so that a change to the plan shows in review.
//!
//! `UPDATE_PROGRAMS=1 cargo test -p piecewise-quick-tests --test programs` writes them afresh.

use std::path::Path;
use std::{env, fs};

use piecewise_compiler::{BUNDLED, Compilation};

#[test]
fn every_bundled_game_has_the_program_on_record() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
    for (stem, text) in BUNDLED {
        let (path, program) =
            (folder.join(format!("{stem}.txt")), Compilation::of_text(stem, text).program());
        if env::var_os("UPDATE_PROGRAMS").is_some() {
            fs::write(&path, &program).unwrap();
        }
        let recorded = fs::read_to_string(&path).unwrap();
        for (number, (now, before)) in (1..).zip(program.lines().zip(recorded.lines())) {
            assert_eq!(now, before, "line {number} of {stem}");
        }
        assert_eq!(program.lines().count(), recorded.lines().count(), "{stem}");
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), BUNDLED.len());
}
