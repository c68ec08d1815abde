//! The routes of one piece's moves, recovered from the legs that a back end tried.
//!
//! A move is only its outcome, but people write and click the cells on the way. There can be far
//! more routes than moves, so they are never listed to be searched. They are kept as a graph of
//! stops, which costs what finding the moves did, and text or clicks are followed through it.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasherDefault, Hash, Hasher};

use smallvec::SmallVec;

use crate::board::Cell;
use crate::mixer::HashedSet;
use crate::moves::MoveDetails;

const MAX_ROUTES: usize = 1000;

/// A point in a chain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Stop {
    pub cell: Cell,
    /// The type that the piece has here.
    pub piece: u8,
    /// The victims so far, in reading order.
    pub removed: Vec<Cell>,
}

/// A word at a time, since a long chain has many victims and a piece can have many chains.
impl Hash for Stop {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let packed =
            |word: u64, cell: &Cell| word << 10 | u64::from(cell.row) << 5 | u64::from(cell.column);
        hasher.write_u64(packed(self.piece.into(), &self.cell));
        self.removed.chunks(6).for_each(|cells| hasher.write_u64(cells.iter().fold(1, packed)));
    }
}

/// One leg of a chain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Hop {
    pub from: Stop,
    pub to: Stop,
}

type Stops = HashedSet<Stop>;

/// A stop, with the legs that lie on the shortest routes.
struct Node {
    cell: Cell,
    legs: usize,
    /// The node before it on the first route that leads here.
    parent: usize,
    next: SmallVec<[usize; 2]>,
    /// The moves that end here.
    moves: SmallVec<[usize; 2]>,
}

/// The routes with the fewest legs. A move goes by the index that it was given with.
#[doc(hidden)]
pub struct Routes {
    origin: Cell,
    /// In order of legs, so that the start comes first and every leg leads to a later node.
    nodes: Vec<Node>,
    /// Each move with the first node that it ends at, by index.
    ends: Vec<(usize, usize)>,
    /// The destination of each move that no legs account for, and which so goes straight there.
    straight: Vec<(Cell, usize)>,
}

impl Routes {
    /// `moves` all start on `origin`.
    pub fn new<'a>(
        origin: Cell,
        hops: Vec<Hop>,
        moves: impl IntoIterator<Item = (usize, &'a MoveDetails)>,
    ) -> Self {
        let (stops, legs) = numbered(hops);
        let start = stops.iter().position(|stop| stop.cell == origin && stop.removed.is_empty());
        let (nodes, node_of) = breadth_first(&stops, &legs, start);
        let mut routes = Self { origin, nodes, ends: Vec::new(), straight: Vec::new() };

        let types = distinct(stops.iter().map(|stop| stop.piece).collect());
        for (index, chosen) in moves {
            let arriving_as = |&piece: &u8| {
                // No leg takes the piece that makes it, though an effect can.
                let removed =
                    chosen.removed.iter().copied().filter(|&cell| cell != origin).collect();
                let stop = Stop { cell: chosen.destination, piece, removed };
                node_of[stops.get_index_of(&stop)?]
            };
            // A piece that promotes only once it has stopped arrives as its old type.
            let ends = match arriving_as(&chosen.piece) {
                _ if chosen.partner.is_some() => Vec::new(),
                Some(end) => vec![end],
                None => types.iter().filter_map(arriving_as).collect(),
            };
            routes.add(index, chosen.destination, &ends);
        }
        routes.ends.sort_unstable();
        routes.straight.sort_unstable();
        routes.prune();
        routes
    }

    fn add(&mut self, index: usize, destination: Cell, ends: &[usize]) {
        let Some(&first) = ends.iter().min().filter(|&&end| self.way_to(end).len() > 1) else {
            return self.straight.push((destination, index));
        };
        self.ends.push((index, first));
        for &end in ends {
            if self.nodes[end].legs == self.nodes[first].legs {
                self.nodes[end].moves.push(index);
            }
        }
    }

    /// Drops the legs that lead to no move.
    fn prune(&mut self) {
        for node in (0..self.nodes.len()).rev() {
            let mut next = core::mem::take(&mut self.nodes[node].next);
            next.retain(|&mut to| {
                !self.nodes[to].next.is_empty() || !self.nodes[to].moves.is_empty()
            });
            self.nodes[node].next = next;
        }
    }

    fn way_to(&self, end: usize) -> Vec<Cell> {
        let back = |&node: &usize| (node > 0).then(|| self.nodes[node].parent);
        let nodes = core::iter::successors(Some(end), back);
        let mut route: Vec<Cell> = nodes.map(|node| self.nodes[node].cell).collect();
        route.reverse();
        // A strike is a leg that goes nowhere.
        route.dedup();
        route
    }

