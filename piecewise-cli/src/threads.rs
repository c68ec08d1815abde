//! The flag that says how many cores a long run takes.

use clap::{Args, value_parser};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A position on the machine can need much stack.
pub const STACK: usize = 64 << 20;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Threads {
    /// How many games to play at once; by default, one for each core
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool, String> {
        self.pool_for(1)
    }

    /// For games that each keep so many cores busy.
    pub fn pool_for(&self, each: usize) -> Result<ThreadPool, String> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = self.threads.map_or((cores / each).max(1), usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK).build();
        pool.map_err(|error| format!("cannot start the threads: {error}"))
    }
}
