//! Uses a game from ordinary code: solves tic-tac-toe, and prints a perfect game.

use piecewise::{Game, Outcome, piecewise};

piecewise!(include "../games/tictactoe.game");

/// What `state` is worth to the player to move, with best play: 1, 0 or -1.
fn value(state: TicTacToe) -> i32 {
    match state.outcome() {
        Some(Outcome::Win(winner)) if winner == state.to_move() => 1,
        Some(Outcome::Win(_)) => -1,
        Some(_) => 0,
        None => best_move(state).map_or(0, |(_, value)| value),
    }
}

fn best_move(state: TicTacToe) -> Option<(tic_tac_toe::Move, i32)> {
    let rate = |chosen| (chosen, -value(state.play_unchecked(&chosen)));
    state.legal_moves().into_iter().map(rate).max_by_key(|&(_, value)| value)
}

fn main() -> Result<(), piecewise::MoveError> {
    let mut state = TicTacToe::new();
    while let Some((chosen, _)) = best_move(state) {
        println!("{} plays {}", state.to_move(), state.format_move(&chosen));
        state = state.play(chosen)?;
    }
    println!("{state} is {:?}", state.outcome());
    Ok(())
}
