//! What can be known of a set, a number or a condition without a position.
//!
//! Suppose that every cell held the same thing. Then each word about pieces is either all cells or
//! none, and each region is known. Words that depend on other cells stay in doubt, so the answer is
//! a pair of bounds. That is enough to prove that a set is empty, or that it never holds some type.

use piecewise_runtime::engine::CellMask;

use super::{Condition, Number, Rules, Set, World};

/// What is supposed to stand on every cell.
#[derive(Clone, Copy)]
pub struct Supposition {
    pub cells: CellMask,
    /// The player whom `own` means.
    pub own: u8,
    pub world: World,
    /// Whether the piece is own, and its type.
    pub piece: Option<(bool, u8)>,
}

impl Supposition {
    /// Whether that can be a member of `set` on any cell.
    pub fn may_be_in(&self, set: &Set) -> bool {
        self.bounds(set)[1] != CellMask::default()
    }

    /// The cells that are sure to be members, and those that may be.
    pub fn bounds(&self, set: &Set) -> [CellMask; 2] {
        let (none, all) = (CellMask::default(), self.cells);
        let known = |is_member: bool| [if is_member { all } else { none }; 2];
        let fold = |parts: &[Set], start: bool| {
            let mut bounds = known(start);
            for part in parts {
                for (cells, more) in bounds.iter_mut().zip(&self.bounds(part)) {
                    for (row, more) in cells.0.iter_mut().zip(&more.0) {
                        *row = if start { *row & more } else { *row | more };
                    }
                }
            }
            bounds
        };
        match set {
            Set::Region(cells) => [cells[usize::from(self.own)]; 2],
            Set::Types(world, types) if *world == self.world => {
                known(self.piece.is_some_and(|(_, piece)| types.contains(&piece)))
            }
            Set::Side(world, side) if *world == self.world => {
                known(self.piece.is_some_and(|(is_own, _)| is_own == *side))
            }
            Set::Owner(world, players) if *world == self.world => match self.piece {
                None => known(false),
                Some((false, _)) if players[usize::from(self.own)] == self.own => known(false),
                Some(_) => [none, all],
            },
            Set::Joined { inner: set, .. } | Set::Aligned(_, set)
                if self.world == World::Board && set.is_local() =>
            {
                [none, self.bounds(set)[1]]
            }
            Set::Unmoved(world) if *world == self.world && self.piece.is_none() => known(false),
            Set::Not(set) => {
                let [sure, may] = self.bounds(set);
                [may, sure].map(|cells| all.with(cells, |all, cells| all & !cells))
            }
            Set::All(parts) => fold(parts, true),
            Set::Any(parts) => fold(parts, false),
            _ => [none, all],
        }
    }
}

impl Set {
    /// For each of `types`, the first of them that this set cannot tell from it.
    pub fn first_alike(&self, types: &[u8]) -> Vec<u8> {
        let mut firsts = vec![types.first().copied().unwrap_or(0); types.len()];
        self.tell_apart(types, &mut firsts);
        firsts
    }

    /// Enough of `types` that a supposition about any other gives the same bounds as one of these.
    pub fn distinct_among(&self, types: &[u8]) -> Vec<u8> {
        let pairs = types.iter().zip(self.first_alike(types));
        pairs.filter(|&(&piece, first)| piece == first).map(|(_, first)| first).collect()
    }

    fn tell_apart(&self, types: &[u8], firsts: &mut [u8]) {
        match self {
            Self::Types(_, members) => {
                let (mut is_member, mut split) = ([false; 256], [[None; 2]; 256]);
                members.iter().for_each(|&piece| is_member[usize::from(piece)] = true);
                for (&piece, first) in types.iter().zip(firsts) {
                    let side = usize::from(is_member[usize::from(piece)]);
                    *first = *split[usize::from(*first)][side].get_or_insert(piece);
                }
            }
            Self::Not(set) | Self::Joined { inner: set, .. } | Self::Aligned(_, set) => {
                set.tell_apart(types, firsts);
            }
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.tell_apart(types, firsts));
            }
            _ => {}
        }
    }

    /// How many of the players must be supposed, since only a region tells one from another.
    pub fn viewpoints(&self, players: u8) -> u8 {
        let differs = |set: &Self| {
            matches!(set, Self::Owner(..))
                || matches!(set, Self::Region(cells) if cells.iter().any(|it| *it != cells[0]))
        };
        if self.mentions(&differs) { players } else { 1 }
    }
}

