//! Tables of where a piece goes from each cell, made from its strokes.

use alloc::vec::Vec;

use piecewise_runtime::facts::{Gait, Stroke};
use piecewise_runtime::native::Cells;
use piecewise_runtime::{Cell, Description};

use super::Grid;

/// Where a piece can move without taking, and where it could take.
#[derive(Clone, Copy)]
pub struct Landings<C> {
    pub quiet: C,
    pub takes: C,
}

/// Landings that depend on other pieces.
#[derive(Clone, Copy)]
pub struct Line<C> {
    /// Its cells at lower and at higher bits. For a lame leap, both are the cell that must be empty.
    pub halves: [C; 2],
    pub landings: Landings<C>,
    pub gait: Gait,
}

/// One type of piece of one player.
pub struct Reach<C> {
    /// For each bit, its leaps and the span of its lines.
    cells: Vec<(Landings<C>, [u32; 2])>,
    lines: Vec<Line<C>>,
}

impl<C: Cells> Landings<C> {
    pub const NONE: Self = Self { quiet: C::NONE, takes: C::NONE };

    #[inline(always)]
    pub fn add(&mut self, other: Self, among: C) {
        self.quiet |= other.quiet & among;
        self.takes |= other.takes & among;
    }
}

impl<C: Cells> Reach<C> {
    /// With `is_reversed`, it tells instead from where the piece could come.
    pub fn new(
        game: &Description,
        grid: &Grid,
        player: u8,
        strokes: &[Stroke],
        is_reversed: bool,
    ) -> Self {
        let (mut cells, mut lines, mut axes) = (Vec::new(), Vec::<Line<C>>::new(), Vec::new());
        for (bit, cell) in (0..).zip(&grid.cells) {
            let (mut leaps, first) = (Landings::NONE, lines.len());
            axes.clear();
            for (stroke, &cell) in
                strokes.iter().flat_map(|stroke| cell.iter().map(move |cell| (stroke, cell)))
            {
                let Some((axis, mut line)) =
                    line_of::<C>(game, grid, (player, stroke), cell, is_reversed)
                else {
                    continue;
                };
                if stroke.gait == Gait::Rides && stroke.repeats.1 == 1 {
                    leaps.add(line.landings, !C::NONE);
                    continue;
                } else if !matches!(stroke.gait, Gait::Lame(_)) && line.halves[0].lowest() > bit {
                    line.halves = [C::NONE, line.halves[0]];
                }
                if let Some(index) = axes.iter().position(|&known| known == axis) {
                    let known = &mut lines[first + index];
                    known.halves = [0, 1].map(|half| known.halves[half] | line.halves[half]);
                    known.landings.add(line.landings, !C::NONE);
                } else {
                    axes.push(axis);
                    lines.push(line);
                }
            }
            cells.push((leaps, [first, lines.len()].map(|index| index as u32)));
        }
        Self { cells, lines }
    }

    #[inline(always)]
    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    #[inline(always)]
    pub fn leaps(&self, bit: u32) -> Landings<C> {
        self.cells[bit as usize].0
    }

    #[inline(always)]
    pub fn lines(&self, bit: u32) -> &[Line<C>] {
        let [first, end] = self.cells[bit as usize].1;
        &self.lines[first as usize..end as usize]
    }

    #[inline(always)]
    pub fn from(&self, bit: u32, occupied: C) -> Landings<C> {
        let mut found = self.leaps(bit);
        for &Line { halves: [below, above], landings, gait } in self.lines(bit) {
            let reached = if gait == Gait::Rides {
                occupied.ride(below, above)
            } else if let Gait::Lame(_) = gait {
                (!C::NONE).when(!(below & occupied).any())
            } else {
                let beyond = !occupied.ride(below, above);
                let stops = if gait == Gait::Hops { beyond } else { beyond & occupied };
                stops.ride(below, above) & beyond
            };
            found.add(landings, reached);
        }
        found
    }
}

/// What strokes that share a line have in common: a gait, and a direction or the cell that must be empty.
type Axis = (Gait, [i8; 2]);

/// One stroke from one cell, with all its cells in the first half.
fn line_of<C: Cells>(
    game: &Description,
    grid: &Grid,
    (player, stroke): (u8, &Stroke),
    cell: Cell,
    is_reversed: bool,
) -> Option<(Axis, Line<C>)> {
    let (facing, sign) = (game.facing(player), if is_reversed { -1 } else { 1 });
    let step = facing.turn(stroke.step).map(|by| by * sign);
    let [mut starts, mut ends] = stroke.ends.map(|region| game.strategy.region(region, player));
    if is_reversed {
        (starts, ends) = (ends, starts);
    }
    if !starts.has(cell) || is_reversed && stroke.gait == Gait::Hops {
        return None;
    }
    let most = if let Gait::Lame(_) = stroke.gait { 1 } else { stroke.repeats.1 };
    // Bits do not rise steadily round joined edges, so a ride stops there.
    let board = if most == 1 { game.board } else { game.board.flat() };
    let (mut passed, mut landed, mut last) = (C::NONE, C::NONE, cell);
    for (times, next) in (1..=most).zip(board.ray(cell, step)) {
        let only = C::only(grid.bit(&board, next));
        (passed, last) = (passed | only, next);
        landed |= only.when(times >= stroke.repeats.0 && ends.has(next));
    }
    let landings =
        Landings { quiet: landed.when(stroke.is_quiet), takes: landed.when(stroke.captures) };
    if !landed.any() {
        None
    } else if let Gait::Lame(gate) = stroke.gait {
        let gate = board.step(if is_reversed { last } else { cell }, facing.turn(gate))?;
        let line =
            Line { halves: [C::only(grid.bit(&board, gate)); 2], landings, gait: stroke.gait };
        Some(((Gait::Lame([0, 0]), [gate.row as i8, gate.column as i8]), line))
    } else {
        let axis = step.max(step.map(|by| -by));
        Some(((stroke.gait, axis), Line { halves: [passed, C::NONE], landings, gait: stroke.gait }))
    }
}
