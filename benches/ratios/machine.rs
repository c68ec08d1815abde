//! Each bundled game on the machine, against the same game compiled.

use piecewise::{Computer, Game, Loaded, Match};
use piecewise_runtime::native::Native;
use piecewise_tests::{bundled_text, load, random_match};

use crate::back_ends::{enough, perft_rates, playout_rates};
use crate::timing::{Run, compare};

/// Past any choice of armies, and the first few moves.
const OPENING: usize = 6;

pub fn report() {
    println!(
        "\n| On the machine | Perft, M/s | Ratio | Playouts, M/s | Ratio | Search, M/s | Ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    macro_rules! rows {
        ($($stem:ident: $game:ty,)*) => { $(row(stringify!($stem), &<$game>::new());)* };
    }
    piecewise::__bundled_games!(rows);
}

fn row<G: Game + Native>(stem: &str, start: &G) {
    // A small game would be all but over.
    let plies = if start.describe().board.cells().count() < 16 { 0 } else { OPENING };
    // The search stops at once if it sees a forced result.
    let is_open = |state: &G| Run::of(|| search(state, 10_000)).seconds > 1e-3;
    let mut states = (1..).map(|seed| *random_match(start, seed, plies).state());
    let compiled = states.find(is_open).expect("the seeds never end");
    let loaded = load(bundled_text(stem)).with_position(&compiled.position()).expect("a position");
    print!("| {stem} |");
    for rates in [perft_rates, playout_rates, search_rates] {
        let [rate, _, ratio] = rates(&loaded, &compiled);
        print!(" {:.2} | {ratio:.2}x |", rate / 1e6);
    }
    println!();
}

fn search_rates<G: Game + Native>(loaded: &Loaded, compiled: &G) -> [f64; 3] {
    let nodes = enough([10_000, 30_000, 100_000], |nodes| search(loaded, nodes));
    compare(|| Run::of(|| search(loaded, nodes)), || Run::of(|| search(compiled, nodes)))
}

fn search(state: &impl Game, nodes: u64) -> u64 {
    Computer::with_nodes(nodes).choose(&Match::new(state.clone()));
    nodes
}
