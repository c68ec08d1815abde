//! The clock: how much time each player has left.

use std::time::{Duration, Instant};

use super::Controller;
use crate::time_control::TimeControl;
use piecewise_runtime::engine::Engine;

pub struct Clock {
    pub control: TimeControl,
    /// For each player.
    pub left: Vec<Duration>,
    running: Option<(u8, Instant)>,
    /// The times after each move, so that to take one back gives its time back.
    earlier: Vec<Vec<Duration>>,
}

impl Clock {
    fn charge(&mut self) {
        if let Some((player, since)) = self.running.take() {
            let left = &mut self.left[usize::from(player)];
            *left = left.saturating_sub(since.elapsed());
        }
    }

    /// `mover` has made the move with index `ply`.
    pub(super) fn press(&mut self, ply: usize, mover: u8, next: u8) {
        self.charge();
        if mover != next {
            self.left[usize::from(mover)] += self.control.increment;
        }
        self.earlier.resize(ply + 1, self.left.clone());
        self.earlier.push(self.left.clone());
    }

    pub(super) fn go_to(&mut self, ply: usize) {
        self.running = None;
        self.earlier.get(ply).into_iter().for_each(|times| self.left.clone_from(times));
    }

    /// How long the computer may think.
    pub(super) fn allowance(&self, player: u8) -> Duration {
        let left = self.left[usize::from(player)];
        (left / 25 + self.control.increment / 2).min(left / 3)
    }
}

impl Controller {
    /// Gives every player their whole time. It runs from the first move.
    pub fn set_clock(&mut self, control: Option<TimeControl>) {
        self.clock = control.map(|control| {
            let left = vec![control.base; self.game().players.len()];
            Clock { control, earlier: vec![left.clone(); self.ply + 1], left, running: None }
        });
        if let Some(TimeControl { base, increment }) = control {
            self.transcript.set_tag(
                "TimeControl",
                &format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64()),
            );
        }
    }

    /// Stops the clock, so that a look at earlier moves gives back none of this move's time.
    pub(crate) fn hold_clock(&mut self) {
        if let Some(clock) = self.clock.as_mut().filter(|_| self.ply == self.move_list.len()) {
            clock.charge();
            clock
                .earlier
                .get_mut(self.ply)
                .into_iter()
                .for_each(|times| times.clone_from(&clock.left));
        }
    }

    /// Sets the times to those of a match that is resumed.
    pub(crate) fn set_times(&mut self, left: &[Duration]) {
        if let Some(clock) = self.clock.as_mut().filter(|clock| clock.left.len() == left.len()) {
            (clock.left, clock.earlier) = (left.into(), vec![left.into(); self.ply + 1]);
        }
    }

    /// As in `4:59`, or in the last ten seconds `0:09.3`.
    pub fn time_left(&self, player: u8) -> Option<String> {
        let left = self.clock.as_ref()?.left[usize::from(player)];
        Some(match left.as_secs() {
            seconds @ ..10 => format!("0:0{seconds}.{}", left.subsec_millis() / 100),
            seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
        })
    }

    /// Lets time pass, unless the match `is_hidden`. Tells whether there is anything new to show.
    pub fn run_clock(&mut self, is_hidden: bool) -> bool {
        let player = self.state().turn();
        // A diagram holds the computer's move back.
        let is_held = self.diagram.is_some() && self.is_computers_turn();
        let is_waiting = self.is_paused() || is_held || self.is_analysing || self.editor.is_some();
        let is_live =
            self.ply > 0 && self.ply == self.move_list.len() && !self.is_over() && !is_waiting;
        let shown = self.time_left(player);
        let Some(clock) = &mut self.clock else { return false };
        clock.charge();
        if is_live && clock.left[usize::from(player)].is_zero() {
            self.lose_on_time(player);
            return true;
        }
        clock.running = (is_live && !is_hidden).then(|| (player, Instant::now()));
        shown != self.time_left(player)
    }
}
