//! Sorts the ways in which some pieces, the *wards*, can be taken.
//!
//! A *simple* threat is a bare line, and masks tell exactly which moves it rules out. An *unusual*
//! one, such as a lame leap or a blast, only makes some cells suspect when it lines up with a ward,
//! and the moves that touch those cells are played and tested. So a rule costs something only in
//! the positions where it can matter.

use std::collections::BTreeMap;

use piecewise_runtime::engine::{CellMask, Role};

use super::lines::{plus, step_of, times};
use super::recipes::Footprint;
use super::{Approach, Capture, Gate, Hurdle, Line, Plan, Ray};
use crate::budget::spend;
use crate::program::Bits;
use crate::rules::{
    Condition, Landing, Lenders, Number, Pattern, PromotionRule, Set, Source, World,
};

/// Each unusual threat has tables and code of its own.
const MAX_UNUSUAL: usize = 48;

/// The pieces of one player that share a simple threat.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attackers {
    pub player: u8,
    pub types: Vec<u8>,
    /// Where they must stand, as their owner reads it.
    pub origins: Set,
}

/// Some lines on the board, and the pieces that take a ward along each of them.
#[derive(Clone, Debug)]
pub struct Simple {
    pub lines: Vec<Line>,
    /// Where the ward must stand, if that matters.
    pub region: Option<Bits>,
    /// The types that a hop may pass, if not all.
    pub hurdles: Option<Vec<u8>>,
    pub attackers: Vec<Attackers>,
}

/// The `region` and the `hurdles` of a simple threat.
type Provisos = (Option<Bits>, Option<Vec<u8>>);

/// Moves that may take a ward by their effect.
#[derive(Clone, Debug)]
pub struct Blast<'a> {
    pub rays: Vec<Ray>,
    pub can_pass: bool,
    pub effect: &'a Set,
}

/// All the threats of one player's pieces of one type that are not simple.
#[derive(Clone, Debug)]
pub struct Unusual<'a> {
    pub player: u8,
    pub piece: u8,
    /// On the board. They cover every cell on which it could take a ward directly.
    pub rays: Vec<Ray>,
    pub blasts: Vec<Blast<'a>>,
    /// Whether only the cells that its rays touch decide if it can take a ward.
    pub is_bounded: bool,
    /// Whether a piece that arrives on those cells can only weaken it.
    pub is_monotone: bool,
    /// Its rays and those of its blasts, from which its tables are made.
    pub footprint: Footprint,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Threats<'a> {
    /// What the program's functions for these wards are called after.
    pub name: &'static str,
    lines: BTreeMap<(Line, Provisos), Vec<Attackers>>,
    pub unusual: Vec<Unusual<'a>>,
    /// The types that might take a ward from anywhere.
    pub unbounded: Vec<u8>,
    /// Those of them that can do so only to a ward that has just left a trail.
    pub en_passant: Vec<u8>,
    /// Whether a placement might take one.
    pub is_placed: bool,
    /// Whether a simple threat may fail, since a ward is immune to it or a zone stops it.
    pub is_soft: bool,
    /// Whether an attack may be no check, since check applies only under a condition.
    pub is_guarded: bool,
    /// Whether the wards have lost their immunity.
    pub are_exposed: bool,
}

/// Whom some threats are to.
pub struct Wards {
    pub name: &'static str,
    pub types: Vec<u8>,
    pub are_exposed: bool,
}

/// Works out the threats of one player's pieces of one type.
struct Survey<'a, 'b> {
    plan: &'b Plan<'a>,
    wards: &'b [u8],
    found: Unusual<'a>,
    simple: Vec<(Line, Provisos, Set)>,
    is_unbounded: bool,
    takes_en_passant: bool,
}

impl<'a> Threats<'a> {
    pub fn to(plan: &Plan<'a>, wards: &Wards) -> Self {
        let (rules, limits) = (plan.rules, &plan.limits);
        let mut threats = Self {
            name: wards.name,
            are_exposed: wards.are_exposed,
            is_soft: rules.has_zones(),
            ..Self::default()
        };
        for (piece, written) in rules.numbered_pieces().filter(|(_, piece)| piece.captures()) {
            let immunity = |ward| {
                if wards.are_exposed { Some(false) } else { limits.is_immune(ward, piece, false) }
            };
            let blast = written.placement().and_then(|rule| rule.removes());
            threats.is_placed |= blast.is_some_and(|set| plan.may_hold(set, false, &wards.types));
            if wards.types.iter().all(|&ward| immunity(ward) == Some(true)) {
                continue;
            }
            threats.is_soft |= wards.types.iter().any(|&ward| immunity(ward) != Some(false));
            for &player in &written.owners {
                let mut survey = Survey::new(plan, &wards.types, player, piece);
                survey.all();
                threats.add(survey);
            }
        }
        threats.unbounded.dedup();
        let unbounded = threats.unbounded.clone();
        threats.unusual.retain(|unusual| !unbounded.contains(&unusual.piece));
        threats.en_passant.retain(|piece| !unbounded.contains(piece));
        threats.unbounded.extend(threats.en_passant.clone());
        for unusual in &mut threats.unusual {
            let blasting = unusual.blasts.iter().flat_map(|blast| &blast.rays);
            let direct = unusual.rays.iter().map(|ray| (ray.clone(), true));
            unusual.footprint = direct.chain(blasting.map(|ray| (ray.clone(), false))).collect();
        }
        threats
    }

