//! Lists the moves of one piece that a set cannot hold, and tries clauses move by move.

use super::powers::borrowed;
use super::reach::{Actor, Seeker};
use super::{Code, Words};
use crate::plan::{Approach, Capture, Line, may_leave_trail};
use crate::program::{
    Bool, Cells, Distinct, Int, List, Loans, Part, Ply, Receiver, State, Statement,
};
use crate::rules::{Move, Set, Source};

impl<'a> Code<'a> {
    /// Those of the seeker that are not among its plain moves, before any test for check.
    pub(super) fn special_moves(
        &mut self,
        state: &State,
        seeker: &Seeker,
        loans: Option<&Loans>,
    ) -> List {
        let moves = self.variable("moves", List::empty());
        let call = signature!(Apart, "special_moves", state; loans).and(seeker.arguments());
        self.run(call, Receiver::Local(moves.local()), |code, state| {
            let (loans, seeker) = (code.loans_parameter(), code.seeker_parameters());
            let (plan, at, from) = (code.plan, code.at(&state), &seeker.from);
            let found = code.variable("found", Distinct::empty());
            let call = signature!(Inline, "all_specials", state; loans).and(seeker.arguments());
            code.run(call, Receiver::Local(found.local()), |code, state| code.all_specials(&state));
            let confines = code.for_player(&state, |code, words| {
                code.switch_for(&at.piece(from), plan.types(), |code, piece| {
                    code.all_of(&words.about(from), plan.rules.piece(piece).confines.as_slice())
                })
            });
            code.each("ply", &found, |code, ply: Ply| {
                let is_plain =
                    !ply.to().equals(from) & ply.victims().equals(ply.to().only() & at.occupied());
                let is_known = code.and_then(is_plain, |code| {
                    code.plain_moves(&state, &seeker, loans.as_ref()).has(ply.to())
                });
                code.when(!is_known & confines.has(ply.to()), |code| code.offer(&ply));
            });
        });
        moves
    }

    fn all_specials(&mut self, state: &State) {
        let (loans, seeker) = (self.loans_parameter(), self.seeker_parameters());
        let (plan, from) = (self.plan, &seeker.from);
        let piece = self.bind("piece", self.at(state).piece(from));
        let borrowed = self.bind("borrowed", borrowed(loans.as_ref(), &from.only()));
        let lent = |code: &mut Self, lender: &Int, receiver| {
            let call =
                signature!(Apart, "lent_specials", state, lender, borrowed).and(seeker.arguments());
            code.run(call, receiver, |code, state| code.lent_specials(&state));
        };
        lent(self, &piece, Receiver::Caller);
        self.each("lender", &borrowed, |code, lender| lent(code, &lender, Receiver::Caller));
        self.by_player(state, |code, words| {
            code.switch(&piece, plan.types(), |code, piece| {
                for approach in &plan.mobility(piece).approaches {
                    let actor = Actor::new(words, &seeker, 0);
                    let lenders = code.liked(&actor, approach, loans.as_ref());
                    code.each("lender", &lenders, |code, lender: Int| {
                        let moves = code.variable("moves", List::empty());
                        lent(code, &lender, Receiver::Local(moves.local()));
                        if approach.is_listed {
                            let cells = code.lent_moves(state, &lender, &seeker) & !from.only();
                            code.landings_on(state, from, &cells, Receiver::Local(moves.local()));
                        }
                        let words = Words { lender, ..actor.words.clone() };
                        code.each("ply", &moves, |code, ply| {
                            code.refine(&words, approach.rule, &ply, &seeker.immune, &borrowed);
                        });
                    });
                }
            });
        });
    }

    /// Those that a lender has of its own.
    fn lent_specials(&mut self, state: &State) {
        let (lender, borrowed): (Int, Int) = (self.parameter("lender"), self.parameter("borrowed"));
        let (seeker, plan) = (self.seeker_parameters(), self.plan);
        self.switch(&lender, plan.types(), |code, lender| {
            for (index, approach) in plan.mobility(lender).approaches.iter().enumerate() {
                code.when(seeker.wants(approach.rule, plan.rules), |code| {
                    code.specials_by(state, &seeker, (lender, index), &borrowed);
                });
            }
        });
    }

