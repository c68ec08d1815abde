//! What follows every move, and the cells on which a move must be tested because of it.

use std::collections::BTreeMap;

use piecewise_runtime::native::Field;

use super::masks::TypedCells;
use super::{Code, LastMove, Words};
use crate::plan::aftermath::{Demand, landing_region, without_passes};
use crate::plan::{Line, Strategy};
use crate::program::{Bool, Cells, Int, Ply, State};
use crate::rules::Condition;

impl<'a> Code<'a> {
    /// The state after a piece's move and all that follows it, on the same turn and at the same step.
    pub(super) fn moved(&mut self, state: &State, ply: &Ply) -> State {
        if !self.has_conclusion() {
            return self.arrived(state, ply);
        }
        self.call(signature!(Inline, "concluded", state, ply), |code, state| {
            let (ply, at): (Ply, _) = (code.parameter("ply"), code.at(&state));
            let next = code.arrived(&state, &ply);
            let next: State = code.variable("next", next);
            code.assign(&next.turn(), state.turn());
            let last_move = code.last_move_of(&at, &ply);
            code.conclude(&next, &state, &last_move, &at.is_pass(&ply));
            next
        })
    }

    pub(super) fn has_conclusion(&self) -> bool {
        let script = &self.plan.rules.script;
        !script.aftermath.effects.is_empty() || script.passes().is_some()
    }

    /// Counts a pass or a move that was made in `previous`, and does all that follows it.
    pub(super) fn conclude(
        &mut self,
        state: &State,
        previous: &State,
        last_move: &LastMove,
        is_pass: &Bool,
    ) {
        let script = &self.plan.rules.script;
        if let Some(slot) = script.passes() {
            let passes = state.number(Field::Value(slot));
            self.assign(&passes, (&passes + 1).at_most(u8::MAX).when(is_pass));
        }
        self.by_player(previous, |code, before| {
            let words = before.leading_to(state, last_move);
            for (condition, effects) in &script.aftermath.effects {
                let holds = code.holds(&words, condition);
                code.when(holds, |code| {
                    effects.iter().for_each(|effect| code.perform(&words, effect));
                });
            }
        });
    }

    /// Whether the state `after` a move is as every move must leave it, and as this one must.
    pub(super) fn is_permitted(&mut self, state: &State, ply: &Ply, after: &State) -> Bool {
        let (rules, at) = (self.plan.rules, self.at(state));
        let last_move = self.last_move_of(&at, ply);
        let is_met = self.for_player(state, |code, before| {
            code.all_hold(
                &before.leading_to(after, &last_move),
                &rules.script.aftermath.requirements,
            )
        });
        let meek =
            rules.pieces_where(|piece| piece.placement().is_some_and(|rule| rule.never_mates));
        self.and_then(is_met, |code| {
            !code.and_then(at.is_placement(ply) & ply.piece().is_one_of(&meek), |code| {
                let next = code.passed(after);
                let gives_check = code.is_in_check(&next);
                code.and_then(gives_check, |code| code.is_stuck(after, 1, rules.script.opener()))
            })
        })
    }

    /// The cells from which a plain move of any type must be tested, and those to which one must.
    pub(super) fn aftermath_doubts(&mut self, state: &State) -> [Cells; 2] {
        let (plan, at, rules) = (self.plan, self.at(state), self.plan.rules);
        if !plan.minds_aftermath() {
            return [Cells::none(), Cells::none()];
        } else if plan.may_upset_check() {
            return [Cells::none(), Cells::all()];
        }
        let suspects = self.variable("suspects", Cells::none());
        let wary = self.variable("wary", at.occupied().when(plan.upheavals(true).next().is_some()));
        self.by_player(state, |code, words| {
            for requirement in &rules.script.aftermath.requirements {
                let more = match plan.demand(requirement) {
                    Demand::Mover => Cells::none(),
                    Demand::Survivors(set) => Cells::all().when(!code.set(words, set).any()),
                    Demand::Liberty { links, group } => code.airless(words, links, group),
                    Demand::NoCheck => code.may_give_check(words, &suspects),
                    Demand::Other if plan.concerned(requirement).is_some() => Cells::none(),
                    Demand::Other => code.unforeseen(words, requirement, true),
                };
                code.add(&wary, more);
            }
        });
        [suspects, wary]
    }

