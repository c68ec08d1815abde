//! Recognises the games whose moves can be counted without a branch; see `emit/census.rs`.

use piecewise_runtime::native::{CENSUS_WORDS, FEW_WORDS};

use super::{Approach, Hurdle, Layout, Ray, Safety, Verdict, require};
use crate::rules::{Landing, Pattern, Rules};

/// Past this, the code would take long to compile.
const MAX_RAYS: usize = 120;

/// For each type of piece its rays, or `None` if a position with one of them is left in doubt.
pub struct Census(pub Vec<Option<Vec<Ray>>>);

impl Census {
    pub fn of(
        rules: &Rules,
        layout: &Layout,
        approaches: &[Approach],
        safety: Safety,
    ) -> Verdict<Self> {
        let needs = rules.script.needs;
        require(rules.player_count() == 2, "the game is not for two")?;
        require(!rules.is_scripted(), "the game has abilities, phases or passes")?;
        require(safety != Safety::Test, "each move is played and tested")?;
        require(!needs.attacks && !needs.stuck, "a rule asks about attacks or being stuck")?;
        // Two sides, the planes, the unmoved pieces and a trail with its crosser.
        let sets = 5 + rules.pieces.len().next_power_of_two().ilog2();
        require(
            layout.words() as usize <= FEW_WORDS
                && (sets * layout.words()) as usize <= CENSUS_WORDS,
            "a set of cells takes over 192 bits, or there are too many types",
        )?;
        let rays: Vec<_> = approaches.iter().map(|approach| countable(layout, approach)).collect();
        for (_, of) in rules.start.pieces(&rules.board) {
            let (piece, index) = (rules.piece(of.piece), usize::from(of.piece));
            require(
                approaches[index].walked.iter().all(|pattern| is_en_passant(pattern))
                    && !piece.can_pass,
                &format!("{} is walked", piece.name),
            )?;
            require(
                rays[index].is_some(),
                &format!("{} has rides that overlap, or hops of limited length", piece.name),
            )?;
        }
        let mut distinct: Vec<&Ray> = rays.iter().flatten().flatten().collect();
        distinct.sort();
        distinct.dedup();
        require(distinct.len() <= MAX_RAYS, "the pieces have too many different moves")?;
        Ok(Self(rays))
    }
}

impl Ray {
    fn covers(&self, other: &Self) -> bool {
        (self.step, self.hurdle) == (other.step, other.hurdle)
            && self.repeats.0 <= other.repeats.0
            && self.repeats.1 >= other.repeats.1
            && (self.is_quiet || !other.is_quiet)
            && (self.captures || !other.captures)
            && (!self.is_first_move || other.is_first_move)
    }

    fn may_share_a_move(&self, other: &Self) -> bool {
        let ends = |ray: Self| ray.lengths().take(25).map(|(end, _)| end);
        let only_one_hops = self.step == other.step
            && (self.hurdle == Hurdle::None) != (other.hurdle == Hurdle::None);
        (self.is_quiet && other.is_quiet || self.captures && other.captures)
            && !only_one_hops
            && ends(*self).any(|end| ends(*other).any(|other| end == other))
    }
}

fn is_en_passant(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Leg(leg) if matches!(leg.landing, Landing::Trail(_)) && leg.repeats == (1, 1))
}

/// The rays of a piece, if no move would be counted twice. Short rays are united by displacement.
fn countable(layout: &Layout, approach: &Approach) -> Option<Vec<Ray>> {
    let is_covered = |ray: &Ray| approach.rays().any(|other| other != ray && other.covers(ray));
    let rays: Vec<Ray> = approach.rays().copied().filter(|ray| !is_covered(ray)).collect();
    let is_apart =
        |ray: &Ray| rays.iter().all(|other| other == ray || !ray.may_share_a_move(other));
    let is_countable = rays.iter().all(|ray| ray.is_short() || ray.floods(layout) && is_apart(ray));
    is_countable.then_some(rays)
}
