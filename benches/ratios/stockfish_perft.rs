//! Asks a running Fairy-Stockfish to count moves.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::timing::Run;

pub struct Stockfish {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Stockfish {
    pub fn start(program: &str) -> Self {
        let mut process = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("it starts");
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut engine = Self { process, output };
        engine.ask("uci", "uciok");
        engine
    }

    /// Sets an option, and waits until the engine is ready at the start of a game.
    pub fn set(&mut self, option: &str, value: &str) {
        self.ask(
            &format!("setoption name {option} value {value}\nposition startpos\nisready"),
            "readyok",
        );
    }

    pub fn count(&mut self, depth: u32) -> Run {
        Run::of(|| {
            self.ask(&format!("go perft {depth}"), "Nodes searched: ").parse().expect("a count")
        })
    }

    fn ask(&mut self, command: &str, answer: &str) -> String {
        writeln!(self.process.stdin.as_mut().expect("it is piped"), "{command}")
            .expect("it listens");
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        lines.find_map(|line| Some(line.strip_prefix(answer)?.to_owned())).expect("it answers")
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        // This closes its input, at which it quits.
        self.process.wait().expect("it stops");
    }
}
