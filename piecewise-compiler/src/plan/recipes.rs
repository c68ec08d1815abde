//! Says what each table holds, so that one which many rules read is worked out only once.

use std::rc::Rc;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::KING_STEPS;
use piecewise_runtime::native::Cells as _;

use super::{Capture, Gate, Layout, Line, Ray, Step};
use crate::budget::spend;
use crate::program::Bits;
use crate::rules::Links;

/// Some rays, each with whether it takes a ward directly and not by a blast.
pub type Footprint = Rc<[(Ray, bool)]>;

/// A table of sets, with one for each bit unless it says otherwise.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recipe {
    /// For each bit, a set for each group of lines: where they lead past a gate on an empty board.
    Landings(Gate, Vec<Vec<Line>>),
    /// Where lines lead on an empty board, but only from the cells of a region.
    Within(Bits, Vec<Line>),
    /// The cells at some displacements.
    Offsets(Vec<Step>),
    /// For each bit, the empty set and then the cells beyond it in each of eight directions.
    Beyond,
    /// The cells on one side, inclusive: above, below, to the left or to the right.
    Half(u8),
    /// These very sets.
    Sets(Vec<Bits>),
    /// The cells that are linked to it.
    Links(Links),
    /// One of the [`stretches`] of a line.
    Stretch(Line, usize),
    /// Where a piece could take a ward on this cell from.
    Origins(Footprint),
    /// The cells whose contents bear on the rays of a piece on this cell.
    Touched(Footprint),
    /// The cells whose contents bear on a ray to a ward on this cell.
    Approaches(Footprint),
}

impl Recipe {
    /// How many lines, displacements or cells it names.
    pub fn size(&self) -> usize {
        match self {
            Self::Landings(gate, groups) => {
                gate.cells().count() + groups.iter().map(Vec::len).sum::<usize>()
            }
            Self::Within(_, lines) => lines.len(),
            Self::Offsets(steps) => steps.len(),
            Self::Sets(sets) => sets.len(),
            Self::Links(_) | Self::Stretch(..) => 30,
            Self::Beyond | Self::Half(_) => KING_STEPS.len(),
            Self::Origins(rays) | Self::Touched(rays) | Self::Approaches(rays) => {
                rays.iter().map(|(ray, _)| 4 + ray.gate.cells().count()).sum()
            }
        }
    }

    pub fn table(&self, layout: &Layout) -> Vec<Bits> {
        if let Self::Sets(sets) = self {
            return sets.clone();
        }
        let (board, width) = (&layout.board, layout.width() as usize);
        let sets_for_a_bit = match self {
            Self::Landings(_, groups) => groups.len(),
            Self::Beyond => 9,
            _ => 1,
        };
        spend(layout.cells.len() * (1 + self.size()));
        let mut table = vec![Bits::NONE; width * sets_for_a_bit];
        let follow = |set: &mut Bits, start: Cell, lines: &[Line]| {
            for &line in lines {
                layout.add(set, layout.landings(start, line));
            }
        };
        for &cell in &layout.cells {
            let bit = layout.bit(cell);
            let sets = &mut table[bit as usize * sets_for_a_bit..];
            match self {
                Self::Landings(gate, groups) => {
                    let Some(start) = gate.opens(board, cell) else { continue };
                    sets.iter_mut().zip(groups).for_each(|(set, lines)| follow(set, start, lines));
                }
                Self::Within(region, lines) if region.has(bit) => follow(&mut sets[0], cell, lines),
                Self::Within(..) | Self::Sets(_) => {}
                Self::Links(links) => sets[0] = layout.of_mask(&links.of(board, cell)),
                &Self::Stretch(line, index) => {
                    sets[0] =
                        stretches(layout, cell, line).get(index).copied().unwrap_or(Bits::NONE);
                }
                Self::Offsets(steps) => {
                    layout.add(&mut sets[0], steps.iter().filter_map(|&it| board.step(cell, it)));
                }
                Self::Beyond => {
                    for (set, step) in sets[1..].iter_mut().zip(KING_STEPS) {
                        layout.add(set, beyond(layout, cell, step));
                    }
                }
                Self::Half(side) => {
                    let Cell { row, column } = cell;
                    sets[0] = layout.set(|it| match side {
                        0 => it.row <= row,
                        1 => it.row >= row,
                        2 => it.column <= column,
                        _ => it.column >= column,
                    });
                }
                Self::Origins(rays) | Self::Touched(rays) | Self::Approaches(rays) => {
                    for (ray, is_direct) in rays.iter() {
                        if *is_direct || matches!(self, Self::Touched(_)) {
                            self.add_ray(layout, &mut table, cell, ray);
                        }
                    }
                }
            }
        }
        table
    }

    /// Adds what one ray of a threat gives, for a piece on `from`.
    fn add_ray(&self, layout: &Layout, table: &mut [Bits], from: Cell, ray: &Ray) {
        let board = &layout.board;
        let Some(start) = ray.gate.opens(board, from) else { return };
        let gate = ray.gate.cells().filter_map(|step| board.step(from, step));
        let line = || layout.landings(start, ray.line.path());
        let over = ray.gate.over.as_ref().and_then(|&(step, _)| board.step(from, step));
        let (victims, at) = (line().chain(over), |cell| layout.bit(cell) as usize);
        match self {
            Self::Origins(_) => victims.for_each(|it| layout.add(&mut table[at(it)], [from])),
            Self::Touched(_) => layout.add(&mut table[at(from)], gate.chain(line())),
            _ => {
                let mut path = layout.of(gate);
                if ray.capture == Capture::Jump {
                    layout.add(&mut path, line());
                }
                for victim in victims {
                    table[at(victim)] |= path;
                    layout.add(&mut path, [victim]);
                }
            }
        }
    }
}

/// The cells of a line from `cell`, cut wherever a joined edge makes their bits turn back.
pub fn stretches(layout: &Layout, cell: Cell, line: Line) -> Vec<Bits> {
    let cells: Vec<Cell> = layout.landings(cell, line).collect();
    let goes_on = |a: &Cell, b: &Cell| b.cmp(a) == line.step.cmp(&[0, 0]);
    cells.chunk_by(goes_on).map(|stretch| layout.of(stretch.iter().copied())).collect()
}

/// The playable cells in one direction, over any gaps.
fn beyond(layout: &Layout, cell: Cell, [down, right]: Step) -> impl Iterator<Item = Cell> {
    let next = move |&cell: &Cell| layout.board.flat().offset(cell, down, right);
    std::iter::successors(next(&cell), next).filter(|&cell| layout.board.is_playable(cell))
}

/// For each pair of bits, which set of [`Recipe::Beyond`] leads from the first to the second.
pub fn directions(layout: &Layout) -> Vec<u32> {
    let width = layout.width();
    let mut table = vec![0; (width * width) as usize];
    for &cell in &layout.cells {
        for (direction, step) in (1..).zip(KING_STEPS) {
            for other in beyond(layout, cell, step) {
                table[(layout.bit(cell) * width + layout.bit(other)) as usize] = direction;
            }
        }
    }
    table
}