    /// Those of one approach of one type.
    fn specials_by(
        &mut self,
        state: &State,
        seeker: &Seeker,
        (lender, index): (u8, usize),
        borrowed: &Int,
    ) {
        let (plan, name) = (self.plan, format!("candidates_{lender}_{index}"));
        let approach = &plan.mobility(lender).approaches[index];
        let (moves, is_plain) = (self.variable("moves", List::empty()), approach.rule.is_plain());
        let receiver = if is_plain { Receiver::Caller } else { Receiver::Local(moves.local()) };
        let is_called = self.run(
            signature!(Inline, name, state).and(seeker.arguments()),
            receiver,
            |code, state| {
                let seeker = code.seeker_parameters();
                code.by_player(&state, |code, words| {
                    code.candidates(&Actor::new(words, &seeker, lender), approach);
                });
                if let Some(&gait) = plan.walks.gaits.get(&(lender, index)) {
                    code.walk(&state, &gait.into(), &seeker);
                }
            },
        );
        if is_called && !is_plain {
            self.by_player(state, |code, words| {
                let words = Actor::new(words, seeker, lender).words;
                code.each("ply", &moves, |code, ply| {
                    code.refine(&words, approach.rule, &ply, &seeker.immune, borrowed);
                });
            });
        }
    }

    /// Offers the special moves of an approach that need no walk, before its clauses.
    fn candidates(&mut self, actor: &Actor<'a>, approach: &Approach) {
        let Actor { words, from, immune, .. } = actor;
        let (at, state, layout) = (&words.at, &words.at.state, &self.plan.layout);
        let [_, listed] = self.destinations(actor, approach);
        if approach.rule.source == Source::Anywhere {
            self.each("to", &listed, |code, to| {
                code.arrive(state, from, &to, [to.only() & at.occupied(), Cells::none()]);
            });
        } else if !listed.is_nothing() {
            self.landings_on(state, from, &listed, Receiver::Caller);
        }
        for ray in actor
            .turned(&approach.rays, Capture::Strike)
            .chunk_by(|a, b| (&a.gate, &a.hurdles, &a.end) == (&b.gate, &b.hurdles, &b.end))
        {
            let (course, lines) = (self.course(actor, &ray[0]), ray.iter().map(|it| it.line));
            let is_over = self.hurdle_of_gate(actor, &ray[0]).map_or(true.into(), |it| it.any());
            let reached = self.follow(&course, &lines.collect::<Vec<_>>()).when(is_over);
            let victims = reached & self.landing(actor, &ray[0].end, Capture::Strike);
            let to = from + layout.distance(ray[0].gate.start);
            self.each("victim", &victims, |code, victim: Int| {
                code.arrive(state, from, &to, [victim.only(), Cells::none()]);
            });
        }
        for ray in actor.turned(&approach.rays, Capture::Jump) {
            let course = self.course(actor, &ray);
            let [ends, victim] = match self.hurdle_of_gate(actor, &ray) {
                Some(victim) => [self.follow(&course, &[ray.line]).when(victim.any()), victim],
                None => self.ride(&course, &[ray.line]),
            };
            let ends =
                ends.when(self.is_open(&course)) & self.landing(actor, &ray.end, Capture::Jump);
            self.each("to", &ends, |code, to| {
                code.arrive(state, from, &to, [victim, Cells::none()]);
            });
        }
        if let Source::Through(strides) = &approach.rule.source {
            for line in Line::of_strides(strides, words.facing()) {
                let path = self.reach(from, &[line.path()], immune) & !immune;
                let path = self.bind("path", path);
                let end = (&path & !self.step(&path, line.reversed().step)).lowest();
                let victims = path & at.occupied();
                self.when(victims.any(), |code| {
                    code.arrive(state, from, &end, [victims, Cells::none()]);
                });
            }
        }
        self.when(approach.can_pass(), |code| code.offer(&Ply::quiet(from, from, at.piece(from))));
    }

    /// Offers a move along a ray to each of `cells`.
    fn landings_on(&mut self, state: &State, from: &Int, cells: &Cells, receiver: Receiver) {
        self.run(signature!(Inline, "landings_on", state, from, cells), receiver, |code, state| {
            let (from, cells): (Int, Cells) = (code.parameter("from"), code.parameter("cells"));
            let (at, rules) = (code.at(&state), code.plan.rules);
            let has_trails = rules.pieces.iter().any(|piece| may_leave_trail(rules, piece));
            code.each("to", &cells, |code, to: Int| {
                let crossed = if has_trails { code.between(&from, &to) } else { Cells::none() };
                code.arrive(&state, &from, &to, [to.only() & at.occupied(), crossed]);
            });
        });
    }

