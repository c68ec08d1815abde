//! Learns the evaluation's weights from the computer's games against itself.
//!
//! Each calm position of a game gets a target: the scores that the search gave from there on, the
//! nearer ones counting more, and at last the result. The weights are then fitted to the targets,
//! and drawn towards those that follow from the rules wherever the games say little.

mod fit;
mod self_play;

use std::collections::VecDeque;

use piecewise_runtime::Description;

use crate::evaluation::{Character, Features, Knowledge, Layout, Term};
use crate::{Method, Weights};
use fit::Model;
pub use self_play::play;

/// The oldest positions are forgotten once all together have this many amounts, of 8 bytes each.
const MOST_AMOUNTS: usize = 60_000_000;

/// A position, and the share of the points that the first camp could expect from it.
pub struct Sample {
    features: Features,
    target: f32,
}

pub struct Trainer {
    game: Description,
    layout: Layout,
    model: Model,
    samples: VecDeque<Sample>,
    amounts: usize,
    knowledge: Knowledge,
    games: u64,
}

impl Trainer {
    /// Goes on from `earlier` weights, or else from the rules.
    pub fn new(game: &Description, earlier: Option<&Weights>) -> Self {
        let knowledge =
            earlier.map_or_else(|| Knowledge::from_rules(game), |it| it.knowledge().clone());
        let (layout, games) =
            (Layout::new(game, &Character::of(game)), earlier.map_or(0, Weights::games));
        let model = Model::new(game, &layout, &knowledge.weights, games);
        Self {
            game: game.clone(),
            layout,
            model,
            samples: VecDeque::new(),
            amounts: 0,
            knowledge,
            games,
        }
    }

    /// Takes the positions of one more game.
    pub fn add(&mut self, samples: Vec<Sample>) {
        self.games += 1;
        self.amounts +=
            samples.iter().map(|sample| sample.features.amounts.len() + 4).sum::<usize>();
        self.samples.extend(samples);
        while self.amounts > MOST_AMOUNTS
            && let Some(oldest) = self.samples.pop_front()
        {
            self.amounts -= oldest.features.amounts.len() + 4;
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn positions(&self) -> usize {
        self.samples.len()
    }

    /// Fits the weights to the positions so far, by looking at `effort` of them.
    pub fn fit(&mut self, effort: usize) {
        let samples = self.samples.make_contiguous();
        if samples.is_empty() {
            return;
        }
        self.knowledge.weights = self.model.fit(samples, effort);
        let character = Character::of(&self.game);
        if character.is_material {
            let types = self.game.pieces.len();
            let piece = |index: u32| {
                let row = |term| self.layout.span(term).position(|it| it == index as usize);
                let counts = row(Term::Material)
                    .filter(|at| at % 2 == 0)
                    .or(row(Term::Hand).filter(|at| at % 2 == 1));
                counts.map(|at| at / 2 % types).filter(|&piece| !character.kinds[piece].is_leader)
            };
            let pieces: Vec<Option<usize>> =
                (0..self.layout.span(Term::Hand).end as u32).map(piece).collect();
            self.model.appraise(samples, &pieces, &mut self.knowledge.worth);
        }
    }

    pub fn weights(&self, method: Option<Method>) -> Weights {
        let method = method.unwrap_or(self.knowledge.method);
        Weights::new(&self.game, Knowledge { method, ..self.knowledge.clone() }, self.games)
    }
}
