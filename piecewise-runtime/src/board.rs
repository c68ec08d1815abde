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

/// Which cells pieces may stand on.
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

/// The way that a player faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Facing {
    Up,
    Down,
    Left,
    Right,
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
    #[doc(hidden)]
    pub labels: Labels,
    #[doc(hidden)]
    pub gravity: bool,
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
        (cell.row ^ cell.column) & 1 == 1
    }

    /// Whether `cell` is on the board and a piece may stand on it.
    pub const fn is_playable(&self, cell: Cell) -> bool {
        cell.row < self.rows
            && cell.column < self.columns
            && match self.playable {
                Playable::All => true,
                Playable::Dark => self.is_dark(cell),
                Playable::Light => !self.is_dark(cell),
            }
    }

    /// The playable cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let board = *self;
        self.rectangle().filter(move |&cell| board.is_playable(cell))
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

    /// The cell so far down and right of `cell`, if it is inside the bounding rectangle.
    #[doc(hidden)]
    #[inline]
    pub fn offset(&self, cell: Cell, down: i8, right: i8) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let column = cell.column.checked_add_signed(right)?;
        (row < self.rows && column < self.columns).then_some(Cell { row, column })
    }

    /// The playable cells of a column, from the top.
    #[doc(hidden)]
    pub fn column(&self, column: u8) -> impl Iterator<Item = Cell> + use<> {
        let board = *self;
        (0..self.rows)
            .map(move |row| Cell { row, column })
            .filter(move |&cell| board.is_playable(cell))
    }
}
