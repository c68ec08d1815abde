//! Recognises the games whose captures are all chains of jumps; see `code/jumps.rs`.

use piecewise_runtime::engine::CaptureRule;

use super::{Verdict, is_uniform, require};
use crate::rules::{Leg, Offset, Passing, Pattern, Rules, Screen, Set, VictimRule, Way};

const MAX_JUMPS: usize = 24;

/// How one type of piece captures.
#[derive(Clone, Debug)]
pub struct Jumper {
    /// Half of each jump; or for one that flies, each direction.
    pub steps: Vec<Offset>,
    /// Whether any number of empty cells may lie before and behind the victim.
    pub flies: bool,
    /// The enemies that it can take.
    pub victims: Set,
}

/// One for each type of piece.
pub struct Jumps(pub Vec<Jumper>);

impl Jumps {
    pub fn of(rules: &Rules) -> Verdict<Self> {
        require(rules.capture != CaptureRule::Optional, "captures are optional")?;
        let needs = rules.script.needs;
        require(
            !rules.has_check() && !needs.attacks && rules.castles.is_empty() && !rules.has_trails(),
            "the game has check, castling or en passant, or asks about attacks",
        )?;
        require(
            rules.pieces.iter().all(|piece| piece.is_plain() && piece.enters_behind.is_none()),
            "pieces have abilities",
        )?;
        require(rules.script.aftermath.requirements.is_empty(), "every move has a requirement")?;
        require(!rules.board.is_wrapped(), "the board's edges are joined")?;
        let mut jumpers = Vec::new();
        for piece in &rules.pieces {
            let jumper = match piece
                .plain_patterns()
                .iter()
                .filter(|pattern| pattern.can_capture())
                .collect::<Vec<_>>()[..]
            {
                [] => Some(Jumper { steps: Vec::new(), flies: false, victims: Set::NOTHING }),
                [chain] if piece.plain_exceptions().is_empty() && is_uniform(rules, piece) => {
                    jumper(rules, chain)
                }
                _ => None,
            };
            let jumper = jumper.filter(|_| piece.chains().all(Pattern::can_capture));
            jumpers.push(jumper.ok_or_else(|| {
                format!("{} does not capture by exactly one plain chain of jumps", piece.name)
            })?);
        }
        let jumps = Self(jumpers);
        let halves = jumps.steps(false);
        let lands_on_a_victim = halves.iter().any(|half| halves.contains(&half.times(-2)));
        require(
            !lands_on_a_victim || rules.victims == VictimRule::Block,
            "a jump can land where a victim stood",
        )?;
        require(
            (1..=MAX_JUMPS).contains(&(halves.len() + jumps.steps(true).len())),
            "there are no jumps, or over 24",
        )?;
        Ok(jumps)
    }

    /// The steps of all the types that fly, or of all that do not.
    pub fn steps(&self, flies: bool) -> Vec<Offset> {
        let jumpers = self.0.iter().filter(|jumper| jumper.flies == flies);
        let mut steps: Vec<Offset> = jumpers.flat_map(|jumper| jumper.steps.clone()).collect();
        steps.sort();
        steps.dedup();
        steps
    }
}

/// `None` unless `pattern` jumps enemies, once or more, and asks nothing else.
fn jumper(rules: &Rules, pattern: &Pattern) -> Option<Jumper> {
    let Pattern::Sequence(parts) = pattern else { return None };
    let [first @ Pattern::Leg(leg), Pattern::Repeat(again)] = &parts[..] else { return None };
    let (enemies, leap) = (leg.victims().next()?.clone(), Leg::leap(leg.ways.clone()));
    let takes_friends =
        rules.numbered_pieces().any(|(piece, _)| enemies.may_hold_piece(true, piece));
    let short = Leg { passing: Passing::Victim(enemies.clone()), ..leap.clone() };
    let screen = Screen { count: 1, kind: enemies.clone(), is_far: true, is_taken: true };
    let longest = rules.board.rows.max(rules.board.columns) - 1;
    let flying = Leg { repeats: (2, leg.repeats.1.max(longest)), screen: Some(screen), ..leap };
    let flies = **leg == flying;
    let step = |way: &Way| match &way.routes[..] {
        _ if flies => (way.offset.length() == 1).then_some(way.offset),
        [route]
            if route.len() == 1 && route[0].times(2) == way.offset && way.offset.is_straight() =>
        {
            Some(route[0])
        }
        _ => None,
    };
    let steps = leg.ways.iter().map(step).collect::<Option<_>>()?;
    (**again == *first && (flies || **leg == short) && !takes_friends).then_some(Jumper {
        steps,
        flies,
        victims: enemies,
    })
}