    fn add(
        &mut self,
        Survey { found, simple, is_unbounded, takes_en_passant, .. }: Survey<'a, '_>,
    ) {
        let (player, piece) = (found.player, found.piece);
        for (line, provisos, origins) in simple {
            let sharers = self.lines.entry((line, provisos)).or_default();
            spend(10 + sharers.len());
            match sharers.iter_mut().find(|of| (of.player, &of.origins) == (player, &origins)) {
                Some(attackers) if attackers.types.contains(&piece) => {}
                Some(attackers) => attackers.types.push(piece),
                None => sharers.push(Attackers { player, types: vec![piece], origins }),
            }
        }
        self.en_passant
            .extend((takes_en_passant && !self.en_passant.contains(&piece)).then_some(piece));
        let is_unusual = !found.rays.is_empty() || !found.blasts.is_empty();
        if is_unbounded || is_unusual && self.unusual.len() >= MAX_UNUSUAL {
            self.unbounded.push(piece);
        } else if is_unusual {
            self.unusual.push(found);
        }
    }

    /// The simple threats of the players for whom `attacks` holds, along the lines that `fit`.
    pub fn simple(&self, attacks: impl Fn(u8) -> bool, fits: impl Fn(Line) -> bool) -> Vec<Simple> {
        // Sorted without the players' numbers, so that symmetric threats come in the same order.
        let mut groups: BTreeMap<(Vec<Attackers>, Provisos), Vec<Line>> = BTreeMap::new();
        for ((line, provisos), sharers) in self.lines.iter().filter(|((line, _), _)| fits(*line)) {
            spend(sharers.iter().map(|of| 10 + 4 * of.origins.size()).sum());
            let mut attackers: Vec<Attackers> =
                sharers.iter().filter(|of| attacks(of.player)).cloned().collect();
            attackers.sort();
            if !attackers.is_empty() {
                groups.entry((attackers, provisos.clone())).or_default().push(*line);
            }
        }
        let simple =
            |((attackers, (region, hurdles)), lines)| Simple { lines, region, hurdles, attackers };
        groups.into_iter().map(simple).collect()
    }

    pub fn has_line(&self, fits: impl Fn(Line) -> bool) -> bool {
        self.lines.keys().any(|&(line, _)| fits(line))
    }

    /// The types that take a ward only by leaps and plain slides.
    pub fn plain_types(&self, plan: &Plan) -> Vec<u8> {
        spend(self.lines.len() + plan.rules.pieces.len().pow(2) / 64);
        let awkward = self.lines.iter().filter(|((line, _), _)| line.is_awkward(&plan.layout));
        let mut others: Vec<u8> =
            awkward.flat_map(|(_, sharers)| sharers).flat_map(|of| of.types.clone()).collect();
        others
            .extend(self.unusual.iter().map(|unusual| unusual.piece).chain(self.unbounded.clone()));
        plan.types().filter(|piece| !others.contains(piece)).collect()
    }

    /// Whether a ward may be safe although a simple threat reaches it.
    pub fn may_fail(&self) -> bool {
        self.is_soft || self.is_guarded
    }

    /// Whether masks tell all that there is to know.
    pub fn are_plain(&self, plan: &Plan) -> bool {
        !self.is_placed
            && !self.may_fail()
            && self.plain_types(plan).len() == plan.rules.pieces.len()
    }
}

impl<'a, 'b> Survey<'a, 'b> {
    fn new(plan: &'b Plan<'a>, wards: &'b [u8], player: u8, piece: u8) -> Self {
        let (rays, blasts, footprint) = Default::default();
        let found =
            Unusual { player, piece, rays, blasts, footprint, is_bounded: true, is_monotone: true };
        Self {
            plan,
            wards,
            found,
            simple: Vec::new(),
            is_unbounded: false,
            takes_en_passant: false,
        }
    }

