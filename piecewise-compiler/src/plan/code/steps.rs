//! Steps: all the pieces that share a displacement make it in one shift.

use std::collections::BTreeMap;

use super::groups::{CROSSES_LINE, CROSSES_ONE, Origin, stepping};
use super::offer::Offer;
use super::{Code, Words};
use crate::budget::spend;
use crate::plan::{Line, Plan, Step, Strategy, is_uniform, may_leave_trail};
use crate::program::Cells;
use crate::rules::Offset;

/// Some types that go along a line of one length, with the cells that they may use.
#[derive(PartialEq)]
struct Term {
    line: Line,
    is_first_move: bool,
    origins: Cells,
    passable: Cells,
    landings: Cells,
}

/// The terms of one set, each with its types.
type Terms = Vec<(Term, Vec<u8>)>;

impl Plan<'_> {
    /// Whether any set has moves whose type must be looked up.
    pub(super) fn shares_sets(&self) -> bool {
        self.jumps.is_ok() || self.types().any(|piece| self.is_uniform_stepper(piece))
    }

    /// Whether any set of moves on the board must say which type it gives.
    pub(super) fn has_typed_sets(&self) -> bool {
        self.types().any(|piece| {
            self.mobility(piece).strategy != Strategy::None && !self.is_uniform_stepper(piece)
        })
    }

    fn is_uniform_stepper(&self, piece: u8) -> bool {
        self.mobility(piece).strategy == Strategy::Steps
            && is_uniform(self.rules, self.rules.piece(piece))
    }

    /// Whether a type's trail can be more than the cell half way.
    pub(super) fn may_cross_line(&self, piece: u8) -> bool {
        let is_long = |line: Line| {
            line.step
                .iter()
                .any(|side| u32::from(side.unsigned_abs()) * u32::from(line.repeats.1) > 2)
        };
        let (board, mobility) = (&self.rules.board, self.mobility(piece));
        mobility.strategy != Strategy::Steps
            || board.cells().count() < board.area()
            || mobility.rays().any(|ray| is_long(ray.line))
    }
}

impl<'a> Code<'a> {
    pub(super) fn steps(&mut self, offer: &Offer, words: &Words<'a>) {
        let (plan, at) = (self.plan, &words.at);
        // A set is for one displacement, by one type or by all the uniform ones.
        let mut sets: BTreeMap<(Option<u8>, Step), Terms> = BTreeMap::new();
        for piece in plan.using(Strategy::Steps) {
            let written = plan.rules.piece(piece);
            let words = Words { lender: piece.into(), ..words.clone() };
            let class = (!is_uniform(plan.rules, written)).then_some(piece);
            for approach in plan
                .mobility(piece)
                .approaches
                .iter()
                .filter(|_| written.owners.contains(&words.turn))
            {
                let origins = self.all_of(&words, &approach.filter.origins);
                let allowed = self.allowed(&words, approach)
                    & self.all_of(&words, written.confines.as_slice());
                let origins = self.reserve(origins);
                for ray in approach.rays.iter().map(|ray| ray.turned(words.facing())) {
                    let immune = at.always_immune(piece).when(!ray.end.victims.is_nothing());
                    let landings = self.endable(&words, &ray.end) & &allowed & !immune;
                    let landings = self.reserve(landings);
                    for (total, line) in ray.line.lengths() {
                        let (origins, landings) = (origins.clone(), landings.clone());
                        let passable = at.empty() & !offer.halts_of(piece).when(line.repeats.0 > 1);
                        let term = Term {
                            line,
                            is_first_move: ray.is_first_move(),
                            origins,
                            passable,
                            landings,
                        };
                        let terms = sets.entry((class, total)).or_default();
                        spend(2 * terms.len());
                        match terms.iter_mut().find(|(other, _)| *other == term) {
                            Some((_, types)) => types.push(piece),
                            None => terms.push((term, vec![piece])),
                        }
                    }
                }
            }
        }
        for ((class, total), terms) in sets {
            self.offer_step(offer, words, class, total, &terms);
        }
        for piece in plan.using(Strategy::Steps) {
            let origins =
                Cells::union(plan.mobility(piece).walked().map(|it| self.walk_origins(words, it)));
            self.add(&offer.listed, at.typed_for(words.turn, &offer.movers, &[piece]) & origins);
        }
    }

