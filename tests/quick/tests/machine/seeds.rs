//! The seeds that a run tries, and their games.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, iter, thread};

use piecewise_compiler::Compilation;

const QUICK_SHARE: &str = "0..650";
/// A seed that takes longer is named, since it may show a fault or a rule too dear to make.
const SLOW: Duration = Duration::from_secs(5);

/// Whether the seeds are those that every run of the tests tries.
pub fn are_usual() -> bool {
    env::var_os("MADE_GAMES").is_none()
}

/// The first of a seed's games that the compiler accepts.
pub fn accepted(seed: u64) -> (String, Compilation) {
    let mut compiled = piecewise_maker::attempts(seed).map(|text| {
        let compilation = Compilation::of_text("made.game", &text);
        (text, compilation)
    });
    compiled.find(|(_, compilation)| !compilation.has_errors()).expect("most attempts are valid")
}

/// What `job` gives for each seed, in the order of the seeds.
pub fn on_all_cores<T: Send>(job: impl Fn(u64) -> T + Sync) -> Vec<(u64, T)> {
    let range = env::var("MADE_GAMES").unwrap_or(QUICK_SHARE.into());
    let waiting = Mutex::new(piecewise_maker::seeds(&range).expect("a range such as 0..20000"));
    let next = || waiting.lock().unwrap().next();
    let timed = |seed| {
        let (start, result) = (Instant::now(), job(seed));
        if start.elapsed() > SLOW {
            println!("seed {seed} took {:.0?}", start.elapsed());
        }
        (seed, result)
    };
    let work = || iter::from_fn(next).map(timed).collect::<Vec<_>>();
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|&(seed, _)| seed);
    results
}
