//! Many games that step together.

use std::thread;

use piecewise_runtime::Game;
use piecewise_runtime::engine::Rng;

use crate::{ActionError, Actions, Episode, Observations, Viewpoint};

/// So many episodes of one game, which step in one call. One that ends begins again at once.
#[derive(Clone, Debug)]
pub struct Batch<G: Game> {
    actions: Actions,
    observations: Observations,
    /// One for each thread, so that they share nothing that they write to.
    starts: Vec<Episode<G>>,
    episodes: Vec<Episode<G>>,
    /// For each episode, where its next action comes among the legal ones.
    indices: Vec<usize>,
    most_steps: u32,
    rng: Rng,
}

/// The caller's buffers for a step of a [`Batch`]. Each has a part for every game in turn.
///
/// For a game that has just ended, the first three are already those of the next.
#[derive(Debug)]
pub struct Steps<'a> {
    /// What the player to move sees.
    pub observations: &'a mut [f32],
    /// For each action, whether it is legal.
    pub masks: &'a mut [bool],
    /// The index of the player to move.
    pub players: &'a mut [u8],
    /// One for each player, in turn order.
    pub rewards: &'a mut [f32],
    /// Whether the step ended the game.
    pub terminated: &'a mut [bool],
    /// Whether the game was [cut short](Episode::is_truncated).
    pub truncated: &'a mut [bool],
}

impl Steps<'_> {
    /// Takes away the parts of the first `games`.
    fn split_off(&mut self, games: usize) -> Self {
        #[expect(clippy::mut_mut, reason = "the slice itself is shortened")]
        fn front<'a, T>(buffer: &mut &'a mut [T], games: usize, all: usize) -> &'a mut [T] {
            buffer.split_off_mut(..buffer.len() / all * games).unwrap_or_default()
        }
        let all = self.players.len();
        Self {
            observations: front(&mut self.observations, games, all),
            masks: front(&mut self.masks, games, all),
            players: front(&mut self.players, games, all),
            rewards: front(&mut self.rewards, games, all),
            terminated: front(&mut self.terminated, games, all),
            truncated: front(&mut self.truncated, games, all),
        }
    }
}

impl<G: Game> Batch<G> {
    /// `size` games from `start`, which step on the calling thread.
    ///
    /// # Errors
    ///
    /// Fails if `size` is 0, or if the game is over at `start`.
    pub fn new(start: &G, size: usize, viewpoint: Viewpoint) -> Result<Self, ActionError> {
        let game = start.describe();
        let (actions, observations) =
            (Actions::new(game, viewpoint), Observations::new(game, viewpoint));
        let first = Episode::new(&actions, start.clone());
        if size == 0 || first.now().count_actions() == 0 {
            return Err(ActionError(
                "a batch needs at least one game, from a position that is not over".into(),
            ));
        }
        let (episodes, indices) = (vec![first.clone(); size], vec![0; size]);
        Ok(Self {
            actions,
            observations,
            starts: vec![first],
            episodes,
            indices,
            most_steps: 10_000,
            rng: Rng::new(0),
        })
    }

