//! The games and the commands in the manual do what it says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use piecewise_compiler::Compilation;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The text of every fenced block in `language`.
fn blocks(language: &str) -> Vec<String> {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut blocks = Vec::new();
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let text = fs::read_to_string(page).unwrap();
        let fenced = text.split("```").skip(1).step_by(2);
        blocks.extend(fenced.filter_map(|block| {
            Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())
        }));
    }
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn every_game_is_clean() {
    for text in blocks("game") {
        assert_eq!(Compilation::of_text("", &text).diagnostics(), [], "{text}");
    }
}

#[test]
fn the_readme_shows_the_bundled_file() {
    assert!(blocks("game").contains(&include_str!("../../games/tictactoe.game").to_owned()));
}

#[test]
fn every_command_prints_what_is_shown() {
    for session in blocks("console") {
        for exchange in session.split("$ piecewise ").skip(1) {
            let (line, expected) = exchange.split_once('\n').unwrap();
            // Every other piece is in quotes, and is one argument.
            let pieces = line.split('\'').enumerate();
            let arguments = pieces.flat_map(|(index, piece)| {
                if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            });
            let output = Command::new(env!("CARGO_BIN_EXE_piecewise"))
                .args(arguments)
                .current_dir(root())
                .output()
                .unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(printed.trim_end(), expected.trim_end(), "{line}");
        }
    }
}

/// `UPDATE_MANUAL=1` rewrites the table.
#[test]
fn the_table_of_pieces_is_the_library() {
    let mut pieces = piecewise_compiler::library();
    pieces.sort_by(|a, b| a.name.cmp(&b.name));
    let row = |piece: &piecewise_compiler::LibraryPiece| {
        let others = piece
            .entries
            .iter()
            .filter(|(key, _)| key != "moves")
            .map(|(key, value)| format!("`{key}: {value}`"));
        let moves = piece.value("moves").replace('|', "\\|");
        format!("| {} | `{moves}` | {} |\n", piece.name, others.collect::<Vec<_>>().join(" "))
    };
    let path = root().join("docs/pieces.md");
    let page = fs::read_to_string(&path).unwrap();
    let heading = "| Piece | Moves | Other keys |\n|---|---|---|\n";
    let expected =
        [page.split(heading).next().unwrap(), heading, &pieces.iter().map(row).collect::<String>()]
            .concat();
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(path, expected).unwrap();
    } else {
        assert_eq!(page, expected);
    }
}

#[test]
fn the_tutorial_shows_its_file() {
    assert!(blocks("game").contains(&include_str!("../../docs/lancers.game").to_owned()));
}
