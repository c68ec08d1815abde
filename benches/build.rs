//! Writes the games that benchmarks compile.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use piecewise_import::File;
use piecewise_maker::variant;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    write_sizes(&folder)?;
    write_imports(&folder)?;
    write_variants(&folder)
}

/// The games that `imports.rs` compiles: an even sample of a `variants.ini`, of at most a dozen.
fn write_imports(folder: &Path) -> io::Result<()> {
    let source = fs::canonicalize(
        env::var("IMPORTS").unwrap_or("../tests/data/import/variants.ini".into()),
    )?;
    println!(
        "cargo::rerun-if-env-changed=IMPORTS\ncargo::rerun-if-changed={0}\ncargo::rustc-env=IMPORTS={0}",
        source.display()
    );
    let file =
        File::parse(&fs::read_to_string(source)?).map_err(|it| io::Error::other(it.message))?;
    let games: Vec<(&str, String)> =
        file.names().filter_map(|name| Some((name, file.import(name).ok()?))).collect();
    let mut calls = String::new();
    for (index, (name, text)) in games.iter().step_by(games.len().div_ceil(12).max(4)).enumerate() {
        let path = folder.join(format!("import{index}.game"));
        fs::write(&path, text)?;
        let game = text.lines().find_map(|line| line.strip_prefix("game ")?.split(' ').next());
        calls += &format!(
            "variant!({name:?}, {}, {:?});\n",
            game.unwrap_or_default(),
            path.display().to_string()
        );
    }
    fs::write(folder.join("imports.rs"), format!("{{ {calls} }}"))
}

/// The games of `variants.rs`: chess with one unusual line.
fn write_variants(folder: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=VARIANTS");
    let mut calls = String::new();
    for seed in piecewise_maker::seeds(&env::var("VARIANTS").unwrap_or("0..42".into()))? {
        let path = folder.join(format!("variant{seed}.game"));
        fs::write(&path, variant::game(seed))?;
        calls += &format!("variant!(Variant{seed}, {:?});\n", path.display().to_string());
    }
    fs::write(folder.join("variants.rs"), format!("{{ {calls} }}"))
}

/// The games of `ratios/sizes.rs`: the same pieces on larger and larger boards.
fn write_sizes(folder: &Path) -> io::Result<()> {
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
    fs::write(folder.join("sizes.rs"), calls.concat())
}
