//! Jumps: shifts find the pieces that can capture. If none could jump twice, the moves are a set
//! for each direction; otherwise each of those pieces is followed.

use std::collections::BTreeMap;

use piecewise_runtime::engine::CaptureRule;
use piecewise_runtime::native::HAND;

use super::groups::{JUMP, stepping};
use super::{Code, Words};
use crate::plan::jumps::Jumper;
use crate::plan::lines::opposite;
use crate::plan::{Line, Step};
use crate::program::{Bool, Cells, Distinct, Int, List, Part, Ply, Receiver, State, Statement};
use crate::rules::{EARLIEST_VICTIMS, PromotionRule, Set, VictimRule};

impl<'a> Code<'a> {
    fn all_jumpers(&self) -> impl Iterator<Item = (u8, &'a Jumper)> + use<'a> {
        (0..)
            .zip(self.plan.jumps.iter().flat_map(|jumps| &jumps.0))
            .filter(|(_, it)| !it.steps.is_empty())
    }

    /// Each direction and set of victims of the types that fly, or of those that do not, with the
    /// types that have it.
    fn directions(&self, words: &Words, flies: bool) -> Vec<((Step, &'a Set), Vec<u8>)> {
        let mut directions = BTreeMap::<_, Vec<u8>>::new();
        for (piece, jumper) in self.all_jumpers().filter(|(_, jumper)| jumper.flies == flies) {
            jumper.steps.iter().for_each(|it| {
                directions
                    .entry((it.on_board(words.facing()), &jumper.victims))
                    .or_default()
                    .push(piece);
            });
        }
        directions.into_iter().collect()
    }

    /// Where a jump by twice `half` leads from `from`, over an `enemy`.
    fn jumped(&self, from: &Cells, half: Step, enemy: &Cells) -> Cells {
        self.shift(&(self.shift(from, half) & enemy), half)
    }

    /// Offers every capture, and tells whether there is one.
    pub(super) fn jumps(&mut self, state: &State) -> Bool {
        let jumpers = self.jumpers(state, true);
        self.return_if(!jumpers.any(), &Bool::from(false));
        let (rules, chainers) = (self.plan.rules, self.chainers(state, &jumpers));
        let follow = |code: &mut Self| {
            if rules.capture != CaptureRule::Longest && rules.preferences.is_empty() {
                return code.chains(state, &jumpers, Receiver::Caller);
            }
            let moves = code.variable("moves", List::empty());
            code.chains(state, &jumpers, Receiver::Local(moves.local()));
            let most = code.highest_priority(state, &moves);
            code.offer_preferred(state, &moves, &most);
        };
        self.either(chainers.any() | !rules.preferences.is_empty(), follow, |code| {
            let movers = code.movers(state);
            code.by_player(state, |code, words| {
                code.single_jumps(words, &movers)
                    .iter()
                    .for_each(|(group, cells)| code.offer_set(group, cells));
            });
        });
        true.into()
    }

    /// Offers every chain that one of `jumpers` can make.
    pub(super) fn chains(&mut self, state: &State, jumpers: &Cells, receiver: Receiver) {
        self.run(signature!(Inline, "chains", state, jumpers), receiver, |code, state| {
            let (jumpers, at): (Cells, _) = (code.parameter("jumpers"), code.at(&state));
            code.each("from", &jumpers, |code, from: Int| {
                let seen = code.variable("seen", Distinct::empty());
                let start = code.bind("start", Ply::quiet(&from, &from, at.piece(&from)));
                let landings = code.jump_landings(&state, &start);
                code.jump(&state, &seen, &start, &landings);
            });
        });
    }

    /// The pieces that can jump. With `may_branch`, it looks for flying jumps only if a piece flies.
    pub(super) fn jumpers(&mut self, state: &State, may_branch: bool) -> Cells {
        let movers = self.movers(state);
        let jumpers = self.for_player(state, |code, words| {
            Cells::union(code.all_jumpers().map(|(piece, jumper)| {
                let pieces = code.bind("pieces", words.at.typed_for(words.turn, &movers, &[piece]));
                let is_wanted = pieces.any() | !(may_branch && jumper.flies);
                code.guarded(is_wanted, Cells::none(), |code| code.springs(words, jumper) & &pieces)
            }))
        });
        self.bind("jumpers", jumpers)
    }

    /// The cells from which a type could jump.
    fn springs(&mut self, words: &Words<'a>, jumper: &Jumper) -> Cells {
        let (enemy, empty) = (self.set(words, &jumper.victims), words.at.empty());
        Cells::union(jumper.steps.iter().map(|step| opposite(step.on_board(words.facing()))).map(
            |back| {
                if jumper.flies {
                    self.along(&(self.step(&empty, back) & &enemy), Line::whole(back), &empty)
                } else {
                    self.jumped(&empty, back, &enemy)
                }
            },
        ))
    }

    /// A set that is empty if each of `jumpers` has only short, single jumps.
    pub(super) fn chainers(&mut self, state: &State, jumpers: &Cells) -> Cells {
        let plan = self.plan;
        self.for_player(state, |code, words| {
            Cells::union(code.all_jumpers().map(|(piece, jumper)| {
                let (at, steps) =
                    (&words.at, jumper.steps.iter().map(|step| step.on_board(words.facing())));
                let pieces = at.typed_for(words.turn, jumpers, &[piece]);
                if jumper.flies {
                    return pieces;
                }
                let enemy = code.set(words, &jumper.victims);
                let landings = Cells::union(steps.map(|step| code.jumped(&pieces, step, &enemy)));
                let resumes = plan
                    .promotion_zone(piece, words.turn)
                    .when(plan.rules.promotion == PromotionRule::Continues);
                landings & at.empty() & (code.springs(words, jumper) | resumes)
            }))
        })
    }

    /// The group and the landings of each direction.
    pub(super) fn single_jumps(&mut self, words: &Words<'a>, movers: &Cells) -> Vec<(Int, Cells)> {
        let at = &words.at;
        let each = self.directions(words, false).into_iter().map(|((half, victims), types)| {
            let enemy = self.set(words, victims);
            let landings = self.jumped(&at.typed_for(words.turn, movers, &types), half, &enemy);
            (stepping(2 * self.plan.layout.distance(half)) | 1 << JUMP, landings & at.empty())
        });
        each.collect()
    }

    fn flies(&self, piece: &Int) -> Bool {
        let types: Vec<u8> = self.all_jumpers().filter(|(_, it)| it.flies).map(|it| it.0).collect();
        piece.is_one_of(&types)
    }

    /// Where a piece can land next.
    fn jump_landings(&mut self, state: &State, so_far: &Ply) -> Cells {
        self.call(signature!(Inline, "jump_landings", state, so_far), |code, state| {
            let (so_far, at, plan): (Ply, _, _) =
                (code.parameter("so_far"), code.at(&state), code.plan);
            let vanished = so_far.victims().when(plan.rules.victims == VictimRule::Vanish);
            let empty = code.bind("empty", at.empty() | so_far.origin().only() | vanished);
            let (enemy, cell) =
                (code.bind("enemy", at.enemy() & !so_far.victims()), so_far.to().only());
            let landings = |code: &mut Self, flies: bool| {
                code.for_player(&state, |code, words| {
                    Cells::union(code.directions(words, flies).into_iter().map(
                        |((step, victims), types)| {
                            let enemy = if *victims == Set::ENEMIES {
                                enemy.clone()
                            } else {
                                &enemy & code.set(words, victims)
                            };
                            let landings = if flies {
                                let victims = code.along(&cell, Line::whole(step), &empty) & &enemy;
                                code.along(&victims, Line::whole(step), &empty)
                            } else {
                                code.jumped(&cell, step, &enemy)
                            };
                            landings.when(
                                so_far.piece().is_one_of(&types)
                                    | (types.len() == plan.rules.pieces.len()),
                            )
                        },
                    )) & &empty
                })
            };
            code.when(code.flies(&so_far.piece()), |code| {
                let cells = landings(code, true);
                code.return_if(true, &cells);
            });
            landings(code, false)
        })
    }

    /// The chain after one more jump to `to`, and the type that its piece has if it stops there.
    fn jumped_on(&mut self, state: &State, so_far: &Ply, to: &Int) -> (Ply, Int) {
        let (at, rules) = (self.at(state), self.plan.rules);
        let victim =
            self.guarded(self.flies(&so_far.piece()), ((so_far.to() + to) >> 1).only(), |code| {
                code.between(&so_far.to(), to)
                    & at.enemy()
                    & !so_far.victims().when(rules.earliest().is_some())
            });
        let promoted = self.promoted(state, &so_far.piece(), to);
        let piece = if rules.promotion == PromotionRule::WhenStopped {
            so_far.piece()
        } else {
            promoted.clone()
        };
        // A bit for each of the first victims, from the highest down, says if it is one to take early.
        let order = rules.earliest().map_or(0.into(), |set| {
            let is_wanted =
                (self.for_player(state, |code, words| code.set(words, set)) & &victim).any();
            let bit = Int::from(1 << (EARLIEST_VICTIMS - 1))
                >> so_far.victims().count().at_most(EARLIEST_VICTIMS);
            so_far.castle() | bit.when(is_wanted)
        });
        let next = Ply::of(
            [so_far.origin(), to.clone(), piece, order],
            [so_far.victims() | victim, Cells::none()],
        );
        (self.bind("next", next), promoted)
    }

    /// Where the chain `next` can land, which has come from `so_far` by one jump.
    fn onward(&mut self, state: &State, so_far: &Ply, next: &Ply) -> Cells {
        let rules = self.plan.rules;
        let goes_on =
            next.piece().equals(so_far.piece()) | (rules.promotion != PromotionRule::EndsMove);
        let back = self.guarded(rules.chaining.never_reverse, Cells::none(), |code| {
            code.beyond([&next.to(), &so_far.to()], &next.to())
        });
        self.jump_landings(state, next).when(goes_on) & !back
    }

    /// Leaves out the landings on which a chain would end, where one behind the same victim lets it go on.
    fn without_dead_ends(&mut self, state: &State, so_far: &Ply, landings: &Cells) -> Cells {
        let has_choice = self.flies(&so_far.piece()) & landings.several();
        self.guarded(has_choice & self.plan.rules.chaining.must_go_on, landings, |code| {
            let live = code.gather("to", landings, |code, to| {
                let (next, _) = code.jumped_on(state, so_far, &to);
                to.only().when(code.onward(state, so_far, &next).any())
            });
            let lines =
                code.gather("to", &live, |code, to| code.beyond([&so_far.to(), &to], &so_far.to()));
            landings & !lines | live
        })
    }

    /// Whether no other route has led to `key`, which stands for a chain that has just made a jump.
    fn is_new(&mut self, seen: &Distinct, key: &Ply, so_far: &Ply) -> Bool {
        let is_new: Bool = self.variable("is_new", true);
        // A short jump's victim fixes its landing, so it takes three for routes to meet.
        let fewest = self.flies(&so_far.piece()).select(&Int::from(2), &3.into());
        self.when(!key.victims().count().less(fewest), |code| {
            code.push(Statement::Insert {
                list: seen.local(),
                ply: key.expr(),
                is_new: is_new.local(),
            });
        });
        is_new
    }

    /// Offers every chain that goes on from `so_far` to one of `landings`.
    fn jump(&mut self, state: &State, seen: &Distinct, so_far: &Ply, landings: &Cells) {
        let minds_heading = self.plan.rules.chaining.never_reverse;
        let landings = self.without_dead_ends(state, so_far, landings);
        self.each("to", &landings, |code, to: Int| {
            let (next, promoted) = code.jumped_on(state, so_far, &to);
            let key =
                if minds_heading { next.with(Part::From, &so_far.to()) } else { next.clone() };
            let is_new = code.is_new(seen, &key, so_far);
            code.when(is_new, |code| {
                let onward = code.onward(state, so_far, &next);
                let onward = code.bind("onward", onward);
                let go_on = |code: &mut Self| {
                    code.run(
                        signature!(Apart, "jump", state, seen, next, onward),
                        Receiver::Caller,
                        |code, state| {
                            let (seen, so_far, landings) = (
                                code.parameter("seen"),
                                code.parameter("so_far"),
                                code.parameter("landings"),
                            );
                            code.jump(&state, &seen, &so_far, &landings);
                        },
                    );
                };
                code.either(onward.any(), go_on, |code| {
                    let whole = next.with(Part::Piece, &promoted);
                    let is_new = code.guarded(minds_heading, true, |code| {
                        code.is_new(seen, &whole.with(Part::From, &Int::from(HAND)), so_far)
                    });
                    code.when(is_new, |code| code.offer(&whole));
                });
            });
        });
    }
}
