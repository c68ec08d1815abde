//! The pieces on the board, as sets of cells.

use super::{Cells, Grid};
use crate::engine::{Occupant, Snapshot};

/// Who owns each cell and what stands there.
///
/// Types are stored in binary, so one type needs no plane, two need one, and 250 need eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces<C, const PLAYERS: usize, const PLANES: usize> {
    /// Each player's cells in turn order, beginning with the player to move.
    pub sides: [C; PLAYERS],
    /// Plane `i` holds the pieces whose type has bit `i` set.
    pub planes: [C; PLANES],
}

impl<C: Cells, const PLAYERS: usize, const PLANES: usize> Pieces<C, PLAYERS, PLANES> {
    pub const NONE: Self = Self { sides: [C::NONE; PLAYERS], planes: [C::NONE; PLANES] };

    pub fn restore(grid: &Grid, snapshot: &Snapshot) -> Self {
        let mut pieces = Self::NONE;
        for (cell, occupant) in grid.board.rectangle().zip(&snapshot.cells) {
            if let (Some(bit), Some(Occupant { player, piece })) = (grid.bit(cell), *occupant) {
                let side = (usize::from(player) + PLAYERS - usize::from(snapshot.turn)) % PLAYERS;
                pieces.put(side, piece, bit);
            }
        }
        pieces
    }

    /// The board and the turn, with nothing else.
    pub fn snapshot(&self, grid: &Grid, turn: u8) -> Snapshot {
        let mut snapshot = Snapshot { turn, ..Snapshot::empty(&grid.board) };
        for bit in self.occupied().bits() {
            snapshot.cells[grid.board.index(grid.cell(bit))] = self.occupant(turn, bit);
        }
        snapshot
    }

    pub fn occupant(&self, turn: u8, bit: u32) -> Option<Occupant> {
        let side = self.sides.iter().position(|side| side.has(bit))?;
        let player = ((side + usize::from(turn)) % PLAYERS) as u8;
        Some(Occupant { player, piece: self.piece(bit) })
    }

    /// The pieces of the player to move.
    #[inline(always)]
    pub fn own(&self) -> C {
        self.sides[0]
    }

    /// The pieces of the player who has just moved.
    #[inline(always)]
    pub fn previous(&self) -> C {
        self.sides[PLAYERS - 1]
    }

    /// The pieces of every player but the one to move.
    #[inline(always)]
    pub fn enemy(&self) -> C {
        let mut enemy = C::NONE;
        for side in 1..PLAYERS {
            enemy |= self.sides[side];
        }
        enemy
    }

    #[inline(always)]
    pub fn occupied(&self) -> C {
        self.own() | self.enemy()
    }

    /// The type of the piece on `bit`.
    #[inline(always)]
    pub fn piece(&self, bit: u32) -> u8 {
        let mut piece = 0;
        for plane in 0..PLANES {
            piece |= u8::from(self.planes[plane].has(bit)) << plane;
        }
        piece
    }

    /// The pieces of `player`, on the turn of `turn`.
    #[inline(always)]
    pub fn of(&self, player: u8, turn: u8) -> C {
        self.sides[(usize::from(player) + PLAYERS - usize::from(turn)) % PLAYERS]
    }

    /// The pieces of one type.
    #[inline]
    pub fn of_type(&self, piece: u8) -> C {
        let planes = (0..PLANES).map(|plane| {
            if piece >> plane & 1 == 1 { self.planes[plane] } else { !self.planes[plane] }
        });
        planes.fold(self.occupied(), |cells, plane| cells & plane)
    }

    /// The types of the pieces on `cells`, a bit for each.
    #[inline]
    pub fn types(&self, cells: C) -> u64 {
        (cells & self.occupied()).bits().fold(0, |types, bit| types | 1 << self.piece(bit))
    }

    /// Only the pieces on `cells`.
    #[inline(always)]
    #[must_use]
    pub fn within(&self, cells: C) -> Self {
        Self {
            sides: self.sides.map(|side| side & cells),
            planes: self.planes.map(|plane| plane & cells),
        }
    }

    /// Adds pieces that stand on empty cells.
    pub fn add(&mut self, more: &Self) {
        self.sides.iter_mut().zip(more.sides).for_each(|(side, more)| *side |= more);
        self.planes.iter_mut().zip(more.planes).for_each(|(plane, more)| *plane |= more);
    }

    /// Gives the pieces on `cells` to the player who moves `side` turns from now.
    #[inline(always)]
    pub fn give(&mut self, cells: C, side: usize) {
        let cells = cells & self.occupied();
        for other in 0..PLAYERS {
            self.sides[other] &= !cells;
        }
        self.sides[side % PLAYERS] |= cells;
    }

    /// Changes the type of the pieces on `cells`.
    pub fn retype(&mut self, cells: C, piece: u8) {
        for plane in 0..PLANES {
            self.planes[plane] = self.planes[plane] & !cells | cells.when(piece >> plane & 1 == 1);
        }
    }

    /// Takes the mover's piece off `bit`.
    #[inline(always)]
    pub fn lift(&mut self, bit: u32) {
        self.sides[0] ^= C::only(bit);
        self.clear_planes(C::only(bit));
    }

    /// Removes other players' pieces.
    #[inline(always)]
    pub fn capture(&mut self, victims: C) {
        for side in 1..PLAYERS {
            self.sides[side] &= !victims;
        }
        self.clear_planes(victims);
    }

    /// Removes anyone's pieces.
    #[inline(always)]
    pub fn capture_any(&mut self, victims: C) {
        self.sides[0] &= !victims;
        self.capture(victims);
    }

    /// Puts a piece on an empty cell, for the player who moves `side` turns from now.
    #[inline(always)]
    pub fn put(&mut self, side: usize, piece: u8, bit: u32) {
        self.sides[side] |= C::only(bit);
        for plane in 0..PLANES {
            self.planes[plane] |= C::only(bit).when(piece >> plane & 1 == 1);
        }
    }

    #[inline(always)]
    pub fn pass_turn(&mut self) {
        let before = self.sides;
        for side in 0..PLAYERS {
            self.sides[side] = before[(side + 1) % PLAYERS];
        }
    }

    #[inline(always)]
    fn clear_planes(&mut self, cells: C) {
        for plane in 0..PLANES {
            self.planes[plane] &= !cells;
        }
    }
}
