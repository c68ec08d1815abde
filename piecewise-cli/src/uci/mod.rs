//! `piecewise uci`: plays any game for another program, by the Universal Chess Interface.

pub mod dialect;
pub mod limits;
mod options;
mod thinking;

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use piecewise::{Computer, Game, Match, Weights};
use piecewise_app::{AnyGame, WeightsOption, fail};
use piecewise_compiler::BUNDLED;
use piecewise_computer::{Memory, follows_a_secret};
use piecewise_runtime::engine::Engine as _;
use piecewise_runtime::notation::{printable, quoted};

use crate::bundled;
use dialect::{Dialect, variant_name};
use limits::Limits;
use options::{Number, Setting};
use thinking::{Order, Thinking};

const COMMANDS: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];
/// A longer line is read as several.
const LONGEST_LINE: u64 = 16 << 20;

/// A program that has gone away ends the input too, so a failure here needs no answer.
fn say(line: impl Display) {
    _ = writeln!(io::stdout().lock(), "{line}");
}

fn inform(text: impl Display) {
    say(format_args!("info string {}", printable(&text.to_string())));
}

struct Engine<'a> {
    /// The game of the command line, and its name as a variant.
    given: (String, AnyGame),
    source: &'a WeightsOption,
    variant: String,
    start: AnyGame,
    dialect: Dialect,
    weights: Option<Weights>,
    numbers: [u64; 4],
    game: Match<AnyGame>,
    /// The words of the `position` that gave it, so that the next need only add its new moves.
    words: Vec<String>,
    /// The search has it while it runs.
    memory: Option<Memory>,
    thinking: Option<Thinking>,
}

pub fn run(start: &AnyGame, source: &WeightsOption) -> ExitCode {
    let weights = match source.open(start.description()) {
        Ok(weights) => weights,
        Err(fault) => return fail(fault),
    };
    let variant = variant_name(start.description().name());
    let mut engine = Engine {
        given: (variant.clone(), start.clone()),
        source,
        variant,
        start: start.clone(),
        dialect: Dialect::of(start.description()),
        weights,
        numbers: options::defaults(),
        game: Match::new(start.clone()),
        words: Vec::new(),
        memory: None,
        thinking: None,
    };
    engine.prepare();
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while matches!(input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..)) {
        let (began, text) = (Instant::now(), String::from_utf8_lossy(&line));
        let words: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        // The protocol has unknown words passed over.
        let first = words.iter().position(|word| COMMANDS.contains(word)).unwrap_or(words.len());
        if first > 0 {
            inform(format_args!("there is no command {}", quoted(words[0])));
        }
        match words[first..] {
            ["quit", ..] => return engine.quit(false),
            [command, ref rest @ ..] => engine.obey(command, rest, began).unwrap_or_else(inform),
            [] => {}
        }
        line.clear();
    }
    engine.quit(true)
}