    fn all(&mut self) {
        let (plan, piece) = (self.plan, self.found.piece);
        let written = plan.rules.piece(piece);
        // Alone, a player's only victims are friends; and chains of jumps are in no approach.
        if plan.rules.player_count() == 1 || plan.jumps.is_ok() {
            self.is_unbounded = true;
            return;
        }
        let mut lenders: Vec<&Lenders> = written.borrows.iter().collect();
        for approach in &plan.mobility(piece).approaches {
            if let Source::Like { lenders: these, .. } = &approach.rule.source {
                let blast = approach.rule.removes();
                self.is_unbounded |= blast.is_some_and(|set| plan.may_hold(set, false, self.wards));
                lenders.push(these);
            } else {
                self.approach(piece, approach, false);
            }
        }
        for lender in plan.lenders(&lenders) {
            plan.mobility(lender)
                .approaches
                .iter()
                .for_each(|way| self.approach(lender, way, true));
        }
        // Their tables know nothing of joined edges.
        self.is_unbounded |= plan.rules.board.is_wrapped()
            && !(self.found.rays.is_empty() && self.found.blasts.is_empty());
        self.found.rays.sort();
        self.found.rays.dedup();
    }

    /// The cells on which a ward may be in `set`, and whether it is sure to be on all of them.
    fn region(&self, set: &Set) -> (CellMask, bool) {
        let bounds = |&ward: &u8| self.plan.limits.bounds(set, self.found.player, (false, ward));
        spend(set.size() * (5 + self.wards.len() / 4));
        let all: Vec<[CellMask; 2]> = set.distinct_among(self.wards).iter().map(bounds).collect();
        let may =
            all.iter().fold(CellMask::default(), |may, [_, more]| may.with(*more, |a, b| a | b));
        (may, all.iter().all(|[sure, _]| *sure == may))
    }

    fn approach(&mut self, lender: u8, approach: &Approach<'a>, is_borrowed: bool) {
        let (plan, rule, filter) = (self.plan, approach.rule, &approach.filter);
        spend(50 + plan.rules.pieces.len());
        let facing = plan.rules.player(self.found.player).facing();
        let confines = plan.rules.piece(self.found.piece).confines.as_ref();
        let landings = Set::all(filter.landings.iter().chain(confines).cloned());
        let is_local = landings.is_local() && filter.origins.iter().all(Set::is_local);
        let royals = || plan.rules.pieces_where(|piece| piece.is_royal);
        let may_backfire = rule.removes().is_some_and(|set| plan.may_hold(set, true, &royals()));
        let is_bounded = is_local
            && !is_borrowed
            && !filter.has_rest
            && filter.guards.iter().all(|guard| is_steady(plan, guard))
            && rule.removes().is_none_or(has_fixed_shape);
        let is_exact = is_bounded
            && !may_backfire
            && filter.guards.is_empty()
            && approach.exceptions.is_empty();
        let known = (self.found.rays.len(), self.found.blasts.len());

        let mut regions = BTreeMap::new();
        for ray in approach.rays.iter().filter(|ray| !ray.victims().is_nothing()) {
            let lands =
                if ray.capture == Capture::Landing { landings.clone() } else { Set::EVERYWHERE };
            let &mut (may, is_sure) = regions
                .entry(Set::all([ray.victims().clone(), lands]))
                .or_insert_with_key(|set| self.region(set));
            let ray = ray.turned(facing);
            let hurdles = self.picky_hurdles(&ray);
            let is_simple = ray.is_simple() || hurdles.is_some();
            if may == CellMask::default() {
            } else if is_exact && is_sure && is_simple && ray.line.floods(&plan.layout) {
                let region =
                    Some(plan.layout.of_mask(&may)).filter(|&may| may != plan.layout.playable);
                let unmoved = ray.is_first_move().then_some(Set::Unmoved(World::Board));
                let origins = Set::all(filter.origins.iter().cloned().chain(unmoved));
                self.simple.push((ray.line, (region, hurdles), origins));
            } else {
                let hops = ray.line.hurdle != Hurdle::None || ray.gate.over.is_some();
                self.found.is_monotone &= !hops || ray.capture == Capture::Jump;
                self.found.is_bounded &=
                    !ray.end.conditions.iter().any(|it| it.mentions(&|_| true));
                self.found.rays.push(ray);
            }
        }
        self.others(lender, approach, &landings);
        if let Some(effect) = rule.removes().filter(|set| plan.may_hold(set, false, self.wards)) {
            self.is_unbounded |= rule.notation().is_none()
                || !approach.walked.is_empty()
                || approach.rays.iter().any(|ray| ray.capture != Capture::Landing);
            self.found.is_bounded &= approach.rays.iter().all(Ray::is_simple);
            let rays: Vec<Ray> = approach.rays.iter().map(|ray| ray.turned(facing)).collect();
            self.found.is_monotone &= rays.iter().all(|ray| ray.line.hurdle == Hurdle::None);
            self.found.blasts.push(Blast { rays, can_pass: approach.can_pass(), effect });
        }
        if known != (self.found.rays.len(), self.found.blasts.len()) {
            self.found.is_bounded &= is_bounded && approach.exceptions.is_empty();
        }
    }

