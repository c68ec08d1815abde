//! Times perft of imported variants against Fairy-Stockfish: all on the machine, and a sample compiled.
//!
//! `IMPORTS` names the `variants.ini`, and `STOCKFISH` a build of that program that knows all its options.

#![allow(deprecated, reason = "imported rules may draw warnings")]

#[path = "ratios/stockfish_perft.rs"]
mod stockfish_perft;
#[path = "ratios/timing.rs"]
mod timing;

use std::hint::black_box;

use piecewise::{Game, perft};
use piecewise_import::File;
use piecewise_tests::load;

use stockfish_perft::Stockfish;
use timing::{Run, compare};

const PATH: &str = env!("IMPORTS");
/// A smaller tree would time little but the calls.
const LEAST_NODES: u64 = 300_000;

fn main() {
    let program = std::env::var("STOCKFISH").expect("STOCKFISH names the program");
    let file = File::parse(include_str!(env!("IMPORTS"))).expect("it is a variants.ini");
    let mut engine = Stockfish::start(&program);
    engine.set("VariantPath", PATH);

    let games = file.names().filter_map(|name| Some((name, load(&file.import(name).ok()?))));
    report(
        "On the machine",
        games.filter_map(|(name, start)| row(&mut engine, name, &start)).collect(),
    );

    let mut rows = Vec::new();
    macro_rules! variant {
        ($name:literal, $game:ident, $path:tt) => {{
            piecewise::piecewise!(include $path);
            rows.extend(row(&mut engine, $name, &$game::new()));
        }};
    }
    include!(concat!(env!("OUT_DIR"), "/imports.rs"));
    report("Compiled", rows);
}

fn row(engine: &mut Stockfish, name: &str, start: &impl Game) -> Option<(f64, String)> {
    let depth = (1..14).find(|&depth| perft(start, depth) >= LEAST_NODES)?;
    engine.set("UCI_Variant", name);
    let ours = || Run::of(|| perft(black_box(start), depth));
    assert_eq!(ours().work, engine.count(depth).work, "the two disagree on {name}");
    let [_, _, ratio] = compare(|| Run::repeated(ours), || engine.count(depth));
    Some((ratio, format!("{name} {depth}")))
}

fn report(title: &str, mut rows: Vec<(f64, String)>) {
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("\n| Perft | {title} |\n|---|--:|");
    for (ratio, name) in &rows {
        println!("| {name} | {ratio:.1}x |");
    }
    if let Some((median, _)) = rows.get(rows.len() / 2) {
        println!("| The median of {} | {median:.1}x |", rows.len());
    }
}
