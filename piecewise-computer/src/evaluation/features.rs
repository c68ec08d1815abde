//! Lists the terms of a position where play would sum them, so that training can fit their weights.

use super::tally::Tally;

/// A position as the evaluation counts it.
pub struct Features {
    /// Indices of weights, each with an amount that is not 0.
    pub amounts: Box<[(u32, i32)]>,
    pub phase: i32,
}

#[derive(Default)]
pub struct Listing {
    amounts: Vec<(u32, i32)>,
    factor: i32,
}

impl Tally for Listing {
    fn turn_to(&mut self, factor: i32) {
        self.factor = factor;
    }

    fn add(&mut self, weight: usize, amount: i32) {
        self.amounts.extend((amount != 0).then_some((weight as u32, amount * self.factor)));
    }
}

impl Listing {
    pub fn finish(mut self, phase: i32) -> Features {
        self.amounts.sort_unstable();
        let sums = self
            .amounts
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|it| it.1).sum()));
        Features { amounts: sums.filter(|&(_, amount)| amount != 0).collect(), phase }
    }
}