    fn offer_step(
        &mut self,
        offer: &Offer,
        words: &Words<'a>,
        class: Option<u8>,
        total: Step,
        terms: &Terms,
    ) {
        let (plan, at, masks, player) = (self.plan, &words.at, &offer.masks, words.turn);
        let Some(whole) = plan.layout.shift(total) else { return };
        let each = terms.iter().map(|(term, types)| {
            let unmoved = if term.is_first_move { at.unmoved() } else { Cells::all() };
            let pieces = at.typed_for(player, &offer.movers, types) & &term.origins & unmoved;
            let step = term.line.step;
            let last = (1..term.line.repeats.0)
                .fold(pieces, |cells, _| self.shift(&cells, step) & &term.passable);
            self.shift(&last, step) & &term.landings
        });
        let reached = Cells::union(each) & &offer.wanted;
        let reached = self.bind("reached", reached);
        let axis = Line::whole(terms[0].0.line.step);
        // A shift of several words is worth a branch.
        let behind = |code: &mut Self, pieces: &Cells, free: &dyn Fn(&mut Self) -> Cells| {
            let may_be_any = pieces.any() | (plan.layout.words() == 1 && !pieces.is_nothing());
            code.guarded(may_be_any, Cells::none(), |code| (pieces & !free(code)).shifted(whole.by))
        };
        let held =
            behind(self, &masks.pinned, &|code| code.open(&masks.royal, &[axis, axis.reversed()]));
        let wary = masks.wary_of(|it| terms.iter().any(|(_, types)| types.contains(it)));
        let doubtful = &reached & (wary | behind(self, &masks.suspects, &|_| Cells::none()));
        let doubtful = self.bind("doubtful", doubtful);
        let (targets, group) =
            ([reached & &masks.evasions & !held & !&doubtful, doubtful], stepping(whole.by));

        let first = terms[0].1[0];
        let is_alone = plan.has_typed_sets()
            && plan.rules.piece(first).promotions.is_empty()
            && terms.iter().all(|(_, types)| types[..] == [first]);
        let Some(piece) = class.or(is_alone.then_some(first)) else {
            return self.offer_tested(&at.state, (&group, &Origin::Step(whole.by)), &targets);
        };
        let crossing = match (Offset { ahead: total[0], aside: total[1] }).between().len() {
            0 => 0,
            _ if !may_leave_trail(plan.rules, plan.rules.piece(piece)) => 0,
            _ if plan.may_cross_line(piece) => 1 << CROSSES_LINE,
            _ => 1 << CROSSES_ONE,
        };
        // A first move starts from the setup, which is usually too far back to promote from.
        let homes = plan
            .rules
            .start
            .pieces(&plan.rules.board)
            .filter(|(_, of)| (of.player, of.piece) == (player, piece));
        let mut ends = homes.filter_map(|(home, _)| plan.rules.board.step(home, total));
        let may_promote = terms.iter().any(|(term, _)| !term.is_first_move)
            || ends.any(|end| plan.rules.promotes_on(piece, player, end))
            || !plan.rules.has_fixed_setup();
        let zone = plan.promotion_zone(piece, player);
        let left = zone.shifted(whole.by).when(plan.rules.piece(piece).promotes_on_leaving);
        let (group, origin) = (group | crossing, Origin::Step(whole.by));
        self.offer_promoting(
            &at.state,
            (&group, &origin),
            (piece, player),
            &(zone.when(may_promote) | left),
            targets,
        );
    }
}
