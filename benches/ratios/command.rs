//! The command on files, as a whole process: beside Fairy-Stockfish, and how long a file takes to open.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use piecewise_compiler::BUNDLED;

use crate::stockfish;
use crate::timing::{Run, compare};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn report() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package", "piecewise-cli"]).current_dir(ROOT);
    assert!(cargo.env("CARGO_TARGET_DIR", "target").status().is_ok_and(|status| status.success()));

    if let Some(program) = stockfish::program() {
        println!("\n| Perft 5, whole process | From a file, M/s | Fairy-Stockfish, M/s | Ratio |");
        println!("|---|--:|--:|--:|");
        let files = ["games/chess.game", "games/capablanca_chess.game", "games/xiangqi.game"];
        for (variant, file) in ["chess", "capablanca", "xiangqi"].into_iter().zip(files) {
            let ours = || Run::of(|| perft(&Path::new(ROOT).join(file), 5));
            let theirs = || Run::of(|| stockfish::count(program, variant, 5).work);
            assert_eq!(ours().work, theirs().work, "the two disagree on {variant}");
            let [ours, theirs, ratio] = compare(ours, theirs);
            println!("| {variant} | {:.0} | {:.1} | {ratio:.0}x |", ours / 1e6, theirs / 1e6);
        }
    }

    println!("\n| Opening a file, and perft 1 | Milliseconds | Megabytes |\n|---|--:|--:|");
    for (stem, _) in BUNDLED {
        opening(stem, &Path::new(ROOT).join(format!("games/{stem}.game")));
    }
    for (side, types) in [(8, 25), (26, 25), (26, 250)] {
        opening(&format!("{side}x{side}, {types} types"), &menagerie(side, types));
    }

    println!("\n| Listing saved games | Milliseconds | Megabytes |\n|---|--:|--:|");
    let game =
        fs::read_to_string(Path::new(ROOT).join("tests/quick/tests/records/data/lichess.pgn"));
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("many.pgn");
    let twelve = game.expect("it is there") + "\n";
    fs::write(&file, twelve.repeat(100_008 / 12)).expect("the folder is writable");
    cost("100,000 games", &["open".as_ref(), file.as_ref()]);
}

fn command() -> PathBuf {
    Path::new(ROOT).join("target/release/piecewise")
}

fn perft(file: &Path, depth: u32) -> u64 {
    let output = Command::new(command()).arg("perft").arg(file).arg(depth.to_string()).output();
    let output = output.expect("it runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("a count")
}

fn opening(name: &str, file: &Path) {
    cost(name, &["perft".as_ref(), file.as_ref(), "1".as_ref()]);
}

fn cost(name: &str, arguments: &[&OsStr]) {
    let run =
        || Command::new(command()).args(arguments).output().is_ok_and(|it| it.status.success());
    assert!(run(), "{name}");
    let mut seconds = [(); 9].map(|()| Run::of(|| run().into()).seconds);
    seconds.sort_by(f64::total_cmp);
    // GNU time tells the most memory that was resident, in kilobytes.
    let timed = Command::new("time").args(["-f", "%M"]).arg(command()).args(arguments).output();
    let kilobytes =
        timed.ok().and_then(|it| String::from_utf8_lossy(&it.stderr).lines().last()?.parse().ok());
    println!("| {name} | {:.0} | {:.0} |", seconds[4] * 1e3, kilobytes.unwrap_or(f64::NAN) / 1e3);
}

/// A game with check and many types of piece, no two alike, and a rank of them for each player.
fn menagerie(side: usize, types: usize) -> PathBuf {
    let piece = |n: usize| {
        let (slide, short) = (["n+", "nX", "1*", "2+", "n="][n % 5], n / 5 % 7 + 1);
        format!("piece T{n} {{ moves: \"{slide}; ~{short}/{}\" }}\n", short + n / 35 + 1)
    };
    let rank = |player: &str| {
        let others = (1..side).map(|n| format!("(T{}:{player})", 1 + n * 7 % (types - 1)));
        others.fold(format!("(King:{player})"), |rank, piece| rank + &piece)
    };
    let text = format!(
        "game Menagerie {{ board {{ size: {side}x{side} }}
         players {{ player A {{ forward: up }} player B {{ forward: down }} }}
         piece King {{ moves: \"1*; ♦\" }} {} setup {{ position: \"{}/{}{}\" }}
         win_condition {{ checkmate: opponent -> win }} }}",
        (1..types).map(piece).collect::<String>(),
        rank("B"),
        format!("{side}/").repeat(side - 2),
        rank("A").replacen("(King:A)", "", 1) + "(King:A)",
    );
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("menagerie.game");
    fs::write(&path, text).expect("the folder is writable");
    path
}
