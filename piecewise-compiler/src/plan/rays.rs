//! Flattens patterns into rays, which tables can express.
//!
//! A *ray* is a straight line that sets out at a fixed displacement from its piece, if some fixed
//! cells are empty. A rook has four with no such *gate*. The horse of xiangqi has eight leaps behind
//! four gates, and a bent rider has a ride behind each. A pattern that can take two pieces, or that
//! can go on without limit, has no rays and is walked.

use piecewise_runtime::engine::Facing;
use piecewise_runtime::{Board, Cell};

use super::lines::{plus, step_of, times};
use super::{Hurdle, Line, Step, Verdict, require};
use crate::budget::spend;
use crate::rules::{Condition, Landing, Leg, Passing, Pattern, Set, Way};

/// The most rays that one pattern may have, and the most gates on the way to them.
const MAX_RAYS: usize = 256;

/// What a ray needs before its line sets out. Each cell is a displacement from the piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    /// Where the line sets out.
    pub start: Step,
    /// The cells that must be empty.
    pub empty: Vec<Step>,
    /// Those of them that it slides past, so that a zone must not cover them.
    pub passed: Vec<Step>,
    /// The cells that need only lie inside the board's rectangle.
    pub turns: Vec<Step>,
    /// A cell that must hold one of some pieces.
    pub over: Option<(Step, Set)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray {
    pub gate: Gate,
    pub line: Line,
    /// What may be the line's hurdle, if it has one.
    pub hurdles: Set,
    pub end: End,
    pub capture: Capture,
}

/// Where a ray may end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct End {
    pub is_quiet: bool,
    pub victims: Set,
    pub conditions: Vec<Condition>,
}

/// Which piece a ray takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Capture {
    /// The one on which it lands, if any.
    Landing,
    /// The one at its end, while the piece stays where the line sets out.
    Strike,
    /// Its hurdle, or the one that its gate goes over.
    Jump,
}

impl Gate {
    /// The cell from which the line sets out, unless the board's shape shuts the gate.
    pub fn opens(&self, board: &Board, from: Cell) -> Option<Cell> {
        let inside = |&[down, right]: &Step| board.offset(from, down, right);
        let is_open = self.turns.iter().all(|step| inside(step).is_some())
            && self.cells().all(|step| board.step(from, step).is_some());
        inside(&self.start).filter(|_| is_open)
    }

    /// The cells whose contents matter.
    pub fn cells(&self) -> impl Iterator<Item = Step> {
        self.empty.iter().chain(self.over.iter().map(|(step, _)| step)).copied()
    }

    /// The gate after it has slid past `cells`. The piece's own cell is empty once it has set out.
    fn past(mut self, cells: impl IntoIterator<Item = Step>) -> Self {
        for cell in cells {
            self.empty.extend((cell != [0, 0]).then_some(cell));
            self.passed.push(cell);
        }
        self
    }
}

impl Ray {
    pub fn leap(gate: Gate, step: Step) -> Self {
        let end = End { is_quiet: true, victims: Set::occupied(), conditions: Vec::new() };
        Self { gate, line: Line::leap(step), hurdles: Set::NOTHING, end, capture: Capture::Landing }
    }

    /// The same ray on the board, for a player who faces this way.
    pub fn turned(&self, facing: Facing) -> Self {
        spend(20 + self.gate.empty.len() + self.gate.passed.len());
        let turn = |steps: &[Step]| {
            let mut steps: Vec<Step> = steps.iter().map(|&step| facing.turn(step)).collect();
            steps.sort_unstable();
            steps.dedup();
            steps
        };
        let Gate { start, empty, passed, turns, over } = &self.gate;
        let gate = Gate {
            start: facing.turn(*start),
            empty: turn(empty),
            passed: turn(passed),
            turns: turn(turns),
            over: over.clone().map(|(step, kind)| (facing.turn(step), kind)),
        };
        Self { gate, line: Line { step: facing.turn(self.line.step), ..self.line }, ..self.clone() }
    }

    /// The pieces that it can take.
    pub fn victims(&self) -> &Set {
        match (self.capture, &self.gate.over) {
            (Capture::Jump, Some((_, kind))) => kind,
            (Capture::Jump, None) => &self.hurdles,
            _ => &self.end.victims,
        }
    }

    pub fn is_first_move(&self) -> bool {
        self.end.conditions.contains(&Condition::FirstMove)
    }

    /// Whether it is a bare line from the piece, which takes where it lands.
    pub fn is_simple(&self) -> bool {
        self.gate == Gate::default()
            && self.capture == Capture::Landing
            && (self.line.hurdle == Hurdle::None || self.hurdles == Set::occupied())
            && self.end.conditions.iter().all(|condition| *condition == Condition::FirstMove)
    }

