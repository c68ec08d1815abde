//! The files in `tests/ui` give the messages that rustc is expected to show for them.

use std::fs;

use piecewise_compiler::{Compilation, Style};

#[test]
fn each_file_gives_the_diagnostics_that_are_kept_beside_it() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../ui")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let games: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "game"))
        .collect();
    assert!(games.len() > 50);
    for path in games {
        let (compilation, expected) = (
            Compilation::of_file(&path),
            fs::read_to_string(path.with_extension("stderr")).unwrap(),
        );
        let errors = expected.lines().filter(|line| line.starts_with("error"));
        assert_eq!(compilation.diagnostics().len(), errors.count(), "{}", path.display());
        for fault in compilation.diagnostics() {
            let rendered = compilation.render(fault, Style::Included);
            // The first line holds the file's path, which differs.
            for line in rendered.lines().skip(1).chain([fault.message.as_str()]) {
                assert!(expected.contains(line.trim()), "{}: {line}", path.display());
            }
        }
    }
}
