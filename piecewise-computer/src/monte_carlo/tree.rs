//! One thread's tree.
//!
//! Where pieces are only placed, a cell is worth about the same whenever it is taken. So a move also
//! learns from every game in which its player came to hold its cell, which is known as RAVE.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use piecewise_runtime::engine::{CellMask, Rng, Searchable, SmallVec, Verdict};
use piecewise_runtime::native::Cells;
use piecewise_runtime::{Cell, Outcome};

use super::playout;
use crate::budget::Budget;

use crate::line::Line;
use crate::team_of;

/// The trees stop growing at about this many bytes.
const MOST_BYTES: usize = 128 << 20;
/// Leaves are played out in batches, which a back end may play side by side. A batch is at most so
/// many, and at most one for each `SHARE` visits so far, so that little is decided without its results.
const LARGEST_BATCH: usize = 128;
const SHARE: usize = 64;
const MANY_MOVES: usize = 50;
/// Without RAVE, and with it.
const EXPLORATION: [f32; 2] = [0.7, 0.22];
/// After about so many visits, a move's own games count as much as those of its cell.
const RAVE_VISITS: f32 = 600.0;

pub struct Node<Move> {
    /// The move that leads here, which only the root lacks.
    pub action: Option<Move>,
    /// Empty until it is expanded.
    children: Range<u32>,
    /// Who chooses among them; and a bit for that player and for each ally.
    player: u8,
    pub team: u8,
    pub visits: u32,
    /// The average result for the player who made the move.
    pub mean: f32,
    /// The result with best play, and in how many moves.
    pub proof: Option<(Outcome<u8>, u16)>,
    /// The bit that the move takes, how many games ended with that player on it, and their sum.
    cell: Option<u16>,
    held: [f32; 2],
}

