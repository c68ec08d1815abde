//! Finds the cells on which a change could matter in a way that masks do not show.
//!
//! Each answer may hold more cells than it must, which costs a test and nothing else. In most
//! positions nothing unusual lines up with a ward, and the answer is empty.

use std::collections::BTreeMap;

use super::masks::{Masks, TypedCells};
use super::tables::Course;
use super::{Code, Words};
use crate::plan::threats::{Simple, Unusual};
use crate::plan::{Gate, Hurdle, Line, Plan, Ray, Recipe, Threats, may_jump_on};
use crate::program::{Bool, Cells, Int, State};

/// The variables of a survey of the threats to one ward.
struct Survey {
    ward: Int,
    suspects: Cells,
    /// The cells that bear on threats which may be attacks already.
    lines: Cells,
}

impl Plan<'_> {
    /// Whether only the cells that its rays touch decide if an unusual threat is an attack.
    fn is_bounded(&self, threats: &Threats, unusual: &Unusual) -> bool {
        let is_fickle = |are_friends| !self.limits.sometimes_immune(are_friends).is_empty();
        unusual.is_bounded
            && !threats.may_fail()
            && (!self.rules.piece(unusual.piece).removes() || !is_fickle(false) && !is_fickle(true))
    }
}

impl<'a> Code<'a> {
    /// The cells that bear on the threats to `ward` that masks do not know. The ward's own is among
    /// them if it is attacked now, so that a move which touches none of them is illegal.
    pub(super) fn suspects(
        &mut self,
        state: &State,
        threats: &'a Threats<'a>,
        (ward, among): (&Int, &Cells),
    ) -> Cells {
        let (plan, at) = (self.plan, self.at(state));
        let awkward = |words: &Words| {
            threats.simple(|it| words.is_enemy(it), |it| it.is_awkward(&plan.layout))
        };
        let unusual = |turn: u8| {
            (0..)
                .zip(&threats.unusual)
                .filter(move |(_, it)| !plan.rules.are_allies(it.player, turn))
        };
        let is_open = (at.typed(&at.enemy(), &threats.unbounded) & among).any() | threats.is_placed;
        let near = self.guarded(self.may_meet_unusual(state, threats), Cells::none(), |code| {
            code.for_player(state, |code, words| {
                Cells::union(unusual(words.turn).map(|(_, it)| code.near(words, it, ward)))
            })
        });
        let near = (near
            | self.for_player(state, |code, words| code.in_line(words, &awkward(words), ward)))
            & among;
        let name = format!("suspects_of_{}", threats.name);
        let found = self.guarded(near.any(), Cells::none(), |code| {
            code.call(signature!(Apart, name, state, ward), |code, state| {
                let ward = code.parameter("ward");
                let [suspects, lines] =
                    ["suspects", "lines"].map(|name| code.variable(name, Cells::none()));
                let survey = Survey { ward, suspects, lines };
                code.by_player(&state, |code, words| {
                    awkward(words)
                        .iter()
                        .for_each(|simple| code.survey_lines(words, simple, &survey));
                    unusual(words.turn).for_each(|(index, _)| {
                        code.survey_unusual(words, (threats, index), &survey);
                    });
                });
                let Survey { ward, suspects, lines } = survey;
                let is_soft = threats.may_fail() || threats.are_exposed;
                let is_attacked = code.and_then(lines.any(), |code| {
                    code.guarded(!is_soft, true, |code| code.is_attacked(&state, &ward))
                });
                suspects | (lines | ward.only() | Cells::all().when(is_soft)).when(is_attacked)
            })
        });
        found | Cells::all().when(is_open)
    }

    /// Whether an enemy has an unusual threat. A game with few of them does not stop to ask.
    fn may_meet_unusual(&self, state: &State, threats: &Threats) -> Bool {
        let (at, mut types): (_, Vec<u8>) =
            (self.at(state), threats.unusual.iter().map(|it| it.piece).collect());
        types.dedup();
        at.typed(&at.enemy(), &types).any() | (1..=2).contains(&types.len())
    }

