//! How a board is seen: where each cell lies, its colour, and the lines and labels about it.
//!
//! Places are counted in half cells, since rows of hexagons are staggered. Each front end scales
//! them to its pixels or characters.

pub mod colour;
mod landmarks;
pub mod sketch;

use colour::{BLACK, PAPER, STRAW, WHITE, WOOD, blend};
use piecewise_runtime::engine::{Facing, HEX_STEPS, Occupant, Playable};
use piecewise_runtime::facts::{BoardStyle, Figure, Rgb, Scenery};
use piecewise_runtime::notation::{column_label, row_label};
use piecewise_runtime::{Board, Cell, Description};

/// Across and down.
pub type Spot = (i32, i32);

/// The kind of board that suits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Chequered,
    /// Cells of one colour.
    Ruled,
    /// Pieces stand where lines meet.
    Intersections,
    /// A frame that pieces drop into.
    Upright,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Squares,
    /// Hexagons whose rows are level.
    HexRows,
    /// Hexagons whose files are upright.
    HexFiles,
}

/// A board, and the side that it is seen from.
#[derive(Clone, Copy)]
pub struct View {
    pub board: Board,
    pub surface: Surface,
    pub lattice: Lattice,
    pub is_flipped: bool,
    /// The room that the cells take.
    pub extent: Spot,
    /// Where the leftmost and the topmost cell lie on the lattice.
    least: Spot,
}

/// The name of a rank or a file, which goes just off the board beside `cell`.
pub struct Label {
    pub text: String,
    pub cell: Cell,
    /// Which way from there, in half cells.
    pub heading: Spot,
    pub is_rank: bool,
}

impl View {
    pub fn of(game: &Description, is_flipped: bool) -> Self {
        let (board, scenery) = (game.board, &game.scenery);
        let are_placed = game.pieces.iter().all(|piece| piece.facts.is_placed);
        let surface = match scenery.style {
            Some(BoardStyle::Intersections) => Surface::Intersections,
            None if board.gravity => Surface::Upright,
            None if !scenery.paths.is_empty() => Surface::Intersections,
            _ if board.playable != Playable::All => Surface::Chequered,
            Some(BoardStyle::Plain) => Surface::Ruled,
            None if are_placed && !game.facts.captures_to_hand => Surface::Ruled,
            _ => Surface::Chequered,
        };
        // Pieces that move need a forward that is straight up.
        let lattice = match board.is_hexagonal {
            false => Lattice::Squares,
            true if are_placed && !board.coordinates.from_edge && !board.gravity => {
                Lattice::HexRows
            }
            true => Lattice::HexFiles,
        };
        Self { board, surface, lattice, is_flipped, extent: (0, 0), least: (0, 0) }.on(lattice)
    }

    /// The same, laid out another way.
    pub fn on(self, lattice: Lattice) -> Self {
        let view = Self { lattice, ..self };
        let spots: Vec<Spot> =
            view.cells().map(|cell| view.along(cell.row.into(), cell.column.into())).collect();
        let range = |part: fn(&Spot) -> i32| {
            let values = || spots.iter().map(part);
            (values().min().unwrap_or(0), values().max().unwrap_or(0))
        };
        let ((left, right), (top, bottom)) = (range(|spot| spot.0), range(|spot| spot.1));
        Self { least: (left, top), extent: (right - left + 2, bottom - top + 2), ..view }
    }

