//! Writes the games of `ratios/sizes.rs`: the same pieces on larger and larger boards.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut calls = Vec::new();
    for side in [8, 16, 26] {
        let setup = |back: &str| {
            let rest = if side > 8 { (side - 8).to_string() } else { String::new() };
            let (gap, pawns) = (format!("{side}/").repeat(side - 4), format!("PPPPPPPP{rest}"));
            let theirs = format!("{back}{rest}/{pawns}").to_lowercase();
            format!("setup {{ position: \"{theirs}/{gap}{pawns}/{back}{rest}\" }}")
        };
        let games = [
            ("Gomoku", String::new()),
            ("Breakthrough", setup("PPPPPPPP")),
            ("Chess", setup("RNBQKBNR")),
        ];
        for (name, setup) in games {
            let file = name.to_lowercase();
            calls.push(format!(
                "piecewise::piecewise! {{ game {name}{side} extends \"{file}.game\" \
                 {{ board {{ size: {side}x{side} }} {setup} }} }}\n"
            ));
        }
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(folder.join("sizes.rs"), calls.concat())
}
