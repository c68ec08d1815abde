//! Writes the machine-made games, and a test for each. `MADE_GAMES=first..last` chooses others.

mod maker;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=maker.rs");
    println!("cargo::rerun-if-env-changed=MADE_GAMES");
    let range = env::var("MADE_GAMES").unwrap_or("0..32".into());
    let (first, end) = range.split_once("..").ok_or(io::ErrorKind::InvalidInput)?;
    let seed = |text: &str| text.parse::<u64>().map_err(io::Error::other);
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let mut tests = Vec::new();
    for seed in seed(first)?..seed(end)? {
        let path = folder.join(format!("made{seed}.game"));
        fs::write(&path, maker::game(seed))?;
        tests.push(format!("made!(made_{seed}, Made{seed}, {:?});", path.display().to_string()));
    }
    fs::write(folder.join("made.rs"), tests.join("\n"))
}
