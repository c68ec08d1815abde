//! Which of the search's short cuts are sound in a game.

use piecewise_runtime::Description;

use crate::evaluation::Character;

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Style {
    /// About how much one move can change the score without taking anything.
    pub margin: i32,
    /// Whether quiet moves change little, so that the late ones can be passed over near the horizon.
    pub skips_quiets: bool,
    /// Whether the same holds because the evaluation knows which are worth trying.
    pub trusts_hints: bool,
    /// Whether having to move is seldom a burden, so that a null move proves something.
    pub has_null_move: bool,
    /// Whether an exchange can be worked out without playing it.
    pub has_exchanges: bool,
    pub is_compulsory: bool,
    pub has_captures: bool,
    /// Whether pieces are dropped, so that there are many more moves.
    pub has_hands: bool,
    /// Whether a threat to win can only be met on its own cells.
    pub must_block: bool,
    pub ends_at_once: bool,
    /// How fast late moves lose depth.
    haste: i32,
}

impl Style {
    pub fn of(game: &Description, character: &Character) -> Self {
        let (aims, is_duel) = (character.aims, game.facts.teams == 2);
        let only_places =
            !aims.has_movement && !aims.removes && !aims.converts && !game.facts.has_aftermath;
        let has_free_lines = character.line.is_some() && only_places && !game.board.gravity;
        let is_calm = character.is_material && !character.is_compulsory;
        let skips_quiets = is_calm && character.has_leaders;
        Self {
            margin: if skips_quiets && !character.has_hands { 80 } else { 130 },
            skips_quiets,
            trusts_hints: has_free_lines && game.board.area() > 64,
            has_null_move: is_duel && (is_calm || has_free_lines),
            has_exchanges: character.has_plain_captures,
            is_compulsory: character.is_compulsory,
            has_captures: aims.removes,
            has_hands: character.has_hands,
            must_block: character.line.is_some() && only_places,
            ends_at_once: aims.ends_at_once,
            haste: if skips_quiets { 450 } else { 340 },
        }
    }

    /// By how much less to search the move that is tried as `number`, in 1,024ths of a ply.
    #[inline]
    pub fn reduction(&self, depth: i32, number: usize) -> i32 {
        /// Thirty-two times the natural logarithm, roughly.
        const LOGS: [u8; 32] = [
            0, 0, 22, 35, 44, 52, 57, 62, 67, 70, 74, 77, 80, 82, 84, 87, 89, 91, 92, 94, 96, 97,
            99, 100, 102, 103, 104, 105, 107, 108, 109, 110,
        ];
        let log = |number: usize| i32::from(LOGS[number.min(LOGS.len() - 1)]);
        700 + log(depth.unsigned_abs() as usize) * log(number) * self.haste / 1024
    }
}
