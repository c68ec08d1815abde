//! Finds the cells that bear on what pieces `require`, so that other moves need no test.
//!
//! It knows of conditions that an enemy attacks the piece, that none does, and that none stands at
//! some lines from it, each perhaps excused by having enough pieces. Any other puts every move in doubt.

use super::{Code, Words};
use crate::plan::{Line, Plan, Strategy};
use crate::program::{Bool, Cells, Int, State};
use crate::rules::{Condition, Piece, Set};

/// With more types that have one, code for each is too large, and all their owner's moves are tested.
const MAX_REQUIREMENTS: usize = 16;

impl Plan<'_> {
    /// The parts of a choice such as `count own King > 1 or …` that no plain move can end, and the rest.
    fn excuses<'p>(&self, condition: &'p Condition) -> (Vec<&'p Condition>, Vec<&'p Condition>) {
        match condition {
            Condition::Any(parts) => parts.iter().partition(|part| self.cannot_cease(part)),
            _ => (Vec::new(), vec![condition]),
        }
    }

    /// If all that a type with tables requires, unless it is excused, is that some enemies neither
    /// attack it nor stand at some strides from it: the word that says which, and those enemies.
    fn shunned<'p>(&self, piece: &'p Piece) -> Option<(&'p Set, Set)> {
        let [only] = piece.requirement.as_ref()?.conjuncts()[..] else { return None };
        let [Condition::Not(inner)] = self.excuses(only).1[..] else { return None };
        let Condition::Exists(set) = &**inner else { return None };
        let has_tables =
            self.using(Strategy::Tables).into_iter().any(|it| self.rules.piece(it) == piece);
        self.among_enemies(set).filter(|(word, _)| {
            has_tables && matches!(word, Set::Reached(_, ward) | Set::Attacking { targets: ward, .. } if **ward == Set::This)
        })
    }
}

impl<'a> Code<'a> {
    /// Those of `cells` on which the piece on `from` might fail its own requirement, unless all its
    /// moves are in doubt anyway.
    pub(super) fn hazards(
        &mut self,
        words: &Words<'a>,
        piece: u8,
        from: &Int,
        cells: &Cells,
    ) -> Cells {
        let ward = self.plan.rules.piece(piece);
        let Some((shunned, requirement)) = self.plan.shunned(ward).zip(ward.requirement.as_ref())
        else {
            return Cells::none();
        };
        let is_excused = self.is_excused(words, requirement);
        self.guarded(!is_excused, Cells::none(), |code| {
            code.shunned_cells(words, &shunned, from, cells)
        })
    }

    fn shunned_cells(
        &mut self,
        words: &Words<'a>,
        (word, enemies): &(&Set, Set),
        from: &Int,
        cells: &Cells,
    ) -> Cells {
        let (plan, state) = (self.plan, &words.at.state);
        let Set::Reached(strides, _) = word else {
            return self.call(signature!(Apart, "hazards", state, from, cells), |code, state| {
                let (from, cells): (Int, Cells) = (code.parameter("from"), code.parameter("cells"));
                code.danger_among(&state, &plan.exposures, &cells, &from.only())
                    | code.unusual_danger(&state, &plan.exposures, &cells, &from.only())
            });
        };
        let lines: Vec<Line> =
            Line::of_strides(strides, words.facing()).into_iter().map(Line::reversed).collect();
        let (enemies, blockers) = (self.set(words, enemies), words.at.occupied() & !from.only());
        self.gather("enemy", &enemies, |code, enemy| code.reach(&enemy, &lines, &blockers))
    }

