//! The tests for the end of the game.
//!
//! Lines are looked up in a table on a tiny board, and otherwise found by shifts that double the
//! length of a run at each step.

use piecewise_runtime::engine::{Fate, Reason};
use piecewise_runtime::native::Field;
use piecewise_runtime::native::verdict_code::{ENDING, LOSS, WIN};

use super::{Code, Position, Words};
use crate::plan::lines::opposite;
use crate::plan::{Plan, Step};
use crate::program::{Bool, Cells, Int, State};
use crate::rules::{Condition, Ending, Number};

impl Plan<'_> {
    /// Those of the endings, and then that of a game with phases in which nothing can be done.
    pub(super) fn reasons(&self) -> Vec<Reason> {
        self.rules.endings.iter().map(|ending| ending.reason).chain([Reason::NoMoves]).collect()
    }
}

impl<'a> Code<'a> {
    fn any_ending(&mut self, state: &State, fits: impl Fn(&Ending) -> bool) -> Bool {
        let plan = self.plan;
        self.for_player(state, |code, words| {
            let words = words.seated(plan.shape.players - 1);
            let endings = plan.rules.endings.iter().filter(|ending| fits(ending));
            endings.fold(false.into(), |any, ending| any | code.holds(&words, &ending.condition))
        })
    }

    /// Whether an ending holds that does not wait for a player to be stuck.
    pub(super) fn has_ended(&mut self, state: &State) -> Bool {
        self.call(signature!(Inline, "has_ended", state), |code, state| {
            code.any_ending(&state, Ending::is_decisive)
        })
    }

    /// Where turns have phases, a game that has ended rests at a step with no moves.
    pub(super) fn is_decided(&mut self, state: &State) -> Bool {
        let rules = self.plan.rules;
        let leaves_no_move = |reason| match reason {
            Reason::BoardFull => !rules.has_movement() && !rules.script.pass_freely,
            Reason::NoPieces => {
                !rules.has_placement()
                    && rules.script.is_plain()
                    && rules.pieces.iter().all(|piece| !piece.is_neutral)
            }
            _ => false,
        };
        self.any_ending(state, |it| {
            it.is_decisive() && !rules.has_phases() && !leaves_no_move(it.reason)
        })
    }

    pub(super) fn is_adjudicated(&mut self, state: &State) -> Bool {
        let is_opener = state.number(Field::Step).equals(self.plan.rules.script.opener())
            | !self.plan.shape.has_step;
        self.and_then(is_opener, |code| {
            code.any_ending(state, |it| {
                matches!(it.reason, Reason::NoProgress(_) | Reason::DeadMaterial)
            })
        })
    }

    pub(super) fn verdict(&mut self, state: &State, is_stuck: &Bool) -> Int {
        let (rules, script) = (self.plan.rules, &self.plan.rules.script);
        if !rules.has_phases() {
            self.judge(state, is_stuck, |_| true);
            return (-1).into();
        }
        let step = state.number(Field::Step);
        self.when(step.equals(script.opener()), |code| {
            code.judge(state, is_stuck, |it| !it.is_decisive());
        });
        self.when(step.equals(script.over()), |code| {
            if !script.opens_with_play() {
                return code.judge(state, is_stuck, Ending::is_decisive);
            }
            let next_turn: State = code.variable("next_turn", state);
            code.assign(&next_turn.number(Field::Step), script.opener());
            let is_stuck =
                code.for_player(&next_turn, |code, words| code.has_no_move(words, script.opener()));
            let is_stuck = code.bind("is_stuck", is_stuck);
            code.judge(state, &is_stuck, |_| true);
        });
        is_stuck.select(&(rules.endings.len() as i64 * ENDING).into(), &(-1).into())
    }

    /// Returns the code of the first ending that `applies` and holds.
    fn judge(&mut self, state: &State, is_stuck: &Bool, applies: fn(&Ending) -> bool) {
        let (rules, last) = (self.plan.rules, self.plan.shape.players - 1);
        for (index, ending) in (0..).zip(&rules.endings).filter(|(_, ending)| applies(ending)) {
            let holds = self.for_player(state, |code, words| {
                code.holds(
                    &Words { is_stuck: is_stuck.clone(), ..words.seated(last) },
                    &ending.condition,
                )
            });
            self.when(holds, |code| {
                let outcome =
                    code.for_player(state, |code, words| match (&ending.most, ending.fate) {
                        (Some(number), _) => code.leader(words, number),
                        (_, Fate::Win) => Int::from(words.seated(last).player()) + WIN,
                        (_, Fate::Lose) if rules.teams == 2 => Int::from(words.turn) + WIN,
                        (_, Fate::Lose) => Int::from(words.seated(last).player()) + LOSS,
                        (_, Fate::Draw) => 0.into(),
                    });
                code.return_if(true, &(outcome + index * ENDING));
            });
        }
    }

