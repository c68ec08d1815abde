//! Writes the games that tests compile: machine-made ones, and those that hold the fairy vectors.
//!
//! `MADE_GAMES=first..last` chooses other seeds.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use piecewise_compiler::{Compilation, game_name};
use piecewise_maker::{awkward, classic, fairy, mixed, scripted, variant};

/// Few enough types that each still gets the strategy that it would have on its own.
const PIECES_IN_A_GAME: usize = 8;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=quick/cases");
    println!("cargo::rerun-if-env-changed=MADE_GAMES");
    let seeds = piecewise_maker::seeds(&env::var("MADE_GAMES").unwrap_or("0..10".into()))?;
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    write_made(&folder, seeds.clone())?;
    write_suite(&folder, "Fairy", seeds.clone().map(|seed| (seed, fairy::game(seed))))?;
    write_suite(&folder, "Scripted", seeds.clone().map(|seed| accepted(seed, scripted::game)))?;
    let variants = seeds.start..seeds.end.max(seeds.start + variant::CLASSES.len() as u64);
    write_suite(&folder, "Variant", variants.map(|seed| (seed, variant::game(seed))))?;
    write_suite(&folder, "Mixture", seeds.clone().map(|seed| accepted(seed, variant::mixture)))?;
    // Names make no difference to the moves, so a few of these will do.
    write_suite(&folder, "Awkward", seeds.step_by(4).map(|seed| accepted(seed, awkward::game)))?;
    write_cases(&folder)?;
    write_suite(&folder, "Vectors", (0..).zip(vector_games()?))
}

fn accepted(seed: u64, make: fn(u64, u64) -> String) -> (u64, String) {
    let mut attempts = (0..1000).map(|attempt| make(seed, attempt));
    let accepted = attempts.find(|text| !Compilation::of_text("made.game", text).has_errors());
    (seed, accepted.expect("one attempt in a few is valid"))
}

/// The classic games, and as many that mix every clause.
fn write_made(folder: &Path, seeds: Range<u64>) -> io::Result<()> {
    let classic =
        write_games(folder, "Made", seeds.clone().map(|seed| (seed, classic::game(seed))))?;
    let mixed = write_games(folder, "Mixed", seeds.map(|seed| accepted(seed, mixed::game)))?;
    fs::write(folder.join("made.rs"), [classic, mixed].join("\n"))
}

/// Writes each game, and a file that calls `game!` for each.
fn write_suite(
    folder: &Path,
    name: &str,
    games: impl Iterator<Item = (u64, String)>,
) -> io::Result<()> {
    fs::write(folder.join(format!("{}.rs", name.to_lowercase())), write_games(folder, name, games)?)
}

/// Writes each game, and returns the calls of `game!`.
fn write_games(
    folder: &Path,
    name: &str,
    games: impl Iterator<Item = (u64, String)>,
) -> io::Result<String> {
    let (stem, mut calls) = (name.to_lowercase(), Vec::new());
    for (number, text) in games {
        let path = folder.join(format!("{stem}{number}.game"));
        fs::write(&path, text)?;
        calls.push(format!(
            "game!({stem}_{number}, {name}{number}, {:?});",
            path.display().to_string()
        ));
    }
    Ok(calls.join("\n"))
}

/// Writes a file that calls `case!` for each of the cases.
fn write_cases(folder: &Path) -> io::Result<()> {
    let mut calls = Vec::new();
    for entry in fs::read_dir("quick/cases")? {
        let path = std::path::absolute(entry?.path())?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        calls.push(format!(
            "case!({stem}, {}, {:?});",
            game_name(&stem),
            path.display().to_string()
        ));
    }
    calls.sort();
    fs::write(folder.join("cases.rs"), calls.join("\n"))
}

/// Games whose pieces are those of `vectors.tsv` and `examples.tsv`. Each piece's doc is its key in
/// those tables. One that has a first move stands on e5 in a game of its own.
fn vector_games() -> io::Result<Vec<String>> {
    let rows = |name: &str| -> io::Result<Vec<Vec<String>>> {
        let text = fs::read_to_string(format!("data/{name}.tsv"))?;
        Ok(text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect())
    };
    let mut pieces: Vec<(String, String, bool)> = Vec::new();
    for row in rows("pieces")?.into_iter().filter(|row| !row[2].is_empty()) {
        let body = if row[3] == "yes" {
            format!("is {} {{ promote: none }}", row[0])
        } else {
            format!("{{ moves: \"{}\" }}", row[2])
        };
        pieces.push((row[0].clone(), body, row[2].contains('i')));
    }
    for row in rows("examples")? {
        pieces.push((row[0].clone(), format!("{{ moves: \"{}\" }}", row[0]), row[0].contains('i')));
    }
    pieces.dedup();
    let (alone, together): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| piece.2);
    let game = |(number, pieces): (usize, &[(String, String, bool)])| {
        let keys: Vec<String> = pieces.iter().map(|(key, ..)| format!("/// {key}")).collect();
        let declared: Vec<String> = (0..)
            .zip(pieces)
            .map(|(index, (_, body, _))| format!("piece T{index} {body}"))
            .collect();
        format!(
            "{}\ngame Vectors{number} {{ board {{ size: 9x9 labels: algebraic }}
             players {{ player Own {{ forward: up }} player Enemy {{ forward: down }} }}
             {} piece Blocker {{ }} setup {{ position: \"9/9/9/9/4(T0:Own)4/9/9/9/9\" }} }}",
            keys.join("\n"),
            declared.join("\n")
        )
    };
    Ok(alone.chunks(1).chain(together.chunks(PIECES_IN_A_GAME)).enumerate().map(game).collect())
}
