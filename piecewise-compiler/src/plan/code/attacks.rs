//! Tells exactly who attacks a cell, and so whether a move is safe.
//!
//! Simple threats are looked up from the target. A piece with an unusual one is asked for its moves,
//! but only if it stands where one of them could reach.

use piecewise_runtime::native::Field;

use super::reach::Seeker;
use super::tables::Course;
use super::{Code, Position, Words};
use crate::plan::threats::{Attackers, Simple, Unusual};
use crate::plan::{Gate, Line, Ray, Recipe, Threats};
use crate::program::{Bool, Cells, Int, List, Loans, Ply, Receiver, State, Word};
use crate::rules::Set;

impl Position<'_> {
    /// The pieces that a threat may hop, and perhaps empty cells too.
    pub(super) fn hurdles(&self, simple: &Simple) -> Cells {
        simple.hurdles.as_ref().map_or(Cells::all(), |types| self.typed(&self.occupied(), types))
    }
}

impl<'a> Code<'a> {
    /// The pieces that make a simple threat.
    pub(super) fn makers(&mut self, words: &Words<'a>, simple: &Simple) -> Cells {
        let is_alike = |a: &Attackers, b: &Attackers| {
            a.types == b.types && [a, b].iter().all(|it| it.origins == Set::EVERYWHERE)
        };
        Cells::union(simple.attackers.chunk_by(is_alike).map(|alike| {
            let (of, words_of) = (&alike[0], |of: &Attackers| words.of_player(of.player));
            if alike.len() > 1 {
                let mut seats: Vec<u8> = alike.iter().map(|it| words_of(it).seat).collect();
                seats.sort_unstable();
                return words.at.typed(
                    &Cells::union(seats.into_iter().map(|it| words.at.side(it))),
                    &of.types,
                );
            }
            let origins = (of.origins != Set::EVERYWHERE).then_some(&of.origins);
            words_of(of).pieces(&of.types)
                & origins.map_or(Cells::all(), |set| self.set(&words_of(of), set))
        }))
    }

    /// Those of them that would reach `target` on an empty board.
    pub(super) fn in_line(&mut self, words: &Words<'a>, threats: &[Simple], target: &Int) -> Cells {
        Cells::union(threats.iter().map(|simple| {
            let region = simple.region.unwrap_or(self.plan.layout.playable);
            let lines = simple.lines.iter().map(|line| line.reversed()).collect();
            // Round joined edges a piece may reach its own cell, but does not guard it.
            let itself = target.only().when(self.plan.rules.board.is_wrapped());
            self.look_up(Recipe::Within(region, lines), target)
                & self.makers(words, simple)
                & !itself
        }))
    }

    /// Those of them that reach it past `blockers`.
    pub(super) fn simple_takers(
        &mut self,
        words: &Words<'a>,
        threats: &[Simple],
        target: &Int,
        [blockers, among]: [&Cells; 2],
    ) -> Cells {
        let layout = &self.plan.layout;
        let is_narrow = matches!(layout.word(), Word::Narrow(_));
        let is_cheap =
            |line: &Line| line.is_plain_slide(layout) && is_narrow && among.is_everything();
        // A line of several words is worth following only if it holds a piece that could take.
        let mut takers = Cells::none();
        for simple in threats {
            let in_line = self.in_line(words, std::slice::from_ref(simple), target) & among;
            let lines: Vec<Line> = simple.lines.iter().map(|line| line.reversed()).collect();
            if lines.iter().all(|line| line.is_leap()) {
                takers = takers | in_line;
                continue;
            }
            let (in_line, so_far) =
                (self.bind("in_line", in_line), self.variable("takers", takers));
            self.when(in_line.any() | lines.iter().all(is_cheap), |code| {
                let (gate, hurdles) = (Gate::default(), words.at.hurdles(simple));
                let course = Course { hurdles, ..Course::bare(target, &gate, blockers) };
                let reached = code.follow(&course, &lines);
                code.add(&so_far, reached & in_line);
            });
            takers = so_far;
        }
        takers
    }

