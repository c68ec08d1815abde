//! One game at a time, with a word for each player's pieces on each row, column and diagonal.
//!
//! A move touches the four tracks through its cell, and only those can hold a new line.

use super::Alignment;
use crate::engine::{MAX_PLAYERS, MAX_SIDE, Rng, Searchable};
use crate::native::Cpu;
use crate::{Board, Cell, Outcome};

const SIDE: usize = MAX_SIDE as usize;

/// The rows, the columns, and two for each of those with the diagonals.
type Tracks = [u32; 6 * SIDE];

pub struct Start {
    tracks: [Tracks; MAX_PLAYERS],
    /// The cells on which a piece can be placed, and then room to spare.
    open: [Cell; SIDE * SIDE],
    open_count: usize,
    players: u8,
    turn: u8,
    has_gravity: bool,
}

/// Each track through `cell`, the cell's place on it, and the index of its direction.
#[inline(always)]
fn through(cell: Cell) -> [(usize, u8, usize); 4] {
    let (row, column) = (usize::from(cell.row), usize::from(cell.column));
    [
        (row, cell.column, 0),
        (SIDE + column, cell.row, 1),
        (2 * SIDE + row + column, cell.row, 2),
        (5 * SIDE + row - column, cell.row, 2),
    ]
}

impl Start {
    pub fn of(state: &impl Searchable) -> Self {
        let (game, mut owners) = (state.describe(), [[None; SIDE]; SIDE]);
        state.each_piece(|cell, of| {
            owners[usize::from(cell.row)][usize::from(cell.column)] = Some(of.player);
        });
        Self::new(&game.board, game.player_count(), state.turn(), &owners)
    }

    fn new(board: &Board, players: u8, turn: u8, owners: &[[Option<u8>; SIDE]; SIDE]) -> Self {
        let owner = |cell: Cell| owners[usize::from(cell.row)][usize::from(cell.column)];
        let mut start = Self {
            tracks: [[0; 6 * SIDE]; MAX_PLAYERS],
            open: [Cell { row: 0, column: 0 }; SIDE * SIDE],
            open_count: 0,
            players,
            turn,
            has_gravity: board.gravity,
        };
        for cell in board.cells() {
            if let Some(player) = owner(cell) {
                for (track, place, _) in through(cell) {
                    start.tracks[usize::from(player)][track] |= 1 << place;
                }
            } else if !board.gravity
                || board.offset(cell, 1, 0).is_none_or(|below| owner(below).is_some())
            {
                start.open[start.open_count] = cell;
                start.open_count += 1;
            }
        }
        start
    }

    /// Reports the length and the outcome of each game.
    pub fn play(
        &self,
        cpu: impl Cpu,
        rules: &Alignment,
        (games, mut rng): (u64, Rng),
        mut report: impl FnMut(u32, Outcome<u8>),
    ) {
        let (mut tracks, mut open) = (self.tracks, self.open);
        let players = usize::from(self.players);
        cpu.enter(
            #[inline(always)]
            || {
                for _ in 0..games {
                    tracks[..players].copy_from_slice(&self.tracks[..players]);
                    // Without gravity a game only shuffles the open cells.
                    if self.has_gravity {
                        open[..SIDE].copy_from_slice(&self.open[..SIDE]);
                    }
                    let (mut left, mut turn, mut plies) = (self.open_count, self.turn, 0);
                    let mut is_line = false;
                    while left > 0 && !is_line {
                        let index = rng.below(left as u32) as usize;
                        let cell = open[index];
                        if self.has_gravity && cell.row > 0 {
                            open[index].row -= 1;
                        } else {
                            left -= 1;
                            open.swap(index, left);
                        }
                        is_line = place(&mut tracks[usize::from(turn)], cell, rules);
                        turn = if turn + 1 == self.players { 0 } else { turn + 1 };
                        plies += 1;
                    }
                    let fate = if is_line { rules.line } else { rules.full_board };
                    report(plies, fate.outcome(turn, self.players));
                }
            },
        );
    }
}

/// Adds a piece, and tells whether it makes a line.
#[inline(always)]
fn place(tracks: &mut Tracks, cell: Cell, rules: &Alignment) -> bool {
    let mut is_line = false;
    for (track, place, direction) in through(cell) {
        tracks[track] |= 1 << place;
        let length = (tracks[track] >> place).trailing_ones()
            + (tracks[track] << (31 - place)).leading_ones()
            - 1;
        let [shortest, longest] = rules.lengths[direction].map(u32::from);
        is_line |= (shortest <= length) & (length <= longest);
    }
    is_line
}
