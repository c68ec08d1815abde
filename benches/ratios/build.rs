//! What embedding chess adds to the build of a user's crate.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const NOTHING: &str = "fn main() { println!(\"{}\", std::env::args().count()); }";

/// Uses every kernel, so that none is left out of the build.
const CHESS: &str = r#"
use piecewise::Game;
piecewise::piecewise!(include "chess.game");
fn main() {
    let text = std::env::args().nth(1).unwrap_or_default();
    let state: Chess = text.parse().unwrap_or_default();
    let next = state.play(state.parse_move(&text).unwrap_or(state.legal_moves()[0])).unwrap();
    println!("{next} {:?} {}", next.outcome(), state.format_move(&state.legal_moves()[0]));
    println!("{} {}", piecewise::perft(&next, text.len() as u32), piecewise::playouts(&next, 9, 1).plies);
}
"#;

pub fn report() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("embedder");
    let write = |name: &str, text: &str| {
        fs::write(folder.join(name), text).expect("the folder is writable")
    };
    fs::create_dir_all(folder.join("src")).expect("the folder is writable");
    let manifest = format!(
        "[package]\nname = 'embedder'\nedition = '2024'\n[workspace]\n[dependencies]\n\
         piecewise = {{ path = '{}', default-features = false }}\n",
        root.display()
    );
    write("Cargo.toml", &manifest);
    write("Cargo.lock", include_str!("../../Cargo.lock"));
    write("chess.game", include_str!("../../games/chess.game"));

    println!("\n| Build | Seconds that chess adds | Stripped bytes that it adds |\n|---|--:|--:|");
    for (profile, output) in [("dev", "debug"), ("release", "release")] {
        let build = |program: &str| {
            write("src/main.rs", program);
            let mut cargo = Command::new(env!("CARGO"));
            cargo
                .args(["rustc", "--quiet", "--profile", profile, "--", "-Cstrip=symbols"])
                .current_dir(&folder);
            let start = Instant::now();
            let status =
                cargo.env("CARGO_TARGET_DIR", "target").env("CARGO_INCREMENTAL", "0").status();
            assert!(status.expect("cargo runs").success(), "the embedding crate does not build");
            let binary = folder
                .join("target")
                .join(output)
                .join(format!("embedder{}", std::env::consts::EXE_SUFFIX));
            (start.elapsed().as_secs_f64(), fs::metadata(binary).expect("it was built").len())
        };
        // The first build is of the dependencies.
        let [_, without, with] = [NOTHING, NOTHING, CHESS].map(build);
        println!("| {output} | {:.1} | {} |", with.0 - without.0, with.1 - without.1);
    }
}