    /// Offers a move with its victims and what it crosses, once for each type that it can end as.
    fn arrive(&mut self, state: &State, from: &Int, to: &Int, sets: [Cells; 2]) {
        let ply = Ply::of([from.clone(), to.clone(), self.at(state).piece(from), 0.into()], sets);
        self.run(signature!(Apart, "arrivals", state, ply), Receiver::Caller, |code, state| {
            let (ply, plan): (Ply, _) = (code.parameter("ply"), code.plan);
            let trailing = plan.rules.pieces_where(|piece| piece.leaves_trail);
            let offer = |code: &mut Self, piece: &Int| {
                let crossed = ply.crossed().when(piece.is_one_of(&trailing));
                code.offer(&ply.with(Part::Piece, piece).with(Part::Crossed, &crossed));
            };
            code.by_player(&state, |code, words| {
                code.switch(&ply.piece(), plan.types(), |code, piece| {
                    let zone = plan.promotion_zone_from(piece, words.turn, &ply.origin());
                    code.when(zone.has(ply.to()), |code| {
                        code.each_promotion(piece, words.turn, |code, promoted| {
                            offer(code, promoted);
                        });
                        let is_forced = plan.forced_zone(piece, words.turn).has(ply.to());
                        code.when(is_forced, |code| code.push(Statement::Return(None)));
                    });
                });
            });
            offer(code, &ply.piece());
        });
    }

    /// Offers the moves of a gait of the runtime's automaton.
    pub(super) fn walk(
        &mut self,
        state: &State,
        gait: &Int,
        Seeker { from, immune, halts, .. }: &Seeker,
    ) {
        self.run(
            signature!(Apart, "walk", state, gait, from, halts, immune),
            Receiver::Caller,
            |code, state| {
                let numbers: [Int; 2] = [code.parameter("gait"), code.parameter("from")];
                let limits: [Cells; 2] = [code.parameter("halts"), code.parameter("immune")];
                let (words, plan) = (code.at(&state).words(0), code.plan);
                let mut operands = vec![state.expr()];
                operands
                    .extend(numbers.iter().map(Int::expr).chain(limits.iter().map(Cells::expr)));
                for kind in &plan.walks.kinds {
                    let pieces = code.set(&words, kind);
                    operands.push(code.reserve(pieces).expr());
                }
                code.push(Statement::Yield);
                code.push(Statement::Walk(operands));
            },
        );
    }

    /// Reports each leg that a piece can make by its plain notation.
    pub(super) fn trace(&mut self, state: &State) {
        let (from, plan): (Int, _) = (self.parameter("from"), self.plan);
        self.switch(&self.at(state).piece(&from), plan.types(), |code, piece| {
            if let Some(&gait) = plan.walks.traces.get(&piece) {
                let seeker = code.seeker(state, &from, &Cells::none(), false);
                code.walk(state, &gait.into(), &seeker);
            }
        });
    }

    /// Offers a candidate with its effect, if it meets the clauses of `rule`.
    pub(super) fn refine(
        &mut self,
        words: &Words<'a>,
        rule: &Move,
        ply: &Ply,
        immune: &Cells,
        borrowed: &Int,
    ) {
        let (at, last_move) = (&words.at, self.last_move_of(&words.at, ply));
        let is_landing: Bool = if rule.to == Set::EVERYWHERE {
            true.into()
        } else {
            self.set(words, &rule.to).has(ply.to())
        };
        let before = Words { last_move, ..words.clone() };
        let is_open = self.and_then(is_landing, |code| code.holds(&before, &rule.before));
        self.when(is_open, |code| {
            let after = code.landed(&at.state, ply, borrowed);
            let after = code.bind("after", after);
            let later = Words { at: code.at(&after), ..before.about(&ply.to()) };
            let is_met = code.holds(&later, &rule.after);
            code.when(is_met, |code| {
                let mut ply = ply.clone();
                if let Some(effect) = rule.removes() {
                    let struck = code.set(&later, effect) & later.at.occupied();
                    let struck = code.bind("struck", struck);
                    let immune = if rule.is_placement() {
                        code.immune(&after, &ply.to())
                    } else {
                        immune.clone()
                    };
                    // What leaves the board neither promotes nor leaves a trail.
                    let is_lost = code.bind("is_lost", struck.has(ply.to()));
                    let victims = ply.victims()
                        | struck & !immune & !ply.to().only()
                        | at.mover_cell(&ply).when(&is_lost);
                    let piece = is_lost.select(&before.last_move.piece, &ply.piece());
                    let crossed = ply.crossed().when(!is_lost);
                    ply = code.bind(
                        "ply",
                        Ply::of([ply.origin(), ply.to(), piece, 0.into()], [victims, crossed]),
                    );
                }
                code.when(!(ply.victims() & at.royals(0)).any(), |code| code.offer(&ply));
            });
        });
    }
}
