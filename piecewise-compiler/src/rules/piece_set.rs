//! The sets that legs use, which pick pieces only by side, by type and by whether they have moved.

use super::{Set, World};
use crate::budget::spend;

impl Set {
    /// The pieces for which `belongs(is_own, is_unmoved, type)` holds, among `count` types.
    ///
    /// The same pieces always give the same set, so results can be compared with one another, and
    /// with [`Self::NOTHING`], [`Self::ENEMIES`] and [`Self::occupied`].
    pub fn of_pieces(count: usize, belongs: impl Fn(bool, bool, u8) -> bool) -> Self {
        spend(20 + 2 * count);
        let of_side = |is_own: bool| {
            let answers = |piece| [belongs(is_own, false, piece), belongs(is_own, true, piece)];
            let answers: Vec<[bool; 2]> = (0..count as u8).map(answers).collect();
            let types = |if_moved: bool, if_unmoved: bool| {
                let fits = |&piece: &u8| answers[usize::from(piece)] == [if_moved, if_unmoved];
                let types: Vec<u8> = (0..count as u8).filter(fits).collect();
                match types.len() {
                    0 => Self::NOTHING,
                    length if length == count => Self::EVERYWHERE,
                    _ => Self::Types(World::Board, types),
                }
            };
            let unmoved = Self::Unmoved(World::Board);
            Self::any([
                types(true, true),
                Self::all([types(false, true), unmoved.clone()]),
                Self::all([types(true, false), Self::Not(unmoved.into())]),
            ])
        };
        match (of_side(true), of_side(false)) {
            (own @ Self::Types(..), enemy) if own == enemy => own,
            (own, enemy) => Self::any([
                Self::all([Self::Side(World::Board, true), own]),
                Self::all([Self::ENEMIES, enemy]),
            ]),
        }
    }

    /// Whether such a piece is a member. The set must be one that [`Self::of_pieces`] can give.
    pub fn holds_piece(&self, is_own: bool, is_unmoved: bool, piece: u8) -> bool {
        let holds = |part: &Self| part.holds_piece(is_own, is_unmoved, piece);
        match self {
            Self::Types(World::Board, types) => types.contains(&piece),
            Self::Side(World::Board, side) => *side == is_own,
            Self::Unmoved(World::Board) => is_unmoved,
            Self::Not(set) => !holds(set),
            Self::All(parts) => parts.iter().all(holds),
            Self::Any(parts) => parts.iter().any(holds),
            _ => unreachable!("a leg's sets ask only about side, type and moving"),
        }
    }

    /// Whether it holds some piece of this type on the given side, moved or not.
    pub fn may_hold_piece(&self, is_own: bool, piece: u8) -> bool {
        self.holds_piece(is_own, false, piece) || self.holds_piece(is_own, true, piece)
    }

    /// Whether it matters to this set if a piece of this type has moved.
    pub fn minds_moving(&self, piece: u8) -> bool {
        [false, true].into_iter().any(|is_own| {
            self.holds_piece(is_own, false, piece) != self.holds_piece(is_own, true, piece)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Set;

    #[test]
    fn the_usual_sets_have_their_usual_forms() {
        assert_eq!(Set::of_pieces(3, |_, _, _| false), Set::NOTHING);
        assert_eq!(Set::of_pieces(3, |is_own, _, _| !is_own), Set::ENEMIES);
        assert_eq!(Set::of_pieces(3, |_, _, _| true), Set::occupied());
    }

    #[test]
    fn a_set_holds_just_the_pieces_that_it_was_made_of() {
        for members in 0..=u8::MAX {
            let belongs = |is_own: bool, is_unmoved: bool, piece: u8| {
                members >> (4 * piece + 2 * u8::from(is_own) + u8::from(is_unmoved)) & 1 == 1
            };
            let set = Set::of_pieces(2, belongs);
            for bit in 0..8 {
                let (is_own, is_unmoved, piece) = (bit & 2 != 0, bit & 1 != 0, bit / 4);
                assert_eq!(
                    set.holds_piece(is_own, is_unmoved, piece),
                    belongs(is_own, is_unmoved, piece)
                );
            }
        }
    }
}
