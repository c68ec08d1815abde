//! The result of a match, and how sure it is.

use std::fmt;

use crate::statistics::{ratio, wilson};

/// It is seen from the first side.
#[derive(Clone, Default)]
pub struct Score {
    /// The games that were lost, drawn and won.
    pub games: [u64; 3],
    /// The pairs of games in which it got each number of half points.
    pub pairs: [u64; 5],
    /// For each side, why it forfeited each game that it did.
    pub forfeits: [Vec<String>; 2],
    /// The games that were called a draw for their length.
    pub unfinished: u64,
}

impl Score {
    /// Adds the half points of a pair of games, and their forfeits and unfinished games.
    pub fn add(&mut self, halves: [usize; 2], notes: Self) {
        halves.iter().for_each(|&halves| self.games[halves] += 1);
        self.pairs[halves[0] + halves[1]] += 1;
        self.unfinished += notes.unfinished;
        self.forfeits.iter_mut().zip(notes.forfeits).for_each(|(own, more)| own.extend(more));
    }

    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn share(&self) -> f64 {
        if self.count() == 0 {
            0.5
        } else {
            ratio(self.games[1] + 2 * self.games[2], 2 * self.count())
        }
    }

    /// At 95%. The two games of a pair have one opening, so it is the pairs that are independent.
    pub fn interval(&self) -> [f64; 2] {
        let (share, pairs) = (self.share(), self.count() / 2);
        let deviations = (0..)
            .zip(self.pairs)
            .map(|(halves, count)| ratio(count, 1) * (ratio(halves, 4) - share).powi(2));
        // One pair more of the widest spread keeps a short or one-sided match from seeming certain.
        let spread = share * (1.0 - share);
        let variance = (deviations.sum::<f64>() + spread) / ratio(pairs + 1, 1);
        wilson(share, ratio(pairs, 1) * if spread > 0.0 { spread / variance } else { 1.0 })
    }

    /// The difference in Elo that a share stands for, unless it is all or nothing.
    pub fn elo(share: f64) -> Option<f64> {
        Some(400.0 * (share / (1.0 - share)).log10()).filter(|elo| elo.abs() < 2_000.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([lost, drawn, won], [least, most]) =
            (self.games, self.interval().map(|end| 100.0 * end));
        write!(
            formatter,
            "{:.1}% ({least:.1}% to {most:.1}%): {won} won, {drawn} drawn, {lost} lost",
            100.0 * self.share()
        )
    }
}
