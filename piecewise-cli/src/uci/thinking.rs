//! One `go`, on a thread of its own, so that the engine listens meanwhile.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use piecewise::{Computer, Game, Match, MoveDetails, Outcome, perft, within_limits};
use piecewise_app::AnyGame;
use piecewise_computer::{Brief, Memory, Report, Value};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::in_reading_order;

use super::dialect::Dialect;
use super::limits::{Allowance, Limits};
use super::{inform, say};
use crate::threads::STACK;

pub struct Order {
    pub game: Match<AnyGame>,
    pub dialect: Dialect,
    /// With no limits yet.
    pub computer: Computer,
    pub limits: Limits,
    pub allowance: Option<Allowance>,
    pub only: Vec<MoveDetails>,
    pub lines: usize,
    pub began: Instant,
}

#[derive(Default)]
struct Signals {
    is_stopped: AtomicBool,
    /// Whether the move must wait for `stop` or `ponderhit`, even if the search is over.
    is_held: AtomicBool,
}

pub struct Thinking {
    thread: JoinHandle<Memory>,
    signals: Arc<Signals>,
    is_endless: bool,
    is_counting: bool,
    is_pondering: bool,
    /// How long to go on once the enemy has made the expected move.
    after_hit: Option<Duration>,
}

impl Thinking {
    pub fn start(order: Order, mut memory: Memory) -> io::Result<Self> {
        let (signals, limits) = (Arc::new(Signals::default()), &order.limits);
        signals.is_held.store(limits.is_infinite || limits.is_pondering, Ordering::Relaxed);
        let (is_endless, is_counting, shared) =
            (limits.is_endless(), limits.perft.is_some(), Arc::clone(&signals));
        let is_pondering = limits.is_pondering && !limits.is_infinite;
        let after_hit = order.allowance.map(|(most, share)| most.mul_f32(share.unwrap_or(1.0)));
        let thread = thread::Builder::new().stack_size(STACK).spawn(move || {
            match order.limits.perft {
                Some(depth) => within_limits(|| order.count(depth, &shared)).unwrap_or_else(inform),
                None => order.search(&mut memory, &shared),
            }
            memory
        })?;
        Ok(Self { thread, signals, is_endless, is_counting, is_pondering, after_hit })
    }

    pub fn is_busy(&self) -> bool {
        !self.thread.is_finished()
    }

    pub fn stop(&self) {
        self.signals.is_stopped.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
    }

    pub fn ponder_hit(&mut self) {
        if !std::mem::take(&mut self.is_pondering) {
            return;
        }
        self.signals.is_held.store(false, Ordering::Relaxed);
        self.thread.thread().unpark();
        if let Some(time) = self.after_hit {
            let signals = Arc::clone(&self.signals);
            let timer = thread::Builder::new().spawn(move || {
                thread::sleep(time);
                signals.is_stopped.store(true, Ordering::Relaxed);
            });
            timer.map_or_else(|_| self.stop(), drop);
            self.is_endless = false;
        }
    }

    /// Waits for it to end. A count is always finished, and a search is if it `may_go_on` and has a limit.
    pub fn finish(self, may_go_on: bool) -> Option<Memory> {
        if !self.is_counting && (self.is_endless || !may_go_on) {
            self.stop();
        }
        self.thread.join().ok()
    }
}

