//! One side of a match: how it is described, and how it plays.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use piecewise::{Computer, Description, Game, Match, Weights};
use piecewise_app::{AnyGame, WeightsOption};
use piecewise_computer::{Brief, Memory, Method};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::quoted;

use super::outsider::Outsider;
use crate::uci::dialect::Dialect;
use crate::uci::limits::Limits;

const KEYS: &str =
    "time-ms, nodes, depth, clock, level, weights, threads, search, engine and option.NAME";

#[derive(Clone, Default)]
pub struct Side {
    text: String,
    pub time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u8>,
    /// The time for a whole game, and the increment.
    clock: Option<[Duration; 2]>,
    level: Option<u8>,
    source: WeightsOption,
    pub weights: Option<Weights>,
    pub threads: usize,
    method: Option<Method>,
    /// The command of a UCI engine, and its options.
    engine: Option<String>,
    options: Vec<(String, String)>,
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut side = Self { text: text.into(), threads: 1, ..Self::default() };
        for setting in
            text.split(',').map(str::trim).filter(|setting| !["", "untrained"].contains(setting))
        {
            let (key, value) = setting.split_once('=').ok_or_else(|| {
                format!(
                    "{} is neither `untrained` nor KEY=VALUE; the keys are {KEYS}",
                    quoted(setting)
                )
            })?;
            side.set(key.trim(), value.trim())?;
        }
        let is_inside =
            side.level.is_some() || side.source.source.is_some() || side.method.is_some();
        match side.engine {
            Some(_) if is_inside => {
                Err("an engine has no level, weights or search; give it flags or options".into())
            }
            None if !side.options.is_empty() => Err("only an engine has options".into()),
            _ => Ok(side),
        }
    }
}

impl Side {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let refusal = |wanted: &str| format!("{key} is {wanted}, not {}", quoted(value));
        let number = |most: u64| {
            let number = value.parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| refusal(&format!("a number from 1 to {most}")))
        };
        match key {
            "time-ms" => self.time = Some(Duration::from_millis(number(86_400_000)?)),
            "nodes" => self.nodes = Some(number(1_000_000_000_000)?),
            "depth" => self.depth = Some(number(100)? as u8),
            "level" => self.level = Some(number(10)? as u8),
            "threads" => self.threads = number(512)? as usize,
            "clock" => {
                let seconds = |text: &str| {
                    Duration::try_from_secs_f64(text.parse().ok().filter(|&it| it < 1e6)?).ok()
                };
                let (base, increment) = value.split_once('+').unwrap_or((value, "0"));
                let both = seconds(base)
                    .zip(seconds(increment))
                    .ok_or_else(|| refusal("seconds, as in 10+0.1"));
                self.clock = Some(both?.into());
            }
            "weights" => self.source.source = Some(value.into()),
            "search" => {
                let method = Method::NAMED.into_iter().find(|&(name, _)| name == value);
                self.method = Some(method.ok_or_else(|| refusal("alpha-beta or monte-carlo"))?.1);
            }
            "engine" if !value.is_empty() => self.engine = Some(value.into()),
            "engine" => return Err(refusal("a command")),
            _ if let Some(name) = key.strip_prefix("option.") => {
                self.options.push((name.into(), value.into()));
            }
            _ => return Err(format!("there is no key {}; the keys are {KEYS}", quoted(key))),
        }
        Ok(())
    }

    pub fn with(weights: Option<Weights>, time: Duration) -> Self {
        Self { weights, time: Some(time), threads: 1, ..Self::default() }
    }

    /// Opens its weights, and gives it `time` for a move unless it has some limit.
    pub fn ready(&self, game: &Description, time: Duration) -> Result<Self, String> {
        let has_limit =
            self.nodes.is_some() || self.depth.or(self.level).is_some() || self.clock.is_some();
        Ok(Self {
            weights: self.source.open(game)?,
            time: self.time.or((!has_limit).then_some(time)),
            ..self.clone()
        })
    }
}

