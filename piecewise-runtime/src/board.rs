//! Cells and the shape of the board.

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: u8 = 26;

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row; 0 is the top.
    pub row: u8,
    /// The column; 0 is the left.
    pub column: u8,
}

impl Cell {
    /// The cell on `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }
}

/// A set of cells on any board: a word for each row, and a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct CellMask(pub [u32; MAX_SIDE as usize]);

#[doc(hidden)]
impl CellMask {
    #[inline]
    pub const fn has(&self, cell: Cell) -> bool {
        self.0[cell.row as usize] >> cell.column & 1 == 1
    }

    /// Combines two sets row by row.
    #[must_use]
    pub fn with(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(core::array::from_fn(|row| combine(self.0[row], other.0[row])))
    }

    /// The members, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let rows = (0..).zip(self.0).filter(|&(_, columns)| columns != 0);
        rows.flat_map(|(row, columns)| {
            (0..MAX_SIDE)
                .filter(move |column| columns >> column & 1 == 1)
                .map(move |column| Cell { row, column })
        })
    }

    pub fn set(&mut self, cell: Cell, is_member: bool) {
        let row = &mut self.0[usize::from(cell.row)];
        *row = *row & !(1 << cell.column) | u32::from(is_member) << cell.column;
    }
}

impl Extend<Cell> for CellMask {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.set(cell, true));
    }
}

impl FromIterator<Cell> for CellMask {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut mask = Self::default();
        mask.extend(cells);
        mask
    }
}

/// Which colours pieces may stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Playable {
    #[default]
    All,
    Dark,
    Light,
}

/// How cells are named when they are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Labels {
    /// Row and column, from 0 at the top left.
    #[default]
    Numeric,
    /// File and rank, from `a1` at the bottom left.
    Algebraic,
    /// The playable cells in reading order, from 1.
    Draughts,
}

/// How files and ranks are counted. By default `a1` is the bottom left corner of the rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Coordinates {
    /// Whether rank 1 is at the top.
    pub from_top: bool,
    /// Whether each file counts its ranks from its own first playable cell.
    pub from_edge: bool,
    /// A letter that names no file.
    pub skipped: Option<char>,
}

/// The way that a player faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Facing {
    Up,
    Down,
    Left,
    Right,
}

#[doc(hidden)]
impl Facing {
    /// One step ahead, in rows down and columns to the right.
    #[inline]
    pub const fn ahead(self) -> [i8; 2] {
        match self {
            Self::Up => [-1, 0],
            Self::Down => [1, 0],
            Self::Left => [0, -1],
            Self::Right => [0, 1],
        }
    }

    /// Turns a displacement ahead and to the right into one down and to the right.
    #[inline]
    pub const fn turn(self, [ahead, aside]: [i8; 2]) -> [i8; 2] {
        let [down, right] = self.ahead();
        [ahead * down + aside * right, ahead * right - aside * down]
    }
}

/// The shape of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    #[doc(hidden)]
    pub rows: u8,
    #[doc(hidden)]
    pub columns: u8,
    #[doc(hidden)]
    pub playable: Playable,
    /// Cells of a playable colour that are not part of the board.
    #[doc(hidden)]
    pub missing: CellMask,
    #[doc(hidden)]
    pub labels: Labels,
    #[doc(hidden)]
    pub gravity: bool,
    #[doc(hidden)]
    pub starts_dark: bool,
    /// Whether the top edge joins the bottom one, and the left edge the right one.
    #[doc(hidden)]
    pub wraps: [bool; 2],
    /// Whether a cell also touches the one up and to the left, and the one down and to the right,
    /// along an edge.
    #[doc(hidden)]
    pub is_hexagonal: bool,
    /// The rows and columns of each block, if the board is divided into some.
    #[doc(hidden)]
    pub block: Option<[u8; 2]>,
    #[doc(hidden)]
    pub coordinates: Coordinates,
}

impl Board {
    /// The number of rows.
    pub const fn rows(&self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(&self) -> u8 {
        self.columns
    }

    /// Whether `cell` has the dark colour of the chequering.
    pub const fn is_dark(&self, cell: Cell) -> bool {
        ((cell.row ^ cell.column) & 1 == 1) != self.starts_dark
    }

    /// Whether `cell` is on the board and a piece may stand on it.
    pub const fn is_playable(&self, cell: Cell) -> bool {
        cell.row < self.rows
            && cell.column < self.columns
            && !self.missing.has(cell)
            && match self.playable {
                Playable::All => true,
                Playable::Dark => self.is_dark(cell),
                Playable::Light => !self.is_dark(cell),
            }
    }

    /// The playable cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rectangle().filter(|&cell| self.is_playable(cell))
    }

    /// Every cell of the bounding rectangle, in reading order.
    #[doc(hidden)]
    pub fn rectangle(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// The number of cells in the bounding rectangle.
    #[doc(hidden)]
    #[inline]
    pub const fn area(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// Where `cell` comes in [`Self::rectangle`].
    #[doc(hidden)]
    #[inline]
    pub const fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    /// The letter of a column.
    #[doc(hidden)]
    pub fn file(&self, column: u8) -> char {
        let mut letters = ('a'..).filter(|&letter| Some(letter) != self.coordinates.skipped);
        letters.nth(column.into()).unwrap_or_default()
    }

    /// The number of a cell's rank. It is less than 1 before the file's first cell.
    #[doc(hidden)]
    pub fn rank(&self, cell: Cell) -> i32 {
        let Coordinates { from_top, from_edge, .. } = self.coordinates;
        let depth =
            |cell: Cell| i32::from(if from_top { cell.row } else { self.rows - 1 - cell.row });
        let first = self.column(cell.column).take_while(|_| from_edge).map(depth).min();
        depth(cell) - first.unwrap_or(0) + 1
    }

    /// The cell of the bounding rectangle with this file and rank.
    #[doc(hidden)]
    pub fn named(&self, file: char, rank: u32) -> Option<Cell> {
        let column = (0..self.columns).find(|&column| self.file(column) == file)?;
        let mut cells = (0..self.rows).map(|row| Cell { row, column });
        cells.find(|&cell| rank > 0 && u32::try_from(self.rank(cell)) == Ok(rank))
    }

    /// The playable cells of a column, from the top.
    #[doc(hidden)]
    pub fn column(&self, column: u8) -> impl Iterator<Item = Cell> {
        (0..self.rows).map(move |row| Cell { row, column }).filter(|&cell| self.is_playable(cell))
    }
}
