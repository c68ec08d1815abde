//! Reads the pieces of a state: by side, by type, and on one cell.

use piecewise_runtime::native::{Cells as _, Field};

use crate::budget::spend;
use crate::plan::Plan;
use crate::program::{Cells, Int, State};
use crate::rules::Piece;

#[derive(Clone)]
pub struct Position<'a> {
    pub plan: &'a Plan<'a>,
    pub state: State,
}

impl Position<'_> {
    pub fn playable(&self) -> Cells {
        let layout = &self.plan.layout;
        if layout.playable.count() == layout.word().bits() {
            Cells::all()
        } else {
            layout.playable.into()
        }
    }

    /// The pieces of the player who moves so many turns from now.
    pub fn side(&self, seat: u8) -> Cells {
        self.state.set(Field::Side(seat))
    }

    pub fn own(&self) -> Cells {
        self.side(0)
    }

    /// The pieces of every side but one.
    pub fn others(&self, seat: u8) -> Cells {
        Cells::union(self.plan.players().filter(|&it| it != seat).map(|it| self.side(it)))
    }

    /// The pieces of the mover's team, or those of every other.
    fn team(&self, is_own: bool) -> Cells {
        let seats =
            self.plan.players().filter(|&seat| self.plan.rules.are_allies(seat, 0) == is_own);
        Cells::union(seats.map(|seat| self.side(seat)))
    }

    pub fn friends(&self) -> Cells {
        self.team(true)
    }

    pub fn enemy(&self) -> Cells {
        self.team(false)
    }

    pub fn occupied(&self) -> Cells {
        self.own() | self.others(0)
    }

    pub fn empty(&self) -> Cells {
        self.playable() & !self.occupied()
    }

    pub fn unmoved(&self) -> Cells {
        if self.plan.shape.has_unmoved { self.state.set(Field::Unmoved) } else { Cells::none() }
    }

    /// The cells of every trail.
    pub fn trails(&self) -> Cells {
        Cells::union((0..self.plan.shape.trails).map(|slot| self.state.set(Field::Crossed(slot))))
    }

    pub fn planes(&self) -> Vec<Cells> {
        (0..self.plan.shape.planes).map(|plane| self.state.set(Field::Plane(plane))).collect()
    }

    /// The type of the piece on `bit`.
    pub fn piece(&self, bit: &Int) -> Int {
        let bits = (0_u8..).zip(self.planes()).map(|(at, plane)| plane.has(bit).indicator() << at);
        bits.fold(0.into(), |piece, bit| piece | bit)
    }

    /// Those of `pieces` whose type is one of `wanted`.
    pub fn typed(&self, pieces: &Cells, wanted: &[u8]) -> Cells {
        pieces & of_types(&self.planes(), wanted, self.plan.types())
    }

    /// The same, where all of `pieces` are `player`'s, so that fewer types must be told apart.
    pub fn typed_for(&self, player: u8, pieces: &Cells, wanted: &[u8]) -> Cells {
        let owned = &self.plan.owned[usize::from(player)];
        let wanted: Vec<u8> = wanted.iter().copied().filter(|it| owned.contains(it)).collect();
        pieces & of_types(&self.planes(), &wanted, owned.iter().copied())
    }

    pub fn fitting(&self, pieces: &Cells, fits: impl Fn(&Piece) -> bool) -> Cells {
        self.typed(pieces, &self.plan.rules.pieces_where(fits))
    }

    pub fn royals(&self, seat: u8) -> Cells {
        self.fitting(&self.side(seat), |piece| piece.is_royal)
    }
}

/// A set that holds the pieces of the `wanted` types, and none of the other `possible` ones.
pub fn of_types(planes: &[Cells], wanted: &[u8], possible: impl Iterator<Item = u8>) -> Cells {
    let mut is_wanted = [false; 256];
    wanted.iter().for_each(|&piece| is_wanted[usize::from(piece)] = true);
    let unwanted: Vec<u8> = possible.filter(|&piece| !is_wanted[usize::from(piece)]).collect();
    // Each term tests only the planes that tell a wanted type from all the unwanted ones.
    let mut terms: Vec<(u8, u8)> = Vec::new();
    for &piece in wanted {
        if terms.iter().all(|&(tested, value)| piece & tested != value) {
            let suffice = |tested: &u8| unwanted.iter().all(|other| (other ^ piece) & tested != 0);
            let fewer = |tested: u8, plane: u8| Some(tested & !(1 << plane)).filter(suffice);
            let tested = (0..8).fold(u8::MAX, |tested, at| fewer(tested, at).unwrap_or(tested));
            terms.push((tested, piece & tested));
        }
    }
    spend(
        10 + (wanted.len() + unwanted.len()) / 4
            + terms.len() * (unwanted.len() / 2 + wanted.len() / 8),
    );
    Cells::union(terms.into_iter().map(|(tested, value)| {
        let planes = (0..).zip(planes).filter(|(at, _)| tested >> at & 1 == 1);
        planes.fold(Cells::all(), |all, (at, plane)| {
            all & if value >> at & 1 == 1 { plane.clone() } else { !plane }
        })
    }))
}