    /// The cells that take up room, though not all need be playable.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let has_gaps = self.board.is_hexagonal;
        self.board.rectangle().filter(move |&cell| !has_gaps || !self.board.missing.has(cell))
    }

    fn along(&self, down: i32, right: i32) -> Spot {
        match self.lattice {
            Lattice::Squares => (2 * right, 2 * down),
            Lattice::HexRows => (2 * right - down, 2 * down),
            Lattice::HexFiles => (2 * right, 2 * down - right),
        }
    }

    /// Whether left and right, and top and bottom, have changed places. Gravity stays down.
    pub fn mirrors(&self) -> [bool; 2] {
        [self.is_flipped, self.is_flipped && !self.board.gravity]
    }

    /// The top left corner of a cell.
    pub fn spot(&self, cell: Cell) -> Spot {
        let (x, y) = self.along(cell.row.into(), cell.column.into());
        let (x, y, [across, down]) = (x - self.least.0, y - self.least.1, self.mirrors());
        (
            if across { self.extent.0 - 2 - x } else { x },
            if down { self.extent.1 - 2 - y } else { y },
        )
    }

    /// How far a step on the board goes in the picture.
    pub fn heading(&self, [down, right]: [i8; 2]) -> Spot {
        let ((x, y), [across, down]) = (self.along(down.into(), right.into()), self.mirrors());
        (if across { -x } else { x }, if down { -y } else { y })
    }

    /// A cell's row and column as they are seen, and equally the cell that is seen there.
    pub fn turn(&self, cell: Cell) -> Cell {
        let (Board { rows, columns, .. }, [across, down]) = (self.board, self.mirrors());
        let row = if down { rows - 1 - cell.row } else { cell.row };
        Cell::new(row, if across { columns - 1 - cell.column } else { cell.column })
    }

    /// The way that a player is seen to face.
    pub fn facing(game: &Description, player: u8, is_flipped: bool) -> Facing {
        match (game.facing(player), is_flipped) {
            (facing, false) => facing,
            (Facing::Up, true) => Facing::Down,
            (Facing::Down, true) => Facing::Up,
            (Facing::Left, true) => Facing::Right,
            (Facing::Right, true) => Facing::Left,
        }
    }

    /// Whether an earlier type of the same player's has just this figure, which bears no symbol.
    pub fn has_twin(game: &Description, of: Occupant) -> bool {
        let sign = |piece: u8| {
            (game.look(Occupant { piece, ..of }), game.piece_facts(piece).demotion.is_some())
        };
        let mut earlier =
            (0..of.piece).filter(|&piece| game.pieces[usize::from(piece)].can_belong_to(of.player));
        !matches!(game.look(of).figure, Figure::Letter | Figure::Wedge | Figure::PaleDisc)
            && earlier.any(|piece| sign(piece) == sign(of.piece))
    }

    /// 0 for a light cell and 2 for a dark one. Hexagons need a shade between.
    pub fn shade(&self, cell: Cell) -> usize {
        if self.board.is_hexagonal {
            usize::from(cell.row + cell.column) % 3
        } else {
            2 * usize::from(self.board.is_dark(cell))
        }
    }

    /// A cell's colour, without any tint.
    pub fn ground(&self, scenery: &Scenery, cell: Cell) -> Rgb {
        match self.surface {
            Surface::Chequered => {
                let shades = |colour| [blend(colour, WHITE, 70), blend(colour, WHITE, 15)];
                let [light, dark] = scenery.colour.map_or(WOOD, shades);
                blend(light, dark, 50 * self.shade(cell) as u16)
            }
            Surface::Ruled | Surface::Upright => scenery.colour.unwrap_or(PAPER),
            Surface::Intersections => scenery.colour.unwrap_or(STRAW),
        }
    }

    /// The same with so many hundredths of each tint.
    pub fn tinted(&self, scenery: &Scenery, cell: Cell, percent: u16) -> Rgb {
        let tints =
            scenery.tints.iter().filter(|(_, cells)| cells.has(cell)).map(|&(tint, _)| tint);
        let tints = tints.chain(self.is_washed(scenery, cell).then_some(colour::WASH));
        tints.fold(self.ground(scenery, cell), |ground, tint| blend(ground, tint, percent))
    }

    /// A colour for lines that shows on the ground.
    pub fn ink(&self, scenery: &Scenery) -> Rgb {
        let ground = self.ground(scenery, Cell::new(0, 0));
        let is_black = colour::is_dark(blend(ground, WHITE, 20));
        blend(ground, if is_black { WHITE } else { BLACK }, 72)
    }

    /// The ends of every line: those on which pieces stand, and then the author's.
    pub fn lines(&self, scenery: &Scenery) -> Vec<[Cell; 2]> {
        let board = self.board.flat();
        let steps: &[[i8; 2]] = match board.playable {
            _ if self.surface != Surface::Intersections || !scenery.paths.is_empty() => &[],
            _ if board.is_hexagonal => &HEX_STEPS[3..],
            Playable::All => &[[0, 1], [1, 0]],
            Playable::Dark | Playable::Light => &[[1, 1], [1, -1]],
        };
        let onward =
            |from| steps.iter().filter_map(move |&step| Some([from, board.step(from, step)?]));
        // Only the board's two sides cross a river.
        let is_dry = |[from, to]: &[Cell; 2]| {
            scenery.river != Some(from.row)
                || from.row == to.row
                || from.column == to.column && [0, board.columns - 1].contains(&from.column)
        };
        let listed = scenery.paths.iter().chain(&*scenery.lines).copied();
        board.cells().flat_map(onward).filter(is_dry).chain(listed).collect()
    }

    /// Each outer side that has a player's colour: its cell, the step across it, and the player.
    pub fn borders(&self, game: &Description) -> Vec<(Cell, [i8; 2], u8)> {
        let board = self.board.flat();
        let steps = board.touching().iter().filter(|step| board.is_hexagonal || step.contains(&0));
        let is_off = |cell, [down, right]: [i8; 2]| {
            board.offset(cell, down, right).is_none_or(|next| board.missing.has(next))
        };
        let sides = steps.flat_map(|&step| board.cells().map(move |cell| (cell, step)));
        let owned = |(cell, step): (Cell, [i8; 2])| {
            // In a corner, a side goes to the player whose way leaves the board there.
            let is_crossing = |player: u8| {
                let ahead = game.facing(player).ahead();
                let part = [0, 1].map(|axis| step[axis] * ahead[axis].abs());
                part != [0, 0] && is_off(cell, part)
            };
            let owners = (0..).zip(&*game.scenery.borders).filter(|(_, cells)| cells.has(cell));
            let (player, _) = owners.max_by_key(|&(player, _)| is_crossing(player))?;
            Some((cell, step, player))
        };
        sides.filter(|&(cell, step)| is_off(cell, step)).filter_map(owned).collect()
    }

    pub fn labels(&self) -> Vec<Label> {
        let board = &self.board;
        // Hexagons keep their labels when they are turned round, since theirs follow the outline.
        let [across, down] = if board.is_hexagonal { [false; 2] } else { self.mirrors() };
        let end = |mut cells: Vec<Cell>, is_last: bool| {
            cells.truncate(if is_last { cells.len() } else { 1 });
            cells.pop()
        };
        let files = (0..board.columns).filter_map(|column| {
            let cell = end(self.cells().filter(|cell| cell.column == column).collect(), !down)?;
            let (x, y) = self.heading([if down { -1 } else { 1 }, 0]);
            // Along a level edge, a letter between two cells could be either's.
            let heading = (if board.coordinates.from_edge { x } else { 0 }, y);
            Some(Label { text: column_label(board, column), cell, heading, is_rank: false })
        });
        let ranks = (0..board.rows).filter_map(|row| {
            if board.is_hexagonal && board.coordinates.from_edge {
                let rank = i32::from(row) + 1;
                let cell = self.cells().filter(|&cell| board.rank(cell) == rank);
                let cell = cell.min_by_key(|cell| cell.column)?;
                return Some(Label {
                    text: rank.to_string(),
                    cell,
                    heading: self.heading([-1, -1]),
                    is_rank: true,
                });
            }
            let cell = end(self.cells().filter(|cell| cell.row == row).collect(), across)?;
            let heading = self.heading([0, if across { 1 } else { -1 }]);
            Some(Label { text: row_label(board, row), cell, heading, is_rank: true })
        });
        files.chain(ranks).collect()
    }

    /// For each axis, across and down, where one block ends and the next begins.
    pub fn seams(&self) -> [Vec<i32>; 2] {
        let Some([rows, columns]) = self.board.block.filter(|_| !self.board.is_hexagonal) else {
            return [Vec::new(), Vec::new()];
        };
        let every = |side: u8, extent: i32, is_mirrored: bool| {
            let seams = (0..extent).step_by(2 * usize::from(side.max(1))).skip(1);
            seams.map(|seam| if is_mirrored { extent - seam } else { seam }).collect()
        };
        let [across, down] = self.mirrors();
        [every(columns, self.extent.0, across), every(rows, self.extent.1, down)]
    }

    /// How far down the middle of the river lies.
    pub fn river(&self, scenery: &Scenery) -> Option<i32> {
        let depth = 2 * (i32::from(scenery.river?) + 1);
        Some(if self.mirrors()[1] { self.extent.1 - depth } else { depth })
    }
}