    pub(super) fn score(&mut self, state: &State, player: &Int) -> Int {
        let Some(score) = &self.plan.rules.score else { return 0.into() };
        self.for_player(state, |code, words| {
            code.switch_for(player, code.plan.players(), |code, player| {
                code.number(&words.of_player(player), score)
            })
        })
    }

    /// A win for the first player of the team whose total is highest; a tie is a draw.
    fn leader(&mut self, words: &Words<'a>, number: &Number) -> Int {
        let [highest, outcome]: [Int; 2] = [("highest", i64::from(i32::MIN) << 24), ("outcome", 0)]
            .map(|(name, it)| self.variable(name, it));
        for player in 0..self.plan.rules.teams {
            let members =
                self.plan.players().skip(player.into()).step_by(self.plan.rules.teams.into());
            let count = members
                .fold(Int::from(0), |sum, it| sum + self.number(&words.of_player(it), number));
            let count = self.bind("count", count);
            let kept = outcome.when(count.less(&highest));
            self.assign(&outcome, highest.less(&count).select(&(Int::from(player) + WIN), &kept));
            self.assign(&highest, highest.at_least(count));
        }
        outcome
    }

    pub(super) fn is_dead(&mut self, at: &Position, colourbound: &[u8], lone: &[u8]) -> Bool {
        let layout = &self.plan.layout;
        let others = self.bind("others", at.fitting(&at.occupied(), |piece| !piece.is_royal));
        let dark = Cells::from(layout.set(|cell| layout.board.is_dark(cell)));
        let are_all = |types| at.typed(&others, types).equals(&others);
        // Nearly always there are pieces on both colours, so that is asked first.
        (!(&others & &dark).any())
            .or_else(!(&others & !dark).any())
            .and_then(are_all(colourbound) | !others.several() & are_all(lone))
            .and_then(
                at.royals(0).count().equals(1)
                    & at.royals(1 % self.plan.shape.players).count().equals(1),
            )
    }

    /// Whether `cells` hold a line that ends a game of placed pieces. It takes no table, for the lanes' sake.
    pub(super) fn is_aligned(&mut self, cells: &Cells) -> Bool {
        let endings = self.plan.rules.endings.iter().filter(|_| self.plan.alignment.is_ok());
        let endings: Vec<&Ending> = endings.collect();
        Cells::union(endings.into_iter().map(|ending| self.runs(cells, &ending.condition))).any()
    }

    pub(super) fn has_line(&mut self, cells: &Cells, line: &Condition) -> Bool {
        let layout = &self.plan.layout;
        if !layout.fits_a_table() || matches!(line, Condition::Line { is_exact: true, .. }) {
            return self.runs(cells, line).any();
        }
        let lines: Vec<u64> =
            line.lines(&layout.board).into_iter().map(|line| layout.of(line).0[0]).collect();
        let size = 1_u32 << layout.width();
        let table =
            (0..size.into()).map(|cells: u64| lines.iter().any(|line| line & !cells == 0).into());
        self.number_at(table.collect(), &(cells.as_number() & (size - 1))).equals(1)
    }

    /// A cell of each line that meets the condition.
    fn runs(&mut self, cells: &Cells, line: &Condition) -> Cells {
        let &Condition::Line { length, ref directions, is_exact } = line else {
            return Cells::none();
        };
        let board = &self.plan.rules.board;
        if board.is_wrapped() {
            return self.aligned(&line.lines(board).into(), cells, false);
        }
        let steps = directions.iter().flat_map(|direction| direction.steps(board));
        Cells::union(steps.map(|&step| match length {
            _ if is_exact => self.exact_runs(cells, length, step),
            1 => cells.clone(),
            _ => self.long_runs(cells, length.into(), step),
        }))
    }

    fn long_runs(&mut self, cells: &Cells, length: i32, step: Step) -> Cells {
        let Some(shift) = self.plan.layout.shift(step) else { return Cells::none() };
        // A pair that does not wrap proves the same of every run that is made of pairs.
        let (mut run, mut reached) = (cells & self.shift(cells, step), 2);
        while reached < length {
            let more = (reached - i32::from(shift.mask.is_some())).min(length - reached);
            let shorter = self.bind("run", run);
            (run, reached) = (shorter.shifted(shift.by * more) & shorter, reached + more);
        }
        run
    }

    /// Follows each run from its first cell, and asks that it goes no further than `length`.
    fn exact_runs(&mut self, cells: &Cells, length: u8, step: Step) -> Cells {
        let firsts = cells & !self.shift(cells, step);
        (1..length).fold(firsts, |ends, _| cells & self.shift(&ends, step))
            & !self.shift(cells, opposite(step))
    }
}
