//! A separate crate, built by Cargo as a user's would be.

use std::fs;
use std::path::Path;
use std::process::Command;

const MANIFEST: &str = r#"
[package]
name = "tic_tac_toe"
version = "0.0.0"
edition = "2021"

[workspace]

[profile.dev]
debug = false

[dependencies]
rules = { package = "piecewise", path = "ROOT", default-features = false }
"#;

const LIBRARY: &str = r#"
//! Game logic with no standard library.
#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic, clippy::nursery)]
rules::piecewise!(include "grid.game");
rules::piecewise!(include "draughts.game");
"#;

// This crate's library has the name of the module that the macro makes here.
const PROGRAM: &str = r#"
#![deny(warnings, clippy::pedantic)]
rules::piecewise!(include "grid.game");
fn main() {
    println!("{} {}", rules::perft(&TicTacToe::new(), 1), rules::perft(&::tic_tac_toe::Checkers::new(), 1));
}
"#;

const HEIR: &str = r#"rules::piecewise!(game Heir extends "grid.game" { board { size: 4x4 } });"#;

/// A call that no file holds yet, with a path like those of the examples.
const UNSAVED: &str = r#"rules::piecewise!(include "../draughts.game");"#;

/// Unoptimised frames are several times as large, and a thread has a small stack.
const LOADER: &str = r#"
fn main() {
    let play = |side: u8| {
        let text = format!(
            "game Wide {{
                board {{ size: {side}x{side} }}
                players {{ player A player B }}
                piece Hopper {{ moves: \"o1+; c^2+&\" }}
                setup {{ position: \"H{0}/{1}{0}h\" }}
                win_condition {{ no_moves_left: opponent -> win }}
            }}",
            side - 1,
            format!("{side}/").repeat(usize::from(side) - 2),
        );
        let start = rules::load_text(&text).unwrap();
        rules::Computer::with_nodes(50).choose(&rules::Match::new(start.clone())).unwrap();
        print!("{} ", rules::perft(&start, 3));
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(move || [8, 10, 26].map(play)).unwrap().join().unwrap();
}
"#;

/// What `--release` does to this crate. The flag itself would build the dependencies again.
const RELEASE: &str = "
[profile.dev.package.tic_tac_toe]
opt-level = 3
incremental = false
debug-assertions = false
overflow-checks = false
";

#[test]
fn a_renamed_dependency_builds_cleanly_and_notices_edits() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("embedding");
    fs::create_dir_all(folder.join("src")).unwrap();
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    let cargo = |arguments: &str| {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(arguments.split(' '))
            .current_dir(&folder)
            .env("CARGO_TARGET_DIR", folder.join("target"));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let manifest = MANIFEST.replace("\"ROOT\"", &format!("'{}'", root.display()));
    write("Cargo.lock", &fs::read_to_string(root.join("Cargo.lock")).unwrap());
    write("src/lib.rs", LIBRARY);
    write("src/main.rs", PROGRAM);
    write("draughts.game", piecewise_tests::bundled_text("checkers"));

    let grid = piecewise_tests::bundled_text("tictactoe");
    let run = "run --offline --quiet";
    for profile in ["", RELEASE] {
        write("Cargo.toml", &format!("{manifest}{profile}"));
        write("src/grid.game", grid);
        assert_eq!(cargo(run), "9 7\n");
        write("src/grid.game", &grid.replace("3x3", "4x5"));
        assert_eq!(cargo(run), "20 7\n");
    }
    cargo("clippy --offline --quiet");

    cargo("build --offline --quiet --package piecewise");
    fs::create_dir_all(folder.join("examples")).unwrap();
    write("src/heir.rs", HEIR);
    // Were the folders tried in order, this one would be found first.
    write("examples/grid.game", "not a game");
    for source in [LIBRARY, HEIR, UNSAVED] {
        check_as_an_editor_would(&folder, source);
    }

    write("src/main.rs", LOADER);
    write("src/lib.rs", "");
    write("Cargo.toml", &manifest);
    // Two steps from a corner for each player, and then three from an edge.
    assert_eq!(cargo("run --offline --quiet --features rules/load"), "12 12 12 ");
}

/// Source that comes from standard input has no file, just as under rust-analyzer.
fn check_as_an_editor_would(folder: &Path, source: &str) {
    fs::write(folder.join("input"), source).unwrap();
    let arguments = "- --edition 2021 --crate-type lib --emit metadata --out-dir target \
        --extern rules=target/debug/libpiecewise.rlib -L target/debug/deps";
    let output = Command::new("rustc")
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("CARGO_MANIFEST_DIR", folder)
        .stdin(fs::File::open(folder.join("input")).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{source}: {}", String::from_utf8_lossy(&output.stderr));
}
