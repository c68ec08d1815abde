//! Shows how far a long run has got: as a bar on a terminal, and otherwise as a line now and then.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    /// The second at which the next line is due.
    due: AtomicU64,
}

impl Progress {
    pub fn new(length: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left{msg}")
            .unwrap_or(ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear),
            due: AtomicU64::new(5),
        }
    }

    /// Shows this after the figures.
    pub fn note(&self, text: impl std::fmt::Display) {
        self.bar.set_message(format!("; {text}"));
    }

    /// Moves on to `position`.
    pub fn reach(&self, position: u64) {
        self.add(position.saturating_sub(self.bar.position()));
    }

    pub fn add(&self, amount: u64) {
        self.bar.inc(amount);
        let now = self.bar.elapsed().as_secs();
        // The lines thin out, so that a run of hours fills no log.
        let postpone = |due| (now >= due).then_some(now + (now / 4).max(5));
        if self.bar.is_hidden()
            && self.due.fetch_update(Ordering::Relaxed, Ordering::Relaxed, postpone).is_ok()
        {
            let percent = (100 * self.bar.position() / self.bar.length().unwrap_or(1)).min(99);
            let _ = writeln!(
                io::stderr(),
                "{percent}% done, about {} left{}",
                HumanDuration(self.bar.eta()),
                self.bar.message()
            );
        }
    }
}
