//! Shares, and how sure they are.

/// The width of a 95% confidence interval, in standard deviations.
const CONFIDENCE: f64 = 1.96;

#[expect(clippy::cast_precision_loss, reason = "counts stay far below 2^53")]
pub fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Wilson's interval for a share of so many trials, which stays between 0 and 1.
pub fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let weight = CONFIDENCE * CONFIDENCE / trials.max(1e-9);
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [-spread, spread].map(|side| ((share + weight / 2.0 + side) / (1.0 + weight)).clamp(0.0, 1.0))
}
