//! One game on each path: this CPU's, a plainer CPU's, and portable code.

use std::hint::black_box;

use piecewise::games::{Chess, ConnectFour, EnglishDraughts, TicTacToe};
use piecewise::{perft, playouts};
use piecewise_runtime::native::{Native, Portable, Rng, modest_cpu, perft_on, playouts_on};

use crate::timing::{Run, compare};

pub fn report() {
    println!("\n| Work | This CPU, M/s | No AVX-512 or PDEP | Portable |\n|---|--:|--:|--:|");
    perft_row("chess", &Chess::new(), 5);
    playouts_row("chess", &Chess::new(), 2_000);
    perft_row("english_draughts", &EnglishDraughts::new(), 10);
    playouts_row("connectfour", &ConnectFour::new(), 500_000);
    playouts_row("tictactoe", &TicTacToe::new(), 1_000_000);
}

fn perft_row(stem: &str, start: &impl Native, depth: u32) {
    let start = black_box(start);
    row(
        &format!("{stem} perft"),
        &|| perft(start, depth),
        [&|| modest_cpu().map_or(0, |cpu| perft_on(cpu, start, depth)), &|| {
            perft_on(Portable, start, depth)
        }],
    );
}

fn playouts_row(stem: &str, start: &impl Native, games: u64) {
    let start = black_box(start);
    row(
        &format!("{stem} playouts"),
        &|| playouts(start, games, 1).plies,
        [
            &|| modest_cpu().map_or(0, |cpu| playouts_on(cpu, start, games, Rng::new(1)).plies),
            &|| playouts_on(Portable, start, games, Rng::new(1)).plies,
        ],
    );
}

fn row(name: &str, best: &dyn Fn() -> u64, others: [&dyn Fn() -> u64; 2]) {
    let [modest, portable] = others.map(|other| compare(|| Run::of(other), || Run::of(best)));
    println!("| {name} | {:.0} | {:.2}x | {:.2}x |", portable[1] / 1e6, modest[2], portable[2]);
}