    /// Rays with no hurdle that reach every cell on which this one could take a piece.
    pub fn loosened(&self, longest: u8) -> Vec<Self> {
        let gate = Gate { over: None, passed: Vec::new(), ..self.gate.clone() };
        let (leap, line) = (|step| Self::leap(gate.clone(), step), self.line);
        match (self.capture, &self.gate.over) {
            (Capture::Jump, &Some((over, _))) => {
                vec![Self::leap(Gate { start: [0, 0], ..gate }, over)]
            }
            (Capture::Jump, None) => vec![Self { line: line.path(), ..leap(line.step) }],
            _ if line.hurdle == Hurdle::None => vec![Self { line, ..leap(line.step) }],
            _ => line.lengths().take(longest.into()).map(|(step, _)| leap(step)).collect(),
        }
    }
}

/// Where the legs so far have led.
#[derive(Clone, Default)]
struct Prefix {
    gate: Gate,
    last: Option<Step>,
    is_first_move: bool,
}

/// The rays that make up `pattern`, if that is all there is to it.
pub fn of(board: &Board, pattern: &Pattern) -> Verdict<Vec<Ray>> {
    let mut rays = Vec::new();
    follow(board, &Prefix::default(), &[pattern], &mut rays, &mut (4 * MAX_RAYS))?;
    require(rays.len() <= MAX_RAYS, "has too many routes")?;
    Ok(rays)
}

/// Adds the rays that `rest` gives after `prefix`. Each step uses up some `fuel`.
fn follow(
    board: &Board,
    prefix: &Prefix,
    rest: &[&Pattern],
    rays: &mut Vec<Ray>,
    fuel: &mut usize,
) -> Verdict<()> {
    let Some((&first, rest)) = rest.split_first() else { return Ok(()) };
    spend(20 + rest.len());
    *fuel = fuel.checked_sub(1).ok_or("has too many routes")?;
    match first {
        Pattern::Repeat(_) => Err("can go on without limit".into()),
        Pattern::Either(options) => options
            .iter()
            .try_for_each(|option| follow(board, prefix, &[&[option], rest].concat(), rays, fuel)),
        Pattern::Sequence(parts) => follow(
            board,
            prefix,
            &parts.iter().chain(rest.iter().copied()).collect::<Vec<_>>(),
            rays,
            fuel,
        ),
        Pattern::Leg(leg) => {
            let goes_on = rest.iter().any(|pattern| pattern.size() > 0);
            for way in leg.ways.iter().filter(|way| is_away_enough(board, leg, way, prefix.last)) {
                if rest.iter().all(|pattern| pattern.may_be_skipped()) {
                    rays.extend(ending(prefix, leg, way)?);
                }
                for next in if goes_on { onward(prefix, leg, way)? } else { Vec::new() } {
                    follow(board, &next, rest, rays, fuel)?;
                }
            }
            Ok(())
        }
    }
}

fn is_away_enough(board: &Board, leg: &Leg, way: &Way, last: Option<Step>) -> bool {
    let step = way.offset.on_board(Facing::Up);
    !leg.conditions.contains(&Condition::Away)
        || last.is_some_and(|last| board.is_acute(Facing::Up.turn(last), step))
}

/// The gates from which the last of `count` repetitions can be made, past what it passes.
fn gates(gate: &Gate, leg: &Leg, way: &Way, count: u8) -> Verdict<Vec<Gate>> {
    let (mut gates, step) = (vec![gate.clone()], step_of(way.offset));
    for done in 0..count {
        let start = plus(gate.start, times(step, done));
        let landed =
            gates.into_iter().map(|gate| Gate { start, ..gate }.past((done > 0).then_some(start)));
        let cells = |route: &Vec<_>| route.iter().map(|&cell| plus(start, step_of(cell))).collect();
        let routes: Vec<Vec<Step>> = way.routes.iter().map(cells).collect();
        gates = match (&leg.passing, &routes.concat()[..]) {
            (Passing::Anything, _) => landed.collect(),
            (Passing::Nothing, _) => landed
                .flat_map(|gate| routes.iter().map(move |route| gate.clone().past(route.clone())))
                .collect(),
            (Passing::Hurdles(1, kind) | Passing::Victim(kind), &[cell]) if count == 1 => {
                let over = |gate| Gate { over: Some((cell, kind.clone())), ..gate };
                landed.map(over).filter(|_| cell != [0, 0]).collect()
            }
            _ => return Err("hops one of several cells".into()),
        };
        spend(gates.iter().map(|gate| 20 + gate.empty.len() / 8).sum());
        require(gates.len() <= MAX_RAYS, "has too many routes")?;
    }
    Ok(gates)
}