    /// The pieces whose removal, or whose move, bears on the royal. Masks can judge a move that
    /// removes others as they would a plain one.
    pub(super) fn critical(&mut self, state: &State, masks: &Masks) -> Cells {
        let (plan, at, threats) = (self.plan, self.at(state), &self.plan.checks);
        if plan.minds_aftermath() {
            return Cells::all();
        }
        let is_required = at.fitting(&at.own(), |piece| piece.requirement.is_some()).any();
        let shields = self.guarded(&masks.is_last, Cells::none(), |code| {
            code.call(signature!(Apart, "shields", state, masks.royal), |code, state| {
                let royal: Int = code.parameter("royal");
                code.for_player(&state, |code, words| {
                    let simple =
                        |fits: &dyn Fn(Line) -> bool| threats.simple(|it| words.is_enemy(it), fits);
                    let snipers =
                        code.in_line(words, &simple(&|it| it.is_plain_slide(&plan.layout)), &royal);
                    let is_lined = code
                        .in_line(words, &simple(&|it| it.is_awkward(&plan.layout)), &royal)
                        .any();
                    let lines = code.gather("sniper", &snipers, |code, sniper| {
                        code.between(&royal, &sniper) | sniper.only()
                    }) | code.in_line(words, &simple(&Line::is_leap), &royal);
                    let hostile =
                        (0..).zip(&threats.unusual).filter(|(_, it)| words.is_enemy(it.player));
                    lines
                        | Cells::all().when(is_lined)
                        | Cells::union(hostile.map(|(index, unusual)| {
                            let (near, goals) = (
                                code.near(words, unusual, &royal),
                                code.goals(words, unusual, &royal.only()),
                            );
                            code.gather("attacker", &near, |code, from| {
                                let cells = code
                                    .look_up(Recipe::Touched(unusual.footprint.clone()), &from)
                                    | Cells::all().when(!plan.is_bounded(threats, unusual));
                                cells.when(code.hits(
                                    &state,
                                    (threats, index),
                                    &from,
                                    &Cells::none(),
                                    &goals,
                                ))
                            })
                        }))
                })
            })
        });
        shields | at.royals(0) | &masks.suspects | Cells::all().when(is_required)
    }

    /// For riders and hoppers. One move can take a piece off a line, or put one on it.
    fn survey_lines(
        &mut self,
        words: &Words<'a>,
        simple: &Simple,
        Survey { ward, suspects, lines }: &Survey,
    ) {
        let at = &words.at;
        if self.plan.rules.board.is_wrapped() {
            // A line that comes round has no far side, so each nearest piece may be pinned.
            let back: Vec<Line> = simple.lines.iter().map(|line| line.reversed()).collect();
            let in_line = self.in_line(words, std::slice::from_ref(simple), ward);
            let seen = self.guarded(in_line.any(), Cells::none(), |code| {
                code.reach(ward, &back, &at.occupied())
            });
            self.add(suspects, &seen & at.own() & !ward.only());
            return self.add(lines, Cells::all().when((seen & in_line).any()));
        }
        for hurdle in [Hurdle::None, Hurdle::Anywhere, Hurdle::Last] {
            let own = simple.lines.iter().copied().filter(|line| line.hurdle == hurdle).collect();
            let simple = Simple { lines: own, ..simple.clone() };
            let (count, hops) = (simple.lines.len(), hurdle != Hurdle::None);
            let whole = simple.lines.iter().map(|it| vec![Line::whole(it.reversed().step)]);
            let rays = Recipe::Landings(Gate::default(), whole.collect());
            let in_line = self.in_line(words, std::slice::from_ref(&simple), ward);
            let in_line = self.bind("in_line", in_line);
            self.when(in_line.any(), |code| {
                code.count([0.into(), (count as u32).into()], |code, index| {
                    let mut ray =
                        |from: &Int| code.look_up(rays.clone(), &(from * count as u32 + &index));
                    let whole = ray(ward);
                    code.each("attacker", &(&whole & &in_line), |code, attacker: Int| {
                        let beyond =
                            code.look_up(rays.clone(), &(&attacker * count as u32 + &index));
                        let line = code.bind("line", &whole ^ beyond);
                        let blockers =
                            code.bind("blockers", &line & at.occupied() ^ attacker.only());
                        let (count, needed) =
                            (code.bind("count", blockers.count()), u8::from(hops));
                        let steps: Vec<_> =
                            simple.lines.iter().map(|it| it.reversed().step).collect();
                        let perches = if hurdle == Hurdle::Last {
                            code.offsets(ward, &steps)
                        } else {
                            Cells::all()
                        };
                        let hurdle = &blockers & &perches & at.hurdles(&simple);
                        let may_hop = hurdle.any() | !hops;
                        // A piece that it cannot hop may be taken by one that it can.
                        let fickle = at.own() | Cells::all().when(simple.hurdles.is_some());
                        code.add(suspects, (&blockers & fickle).when(count.less(needed + 2)));
                        code.add(
                            suspects,
                            (&line & perches & at.empty()).when(count.equals(0) & hops),
                        );
                        code.add(lines, line.when(count.equals(needed) & may_hop));
                    });
                });
            });
        }
    }

