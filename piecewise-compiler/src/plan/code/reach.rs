//! The plain moves of one piece, as a set of cells.
//!
//! No plain move ends where it began, so the piece's own bit is free. It is set if the piece may
//! have special moves too, which `specials.rs` lists.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::powers::borrowed;
use super::tables::Course;
use super::{Code, Words};
use crate::plan::lines::{opposite, step_of};
use crate::plan::rays::End;
use crate::plan::{Approach, Capture, Gate, Line, Ray};
use crate::program::{Bool, Cells, Expr, Int, Loans, State};
use crate::rules::{Condition, Landing, Move, Offset, Passing, Pattern, Rules, Set, Source, Way};

/// A piece of the player to move that is looking for its moves.
#[derive(Clone)]
pub struct Seeker {
    pub from: Int,
    /// The pieces that it cannot take.
    pub immune: Cells,
    /// The cells on which it must end a slide.
    pub halts: Cells,
    /// A move is listed only if its effect may remove one of these.
    pub critical: Cells,
    /// Whether only captures matter. Other moves may ask about attacks, and so must be left out.
    pub is_attacking: Bool,
}

impl Seeker {
    /// Its parts, as the last arguments of a call.
    pub fn arguments(&self) -> Vec<Rc<Expr>> {
        vec![
            self.from.expr(),
            self.immune.expr(),
            self.halts.expr(),
            self.critical.expr(),
            self.is_attacking.expr(),
        ]
    }

    /// Whether it wants the moves of `rule`.
    pub fn wants(&self, rule: &Move, rules: &Rules) -> Bool {
        !&self.is_attacking | rule.may_attack(rules)
    }
}

/// The same, with the words of one type's rules.
pub struct Actor<'a> {
    pub words: Words<'a>,
    pub from: Int,
    pub immune: Cells,
    pub halts: Cells,
    pub critical: Cells,
}

impl<'a> Actor<'a> {
    pub fn new(words: &Words<'a>, seeker: &Seeker, lender: u8) -> Self {
        let Seeker { from, immune, halts, critical, .. } = seeker.clone();
        Self {
            words: Words { lender: lender.into(), ..words.about(&from) },
            from,
            immune,
            halts,
            critical,
        }
    }

    pub fn turned(&self, rays: &[Ray], capture: Capture) -> Vec<Ray> {
        let wanted = rays.iter().filter(|ray| ray.capture == capture);
        let mut rays: Vec<Ray> = wanted.map(|ray| ray.turned(self.words.facing())).collect();
        rays.sort();
        rays
    }
}

impl<'a> Code<'a> {
    /// The piece on `from`, to which `exposed` is not immune.
    pub(super) fn seeker(
        &mut self,
        state: &State,
        from: &Int,
        exposed: &Cells,
        is_attacking: bool,
    ) -> Seeker {
        let (immune, halts) = (self.immune(state, from) & !exposed, self.halts(state, from));
        let (immune, halts) = (self.bind("immune", immune), self.bind("halts", halts));
        Seeker {
            from: from.clone(),
            immune,
            halts,
            critical: Cells::all(),
            is_attacking: is_attacking.into(),
        }
    }

    pub(super) fn seeker_parameters(&mut self) -> Seeker {
        let (from, immune, halts) =
            (self.parameter("from"), self.parameter("immune"), self.parameter("halts"));
        let critical = self.parameter("critical");
        let (rules, is_attacking): (_, Bool) = (self.plan.rules, self.parameter("is_attacking"));
        let has_immunity = rules.pieces.iter().any(|piece| piece.immune_to.is_some());
        let [immune, halts] = [(immune, has_immunity), (halts, rules.has_zones())]
            .map(|(cells, is_used)| Cells::when(&cells, is_used));
        Seeker {
            from,
            immune,
            halts,
            critical,
            is_attacking: is_attacking & rules.script.needs.attacks,
        }
    }

