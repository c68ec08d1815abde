//! Monte Carlo tree search, with a solver that keeps the results that it has proved.

use alloc::vec::Vec;
use core::ops::Range;

use super::Task;
use piecewise_runtime::engine::{CellMask, Searchable, SmallVec, Verdict};
use piecewise_runtime::{Cell, Outcome};

/// The tree stops growing at about this many bytes.
const MOST_BYTES: usize = 128 << 20;
/// A random game that lasts longer counts as a draw.
const LONGEST_PLAYOUT: u32 = 1_000;
/// Leaves are played out in batches, which a back end may play side by side. A batch is at most so
/// many, and at most one for each `SHARE` visits so far, so that little is decided without its results.
const LARGEST_BATCH: usize = 128;
const SHARE: usize = 64;
/// On more cells than this, it is quicker to look for a line only through the latest piece.
const SMALL_BOARD: usize = 64;
const MANY_MOVES: usize = 50;
const EXPLORATION: f32 = 0.8;

struct Node<Move> {
    /// The move that leads here, which only the root lacks.
    action: Option<Move>,
    /// Empty until it is expanded.
    children: Range<u32>,
    /// Who chooses among them.
    player: u8,
    visits: u32,
    /// The average result for the player who made the move.
    mean: f32,
    /// The result with best play, and in how many moves.
    proof: Option<(Outcome<u8>, u16)>,
}

impl<Move> Node<Move> {
    fn new(action: Option<Move>, proof: Option<Outcome<u8>>) -> Self {
        Self {
            action,
            children: 0..0,
            player: 0,
            visits: 0,
            mean: 0.0,
            proof: proof.map(|outcome| (outcome, 0)),
        }
    }
}

pub(super) fn choose<E: Searchable>(
    state: &E,
    moves: Vec<E::RawMove>,
    task: &mut Task,
) -> E::RawMove {
    let fallback = moves[0].clone();
    let (mut nodes, mut batch) = (Vec::from([Node::new(None, None)]), Batch::default());
    task.guard(|task| {
        let mut tree = Tree { nodes: &mut nodes, batch: &mut batch, leaves: Vec::new(), task };
        tree.expand(0, state, moves)?;
        tree.prove(0, state.turn());
        while tree.nodes[0].proof.is_none() && !tree.task.spend() {
            tree.descend(state)?;
            let size = LARGEST_BATCH.min(tree.nodes[0].visits as usize / SHARE);
            if tree.batch.ends.len() >= size || tree.task.nodes_left == 0 {
                tree.play_out()?;
            }
        }
        Some(())
    });
    // The visits whose results never came are taken back.
    for &(index, _) in &batch.paths[..batch.end()] {
        let node = &mut nodes[index];
        node.mean *= count(node.visits) / count((node.visits - 1).max(1));
        node.visits -= 1;
    }
    let tree = Tree::<E> { nodes: &mut nodes, batch: &mut batch, leaves: Vec::new(), task };
    tree.best(state.turn()).unwrap_or(fallback)
}

/// How good each of `states` is for the root player, by a few random games.
pub(super) fn appraise<E: Searchable>(states: &[E], root_player: u8, task: &mut Task) -> Vec<i32> {
    const GAMES: usize = 32;
    let (mut scores, mut rng) = (alloc::vec![0; states.len()], task.rng.clone());
    for (index, state) in states.iter().enumerate().cycle().take(GAMES * states.len()) {
        let mut score = |_, _, outcome| {
            scores[index] += (2.0 * reward(or_draw(outcome), root_player)) as i32 - 1;
        };
        let (starts, dice) = (core::slice::from_ref(state), (&mut rng, LONGEST_PLAYOUT));
        if task.spend()
            || E::random_games(starts, dice, &mut || task.is_interrupted(), &mut score).is_none()
        {
            break;
        }
    }
    task.rng = rng;
    scores
}

fn or_draw(outcome: Option<Outcome<u8>>) -> Outcome<u8> {
    outcome.unwrap_or(Outcome::Draw)
}

/// The leaves that wait to be played out.
#[derive(Default)]
struct Batch {
    /// For each in turn, the nodes below the root on the way to it, each with the player who chose it.
    paths: Vec<(usize, u8)>,
    /// Where each of those paths ends.
    ends: Vec<usize>,
}

