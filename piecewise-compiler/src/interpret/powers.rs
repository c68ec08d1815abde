//! Moves that have clauses or are borrowed, and the limits that pieces put on one another.

use piecewise_runtime::engine::CellMask;
use piecewise_runtime::{Cell, MoveDetails};

use super::apply::mover_cell;
use super::logic::{Context, Loans};
use super::{Interpreted, chains, walk};
use crate::rules::{Lenders, Move, Set, Source, Stride, Zone};

/// A piece that is looking for its moves.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub state: &'a Interpreted,
    pub origin: Cell,
    pub loans: &'a Loans,
    /// Whether only captures are wanted.
    pub is_attacking: bool,
    /// A piece that has lost its immunity.
    pub exposed: Option<Cell>,
}

fn types_in(types: u64) -> impl Iterator<Item = u8> {
    (0..64).filter(move |piece| types >> piece & 1 == 1)
}

impl<'a> Actor<'a> {
    pub fn new(state: &'a Interpreted, origin: Cell, loans: &'a Loans) -> Self {
        Self { state, origin, loans, is_attacking: false, exposed: None }
    }

    /// Its moves, before they are tested for check and ranked.
    pub fn moves(self) -> Vec<MoveDetails> {
        let Some(piece) = self.state.at(self.origin).map(|of| of.piece) else { return Vec::new() };
        let (own, context) = (self.state.rules().piece(piece), self.state.context_of(self.origin));
        let mut moves = self.as_type(piece);
        moves.extend(
            types_in(self.loans.get(&self.origin).copied().unwrap_or(0))
                .flat_map(|lender| self.as_type(lender)),
        );
        for rule in &own.moves {
            if let Source::Like { lenders, is_basic } = &rule.source {
                let context = Context { loans: (!is_basic).then_some(self.loans), ..context };
                for lender in types_in(context.lenders(lenders)) {
                    moves.extend(self.refined(rule, lender, self.as_type(lender)));
                }
            }
        }
        if let Some(confines) = &own.confines {
            let confines = context.set(confines);
            moves.retain(|chosen| confines.has(chosen.destination));
        }
        walk::distinct(moves)
    }

    /// The moves that `lender` has of its own, made by this piece.
    fn as_type(self, lender: u8) -> Vec<MoveDetails> {
        let all = self.state.rules().piece(lender).moves.iter();
        let mut moves = Vec::new();
        for rule in all.filter(|rule| !self.is_attacking || rule.may_attack(self.state.rules())) {
            let found = self.candidates(rule);
            moves.extend(if rule.is_plain() { found } else { self.refined(rule, lender, found) });
        }
        moves
    }

    fn candidates(self, rule: &Move) -> Vec<MoveDetails> {
        let (state, turn) = (self.state, self.state.now.turn);
        let arrivals: Vec<(Cell, Vec<Cell>)> = match &rule.source {
            Source::Notation(notation) if state.rules().minds_routes() => {
                return chains::moves(self, notation);
            }
            Source::Notation(notation) => return walk::moves(self, notation),
            Source::Like { .. } | Source::Placement | Source::Castling => Vec::new(),
            Source::Anywhere => {
                let cells = state.rules().board.cells().filter(|&cell| {
                    state.at(cell).is_none_or(|of| !state.rules().are_allies(of.player, turn))
                        && !self.must_spare(cell)
                });
                cells
                    .map(|cell| (cell, state.at(cell).map(|_| cell).into_iter().collect()))
                    .collect()
            }
            Source::Through(strides) => {
                strides.iter().filter_map(|&stride| self.trample(stride)).collect()
            }
        };
        let piece = state.at(self.origin).map_or(0, |of| of.piece);
        let arrive = |(cell, removed): (Cell, Vec<Cell>)| {
            let promotions = state.promotions_on(piece, [self.origin, cell]);
            let pieces = if promotions.is_empty() { vec![piece] } else { promotions };
            pieces.into_iter().map(move |piece| MoveDetails {
                removed: removed.clone(),
                ..MoveDetails::quiet(Some(self.origin), cell, piece)
            })
        };
        arrivals.into_iter().flat_map(arrive).collect()
    }

    fn trample(self, (offset, (_, most)): Stride) -> Option<(Cell, Vec<Cell>)> {
        let line = self.state.context_of(self.origin).line(self.origin, offset).take(most.into());
        let line: Vec<Cell> = line.take_while(|&cell| !self.must_spare(cell)).collect();
        let mut victims: Vec<Cell> =
            line.iter().copied().filter(|&cell| self.state.at(cell).is_some()).collect();
        victims.sort();
        line.last().filter(|_| !victims.is_empty()).map(|&end| (end, victims))
    }

    /// Whether the piece on `cell` is immune to this one.
    pub fn must_spare(self, cell: Cell) -> bool {
        self.exposed != Some(cell) && self.state.is_immune(cell, self.origin)
    }

