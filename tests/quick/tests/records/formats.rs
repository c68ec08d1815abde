//! The version of the format that is written today. Its files in `tests/saved/` never change, so
//! whoever changes what is written must give it a new version, and a new folder.

use std::fs;
use std::path::Path;

use piecewise_quick_tests::bundled;
use piecewise_runtime::Game;

use crate::only;

#[test]
fn its_files_open_and_are_saved_again_byte_for_byte() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../saved/format-2");
    let table = fs::read_to_string(folder.join("games.tsv")).unwrap();
    for row in table.lines() {
        let [stem, file, last] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        // A checkout on Windows may change the line ends.
        let text = fs::read_to_string(folder.join(file)).unwrap().replace('\r', "");
        let record = only(&bundled(stem), &text);
        assert_eq!(
            (record.as_match().state().position().as_str(), record.warnings()),
            (last, &[][..])
        );
        let is_pdn = Path::new(file).extension().is_some_and(|extension| extension == "pdn");
        assert_eq!(if is_pdn { record.to_pdn().unwrap() } else { record.to_pgn() }, text);
    }
    assert_eq!(table.lines().count(), 6);
}