impl<Move> Node<Move> {
    fn new(action: Option<Move>, proof: Option<Outcome<u8>>) -> Self {
        let proof = proof.map(|outcome| (outcome, 0));
        Self {
            action,
            children: 0..0,
            player: 0,
            team: 0,
            visits: 0,
            mean: 0.0,
            proof,
            cell: None,
            held: [2.0, 1.0],
        }
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

pub struct Tree<E: Searchable> {
    pub root: E,
    pub nodes: Vec<Node<E::RawMove>>,
    most_nodes: usize,
    /// For each leaf that waits to be played out, the nodes below the root on the way to it, each with
    /// the team that chose it.
    paths: Vec<(usize, u8)>,
    /// Where each of those paths ends.
    ends: Vec<usize>,
    /// Their positions, and then some to use again.
    leaves: Vec<E>,
    has_rave: bool,
    line: Line,
    rng: Rng,
}

impl<E: Searchable> Tree<E> {
    pub fn new(root: &E, line: Line, rng: Rng, threads: usize) -> Self {
        let (game, aims) = (root.describe(), root.describe().strategy.aims);
        let keeps_cells =
            !aims.has_movement && !aims.converts && !game.board.gravity && aims.line.is_none();
        Self {
            root: root.for_one_thread(),
            nodes: vec![Node::new(None, None)],
            most_nodes: MOST_BYTES / (size_of::<Node<E::RawMove>>() * 2 * threads),
            paths: Vec::new(),
            ends: Vec::new(),
            leaves: Vec::new(),
            has_rave: keeps_cells
                && game.script.steps.is_empty()
                && (aims.removes || game.script.marks.is_empty()),
            line,
            rng,
        }
    }

    /// Goes on until the root is proved, or `goes_on` says no. `None` if it is interrupted.
    pub fn grow(
        &mut self,
        moves: &[E::RawMove],
        budget: &mut Budget,
        mut goes_on: impl FnMut(&Self, &Budget) -> bool,
    ) -> Option<()> {
        self.expand(0, &self.root.clone(), moves, budget)?;
        let mut descents = 0;
        while self.nodes[0].proof.is_none() && !budget.spend() {
            self.descend(budget)?;
            descents += 1;
            if descents >= LARGEST_BATCH.min(self.nodes[0].visits as usize / SHARE)
                || budget.is_spent()
            {
                descents = 0;
                self.play_out(budget)?;
                goes_on(self, budget).then_some(())?;
            }
        }
        Some(())
    }

    /// Takes back the visits whose results never came.
    pub fn take_back(&mut self) {
        for &(index, _) in &self.paths[..self.waiting()] {
            let node = &mut self.nodes[index];
            node.mean *= count(node.visits) / count((node.visits - 1).max(1));
            node.visits -= 1;
        }
    }

    /// Adds what another tree knows of the first moves.
    pub fn absorb(&mut self, other: &Self) {
        let children = self.nodes[0].children();
        for (own, other) in
            self.nodes[children].iter_mut().zip(&other.nodes[other.nodes[0].children()])
        {
            own.visits = own.visits.saturating_add(other.visits);
            own.mean += (other.mean - own.mean) * count(other.visits) / count(own.visits.max(1));
            own.proof = own.proof.or(other.proof);
        }
    }

    /// Where the path that is under way begins.
    fn waiting(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Adds the children of `parent`, proving those that end the game. `None` if interrupted.
    fn expand(
        &mut self,
        parent: usize,
        state: &E,
        moves: &[E::RawMove],
        budget: &mut Budget,
    ) -> Option<()> {
        let (start, mut next, team) =
            (self.nodes.len() as u32, state.clone(), team_of(state.describe(), state.turn()));
        (self.nodes[parent].player, self.nodes[parent].team) = (state.turn(), team);
        for chosen in plausible(state, moves) {
            if budget.is_interrupted() {
                return None;
            }
            next.clone_from(state);
            next.advance_along([&chosen]);
            let verdict = Verdict::stronger(next.verdict(), self.repetition(&next, 1));
            let cell = state.ends_of(&chosen)[1].filter(|_| self.has_rave).map(|bit| bit as u16);

            self.nodes.push(Node { cell, ..Node::new(Some(chosen), verdict.map(|it| it.outcome)) });
            self.nodes[parent].children = start..self.nodes.len() as u32;
        }

        self.prove(parent);
        Some(())
    }

    /// For a state so many moves `beyond` the path.
    fn repetition(&mut self, state: &E, beyond: usize) -> Option<Verdict> {
        let game = state.describe();
        game.facts.repetition?;
        let standing = (state.owner(), game.facts.perpetual_check.is_some() && state.is_check());
        self.line.visit(self.paths.len() - self.waiting() + beyond, state.key(), standing);
        self.line.repetition(game, false)
    }

    /// Goes down to a leaf, and adds it to the batch unless its result is known. `None` if interrupted.
    fn descend(&mut self, budget: &mut Budget) -> Option<()> {
        let (mut leaves, mut node, first) = (core::mem::take(&mut self.leaves), 0, self.waiting());
        match leaves.get_mut(self.ends.len()) {
            Some(leaf) => leaf.clone_from(&self.root),
            None => leaves.push(self.root.clone()),
        }
        let (state, has_repetition) =
            (&mut leaves[self.ends.len()], self.root.describe().facts.repetition.is_some());
        let mut siblings = 0;
        while !self.nodes[node].children.is_empty() && self.nodes[node].proof.is_none() {
            let team = self.nodes[node].team;
            (siblings, node) = (self.nodes[node].children.len() as u32, self.select(node));
            self.paths.push((node, team));
            if has_repetition {
                state.advance_along(&self.nodes[node].action);
                self.repetition(state, 0);
            }
        }
        if !has_repetition && self.nodes[node].proof.is_none() {
            state.advance_along(
                self.paths[first..].iter().flat_map(|&(index, _)| &self.nodes[index].action),
            );
        }
        // To make every move of a position takes as long as several random games.
        let is_ripe = self.nodes[node].visits > siblings / 12;
        if self.nodes[node].proof.is_none() && is_ripe && self.nodes.len() < self.most_nodes {
            let mut moves = SmallVec::new();
            state.fill(&mut moves);
            self.rng.shuffle(&mut moves);
            self.expand(node, state, &moves, budget)?;
        }
        self.leaves = leaves;

        // Until its result comes a visit counts as a loss, which sends the next one elsewhere.
        self.nodes[0].visits = self.nodes[0].visits.saturating_add(1);
        for depth in (first..self.paths.len()).rev() {
            let node = &mut self.nodes[self.paths[depth].0];
            node.visits = node.visits.saturating_add(1);
            node.mean -= node.mean / count(node.visits);
            if node.proof.is_some() {
                self.prove(if depth > first { self.paths[depth - 1].0 } else { 0 });
            }
        }
        if let Some((outcome, _)) = self.nodes[node].proof {
            self.credit(first..self.paths.len(), outcome, &[]);
            self.paths.truncate(first);
        } else {
            self.ends.push(self.paths.len());
        }
        Some(())
    }

    /// Plays a random game from each leaf of the batch. `None` if interrupted.
    fn play_out(&mut self, budget: &mut Budget) -> Option<()> {
        let players = if self.has_rave { self.root.describe().players.len() } else { 0 };
        // In the order of the batch, since rounding would otherwise tell the back ends apart.
        let mut outcomes = [Outcome::Draw; LARGEST_BATCH];
        let mut holdings = vec![E::RawCells::NONE; players * self.ends.len()];
        playout::play(
            &self.leaves[..self.ends.len()],
            &mut self.rng,
            budget,
            |index, end, outcome| {
                outcomes[index] = outcome;
                for (player, cells) in (0..).zip(&mut holdings[index * players..][..players]) {
                    *cells = end.map_or(Cells::NONE, |end| end.bits_of_player(player));
                }
            },
        )?;
        let mut first = 0;
        for (index, &outcome) in outcomes[..self.ends.len()].iter().enumerate() {
            self.credit(first..self.ends[index], outcome, &holdings[index * players..][..players]);
            first = self.ends[index];
        }
        self.ends.clear();
        self.paths.clear();
        Some(())
    }

    /// Gives the nodes of a path the result of a visit that they have counted already. `holdings` are
    /// each player's cells at the end of the game.
    fn credit(&mut self, path: Range<usize>, outcome: Outcome<u8>, holdings: &[E::RawCells]) {
        let mut parent = 0;
        for &(index, team) in &self.paths[path] {
            let (reward, node) = (reward(outcome, team), &mut self.nodes[index]);
            node.mean += reward / count(node.visits);
            if let Some(cells) = holdings.get(usize::from(self.nodes[parent].player)) {
                let children = self.nodes[parent].children();
                for child in &mut self.nodes[children] {
                    let is_held = f32::from(child.cell.is_some_and(|bit| cells.has(bit.into())));
                    child.held = [child.held[0] + is_held, child.held[1] + is_held * reward];
                }
            }
            parent = index;
        }
    }

    /// The child with the highest upper confidence bound.
    fn select(&self, parent: usize) -> usize {
        let parent = &self.nodes[parent];
        let curiosity = EXPLORATION[usize::from(self.has_rave)]
            * libm::sqrtf(libm::logf(count(parent.visits.max(2))));
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (index, child) in parent.children().zip(&self.nodes[parent.children()]) {
            let (visits, [games, points]) = (count(child.visits), child.held);

            let bound = match child.proof {
                Some((outcome, _)) => reward(outcome, parent.team),
                None if self.has_rave => {
                    let trust = games / (games + visits + games * visits / RAVE_VISITS);
                    child.mean
                        + trust * (points / games - child.mean)
                        + curiosity / libm::sqrtf(visits + 1.0)
                }
                None if child.visits == 0 => return index,
                None => child.mean + curiosity / libm::sqrtf(visits),
            };
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        best
    }

    /// Proves `parent` if a child wins or every child is proved.
    fn prove(&mut self, parent: usize) {
        let team = self.nodes[parent].team;
        let proofs = || self.nodes[self.nodes[parent].children()].iter().map(|child| child.proof);
        let best = proofs().flatten().max_by(|&a, &b| appeal(a, team).total_cmp(&appeal(b, team)));
        if let Some((outcome, moves)) = best
            && (reward(outcome, team) >= 1.0 || proofs().all(|proof| proof.is_some()))
        {
            self.nodes[parent].proof = Some((outcome, moves.saturating_add(1)));
        }
    }

    /// The children of `parent`, from the one that its player should choose.
    pub fn ranking(&self, parent: usize) -> impl Iterator<Item = usize> + use<E> {
        let (team, children) = (self.nodes[parent].team, self.nodes[parent].children());
        let open = self.nodes[children.clone()].iter().filter(|child| child.proof.is_none());
        let hope = open.max_by_key(|child| child.visits).map_or(0.0, |child| child.mean);
        // Among equal proofs, take the one where random play did best: the enemy may yet go wrong.
        let merit = |child: &Node<E::RawMove>| match child.proof.map(|proof| appeal(proof, team)) {
            Some(appeal) => {
                [if appeal >= 0.5 && appeal > hope { 2.0 } else { 0.0 }, appeal, child.mean]
            }
            None => [1.0, count(child.visits), child.mean],
        };
        let mut ranking: Vec<usize> = children.collect();
        ranking.sort_by_cached_key(|&index| {
            core::cmp::Reverse(merit(&self.nodes[index]).map(|it| (f64::from(it) * 1e7) as i64))
        });
        ranking.into_iter()
    }
}

/// Where a line wins and there is much room, only the placements next to a piece, or else in the
/// middle, are worth the time.
fn plausible<E: Searchable>(state: &E, moves: &[E::RawMove]) -> Vec<E::RawMove> {
    let game = state.describe();
    if moves.len() < MANY_MOVES || game.facts.lines == [None; 3] {
        return moves.into();
    }
    let (board, mut near) = (&game.board, CellMask::default());
    near.set(Cell::new(board.rows / 2, board.columns / 2), true);
    state.each_piece(|cell, _| board.neighbours(cell).for_each(|cell| near.set(cell, true)));
    let is_near = |chosen: &&E::RawMove| {
        let summary = state.summary(chosen, |_| {});
        summary.mover.is_some() || summary.is_answer || near.has(summary.destination)
    };
    let kept: Vec<E::RawMove> = moves.iter().filter(is_near).cloned().collect();
    if kept.is_empty() { moves.into() } else { kept }
}

/// The share of the points that an outcome gives a team.
pub fn reward(outcome: Outcome<u8>, team: u8) -> f32 {
    match outcome {
        Outcome::Win(winner) => f32::from(team >> winner & 1),
        Outcome::Loss(loser) => f32::from(!team >> loser & 1),
        _ => 0.5,
    }
}

/// How much `team` likes a proved result: a quick win most, and a quick loss least.
fn appeal((outcome, moves): (Outcome<u8>, u16), team: u8) -> f32 {
    let reward = reward(outcome, team);
    reward + (reward - 0.5) / (1.0 + f32::from(moves))
}

#[expect(clippy::cast_precision_loss, reason = "a count of visits need not be exact")]
fn count(visits: u32) -> f32 {
    visits as f32
}
