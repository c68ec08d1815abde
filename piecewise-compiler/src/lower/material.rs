//! Proves from the rules which material can never give mate.
//!
//! Take a lone king on a full board, and an enemy king. The enemy king guards at most one of its
//! orthogonal neighbours, of which it has two or more, so another piece must cover one while it
//! gives check. That is a cell of each colour. Pieces that keep to one colour cannot do it, nor can
//! a single piece that changes colour on every capture: if it stands on that neighbour, its king
//! must guard it, and then cannot guard the other. Two bare kings cannot mate on any board.
//!
//! The argument is only about the pieces that are left. So a type with unusual powers is simply never
//! among the harmless ones, and clauses that only forbid moves do not spoil it.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use piecewise_runtime::engine::CaptureRule;

use crate::rules::{
    Condition, Fate, Landing, Leg, Move, Number, Offset, Passing, Pattern, Piece, Reason, Rules,
    Set, Slot, Step,
};

/// The test for dead material, or else why the argument above does not apply to this game.
pub fn dead_material(rules: &Rules) -> Result<Condition, &'static str> {
    let (board, script) = (&rules.board, &rules.script);
    let only_mate_decides = rules.endings.iter().all(|ending| match ending.reason {
        Reason::Checkmate => true,
        Reason::When(_) if rules.truth(&ending.condition) == Some(false) => true,
        _ => ending.fate == Fate::Draw,
    }) && [rules.repetition, rules.perpetual_check]
        .iter()
        .flatten()
        .all(|&(_, fate)| fate == Fate::Draw);
    let obstacles = [
        (!rules.has_check(), "there is no checkmate"),
        (!only_mate_decides, "there is another way to win than checkmate"),
        (rules.player_count() != 2, "there are not two players"),
        ((0..2).any(|player| rules.royals_at_start(player) == 0), "a player has no royal"),
        (
            rules.pieces.iter().any(|piece| piece.is_royal && !steps_as_a_king(rules, piece)),
            "a royal is not a plain king",
        ),
        (rules.has_placement(), "pieces can be placed"),
        (rules.capture != CaptureRule::Optional, "captures are compulsory"),
        (script.changes_the_board(), "a phase removes or converts pieces"),
        (board.is_hexagonal || board.is_wrapped(), "the board has hexagons, or joined edges"),
        (
            script.check_guard.is_some() || !script.aftermath.requirements.is_empty(),
            "check has exceptions, or every move has a requirement",
        ),
        (rules.pieces.iter().any(|piece| piece.is_neutral), "a piece is nobody's"),
        (
            rules.has_phases() && !has_one_move_a_turn(rules),
            "a turn is not always one move that a king may make",
        ),
    ];
    if let Some(&(_, obstacle)) = obstacles.iter().find(|(is_present, _)| *is_present) {
        return Err(obstacle);
    }
    let is_full = board.cells().count() == board.area() && board.rows.min(board.columns) >= 3;
    let can_castle = |piece: u8| {
        rules
            .castles
            .iter()
            .flat_map(|castle| rules.castlers(castle))
            .flatten()
            .any(|it| it == piece)
    };
    let all_ways = |fits: &dyn Fn(&Piece, &Leg, Offset) -> bool| {
        let mut found = rules.pieces_where(|piece| {
            let legs =
                plain_legs(rules, piece).filter(|_| !piece.is_royal && piece.promotions.is_empty());
            legs.is_some_and(|legs| {
                legs.iter().all(|leg| leg.ways.iter().all(|way| fits(piece, leg, way.offset)))
            })
        });
        found.retain(|&piece| is_full && !can_castle(piece));
        found
    };
    let is_dead = Condition::DeadMaterial {
        colourbound: all_ways(&|_, _, offset| !offset.changes_colour()),
        lone: all_ways(&|piece, leg, offset| {
            // One that a king cannot take needs no guard when it checks from next to it.
            leg.repeats == (1, 1)
                && offset.changes_colour()
                && (offset.length() > 1 || !defies_royals(rules, piece))
        }),
    };
    let hands = rules.with(|piece| piece.hand);
    let is_empty = |(register, seat)| {
        Condition::Compare(
            Number::Slot(Slot { register, seat: Some(seat) }),
            Ordering::Equal,
            Number::Constant(0),
        )
    };
    let slots = hands.iter().flat_map(|&(_, register)| [(register, 0), (register, 1)]);
    Ok(if hands.is_empty() {
        is_dead
    } else {
        Condition::All(slots.map(is_empty).chain([is_dead]).collect())
    })
}

fn has_one_move_a_turn(rules: &Rules) -> bool {
    let (script, royals) = (&rules.script, rules.pieces_where(|piece| piece.is_royal));
    let plays: Vec<&[u8]> =
        script.steps[script.begin().into()..].iter().filter_map(Step::played).collect();
    matches!(plays[..], [pieces] if royals.iter().all(|royal| pieces.contains(royal)))
        && !script.first_stops().contains(&script.end())
}

/// Whether `piece` may be immune to an enemy royal.
fn defies_royals(rules: &Rules, piece: &Piece) -> bool {
    let royals = rules.pieces_where(|piece| piece.is_royal);
    (piece.immune_to.iter())
        .any(|set| royals.iter().any(|&royal| rules.may_hold(set, false, royal)))
}

/// The legs of a piece that only ever takes where it lands, in one leg, and is never in check itself.
fn plain_legs<'a>(rules: &Rules, piece: &'a Piece) -> Option<Vec<&'a Leg>> {
    if !piece.borrows.is_empty()
        || piece.requirement.as_ref().is_some_and(|condition| rules.truth(condition) != Some(true))
    {
        return None;
    }
    let mut patterns: Vec<&Pattern> = piece.plain_patterns().iter().collect();
    for rule in piece.special_moves().filter(|rule| may_apply(rules, rule)) {
        patterns.extend(&rule.notation().filter(|_| rule.removes().is_none())?.patterns);
    }
    let legs = patterns.into_iter().map(|pattern| match pattern {
        Pattern::Leg(leg) if !leg.takes_aside() => Some(&**leg),
        _ => None,
    });
    legs.collect()
}

fn may_apply(rules: &Rules, rule: &Move) -> bool {
    [&rule.before, &rule.after].iter().all(|condition| rules.truth(condition) != Some(false))
        && !rules.is_void(&rule.to)
}

fn steps_as_a_king(rules: &Rules, piece: &Piece) -> bool {
    let is_free_step = |leg: &&Leg| {
        leg.repeats == (1, 1)
            && leg.passing == Passing::Anything
            && leg.conditions.is_empty()
            && matches!(&leg.landing, Landing::Cell { is_quiet: true, victims, .. } if *victims == Set::ENEMIES)
    };
    plain_legs(rules, piece).is_some_and(|legs| {
        let offsets: BTreeSet<Offset> =
            legs.iter().flat_map(|leg| &leg.ways).map(|way| way.offset).collect();
        let is_ring = offsets.len() == 8 && offsets.iter().all(|offset| offset.length() == 1);
        let is_unhampered = piece.promotions.is_empty()
            && piece.plain_exceptions().is_empty()
            && !piece.special_moves().any(|rule| may_apply(rules, rule))
            && piece.confines.iter().all(|set| rules.is_void(&Set::Not(set.clone().into())))
            && !defies_royals(rules, piece);
        is_ring && is_unhampered && legs.iter().all(is_free_step)
    })
}
