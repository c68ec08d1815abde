//! Recovers the routes of a move from the legs that a back end tried.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, MoveDetails};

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

/// One leg of a chain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Hop {
    pub from: Stop,
    pub to: Stop,
}

/// The routes with the fewest legs that make `chosen`, in order. There is always at least one.
pub(crate) fn find(chosen: &MoveDetails, hops: &[Hop]) -> Vec<Vec<Cell>> {
    let Some(origin) = chosen.origin else {
        return vec![chosen.destination().into_iter().collect()];
    };
    if chosen.partner.is_some() {
        return vec![vec![origin, chosen.destination]];
    }
    let mut hops: Vec<&Hop> = hops.iter().filter(|hop| could_lead_to(&hop.to, chosen)).collect();
    hops.sort_by(|a, b| (&a.to, &a.from).cmp(&(&b.to, &b.from)));
    hops.dedup();
    let legs_left = legs_to_the_end(chosen, &hops);
    hops.sort();

    let mut routes = Vec::new();
    let start = legs_left
        .iter()
        .filter(|(stop, _)| stop.cell == origin && stop.removed.is_empty())
        .min_by_key(|&(_, legs)| legs);
    if let Some((start, _)) = start {
        extend(start, &hops, &legs_left, &mut Vec::new(), &mut routes);
    }
    routes.retain(|route| route.len() > 1);
    routes.sort();
    routes.dedup();
    if routes.is_empty() {
        return vec![vec![origin, chosen.destination]];
    }
    routes
}

fn could_lead_to(stop: &Stop, chosen: &MoveDetails) -> bool {
    stop.removed.iter().all(|cell| chosen.removed.contains(cell))
}

/// Searches backwards from the end of the move. `hops` is sorted by where each leads.
fn legs_to_the_end<'a>(chosen: &MoveDetails, hops: &[&'a Hop]) -> BTreeMap<&'a Stop, usize> {
    let mut ends: Vec<&Stop> = (hops.iter().map(|hop| &hop.to))
        .filter(|stop| stop.cell == chosen.destination && stop.removed == chosen.removed)
        .collect();
    // A piece that promotes only once it has stopped arrives as its old type.
    if ends.iter().any(|stop| stop.piece == chosen.piece) {
        ends.retain(|stop| stop.piece == chosen.piece);
    }
    let mut legs_left: BTreeMap<_, _> = ends.iter().map(|&stop| (stop, 0)).collect();
    let mut queue = VecDeque::from(ends);
    while let Some(stop) = queue.pop_front() {
        let legs = legs_left[stop] + 1;
        let first = hops.partition_point(|hop| hop.to < *stop);
        for hop in hops[first..].iter().take_while(|hop| hop.to == *stop) {
            legs_left.entry(&hop.from).or_insert_with(|| {
                queue.push_back(&hop.from);
                legs
            });
        }
    }
    legs_left
}

/// Adds every shortest way on from `stop`. `hops` is sorted by where each starts.
fn extend(
    stop: &Stop,
    hops: &[&Hop],
    legs_left: &BTreeMap<&Stop, usize>,
    route: &mut Vec<Cell>,
    routes: &mut Vec<Vec<Cell>>,
) {
    route.push(stop.cell);
    if let Some(fewer) = legs_left[stop].checked_sub(1) {
        let first = hops.partition_point(|hop| hop.from < *stop);
        for hop in hops[first..].iter().take_while(|hop| hop.from == *stop) {
            if routes.len() < MAX_ROUTES && legs_left.get(&hop.to) == Some(&fewer) {
                extend(&hop.to, hops, legs_left, route, routes);
            }
        }
    } else {
        // A strike is a leg that goes nowhere.
        let mut route = route.clone();
        route.dedup();
        routes.push(route);
    }
    route.pop();
}
