//! The cost of a move as the board grows and the pieces stay the same.

use std::hint::black_box;

use piecewise::{Game, playouts};

use crate::timing::{Run, compare};

include!(concat!(env!("OUT_DIR"), "/sizes.rs"));

pub fn report() {
    println!("\n| Nanoseconds for a move of a playout | 8x8 | 16x16, 4x the area | 26x26, 10.6x |");
    println!("|---|--:|--:|--:|");
    row("gomoku", 20_000, &Gomoku8::new(), &Gomoku16::new(), &Gomoku26::new());
    row(
        "breakthrough",
        5_000,
        &Breakthrough8::new(),
        &Breakthrough16::new(),
        &Breakthrough26::new(),
    );
    row("chess", 100, &Chess8::new(), &Chess16::new(), &Chess26::new());
}

fn row(name: &str, games: u64, small: &impl Game, medium: &impl Game, large: &impl Game) {
    fn run(start: &impl Game, games: u64) -> Run {
        Run::of(|| playouts(black_box(start), games, 1).plies)
    }
    let [_, on_medium, to_medium] = compare(|| run(small, 4 * games), || run(medium, games));
    let [on_small, on_large, to_large] = compare(|| run(small, 4 * games), || run(large, games));
    let [small, medium, large] = [on_small, on_medium, on_large].map(|rate| 1e9 / rate);
    println!("| {name} | {small:.0} | {medium:.0}, {to_medium:.1}x | {large:.0}, {to_large:.1}x |");
}
