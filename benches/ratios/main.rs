//! Prints how fast generated code is, as ratios against the engines in `baselines/`.
//!
//! An argument keeps only the rows whose name holds it: `cargo bench -- draughts`.

mod baseline;
mod build;
mod timing;

use std::alloc::System;
use std::hint::black_box;

use piecewise::games::{
    CapablancaChess, Chess, ConnectFour, EnglishDraughts, GrasshopperChess, InternationalDraughts,
    NightriderChess, TicTacToe,
};
use piecewise::{Game, perft, playouts};
use piecewise_tests::published_count;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use baseline::Baselines;
use timing::{Run, compare};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

piecewise::piecewise!(include "../../tests/games/quarrel.game");

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

struct Table {
    baselines: Baselines,
    filter: String,
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let table = Table { baselines: Baselines::build(), filter: filter.unwrap_or_default() };
    if cfg!(target_feature = "bmi2") {
        println!("Note: our side was built with extra CPU features, which users do not pass.\n");
    }
    println!("| Work | Piecewise, M/s | Baseline, M/s | Ratio | Allocations |");
    println!("|---|--:|--:|--:|--:|");
    table.playouts("tictactoe", &TicTacToe::new(), "tictactoe", 4_000_000);
    table.perft("connectfour", &ConnectFour::new(), "connectfour", 9, 8);
    table.playouts("connectfour", &ConnectFour::new(), "connectfour", 1_500_000);
    table.perft("english_draughts", &EnglishDraughts::new(), "draughts", 11, 1);
    table.playouts("english_draughts", &EnglishDraughts::new(), "draughts", 200_000);
    table.perft("chess", &Chess::new(), "chess", 6, 1);
    table.chess_perft("chess perft 5, Kiwipete", &Chess::new(), "chess", KIWIPETE, 5);
    table.chess_perft("chess perft 6, every name changed", &Quarrel::new(), "chess", "start", 6);
    table.playouts("chess", &Chess::new(), "chess", 8_000);
    table.chess_perft(
        "capablanca_chess perft 5",
        &CapablancaChess::new(),
        "capablanca_chess",
        "start",
        5,
    );
    table.chess_perft(
        "nightrider_chess perft 5",
        &NightriderChess::new(),
        "nightrider_chess",
        "start",
        5,
    );
    table.chess_perft(
        "grasshopper_chess perft 4",
        &GrasshopperChess::new(),
        "grasshopper_chess",
        "start",
        4,
    );
    table.beside(
        "international_draughts perft 8",
        &InternationalDraughts::new(),
        ("international_draughts", "start", 8),
        &["draughts", "perft", "10"],
    );

    println!(
        "\n| Game | State, bytes | Move, bytes | Allocations in 1,000 games of `legal_moves` and `play` |"
    );
    println!("|---|--:|--:|--:|");
    macro_rules! footprints {
        ($($stem:ident: $game:ty,)*) => { $(table.footprint(stringify!($stem), &<$game>::new());)* };
    }
    piecewise::__bundled_games!(footprints);
    if "build".contains(&table.filter) {
        build::report();
    }
}

impl Table {
    /// A short count is repeated, to be long enough to time.
    fn perft(&self, stem: &str, start: &impl Game, baseline: &str, depth: u32, repeats: u32) {
        let expected = published_count(stem, "start", depth);
        let checked = |run: Run| {
            assert_eq!(run.work, expected, "{stem} at depth {depth}");
            run
        };
        let ours = || checked(Run::of(|| perft(black_box(start), depth)));
        let theirs = || checked(self.baselines.run(&[baseline, "perft", &depth.to_string()]));
        self.row(
            &format!("{stem} perft {depth}"),
            || (0..repeats).map(|_| ours()).sum(),
            || (0..repeats).map(|_| theirs()).sum(),
        );
    }

    /// Our count of a published row, against cozy-chess on the same position or else on its start.
    fn chess_perft(&self, name: &str, start: &impl Game, stem: &str, position: &str, depth: u32) {
        let theirs: &[&str] = match position {
            "start" => &["chess", "perft", "6"],
            _ => &["chess", "perft", &depth.to_string(), position],
        };
        self.beside(name, start, (stem, position, depth), theirs);
    }

    fn beside(
        &self,
        name: &str,
        start: &impl Game,
        (stem, position, depth): (&str, &str, u32),
        theirs: &[&str],
    ) {
        let state = if position == "start" {
            start.clone()
        } else {
            start.with_position(position).expect("a FEN")
        };
        let expected = published_count(stem, position, depth);
        let ours = || {
            let run = Run::of(|| perft(black_box(&state), depth));
            assert_eq!(run.work, expected, "{name}");
            run
        };
        self.row(name, ours, || self.baselines.run(theirs));
    }

    fn playouts(&self, stem: &str, start: &impl Game, baseline: &str, games: u64) {
        self.row(
            &format!("{stem} playouts"),
            || Run::of(|| playouts(black_box(start), games, 1).plies),
            || self.baselines.run(&[baseline, "playouts", &games.to_string()]),
        );
    }

    fn row(&self, name: &str, ours: impl Fn() -> Run, theirs: impl Fn() -> Run) {
        if name.contains(&self.filter) {
            let allocations = allocations(&ours);
            let [ours, theirs, ratio] = compare(ours, theirs);
            println!(
                "| {name} | {:.1} | {:.1} | {ratio:.2}x | {allocations} |",
                ours / 1e6,
                theirs / 1e6
            );
        }
    }

    fn footprint<G: Game>(&self, stem: &str, start: &G) {
        if !stem.contains(&self.filter) {
            return;
        }
        let allocations = allocations(|| {
            for game in 0..1000 {
                let mut state = start.clone();
                for ply in 1..1000_usize {
                    let moves = state.legal_moves();
                    if state.outcome().is_some() {
                        break;
                    }
                    let chosen = moves[(game * ply + game / ply) % moves.len()].clone();
                    state = state.play(chosen).expect("a listed move is legal");
                }
            }
        });
        println!("| {stem} | {} | {} | {allocations} |", size_of::<G>(), size_of::<G::Move>());
    }
}

fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let region = Region::new(ALLOCATOR);
    black_box(work());
    region.change().allocations
}
