//! Recognises the games that only fill a board until there is a line; see the runtime's `alignment`.

use piecewise_runtime::native::Alignment;

use super::{Layout, Verdict, require};
use crate::rules::{Condition, Reason, Rules};

/// Without gravity, lanes draw too many cells that are taken on a board with more bits than this.
const MAX_BITS_TO_DRAW_FROM: u32 = 20;

pub fn of(rules: &Rules, layout: &Layout) -> Verdict<Alignment> {
    let board = &rules.board;
    require(!rules.has_movement(), "pieces move")?;
    require(!board.is_hexagonal && !board.is_wrapped(), "the board has hexagons, or joined edges")?;
    require(
        rules.pieces.iter().all(|piece| piece.is_plain())
            && !rules.has_phases()
            && rules.script.pass.is_none()
            && rules.script.aftermath.is_empty()
            && !rules.has_teams()
            && !rules.has_check(),
        "the game has abilities, phases or check",
    )?;
    require(
        (0..rules.player_count()).all(|player| rules.placed_by(player).count() == 1),
        "a player does not place exactly one type of piece",
    )?;
    require(
        !board.gravity || rules.is_stacked() && board.cells().count() == board.area(),
        "pieces fall on a board with gaps",
    )?;
    let (mut lengths, mut line, mut full_board) = ([[1, 0]; 3], None, None);
    for ending in &rules.endings {
        require(ending.most.is_none(), "an ending counts pieces")?;
        match ending.condition {
            Condition::Line { length, ref directions, is_exact } if full_board.is_none() => {
                require(
                    *line.get_or_insert(ending.fate) == ending.fate,
                    "lines have different results",
                )?;
                for &direction in directions {
                    let slot = &mut lengths[direction as usize];
                    require(*slot == [1, 0], "two endings ask for lines in one direction")?;
                    *slot = [length, if is_exact { length } else { u8::MAX }];
                }
            }
            _ if matches!(ending.reason, Reason::BoardFull | Reason::NoMoves) => {
                _ = full_board.get_or_insert(ending.fate);
            }
            _ => return Err("an ending is not a line, or a full board after the lines".into()),
        }
    }
    let (line, full_board) = line.zip(full_board).ok_or("no line ends the game")?;
    let has_lanes = rules.player_count() == 2
        && layout.width() <= if board.gravity { u64::BITS } else { MAX_BITS_TO_DRAW_FROM };
    Ok(Alignment { lengths, line, full_board, has_lanes })
}