    /// The cells to which a plain move must be tested, for the requirements that speak of only some types.
    pub(super) fn typed_aftermath_doubts(&mut self, state: &State) -> Vec<TypedCells> {
        let (plan, mut groups) = (self.plan, BTreeMap::<Vec<u8>, Vec<&Condition>>::new());
        for requirement in &plan.rules.script.aftermath.requirements {
            if let (Demand::Other, Some(types)) =
                (plan.demand(requirement), plan.concerned(requirement))
            {
                groups.entry(types).or_default().push(requirement);
            }
        }
        let each = groups.into_iter().map(|(types, requirements)| {
            let cells = self.for_player(state, |code, words| {
                Cells::union(requirements.iter().map(|it| code.unforeseen(words, it, true)))
            });
            (types, self.bind("asked_about", cells))
        });
        each.collect()
    }

    /// The cells on which a move that is no pass may land, and `condition` not come out as `wanted`.
    fn unforeseen(&mut self, words: &Words<'a>, condition: &'a Condition, wanted: bool) -> Cells {
        let unless = |is_sure: Bool| Cells::all().when(!is_sure);
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                let needs_all = matches!(condition, Condition::All(_)) == wanted;
                let each = parts.iter().map(|part| self.unforeseen(words, part, wanted));
                if needs_all {
                    Cells::union(each)
                } else {
                    each.fold(Cells::all(), |all, cells| all & cells)
                }
            }
            Condition::Not(inner) => self.unforeseen(words, inner, !wanted),
            Condition::Exists(set) if !wanted && let Some(region) = landing_region(set) => {
                self.set(words, region)
            }
            Condition::Previously(inner) if wanted => unless(self.holds(words, inner)),
            Condition::Previously(inner) => unless(!self.holds(words, inner)),
            Condition::Compare(left, order, right) => unless(
                (without_passes(self.plan.rules, left, *order, right) == Some(wanted)).into(),
            ),
            _ => Cells::all(),
        }
    }

    /// Adds to `suspects` the pieces that may uncover a check, and gives the cells on which a piece
    /// with no tables of its own, or one that promotes, may give one.
    fn may_give_check(&mut self, words: &Words<'a>, suspects: &Cells) -> Cells {
        let (plan, next) = (self.plan, self.passed(&words.at.state));
        let (next, royals) = (self.bind("next", next), words.at.royals(1));
        self.guarded(royals.count().equals(1), Cells::all(), |code| {
            let masks =
                ["evasions", "pinned", "pin_lines"].map(|name| code.variable(name, Cells::none()));
            code.pins(&next, &plan.checks, (&royals.lowest(), &Cells::all()), masks.each_ref());
            let [evasions, pinned, _] = masks;
            code.add(suspects, pinned & words.at.own());
            let is_wary = |&piece: &u8| {
                plan.mobility(piece).strategy != Strategy::Tables
                    || plan.rules.piece(piece).is_placed()
            };
            let zones = plan.types().map(|piece| plan.promotion_landings(words, piece));
            code.checking_cells(words, &plan.types().filter(is_wary).collect::<Vec<_>>())
                | Cells::union(zones)
                | Cells::all().when(!evasions.equals(Cells::all()))
        })
    }

    /// The cells on which a piece with tables would give check, if no move may.
    pub(super) fn forbidden_checks(&mut self, words: &Words<'a>, piece: u8) -> Cells {
        let mut requirements = self.plan.rules.script.aftermath.requirements.iter();
        let is_forbidden = requirements.any(|it| matches!(self.plan.demand(it), Demand::NoCheck));
        self.guarded(is_forbidden, Cells::none(), |code| code.checking_cells(words, &[piece]))
    }

    /// All the cells on which an own piece of one of `types` would give check, and perhaps more.
    pub(super) fn checking_cells(&mut self, words: &Words<'a>, types: &[u8]) -> Cells {
        let (plan, royals) = (self.plan, words.at.royals(1 % self.plan.shape.players));
        self.guarded(royals.count().equals(1) & plan.knows_checks(), Cells::all(), |code| {
            let mut threats = plan.checks.simple(|player| player == words.turn, |_| true);
            threats.retain(|simple| {
                simple.attackers.iter().flat_map(|of| &of.types).any(|it| types.contains(it))
            });
            let mut lines: Vec<Line> =
                threats.iter().flat_map(|it| &it.lines).map(|line| line.reversed()).collect();
            lines.sort_unstable();
            lines.dedup();
            let royal: Int = code.bind("royal", royals.lowest());
            code.reach(&royal, &lines, &words.at.occupied())
        })
    }
}
