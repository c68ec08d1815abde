//! Makes a sealed choice from the position before any of them, so that it cannot peek.
//!
//! Each combination of choices is appraised. Fictitious play then finds a mixture of its own choices
//! that the others cannot exploit, and it draws from that.

use alloc::vec;
use alloc::vec::Vec;

use crate::cursor::Stack;
use crate::{Method, Task, alpha_beta, monte_carlo};
use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{Rng, Searchable, SmallVec};

const MOST_COMBINATIONS: usize = 256;
/// How many of each other player's choices it looks at, by the number of players.
const SAMPLES: [usize; 7] = [16, 16, 16, 5, 3, 2, 1];
const ROUNDS: u32 = 200;
/// The percentage of choices that are made at random. Appraisals are rough, and would otherwise
/// lead it to the same army in every game.
const RANDOM_PERCENT: u32 = 25;

/// `first` is where the sealed choices began, and `secrets` of them come before the root player's.
pub(super) fn choose<E: Searchable>(
    first: &E,
    secrets: usize,
    root_player: u8,
    task: &mut Task,
) -> Option<E::RawMove> {
    let mut combinations = Vec::new();
    let (only, seed) = (&task.brief.only[..], task.rng.word());
    task.budget
        .guard(|_| combine(first, (secrets, only), seed, &mut Vec::new(), &mut combinations))?;
    let (mut own, mut others, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let states: Vec<E> = combinations.iter().map(|(_, state)| state.clone()).collect();
    let appraise = match task.method(first) {
        Method::AlphaBeta => glance_at,
        Method::MonteCarlo => monte_carlo::appraise,
    };
    for ((mut choices, _), score) in
        combinations.into_iter().zip(appraise(&states, root_player, task))
    {
        let row = index_in(&mut own, choices.remove(secrets));
        cells.push((row, index_in(&mut others, choices), i64::from(score)));
    }
    // A choice that is not open against some others counts as the worst.
    let worst = cells.iter().map(|&(.., score)| score).min()?;
    let mut scores = vec![vec![worst; others.len()]; own.len()];
    cells.into_iter().for_each(|(row, column, score)| scores[row][column] = score);
    let row = match task.rng.below(100) {
        ..RANDOM_PERCENT => task.rng.below(own.len() as u32) as usize,
        _ => fictitious_play(&scores, task.rng.below(ROUNDS))?,
    };
    Some(own.swap_remove(row))
}

/// How good each of `states` is for the root player, by a short search.
fn glance_at<E: Searchable>(states: &[E], root_player: u8, task: &mut Task) -> Vec<i32> {
    let Some(first) = states.first() else { return Vec::new() };
    let (game, tables) = (first.describe(), task.memory.prepare(first, task.learned, task.threads));
    let sketcher = tables.sketcher(game, root_player);
    let sign = if sketcher.team >> root_player & 1 == 1 { 1 } else { -1 };
    let score = |state: &E| {
        sign * alpha_beta::appraise(
            game,
            &mut Stack::new(state, sketcher),
            tables,
            &task.line,
            &mut task.budget,
        )
    };
    states.iter().map(score).collect()
}

fn combine<E: Searchable>(
    state: &E,
    (secrets, only): (usize, &[MoveDetails]),
    seed: u64,
    made: &mut Vec<E::RawMove>,
    found: &mut Vec<(Vec<E::RawMove>, E)>,
) {
    // A game may seal every choice that it has.
    let is_long = made.len() >= secrets + usize::from(state.describe().player_count());
    if !state.stage().is_sealed() || is_long {
        return found.extend((made.len() > secrets).then(|| (made.clone(), state.clone())));
    }
    let mut moves = SmallVec::new();
    state.fill(&mut moves);
    // Each of its own choices meets the same sample of the others'.
    Rng::new(seed.wrapping_add(made.len() as u64)).shuffle(&mut moves);
    if made.len() == secrets {
        moves.retain(|chosen| only.is_empty() || only.contains(&state.details(chosen)));
    } else {
        moves
            .truncate(SAMPLES[usize::from(state.describe().player_count()).min(SAMPLES.len() - 1)]);
    }
    for chosen in moves {
        if found.len() < MOST_COMBINATIONS {
            made.push(chosen.clone());
            combine(&state.advance(&chosen), (secrets, only), seed, made, found);
            made.pop();
        }
    }
}

fn index_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

/// The row that is played in a late round, when each side answers all that the other has played.
fn fictitious_play(scores: &[Vec<i64>], round: u32) -> Option<usize> {
    let (mut rows, mut columns) = (vec![0; scores.len()], vec![0; scores.first()?.len()]);
    let mut row = 0;
    for _ in 0..ROUNDS + round {
        columns.iter_mut().zip(&scores[row]).for_each(|(total, score)| *total += score);
        let column = (0..columns.len()).min_by_key(|&column| columns[column])?;
        rows.iter_mut().zip(scores).for_each(|(total, scores)| *total += scores[column]);
        row = (0..rows.len()).max_by_key(|&row| rows[row])?;
    }
    Some(row)
}
