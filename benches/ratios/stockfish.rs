//! Perft beside Fairy-Stockfish, if it is installed.

use std::hint::black_box;
use std::process::{Command, Stdio};

use piecewise::{Game, games, perft};
use piecewise_tests::{bundled_text, load};

use crate::stockfish_perft::Stockfish;
use crate::timing::{Run, compare};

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
    println!("\n| Perft | Fairy-Stockfish, M/s | Compiled | On the machine |\n|---|--:|--:|--:|");
    row(program, ["chess", "chess"], &games::Chess::new(), 5);
    row(program, ["amazon_chess", "amazon"], &games::AmazonChess::new(), 5);
    row(program, ["antichess", "antichess"], &games::Antichess::new(), 5);
    row(program, ["breakthrough", "breakthrough"], &games::Breakthrough::new(), 5);
    row(program, ["capablanca_chess", "capablanca"], &games::CapablancaChess::new(), 4);
    row(program, ["chess960", "fischerandom"], &games::Chess960::new(), 5);
    row(program, ["clobber", "clobber"], &games::Clobber::new(), 4);
    row(program, ["crazyhouse", "crazyhouse"], &games::Crazyhouse::new(), 5);
    row(program, ["horde", "horde"], &games::Horde::new(), 6);
    row(program, ["janggi", "janggi"], &games::Janggi::new(), 4);
    row(program, ["king_of_the_hill", "kingofthehill"], &games::KingOfTheHill::new(), 5);
    row(program, ["los_alamos", "losalamos"], &games::LosAlamos::new(), 6);
    row(program, ["makruk", "makruk"], &games::Makruk::new(), 5);
    row(program, ["minishogi", "minishogi"], &games::Minishogi::new(), 5);
    row(program, ["racing_kings", "racingkings"], &games::RacingKings::new(), 5);
    row(program, ["seirawan", "seirawan"], &games::Seirawan::new(), 4);
    row(program, ["shatranj", "shatranj"], &games::Shatranj::new(), 5);
    row(program, ["shogi", "shogi"], &games::Shogi::new(), 4);
    row(program, ["three_check", "3check"], &games::ThreeCheck::new(), 5);
    row(program, ["xiangqi", "xiangqi"], &games::Xiangqi::new(), 4);
}

/// The two names are ours and that program's.
fn row(program: &str, [stem, variant]: [&str; 2], compiled: &impl Game, depth: u32) {
    let [_, theirs, compiled] = against(program, variant, compiled, depth);
    let [_, _, loaded] = against(program, variant, &load(bundled_text(stem)), depth);
    println!("| {stem} {depth} | {:.0} | {compiled:.0}x | {loaded:.1}x |", theirs / 1e6);
}

fn against(program: &str, variant: &str, start: &impl Game, depth: u32) -> [f64; 3] {
    let ours = || Run::of(|| perft(black_box(start), depth));
    assert_eq!(ours().work, count(program, variant, depth).work, "the two disagree on {variant}");
    compare(|| Run::repeated(ours), || count(program, variant, depth))
}

/// The clock starts once the engine is ready.
pub fn count(program: &str, variant: &str, depth: u32) -> Run {
    let mut engine = Stockfish::start(program);
    engine.set("UCI_Variant", variant);
    engine.count(depth)
}
