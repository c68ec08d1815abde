//! Runs the computer on a thread of its own.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::any_game::AnyGame;
use crate::job::Job;
use piecewise_computer::{Brief, Computer, Report};
use piecewise_runtime::{Match, MoveDetails};

/// A search in progress. Dropping it cancels it.
pub(super) struct SearchThread {
    job: Job<Option<MoveDetails>>,
    reports: Receiver<Report>,
    is_cancelled: Arc<AtomicBool>,
    pub started: Instant,
}

impl SearchThread {
    pub fn start(computer: Computer, game: Match<AnyGame>, is_watched: bool) -> io::Result<Self> {
        let (is_cancelled, (sender, reports)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let flag = Arc::clone(&is_cancelled);
        let job = Job::start(move || {
            let watcher: &dyn Fn(Report) = &|report| drop(sender.send(report));
            AnyGame::choose_until(
                &computer,
                &game,
                || flag.load(Ordering::Relaxed),
                Brief { watcher: is_watched.then_some(watcher), ..Brief::default() },
            )
        })?;
        Ok(Self { job, reports, is_cancelled, started: Instant::now() })
    }

    pub fn is_finished(&self) -> bool {
        self.job.is_finished()
    }

    /// The latest that has not been taken yet.
    pub fn report(&self) -> Option<Report> {
        self.reports.try_iter().last()
    }

    pub fn final_report(mut self) -> Option<Report> {
        self.job.take(Duration::MAX);
        self.report()
    }

    /// Makes it settle for the best move so far.
    pub fn hurry(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn wait(mut self) -> Option<MoveDetails> {
        self.job.take(Duration::MAX)?
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.hurry();
    }
}
