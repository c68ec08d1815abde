//! Fits weights to samples, by logistic regression with a pull towards where they began.
//!
//! A weight is its start plus its own change and those of some groups, such as all the cells of its
//! rank. A group learns from many more positions than one weight does.

use std::collections::BTreeMap;

use piecewise_runtime::Description;
use piecewise_runtime::engine::Rng;

use super::{Features, Sample};
use crate::evaluation::{Layout, NEAR, OPENING, PARTS, SPREAD, Term, Weight};

type Pair = [f32; 2];

const BATCH: usize = 256;
/// The share of a step of Newton's method that is taken. It is small since many amounts rise together.
const PACE: f32 = 0.025;
/// How many samples tell as much as the result of one game. Those of a game are much alike.
const REDUNDANCY: f32 = 2.0;

pub struct Model {
    /// In hundredths of a pawn.
    starts: Vec<Pair>,
    /// For each weight, the changes that add up to it. The first is its own.
    parts: Vec<Vec<usize>>,
    changes: Vec<Pair>,
    /// For each change, one over the square of how large it is likely to be.
    pulls: Vec<f32>,
    /// What a sum is divided by, since the first camp counts once for each team against it.
    rivals: f32,
    rng: Rng,
}

#[expect(clippy::cast_precision_loss, reason = "the numbers need not be exact")]
fn real(number: impl TryInto<i64>) -> f32 {
    number.try_into().unwrap_or(i64::MAX) as f32
}

impl Features {
    fn shares(&self) -> Pair {
        [self.phase, OPENING - self.phase].map(|share| real(share) / real(OPENING))
    }
}

/// How far a weight is likely to be from its start, and the groups that it is in, with the same for them.
fn spreads(
    layout: &Layout,
    term: Term,
    row: usize,
    column: usize,
) -> (f32, Vec<([usize; 3], f32)>) {
    let (near, all) = (NEAR.unsigned_abs() as usize, usize::MAX);
    match (term, column) {
        (Term::Placement, _) => {
            let (rank, file) = (column / layout.files, column % layout.files);
            let inward = rank.min(layout.width(term) / layout.files - 1 - rank);
            let ring = 100 * inward.min(file) + inward.max(file);
            (9.0, vec![([0, row, rank], 16.0), ([1, row, file], 12.0), ([2, row, ring], 12.0)])
        }
        (Term::NearOwn | Term::NearFoe, _) => {
            let distance = (column / (near + 1)).abs_diff(near).max(column % (near + 1));
            (10.0, vec![([0, row, distance], 14.0), ([1, all, column], 6.0)])
        }
        (Term::Material, 0)
        | (Term::Hand | Term::Counter | Term::Goal | Term::Lines | Term::Tempo, _) => {
            (60.0, Vec::new())
        }
        (Term::Mobility, 0) | (Term::Danger | Term::Contact, _) => {
            (4.0, vec![([0, all, column], 8.0)])
        }
        _ => (16.0, vec![([0, all, column], 16.0)]),
    }
}

impl Model {
    /// Weights that were learned from many `games` are the slower to change.
    pub fn new(game: &Description, layout: &Layout, weights: &[Weight], games: u64) -> Self {
        let (mut parts, mut pulls, mut groups) = (Vec::new(), Vec::new(), BTreeMap::new());
        let firmness = 1.0 + real(games) / 2_000.0;
        let mut add = |spread: f32| {
            pulls.push(firmness / (spread * spread));
            pulls.len() - 1
        };
        for term in Term::ALL {
            for index in 0..layout.span(term).len() {
                let (own, shared) =
                    spreads(layout, term, index / layout.width(term), index % layout.width(term));
                let mut all = vec![add(own)];
                all.extend(shared.into_iter().map(|(key, spread)| {
                    *groups.entry((term as u8, key)).or_insert_with(|| add(spread))
                }));
                parts.push(all);
            }
        }
        Self {
            starts: weights
                .iter()
                .map(|weight| weight.map(|half| f32::from(half) / real(PARTS)))
                .collect(),
            parts,
            changes: vec![[0.0; 2]; pulls.len()],
            pulls,
            rivals: f32::from(game.facts.teams.max(2) - 1),
            rng: Rng::new(games),
        }
    }

    fn weights(&self) -> Vec<Pair> {
        let sum = |(&start, parts): (&Pair, &Vec<usize>)| {
            parts
                .iter()
                .fold(start, |[a, b], &part| [a + self.changes[part][0], b + self.changes[part][1]])
        };
        self.starts.iter().zip(&self.parts).map(sum).collect()
    }

    fn score(&self, weights: &[Pair], features: &Features) -> f32 {
        let mut sums = [0.0; 2];
        for &(index, amount) in &features.amounts {
            sums = [0, 1].map(|half| sums[half] + weights[index as usize][half] * real(amount));
        }
        let shares = features.shares();
        (sums[0] * shares[0] + sums[1] * shares[1]) / self.rivals
    }

