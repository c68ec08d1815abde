//! Plays tic-tac-toe in the terminal.

piecewise::piecewise!(include "../games/tictactoe.game");

fn main() -> std::process::ExitCode {
    piecewise::run(TicTacToe::new())
}
