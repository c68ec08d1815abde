//! Perft beside Fairy-Stockfish, if it is installed.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use piecewise::games::{AmazonChess, CapablancaChess, Chess};
use piecewise::{Game, perft};

use crate::timing::{Run, compare};

const DEPTH: u32 = 5;

/// How to start it.
pub fn program() -> Option<&'static str> {
    let is_there =
        |program: &&str| Command::new(program).arg("quit").stdout(Stdio::null()).status().is_ok();
    let found = ["fairy-stockfish", "/usr/games/fairy-stockfish"].into_iter().find(is_there);
    if found.is_none() {
        println!("\nInstall fairy-stockfish to see it here.");
    }
    found
}

pub fn report() {
    let Some(program) = program() else { return };
    println!(
        "\n| Perft {DEPTH} | Piecewise, M/s | Fairy-Stockfish, M/s | Ratio |\n|---|--:|--:|--:|"
    );
    row(program, "chess", &Chess::new());
    row(program, "capablanca", &CapablancaChess::new());
    row(program, "amazon", &AmazonChess::new());
}

fn row(program: &str, variant: &str, start: &impl Game) {
    let ours = || Run::of(|| perft(black_box(start), DEPTH));
    assert_eq!(ours().work, count(program, variant, DEPTH).work, "the two disagree on {variant}");
    let [ours, theirs, ratio] = compare(ours, || count(program, variant, DEPTH));
    println!("| {variant} | {:.0} | {:.0} | {ratio:.0}x |", ours / 1e6, theirs / 1e6);
}

/// The clock starts once the engine is ready.
pub fn count(program: &str, variant: &str, depth: u32) -> Run {
    let mut engine = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("it starts");
    let mut input = engine.stdin.take().expect("it is piped");
    let mut lines =
        BufReader::new(engine.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let mut ask = |command: &str, answer: &str| {
        writeln!(input, "{command}").expect("it listens");
        lines.find_map(|line| Some(line.strip_prefix(answer)?.to_owned())).expect("it answers")
    };
    ask(
        &format!("uci\nsetoption name UCI_Variant value {variant}\nposition startpos\nisready"),
        "readyok",
    );
    let run =
        Run::of(|| ask(&format!("go perft {depth}"), "Nodes searched: ").parse().expect("a count"));
    drop(input);
    engine.wait().expect("it stops");
    run
}