    /// Adds each weight's number to each of its changes.
    fn gather(&self, of_weights: &[Pair]) -> Vec<Pair> {
        let mut sums = vec![[0.0; 2]; self.changes.len()];
        for (value, parts) in of_weights
            .iter()
            .zip(&self.parts)
            .filter(|(value, _)| value[0].abs() + value[1].abs() > 0.0)
        {
            parts.iter().for_each(|&part| {
                sums[part] = [sums[part][0] + value[0], sums[part][1] + value[1]];
            });
        }
        sums
    }

    /// Goes downhill on random batches, in steps that dwindle to nothing.
    pub fn fit(&mut self, samples: &[Sample], effort: usize) -> Vec<Weight> {
        let (unit, stride) = (1.0 / (SPREAD * self.rivals), samples.len().div_ceil(50_000));
        let mut curvatures = vec![[0.0; 2]; self.starts.len()];
        for Sample { features, target } in samples.iter().step_by(stride) {
            let steepness =
                (target * (1.0 - target)).max(0.08) * unit * unit * real(stride) / REDUNDANCY;
            let shares = features.shares();
            for &(index, amount) in &features.amounts {
                let curvature = &mut curvatures[index as usize];
                *curvature = [0, 1]
                    .map(|half| curvature[half] + steepness * shares[half] * real(amount).powi(2));
            }
        }
        // A larger game has more weights to go through at each step, so its batches are larger.
        let (curvatures, batch) = (self.gather(&curvatures), BATCH.max(self.starts.len() / 16));
        let (steps, scale) =
            (effort.div_ceil(batch), unit * real(samples.len()) / real(batch) / REDUNDANCY);
        for step in 0..steps {
            let (weights, mut slopes) = (self.weights(), vec![[0.0; 2]; self.starts.len()]);
            for _ in 0..batch {
                let Sample { features, target } =
                    &samples[self.rng.below(samples.len() as u32) as usize];
                let error = 1.0 / (1.0 + (-self.score(&weights, features) / SPREAD).exp()) - target;
                let errors = features.shares().map(|share| share * error * scale);
                for &(index, amount) in &features.amounts {
                    let slope = &mut slopes[index as usize];
                    *slope = [0, 1].map(|half| slope[half] + errors[half] * real(amount));
                }
            }
            let (pace, slopes) =
                (PACE * (2.0 - 2.0 * real(step) / real(steps)).min(1.0), self.gather(&slopes));
            for (((change, slope), curvature), pull) in
                self.changes.iter_mut().zip(slopes).zip(&curvatures).zip(&self.pulls)
            {
                *change = [0, 1].map(|half| {
                    change[half]
                        - pace * (slope[half] + pull * change[half]) / (curvature[half] + pull)
                });
            }
        }
        self.weights()
            .iter()
            .map(|weight| weight.map(|half| (half * real(PARTS)).round() as i16))
            .collect()
    }

    /// Finds the value of each type that best explains the scores by material alone. `pieces` tells
    /// which type each of the first weights counts, and `worth` starts as a guess.
    pub fn appraise(&self, samples: &[Sample], pieces: &[Option<usize>], worth: &mut [i32]) {
        /// The guess counts as much as so many positions that are one piece apart.
        const GUESS: f32 = 60.0;
        let (weights, types) = (self.weights(), worth.len());
        let (mut products, mut sums) = (vec![vec![0.0; types]; types], vec![0.0; types]);
        for Sample { features, .. } in samples.iter().rev().take(100_000) {
            let amounts = features
                .amounts
                .iter()
                .map_while(|&(index, amount)| Some((*pieces.get(index as usize)?, amount)));
            let counts: Vec<(usize, f32)> = amounts
                .filter_map(|(piece, amount)| Some((piece?, real(amount) / self.rivals)))
                .collect();
            let score = self.score(&weights, features);
            for &(piece, count) in &counts {
                sums[piece] += count * score;
                counts.iter().for_each(|&(other, times)| products[piece][other] += count * times);
            }
        }
        let mut values: Vec<f32> = worth.iter().map(|&it| real(it)).collect();
        for piece in (0..types).cycle().take(200 * types) {
            let explained: f32 =
                products[piece].iter().zip(&values).map(|(product, value)| product * value).sum();
            values[piece] += (sums[piece] - explained
                + GUESS * (real(worth[piece]) - values[piece]))
                / (products[piece][piece] + GUESS);
        }
        worth
            .iter_mut()
            .zip(values)
            .for_each(|(worth, value)| *worth = value.clamp(1.0, 5_000.0).round() as i32);
    }
}