    /// For a piece of any type, with all that it borrows.
    pub(super) fn plain_moves(
        &mut self,
        state: &State,
        seeker: &Seeker,
        loans: Option<&Loans>,
    ) -> Cells {
        self.call(
            signature!(Inline, "plain_moves", state; loans).and(seeker.arguments()),
            |code, state| {
                let (loans, seeker, plan) =
                    (code.loans_parameter(), code.seeker_parameters(), code.plan);
                let piece = code.bind("piece", code.at(&state).piece(&seeker.from));
                let own = code.lent_moves(&state, &piece, &seeker);
                let cells = code.variable("cells", own);
                code.each(
                    "lender",
                    &borrowed(loans.as_ref(), &seeker.from.only()),
                    |code, lender| {
                        let more = code.lent_moves(&state, &lender, &seeker);
                        code.add(&cells, more);
                    },
                );
                code.by_player(&state, |code, words| {
                    code.switch(&piece, plan.types(), |code, piece| {
                        for approach in &plan.mobility(piece).approaches {
                            let more = code.likeness(words, &seeker, approach, loans.as_ref());
                            code.add(&cells, more);
                        }
                        let confined = code.confined(&Actor::new(words, &seeker, 0), piece, &cells);
                        code.assign(&cells, confined);
                    });
                });
                cells
            },
        )
    }

    /// The moves that `lender` has of its own, made by the seeker.
    pub(super) fn lent_moves(&mut self, state: &State, lender: &Int, seeker: &Seeker) -> Cells {
        self.call(
            signature!(Apart, "lent_moves", state, lender).and(seeker.arguments()),
            |code, state| {
                let (lender, seeker): (Int, _) =
                    (code.parameter("lender"), code.seeker_parameters());
                code.switch_for(&lender, code.plan.types(), |code, lender| {
                    code.for_player(&state, |code, words| code.own_moves(words, &seeker, lender))
                })
            },
        )
    }

    pub(super) fn confined(&mut self, actor: &Actor<'a>, piece: u8, cells: &Cells) -> Cells {
        let Some(confines) = &self.plan.rules.piece(piece).confines else { return cells.clone() };
        cells & (self.set(&actor.words, confines) | actor.from.only())
    }

    /// The types whose moves a `like` gives, if that is what `approach` is.
    pub(super) fn liked(
        &mut self,
        actor: &Actor<'a>,
        approach: &Approach,
        loans: Option<&Loans>,
    ) -> Int {
        let Source::Like { lenders, is_basic } = &approach.rule.source else { return 0.into() };
        let loans = loans.filter(|_| !is_basic).cloned();
        self.lenders(&Words { loans, ..actor.words.clone() }, lenders)
    }

    fn likeness(
        &mut self,
        words: &Words<'a>,
        seeker: &Seeker,
        approach: &Approach,
        loans: Option<&Loans>,
    ) -> Cells {
        let actor = Actor::new(words, seeker, 0);
        let (lenders, Actor { words, from, .. }) = (self.liked(&actor, approach, loans), &actor);
        self.gather("lender", &lenders, |code, lender| {
            let cells = code.lent_moves(&words.at.state, &lender, seeker);
            let cells = code.bind("lent", cells);
            if approach.is_listed {
                return from.only().when(cells.any());
            }
            let words = Words { lender, ..words.clone() };
            cells & (code.allowed(&words, approach) | from.only())
        })
    }

    /// The moves that one type has of its own.
    pub(super) fn own_moves(&mut self, words: &Words<'a>, seeker: &Seeker, piece: u8) -> Cells {
        let (actor, approaches) =
            (Actor::new(words, seeker, piece), &self.plan.mobility(piece).approaches);
        Cells::union(approaches.iter().map(|approach| {
            self.guarded(seeker.wants(approach.rule, self.plan.rules), Cells::none(), |code| {
                code.moves_by(&actor, approach)
            })
        }))
    }

