//! Plays Connect Four in the terminal.

piecewise::piecewise!(include "../games/connectfour.game");

fn main() -> std::process::ExitCode {
    piecewise::run(ConnectFour::new())
}