impl Order {
    fn search(&self, memory: &mut Memory, signals: &Signals) {
        let (mut game, expected) = (self.game.clone(), RefCell::new(Vec::new()));
        let (start, allowance) =
            (self.game.state(), self.allowance.filter(|_| !self.limits.is_pondering));
        let watcher = |report: Report| {
            self.tell(&report);
            if report.rank == 0 {
                expected.replace(report.line);
            }
        };
        let mut line = Vec::new();
        while line.is_empty() || self.dialect.goes_on(game.state()) {
            // The rest of a word is mostly known from the search for its first part.
            let share = if line.is_empty() && self.dialect.plies() > 1 { 0.85 } else { 1.0 };
            let mut computer = self.computer.clone();
            if let Some((most, _)) = allowance {
                computer =
                    computer.at_most(most.mul_f32(share).saturating_sub(self.began.elapsed()));
            }
            let brief = Brief {
                memory: Some(memory),
                watcher: line.is_empty().then_some(&watcher),
                other_lines: if line.is_empty() { self.lines - 1 } else { 0 },
                only: if line.is_empty() { self.only.clone() } else { Vec::new() },
                depth: self.limits.depth.map(|depth| depth.saturating_mul(self.dialect.plies())),
                usual_share: allowance.and_then(|(_, share)| share),
                method: None,
            };
            let is_stopped = || signals.is_stopped.load(Ordering::Relaxed);
            let chosen =
                within_limits(|| AnyGame::choose_until(&computer, &game, is_stopped, brief));
            let Some(chosen) = chosen.map_err(inform).ok().flatten() else { break };
            game.play_unchecked(chosen.clone());
            line.push(chosen);
        }
        if line.is_empty() {
            let is_lost = start.outcome().is_some_and(|outcome| match outcome {
                Outcome::Win(winner) => !start.description().are_allies(winner, start.to_move()),
                other => other == Outcome::Loss(start.to_move()),
            });
            say(format_args!("info depth 0 score {}", if is_lost { "mate 0" } else { "cp 0" }));
        }
        let expected = Some(expected.take())
            .filter(|expected| !line.is_empty() && expected.starts_with(&line));
        let mut line = expected.unwrap_or(line);
        line.truncate(2 * usize::from(self.dialect.plies()));
        let words = within_limits(|| self.dialect.words(start, &line)).unwrap_or_default();
        while signals.is_held.load(Ordering::Relaxed) && !signals.is_stopped.load(Ordering::Relaxed)
        {
            thread::park();
        }
        match &words[..] {
            [] => say("bestmove (none)"),
            [best] => say(format_args!("bestmove {best}")),
            [best, reply, ..] => say(format_args!("bestmove {best} ponder {reply}")),
        }
    }

    fn tell(&self, report: &Report) {
        let (plies, elapsed) = (self.dialect.plies(), self.began.elapsed());
        // To spell a line takes time, which a very short search cannot spare for its first depths.
        let is_hurried = self
            .allowance
            .is_some_and(|(most, _)| most < Duration::from_millis(50) && elapsed < most / 8);
        let shown = if is_hurried { plies.into() } else { usize::MAX };
        let words =
            self.dialect.words(self.game.state(), &report.line[..report.line.len().min(shown)]);
        let score = match report.value {
            Value::Forced(Some(is_won), moves) => {
                let moves = moves.div_ceil(2 * u16::from(plies));
                format!("mate {}{moves}", if is_won { "" } else { "-" })
            }
            value => format!("cp {}", value.lead()),
        };
        let depth = report.depth.map_or(report.line.len(), usize::from).div_ceil(plies.into());
        let (nodes, rank) = (report.positions, report.rank + 1);
        let (speed, time) =
            (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1), elapsed.as_millis());
        let line =
            if words.is_empty() { String::new() } else { format!(" pv {}", words.join(" ")) };
        say(format_args!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time}{line}"
        ));
    }

    fn count(&self, depth: u8, signals: &Signals) {
        let (start, mut total) = (self.game.state(), u64::from(depth == 0));
        let mut lines = vec![(Vec::new(), start.clone()); usize::from(depth > 0)];
        while let Some((line, state)) = lines.pop() {
            if line.is_empty() || self.dialect.goes_on(&state) {
                let longer = |chosen: MoveDetails| {
                    ([&line[..], std::slice::from_ref(&chosen)].concat(), state.apply(&chosen))
                };
                lines.extend(in_reading_order(&state).iter().rev().cloned().map(longer));
                continue;
            }
            let Some(nodes) =
                count(&state, u32::from(depth - 1) * u32::from(self.dialect.plies()), signals)
            else {
                return inform("the count was stopped");
            };
            say(format_args!("{}: {nodes}", self.dialect.words(start, &line).concat()));
            total += nodes;
        }
        say(format_args!("\nNodes searched: {total}\n"));
    }
}

/// A deep count is made in parts, so that it can be stopped.
fn count(state: &AnyGame, depth: u32, signals: &Signals) -> Option<u64> {
    match depth {
        _ if signals.is_stopped.load(Ordering::Relaxed) => None,
        ..=4 => Some(perft(state, depth)),
        _ => state
            .legal_moves()
            .iter()
            .map(|chosen| count(&state.apply(chosen), depth - 1, signals))
            .sum(),
    }
}
