//! Plays chess in the terminal.

piecewise::piecewise!(include "../games/chess.game");

fn main() -> std::process::ExitCode {
    piecewise::run(Chess::new())
}
