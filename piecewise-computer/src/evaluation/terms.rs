//! The terms of the evaluation, and where each one's weights lie among all of them.
//!
//! A score is a sum of weights, each times an amount that is counted on the board. A term is a table
//! of weights. Most have a row for each type of piece, and a game has only the terms that suit it.

use core::ops::Range;

use piecewise_runtime::engine::Facing;
use piecewise_runtime::{Cell, Description};

use super::Character;

/// A weight for the opening and one for the ending, in parts of a hundredth of a pawn.
pub type Weight = [i16; 2];
pub const PARTS: i32 = 8;
/// The phase of the opening. That of the ending is 0.
pub const OPENING: i32 = 256;
/// Offsets from a leader are told apart up to so many cells.
pub const NEAR: i32 = 4;
/// Distances to a goal are told apart up to one less than this.
pub const FAR: usize = 8;
/// Lines are counted if they lack up to so many pieces.
pub const MOST_MISSING: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Each piece, and having two or more.
    Material,
    /// Having one in hand, and each in hand.
    Hand,
    /// Each cell, as its owner sees it.
    Placement,
    /// The root of the number of safe moves, and having one at most.
    Mobility,
    /// Each offset from the own leader.
    NearOwn,
    /// Each offset from the enemy's.
    NearFoe,
    /// Cells attacked round the enemy leader; a safe check, an unsafe one, and one by a drop; and
    /// standing in line with the leader, behind none to three pieces.
    Assault,
    /// For a leader: its weak cells, its flights, its open lines, and the danger and its square.
    Danger,
    /// Attacked by a weaker piece, and undefended, each when waiting and when to move; defended;
    /// and defended by a runner.
    Threats,
    /// An own runner ahead, and an enemy one; and for a runner: blocked, isolated and abreast.
    Structure,
    /// For a runner that none can stop: each distance to go; the same with a clear way; and the
    /// distances of the two leaders.
    Passed,
    /// Each distance from the goal; the same for a piece that is safe; and the goal in reach, when
    /// waiting and when to move.
    Goal,
    /// Own pieces and empty cells at each of four distances, and being beside an empty corner.
    Contact,
    /// A row for each counter: each of its values.
    Counter,
    /// A row for each player: being to move at each step of the turn.
    Tempo,
    /// Lines that lack one piece or more, when waiting and when to move; and with gravity, a cell
    /// that would complete one, by the player and the parity of its row.
    Lines,
    /// Legal moves, when waiting and when to move; the score; cells reached first by moves, and by
    /// single steps; the spread of the pieces; closing in on a weak enemy; and exchanges when ahead.
    Standing,
}

impl Term {
    pub const ALL: [Self; 17] = [
        Self::Material,
        Self::Hand,
        Self::Placement,
        Self::Mobility,
        Self::NearOwn,
        Self::NearFoe,
        Self::Assault,
        Self::Danger,
        Self::Threats,
        Self::Structure,
        Self::Passed,
        Self::Goal,
        Self::Contact,
        Self::Counter,
        Self::Tempo,
        Self::Lines,
        Self::Standing,
    ];

    /// The length of a row, unless that depends on the game.
    #[inline(always)]
    const fn width(self) -> Option<usize> {
        Some(match self {
            Self::Placement | Self::Tempo => return None,
            Self::Material | Self::Hand | Self::Mobility => 2,
            Self::NearOwn | Self::NearFoe => ((2 * NEAR + 1) * (NEAR + 1)) as usize,
            Self::Assault | Self::Standing => 8,
            Self::Danger | Self::Structure => 5,
            Self::Threats => 6,
            Self::Passed | Self::Goal => 2 * FAR + 2,
            Self::Contact => 9,
            Self::Counter => 16,
            Self::Lines => 2 * MOST_MISSING + 4,
        })
    }
}

/// Where a cell is for a player: so far from their own edge, and so far across.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub rank: u8,
    pub file: u8,
}

#[derive(Clone)]
pub struct Layout {
    starts: [usize; Term::ALL.len() + 1],
    widths: [usize; Term::ALL.len()],
    types: usize,
    is_lopsided: bool,
    /// The columns of [`Term::Placement`] in each rank. On a square grid, left and right share them.
    pub files: usize,
}