    /// The pieces with an unusual threat that stand where it might reach `target`.
    pub(super) fn near(&mut self, words: &Words<'a>, unusual: &Unusual, target: &Int) -> Cells {
        let pieces = words.of_player(unusual.player).pieces(&[unusual.piece]);
        if unusual.blasts.is_empty() {
            pieces & self.look_up(Recipe::Origins(unusual.footprint.clone()), target)
        } else {
            pieces
        }
    }

    /// Those of them that are `among` some pieces, less some that are plainly blocked.
    fn unblocked(
        &mut self,
        words: &Words<'a>,
        threat: (&'a Threats<'a>, usize),
        target: &Int,
        among: &Cells,
    ) -> Cells {
        let (at, unusual) = (&words.at, &threat.0.unusual[threat.1]);
        let near = self.near(words, unusual, target) & among;
        let rays: Vec<Ray> =
            unusual.rays.iter().flat_map(|ray| ray.loosened(self.plan.longest())).collect();
        let mut lines: Vec<Line> = rays.iter().map(|ray| ray.line.reversed()).collect();
        if !unusual.blasts.is_empty() {
            return self.gather("from", &near, |code, from| {
                let goals = code.goals(words, unusual, &target.only());
                from.only().when(code.hits(&at.state, threat, &from, &at.occupied(), &goals))
            });
        } else if rays.iter().any(|ray| ray.gate != Gate::default())
            || lines.iter().all(|it| it.is_leap())
        {
            return near;
        }
        lines.sort_unstable();
        lines.dedup();
        let near = self.bind("near", near);
        self.guarded(near.any(), Cells::none(), |code| {
            code.reach(target, &lines, &words.at.occupied()) & &near
        })
    }

    /// Those of `among`, all of the player to move, that could take the piece on `target`.
    fn takers(
        &mut self,
        state: &State,
        threats: &'a Threats<'a>,
        target: &Int,
        among: &Cells,
        loans: Option<&Loans>,
    ) -> Cells {
        let exposed = target.only().when(threats.are_exposed);
        let is_soft = threats.is_soft;
        let (found, doubtful) =
            (self.variable("takers", Cells::none()), self.variable("doubtful", Cells::none()));
        self.by_player(state, |code, words| {
            let simple = threats.simple(|player| player == words.turn, |_| true);
            let takers = code.simple_takers(words, &simple, target, [&words.at.occupied(), among]);
            code.assign(if is_soft { &doubtful } else { &found }, takers);
            let unusual =
                || threats.unusual.iter().enumerate().filter(|(_, it)| it.player == words.turn);
            let is_present =
                words.pieces(&unusual().map(|(_, it)| it.piece).collect::<Vec<_>>()).any();
            code.when(is_present | (1..=2).contains(&unusual().count()), |code| {
                let near = Cells::union(
                    unusual()
                        .map(|(index, _)| code.unblocked(words, (threats, index), target, among)),
                );
                code.add(&doubtful, near);
            });
            let always: Vec<u8> = threats
                .unbounded
                .iter()
                .copied()
                .filter(|it| !threats.en_passant.contains(it))
                .collect();
            let crossers = (0..code.plan.shape.trails)
                .map(|slot| target.equals(state.number(Field::Crosser(slot))));
            let has_crossed = crossers.fold(Bool::from(false), |any, one| any | one);
            code.add(
                &doubtful,
                (words.pieces(&always) | words.pieces(&threats.en_passant).when(has_crossed))
                    & among,
            );
        });
        if is_soft || !threats.unusual.is_empty() || !threats.unbounded.is_empty() {
            self.when(doubtful.any(), |code| {
                let loans = loans.cloned().or_else(|| code.loans(state));
                code.each("from", &doubtful, |code, from: Int| {
                    let takes = code.can_take(state, [&from, target], &exposed, loans.as_ref());
                    code.add(&found, from.only().when(takes));
                });
            });
        }
        found
    }

