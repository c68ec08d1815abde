//! Proves from the rules which material can never give mate.
//!
//! Take a lone king on a full board, and an enemy king. The enemy king guards at most one of its
//! orthogonal neighbours, of which it has two or more, so another piece must cover one while it
//! gives check. That is a cell of each colour. Pieces that keep to one colour cannot do it, nor can
//! a single piece that changes colour on every capture: if it stands on that neighbour, its king
//! must guard it, and then cannot guard the other.

use std::collections::BTreeSet;

use crate::rules::{Condition, Fate, Kind, Landing, Leg, Offset, Passing, Pattern, Piece, Rules};

/// The test for dead material, if the argument above applies to this game.
pub fn dead_material(rules: &Rules) -> Option<Condition> {
    let board = &rules.board;
    let only_mate_decides = (rules.endings.iter())
        .all(|ending| ending.condition == Condition::Checkmate || ending.fate == Fate::Draw)
        && rules.repetition.is_none_or(|(_, fate)| fate == Fate::Draw);
    let applies = rules.has_check()
        && only_mate_decides
        && !rules.is_scripted()
        && rules.keeps_royals()
        && !rules.has_placement()
        && rules.capture == piecewise_runtime::engine::CaptureRule::Optional
        && board.cells().count() == board.area()
        && board.rows.min(board.columns) >= 3
        && (0..2).all(|player| rules.royals_at_start(player) == 1)
        && rules.pieces.iter().all(|piece| !piece.is_royal || steps_as_a_king(rules, piece));
    let can_castle = |piece: u8| {
        let mut cells = rules.castles.iter().flat_map(|castle| [castle.from, castle.partner_from]);
        cells.any(|cell| rules.at_start(cell).is_some_and(|of| of.piece == piece))
    };
    let all_ways = |fits: fn(&Leg, Offset) -> bool| {
        let mut found = rules.pieces_where(|piece| {
            let legs = plain_legs(piece).filter(|_| !piece.is_royal && piece.promotions.is_empty());
            legs.is_some_and(|legs| {
                legs.iter().all(|leg| leg.ways.iter().all(|way| fits(leg, way.offset)))
            })
        });
        found.retain(|&piece| !can_castle(piece));
        found
    };
    applies.then(|| Condition::DeadMaterial {
        colourbound: all_ways(|_, offset| !offset.changes_colour()),
        lone: all_ways(|leg, offset| leg.repeats == (1, 1) && offset.changes_colour()),
    })
}

/// The legs of a piece that only ever takes where it lands, in one leg.
fn plain_legs(piece: &Piece) -> Option<Vec<&Leg>> {
    let legs = piece.moves.iter().map(|pattern| match pattern {
        Pattern::Leg(leg) if !leg.takes_aside() => Some(&**leg),
        _ => None,
    });
    legs.collect()
}

fn steps_as_a_king(rules: &Rules, piece: &Piece) -> bool {
    let enemies = Kind::enemies(rules.pieces.len());
    let is_free_step = |leg: &&Leg| {
        leg.repeats == (1, 1)
            && leg.passing == Passing::Anything
            && leg.tests.is_empty()
            && matches!(&leg.landing, Landing::Cell { is_quiet: true, victims, .. } if *victims == enemies)
    };
    plain_legs(piece).is_some_and(|legs| {
        let offsets: BTreeSet<Offset> =
            legs.iter().flat_map(|leg| &leg.ways).map(|way| way.offset).collect();
        let is_ring = offsets.len() == 8 && offsets.iter().all(|offset| offset.length() == 1);
        is_ring && piece.exceptions.is_empty() && legs.iter().all(is_free_step)
    })
}