impl Batch {
    /// Where the path that is under way begins.
    fn end(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

struct Tree<'a, 'b, E: Searchable> {
    nodes: &'a mut Vec<Node<E::RawMove>>,
    batch: &'a mut Batch,
    /// The positions of the batch, and then some to use again.
    leaves: Vec<E>,
    task: &'a mut Task<'b>,
}

impl<E: Searchable> Tree<'_, '_, E> {
    fn children(&self, parent: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[parent].children;
        start as usize..end as usize
    }

    /// Adds the children of `parent`, proving those that end the game. `None` if interrupted.
    fn expand(&mut self, parent: usize, state: &E, moves: Vec<E::RawMove>) -> Option<()> {
        let (start, mut next) = (self.nodes.len() as u32, state.clone());
        self.nodes[parent].player = state.turn();
        for chosen in plausible(state, moves) {
            if self.task.is_interrupted() {
                return None;
            }
            next.clone_from(state);
            next.advance_along([&chosen]);
            let verdict = Verdict::stronger(next.verdict(), self.repetition(&next, 1));
            self.nodes.push(Node::new(Some(chosen), verdict.map(|verdict| verdict.outcome)));
            self.nodes[parent].children = start..self.nodes.len() as u32;
        }
        Some(())
    }

    /// For a state so many moves `beyond` the path.
    fn repetition(&mut self, state: &E, beyond: usize) -> Option<Verdict> {
        state.describe().facts.repetition?;
        self.task.visit(self.batch.paths.len() - self.batch.end() + beyond, state.key());
        self.task.repetition(state, false)
    }

    /// Goes down to a leaf, and adds it to the batch unless its result is known. `None` if interrupted.
    fn descend(&mut self, root: &E) -> Option<()> {
        let (mut leaves, mut node, first) =
            (core::mem::take(&mut self.leaves), 0, self.batch.end());
        match leaves.get_mut(self.batch.ends.len()) {
            Some(leaf) => leaf.clone_from(root),
            None => leaves.push(root.clone()),
        }
        let (state, has_repetition) =
            (&mut leaves[self.batch.ends.len()], root.describe().facts.repetition.is_some());
        while !self.nodes[node].children.is_empty() && self.nodes[node].proof.is_none() {
            let player = self.nodes[node].player;
            node = self.select(node, player);
            self.batch.paths.push((node, player));
            if has_repetition {
                state.advance_along(&self.nodes[node].action);
                self.repetition(state, 0);
            }
        }
        if !has_repetition && self.nodes[node].proof.is_none() {
            state.advance_along(
                self.batch.paths[first..].iter().flat_map(|&(index, _)| &self.nodes[index].action),
            );
        }
        let has_room = self.nodes.len() < MOST_BYTES / (size_of::<Node<E::RawMove>>() * 2);
        if self.nodes[node].proof.is_none() && self.nodes[node].visits > 0 && has_room {
            let mut moves = SmallVec::new();
            state.fill(&mut moves);
            self.task.shuffle(&mut moves);
            self.expand(node, state, moves.to_vec())?;
            self.prove(node, state.turn());
        }
        self.leaves = leaves;

        // Until its result comes a visit counts as a loss, which sends the next one elsewhere.
        self.nodes[0].visits = self.nodes[0].visits.saturating_add(1);
        for depth in (first..self.batch.paths.len()).rev() {
            let (index, player) = self.batch.paths[depth];
            let node = &mut self.nodes[index];
            node.visits = node.visits.saturating_add(1);
            node.mean -= node.mean / count(node.visits);
            if node.proof.is_some() {
                self.prove(if depth > first { self.batch.paths[depth - 1].0 } else { 0 }, player);
            }
        }
        if let Some((outcome, _)) = self.nodes[node].proof {
            credit(self.nodes, &self.batch.paths[first..], outcome);
            self.batch.paths.truncate(first);
        } else {
            self.batch.ends.push(self.batch.paths.len());
        }
        Some(())
    }

    /// Plays a random game from each leaf of the batch. `None` if interrupted.
    fn play_out(&mut self) -> Option<()> {
        let Self { nodes, batch: Batch { paths, ends }, leaves, task } = self;
        let mut rng = task.rng.clone();
        // In the order of the batch, since rounding would otherwise tell the back ends apart.
        let mut outcomes = [Outcome::Draw; LARGEST_BATCH];
        let leaves = &leaves[..ends.len()];
        let large = leaves.first().filter(|leaf| leaf.describe().board.area() > SMALL_BOARD);
        if let Some(rules) = large.and_then(E::alignment) {
            for (leaf, outcome) in leaves.iter().zip(&mut outcomes) {
                *outcome = (!task.is_interrupted()).then(|| rules.play_once(leaf, &mut rng))?;
            }
        } else {
            let mut note = |index, _, outcome| outcomes[index] = or_draw(outcome);
            let dice = (&mut rng, LONGEST_PLAYOUT);
            E::random_games(leaves, dice, &mut || task.is_interrupted(), &mut note)?;
        }
        task.rng = rng;
        let mut first = 0;
        for (end, outcome) in ends.drain(..).zip(outcomes) {
            credit(nodes, &paths[first..end], outcome);
            first = end;
        }
        paths.clear();
        Some(())
    }

    /// The child with the highest upper confidence bound.
    fn select(&self, parent: usize, player: u8) -> usize {
        let curiosity = libm::logf(count(self.nodes[parent].visits.max(2)));
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for index in self.children(parent) {
            let child = &self.nodes[index];
            let bound = match child.proof {
                Some((outcome, _)) => reward(outcome, player),
                None if child.visits == 0 => return index,
                None => child.mean + EXPLORATION * libm::sqrtf(curiosity / count(child.visits)),
            };
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        best
    }

    /// Proves `parent`, where `player` is to move, if a child wins or every child is proved.
    fn prove(&mut self, parent: usize, player: u8) {
        let proofs = || self.children(parent).map(|child| self.nodes[child].proof);
        let best =
            proofs().flatten().max_by(|&a, &b| appeal(a, player).total_cmp(&appeal(b, player)));
        if let Some((outcome, moves)) = best
            && (reward(outcome, player) >= 1.0 || proofs().all(|proof| proof.is_some()))
        {
            self.nodes[parent].proof = Some((outcome, moves.saturating_add(1)));
        }
    }

    fn best(&self, player: u8) -> Option<E::RawMove> {
        let children = || self.nodes[self.children(0)].iter();
        let open = children().filter(|child| child.proof.is_none());
        let open = open.max_by(|a, b| (a.visits.cmp(&b.visits)).then(a.mean.total_cmp(&b.mean)));
        // Among equal proofs, take the one where random play did best: the enemy may yet go wrong.
        let proved = children().filter_map(|child| Some((child, appeal(child.proof?, player))));
        let proved = proved.max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.mean.total_cmp(&b.0.mean)));
        let best = match (open, proved) {
            (Some(open), Some((proved, appeal))) if appeal >= 0.5 && appeal > open.mean => proved,
            (Some(open), _) => open,
            (None, proved) => proved?.0,
        };
        best.action.clone()
    }
}

/// Where a line wins and there is much room, only the placements next to a piece, or else in the
/// middle, are worth the time.
fn plausible<E: Searchable>(state: &E, moves: Vec<E::RawMove>) -> Vec<E::RawMove> {
    let game = state.describe();
    if moves.len() < MANY_MOVES || game.facts.lines == [None; 3] {
        return moves;
    }
    let (board, mut near) = (&game.board, CellMask::default());
    near.set(Cell::new(board.rows / 2, board.columns / 2), true);
    state.each_piece(|cell, _| {
        let around = (-1..=1)
            .flat_map(|down| (-1..=1).filter_map(move |right| board.offset(cell, down, right)));
        around.for_each(|cell| near.set(cell, true));
    });
    let is_near = |chosen: &&E::RawMove| {
        let summary = state.summary(chosen, |_| {});
        summary.mover.is_some() || summary.is_answer || near.has(summary.destination)
    };
    let kept: Vec<E::RawMove> = moves.iter().filter(is_near).cloned().collect();
    if kept.is_empty() { moves } else { kept }
}

fn reward(outcome: Outcome<u8>, player: u8) -> f32 {
    match outcome {
        Outcome::Win(winner) => f32::from(winner == player),
        Outcome::Loss(loser) => f32::from(loser != player),
        _ => 0.5,
    }
}

/// How much `player` likes a proved result: a quick win most, and a quick loss least.
fn appeal((outcome, moves): (Outcome<u8>, u16), player: u8) -> f32 {
    let reward = reward(outcome, player);
    reward + (reward - 0.5) / (1.0 + f32::from(moves))
}

#[expect(clippy::cast_precision_loss, reason = "a count of visits need not be exact")]
fn count(visits: u32) -> f32 {
    visits as f32
}

/// Gives the nodes of a path the result of a visit that they have counted already.
fn credit<Move>(nodes: &mut [Node<Move>], path: &[(usize, u8)], outcome: Outcome<u8>) {
    for &(index, player) in path {
        let node = &mut nodes[index];
        node.mean += reward(outcome, player) / count(node.visits);
    }
}
