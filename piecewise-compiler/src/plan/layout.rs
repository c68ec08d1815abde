//! Assigns a bit to each playable cell, so that every displacement is one constant shift.
//!
//! Rows follow one another, `stride` bits apart. A spare column stops a step from wrapping round
//! to the next row, and so saves a mask, where it fits in the same word. On a chequered board the
//! stride is odd and every number is halved, which squeezes out the other colour. Missing cells at
//! the start get no bits, if that saves a word.

use std::cell::RefCell;
use std::collections::BTreeMap;

use piecewise_runtime::engine::{CellMask, Playable};
use piecewise_runtime::native::{Cells, Grid};
use piecewise_runtime::{Board, Cell};

use super::{Line, Step};
use crate::budget::spend;
use crate::program::{Bits, Word};

/// Up to this many bits, a table can answer any question about a set.
const TABLE_BITS: u32 = 12;

/// How to move a set of cells by one displacement. The result may hold bits that are no cell's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub by: i32,
    /// The cells to keep beforehand, if others would wrap round to a real cell.
    pub mask: Option<Bits>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub board: Board,
    /// The playable cells, in reading order.
    pub cells: Vec<Cell>,
    pub playable: Bits,
    stride: i32,
    /// 2 if only one colour is playable, and otherwise 1.
    squeeze: i32,
    /// How many bits of missing cells are left out at the start.
    skipped: u32,
    /// For each displacement so far, the cells on which it can land.
    landings: RefCell<BTreeMap<Step, Bits>>,
}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let with_spare = |spare: i32| {
            let columns = i32::from(board.columns) + spare;
            let (stride, squeeze) =
                if board.playable == Playable::All { (columns, 1) } else { (columns | 1, 2) };
            let cells = board.cells().collect();
            Self {
                board: *board,
                cells,
                playable: Bits::NONE,
                stride,
                squeeze,
                skipped: 0,
                landings: RefCell::default(),
            }
        };
        let (tight, guarded) = (with_spare(0), with_spare(1));
        let chosen =
            if guarded.word() == tight.word() && !tight.fits_a_table() { guarded } else { tight };
        let tight = with_spare(0);
        let trimmed =
            Self { skipped: tight.cells.first().map_or(0, |&cell| tight.bit(cell)), ..tight };
        let chosen = if trimmed.words() < chosen.words() { trimmed } else { chosen };
        Self { playable: chosen.set(|_| true), ..chosen }
    }

    pub fn bit(&self, cell: Cell) -> u32 {
        let number = i32::from(cell.row) * self.stride + i32::from(cell.column);
        (number.unsigned_abs() >> (self.squeeze - 1)) - self.skipped
    }

    /// One more than the highest bit in use.
    pub fn width(&self) -> u32 {
        self.cells.last().map_or(1, |&cell| self.bit(cell) + 1)
    }

    /// How many `u64` a set takes.
    pub fn words(&self) -> u32 {
        self.width().div_ceil(64)
    }

    pub fn word(&self) -> Word {
        match self.width() {
            width @ ..=64 => Word::Narrow(width.next_power_of_two().max(16)),
            width => Word::Wide(width.div_ceil(64)),
        }
    }

    pub fn fits_a_table(&self) -> bool {
        self.width() <= TABLE_BITS
    }

    /// The two lists of a [`Grid`].
    pub fn grid(&self) -> (Vec<u16>, Vec<[u8; 2]>) {
        let bit = |cell| self.board.is_playable(cell).then(|| self.bit(cell) as u16);
        let bits = self.board.rectangle().map(|cell| bit(cell).unwrap_or(Grid::UNPLAYABLE));
        (bits.collect(), self.table([0, 0], |cell| [cell.row, cell.column]))
    }

    /// The set of some playable cells.
    pub fn of(&self, cells: impl IntoIterator<Item = Cell>) -> Bits {
        let mut set = Bits::NONE;
        self.add(&mut set, cells);
        set
    }

    /// Adds some playable cells to a set.
    pub fn add(&self, set: &mut Bits, cells: impl IntoIterator<Item = Cell>) {
        let bits = cells.into_iter().map(|cell| self.bit(cell));
        bits.for_each(|bit| set.0[bit as usize / 64] |= 1 << (bit % 64));
    }

    /// Pairs of cells as shifts: for each number of bits, the cells that go so far.
    pub fn shifts(&self, pairs: impl IntoIterator<Item = (Cell, Cell)>) -> BTreeMap<i32, Bits> {
        let mut shifts = BTreeMap::new();
        for (from, to) in pairs {
            spend(2);
            let by = self.bit(to).cast_signed() - self.bit(from).cast_signed();
            self.add(shifts.entry(by).or_insert(Bits::NONE), [from]);
        }
        shifts
    }

    /// The playable cells for which `belongs` holds.
    pub fn set(&self, belongs: impl Fn(Cell) -> bool) -> Bits {
        spend(self.cells.len() / 2);
        self.of(self.cells.iter().copied().filter(|&cell| belongs(cell)))
    }

    pub fn of_mask(&self, mask: &CellMask) -> Bits {
        self.set(|cell| mask.has(cell))
    }

    /// An entry for each bit. Those that are no cell's are `blank`.
    pub fn table<T: Clone>(&self, blank: T, mut entry: impl FnMut(Cell) -> T) -> Vec<T> {
        let mut table = vec![blank; self.width() as usize];
        for &cell in &self.cells {
            table[self.bit(cell) as usize] = entry(cell);
        }
        table
    }

    /// The cells on which `line` can end, from `cell` on an empty board.
    pub fn landings(&self, cell: Cell, line: Line) -> impl Iterator<Item = Cell> {
        let (least, most) = line.repeats;
        if most > 1 {
            spend(usize::from(most.min(self.longest(line.step))) / 4);
        }
        self.board.ray(cell, line.step).take(most.into()).skip(usize::from(least) - 1)
    }

    /// The displacements that make up `step` where edges are joined. Each applies to other cells.
    pub fn unwrapped(&self, [down, right]: Step) -> Vec<Step> {
        let ways = |by: i8, side: u8, wraps: bool| {
            let side = side.cast_signed();
            if wraps { vec![by.rem_euclid(side), by.rem_euclid(side) - side] } else { vec![by] }
        };
        let Board { rows, columns, wraps, .. } = self.board;
        let across =
            |down| ways(right, columns, wraps[1]).into_iter().map(move |right| [down, right]);
        ways(down, rows, wraps[0]).into_iter().flat_map(across).collect()
    }

    /// The cells on which `step` can land without crossing an edge.
    pub fn onto(&self, step: Step) -> Bits {
        *self.landings.borrow_mut().entry(step).or_insert_with(|| {
            spend(self.cells.len());
            let flat = self.board.flat();
            self.of(self.cells.iter().filter_map(|&cell| flat.step(cell, step)))
        })
    }

    /// How many bits apart two playable cells are, given the displacement between them.
    pub fn distance(&self, [down, right]: Step) -> i32 {
        (i32::from(down) * self.stride + i32::from(right)) / self.squeeze
    }

    /// How many times a displacement fits on the board.
    pub fn longest(&self, [down, right]: Step) -> u8 {
        let Board { rows, columns, wraps, .. } = self.board;
        let fits =
            |side: u8, step: i8, wraps: bool| match (side - 1).checked_div(step.unsigned_abs()) {
                Some(_) if wraps => self.board.reach(),
                fits => fits.unwrap_or(u8::MAX),
            };
        fits(rows, down, wraps[0]).min(fits(columns, right, wraps[1]))
    }

    /// `None` if the displacement leads from no playable cell to another.
    pub fn shift(&self, step: Step) -> Option<Shift> {
        let sources = self.onto(step.map(i8::saturating_neg));
        let by = self.distance(step);
        let wraps = ((self.playable & !sources).shifted(by) & self.playable).any();
        sources.any().then_some(Shift { by, mask: wraps.then_some(sources) })
    }
}
