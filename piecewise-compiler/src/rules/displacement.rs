//! How far a move can take a piece, whatever stands in its way.

use std::cell::Cell;

use piecewise_runtime::Board;
use piecewise_runtime::engine::Facing;
use piecewise_runtime::facts::Displacements;

use super::{Landing, Leg, Move, Offset, Pattern, Source};

/// How many pairs of displacements are added up for one direction, before every sum is taken to be
/// anything at all.
const MOST_WORK: usize = 2_000_000;

/// Works out displacements for the players who face one way.
pub struct Surveyor<'a> {
    board: &'a Board,
    facing: Facing,
    work: Cell<usize>,
}

impl<'a> Surveyor<'a> {
    pub fn new(board: &'a Board, facing: Facing) -> Self {
        Self { board, facing, work: Cell::new(0) }
    }

    /// Those of `steps` that fit on the board. Along joined edges they all count forwards.
    fn set(&self, steps: impl IntoIterator<Item = [i32; 2]>) -> Displacements {
        let fit = |by: i32, side: u8, wraps: bool| {
            let by = if wraps { by.rem_euclid(side.into()) } else { by };
            (by.abs() < side.into()).then_some(by as i8)
        };
        let (Board { rows, columns, wraps, .. }, mut set) = (self.board, Displacements::NONE);
        for [down, right] in steps {
            if let (Some(down), Some(right)) =
                (fit(down, *rows, wraps[0]), fit(right, *columns, wraps[1]))
            {
                set.insert([down, right]);
            }
        }
        set
    }

    pub fn staying(&self) -> Displacements {
        self.set([[0, 0]])
    }

    pub fn anything(&self) -> Displacements {
        let all = |side: u8| 1 - i32::from(side)..side.into();
        self.set(
            all(self.board.rows)
                .flat_map(|down| all(self.board.columns).map(move |right| [down, right])),
        )
    }

    fn multiples(&self, offset: Offset, (least, most): (u8, u8)) -> Displacements {
        let step = offset.on_board(self.facing).map(i32::from);
        self.set((least..=most).map(|times| step.map(|by| by * i32::from(times))))
    }

    fn sum(&self, first: &Displacements, second: &Displacements) -> Displacements {
        self.work.set(self.work.get().saturating_add(first.count() * second.count()));
        if self.work.get() > MOST_WORK {
            return self.anything();
        }
        let second: Vec<[i8; 2]> = second.members().collect();
        let sums =
            |[a, b]: [i8; 2]| second.iter().map(move |&[c, d]| [a + c, b + d].map(i32::from));
        self.set(first.members().flat_map(sums))
    }

    /// The sums of any number of `steps`.
    fn closure(&self, steps: &Displacements) -> Displacements {
        let (mut all, mut latest) = (self.staying(), self.staying());
        while latest != Displacements::NONE {
            latest = self.sum(&latest, steps).with(&all, |new, old| new & !old);
            all = all.or(latest);
        }
        all
    }

    /// To where a leg lands or strikes.
    pub fn of_leg(&self, leg: &Leg) -> Displacements {
        union(leg.ways.iter().map(|way| self.multiples(way.offset, leg.repeats)))
    }

    /// From the start of a move to its end, by those legs that `fit`.
    pub fn of_pattern(&self, pattern: &Pattern, fit: fn(&Leg) -> bool) -> Displacements {
        let of = |part| self.of_pattern(part, fit);
        match pattern {
            Pattern::Leg(leg) if !fit(leg) => Displacements::NONE,
            Pattern::Leg(leg) if leg.is_strike => self.staying(),
            Pattern::Leg(leg) => self.of_leg(leg),
            Pattern::Either(options) => union(options.iter().map(of)),
            Pattern::Sequence(parts) => {
                parts.iter().fold(self.staying(), |so_far, part| self.sum(&so_far, &of(part)))
            }
            Pattern::Repeat(body) => self.closure(&of(body)),
        }
    }

    /// From one landing of a move to the next.
    pub fn of_jumps(&self, pattern: &Pattern) -> Displacements {
        let (turns, landings): (Vec<&Leg>, _) =
            pattern.legs().into_iter().partition(|leg| leg.landing == Landing::Turn);
        let of = |leg: &Leg| if leg.is_strike { self.staying() } else { self.of_leg(leg) };
        self.sum(
            &self.closure(&union(turns.into_iter().map(of))),
            &union(landings.into_iter().map(of)),
        )
    }

    /// From start to end, for a move of the piece's own.
    pub fn of_move(&self, rule: &Move) -> Displacements {
        match &rule.source {
            Source::Notation(notation) => {
                let patterns = notation.patterns.iter().map(|it| self.of_pattern(it, |_| true));
                union(patterns.chain(notation.can_pass.then(|| self.staying())))
            }
            Source::Anywhere => self.anything().with(&self.staying(), |all, none| all & !none),
            Source::Through(strides) => {
                union(strides.iter().map(|&(offset, (_, most))| self.multiples(offset, (1, most))))
            }
            Source::Like { .. } | Source::Placement | Source::Castling => Displacements::NONE,
        }
    }
}

pub fn union(sets: impl IntoIterator<Item = Displacements>) -> Displacements {
    sets.into_iter().fold(Displacements::NONE, Displacements::or)
}
