//! The version of the format that is written today. Its files in `tests/saved/` never change, so
//! whoever changes what is written must give it a new version, and a new folder.

use std::fs;
use std::path::Path;

use piecewise_runtime::Game;

use crate::{loaded, movetext, only};

/// Opens each file of a folder, and hands `check` its name, its text and the text of a new save.
fn each_file(folder: &str, mut check: impl FnMut(&str, &str, String)) -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../saved").join(folder);
    let table = fs::read_to_string(folder.join("games.tsv")).unwrap();
    for row in table.lines() {
        let [stem, file, last] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        // A checkout on Windows may change the line ends.
        let text = fs::read_to_string(folder.join(file)).unwrap().replace('\r', "");
        let record = only(&loaded(stem), &text);
        assert_eq!(
            (record.as_match().state().position().as_str(), record.warnings()),
            (last, &[][..])
        );
        let saved = match file.rsplit('.').next() {
            Some("pdn") => record.to_pdn(),
            Some("sgf") => record.to_sgf(),
            _ => Some(record.to_pgn()),
        };
        check(file, &text, saved.unwrap());
    }
    table.lines().count()
}

#[test]
fn its_files_open_and_are_saved_again_byte_for_byte() {
    for (folder, files) in [("format-2", 6), ("format-sgf-1", 2)] {
        assert_eq!(each_file(folder, |_, text, saved| assert_eq!(saved, text)), files);
    }
}

#[test]
fn the_released_games_spell_their_moves_as_they_did() {
    each_file("0.1.0", |file, text, saved| {
        if file.ends_with("pgn") {
            assert_eq!(movetext(&saved), movetext(text), "{file}");
        }
    });
}