    /// One route of a move, which ends on `destination`.
    pub fn first(&self, index: usize, destination: Cell) -> Vec<Cell> {
        match self.ends.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(found) => self.way_to(self.ends[found].1),
            Err(_) => vec![self.origin, destination],
        }
    }

    /// The routes of all the moves, in order.
    pub fn all(&self) -> Vec<Vec<Cell>> {
        let mut routes: Vec<_> =
            self.straight.iter().map(|&(end, _)| vec![self.origin, end]).collect();
        if !self.ends.is_empty() {
            self.extend(0, &mut Vec::new(), &mut routes);
        }
        routes.retain(|route| route.len() > 1);
        routes.sort();
        routes.dedup();
        routes
    }

    fn extend(&self, node: usize, route: &mut Vec<Cell>, routes: &mut Vec<Vec<Cell>>) {
        let Node { cell, next, moves, .. } = &self.nodes[node];
        route.push(*cell);
        if !moves.is_empty() {
            let mut whole = route.clone();
            whole.dedup();
            routes.push(whole);
        }
        for &next in next {
            if routes.len() < MAX_ROUTES {
                self.extend(next, route, routes);
            }
        }
        route.pop();
    }

    /// Where a piece can be that has stood on `stops`.
    fn after(&self, stops: &[Cell]) -> Vec<usize> {
        let onto = |node: usize, cell: Cell| {
            self.nodes[node].next.iter().copied().filter(move |&to| self.nodes[to].cell == cell)
        };
        let mut reached: Vec<usize> = (!self.nodes.is_empty()).then_some(0).into_iter().collect();
        for (index, &cell) in stops.iter().enumerate() {
            if index > 0 {
                reached.retain(|_| cell != stops[index - 1]);
                reached = reached.iter().flat_map(|&node| onto(node, cell)).collect();
            }
            // It may strike there, any number of times.
            let mut struck = core::mem::take(&mut reached);
            while !struck.is_empty() {
                struck = distinct(struck);
                reached.extend(&struck);
                struck = struck.iter().flat_map(|&node| onto(node, cell)).collect();
            }
        }
        reached
    }

    /// The straight moves whose route begins with `stops`.
    fn straight_from(&self, stops: &[Cell]) -> &[(Cell, usize)] {
        match *stops {
            [_] => &self.straight,
            [_, end] => {
                let rest = &self.straight[self.straight.partition_point(|&(cell, _)| cell < end)..];
                &rest[..rest.partition_point(|&(cell, _)| cell == end)]
            }
            _ => &[],
        }
    }

    /// The moves that have just this route. One cell is the route of those that stay on it.
    pub fn exactly(&self, stops: &[Cell]) -> Vec<usize> {
        let last = stops[stops.len() - 1];
        let straight = self.straight_from(stops).iter().filter(|&&(end, _)| end == last);
        let walked = self.after(stops).into_iter().flat_map(|node| &self.nodes[node].moves);
        distinct(straight.map(|(_, index)| index).chain(walked).copied().collect())
    }

    /// Where a piece that has stood on `stops` can land next.
    pub fn next_stops(&self, stops: &[Cell]) -> Vec<Cell> {
        let nodes = self.after(stops).into_iter().flat_map(|node| &self.nodes[node].next);
        let walked = nodes.map(|&to| self.nodes[to].cell).filter(|cell| Some(cell) != stops.last());
        let straight = self.straight.iter().take_while(|_| stops.len() == 1).map(|&(end, _)| end);
        distinct(walked.chain(straight).collect())
    }

    /// The moves with a route that begins with `stops`.
    pub fn beginning(&self, stops: &[Cell]) -> Vec<usize> {
        let mut moves: Vec<_> = self.straight_from(stops).iter().map(|&(_, index)| index).collect();
        let (mut waiting, mut is_seen) = (self.after(stops), vec![false; self.nodes.len()]);
        while let Some(node) = waiting.pop() {
            if !core::mem::replace(&mut is_seen[node], true) {
                moves.extend(&self.nodes[node].moves);
                waiting.extend(&self.nodes[node].next);
            }
        }
        distinct(moves)
    }

    /// The moves with a route that is `stops` with more cells in the middle.
    pub fn through(&self, stops: &[Cell]) -> Vec<usize> {
        // For each node, the most of `stops` that any route to it has passed.
        let (mut passed, mut moves) = (vec![1; self.nodes.len()], Vec::new());
        for (index, node) in self.nodes.iter().enumerate() {
            let so_far = passed[index];
            if so_far == stops.len() && stops.last() == Some(&node.cell) {
                moves.extend(&node.moves);
            }
            for &to in &node.next {
                let cell = self.nodes[to].cell;
                let is_next = cell != node.cell && stops.get(so_far) == Some(&cell);
                passed[to] = passed[to].max(so_far + usize::from(is_next));
            }
        }
        distinct(moves)
    }
}

/// The stops, and each leg as a pair of their indices. One stop's legs are together, in order.
fn numbered(hops: Vec<Hop>) -> (Stops, Vec<(usize, usize)>) {
    let mut stops = Stops::with_capacity_and_hasher(hops.len(), BuildHasherDefault::new());
    let number = |Hop { from, to }| (stops.insert_full(from).0, stops.insert_full(to).0);
    let mut legs: Vec<(usize, usize)> = hops.into_iter().map(number).collect();
    legs.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| stops[a.1].cmp(&stops[b.1])));
    legs.dedup();
    (stops, legs)
}

/// The nodes that can be reached from `start`, and which of them each stop is.
fn breadth_first(
    stops: &Stops,
    legs: &[(usize, usize)],
    start: Option<usize>,
) -> (Vec<Node>, Vec<Option<usize>>) {
    let new_node = |stop: usize, legs, parent| Node {
        cell: stops[stop].cell,
        legs,
        parent,
        next: SmallVec::new(),
        moves: SmallVec::new(),
    };
    let (mut nodes, mut node_of) = (Vec::new(), vec![None; stops.len()]);
    let mut queue = Vec::new();
    if let Some(start) = start {
        node_of[start] = Some(0);
        nodes.push(new_node(start, 0, 0));
        queue.push(start);
    }
    let mut node = 0;
    while let Some(&stop) = queue.get(node) {
        let (first, further) = (legs.partition_point(|leg| leg.0 < stop), nodes[node].legs + 1);
        for &(_, to) in legs[first..].iter().take_while(|leg| leg.0 == stop) {
            let next = *node_of[to].get_or_insert_with(|| {
                queue.push(to);
                nodes.push(new_node(to, further, node));
                nodes.len() - 1
            });
            if nodes[next].legs == further {
                nodes[node].next.push(next);
            }
        }
        node += 1;
    }
    (nodes, node_of)
}

fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
