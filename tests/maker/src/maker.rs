//! The seeded choices from which every game is made.

/// The wyrand generator. It is this crate's own, so that a seed keeps its game whatever becomes of
/// the runtime's.
pub struct Maker {
    counter: u64,
}

const STRIDE: u64 = 0x2d35_8dcc_aa6c_78a5;

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self { counter: scramble(seed.wrapping_add(STRIDE)) }
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        let word = scramble(self.counter);
        self.counter = self.counter.wrapping_add(STRIDE);
        (((word & u64::from(u32::MAX)) * u64::from(bound)) >> 32) as u32
    }

    pub fn within(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(most - least + 1)
    }

    /// True one time in `odds`.
    pub fn chance(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    /// `count` of the options, each at most once.
    pub fn several<T: Copy>(&mut self, options: &[T], count: usize) -> Vec<T> {
        let mut rest = options.to_vec();
        (0..count).map(|_| rest.remove(self.below(rest.len() as u32) as usize)).collect()
    }
}

fn scramble(counter: u64) -> u64 {
    let product = u128::from(counter) * u128::from(counter ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}
