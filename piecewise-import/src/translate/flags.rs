//! Winning by bringing pieces to a region.

use super::{Translator, sided};
use crate::Refusal;
use crate::cells::SIDES;
use crate::draft::Entries;
use crate::types::Type;

impl Translator<'_> {
    /// In an ending `own` has just moved, and `enemy` is to move.
    pub fn flags(&self, endings: &mut Entries) -> Result<(), Refusal> {
        let variant = self.variant;
        let kinds = [0, 1].map(|side| {
            variant.types(&sided("flagPiece", side)).first().copied().unwrap_or(Type::ANY)
        });
        let can_win = |side: usize| self.members_of(kinds[side]).any(|it| it.owners[side]);
        let regions = [0, 1].map(|side| {
            self.board
                .cells_where(|it| can_win(side) && self.region("flagRegion", side).contains(&it))
        });
        let sides: Vec<usize> = (0..2).filter(|&side| !regions[side].is_empty()).collect();
        let Some(&first) = sides.first() else { return Ok(()) };
        let piece = match sides[..] {
            [_, _] if kinds[0] != kinds[1] => format!(
                "({} {}, {} {})",
                SIDES[0],
                self.word_for(kinds[0]),
                SIDES[1],
                self.word_for(kinds[1])
            ),
            _ => self.word_for(kinds[first]),
        };
        let goals = [("own", [0, 1]), ("enemy", [1, 0])]
            .map(|(whose, order)| (whose, self.board.words(order.map(|it| Some(&regions[it])))));
        let (count, waits, is_safe) = (
            variant.number("flagPieceCount").max(1),
            variant.flag("flagMove"),
            variant.flag("flagPieceSafe"),
        );
        self.refuse_if(
            is_safe && variant.flag("flagPieceBlockedWin"),
            "flagPieceSafe",
            "it does not go with `flagPieceBlockedWin`",
        )?;
        let reached = |index: usize, must_be_safe: bool| {
            let ((whose, goal), (other, _)) = (&goals[index], &goals[1 - index]);
            let there = format!("{whose} {piece} on {goal}");
            let enough = if count == 1 {
                format!("any {there}")
            } else {
                format!("count {there} >= {count}")
            };
            match (must_be_safe, variant.flag("flagPieceBlockedWin")) {
                (true, _) => format!(
                    "{enough} and (count {there} > {count} or no {other} piece attacking {there})"
                ),
                (_, true) => format!("({enough} or any {there} and no empty {goal})"),
                _ => enough,
            }
        };
        let mut add = |condition: String, fate: &str| {
            endings.add("when", format!("{condition} -> {fate} \"the goal is reached\""));
        };
        let (ours, theirs) = (reached(0, is_safe), reached(1, is_safe && !waits));
        let is_race = waits && kinds.contains(&Type::KING);
        if is_race {
            self.refuse_if(
                kinds[0] != kinds[1] || is_safe || count > 1,
                "flagMove",
                "a race must be of two kings alone",
            )?;
            // Black may still answer, and so draw.
            let answers = format!(
                "own King is White and not enemy in_check and enemy King can_move_to {}",
                goals[1].1
            );
            add(format!("{theirs} and not (own King is Black and {ours})"), "lose");
            add(format!("{ours} and not {theirs} and not ({answers})"), "win");
            add(format!("{ours} and {theirs}"), "draw");
        } else if is_safe && !waits {
            add(format!("{theirs} and not ({ours})"), "lose");
            add(format!("{ours} and not ({theirs})"), "win");
            add(format!("{ours} and {theirs}"), "draw");
        } else {
            if waits {
                add(theirs, "lose");
            }
            if !waits || is_safe {
                add(ours, "win");
            }
        }
        Ok(())
    }
}