    /// The same, on so many threads. Every game begins again. Results do not depend on the number.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        let start = || {
            Episode::new(&self.actions, self.starts[0].now().state().for_one_thread())
                .at_most(self.most_steps)
        };
        self.starts = (0..threads.clamp(1, self.size())).map(|_| start()).collect();
        self.reset();
        self
    }

    /// The same, where a game is cut short after so many actions and not 10,000. Every game begins again.
    #[must_use]
    pub fn at_most(self, steps: u32) -> Self {
        let threads = self.starts.len();
        Self { most_steps: steps, ..self }.threads(threads)
    }

    /// The same, with other luck for [`random_actions`](Self::random_actions). The seed is 0 at first.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// How many games there are.
    pub fn size(&self) -> usize {
        self.episodes.len()
    }

    /// The numbering of its actions.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// The layout of its observations.
    pub fn observations(&self) -> &Observations {
        &self.observations
    }

    /// The games as they stand.
    pub fn episodes(&self) -> &[Episode<G>] {
        &self.episodes
    }

    fn share(&self) -> usize {
        self.size().div_ceil(self.starts.len())
    }

    /// Begins every game again.
    pub fn reset(&mut self) {
        let share = self.share();
        for (episodes, start) in self.episodes.chunks_mut(share).zip(&self.starts) {
            episodes.iter_mut().for_each(|episode| episode.reset(start));
        }
    }

    /// For each game, one of its legal actions, each as likely as the next.
    pub fn random_actions(&mut self) -> impl Iterator<Item = usize> {
        self.episodes.iter().map(|episode| {
            let index = self.rng.below(episode.now().count_actions() as u32);
            episode.now().legal_action(index as usize)
        })
    }

    /// Writes the games as they stand, with no rewards and no endings.
    ///
    /// # Panics
    ///
    /// Panics if a buffer has the wrong length.
    pub fn observe(&mut self, buffers: Steps<'_>) {
        self.run(false, buffers);
    }

    /// Takes one action in each game, and writes what follows.
    ///
    /// # Errors
    ///
    /// Fails, says why and changes no game, unless there is a legal action for each.
    ///
    /// # Panics
    ///
    /// Panics if a buffer has the wrong length.
    pub fn step(&mut self, numbers: &[usize], buffers: Steps<'_>) -> Result<(), ActionError> {
        if numbers.len() != self.size() {
            return Err(ActionError(format!(
                "there are {} actions for {} games",
                numbers.len(),
                self.size()
            )));
        }
        for (game, (episode, &number)) in self.episodes.iter().zip(numbers).enumerate() {
            let index = episode.now().index_of(&self.actions, number);
            self.indices[game] = index.map_err(|why| ActionError(format!("game {game}: {why}")))?;
        }
        self.run(true, buffers);
        Ok(())
    }

    fn run(&mut self, takes_actions: bool, mut buffers: Steps<'_>) {
        let (size, share) = (self.size(), self.share());
        let Self { actions, observations, starts, episodes, indices, .. } = self;
        let widths @ [values, count, players] = [
            observations.size(),
            actions.count(),
            starts[0].now().state().describe().players.len(),
        ];
        assert!(
            [buffers.observations.len(), buffers.masks.len(), buffers.rewards.len()]
                == widths.map(|width| width * size)
                && [buffers.players.len(), buffers.terminated.len(), buffers.truncated.len()]
                    == [size; 3],
            "a buffer does not fit the batch"
        );
        let (actions, observations) = (&*actions, &*observations);
        let work = |((episodes, indices), start): ((&mut [Episode<G>], &[usize]), _),
                    out: Steps| {
            out.rewards.fill(0.0);
            for (game, (episode, &index)) in episodes.iter_mut().zip(indices).enumerate() {
                if takes_actions {
                    episode.take(actions, index);
                }
                (out.terminated[game], out.truncated[game]) =
                    (episode.now().verdict.is_some(), episode.is_truncated());
                if out.terminated[game] | out.truncated[game] {
                    (0..players)
                        .for_each(|it| out.rewards[game * players + it] = episode.now().reward(it));
                    episode.reset(start);
                }
                let now = episode.now();
                out.players[game] = now.state().turn();
                now.write_mask(&mut out.masks[game * count..][..count]);
                observations.write(
                    now,
                    out.players[game],
                    &mut out.observations[game * values..][..values],
                );
            }
        };
        let mut shares = episodes.chunks_mut(share).zip(indices.chunks(share)).zip(&*starts);
        let last = shares.next_back();
        thread::scope(|scope| {
            for games in shares {
                let out = buffers.split_off(share);
                scope.spawn(move || work(games, out));
            }
            if let Some(games) = last {
                work(games, buffers);
            }
        });
    }
}
