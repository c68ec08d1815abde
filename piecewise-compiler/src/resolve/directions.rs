//! The displacements that a leg's symbols stand for, among squares and among hexagons.
//!
//! Hexagons lie in files. Their displacements count cells along the file, and along the line that
//! rises to the right.

use piecewise_runtime::Board;

use crate::rules::{Offset, Way};
use crate::syntax::notation::Leg;

const fn offset(ahead: i8, aside: i8) -> Offset {
    Offset { ahead, aside }
}

/// The steps across an edge, in order round the cell.
fn edges(board: &Board) -> &'static [Offset] {
    const SQUARE: [Offset; 4] = [offset(1, 0), offset(0, 1), offset(-1, 0), offset(0, -1)];
    const HEXAGON: [Offset; 6] =
        [offset(1, 0), offset(0, 1), offset(-1, 1), offset(-1, 0), offset(0, -1), offset(1, -1)];
    if board.is_hexagonal { &HEXAGON } else { &SQUARE }
}

/// Each step across an edge, with the next one round the cell.
fn corners(board: &Board) -> impl Iterator<Item = [Offset; 2]> {
    let edges = edges(board);
    (0..edges.len()).map(move |index| [edges[index], edges[(index + 1) % edges.len()]])
}

/// How many steps from one touching cell to the next a displacement takes.
pub fn steps_apart(board: &Board, offset: Offset) -> i8 {
    let third = if board.is_hexagonal { (offset.ahead + offset.aside).abs() } else { 0 };
    offset.length().max(third)
}

fn is_selected(board: &Board, written: &Leg, offset: Offset) -> bool {
    let selectors = [written.retreats, written.sideways, written.advances];
    let gain =
        2 * i32::from(offset.ahead) + i32::from(offset.aside) * i32::from(board.is_hexagonal);
    (selectors == [false; 3] || selectors[(gain.signum() + 1).unsigned_abs() as usize])
        && !(written.is_aslant && offset.aside == 0)
        && written.is_rightward.is_none_or(|right| offset.aside != 0 && (offset.aside > 0) == right)
        && written.is_narrow.is_none_or(|narrow| {
            let across = 2 * i32::from(offset.aside).abs();
            gain.abs() != across && (gain.abs() > across) == narrow
        })
}

/// The single steps that a straight leg is made of.
pub fn units(board: &Board, written: &Leg) -> Vec<Offset> {
    let is_bare = !written.orthogonal && !written.diagonal;
    // Three edges of a hexagon face ahead, and `>` alone means only the middle one.
    let keeps_to_file = board.is_hexagonal && is_bare && (written.advances || written.retreats);
    let orthogonal = (edges(board).iter().copied())
        .filter(|unit| (written.orthogonal || is_bare) && (!keeps_to_file || unit.aside == 0));
    let diagonal = corners(board).map(|[a, b]| a.plus(b)).filter(|_| written.diagonal);
    let mut units: Vec<Offset> =
        orthogonal.chain(diagonal).filter(|&unit| is_selected(board, written, unit)).collect();
    units.sort();
    units
}

/// So many steps in a straight line.
pub fn straight(unit: Offset, distance: i8) -> Way {
    let route = (1..distance).map(|steps| unit.times(steps)).collect();
    Way { offset: unit.times(distance), routes: vec![route] }
}

/// `first` cells across edges, then `second` after the least turn to either side.
pub fn bent(board: &Board, written: &Leg, [first, second]: [i8; 2], leaps: bool) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    let mut turns: Vec<[Offset; 2]> = corners(board).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    turns.sort_by_key(|[out, _]| out.ahead == 0);
    for [out, on] in turns {
        let (corner, offset) = (out.times(first), out.times(first).plus(on.times(second)));
        let route = (1..=first)
            .map(|steps| out.times(steps))
            .chain((1..second).map(|steps| corner.plus(on.times(steps))));
        match ways.iter_mut().find(|way| way.offset == offset) {
            _ if !is_selected(board, written, offset) => {}
            Some(_) if leaps => {}
            Some(way) => way.routes.push(route.collect()),
            None if leaps => ways.push(Way::direct(offset)),
            None => ways.push(Way { offset, routes: vec![route.collect()] }),
        }
    }
    ways.sort();
    ways
}