    fn can_take(
        &mut self,
        state: &State,
        [from, target]: [&Int; 2],
        exposed: &Cells,
        loans: Option<&Loans>,
    ) -> Bool {
        self.call(
            signature!(Apart, "can_take", state, from, target, exposed; loans),
            |code, state| {
                let (from, target): (Int, Int) = (code.parameter("from"), code.parameter("target"));
                let (exposed, loans): (Cells, _) =
                    (code.parameter("exposed"), code.loans_parameter());
                let takes = |code: &mut Self, moves: &List| {
                    code.each("ply", moves, |code, ply: Ply| {
                        code.return_if(ply.victims().has(&target), &Bool::from(true));
                    });
                };
                if code.plan.jumps.is_ok() {
                    let moves = code.variable("moves", List::empty());
                    code.chains(&state, &from.only(), Receiver::Local(moves.local()));
                    takes(code, &moves);
                    return false.into();
                }
                // An effect matters only if it takes the target, or backfires. A mimic's clauses may ask more.
                let critical = target.only()
                    | code.at(&state).royals(0)
                    | Cells::all().when(code.plan.rules.has_mimics());
                let seeker = Seeker { critical, ..code.seeker(&state, &from, &exposed, true) };
                let cells = code.plain_moves(&state, &seeker, loans.as_ref());
                let cells = code.bind("cells", cells);
                code.when(cells.has(&from) & !cells.has(&target), |code| {
                    let moves = code.special_moves(&state, &seeker, loans.as_ref());
                    takes(code, &moves);
                });
                cells.has(&target)
            },
        )
    }

    /// Those of the first set that could take one of the second, were it hostile and not immune.
    pub(super) fn attacking(
        &mut self,
        state: &State,
        threats: &'a Threats<'a>,
        [among, targets]: &[Cells; 2],
        loans: Option<&Loans>,
    ) -> Cells {
        let name = format!("attacking_{}", threats.name);
        self.call(signature!(Apart, name, state, among, targets; loans), |code, state| {
            let (among, targets): (Cells, Cells) =
                (code.parameter("among"), code.parameter("targets"));
            let (loans, players) = (code.loans_parameter(), code.plan.shape.players);
            let (found, now): (Cells, State) =
                (code.variable("found", Cells::none()), code.variable("now", &state));
            let targets = code.bind("targets", targets & code.at(&state).occupied());
            code.count([0.into(), players.into()], |code, _| {
                code.each(
                    "target",
                    &targets.when((&among & now.own()).any()),
                    |code, target: Int| {
                        let trial: State = code.variable("trial", &now);
                        let turncoat = code.bind(
                            "turncoat",
                            (target.only() & code.at(&now).friends()).when(players > 1),
                        );
                        for seat in (0..players).step_by(code.plan.rules.teams.into()) {
                            code.remove(&trial.set(Field::Side(seat)), &turncoat);
                        }
                        code.add(&trial.set(Field::Side(1 % players)), &turncoat);
                        let takers = code.takers(
                            &trial,
                            threats,
                            &target,
                            &(&among & !target.only()),
                            loans.as_ref(),
                        );
                        code.add(&found, takers);
                    },
                );
                let next = code.passed(&now);
                code.assign(&now, next);
            });
            found
        })
    }

    /// Every piece that could take the one on `cell`, or one of the first type if it is empty.
    pub(super) fn attackers(&mut self, state: &State, cell: &Int) -> Cells {
        let (trial, at): (State, _) = (self.variable("trial", state), self.at(state));
        self.add(&trial.own(), cell.only() & at.empty());
        let loans = self.loans(state);
        self.attacking(&trial, &self.plan.attacks, &[at.playable(), cell.only()], loans.as_ref())
    }