impl Layout {
    pub fn new(game: &Description, character: &Character) -> Self {
        let (board, players, kinds) = (&game.board, game.player_count(), &character.kinds);
        let [ranks, files] = [0, 1]
            .map(|axis| (0..players).map(|it| Self::sides(game, it)[axis]).max().unwrap_or(1));
        let files = usize::from(if board.is_hexagonal { files } else { files.div_ceil(2) });
        let rows = kinds.len() * if character.is_lopsided { players.into() } else { 1 };
        let attacks = game.strategy.strokes.iter().any(|stroke| stroke.captures);
        let has_runners = kinds.iter().any(|kind| kind.is_runner);
        let width = |term: Term| {
            term.width().unwrap_or(match term {
                Term::Tempo => game.script.steps.len().max(1),
                _ => usize::from(ranks) * files,
            })
        };
        let height = |term| match term {
            Term::Material | Term::Placement => rows,
            Term::Hand if !game.script.registers.is_empty() => rows,
            Term::Mobility if !game.strategy.strokes.is_empty() => rows,
            Term::NearOwn | Term::NearFoe if character.has_leaders => rows,
            Term::Assault | Term::Danger if character.has_leaders && attacks => rows,
            Term::Threats if attacks => rows,
            Term::Structure | Term::Passed if has_runners => rows,
            Term::Goal if kinds.iter().any(|kind| kind.has_goal) => rows,
            Term::Contact if !(attacks && (character.has_leaders || character.is_compulsory)) => {
                rows
            }
            Term::Counter => game.script.registers.len(),
            Term::Tempo => players.into(),
            Term::Lines => character.line.is_some().into(),
            Term::Standing => 1,
            _ => 0,
        };
        let mut starts = [0; Term::ALL.len() + 1];
        for (index, term) in Term::ALL.into_iter().enumerate() {
            starts[index + 1] = starts[index] + height(term) * width(term);
        }
        Self {
            starts,
            widths: Term::ALL.map(width),
            types: kinds.len(),
            is_lopsided: character.is_lopsided,
            files,
        }
    }

    /// How many ranks and files a player sees.
    pub fn sides(game: &Description, player: u8) -> [u8; 2] {
        let (rows, columns) = (game.board.rows, game.board.columns);
        if game.facing(player).ahead()[0] == 0 { [columns, rows] } else { [rows, columns] }
    }

    pub fn spot(game: &Description, player: u8, Cell { row, column }: Cell) -> Spot {
        let (up, left) = (game.board.rows - 1 - row, game.board.columns - 1 - column);
        let (rank, file) = match game.facing(player) {
            Facing::Up => (up, column),
            Facing::Down => (row, left),
            Facing::Right => (column, up),
            Facing::Left => (left, row),
        };
        Spot { rank, file }
    }

    /// The column of [`Term::Placement`] for a cell.
    pub fn placement(&self, game: &Description, player: u8, cell: Cell) -> usize {
        let Spot { rank, file } = Self::spot(game, player, cell);
        let mirrored = Self::sides(game, player)[1] - 1 - file;
        usize::from(rank) * self.files
            + usize::from(if game.board.is_hexagonal { file } else { file.min(mirrored) })
    }

    pub fn len(&self) -> usize {
        self.starts[Term::ALL.len()]
    }

    pub fn span(&self, term: Term) -> Range<usize> {
        self.starts[term as usize]..self.starts[term as usize + 1]
    }

    #[inline(always)]
    pub fn has(&self, term: Term) -> bool {
        self.starts[term as usize] < self.starts[term as usize + 1]
    }

    #[inline(always)]
    pub fn width(&self, term: Term) -> usize {
        term.width().unwrap_or(self.widths[term as usize])
    }

    /// The row of a player's pieces of one type.
    #[inline(always)]
    pub fn row(&self, player: usize, piece: usize) -> usize {
        piece + if self.is_lopsided { player * self.types } else { 0 }
    }

    /// The index of the first weight of a row.
    #[inline(always)]
    pub fn at(&self, term: Term, row: usize) -> usize {
        self.starts[term as usize] + row * self.width(term)
    }
}

/// Eight times the root of a count, since each further move adds less than the one before.
#[inline(always)]
pub fn root(count: u32) -> i32 {
    const ROOTS: [u8; 128] = {
        let (mut roots, mut count) = ([0; 128], 0);
        while count < roots.len() {
            roots[count] = (64 * count).isqrt() as u8;
            count += 1;
        }
        roots
    };
    ROOTS[(count as usize).min(ROOTS.len() - 1)].into()
}
