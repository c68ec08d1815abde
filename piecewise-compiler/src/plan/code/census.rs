//! A count of the legal moves with no loop, branch or table, which `perft` runs on several positions
//! at once. All the pieces that share a direction flood it together: a cell has only one nearest piece
//! behind it, so the count of the cells reached is the count of the moves.
//!
//! Whatever is rare, such as being in check, leaves the count in doubt.

use std::collections::BTreeMap;

use piecewise_runtime::engine::CaptureRule;

use super::{Code, Words};
use crate::plan::lines::is_unit;
use crate::plan::{Census, Hurdle, Line, Ray, Step};
use crate::program::{Cells, Int, State};
use crate::rules::Condition;

/// The lines on which a piece can be pinned, by their direction down or to the right.
const AXES: [Step; 4] = [[0, 1], [1, -1], [1, 0], [1, 1]];

/// The variables of a count.
struct Tally {
    moves: Int,
    captures: Int,
    doubts: Cells,
}

/// The moves that are counted as one set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Displacement(Step),
    Ride(Box<Ray>),
}

/// The index of the axis of a straight `step`.
fn axis([down, right]: Step) -> Option<usize> {
    AXES.iter().position(|axis| axis[0] * right == axis[1] * down)
}

impl<'a> Code<'a> {
    /// The number of legal moves, or -1.
    pub(super) fn census(&mut self, state: &State) -> Int {
        let (plan, at, rules) = (self.plan, self.at(state), self.plan.rules);
        let Ok(census) = &plan.census else { return (-1).into() };
        let uncounted: Vec<u8> =
            plan.types().filter(|&piece| census.0[usize::from(piece)].is_none()).collect();
        let [moves, captures] = ["moves", "captures"].map(|name| self.variable(name, 0));
        let tally = Tally {
            moves,
            captures,
            doubts: self.variable("doubts", at.typed(&at.occupied(), &uncounted)),
        };
        if plan.jumps.is_ok() {
            let jumpers = self.jumpers(state, false);
            let chainers = self.chainers(state, &jumpers);
            self.add(&tally.doubts, chainers | jumpers.when(!rules.preferences.is_empty()));
        }
        let danger = self.guarded(rules.has_check(), Cells::none(), |code| code.danger(state));
        let danger = self.bind("danger", danger);
        self.by_player(state, |code, words| {
            let pinned = code.pinned_by_axis(words, &danger, &tally);
            code.count_pieces(words, census, &pinned, &tally);
            code.count_royal(words, census, &danger, &tally);
            code.count_castlings(words, &danger, &tally);
            let open = code.open_cells(&at);
            code.tally(words, &tally, open, rules.placed_by(words.turn).count());
            for piece in plan.types() {
                let origins = Cells::union(
                    plan.mobility(piece).walked().map(|it| code.walk_origins(words, it)),
                );
                code.add(&tally.doubts, words.pieces(&[piece]) & origins);
            }
            for (_, landings) in code.single_jumps(words, &at.own()) {
                code.assign(&tally.captures, &tally.captures + landings.count());
            }
        });
        let Tally { moves, captures, doubts } = tally;
        let is_free = captures.equals(0) | (rules.capture == CaptureRule::Optional);
        let legal = is_free.select(&moves, &captures).when(!self.is_decided(state));
        doubts.any().select(&(-1).into(), &legal)
    }

    /// Counts a move to each of `targets` so many times.
    fn tally(
        &mut self,
        words: &Words,
        Tally { moves, captures, .. }: &Tally,
        targets: Cells,
        times: usize,
    ) {
        if times > 0 {
            let targets = self.bind("targets", targets);
            self.assign(moves, moves + targets.count() * times as u32);
            let takes_by_landing =
                self.plan.rules.capture != CaptureRule::Optional && self.plan.jumps.is_err();
            let taken = (targets & words.at.enemy()).when(takes_by_landing);
            self.assign(captures, captures + taken.count() * times as u32);
        }
    }

    /// A piece is pinned where the floods from a slider and from the royal meet.
    fn pinned_by_axis(&mut self, words: &Words<'a>, danger: &Cells, tally: &Tally) -> [Cells; 4] {
        let (plan, at, mut pinned) = (self.plan, &words.at, AXES.map(|_| Cells::none()));
        if !plan.rules.has_check() {
            return pinned;
        }
        let (royal, empty) = (self.bind("royal", at.royals(0)), self.bind("empty", at.empty()));
        let clear = self.bind("clear", &empty | &royal);
        self.add(&tally.doubts, &royal & danger | Cells::all().when(!royal.any()));
        let threats = plan.checks.simple(|player| words.is_enemy(player), |line| !line.is_leap());
        for (line, attackers) in self.threat_lines(words, threats.iter()) {
            let back = Line::whole(line.reversed().step);
            if let Some(axis) = axis(line.step).filter(|_| line.is_plain_slide(&plan.layout)) {
                let meeting =
                    self.along(&attackers, line, &clear) & self.along(&royal, back, &clear);
                pinned[axis] = &pinned[axis] | meeting;
                continue;
            }
            // One move can take away one piece, or give a hopper its hurdle.
            let mut beyond = |from: &Cells| {
                let cells = self.along(from, back, &empty);
                self.bind("beyond", cells)
            };
            let first = beyond(&royal);
            let second = beyond(&(&first & !&empty));
            let suspects = if line.hurdle == Hurdle::None {
                (second & attackers).when((first & at.own()).any())
            } else {
                (beyond(&(&second & !&empty)) | first | second) & attackers
            };
            self.add(&tally.doubts, suspects);
        }
        pinned.map(|cells| self.bind("pinned", cells & at.own()))
    }