/// Why a side gave no move.
pub enum Fault {
    /// It loses this game, for this reason.
    Forfeit(String),
    /// The match cannot go on.
    Fatal(String),
}

/// A side on one thread.
pub struct Player<'a> {
    side: &'a Side,
    outsider: Option<Outsider>,
    memory: Memory,
    seed: u64,
    left: Duration,
}

impl<'a> Player<'a> {
    pub fn new(side: &'a Side, game: &Description) -> Result<Self, String> {
        let threads = (side.threads > 1).then(|| ("Threads".into(), side.threads.to_string()));
        let options: Vec<_> = threads.into_iter().chain(side.options.iter().cloned()).collect();
        let outsider = side
            .engine
            .as_ref()
            .map(|command| Outsider::start(command, game, &options))
            .transpose()?;
        Ok(Self { side, outsider, memory: Memory::new(0), seed: 0, left: Duration::ZERO })
    }

    pub fn begin(&mut self, start: &AnyGame, seed: u64) -> Result<(), String> {
        (self.seed, self.left) = (seed, self.side.clock.map_or(Duration::ZERO, |[base, _]| base));
        if let Some(outsider) = &mut self.outsider {
            return outsider.begin();
        }
        let is_short = self.side.time.is_some_and(|time| time.as_millis() < 20)
            || self.side.level.is_some_and(|it| it < 6);
        self.memory = Memory::new(if is_short { 2 << 20 } else { 16 << 20 });
        start.prepare(&self.computer(), &mut self.memory);
        Ok(())
    }

    fn computer(&self) -> Computer {
        let Side { nodes, level, weights, threads, .. } = self.side;
        let computer =
            level.map_or(Computer::with_nodes(nodes.unwrap_or(u64::MAX)), Computer::with_level);
        computer.weights(weights.clone()).threads(*threads).seed(self.seed)
    }

    /// The words after `go`.
    fn limits(&self) -> String {
        let Side { time, nodes, depth, clock, .. } = self.side;
        let clock = clock.map(|[_, increment]| {
            format!(
                "wtime {0} btime {0} winc {1} binc {1}",
                self.left.as_millis(),
                increment.as_millis()
            )
        });
        let limits = [
            time.map(|time| format!("movetime {}", time.as_millis())),
            nodes.map(|nodes| format!("nodes {nodes}")),
            depth.map(|depth| format!("depth {depth}")),
            clock,
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Makes its next move.
    pub fn play(&mut self, game: &mut Match<AnyGame>) -> Result<(), Fault> {
        let (limits, mut computer, began, turn) =
            (self.limits(), self.computer(), Instant::now(), game.state().turn());
        if let Some(outsider) = &mut self.outsider {
            let most = self.side.time.or(self.side.clock.map(|_| self.left));
            let word = outsider.think(game, &limits, most).map_err(Fault::Fatal)?;
            let played = Dialect::of(game.state().description()).play(game, &word);
            played.map_err(|why| Fault::Forfeit(format!("it played {why}")))?;
        } else {
            let allowance =
                Limits::parse(&limits.split(' ').collect::<Vec<_>>(), drop).allowance(turn, 1);
            if let Some((most, _)) = allowance {
                computer = computer.at_most(most);
            }
            let (memory, usual_share) =
                (Some(&mut self.memory), allowance.and_then(|(_, share)| share));
            let brief = Brief {
                memory,
                usual_share,
                depth: self.side.depth,
                method: self.side.method,
                ..Brief::default()
            };
            let chosen = AnyGame::choose_until(&computer, game, || false, brief);
            game.play_unchecked(chosen.ok_or_else(|| {
                Fault::Fatal("the computer has no move in a game that goes on".into())
            })?);
        }
        if let Some([_, increment]) = self.side.clock {
            self.left = self
                .left
                .checked_sub(began.elapsed())
                .ok_or_else(|| Fault::Forfeit("its time ran out".into()))?
                + increment;
        }
        Ok(())
    }
}
