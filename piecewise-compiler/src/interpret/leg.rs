//! Makes one leg, cell by cell.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Occupant, Stop};

use super::powers::Actor;
use super::walk::Walker;
use crate::rules::{Condition, Landing, Leg, Offset, Passing, Set, VictimRule, Way};

/// The board as a piece that has set out sees it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub actor: Actor<'a>,
    /// The cells on which it must end a slide.
    pub halts: &'a CellMask,
}

/// Where one displacement has led.
struct Arrival {
    cell: Cell,
    step: [i8; 2],
    /// Screens that were taken.
    taken: Vec<Cell>,
    /// Passed pieces, of which one must be taken.
    prey: Vec<Cell>,
    crossed: CellMask,
}

type Found<'a> = dyn FnMut(Walker, CellMask) + 'a;

impl Sight<'_> {
    /// Hands `found` each way in which `leg` can end.
    pub fn follow(self, leg: &Leg, start: &Walker, crossed: &CellMask, found: &mut Found) {
        let removed = &start.stop.removed;
        let has_trail = self.actor.state.game.1.facts.has_trails && !leg.is_strike;
        for way in &leg.ways {
            let step = self.on_board(way.offset);
            let mut arrival = Arrival {
                cell: start.at,
                step,
                taken: Vec::new(),
                prey: Vec::new(),
                crossed: *crossed,
            };
            let mut screens = 0;
            for times in 1..=leg.repeats.1 {
                let Some(cell) =
                    self.actor.state.rules().board.offset(arrival.cell, step[0], step[1])
                else {
                    break;
                };
                if !self.passes(leg, way, removed, has_trail, &mut arrival) {
                    break;
                }
                arrival.cell = cell;
                if leg.landing == Landing::Turn {
                    found(Walker { at: cell, last: Some(step), ..start.clone() }, arrival.crossed);
                    break;
                }
                if !self.actor.state.rules().board.is_playable(cell) {
                    break;
                }
                arrival.crossed.extend(has_trail.then_some(cell));
                let is_screened = leg.screen.as_ref().is_none_or(|screen| screens == screen.count);
                if times >= leg.repeats.0 && is_screened {
                    self.land(leg, start, &arrival, found);
                }
                match (&leg.screen, self.is_blocked(cell, removed)) {
                    _ if self.halts.has(cell) => break,
                    (Some(screen), true)
                        if !is_screened
                            && self.is(&screen.kind, cell)
                            && !(screen.is_taken && removed.contains(&cell)) =>
                    {
                        screens += 1;
                        arrival.taken.extend(screen.is_taken.then_some(cell));
                    }
                    (_, true) => break,
                    (Some(screen), false) if is_screened && !screen.is_far => break,
                    (_, false) => {}
                }
            }
        }
    }

    /// Whether some route of `way` allows one more repetition. Notes what those routes pass.
    fn passes(
        self,
        leg: &Leg,
        way: &Way,
        removed: &[Cell],
        has_trail: bool,
        arrival: &mut Arrival,
    ) -> bool {
        let board = &self.actor.state.rules().board;
        let mut is_open = false;
        for route in &way.routes {
            let from = arrival.cell;
            let cells = route
                .iter()
                .map(|&offset| self.on_board(offset))
                .filter_map(|[down, right]| board.offset(from, down, right));
            let mut pieces = cells.clone().filter(|&cell| self.is_blocked(cell, removed));
            let is_allowed = match &leg.passing {
                Passing::Anything => true,
                Passing::Nothing => {
                    pieces.next().is_none()
                        && cells
                            .clone()
                            .all(|cell| board.is_playable(cell) && !self.halts.has(cell))
                }
                Passing::Hurdles(least, kind) => {
                    pieces.clone().count() >= usize::from(*least)
                        && pieces.all(|cell| self.is(kind, cell))
                }
                Passing::Victim(kind) => {
                    let known = arrival.prey.len();
                    arrival.prey.extend(
                        pieces.filter(|&cell| self.is(kind, cell) && !removed.contains(&cell)),
                    );
                    arrival.prey.len() > known
                }
            };
            is_open |= is_allowed;
            arrival
                .crossed
                .extend(cells.filter(|&cell| has_trail && is_allowed && board.is_playable(cell)));
        }
        is_open
    }

    fn land(self, leg: &Leg, start: &Walker, arrival: &Arrival, found: &mut Found) {
        let (cell, before) = (arrival.cell, &start.stop.removed);
        let is_empty = !self.is_blocked(cell, before);
        let (victims, is_done): (Vec<Option<Cell>>, bool) = match &leg.landing {
            Landing::Cell { is_quiet: true, .. } if is_empty && arrival.prey.is_empty() => {
                (vec![None], false)
            }
            Landing::Cell { is_quiet: true, .. } if is_empty => {
                (arrival.prey.iter().copied().map(Some).collect(), false)
            }
            Landing::Cell { victims, ends_move, .. }
                if self.is(victims, cell) && !before.contains(&cell) =>
            {
                (vec![Some(cell)], *ends_move)
            }
            Landing::Trail(kind) if is_empty => {
                (self.crossers(cell, kind, before).map(Some).collect(), false)
            }
            _ => return,
        };
        for victim in victims {
            let mut removed: Vec<Cell> =
                before.iter().chain(&arrival.taken).copied().chain(victim).collect();
            removed.sort();
            // A ride that comes round a board with joined edges can meet its victim again.
            removed.dedup();
            if leg
                .conditions
                .iter()
                .all(|condition| self.meets(condition, start, arrival, &removed))
            {
                let at = if leg.is_strike { start.at } else { cell };
                let stop = Stop { cell: at, piece: start.stop.piece, removed };
                found(
                    Walker { stop, at, last: Some(arrival.step), has_moved: true, is_done },
                    arrival.crossed,
                );
            }
        }
    }

    fn meets(
        self,
        condition: &Condition,
        start: &Walker,
        arrival: &Arrival,
        removed: &[Cell],
    ) -> bool {
        let (board, end) = (&self.actor.state.rules().board, arrival.cell);
        let stands = |kind: &Set, cell: Cell| self.is(kind, cell) && !removed.contains(&cell);
        match condition {
            Condition::FirstMove => self.actor.state.now.unmoved.has(self.actor.origin),
            Condition::Away => start.last.is_some_and(|last| board.is_acute(last, arrival.step)),
            Condition::EndsOnDark(is_dark) => board.is_dark(end) == *is_dark,
            Condition::Beside(kind) => board.neighbours(end).any(|cell| stands(kind, cell)),
            Condition::Crossed(kind) => {
                self.crossers(end, kind, &start.stop.removed).next().is_some()
            }
            Condition::Towards(kind) => board.cells().any(|goal| {
                stands(kind, goal) && board.span(start.at, goal).any(|cell| cell == end)
            }),
            _ => unreachable!("a leg has no other conditions"),
        }
    }

    fn crossers(self, cell: Cell, kind: &Set, removed: &[Cell]) -> impl Iterator<Item = Cell> {
        let trails =
            self.actor.state.now.trails.iter().filter(move |trail| trail.crossed.contains(&cell));
        trails
            .map(|trail| trail.crosser)
            .filter(move |&crosser| self.is(kind, crosser) && !removed.contains(&crosser))
    }

    /// What stood on `cell` when the move began, unless that is the mover.
    fn other(self, cell: Cell) -> Option<Occupant> {
        self.actor.state.at(cell).filter(|_| cell != self.actor.origin)
    }

    fn is(self, kind: &Set, cell: Cell) -> bool {
        let now = &self.actor.state.now;
        self.other(cell).is_some_and(|of| {
            kind.holds_piece(
                self.actor.state.rules().are_allies(of.player, now.turn),
                now.unmoved.has(cell),
                of.piece,
            )
        })
    }

    fn is_blocked(self, cell: Cell, removed: &[Cell]) -> bool {
        self.other(cell).is_some()
            && (self.actor.state.rules().victims == VictimRule::Block || !removed.contains(&cell))
    }

    fn on_board(self, offset: Offset) -> [i8; 2] {
        offset.on_board(self.actor.state.rules().player(self.actor.state.now.turn).facing())
    }
}
