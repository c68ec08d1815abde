//! Plays checkers in the terminal.

piecewise::piecewise!(include "../games/checkers.game");

fn main() -> std::process::ExitCode {
    piecewise::run(Checkers::new())
}
