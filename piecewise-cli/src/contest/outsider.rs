//! Another program, which plays by UCI.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use piecewise::{Description, Game, Match};
use piecewise_app::{AnyGame, read_line};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::{quoted, setup};

use crate::uci::dialect::{Dialect, variant_name};

/// How much longer than it was given an engine may take to answer.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Outsider {
    name: String,
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// The `position` that was last sent, and how many moves it had.
    position: (String, usize),
}

impl Outsider {
    pub fn start(
        command: &str,
        game: &Description,
        options: &[(String, String)],
    ) -> Result<Self, String> {
        let name = quoted(command);
        // A path may hold spaces, and then has no arguments.
        let words: Vec<&str> = if Path::new(command).is_file() {
            vec![command]
        } else {
            command.split_whitespace().collect()
        };
        let process = Command::new(words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut process = process.map_err(|error| format!("cannot start {name}: {error}"))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).ok_or("the engine has no pipes")?;
        let (sender, lines) = mpsc::channel();
        let listen = move || {
            let mut output = BufReader::new(output);
            while let Ok(Some(line)) = read_line(&mut output)
                && (line.starts_with("info ") || sender.send(line).is_ok())
            {}
        };
        let mut outsider = Self { name, process, input, lines, position: (String::new(), 0) };
        thread::Builder::new().spawn(listen).map_err(|error| error.to_string())?;
        outsider.configure(game, options)?;
        Ok(outsider)
    }

    fn configure(
        &mut self,
        game: &Description,
        options: &[(String, String)],
    ) -> Result<(), String> {
        let offered = self.ask("uci", "uciok", Some(Duration::ZERO))?;
        let line_of = |name: &str| {
            let beginning = format!("option name {name} type ").to_lowercase();
            offered.iter().find(|line| line.to_lowercase().starts_with(&beginning))
        };
        let variant = variant_name(game.name());
        let is_chosen = options.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Variant"));
        let mut options = options.to_vec();
        if let Some(line) = line_of("UCI_Variant").filter(|_| !is_chosen) {
            if !line.split_whitespace().any(|word| word == variant) {
                return Err(format!(
                    "{} has no variant `{variant}`; give its name with option.UCI_Variant=NAME",
                    self.name
                ));
            }
            options.push(("UCI_Variant".into(), variant));
        }
        if game.castles.iter().any(|castle| castle.is_onto_partner)
            && line_of("UCI_Chess960").is_some()
        {
            options.push(("UCI_Chess960".into(), "true".into()));
        }
        for (name, value) in options {
            line_of(&name)
                .ok_or_else(|| format!("{} has no option {}", self.name, quoted(&name)))?;
            self.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(())
    }

    fn send(&mut self, lines: &str) -> Result<(), String> {
        self.input
            .write_all(format!("{lines}\n").as_bytes())
            .map_err(|_| format!("{} has ended", self.name))
    }

    /// The lines up to one that begins with `answer`. With no `time`, it waits for as long as it takes.
    fn ask(
        &mut self,
        question: &str,
        answer: &str,
        time: Option<Duration>,
    ) -> Result<Vec<String>, String> {
        self.send(question)?;
        let (mut lines, end) =
            (Vec::<String>::new(), time.map(|time| Instant::now() + time + PATIENCE));
        while lines.last().is_none_or(|line| line.split_whitespace().next() != Some(answer)) {
            let left =
                end.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            match self.lines.recv_timeout(left) {
                Ok(line) if !left.is_zero() => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("{} has ended", self.name));
                }
                _ => return Err(format!("{} does not answer with `{answer}`", self.name)),
            }
        }
        Ok(lines)
    }

    pub fn begin(&mut self) -> Result<(), String> {
        self.position = (String::new(), 0);
        self.ask("ucinewgame\nisready", "readyok", Some(Duration::ZERO)).map(drop)
    }

    /// Its move, as it spells it.
    pub fn think(
        &mut self,
        game: &Match<AnyGame>,
        limits: &str,
        time: Option<Duration>,
    ) -> Result<String, String> {
        let (first, (text, sent)) = (&game.states()[0], &mut self.position);
        if text.is_empty() {
            let is_usual =
                first.position() == first.restore(&setup(first.description())).position();
            *text = if is_usual {
                "position startpos moves".into()
            } else {
                format!("position fen {} moves", first.position())
            };
        }
        let words =
            Dialect::of(first.description()).words(&game.states()[*sent], &game.moves()[*sent..]);
        text.extend(words.iter().flat_map(|word| [" ", word]));
        *sent = game.moves().len();
        let question = format!("{}\ngo {limits}", text.trim_end_matches(" moves"));
        let answer = self.ask(&question, "bestmove", time)?.pop().unwrap_or_default();
        Ok(answer.split_whitespace().nth(1).unwrap_or("(none)").into())
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        _ = self.send("quit");
        while self
            .lines
            .recv_timeout(Duration::from_millis(200))
            .is_ok_and(|line| line.starts_with("bestmove"))
        {}
        _ = (self.process.kill(), self.process.wait());
    }
}