impl Rules {
    /// Whether `set`, read for any player, may hold a piece of this type on the given side.
    pub fn may_hold(&self, set: &Set, is_own: bool, piece: u8) -> bool {
        self.may_hold_any(set, [Some((is_own, piece))])
    }

    pub fn may_hold_empty(&self, set: &Set) -> bool {
        self.may_hold_any(set, [None])
    }

    /// Whether `set` is sure to have no member.
    pub fn is_void(&self, set: &Set) -> bool {
        let types = set.distinct_among(&self.pieces_where(|_| true));
        let pieces =
            types.into_iter().flat_map(|piece| [Some((true, piece)), Some((false, piece))]);
        !self.may_hold_any(set, pieces.chain([None]))
    }

    fn may_hold_any(
        &self,
        set: &Set,
        contents: impl IntoIterator<Item = Option<(bool, u8)>>,
    ) -> bool {
        let (cells, players) = (self.board.cells().collect(), set.viewpoints(self.player_count()));
        contents.into_iter().any(|piece| {
            (0..players)
                .any(|own| Supposition { cells, own, world: World::Board, piece }.may_be_in(set))
        })
    }

    /// The least and the most that a number can be.
    pub fn range(&self, number: &Number) -> [i32; 2] {
        match number {
            &Number::Constant(value) => [value; 2],
            Number::Slot(slot) => {
                let register = self.script.register(slot.register);
                if self.script.is_constant(register) {
                    [register.start; 2]
                } else {
                    [register.least, register.most]
                }
                .map(i32::from)
            }
            Number::Count(sets) => {
                let heaviest = sets.iter().map(|&(weight, _)| weight).max().unwrap_or(0);
                [0, heaviest * self.board.cells().count() as i32]
            }
            Number::Groups(..) | Number::Distance => [0, self.board.area() as i32],
            Number::ByPlayer(values) => {
                [values.iter().min(), values.iter().max()].map(|it| *it.unwrap_or(&0))
            }
            Number::Sum(terms) => terms.iter().fold([0; 2], |[least, most], (factor, term)| {
                let [a, b] = self.range(term).map(|end| end.saturating_mul(*factor));
                [least.saturating_add(a.min(b)), most.saturating_add(a.max(b))]
            }),
        }
    }

    /// Whether `condition` holds, if that is the same in every position.
    pub fn truth(&self, condition: &Condition) -> Option<bool> {
        // One part that is `decisive` settles the whole.
        let of_parts = |parts: &[Condition], decisive: bool| {
            let truths: Vec<Option<bool>> = parts.iter().map(|part| self.truth(part)).collect();
            if truths.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!truths.contains(&None)).then_some(!decisive)
            }
        };
        match condition {
            Condition::All(parts) => of_parts(parts, false),
            Condition::Any(parts) => of_parts(parts, true),
            Condition::Not(condition) => self.truth(condition).map(|holds| !holds),
            Condition::Previously(condition) => self.truth(condition),
            Condition::Exists(Set::This) => Some(true),
            Condition::Exists(set) => self.is_void(set).then_some(false),
            Condition::Compare(left, order, right) => {
                let (left, right) = (self.range(left), self.range(right));
                let (lowest, highest) = (left[0].cmp(&right[1]), left[1].cmp(&right[0]));
                if (lowest..=highest).contains(order) {
                    (lowest == highest).then_some(true)
                } else {
                    Some(false)
                }
            }
            _ => None,
        }
    }
}
