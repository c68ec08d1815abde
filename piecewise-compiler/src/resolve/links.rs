//! Resolves the words of a set that follow the board's links: neighbours, groups, lines and blocks.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::CellMask;

use super::resolver::{Resolver, Scope};
use crate::budget::spend;
use crate::diagnostic::Code;
use crate::rules::{Direction, Links, Set, World, straight_lines};
use crate::span::Span;
use crate::syntax::logic::{self, Link};
use crate::syntax::tree::Spanned;

const ORTHOGONAL: [[i8; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

impl Resolver<'_> {
    pub(super) fn links(&mut self, link: Link, span: Span) -> Links {
        if matches!(link, Link::Block | Link::BlockLike) {
            self.needs_blocks(span, link == Link::BlockLike);
        }
        self.notes.asks_neighbours |= link == Link::Neighbour;
        if !self.links.contains_key(&link) {
            let links = Links::new(&self.board, |cell| self.linked(link, cell));
            self.links.insert(link, links);
        }
        self.links[&link].clone()
    }

    fn linked(&self, link: Link, from: Cell) -> Vec<Cell> {
        let (board, [rows, columns]) = (&self.board, self.board.block.unwrap_or([1, 1]));
        let all = |fits: &dyn Fn(Cell) -> bool| board.cells().filter(|&cell| fits(cell)).collect();
        spend(board.area() / 4 + self.lines.len());
        match link {
            Link::Neighbour => self.neighbours(from),
            Link::File => all(&|cell| cell.column == from.column),
            Link::Rank => all(&|cell| cell.row == from.row),
            Link::Block => all(&|cell| self.block_of(cell) == self.block_of(from)),
            Link::BlockLike => {
                all(&|cell| self.block_of(cell) == [from.row % rows, from.column % columns])
            }
        }
    }

    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let board = &self.board;
        if !self.lines.is_empty() {
            let pairs = self.lines.iter().flat_map(|line| line.windows(2));
            let pairs = pairs.filter(|pair| pair.contains(&cell));
            return pairs.flatten().copied().filter(|&other| other != cell).collect();
        }
        let is_all_round = board.is_hexagonal
            || self.game.board.has_diagonal_neighbours.is_some_and(|line| line.value);
        let steps = if is_all_round { board.touching() } else { &ORTHOGONAL };
        steps
            .iter()
            .filter_map(|&step| board.step(cell, step))
            .filter(|&other| other != cell)
            .collect()
    }

    fn block_of(&self, cell: Cell) -> [u8; 2] {
        let [rows, columns] = self.board.block.unwrap_or([1, 1]);
        [cell.row / rows, cell.column / columns]
    }

    /// With `are_alike`, there must be as many blocks as each has cells.
    fn needs_blocks(&mut self, span: Span, are_alike: bool) {
        let size = [self.board.rows, self.board.columns].map(u16::from);
        match self.board.block {
            None => self.fault(
                Code::MisplacedWord,
                span,
                "the board has no blocks",
                "add a line such as `blocks: 3x3` to `board`",
            ),
            Some(block) if are_alike && block.map(|side| u16::from(side).pow(2)) != size => {
                let message = "the blocks do not lie on the board as the cells do in a block";
                self.fault(
                    Code::MisplacedWord,
                    span,
                    message,
                    "a board of 9x9 with blocks of 3x3 is so",
                );
            }
            Some(_) => {}
        }
    }

    pub(super) fn joined(
        &mut self,
        [inner, goals]: [&logic::Set; 2],
        is_cut_off: bool,
        scope: Scope,
    ) -> Set {
        let links = self.links(Link::Neighbour, inner.span);
        let (inner, goals) = (self.set(inner, scope), self.set(goals, scope).into());
        let joined = Set::Joined { links, inner: inner.clone().into(), goals };
        if is_cut_off { Set::all([inner, Set::Not(joined.into())]) } else { joined }
    }

    pub(super) fn aligned(
        &mut self,
        of: &logic::Set,
        length: Spanned<i32>,
        is_inside_block: bool,
        scope: Scope,
    ) -> Set {
        let (span, length) = (length.span, self.bounded(length, 1, 26));
        spend(self.board.area() * usize::from(length));
        let mut lines: Vec<Vec<Cell>> = if self.lines.is_empty() {
            straight_lines(&self.board, length, &Direction::ALL)
        } else {
            self.lines
                .iter()
                .flat_map(|line| line.windows(length.into()))
                .map(<[Cell]>::to_vec)
                .collect()
        };
        if is_inside_block {
            self.needs_blocks(span, false);
            lines.retain(|line| {
                line.iter().all(|&cell| self.block_of(cell) == self.block_of(line[0]))
            });
        }
        if lines.is_empty() {
            let message = format!("the board has no such line of {length}");
            self.fault(Code::AlignmentDoesNotFit, span, message, "shorten the line");
        }
        Set::Aligned(lines.into(), self.set(of, scope).into())
    }

    /// The cells on which the setup puts some pieces.
    pub(super) fn home(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let (set, players) = (self.set(written, scope), self.facings.len() as u8);
        let teams = if self.game.teams.is_empty() { players } else { self.game.teams.len() as u8 };
        spend(self.setup.len() * set.size() * usize::from(players));
        let of_player = |own: u8| -> Option<CellMask> {
            let mut cells = CellMask::default();
            for &(cell, of) in &self.setup {
                let is_member = set.admits(&|leaf| match leaf {
                    Set::Region(cells) => Some(cells[usize::from(own)].has(cell)),
                    Set::Types(World::Board, types) => Some(types.contains(&of.piece)),
                    Set::Side(World::Board, is_own) => {
                        Some((of.player % teams == own % teams) == *is_own)
                    }
                    Set::Owner(World::Board, owners) => Some(owners[usize::from(own)] == of.player),
                    _ => None,
                });
                cells.set(cell, is_member?);
            }
            Some(cells)
        };
        (0..players).map(of_player).collect::<Option<_>>().map_or_else(
            || {
                let help = "name pieces by owner and type, as in `home of own Pawn`";
                self.fault(Code::MisplacedWord, written.span, "the setup cannot tell this", help);
                Set::NOTHING
            },
            Set::Region,
        )
    }

    /// `path`, `line` and `distance` measure a move on a flat board of squares.
    pub(super) fn measures_a_move(&mut self, word: &str, span: Span, scope: Scope) {
        if self.board.is_hexagonal || self.board.is_wrapped() {
            let message = format!("`{word}` needs a board of squares whose edges are not joined");
            self.fault(Code::MisplacedWord, span, message, "say it with `at` and notation");
        }
        self.about_a_move(word, span, World::Board, scope);
    }
}