    fn count_pieces(
        &mut self,
        words: &Words<'a>,
        census: &Census,
        pinned: &[Cells; 4],
        tally: &Tally,
    ) {
        let (plan, rules, player) = (self.plan, self.plan.rules, words.turn);
        // A type with a choice of promotions has terms of its own.
        let mut terms: BTreeMap<(Option<u8>, Term), BTreeMap<Ray, Vec<u8>>> = BTreeMap::new();
        for piece in rules
            .pieces_where(|it| it.owners.contains(&player) && !(it.is_royal && rules.has_check()))
        {
            let chooser = (rules.promotions(piece, player).count() > 1).then_some(piece);
            let mut add = |term, ray| {
                terms.entry((chooser, term)).or_default().entry(ray).or_default().push(piece);
            };
            for ray in
                census.0[usize::from(piece)].iter().flatten().map(|ray| ray.turned(words.facing()))
            {
                if ray.line.is_short() {
                    ray.line.lengths().for_each(|(total, line)| {
                        add(Term::Displacement(total), Ray { line, ..ray.clone() });
                    });
                } else {
                    add(Term::Ride(ray.clone().into()), ray);
                }
            }
        }
        let free = self.bind("free", !Cells::union(pinned.clone()));
        for ((chooser, _), rays) in terms {
            let targets = Cells::union(rays.iter().map(|(ray, types)| {
                let (pieces, line) = (words.pieces(types), ray.line);
                let along_pin =
                    &pieces & axis(line.step).map_or(Cells::none(), |axis| pinned[axis].clone());
                // One that could leap along its pin raises a doubt.
                let keeps_to_pin = is_unit(line.step) && line.hurdle == Hurdle::None;
                self.add(&tally.doubts, along_pin.when(!keeps_to_pin));
                let unpinned = axis(line.step)
                    .filter(|_| keeps_to_pin)
                    .map_or(free.clone(), |axis| &free | &pinned[axis]);
                self.flooded(words, ray, &(pieces & unpinned))
            }));
            let targets = self.bind("targets", targets);
            self.tally(words, tally, targets.clone(), 1);
            if let Some(piece) = chooser {
                let more = rules.promotions(piece, player).count() - 1;
                self.tally(words, tally, targets & plan.promotion_zone(piece, player), more);
            }
        }
    }

    fn flooded(&mut self, words: &Words<'a>, ray: &Ray, from: &Cells) -> Cells {
        let from = if ray.is_first_move() { from & words.at.unmoved() } else { from.clone() };
        self.along(&from, ray.line, &words.at.empty()) & self.endable(words, &ray.end)
    }

    /// There is one royal, so all its rays make one set.
    fn count_royal(&mut self, words: &Words<'a>, census: &Census, danger: &Cells, tally: &Tally) {
        let rules = self.plan.rules;
        for piece in rules.pieces_where(|piece| piece.is_royal && rules.has_check()) {
            let (royal, rays) =
                (words.pieces(&[piece]), census.0[usize::from(piece)].iter().flatten());
            let targets = Cells::union(
                rays.map(|ray| self.flooded(words, &ray.turned(words.facing()), &royal)),
            );
            self.tally(words, tally, targets & !danger, 1);
        }
    }

    fn count_castlings(&mut self, words: &Words<'a>, danger: &Cells, tally: &Tally) {
        let (plan, has_check) = (self.plan, self.plan.rules.has_check());
        let has_awkward = plan.checks.has_line(|line| line.is_awkward(&plan.layout));
        for castling in plan.castlings().filter(|it| it.castle.player == words.turn) {
            let is_royal = plan.castles_a_royal(castling.castle) == Some(true);
            let is_open =
                castling.is_clear(&words.at) & !(danger & castling.path).when(is_royal).any();
            let is_open = self.bind("is_open", is_open);
            let is_sure = if has_check {
                is_royal && !castling.may_uncover && !has_awkward
            } else {
                !is_royal
            };
            self.assign(&tally.moves, &tally.moves + is_open.indicator());
            let is_doubtful = is_open & !(is_sure && *castling.guard == Condition::TRUE);
            self.add(&tally.doubts, Cells::from(castling.pair).when(is_doubtful));
        }
    }
}
