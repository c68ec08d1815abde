//! Plays the computer against a random mover, at 100 ms a move.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use piecewise::games::{Checkers, Chess, ConnectFour};
use piecewise::{Computer, Game, Match, Outcome};
use piecewise_tests::random_match;

const GAMES: u64 = 100;
const TARGET: u64 = 98;
const TIME: Duration = Duration::from_millis(100);
/// A game that is not won by then counts as not won.
const MOST_PLIES: usize = 1_000;

fn main() -> ExitCode {
    println!("| Game | Won | Drawn | Lost | Longest move |\n|---|---|---|---|---|");
    let wins = [row(&ConnectFour::new()), row(&Checkers::new()), row(&Chess::new())];
    if wins.iter().all(|&wins| wins >= TARGET) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints the results in one game, with the computer on each side in turn, and returns its wins.
fn row<G: Game>(start: &G) -> u64 {
    let (mut won, mut lost, mut longest) = (0, 0, Duration::ZERO);
    for seed in 0..GAMES {
        let (mut game, seat) = (Match::new(start.clone()), seed as usize % 2);
        while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
            let chosen = if game.state().to_move().into() == seat {
                let started = Instant::now();
                let chosen = Computer::with_time(TIME).seed(seed).choose(&game);
                longest = longest.max(started.elapsed());
                chosen
            } else {
                random_match(game.state(), seed << 32 | game.moves().len() as u64, 1).undo()
            };
            game.play(chosen.expect("an open game has a move")).expect("the move is legal");
        }
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner.into() == seat => won += 1,
            Some(Outcome::Win(_)) => lost += 1,
            _ => {}
        }
    }
    let (name, drawn) = (start.description().name(), GAMES - won - lost);
    println!("| {name} | {won} | {drawn} | {lost} | {} ms |", longest.as_millis());
    won
}
