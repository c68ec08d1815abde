//! Works out sets, numbers and conditions.

use std::collections::BTreeMap;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, LastMove, Occupant, visiting_order};

use super::{Interpreted, links};
use crate::rules::{ANY_STEP, Condition, Number, Offset, Set, Slot, Stride, World};

/// The types that each mimic has borrowed and passes on, a bit for each.
pub type Loans = BTreeMap<Cell, u64>;

/// What the words of one rule refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub state: &'a Interpreted,
    /// In `every_move`: the state before the move.
    pub previous: Option<&'a Interpreted>,
    pub own: u8,
    pub this: Option<Cell>,
    pub last_move: &'a LastMove,
    pub lender: u8,
    /// Present while they are being worked out.
    pub loans: Option<&'a Loans>,
    /// For an ending: whether the player to move has no move, which the caller may know already.
    pub is_next_stuck: &'a dyn Fn() -> bool,
}

impl Interpreted {
    /// For the player whose turn it is.
    pub(super) fn context(&self) -> Context<'_> {
        Context {
            state: self,
            previous: None,
            own: self.now.turn,
            this: None,
            last_move: &self.now.last_move,
            lender: 0,
            loans: None,
            is_next_stuck: &|| false,
        }
    }

    /// For the piece on `cell`.
    pub(super) fn context_of(&self, cell: Cell) -> Context<'_> {
        Context {
            own: self.at(cell).map_or(self.now.turn, |of| of.player),
            this: Some(cell),
            ..self.context()
        }
    }
}

/// The victim that `each` has come to.
pub fn current(last_move: &LastMove) -> Option<Cell> {
    last_move
        .pending
        .iter()
        .copied()
        .min_by_key(|&cell| visiting_order(last_move.origins.first().copied(), cell))
}

impl<'a> Context<'a> {
    pub fn set(&self, set: &Set) -> CellMask {
        let (state, board) = (self.state, &self.state.rules().board);
        match set {
            Set::Region(cells) => cells[usize::from(self.own)],
            Set::Types(world, types) => self.pieces(*world, |of| types.contains(&of.piece)),
            Set::Side(world, is_own) => {
                self.pieces(*world, |of| state.rules().are_allies(of.player, self.own) == *is_own)
            }
            Set::Owner(world, players) => {
                self.pieces(*world, |of| of.player == players[usize::from(self.own)])
            }
            Set::Marked(mark) => state.now.marks[usize::from(*mark)],
            Set::Path { is_whole } => {
                links::ends(self.last_move).map_or_else(CellMask::default, |[from, to]| {
                    if *is_whole {
                        links::line(board, [from, to])
                    } else {
                        board.between(from, to).collect()
                    }
                })
            }
            Set::Linked(links, from) => links::linked(board, links, self.set(from)),
            Set::Joined { links, inner, goals } => {
                links::joined(board, links, self.set(inner), self.set(goals))
            }
            Set::Aligned(lines, of) => {
                let members = self.set(of);
                lines
                    .iter()
                    .filter(|line| line.iter().all(|&cell| members.has(cell)))
                    .flatten()
                    .copied()
                    .collect()
            }
            Set::Otherwise(first, second) => Some(self.set(first))
                .filter(|cells| *cells != CellMask::default())
                .unwrap_or_else(|| self.set(second)),
            Set::Lender(world) => self.pieces(*world, |of| of.piece == self.lender),
            Set::Unmoved(World::Board) => state.now.unmoved,
            Set::Unmoved(_) => self
                .last_move
                .mover
                .filter(|mover| mover.was_unmoved)
                .map(|mover| mover.cell)
                .into_iter()
                .collect(),
            Set::This => self.this.into_iter().collect(),
            Set::Origins => self.last_move.origins.iter().copied().collect(),
            Set::Current => current(self.last_move).into_iter().collect(),
            Set::Not(set) => {
                board.cells().collect::<CellMask>().with(self.set(set), |all, some| all & !some)
            }
            Set::All(parts) => parts
                .iter()
                .fold(board.cells().collect(), |all, part| all.with(self.set(part), |a, b| a & b)),
            Set::Any(parts) => parts
                .iter()
                .fold(CellMask::default(), |any, part| any.with(self.set(part), |a, b| a | b)),
            Set::Reached(strides, from) => self
                .set(from)
                .cells()
                .flat_map(|from| strides.iter().flat_map(move |stride| self.reached(from, *stride)))
                .collect(),
            Set::Enclosed { strides, inner, closers } => {
                let (inner, closers) = (self.set(inner), self.set(closers));
                let enclosed = |&(offset, (least, most)): &Stride| {
                    let line: Vec<Cell> =
                        self.this.into_iter().flat_map(|from| self.line(from, offset)).collect();
                    let run =
                        line.iter().take(most.into()).take_while(|&&cell| inner.has(cell)).count();
                    let closed = (least.into()..=run)
                        .rfind(|&length| line.get(length).is_some_and(|&cell| closers.has(cell)));
                    line[..closed.unwrap_or(0)].to_vec()
                };
                strides.iter().flat_map(enclosed).collect()
            }
            Set::Attacking { among, targets } => {
                let loans = self.loans.cloned().unwrap_or_else(|| state.loans());
                state.attacking(self.set(among), self.set(targets), &loans)
            }
        }
    }