    fn moves_by(&mut self, actor: &Actor<'a>, approach: &Approach) -> Cells {
        let [plain, mut listed] = self.destinations(actor, approach);
        for capture in [Capture::Strike, Capture::Jump] {
            listed = listed | self.ends(actor, &approach.rays, capture);
        }
        if let Source::Through(strides) = &approach.rule.source {
            let lines = Line::of_strides(strides, actor.words.facing());
            let paths: Vec<Line> = lines.into_iter().map(Line::path).collect();
            listed = listed | self.open(&actor.from, &paths) & actor.words.at.occupied();
        }
        let origins =
            approach.walked.iter().map(|pattern| self.walk_origins(&actor.words, pattern));
        let may_walk = Cells::union(origins).has(&actor.from);
        plain | actor.from.only().when(listed.any() | may_walk | approach.can_pass())
    }

    /// Where the moves that take only by landing end: the plain ones, and those that must be listed.
    pub(super) fn destinations(&mut self, actor: &Actor<'a>, approach: &Approach) -> [Cells; 2] {
        let Actor { words, from, immune, .. } = actor;
        let cells = if approach.rule.source == Source::Anywhere {
            words.at.playable() & !words.at.friends() & !immune
        } else {
            self.ends(actor, &approach.rays, Capture::Landing)
                & !self.ends(actor, &approach.exceptions, Capture::Landing)
        };
        if cells.is_nothing() {
            return [Cells::none(), cells];
        }
        let cells = cells & self.allowed(words, approach);
        match approach.rule.removes() {
            _ if approach.is_listed => [Cells::none(), cells],
            None => [cells, Cells::none()],
            Some(effect) => {
                let openers = self.openers(
                    words,
                    effect,
                    &(words.at.occupied() & !from.only() & &actor.critical),
                );
                let (cells, openers) = (self.bind("cells", cells), self.bind("openers", openers));
                [&cells & !&openers, cells & openers]
            }
        }
    }

    /// The cells on which the clauses let `this` make a plain move. With no `this`, it stands where
    /// they ask.
    pub(super) fn allowed(&mut self, words: &Words<'a>, approach: &Approach) -> Cells {
        let (filter, mut is_allowed) = (&approach.filter, Bool::from(true));
        if let Some(this) = &words.this {
            is_allowed = self.all_of(words, &filter.origins).has(this);
        }
        is_allowed =
            self.and_then(is_allowed, |code| code.all_hold(words, filter.guards.iter().copied()));
        let spared = words.at.royals(0).when(!approach.rule.is_plain() && self.plan.takes_friends);
        (self.all_of(words, &filter.landings) & !spared).when(is_allowed)
    }

    /// Where those of `rays` end that capture in one way.
    fn ends(&mut self, actor: &Actor<'a>, rays: &[Ray], capture: Capture) -> Cells {
        Cells::union(by_end(actor.turned(rays, capture)).into_iter().map(|(end, rays)| {
            let groups = rays.chunk_by(|a, b| (&a.gate, &a.hurdles) == (&b.gate, &b.hurdles));
            let reached = Cells::union(groups.map(|alike| {
                let course = self.course(actor, &alike[0]);
                let lines: Vec<Line> = alike.iter().map(|ray| ray.line).collect();
                let is_over =
                    self.hurdle_of_gate(actor, &alike[0]).map_or(true.into(), |it| it.any());
                self.follow(&course, &lines).when(is_over)
            }));
            reached & self.landing(actor, &end, capture)
        }))
    }