    fn survey_unusual(
        &mut self,
        words: &Words<'a>,
        threat: (&'a Threats<'a>, usize),
        survey: &Survey,
    ) {
        let (Survey { ward, suspects, lines }, at) = (survey, &words.at);
        let unusual = &threat.0.unusual[threat.1];
        let near = self.near(words, unusual, ward);
        let goals = self.goals(words, unusual, &ward.only());
        let is_bounded = self.plan.is_bounded(threat.0, unusual);
        self.each("attacker", &near, |code, attacker: Int| {
            let might_hit = code.hits(&at.state, threat, &attacker, &at.enemy(), &goals);
            code.when(might_hit, |code| {
                let mut cells = code.look_up(Recipe::Touched(unusual.footprint.clone()), &attacker);
                if unusual.blasts.is_empty() {
                    cells =
                        cells & code.look_up(Recipe::Approaches(unusual.footprint.clone()), ward);
                }
                let cells = code.bind("cells", cells & !ward.only());
                code.add(suspects, &cells & at.own());
                let is_open = code.hits(&at.state, threat, &attacker, &at.occupied(), &goals);
                code.when(is_open, |code| {
                    let spots = if unusual.is_monotone {
                        Cells::union(goals[1..].iter().cloned())
                    } else {
                        Cells::all()
                    };
                    // A blast that would take its own side's royal is no move.
                    let shields = at
                        .fitting(&at.enemy(), |it| it.is_royal)
                        .when(code.plan.rules.piece(unusual.piece).removes());
                    code.add(suspects, &cells & spots | shields | Cells::all().when(!is_bounded));
                    code.add(lines, cells | attacker.only());
                });
            });
        });
    }

    /// Where the direct rays of a threat must reach to take one of `wards`, and then each blast's.
    pub(super) fn goals(
        &mut self,
        words: &Words<'a>,
        unusual: &Unusual,
        wards: &Cells,
    ) -> Vec<Cells> {
        let mut goals = vec![wards.clone()];
        for blast in &unusual.blasts {
            let spots = self.openers(&words.of_player(unusual.player), blast.effect, wards);
            goals.push(self.bind("spots", spots));
        }
        goals
    }

    /// Whether a piece might reach any of its `goals`, if only `blockers` stood in its way.
    pub(super) fn hits(
        &mut self,
        state: &State,
        threat: (&'a Threats<'a>, usize),
        from: &Int,
        blockers: &Cells,
        goals: &[Cells],
    ) -> Bool {
        let each = goals
            .iter()
            .enumerate()
            .map(|(part, goal)| self.loose_reach(state, threat, part, from, blockers) & goal);
        Cells::union(each).any()
    }

