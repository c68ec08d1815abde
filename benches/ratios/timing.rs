//! Compares two rates on a machine whose speed drifts.

use std::hint::black_box;

use std::time::Instant;

const PAIRS: usize = 9;

/// Some nodes or plies, and how long they took.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub work: u64,
    pub seconds: f64,
}

impl Run {
    pub fn of(work: impl FnOnce() -> u64) -> Self {
        let start = Instant::now();
        let work = black_box(black_box(work)());
        Self { work, seconds: start.elapsed().as_secs_f64() }
    }

    /// Adds up runs until they have taken a tenth of a second.
    pub fn repeated(run: impl Fn() -> Self) -> Self {
        let mut all = Self::default();
        while all.seconds < 0.1 {
            let Self { work, seconds } = run();
            all = Self { work: all.work + work, seconds: all.seconds + seconds };
        }
        all
    }

    fn rate(self) -> f64 {
        self.work as f64 / self.seconds
    }
}

/// Runs the two in turn, and gives the medians of our rate, their rate and the ratio within a pair.
pub fn compare(ours: impl Fn() -> Run, mut theirs: impl FnMut() -> Run) -> [f64; 3] {
    let pairs: [[f64; 3]; PAIRS] = std::array::from_fn(|_| {
        let (ours, theirs) = (ours().rate(), theirs().rate());
        [ours, theirs, ours / theirs]
    });
    std::array::from_fn(|column| {
        let mut values = pairs.map(|pair| pair[column]);
        values.sort_by(f64::total_cmp);
        values[PAIRS / 2]
    })
}
