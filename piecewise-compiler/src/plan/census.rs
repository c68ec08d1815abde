//! Recognises the games whose moves can be counted without a branch; see `code/census.rs`.

use piecewise_runtime::native::{Bank, CENSUS_WORDS, FEW_WORDS};

use super::{Hurdle, Plan, Ray, Verdict, require};
use crate::rules::{Landing, Pattern, Set};

/// Past this, the code would take long to compile.
const MAX_RAYS: usize = 120;

/// For each type of piece its rays, or `None` if a position with one of them is left in doubt.
pub struct Census(pub Vec<Option<Vec<Ray>>>);

impl Census {
    pub fn of(plan: &Plan) -> Verdict<Self> {
        let (rules, shape, words) = (plan.rules, &plan.shape, plan.layout.words() as usize);
        let needs = rules.script.needs;
        require(rules.player_count() == 2, "the game is not for two")?;
        require(
            !rules.has_phases() && rules.script.pass.is_none(),
            "the game has phases or passes",
        )?;
        require(
            shape.values == 0 && shape.memories == 0,
            "the game has hands or counters, or copies moves",
        )?;
        require(!rules.board.is_wrapped(), "the board's edges are joined")?;
        require(rules.shuffle.is_empty(), "the setup is shuffled")?;
        require(rules.entering_types().is_empty(), "pieces enter behind others")?;
        require(
            !plan.minds_aftermath() && !plan.checks.is_guarded,
            "what follows a move bears on whether it is legal",
        )?;
        require(rules.preferences.is_empty() || plan.jumps.is_ok(), "some captures are preferred")?;
        require(
            !rules.has_check() || plan.has_one_royal,
            "a player may not have exactly one royal",
        )?;
        require(!needs.attacks && !needs.stuck, "a rule asks about attacks or being stuck")?;
        require(
            words <= FEW_WORDS && shape.bank(Bank::Sets).len() * words <= CENSUS_WORDS,
            "a set of cells takes over 192 bits, or there are too many types",
        )?;
        let rays: Vec<_> = plan.types().map(|piece| countable(plan, piece)).collect();
        let placed = rules.pieces_where(|piece| piece.is_placed());
        for piece in rules.start.pieces(&rules.board).map(|(_, of)| of.piece).chain(placed) {
            let name = &rules.piece(piece).name;
            rays[usize::from(piece)].as_ref().map_err(|reason| format!("{name} {reason}"))?;
        }
        let mut distinct: Vec<&Ray> = rays.iter().flatten().flatten().collect();
        distinct.sort();
        distinct.dedup();
        require(distinct.len() <= MAX_RAYS, "the pieces have too many different moves")?;
        Ok(Self(rays.into_iter().map(Result::ok).collect()))
    }
}

impl Ray {
    fn captures(&self) -> bool {
        !self.end.victims.is_nothing()
    }

    fn covers(&self, other: &Self) -> bool {
        let (line, rival) = (self.line, other.line);
        (line.step, line.hurdle) == (rival.step, rival.hurdle)
            && line.repeats.0 <= rival.repeats.0
            && line.repeats.1 >= rival.repeats.1
            && (self.end.is_quiet || !other.end.is_quiet)
            && (self.captures() || !other.captures())
            && (!self.is_first_move() || other.is_first_move())
    }

    fn may_share_a_move(&self, other: &Self) -> bool {
        let ends = |ray: &Self| ray.line.lengths().take(25).map(|(end, _)| end);
        let only_one_hops = self.line.step == other.line.step
            && (self.line.hurdle == Hurdle::None) != (other.line.hurdle == Hurdle::None);
        (self.end.is_quiet && other.end.is_quiet || self.captures() && other.captures())
            && !only_one_hops
            && ends(self).any(|end| ends(other).any(|other| end == other))
    }
}

fn is_en_passant(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Leg(leg) if matches!(leg.landing, Landing::Trail(_)) && leg.repeats == (1, 1))
}

/// The rays of a piece, if no move would be counted twice. Short rays are united by displacement.
fn countable(plan: &Plan, number: u8) -> Verdict<Vec<Ray>> {
    let (piece, mobility, threats) =
        (plan.rules.piece(number), plan.mobility(number), &plan.checks);
    require(piece.is_plain() && !piece.promotes_loosely(), "has abilities")?;
    require(mobility.walked().all(is_en_passant), "is walked")?;
    let takes_any_enemy = |ray: &Ray| !ray.captures() || ray.end.victims == Set::ENEMIES;
    require(
        mobility.is_simple(piece)
            && mobility.rays().all(takes_any_enemy)
            && !threats.unbounded.contains(&number)
            && threats.unusual.iter().all(|unusual| unusual.piece != number),
        "has more than leaps, rides and hops",
    )?;
    let is_covered = |ray: &Ray| mobility.rays().any(|other| other != ray && other.covers(ray));
    let rays: Vec<Ray> = mobility.rays().filter(|ray| !is_covered(ray)).cloned().collect();
    let is_apart =
        |ray: &Ray| rays.iter().all(|other| other == ray || !ray.may_share_a_move(other));
    let is_countable =
        |ray: &Ray| ray.line.is_short() || ray.line.floods(&plan.layout) && is_apart(ray);
    require(rays.iter().all(is_countable), "has rides that overlap, or hops of limited length")?;
    Ok(rays)
}