    /// All the cells that one part of a threat could reach from `from`, and perhaps more.
    fn loose_reach(
        &mut self,
        state: &State,
        (threats, index): (&'a Threats<'a>, usize),
        part: usize,
        from: &Int,
        blockers: &Cells,
    ) -> Cells {
        let unusual = &threats.unusual[index];
        let blast = part.checked_sub(1).map(|blast| &unusual.blasts[blast]);
        let rays: &[Ray] = blast.map_or(&unusual.rays, |blast| &blast.rays);
        let name = format!("loose_{}_{index}_{part}", threats.name);
        self.call(signature!(Inline, name, state, from, blockers), |code, _| {
            let (from, blockers): (Int, Cells) =
                (code.parameter("from"), code.parameter("blockers"));
            let mut gates: BTreeMap<Gate, Vec<Line>> = BTreeMap::new();
            for ray in rays.iter().flat_map(|ray| ray.loosened(code.plan.longest())) {
                let lines = gates.entry(ray.gate).or_default();
                lines.extend((!lines.contains(&ray.line)).then_some(ray.line));
            }
            let blockers = code.bind("blockers", blockers & !from.only());
            let each = gates
                .iter()
                .map(|(gate, lines)| code.follow(&Course::bare(&from, gate, &blockers), lines));
            Cells::union(each) | from.only().when(blast.is_some_and(|blast| blast.can_pass))
        })
    }

    /// Those of `cells` on which a ward might meet an unusual threat, once some pieces have `left`.
    pub(super) fn unusual_danger(
        &mut self,
        state: &State,
        threats: &'a Threats<'a>,
        cells: &Cells,
        left: &Cells,
    ) -> Cells {
        let name = format!("unusual_danger_to_{}", threats.name);
        self.guarded(cells.any() & self.may_meet_unusual(state, threats), Cells::none(), |code| {
            code.call(signature!(Apart, name, state, cells, left), |code, state| {
                let (cells, left, at): (Cells, Cells, _) =
                    (code.parameter("cells"), code.parameter("left"), code.at(&state));
                let blockers = code.bind("blockers", at.occupied() & !left);
                code.for_player(&state, |code, words| {
                    let hostile =
                        (0..).zip(&threats.unusual).filter(|(_, it)| words.is_enemy(it.player));
                    Cells::union(hostile.map(|(index, unusual)| {
                        let is_present =
                            words.of_player(unusual.player).pieces(&[unusual.piece]).any();
                        code.guarded(is_present, Cells::none(), |code| {
                            let near = code.gather("cell", &cells, |code, cell| {
                                code.near(words, unusual, &cell)
                            });
                            code.gather("attacker", &near, |code, from| {
                                let direct =
                                    code.loose_reach(&state, (threats, index), 0, &from, &blockers);
                                (1..).zip(&unusual.blasts).fold(direct, |all, (part, blast)| {
                                    let spots = code.loose_reach(
                                        &state,
                                        (threats, index),
                                        part,
                                        &from,
                                        &blockers,
                                    );
                                    all | code.blasted(
                                        &words.of_player(unusual.player),
                                        blast.effect,
                                        &spots,
                                    )
                                })
                            })
                        })
                    }))
                })
            })
        })
    }

    /// The cells on which landing is all it takes to need a test.
    pub(super) fn wary(&mut self, state: &State) -> Cells {
        let (plan, at) = (self.plan, self.at(state));
        let watched: Vec<u8> = plan.types().filter(|&piece| plan.is_watched(piece)).collect();
        at.sometimes_immune() | at.typed(&at.own(), &watched).when(plan.takes_friends)
    }

    /// The same for each type whose promotion can make or unmake a royal, or a piece with a requirement.
    pub(super) fn promotion_doubts(&mut self, state: &State) -> Vec<TypedCells> {
        let (plan, rules) = (self.plan, self.plan.rules);
        let is_wild = |piece: u8, player: u8| {
            rules.promotions(piece, player).any(|to| plan.is_watched(piece) || plan.is_watched(to))
        };
        let wild = plan.types().filter(|&piece| plan.players().any(|it| is_wild(piece, it)));
        let each = wild.map(|piece| {
            let cells = self.for_player(state, |_, words| {
                // One that jumps on may end anywhere.
                let beyond = Cells::all().when(may_jump_on(rules, rules.piece(piece)));
                (plan.promotion_landings(words, piece) | beyond)
                    .when(words.pieces(&[piece]).any() & is_wild(piece, words.turn))
            });
            (vec![piece], self.bind("promotions", cells))
        });
        each.collect()
    }
}
