//! The size of each state and move, and how often play allocates.

use std::alloc::System;
use std::hint::black_box;

use piecewise::Game;
use piecewise_tests::{bundled_text, load};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub fn report() {
    println!(
        "\n| Game | State, bytes | Move, bytes | Allocations in 100 games | On the machine |\n|---|--:|--:|--:|--:|"
    );
    macro_rules! rows {
        ($($stem:ident: $game:ty,)*) => { $(row(stringify!($stem), &<$game>::new());)* };
    }
    piecewise::__bundled_games!(rows);
}

fn row<G: Game>(stem: &str, start: &G) {
    let (compiled, loaded) =
        (allocations_in_play(start), allocations_in_play(&load(bundled_text(stem))));
    println!("| {stem} | {} | {} | {compiled} | {loaded} |", size_of::<G>(), size_of::<G::Move>());
}

fn allocations_in_play(start: &impl Game) -> usize {
    allocations(|| {
        for game in 0..100 {
            let mut state = start.clone();
            for ply in 1..300_usize {
                let moves = state.legal_moves();
                if state.outcome().is_some() {
                    break;
                }
                let chosen = moves[(game * ply + game / ply) % moves.len()].clone();
                state = state.play(chosen).expect("a listed move is legal");
            }
        }
    })
}

pub fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let region = Region::new(ALLOCATOR);
    black_box(work());
    region.change().allocations
}
