//! Chooses how each type of piece finds its moves.
//!
//! A *plain* move takes nothing but the piece on which it lands, so a piece's plain moves are one
//! set of cells. Every other move is *special*, and is listed on its own.

use std::collections::BTreeSet;

use piecewise_runtime::engine::CaptureRule;

use super::format::Extent;
use super::lines::is_unit;
use super::{
    Capture, Filter, Gate, Hurdle, Layout, Limits, Ray, Verdict, is_uniform, may_jump_on,
    may_leave_trail, rays, require,
};
use crate::budget::spend;
use crate::rules::{Move, Passing, Pattern, Piece, Rules, Set, Source, Way};

/// Each piece with tables of its own, and each displacement of a step, inlines a kernel.
const MAX_TABLE_PIECES: usize = 24;
const MAX_STEPS: usize = 24;
/// Tables and code grow with each gate and ride, and with each word of a set. This lets chess have
/// two more kinds of slider on the largest board.
const MAX_BULK: usize = 1400;
/// A piece with more rays than this is better served by tables than by a shift for each.
const MAX_RAYS_OF_A_STEPPER: usize = 5;

/// How the candidates of one of a piece's moves are found.
#[derive(Clone, Debug)]
pub struct Approach<'a> {
    pub rule: &'a Move,
    pub filter: Filter<'a>,
    pub rays: Vec<Ray>,
    /// Plain rays whose moves are taken away from those of `rays`.
    pub exceptions: Vec<Ray>,
    pub walked: Vec<&'a Pattern>,
    /// Whether even its plain moves are listed.
    pub is_listed: bool,
}

/// How the plain moves of a type are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// It never moves.
    None,
    /// For all pieces of the type at once, by shifts.
    Steps,
    /// For each piece in turn, from tables.
    Tables,
    /// The same, by a call to code that every type shares.
    Shared,
}

#[derive(Clone, Debug)]
pub struct Mobility<'a> {
    pub approaches: Vec<Approach<'a>>,
    pub strategy: Strategy,
    /// In words, what kept it from something faster.
    pub hindrances: Vec<String>,
    /// Whether it has lost its rays to the budget.
    pub is_demoted: bool,
}

impl Approach<'_> {
    pub fn can_pass(&self) -> bool {
        self.rule.notation().is_some_and(|notation| notation.can_pass)
    }

    /// Whether it has plain rays and nothing else that a set cannot hold, the walked patterns aside.
    fn is_all_sets(&self) -> bool {
        self.rule.notation().is_some()
            && !self.can_pass()
            && !self.is_listed
            && self.exceptions.is_empty()
            && self.rule.effects.is_empty()
    }
}

impl<'a> Mobility<'a> {
    pub fn rays(&self) -> impl Iterator<Item = &Ray> {
        self.approaches.iter().flat_map(|approach| &approach.rays)
    }

    pub fn walked(&self) -> impl Iterator<Item = &'a Pattern> {
        self.approaches.iter().flat_map(|approach| approach.walked.iter().copied())
    }

    /// Whether shifts and floods can express all that is not walked.
    pub fn is_simple(&self, piece: &Piece) -> bool {
        piece.borrows.is_empty()
            && !piece.confines.as_ref().is_some_and(|set| set.mentions(&Set::is_about_this))
            && self.rays().all(Ray::is_simple)
            && self.approaches.iter().all(|way| way.is_all_sets() && way.filter.is_set_wise())
    }

    /// Whether any of its own moves may have to be listed.
    pub fn has_specials(&self) -> bool {
        self.has_specials_but_passes() || self.approaches.iter().any(Approach::can_pass)
    }

    /// Whether its one special move is a pass with no clause.
    pub fn only_passes(&self) -> bool {
        let mut passing = self.approaches.iter().filter(|way| way.can_pass()).peekable();
        passing.peek().is_some()
            && passing.all(|way| way.rule.is_plain())
            && !self.has_specials_but_passes()
    }

    fn has_specials_but_passes(&self) -> bool {
        let is_listed = |way: &Approach| {
            way.is_listed || !way.rule.effects.is_empty() || !way.walked.is_empty()
        };
        self.rays().any(|ray| ray.capture != Capture::Landing)
            || self
                .approaches
                .iter()
                .any(|way| is_listed(way) || matches!(way.rule.source, Source::Through(_)))
    }

    fn bulk(&self) -> usize {
        let rays = || self.approaches.iter().flat_map(|way| way.rays.iter().chain(&way.exceptions));
        let tables: BTreeSet<_> = rays().map(|ray| (&ray.gate, &ray.end, ray.capture)).collect();
        let is_apart = |ray: &&Ray| !ray.line.is_leap() || ray.capture == Capture::Jump;
        2 * tables.len() + 4 * rays().filter(is_apart).count()
    }

    fn displacements(&self) -> impl Iterator<Item = [i8; 2]> {
        self.rays().filter(|_| self.strategy == Strategy::Steps).map(|ray| ray.line.step)
    }
}