/// Where `leg` can leave the piece for another to follow.
fn onward(prefix: &Prefix, leg: &Leg, way: &Way) -> Verdict<Vec<Prefix>> {
    let is_quiet = match &leg.landing {
        Landing::Turn => true,
        Landing::Cell { is_quiet, victims, ends_move } if *ends_move || victims.is_nothing() => {
            *is_quiet
        }
        _ => return Err("goes on after a capture".into()),
    };
    let is_bare =
        matches!(leg.passing, Passing::Anything | Passing::Nothing) && leg.screen.is_none();
    require(is_bare && !leg.is_strike, "goes on after a hop or a strike")?;
    let is_early =
        |condition: &Condition| matches!(condition, Condition::FirstMove | Condition::Away);
    require(leg.conditions.iter().all(is_early), "has a condition half way")?;
    let (is_turn, step) = (leg.landing == Landing::Turn, step_of(way.offset));
    require(!is_turn || leg.repeats == (1, 1), "turns after a ride")?;
    let is_first_move = prefix.is_first_move || leg.conditions.contains(&Condition::FirstMove);
    let mut prefixes = Vec::new();
    for count in (leg.repeats.0..=leg.repeats.1).filter(|_| is_quiet) {
        for mut gate in gates(&prefix.gate, leg, way, count)? {
            gate.start = plus(gate.start, step);
            let cells = if is_turn { &mut gate.turns } else { &mut gate.empty };
            cells.extend((gate.start != [0, 0]).then_some(gate.start));
            prefixes.push(Prefix { gate, last: Some(step), is_first_move });
        }
    }
    Ok(prefixes)
}

/// The rays with which `leg` ends a move.
fn ending(prefix: &Prefix, leg: &Leg, way: &Way) -> Verdict<Vec<Ray>> {
    let Landing::Cell { is_quiet, victims, .. } = &leg.landing else {
        return Err("takes en passant".into());
    };
    let jumps = matches!(leg.passing, Passing::Victim(_))
        || leg.screen.as_ref().is_some_and(|screen| screen.is_taken);
    let capture = match (jumps, leg.is_strike) {
        (false, false) => Capture::Landing,
        (false, true) if !is_quiet && prefix.gate.turns.is_empty() => Capture::Strike,
        (true, false) if victims.is_nothing() => Capture::Jump,
        _ => return Err("takes in two ways at once".into()),
    };
    let mut conditions = leg.conditions.clone();
    conditions.retain(|condition| !matches!(condition, Condition::Away | Condition::FirstMove));
    let is_mask = |condition: &Condition| match condition {
        Condition::Beside(_) => capture != Capture::Jump,
        Condition::Towards(_) => victims.is_nothing() && !jumps && prefix.last.is_none(),
        other => matches!(other, Condition::EndsOnDark(_)),
    };
    require(conditions.iter().all(is_mask), "has a condition that no set can tell")?;
    let is_first_move = prefix.is_first_move || leg.conditions.contains(&Condition::FirstMove);
    conditions.extend(is_first_move.then_some(Condition::FirstMove));
    let (hurdle, hurdles) = match &leg.screen {
        None => (Hurdle::None, Set::NOTHING),
        Some(screen) if screen.count == 1 && leg.passing == Passing::Anything => {
            (if screen.is_far { Hurdle::Anywhere } else { Hurdle::Last }, screen.kind.clone())
        }
        Some(_) => return Err("hops several pieces".into()),
    };
    let (step, end) =
        (step_of(way.offset), End { is_quiet: *is_quiet, victims: victims.clone(), conditions });
    let ray = |gate, line| Ray { gate, line, hurdles: hurdles.clone(), end: end.clone(), capture };
    // Behind a gate, one more cell to test costs less than a ride.
    let is_lame_leap =
        leg.repeats == (2, 2) && hurdle == Hurdle::None && prefix.gate != Gate::default();
    if leg.passing == Passing::Anything && !is_lame_leap {
        return Ok(vec![ray(prefix.gate.clone(), Line { step, repeats: leg.repeats, hurdle })]);
    }
    let mut rays = Vec::new();
    for count in leg.repeats.0..=leg.repeats.1 {
        let leap =
            |gate| ray(Gate { start: prefix.gate.start, ..gate }, Line::leap(times(step, count)));
        rays.extend(gates(&prefix.gate, leg, way, count)?.into_iter().map(leap));
    }
    Ok(rays)
}