impl Engine<'_> {
    fn obey(&mut self, command: &str, words: &[&str], began: Instant) -> Result<(), String> {
        match command {
            "uci" => {
                say(format_args!(
                    "id name Piecewise {}\nid author the Piecewise project",
                    env!("CARGO_PKG_VERSION")
                ));
                let mut variants: Vec<String> =
                    BUNDLED.iter().map(|(stem, _)| variant_name(stem)).collect();
                variants.extend((!variants.contains(&self.given.0)).then(|| self.given.0.clone()));
                options::listing(&self.given.0, &variants).into_iter().for_each(say);
                say("uciok");
            }
            "isready" => {
                if self.thinking.is_none() {
                    self.prepare();
                }
                say("readyok");
            }
            "setoption" => self.set(options::parse(words)?)?,
            "ucinewgame" => self.set(Setting::ClearHash)?,
            "position" => self
                .set_position(words)
                .map_err(|why| format!("{why}; the position is as it was"))?,
            "go" => self.go(words, began)?,
            "stop" => self.thinking.iter().for_each(Thinking::stop),
            "ponderhit" => self.thinking.iter_mut().for_each(Thinking::ponder_hit),
            "d" if follows_a_secret(self.game.state()) => {
                inform("the position would give away a sealed choice");
            }
            "d" => say(format_args!("Fen: {}", self.game.state().position())),
            _ => {}
        }
        Ok(())
    }

    fn quit(mut self, may_go_on: bool) -> ExitCode {
        self.thinking.take().and_then(|thinking| thinking.finish(may_go_on));
        ExitCode::SUCCESS
    }

    fn number(&self, number: Number) -> usize {
        self.numbers[number as usize] as usize
    }

    fn computer(&self, nodes: u64) -> Computer {
        Computer::with_nodes(nodes)
            .weights(self.weights.clone())
            .threads(self.number(Number::Threads))
    }

    /// Waits for any search, and gives the memory.
    fn rest(&mut self) -> Memory {
        let memory =
            self.thinking.take().and_then(|thinking| thinking.finish(true)).or(self.memory.take());
        memory.unwrap_or_else(|| Memory::new(self.number(Number::Hash).saturating_mul(1 << 20)))
    }

    /// Makes the tables now, while no clock runs.
    fn prepare(&mut self) {
        let mut memory = self.rest();
        self.start.prepare(&self.computer(0), &mut memory);
        self.memory = Some(memory);
    }

    fn set(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Advice => return Ok(()),
            Setting::Number(number @ (Number::MultiPv | Number::MoveOverhead), value) => {
                self.numbers[number as usize] = value;
                return Ok(());
            }
            Setting::Number(number, value) => self.numbers[number as usize] = value,
            Setting::Variant(name) => self.choose(&name, self.dialect.is_960)?,
            Setting::Chess960(is_960) => self.choose(&self.variant.clone(), is_960)?,
            Setting::ClearHash => {}
        }
        drop(self.rest());
        self.prepare();
        Ok(())
    }

    fn choose(&mut self, name: &str, is_960: bool) -> Result<(), String> {
        let variant = variant_name(name);
        let bundled = |variant: &str| {
            bundled::start(BUNDLED.iter().find(|(stem, _)| variant_name(stem) == variant)?.0)
        };
        let plain =
            if variant == self.given.0 { Some(self.given.1.clone()) } else { bundled(&variant) };
        let plain = plain.ok_or_else(|| format!("there is no variant {}", quoted(name)))?;
        // Chess has only the usual castlings, so another game stands in for it.
        let is_chess = is_960
            && bundled("chess").is_some_and(|chess| chess.description() == plain.description());
        self.start = bundled("fischerandom").filter(|_| is_chess).unwrap_or(plain);
        let game = self.start.description();
        self.weights = self.source.open(game).unwrap_or_else(|why| {
            inform(format_args!("{why}; it plays untrained"));
            None
        });
        (self.variant, self.dialect) = (variant, Dialect::of(game));
        self.dialect.is_960 = is_960;
        (self.game, self.words) = (Match::new(self.start.clone()), Vec::new());
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), String> {
        let (head, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let goes_on = self.words.len() >= head.len().max(1)
            && words.len() >= self.words.len()
            && self.words.iter().zip(words).all(|(old, new)| old == new);
        let (mut game, moves) = match head {
            _ if goes_on => (self.game.clone(), &words[self.words.len()..]),
            ["startpos"] => (Match::new(self.start.clone()), moves),
            ["fen" | "sfen", _, ..] => {
                let text = head[usize::from(head[0] == "fen")..].join(" ");
                (
                    Match::new(
                        self.dialect
                            .position(&self.start, &text)
                            .map_err(|why| format!("bad position: {why}"))?,
                    ),
                    moves,
                )
            }
            _ => {
                return Err(
                    "`position` needs `startpos`, or `fen` and a position, before any `moves`"
                        .into(),
                );
            }
        };
        for word in moves.iter().filter(|&&word| word != "moves") {
            self.dialect.play(&mut game, word).map_err(|why| format!("bad move {why}"))?;
        }
        (self.game, self.words) = (game, words.iter().map(|&word| word.into()).collect());
        Ok(())
    }

    fn go(&mut self, words: &[&str], began: Instant) -> Result<(), String> {
        let was_busy = self.thinking.as_ref().is_some_and(Thinking::is_busy);
        let (memory, limits) = (self.rest(), Limits::parse(words, inform));
        let first_move = |word: &String| {
            let mut game = Match::new(self.game.state().clone());
            self.dialect
                .play(&mut game, word)
                .map_err(|why| inform(format_args!("bad move {why}")))
                .ok()?;
            game.moves().first().cloned()
        };
        let order = Order {
            game: self.game.clone(),
            dialect: self.dialect,
            computer: self.computer(limits.nodes.unwrap_or(u64::MAX)),
            allowance: limits
                .allowance(self.game.state().turn(), self.numbers[Number::MoveOverhead as usize]),
            only: limits.only.iter().filter_map(first_move).collect(),
            lines: self.number(Number::MultiPv),
            // A script may send its next `go` before the answer to the last.
            began: if was_busy { Instant::now() } else { began },
            limits,
        };
        self.thinking = Some(
            Thinking::start(order, memory)
                .map_err(|error| format!("cannot start to think: {error}"))?,
        );
        Ok(())
    }
}