    /// The cells that bear on what the pieces of the player to move require.
    pub(super) fn requirement_doubts(&mut self, state: &State) -> Cells {
        let (plan, at) = (self.plan, self.at(state));
        let types = plan.rules.pieces_where(|piece| piece.requirement.is_some());
        let has_any = at.typed(&at.own(), &types).any();
        if types.len() > MAX_REQUIREMENTS {
            return Cells::all().when(has_any);
        }
        self.guarded(has_any, Cells::none(), |code| {
            code.call(signature!(Apart, "requirement_doubts", state), |code, state| {
                code.for_player(&state, |code, words| {
                    let words = Words { is_requirement: true, ..words.clone() };
                    let own = |seat| if seat == 0 { types.clone() } else { Vec::new() };
                    code.gather_holders(&words, own, |code, words, ward| {
                        let parts = ward.requirement.iter().flat_map(Condition::conjuncts);
                        Cells::union(parts.map(|part| code.bearing(words, part)))
                            | words.this().when(plan.shunned(ward).is_none())
                    })
                })
            })
        })
    }

    /// The cells that bear on one condition of `this`; every cell if it may not hold now.
    fn bearing(&mut self, words: &Words<'a>, condition: &Condition) -> Cells {
        let (plan, at, state) = (self.plan, &words.at, &words.at.state);
        let (set, is_wanted) = match condition {
            Condition::Any(_) => return self.bearing_unless_excused(words, condition),
            Condition::Exists(set) => (set, true),
            Condition::Not(inner) => match &**inner {
                Condition::Exists(set) => (set, false),
                _ => return Cells::all(),
            },
            _ => return Cells::all(),
        };
        let Some((ward, (word, enemies))) = words.this.as_ref().zip(plan.among_enemies(set)) else {
            return Cells::all();
        };
        match (word, is_wanted) {
            (Set::Attacking { targets, .. }, false) if **targets == Set::This => {
                let masks = ["evasions", "pinned", "pin_lines"]
                    .map(|name| self.variable(name, Cells::none()));
                let among = self.set(words, &enemies);
                self.pins(state, &plan.exposures, (ward, &among), masks.each_ref());
                let [evasions, pinned, _] = masks;
                self.suspects(state, &plan.exposures, (ward, &among))
                    | pinned
                    | Cells::all().when(!evasions.equals(Cells::all()))
            }
            (Set::Attacking { targets, .. }, true)
                if **targets == Set::This && !plan.rules.has_zones() =>
            {
                let threats = plan
                    .exposures
                    .simple(|it| words.is_enemy(it), |it| !it.is_awkward(&plan.layout));
                let among = self.set(words, &enemies);
                let takers = self.simple_takers(words, &threats, ward, [&at.occupied(), &among]);
                let takers = self.bind("takers", takers);
                self.guarded(takers.any(), Cells::all(), |code| {
                    let taker = code.bind("taker", takers.lowest());
                    code.between(ward, &taker) | taker.only()
                })
            }
            (Set::Reached(strides, from), false) if **from == Set::This => {
                let (lines, enemies) =
                    (Line::of_strides(strides, words.facing()), self.set(words, &enemies));
                let is_in_line = (self.open(ward, &lines) & &enemies).any();
                self.guarded(is_in_line, Cells::none(), |code| {
                    let paths: Vec<Line> = lines.iter().map(|line| line.path()).collect();
                    let near = code.reach(ward, &paths, &at.occupied());
                    let near = code.bind("near", near);
                    let far = code.reach(ward, &paths, &(at.occupied() & !(&near & at.own())));
                    (&near & at.own()).when((far & &enemies).any())
                        | Cells::all().when((near & &enemies).any())
                })
            }
            _ => Cells::all(),
        }
    }

    /// The same for a choice.
    fn bearing_unless_excused(&mut self, words: &Words<'a>, choice: &Condition) -> Cells {
        let is_excused = self.is_excused(words, choice);
        self.guarded(!is_excused, Cells::none(), |code| match code.plan.excuses(choice).1[..] {
            [only] => code.bearing(words, only),
            _ => Cells::all(),
        })
    }

    fn is_excused(&mut self, words: &Words<'a>, condition: &Condition) -> Bool {
        let (excuses, _) = self.plan.excuses(condition);
        excuses.iter().fold(Bool::from(false), |any, it| any | self.holds(words, it))
    }
}