    /// Those of `moves` that meet the clauses of `rule`, each with its effect.
    pub fn refined(self, rule: &Move, lender: u8, mut moves: Vec<MoveDetails>) -> Vec<MoveDetails> {
        let (state, rules) = (self.state, self.state.rules());
        if rule.to != Set::EVERYWHERE && !moves.is_empty() {
            let landings =
                Context { own: state.now.turn, ..state.context_of(self.origin) }.set(&rule.to);
            moves.retain(|chosen| landings.has(chosen.destination));
        }
        moves.retain_mut(|chosen| {
            let is_placed = chosen.origin.is_none();
            let (last_move, after) =
                (&state.last_move_of(chosen), state.landed(chosen, self.loans));
            let before = Context { last_move, lender, this: Some(self.origin), ..state.context() };
            let later = Context { last_move, lender, ..after.context_of(chosen.destination) };
            if !before.holds(&rule.before) || !later.holds(&rule.after) {
                return false;
            }
            let must_spare = |cell| {
                if is_placed { after.is_immune(cell, self.origin) } else { self.must_spare(cell) }
            };
            let struck = rule.removes().map(|set| later.set(set)).unwrap_or_default();
            for cell in struck.cells().filter(|&cell| after.at(cell).is_some()) {
                if cell == chosen.destination {
                    // What leaves the board neither promotes nor leaves a trail.
                    chosen.removed.push(mover_cell(chosen));
                    chosen.piece = chosen
                        .origin
                        .and_then(|origin| state.at(origin))
                        .map_or(chosen.piece, |of| of.piece);
                    chosen.crossed.clear();
                } else if !must_spare(cell) {
                    chosen.removed.push(cell);
                }
            }
            chosen.removed.sort();
            let mut victims = chosen.removed.iter().filter_map(|&cell| state.at(cell));
            !victims.any(|of| of.player == state.now.turn && rules.piece(of.piece).is_royal)
        });
        moves
    }
}

impl Context<'_> {
    fn lenders(&self, lenders: &Lenders) -> u64 {
        let (state, lent) = (self.state, &self.state.now.lent);
        match lenders {
            Lenders::Pieces(set) => {
                let lends = |cell| {
                    state.at(cell).map_or(0, |of| 1 << of.piece)
                        | self.loans.and_then(|loans| loans.get(&cell)).unwrap_or(&0)
                };
                self.set(set).cells().fold(0, |types, cell| types | lends(cell))
            }
            Lenders::Latest => lent[lent.len() - 1],
            Lenders::LatestOf { is_own } => {
                let players = (0..state.rules().player_count())
                    .filter(|&player| (player == self.own) == *is_own);
                players.fold(0, |types, player| types | lent[usize::from(player)])
            }
        }
    }
}

impl Interpreted {
    /// The least fixed point of what the mimics borrow from one another.
    pub(super) fn loans(&self) -> Loans {
        let rules = self.rules();
        let mut loans = Loans::new();
        while rules.pieces.iter().any(|piece| !piece.borrows.is_empty()) {
            let mut more = loans.clone();
            for (cell, of) in self.now.pieces(&rules.board) {
                for lenders in &rules.piece(of.piece).borrows {
                    *more.entry(cell).or_default() |=
                        Context { loans: Some(&loans), ..self.context_of(cell) }.lenders(lenders);
                }
            }
            if more == loans {
                break;
            }
            loans = more;
        }
        loans
    }

    pub(super) fn is_immune(&self, victim: Cell, attacker: Cell) -> bool {
        let immunity =
            self.at(victim).and_then(|of| self.rules().piece(of.piece).immune_to.as_ref());
        immunity.is_some_and(|set| self.context_of(victim).set(set).has(attacker))
    }

    /// The cells on which the piece on `origin` must end a slide.
    pub(super) fn halts(&self, origin: Cell) -> CellMask {
        let rules = self.rules();
        if rules.pieces.iter().all(|piece| piece.zone.is_none()) {
            return CellMask::default();
        }
        let zones = self.now.pieces(&rules.board).filter_map(|(cell, of)| {
            let (Zone { cells, stops }, context) =
                (rules.piece(of.piece).zone.as_ref()?, self.context_of(cell));
            context.set(stops).has(origin).then(|| context.set(cells))
        });
        zones.flat_map(CellMask::cells).collect()
    }

    /// Whether each piece of the player whose turn it is has what it requires.
    pub(super) fn meets_requirements(&self) -> bool {
        self.now.pieces(&self.rules().board).filter(|(_, of)| of.player == self.now.turn).all(
            |(cell, of)| {
                self.rules()
                    .piece(of.piece)
                    .requirement
                    .iter()
                    .all(|condition| self.context_of(cell).holds(condition))
            },
        )
    }
}
