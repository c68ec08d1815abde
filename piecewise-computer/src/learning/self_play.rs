//! Plays one game for training, and gives its positions their targets.

use std::cell::Cell;

use piecewise_runtime::engine::{Rng, Searchable, Stage};
use piecewise_runtime::{Game, Match};

use super::{Features, Sample};
use crate::evaluation::Sketch;
use crate::monte_carlo::reward;
use crate::{Brief, Computer, Memory, Method, Report, Value, Weights, team_of};

/// How many positions the search looks at for each move.
const POSITIONS: u64 = 600;
/// How much each later score counts beside the one before.
const DECAY: f32 = 0.78;
/// A game is given up once the score has stayed beyond this for some moves, or after so many.
const HOPELESS: i32 = 1_000;
const LONGEST: usize = 400;

/// What the search made of one position.
struct Step {
    team: u8,
    chance: f32,
    /// With whether they are seen from the side of `team`.
    features: Option<(Features, bool)>,
    /// Whether the move was made at random, so that what followed says nothing of this position.
    is_random: bool,
}

/// The features of a position for the team to move, or for the other one with `false`.
fn features(
    state: &impl Searchable,
    weights: &Weights,
    memory: &mut Memory,
) -> Option<(Features, bool)> {
    let (tables, mut sketch) =
        (memory.prepare(state, Some(weights.knowledge()), 1), Sketch::default());
    tables.sketcher(state.describe(), state.turn()).draw(state, &mut sketch);
    let impression = tables.workers[0].evaluator.look(0, &sketch);
    let features = tables.workers[0]
        .evaluator
        .features(&sketch)
        .filter(|_| !impression.can_win && !impression.is_threatened)?;
    Some((features, sketch.team >> state.turn() & 1 == 1))
}

/// `None` if it was cancelled.
pub fn play<G: Game>(
    start: &G,
    weights: &Weights,
    seed: u64,
    memory: &mut Memory,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Vec<Sample>> {
    let (game, mut rng) = (start.describe(), Rng::new(seed));
    let arranged = start.with_arrangement(rng.word() % game.arrangements());
    let mut history = Match::new(arranged.unwrap_or_else(|| start.clone()).for_one_thread());
    let computer = Computer::with_nodes(POSITIONS).weights(weights.clone()).seed(seed);
    let (mut steps, opening, mut lopsided) = (Vec::new(), 2 + rng.below(7) as usize, 0);
    while history.outcome().is_none() && history.moves().len() < LONGEST && lopsided < 6 {
        let (state, value) = (history.state(), Cell::new(None));
        let watcher = |report: Report| value.set(Some(report.value));
        let brief = Brief {
            memory: Some(memory),
            watcher: Some(&watcher),
            method: Some(Method::AlphaBeta),
            ..Brief::default()
        };
        let is_opening = history.moves().len() < opening;
        let best = (!is_opening)
            .then(|| computer.choose_by(&history, is_cancelled, brief, |it, task| task.choose(it)))
            .flatten();
        if is_cancelled() {
            return None;
        }
        let is_random = best.is_none() || rng.below(60) == 0;
        if let (Some(value), Some(best)) = (value.get(), &best) {
            let summary = state.summary(best, |_| {});
            let is_calm = state.victims(best).is_empty()
                && summary.mover.is_none_or(|mover| mover == summary.piece)
                && !state.is_check()
                && state.stage() == Stage::Opener
                && matches!(value, Value::Lead(_));
            let features = is_calm.then(|| features(state, weights, memory)).flatten();
            steps.push(Step {
                team: team_of(game, state.turn()),
                chance: value.chance(),
                features,
                is_random,
            });
            lopsided = if value.lead().abs() >= HOPELESS && game.facts.teams == 2 {
                lopsided + 1
            } else {
                0
            };
        }
        let mut random = || {
            let mut legal = history.legal_moves();
            (!legal.is_empty()).then(|| legal.swap_remove(rng.below(legal.len() as u32) as usize))
        };
        let Some(chosen) = best.filter(|_| !is_random).or_else(&mut random) else { break };
        history.play_unchecked(chosen);
    }
    let outcome = history.verdict().map(|verdict| verdict.outcome);
    let mut later = [None; 256];
    for team in (0..game.player_count()).map(|player| team_of(game, player)) {
        later[usize::from(team)] =
            outcome.map(|it| reward(it, team)).or((lopsided == 0).then_some(0.5));
    }
    let everyone = ((1_u16 << game.player_count()) - 1) as u8;
    let sample = |Step { team, chance, features, is_random }: Step| {
        let next = later[usize::from(team)].filter(|_| !is_random).unwrap_or(chance);
        let target = chance + DECAY * (next - chance);
        later[usize::from(team)] = Some(target);
        if game.facts.teams == 2 {
            later[usize::from(everyone ^ team)] = Some(1.0 - target);
        }
        features.map(|(features, is_own)| Sample {
            features,
            target: if is_own { target } else { 1.0 - target },
        })
    };
    Some(steps.into_iter().rev().filter_map(sample).collect())
}