    /// The types that a ray may hop, whoever owns them, if nothing else keeps it from being simple.
    fn picky_hurdles(&self, ray: &Ray) -> Option<Vec<u8>> {
        if ray.is_simple() || !(Ray { hurdles: Set::occupied(), ..ray.clone() }).is_simple() {
            return None;
        }
        let mut types = Vec::new();
        for piece in self.plan.types() {
            let [own, enemy] =
                [true, false].map(|it| self.plan.limits.holds(&ray.hurdles, it, piece));
            types.extend(own.filter(|_| own == enemy)?.then_some(piece));
        }
        Some(types)
    }

    /// The captures that have no rays, as leaps to every cell that they could touch.
    fn others(&mut self, lender: u8, approach: &Approach, landings: &Set) {
        let (plan, mut touched) = (self.plan, Vec::new());
        match &approach.rule.source {
            Source::Anywhere => self.is_unbounded |= self.region(landings).0 != CellMask::default(),
            Source::Through(strides) => {
                for &(offset, (_, most)) in strides {
                    touched
                        .extend((1..=most.min(plan.longest())).map(|n| times(step_of(offset), n)));
                }
            }
            _ => {}
        }
        let jumps_on = !approach.walked.is_empty()
            && plan.rules.promotion == PromotionRule::Continues
            && plan.rules.pieces.iter().any(|piece| piece.chains().next().is_some());
        for &pattern in approach.walked.iter().filter(|pattern| pattern.can_capture()) {
            let legs = pattern.legs();
            let mut victims = legs.iter().flat_map(|leg| leg.victims());
            match pattern {
                _ if !jumps_on && !victims.any(|set| plan.may_hold(set, false, self.wards)) => {}
                Pattern::Leg(leg)
                    if !jumps_on
                        && !plan.mobility(lender).is_demoted
                        && !matches!(leg.landing, Landing::Trail(_)) =>
                {
                    for (way, done) in
                        leg.ways.iter().flat_map(|way| (0..leg.repeats.1).map(move |n| (way, n)))
                    {
                        let cells = way.routes.iter().flatten().chain([&way.offset]);
                        touched
                            .extend(cells.map(|&cell| {
                                plus(times(step_of(way.offset), done), step_of(cell))
                            }));
                    }
                }
                Pattern::Leg(leg)
                    if !jumps_on
                        && matches!(leg.landing, Landing::Trail(_))
                        && leg.victims().count() == 1 =>
                {
                    self.takes_en_passant = true;
                }
                _ => self.is_unbounded = true,
            }
        }
        let facing = plan.rules.player(self.found.player).facing();
        spend(10 * touched.len());
        touched.retain(|step| step.iter().all(|side| side.unsigned_abs() <= plan.longest()));
        self.found.is_bounded &= touched.is_empty();
        self.found
            .rays
            .extend(touched.into_iter().map(|step| Ray::leap(Gate::default(), facing.turn(step))));
    }
}

/// Whether no move of a piece can change it before the turn goes on.
fn is_steady(plan: &Plan, condition: &Condition) -> bool {
    let is_steady_number = |number: &Number| match number {
        Number::Constant(_) => true,
        Number::Slot(slot) => {
            let script = &plan.rules.script;
            !matches!(script.register(slot.register).role, Role::Hand(_) | Role::Passes)
                && script
                    .aftermath
                    .all_effects()
                    .all(|effect| effect.register() != Some(slot.register))
        }
        _ => false,
    };
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().all(|part| is_steady(plan, part))
        }
        Condition::Not(inner) => is_steady(plan, inner),
        Condition::Compare(left, _, right) => is_steady_number(left) && is_steady_number(right),
        other => matches!(other, Condition::During { .. }),
    }
}

/// Whether a cell is in an effect's set by what stands on it and by where the move lands.
fn has_fixed_shape(effect: &Set) -> bool {
    let is_plain = |leaf: &Set| match leaf {
        Set::Reached(strides, from) => {
            from.admits(&|word| {
                (*word == Set::This || word.is_about_a_move() || word.is_local()).then_some(true)
            })
            .is_some()
                && from.is_at_landing()
                && strides.iter().all(|&(_, (_, most))| most == 1)
        }
        other => *other == Set::This || other.is_about_a_move() || other.is_local(),
    };
    effect.admits(&|leaf| is_plain(leaf).then_some(true)).is_some()
}