    fn pieces(&self, world: World, fits: impl Fn(Occupant) -> bool) -> CellMask {
        let (now, board) = (&self.state.now, &self.state.rules().board);
        let pieces: Vec<(Cell, Occupant)> = match world {
            World::Board => now.pieces(board).collect(),
            World::Mover => self
                .last_move
                .mover
                .iter()
                .map(|mover| (mover.cell, Occupant { player: now.turn, piece: mover.piece }))
                .collect(),
            World::Victims => self.last_move.victims.clone(),
        };
        pieces.into_iter().filter(|&(_, of)| fits(of)).map(|(cell, _)| cell).collect()
    }

    /// The playable cells that one displacement leads to, again and again.
    pub fn line(&self, from: Cell, offset: Offset) -> impl Iterator<Item = Cell> + use<'a> {
        let rules = self.state.rules();
        rules.board.ray(from, offset.on_board(rules.player(self.own).facing()))
    }

    fn reached(&self, from: Cell, (offset, (least, most)): Stride) -> Vec<Cell> {
        let mut line: Vec<Cell> = self.line(from, offset).take(most.into()).collect();
        line.truncate(line.iter().take_while(|&&cell| self.state.at(cell).is_none()).count() + 1);
        line.into_iter().skip(usize::from(least) - 1).collect()
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Not(condition) => !self.holds(condition),
            Condition::Exists(set) => self.set(set) != CellMask::default(),
            Condition::Compare(left, order, right) => {
                self.number(left).cmp(&self.number(right)) == *order
            }
            &Condition::Stuck { seat, step: ANY_STEP } => {
                let steps = self.state.rules().script.stuck_steps();
                steps.into_iter().all(|step| self.state.is_stuck(self.player(seat), step))
            }
            &Condition::Stuck { seat, step } => self.state.is_stuck(self.player(seat), step),
            &Condition::InCheck { seat } => self.state.with_turn(self.player(seat)).is_in_check(),
            Condition::CanMove { pieces, cells } => {
                self.state.can_move(self.set(pieces), self.set(cells))
            }
            Condition::Previously(condition) => {
                self.previous.is_some_and(|state| state.context().holds(condition))
            }
            &Condition::During { start, end } => (start..end).contains(&self.state.now.step),
            Condition::Line { length, directions, is_exact } => {
                self.state.has_line(self.own, *length, directions, *is_exact)
            }
            Condition::NextHasNoPieces => {
                let (state, board) = (self.state, &self.state.rules().board);
                let is_own = |of: Occupant| {
                    of.player == state.now.turn && !state.rules().piece(of.piece).is_neutral
                };
                !state.now.pieces(board).any(|(_, of)| is_own(of))
            }
            Condition::NextHasNoMove => (self.is_next_stuck)(),
            Condition::NextInCheck => self.state.is_in_check(),
            Condition::DeadMaterial { colourbound, lone } => self.state.is_dead(colourbound, lone),
            Condition::QuietTurns(turns) => {
                self.state.now.clock.quiet_moves
                    >= turns * u16::from(self.state.rules().player_count())
            }
            Condition::FirstMove
            | Condition::Away
            | Condition::EndsOnDark(_)
            | Condition::Beside(_)
            | Condition::Crossed(_)
            | Condition::Towards(_) => unreachable!("only a leg has these"),
        }
    }

    pub fn number(&self, number: &Number) -> i64 {
        match number {
            Number::Constant(value) => (*value).into(),
            Number::Slot(slot) => self.state.now.values[self.index(*slot)].into(),
            Number::Count(sets) => sets
                .iter()
                .map(|(weight, set)| i64::from(*weight) * self.set(set).cells().count() as i64)
                .sum(),
            Number::Groups(links, set) => {
                links::groups(&self.state.rules().board, links, self.set(set)) as i64
            }
            Number::Distance => links::ends(self.last_move).map_or(0, |[from, to]| {
                from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)).into()
            }),
            Number::ByPlayer(values) => values[usize::from(self.own)].into(),
            Number::Sum(terms) => {
                terms.iter().map(|(factor, term)| i64::from(*factor) * self.number(term)).sum()
            }
        }
    }

    /// Where a slot lies among the state's values.
    pub fn index(&self, slot: Slot) -> usize {
        let first = self.state.rules().script.register(slot.register).first;
        usize::from(first + slot.seat.map_or(0, |seat| self.player(seat)))
    }

    pub fn player(&self, seat: u8) -> u8 {
        (self.own + seat) % self.state.rules().player_count()
    }
}