    /// Whether any other player could take the royal on `cell`, whose owner is to move.
    pub(super) fn is_attacked(&mut self, state: &State, cell: &Int) -> Bool {
        self.call(signature!(Inline, "is_attacked", state, cell), |code, state| {
            let (cell, plan): (Int, _) = (code.parameter("cell"), code.plan);

            let now: State = code.variable("now", &state);
            code.count([1.into(), plan.shape.players.into()], |code, seat| {
                let next = code.passed(&now);
                code.assign(&now, next);
                let is_enemy = !(seat % plan.rules.teams).equals(0) | !plan.rules.has_teams();
                let is_taken = code.and_then(is_enemy, |code| {
                    let takers = code.takers(&now, &plan.checks, &cell, &Cells::all(), None);
                    code.or_else(takers.any(), |code| {
                        code.guarded(plan.checks.is_placed, false, |code| {
                            code.takes_by_placing(&now, &cell)
                        })
                    })
                });
                code.return_if(is_taken, &Bool::from(true));
            });
            false.into()
        })
    }

    /// Whether an attack on the royal of the player to move would be check.
    pub(super) fn has_check_now(&mut self, state: &State) -> Bool {
        let guard = &self.plan.rules.script.check_guard;
        self.for_player(state, |code, words| code.all_hold(words, guard))
    }

    /// Whether the player to move may not leave things as they are.
    fn is_exposed(&mut self, state: &State) -> Bool {
        let (plan, royals) = (self.plan, self.at(state).royals(0));
        let royals = self.bind("royals", royals);
        let is_last =
            royals.any() & (!royals.several() | plan.has_one_royal) & plan.rules.has_check();
        let is_attacked = self.and_then(is_last, |code| {
            let is_attacked = code.is_attacked(state, &royals.lowest());
            code.and_then(is_attacked, |code| code.has_check_now(state))
        });
        self.or_else(is_attacked, |code| {
            let wards = plan.rules.pieces_where(|piece| piece.requirement.is_some());
            let unmet = code.for_player(state, |code, words| {
                let words = Words { is_requirement: true, ..words.clone() };
                let own = |seat| if seat == 0 { wards.clone() } else { Vec::new() };
                code.gather_holders(&words, own, |code, words, ward| {
                    words.this().when(!code.all_hold(words, &ward.requirement))
                })
            });
            unmet.any()
        })
    }

    /// A player whose royals have all been taken has no move, and counts as in check.
    pub(super) fn has_lost_royals(&mut self, state: &State) -> Bool {
        let rules = self.plan.rules;
        self.for_player(state, |_, words| {
            !words.at.royals(0).any() & (rules.has_check() && rules.royals_at_start(words.turn) > 0)
        })
    }

    pub(super) fn is_in_check(&mut self, state: &State) -> Bool {
        self.call(signature!(Apart, "is_in_check", state), |code, state| {
            let has_lost = code.has_lost_royals(&state);
            code.or_else(has_lost, |code| code.is_exposed(&state))
        })
    }

    /// Whether a move is legal, if its piece can make it. This is the test that masks spare.
    pub(super) fn is_safe(&mut self, state: &State, ply: &Ply) -> Bool {
        if !self.plan.has_legality() {
            return true.into();
        }
        self.call(signature!(Apart, "is_safe", state, ply), |code, state| {
            let (ply, at): (Ply, _) = (code.parameter("ply"), code.at(&state));
            let may_be_spared =
                (at.taken(&ply) & at.sometimes_immune()).any() & !at.is_placement(&ply);
            let is_spared = code.and_then(may_be_spared, |code| {
                (code.immune(&state, &ply.origin()) & at.taken(&ply)).any()
            });
            code.and_then(!is_spared, |code| {
                let after = code.moved(&state, &ply);
                let after = code.bind("after", after);
                let is_exposed = code.is_exposed(&after);
                code.and_then(!is_exposed, |code| code.is_permitted(&state, &ply, &after))
            })
        })
    }
}
