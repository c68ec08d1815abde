//! What can be known without a position about immunities and zones.

use piecewise_runtime::engine::CellMask;

use crate::budget::spend;
use crate::rules::{Rules, Set, Supposition, World};

/// For each type with some limit, whether it bears on each type of piece: of another side, and of
/// the holder's own. `None` means that it depends on the position.
type Bearings = Vec<(u8, [Vec<Option<bool>>; 2])>;

pub struct Limits {
    cells: CellMask,
    players: u8,
    immunities: Bearings,
    zones: Bearings,
}

impl Limits {
    pub fn of(rules: &Rules) -> Self {
        let (cells, players) = (rules.board.cells().collect(), rules.player_count());
        let blank = Self { cells, players, immunities: Vec::new(), zones: Vec::new() };
        let bearings = |sets: Vec<(u8, &Set)>| -> Bearings {
            let side = |set: &Set, is_own| {
                let mut side: Vec<Option<bool>> = Vec::new();
                for (piece, first) in (0..).zip(set.first_alike(&rules.pieces_where(|_| true))) {
                    let known = side.get(usize::from(first)).copied();
                    side.push(known.unwrap_or_else(|| blank.holds(set, is_own, piece)));
                }
                side
            };
            let sides = |(holder, set)| (holder, [side(set, false), side(set, true)]);
            sets.into_iter().map(sides).collect()
        };
        Self {
            immunities: bearings(rules.with(|piece| piece.immune_to.as_ref())),
            zones: bearings(rules.with(|piece| piece.zone.as_ref().map(|zone| &zone.stops))),
            ..blank
        }
    }

    /// The cells on which such a piece is sure to be in `set` as `own` reads it, and where it may be.
    pub fn bounds(&self, set: &Set, own: u8, piece: (bool, u8)) -> [CellMask; 2] {
        spend(5 + 3 * set.size());
        Supposition { cells: self.cells, own, world: World::Board, piece: Some(piece) }.bounds(set)
    }

    /// Whether such a piece is in `set`, if that is the same on every cell and for every player.
    pub fn holds(&self, set: &Set, is_own: bool, piece: u8) -> Option<bool> {
        let players = set.viewpoints(self.players);
        let bounds = || (0..players).map(|own| self.bounds(set, own, (is_own, piece)));
        if bounds().all(|[_, may]| may == CellMask::default()) {
            Some(false)
        } else {
            bounds().all(|[sure, _]| sure == self.cells).then_some(true)
        }
    }

    /// Whether an empty cell may be in `set`, for any player.
    pub fn may_hold_empty(&self, set: &Set) -> bool {
        spend(3 * set.size() * usize::from(self.players));
        let supposition =
            |own| Supposition { cells: self.cells, own, world: World::Board, piece: None };
        (0..self.players).any(|own| supposition(own).may_be_in(set))
    }

    /// Whether `victim` is immune to `attacker`.
    pub fn is_immune(&self, victim: u8, attacker: u8, are_friends: bool) -> Option<bool> {
        let found = self.immunities.binary_search_by_key(&victim, |(holder, _)| *holder);
        found.map_or(Some(false), |at| {
            self.immunities[at].1[usize::from(are_friends)][usize::from(attacker)]
        })
    }

    /// The types that are always immune to `attacker`.
    pub fn always_immune(&self, attacker: u8, are_friends: bool) -> Vec<u8> {
        Self::holders(&self.immunities, are_friends, |side| {
            side[usize::from(attacker)] == Some(true)
        })
    }

    /// The types whose immunity depends on the position.
    pub fn sometimes_immune(&self, are_friends: bool) -> Vec<u8> {
        Self::holders(&self.immunities, are_friends, |side| {
            spend(side.len() / 16);
            side.contains(&None)
        })
    }

    /// Whether all the pieces of one side and of this type halt on the same cells.
    pub fn halts_alike(&self, piece: u8) -> bool {
        self.zones
            .iter()
            .flat_map(|(_, sides)| sides)
            .all(|side| side[usize::from(piece)].is_some())
    }

    /// The types whose zones always stop `piece`.
    pub fn always_stopping(&self, piece: u8, are_friends: bool) -> Vec<u8> {
        Self::holders(&self.zones, are_friends, |side| side[usize::from(piece)] == Some(true))
    }

    fn holders(
        all: &Bearings,
        are_friends: bool,
        fits: impl Fn(&[Option<bool>]) -> bool,
    ) -> Vec<u8> {
        spend(all.len());
        let fitting = all.iter().filter(|(_, sides)| fits(&sides[usize::from(are_friends)]));
        fitting.map(|&(holder, _)| holder).collect()
    }
}