    pub(super) fn course<'b>(&mut self, actor: &'b Actor<'a>, ray: &'b Ray) -> Course<'b> {
        let Actor { words, from, immune, halts, .. } = actor;
        let left = from.only().when(ray.gate != Gate::default());
        let hurdles = if ray.hurdles == Set::occupied() {
            Cells::all()
        } else {
            self.set(words, &ray.hurdles)
        };
        let hurdles = hurdles & !immune.when(ray.capture == Capture::Jump);
        Course {
            from,
            gate: &ray.gate,
            blockers: words.at.occupied() & !left,
            hurdles,
            halts: halts.clone(),
        }
    }

    /// The piece that a ray's gate goes over, if it must go over one.
    pub(super) fn hurdle_of_gate(&mut self, actor: &Actor<'a>, ray: &Ray) -> Option<Cells> {
        let (step, kind) = ray.gate.over.as_ref()?;
        let spared = actor.immune.when(ray.capture == Capture::Jump);
        Some(self.offsets(&actor.from, &[*step]) & self.set(&actor.words, kind) & !spared)
    }

    /// The cells on which a ray may end.
    pub(super) fn landing(&mut self, actor: &Actor<'a>, end: &End, capture: Capture) -> Cells {
        let Actor { words, from, immune, .. } = actor;
        let (layout, at) = (&self.plan.layout, &words.at);
        let mut cells = self.endable(words, end) & !immune.when(!end.victims.is_nothing());
        if capture == Capture::Jump {
            cells = cells | from.only();
        } else if self.plan.takes_friends {
            cells = cells & !from.only();
        }
        for condition in &end.conditions {
            cells = match condition {
                Condition::EndsOnDark(is_dark) => {
                    cells & layout.set(|it| layout.board.is_dark(it) == *is_dark)
                }
                Condition::Beside(kind) => {
                    let pieces = self.set(words, kind) & !from.only();
                    let steps: Vec<Line> =
                        layout.board.touching().iter().copied().map(Line::leap).collect();
                    cells & self.spread(pieces, &steps, &at.empty())
                }
                Condition::Towards(kind) => {
                    let goals = self.set(words, kind) & !from.only();
                    cells & self.gather("goal", &goals, |code, goal| code.span(from, &goal))
                }
                _ => cells.when(at.unmoved().has(from)),
            };
        }
        cells
    }

    /// The same by what stands there alone. The result may hold bits that are no cell's.
    pub(super) fn endable(&mut self, words: &Words<'a>, end: &End) -> Cells {
        if end.is_quiet && end.victims == Set::ENEMIES {
            return !words.at.friends();
        }
        words.at.empty().when(end.is_quiet) | self.set(words, &end.victims)
    }

    /// The cells from which a walked pattern may be able to set out.
    ///
    /// A leap onto a trail or over a neighbour is so rarely possible that it pays to look first.
    pub(super) fn walk_origins(&mut self, words: &Words<'a>, pattern: &Pattern) -> Cells {
        let leg = match pattern {
            Pattern::Leg(leg) if leg.repeats == (1, 1) => leg,
            Pattern::Sequence(parts) if parts.first().is_some_and(|it| !it.may_be_skipped()) => {
                return self.walk_origins(words, &parts[0]);
            }
            Pattern::Either(options) => {
                return Cells::union(options.iter().map(|it| self.walk_origins(words, it)));
            }
            _ => return Cells::all(),
        };
        let back = |offset: Offset| opposite(words.facing().turn(step_of(offset)));
        let origins = |way: &Way| match (&leg.landing, &leg.passing, &way.routes.concat()[..]) {
            (Landing::Trail(_), ..) => self.shift(&words.at.trails(), back(way.offset)),
            (Landing::Cell { victims, .. }, Passing::Victim(kind), &[victim])
                if victims.is_nothing() =>
            {
                let victims = self.set(words, kind);
                self.shift(&victims, back(victim)) & self.shift(&words.at.empty(), back(way.offset))
            }
            _ => Cells::all(),
        };
        Cells::union(leg.ways.iter().map(origins))
    }
}

fn by_end(rays: Vec<Ray>) -> BTreeMap<End, Vec<Ray>> {
    let mut groups: BTreeMap<End, Vec<Ray>> = BTreeMap::new();
    for ray in rays {
        groups.entry(ray.end.clone()).or_default().push(ray);
    }
    groups
}