/// Shares out the patterns of a game.
pub struct Chooser<'a, 'b> {
    pub rules: &'a Rules,
    pub layout: &'b Layout,
    pub limits: &'b Limits,
    /// Whether captures are chains of jumps, which are in no approach.
    pub has_jumps: bool,
}

impl<'a> Chooser<'a, '_> {
    /// One for each type. Over a budget, only the costliest types give way.
    pub fn choose(&self) -> Vec<Mobility<'a>> {
        let rules = self.rules;
        let is_fussy =
            |piece: &Piece| may_leave_trail(rules, piece) || may_jump_on(self.rules, piece);
        let for_all = require(
            !rules.pieces.iter().any(|piece| piece.is_mimic() && is_fussy(piece)),
            "it may be lent to a piece that leaves a trail or jumps on",
        );
        let mut all: Vec<Mobility> =
            rules.numbered_pieces().map(|(number, _)| self.mobility(number, &for_all)).collect();
        let mut bulks: Vec<(usize, usize)> = all.iter().map(Mobility::bulk).zip(0..).collect();
        bulks.sort_unstable();
        let mut room = MAX_BULK / self.layout.words().max(2) as usize;
        for &(bulk, piece) in &bulks {
            if bulk <= room {
                room -= bulk;
            } else {
                let reason = Err("the game has more moves than there is room for tables".into());
                all[piece] = Mobility { is_demoted: true, ..self.mobility(piece as u8, &reason) };
            }
        }
        let (mut steps, mut inlined) = (BTreeSet::new(), 0);
        for (mobility, piece) in all.iter_mut().zip(&rules.pieces) {
            let more: BTreeSet<_> = mobility.displacements().chain(steps.iter().copied()).collect();
            if more.len() <= MAX_STEPS {
                steps = more;
            } else {
                mobility.strategy = Strategy::Tables;
            }
            if mobility.strategy == Strategy::Tables
                || mobility.strategy == Strategy::Steps && !is_uniform(rules, piece)
            {
                inlined += 1;
                if inlined > MAX_TABLE_PIECES {
                    mobility.strategy = Strategy::Shared;
                    mobility
                        .hindrances
                        .push("the game has too many types to inline them all".into());
                }
            }
        }
        all
    }

    fn mobility(&self, number: u8, may_have_rays: &Verdict<()>) -> Mobility<'a> {
        let (piece, mut hindrances) = (self.rules.piece(number), Vec::new());
        // Two routes to one cell are one move, whose trail is both of theirs.
        let is_apart = |pattern: &Pattern| {
            self.rays(piece, pattern).is_ok() || pattern.legs().iter().all(|leg| leg.takes_aside())
        };
        let may_have_rays = may_have_rays.clone().and(require(
            !may_leave_trail(self.rules, piece)
                || piece.patterns().all(is_apart)
                    && piece
                        .moves
                        .iter()
                        .filter_map(Move::notation)
                        .all(|it| it.exceptions.is_empty()),
            "the piece leaves a trail that is not always straight",
        ));
        let moves = piece.moves.iter().filter(|rule| !rule.is_placement());
        let approaches =
            moves.map(|rule| self.approach(piece, rule, &may_have_rays, &mut hindrances)).collect();
        hindrances.dedup();
        let mut mobility =
            Mobility { approaches, strategy: Strategy::None, hindrances, is_demoted: false };
        mobility.strategy = self.strategy(number, &mobility);
        mobility
    }

    fn strategy(&self, number: u8, mobility: &Mobility) -> Strategy {
        let (piece, rays) = (self.rules.piece(number), || mobility.rays());
        let only_steps_quietly =
            rays().all(|ray| ray.line.repeats == (1, 1) && ray.victims().is_nothing());
        // A pinned piece's step is told from its direction alone, which a leap over its royal defeats.
        let minds_pins =
            self.rules.has_check() && rays().any(|ray| piece.is_royal || !is_unit(ray.line.step));
        if !piece.can_act() {
            Strategy::None
        } else if piece.is_mimic() {
            Strategy::Shared
        } else if mobility.is_simple(piece)
            && !minds_pins
            && !self.rules.board.is_wrapped()
            && self.limits.halts_alike(number)
            && rays().all(|ray| ray.line.is_short())
            && (rays().count() <= MAX_RAYS_OF_A_STEPPER || only_steps_quietly)
        {
            Strategy::Steps
        } else {
            Strategy::Tables
        }
    }

    fn approach(
        &self,
        piece: &Piece,
        rule: &'a Move,
        may_have_rays: &Verdict<()>,
        hindrances: &mut Vec<String>,
    ) -> Approach<'a> {
        let filter = Filter::of(self.rules, rule);
        if filter.has_rest {
            hindrances.push("a move is listed because no mask can tell its condition".into());
        }
        let is_ranked = rule.captures && !self.rules.preferences.is_empty() && !self.has_jumps;
        if is_ranked {
            hindrances.push("a move is listed because some captures are preferred".into());
        }
        let is_listed = filter.has_rest
            || is_ranked
            || match rule.source {
                Source::Like { .. } => !rule.effects.is_empty(),
                Source::Anywhere => may_have_rays.is_err() || may_leave_trail(self.rules, piece),
                _ => false,
            };
        let (rays, exceptions, walked) = Default::default();
        let mut approach = Approach { rule, filter, rays, exceptions, walked, is_listed };
        let Some(notation) = rule.notation() else { return approach };
        let patterns = notation.patterns.iter().filter(|it| !(self.has_jumps && it.can_capture()));
        let subtracted = || -> Verdict<Vec<Ray>> {
            let exceptions = notation.exceptions.iter().map(|pattern| self.rays(piece, pattern));
            let exceptions = exceptions.collect::<Verdict<Vec<_>>>()?.concat();
            for pattern in patterns.clone().filter(|_| !notation.exceptions.is_empty()) {
                let rays = self.rays(piece, pattern)?;
                spend(exceptions.len());
                let is_plain =
                    rays.iter().chain(&exceptions).all(|ray| ray.capture == Capture::Landing);
                require(is_plain, "has exceptions, and takes in passing")?;
            }
            Ok(exceptions)
        };
        let subtracted = may_have_rays.clone().and(subtracted().map_err(|why| format!("it {why}")));
        // A chain that must be finished rules out any other move with the same beginning.
        let must_finish = self.rules.capture != CaptureRule::Optional
            && patterns.clone().any(|pattern| pattern.most_victims() == Extent::Many);
        for pattern in patterns.clone() {
            let rays = subtracted.as_ref().map_err(String::clone).and_then(|_| {
                require(!must_finish || !pattern.can_capture(), "its chains must be finished")?;
                self.rays(piece, pattern).map_err(|why| format!("it {why}"))
            });
            match rays {
                Ok(rays) => approach.rays.extend(rays),
                Err(reason) => {
                    approach.walked.push(pattern);
                    hindrances.push(format!("a move is walked because {reason}"));
                }
            }
        }
        approach.rays.sort();
        approach.rays.dedup();
        approach.exceptions = subtracted.unwrap_or_default();
        approach
    }

    fn rays(&self, piece: &Piece, pattern: &Pattern) -> Verdict<Vec<Ray>> {
        let rays = rays::of(&self.rules.board, pattern)?;
        let is_bare = |ray: &Ray| {
            ray.gate == Gate::default()
                && ray.capture == Capture::Landing
                && (ray.line.hurdle, ray.line.repeats.0) == (Hurdle::None, 1)
        };
        require(
            !self.rules.board.is_wrapped() || rays.iter().all(is_bare),
            "is more than a leap or a ride where edges are joined",
        )?;
        require(
            !pattern.can_capture() || !may_jump_on(self.rules, piece),
            "may promote and jump on",
        )?;
        // A set knows a trail only as the straight line between a move's ends.
        let is_straight = matches!(pattern, Pattern::Leg(leg) if !leg.takes_aside()
            && leg.passing == Passing::Anything
            && leg.ways.iter().all(|way| *way == Way::direct(way.offset) && (leg.repeats.1 == 1 || way.offset.is_straight())));
        let is_straight = is_straight && !rays.iter().any(|ray| self.may_cross_an_edge(ray));
        require(is_straight || !may_leave_trail(self.rules, piece), "leaves a bent trail")?;
        Ok(rays)
    }

    /// Whether a move round a joined edge could be taken for one straight across the board.
    fn may_cross_an_edge(&self, ray: &Ray) -> bool {
        let wraps = self.rules.board.wraps;
        self.rules.players.iter().map(|player| player.facing().turn(ray.line.step)).any(|step| {
            let along =
                |is_wrapped: bool| (0..2).any(|axis| wraps[axis] == is_wrapped && step[axis] != 0);
            along(true) && !(along(false) && is_unit(step) && ray.line.is_leap())
        })
    }
}
