//! Turns that are more than one move of a piece: passes, and the steps of phases.

use std::ops::Range;

use piecewise_runtime::native::{ANSWER, Field, PICK};

use super::groups::picking;
use super::{Code, Words};
use crate::program::{Bool, Cells, Int, List, Ply, Receiver, State, Statement};
use crate::rules::{ANY_STEP, Instruction, Question};

impl<'a> Code<'a> {
    /// Offers the moves that are legal when none is compulsory.
    pub(super) fn ordinary(&mut self, state: &State) {
        let (plan, script) = (self.plan, &self.plan.rules.script);
        let Some(pass) = script.pass.filter(|_| script.steps.is_empty()) else {
            self.piece_moves(state, false, Receiver::Caller);
            self.picks(state);
            let answers = self.answers(state);
            return answers
                .into_iter()
                .for_each(|answers| self.each("ply", &answers, |code, ply| code.offer(&ply)));
        };
        if script.pass_freely {
            self.piece_moves(state, false, Receiver::Caller);
            let is_in_check = self.is_in_check(state);
            return self.when(!is_in_check, |code| code.offer(&Ply::quiet(ANSWER, 0, pass)));
        }
        let has_any: Bool = self.variable("has_any", false);
        self.piece_moves(state, false, Receiver::Noted(has_any.local()));
        let is_free = self.and_then(!has_any, |code| !code.is_in_check(state));
        let may_pass = self.and_then(is_free, |code| {
            plan.players().skip(1).fold(false.into(), |any, seat| {
                code.or_else(any, |code| !code.is_stuck(state, seat, ANY_STEP))
            })
        });
        self.when(may_pass, |code| code.offer(&Ply::quiet(ANSWER, 0, pass)));
    }

    fn picks(&mut self, state: &State) {
        for (step, instruction) in self.plan.rules.script.numbered_steps() {
            let Instruction::Pick { cells, answer, .. } = instruction else { continue };
            self.when(state.number(Field::Step).equals(step), |code| {
                let cells = code.for_player(state, |code, words| code.set(words, cells));
                code.offer_set(&picking(*answer), &cells);
            });
        }
    }

    /// Lists the moves that involve no cell, in a game with phases that has any.
    fn answers(&mut self, state: &State) -> Option<List> {
        let (script, step) = (&self.plan.rules.script, state.number(Field::Step));
        let asks = |it: &Instruction| {
            matches!(it, Instruction::Ask { .. } | Instruction::Play { pass: Some(_), .. })
        };
        let steps: Vec<u8> =
            script.numbered_steps().filter(|(_, it)| asks(it)).map(|(step, _)| step).collect();
        steps.first()?;
        let answers = self.variable("answers", List::empty());
        self.when(step.is_one_of(&steps), |code| {
            code.run(
                signature!(Apart, "answers", state),
                Receiver::Local(answers.local()),
                |code, state| {
                    code.by_player(&state, |code, words| {
                        code.switch(
                            &state.number(Field::Step),
                            steps.iter().copied(),
                            |code, step| {
                                code.each_answer(words, step, &mut |code, answer| {
                                    code.offer(&Ply::quiet(ANSWER, 0, answer));
                                });
                            },
                        );
                    });
                },
            );
        });
        Some(answers)
    }

    /// Goes through the answers that are open at a step.
    fn each_answer(&mut self, words: &Words<'a>, step: u8, found: &mut dyn FnMut(&mut Self, &Int)) {
        match &self.plan.rules.script.steps[usize::from(step)].instruction {
            Instruction::Play { pass: Some((condition, answer)), .. } => {
                let is_open = self.holds(words, condition);
                let is_open = self.and_then(is_open, |code| !code.is_in_check(&words.at.state));
                self.when(is_open, |code| found(code, &(*answer).into()));
            }
            Instruction::Ask { question: Question::Options(options), .. } => {
                for (answer, condition, _) in options {
                    let is_open = self.holds(words, condition);
                    self.when(is_open, |code| found(code, &(*answer).into()));
                }
            }
            Instruction::Ask {
                question: Question::Value { slot, answers, requirement }, ..
            } => {
                self.each_of(
                    answers.iter().map(|&(answer, _)| answer).collect(),
                    |code, answer| {
                        let trial: State = code.variable("trial", &words.at.state);
                        let (trial, value) =
                            (code.at(&trial).words(words.turn), code.value_of(answers, answer));
                        code.assign(&trial.slot(*slot), value);
                        let is_open = code.holds(&trial, requirement);
                        code.when(is_open, |code| found(code, answer));
                    },
                );
            }
            _ => {}
        }
    }

    fn value_of(&mut self, answers: &[(u8, u8)], answer: &Int) -> Int {
        let mut values = vec![0; self.plan.rules.script.answers.len()];
        answers.iter().for_each(|&(answer, value)| values[usize::from(answer)] = value.into());
        self.number_at(values, answer)
    }

    /// Gives an answer at a step, in the state of `words`, which is a variable.
    fn answer(&mut self, words: &Words<'a>, step: u8, answer: &Int) {
        let (state, mut next) = (&words.at.state, Int::from(step + 1));
        match &self.plan.rules.script.steps[usize::from(step)].instruction {
            Instruction::Ask { question: Question::Options(options), .. } => {
                let choose = |other: Int, &(option, _, step): &(u8, _, u8)| {
                    answer.equals(option).select(&step.into(), &other)
                };
                next = options.iter().rev().fold(next, choose);
            }
            Instruction::Ask { question: Question::Value { slot, answers, .. }, .. } => {
                let value = self.value_of(answers, answer);
                self.assign(&words.slot(*slot), value);
            }
            Instruction::Play { pass: Some(_), .. } => self.idle(state),
            Instruction::Pick { .. } => {}
            _ => return,
        }
        self.assign(&state.number(Field::Step), next);
    }

    /// Whether any piece can move.
    fn can_move(&mut self, state: &State) -> Bool {
        self.call(signature!(Apart, "can_move", state), |code, state| {
            let has_any: Bool = code.variable("has_any", false);
            code.piece_moves(&state, false, Receiver::Local(has_any.local()));
            let has_jumps = code.plan.jumps.is_ok();
            code.or_else(has_any, |code| {
                code.guarded(has_jumps, false, |code| code.jumpers(&state, true).any())
            })
        })
    }

    /// Whether there is no move of any kind at `step`, which is the state's own.
    pub(super) fn has_no_move(&mut self, words: &Words<'a>, step: u8) -> Bool {
        let has_answer: Bool = self.variable("has_answer", false);
        self.each_answer(words, step, &mut |code, _| code.assign(&has_answer, true));
        self.and_then(!has_answer, |code| !code.can_move(&words.at.state))
    }

    /// Whether the player in `seat` could move no piece, were it their turn and at `step`.
    pub(super) fn is_stuck(&mut self, state: &State, seat: u8, step: u8) -> Bool {
        let later = self.at_step(state, seat, step);
        !self.can_move(&later)
    }

    /// The same position with the player in `seat` to move.
    pub(super) fn seated(&mut self, state: &State, seat: u8) -> State {
        (0..seat).fold(state.clone(), |state, _| self.passed(&state))
    }

    fn at_step(&mut self, state: &State, seat: u8, step: u8) -> State {
        let later = self.seated(state, seat);
        let later: State = self.variable("later", later);
        self.when(self.plan.shape.has_step, |code| code.assign(&later.number(Field::Step), step));
        later
    }

    /// Whether one of some pieces could move to one of some cells, were it its owner's turn.
    pub(super) fn can_move_to(&mut self, state: &State, [pieces, cells]: &[Cells; 2]) -> Bool {
        self.call(signature!(Apart, "can_move_to", state, pieces, cells), |code, state| {
            let ends: [Cells; 2] = ["pieces", "cells"].map(|name| code.parameter(name));
            for seat in code.plan.players() {
                let later = code.at_step(&state, seat, ANY_STEP);
                code.when((later.own() & &ends[0]).any(), |code| {
                    let has_any: Bool = code.variable("has_any", false);
                    code.moves_between(&later, &ends, Receiver::Local(has_any.local()));
                    code.return_if(has_any, &Bool::from(true));
                    code.when(code.plan.jumps.is_ok(), |code| {
                        let chains = code.variable("chains", List::empty());
                        code.chains(
                            &later,
                            &(later.own() & &ends[0]),
                            Receiver::Local(chains.local()),
                        );
                        code.each("ply", &chains, |code, ply: Ply| {
                            code.return_if(ends[1].has(ply.to()), &Bool::from(true));
                        });
                    });
                });
            }
            false.into()
        })
    }

    /// The state after a turn in which nothing is done.
    pub(super) fn skip(&mut self, state: &State) -> State {
        let (next, script): (State, _) = (self.variable("next", state), &self.plan.rules.script);
        self.idle(&next);
        if script.steps.is_empty() {
            self.end_turn(&next, false);
        } else {
            self.assign(&next.number(Field::Step), script.end());
        }
        self.proceeded(&next)
    }

    pub(super) fn apply_in_phase(&mut self, state: &State, ply: &Ply) -> State {
        self.call(signature!(Apart, "applied", state, ply), |code, state| {
            let (ply, script): (Ply, _) = (code.parameter("ply"), &code.plan.rules.script);
            let next: State = code.variable("next", &state);
            let (step, turns_ended) = (next.number(Field::Step), code.variable("turns_ended", 0));
            let is_pick = ply.origin().equals(PICK) & script.picked().is_some();
            let answer = |code: &mut Self| {
                if let Some(mark) = script.picked() {
                    code.when(&is_pick, |code| {
                        code.assign(&next.set(Field::Mark(mark)), ply.to().only());
                    });
                }
                code.by_player(&next, |code, words| {
                    code.switch(&step, 0..script.over(), |code, step| {
                        code.answer(words, step, &ply.piece());
                    });
                });
            };
            code.either(
                ply.origin().equals(ANSWER) & !script.answers.is_empty() | &is_pick,
                answer,
                |code| {
                    let (moved, last_move) =
                        (code.moved(&state, &ply), code.last_move_of(&code.at(&state), &ply));
                    code.assign(&next, moved);
                    code.remember(&next, &last_move);
                    let passed = code.passed(&next);
                    let has_ended = code
                        .guarded(!script.ends_after_turn, false, |code| code.has_ended(&passed));
                    code.assign(&step, has_ended.select(&script.end().into(), &(&step + 1)));
                    code.usual_course(&next, &turns_ended);
                },
            );
            code.proceeded_after(&next, &turns_ended)
        })
    }

    /// Takes the steps that most often lead from one turn's first move to the next's, and returns
    /// the state if it gets there. With no loop round them, what they do not use costs nothing.
    fn usual_course(&mut self, state: &State, turns_ended: &Int) {
        let script = &self.plan.rules.script;
        let (opener, mut step, mut taken) = (script.opener(), script.opener() + 1, Vec::new());
        self.repeat(|code| {
            while !taken.contains(&step) {
                let next = match script.steps[usize::from(step)].instruction {
                    Instruction::Unless(_, target) if (step..target).contains(&opener) => step + 1,
                    Instruction::Unless(_, target) | Instruction::Jump(target) => target,
                    Instruction::Begin | Instruction::Do(_) => step + 1,
                    Instruction::End => script.begin(),
                    _ if step == opener => step,
                    _ => break,
                };
                code.break_if(!state.number(Field::Step).equals(step));
                code.by_player(state, |code, words| code.take_step(words, step, turns_ended));
                taken.push(step);
                step = next;
            }
            code.push(Statement::Break);
        });
    }

    /// The state after every step that needs no player.
    pub(super) fn proceeded(&mut self, state: &State) -> State {
        self.proceeded_after(state, &0.into())
    }

    /// The same, where some turns have `ended` since the last decision.
    fn proceeded_after(&mut self, state: &State, ended: &Int) -> State {
        let (plan, script) = (self.plan, &self.plan.rules.script);
        if script.steps.is_empty() {
            return state.clone();
        }
        self.call(signature!(Apart, "proceeded", state, ended), |code, state| {
            let ended: Int = code.parameter("ended");
            let (next, turns_ended): (State, Int) =
                (code.variable("next", &state), code.variable("turns_ended", ended));
            // Most steps lead to a later one, and `End` to `Begin`, so one round of tests usually does.
            let (later, over) = (u16::from(script.opener()) + 1, u16::from(script.over()));
            code.repeat(|code| {
                code.when(!next.number(Field::Step).less(later), |code| {
                    code.take_steps(&next, later..over + 1, &turns_ended);
                });
                code.take_steps(&next, 0..later, &turns_ended);
                code.break_if(Int::from(plan.rules.script.over()).less(next.number(Field::Step)));
            });
            next
        })
    }

    /// Takes those of `steps` that the state comes to. What a condition skips is behind one test.
    fn take_steps(&mut self, state: &State, mut steps: Range<u16>, turns_ended: &Int) {
        let now = state.number(Field::Step);
        while let Some(step) = steps.next() {
            self.when(now.equals(step), |code| {
                code.by_player(state, |code, words| code.take_step(words, step as u8, turns_ended));
            });
            if let Instruction::Unless(_, target) =
                self.plan.rules.script.steps[usize::from(step)].instruction
                && steps.contains(&target.into())
            {
                self.when(now.less(target), |code| {
                    code.take_steps(state, step + 1..target.into(), turns_ended);
                });
                steps.start = target.into();
            }
        }
    }

    /// Takes one step, or returns the state if it waits for a player.
    fn take_step(&mut self, words: &Words<'a>, step: u8, turns_ended: &Int) {
        let (script, state) = (&self.plan.rules.script, &words.at.state);
        let onward = Int::from(u32::from(step) + 1);
        let next = match &script.steps[usize::from(step)].instruction {
            Instruction::Begin => {
                self.forget_last_move(state);
                self.forget_choices(state, false);
                script
                    .picked()
                    .iter()
                    .for_each(|&mark| self.assign(&state.set(Field::Mark(mark)), Cells::none()));
                let most_idle_turns =
                    script.most_idle_rounds() * u16::from(self.plan.shape.players);
                let is_over = self.has_ended(state) | Int::from(most_idle_turns).less(turns_ended);
                let is_over = self.bind("is_over", is_over);
                self.when(!&is_over, |code| code.forget_choices(state, true));
                return self.go_to(state, is_over, script.over(), step + 1);
            }
            Instruction::Unless(condition, target) => {
                let holds = self.holds(words, condition);
                return self.go_to(state, holds, step + 1, *target);
            }
            &Instruction::Jump(target) => target.into(),
            Instruction::Do(effect) => {
                self.perform(words, effect);
                onward
            }
            Instruction::Play { .. } if step != script.opener() => {
                let has_no_move = self.has_no_move(words, step);
                self.return_if(!has_no_move, state);
                onward
            }
            Instruction::Pick { cells, .. } => {
                let has_any = self.set(words, cells).any();
                self.return_if(has_any, state);
                onward
            }
            &Instruction::Ask { is_sealed, otherwise, .. } => {
                let [count, last]: [Int; 2] = ["count", "last"].map(|name| self.variable(name, 0));
                self.each_answer(words, step, &mut |code, answer| {
                    code.assign(&count, &count + 1);
                    code.assign(&last, answer);
                });
                self.return_if(Int::from(u8::from(!is_sealed)).less(&count), state);
                let skip = |code: &mut Self| code.assign(&state.number(Field::Step), otherwise);
                return self.either(count.equals(0) | is_sealed, skip, |code| {
                    code.answer(words, step, &last);
                });
            }
            Instruction::End => {
                self.end_turn(state, false);
                self.assign(turns_ended, turns_ended + 1);
                script.begin().into()
            }
            Instruction::Play { .. } | Instruction::Over => {
                return self.push(Statement::Return(Some(state.expr())));
            }
        };
        self.assign(&state.number(Field::Step), next);
    }

    fn go_to(&mut self, state: &State, condition: Bool, yes: u8, no: u8) {
        let step = state.number(Field::Step);
        self.either(condition, |code| code.assign(&step, yes), |code| code.assign(&step, no));
    }

    fn forget_choices(&mut self, state: &State, are_judged: bool) {
        for register in self.plan.rules.script.choices(are_judged) {
            register.slots().for_each(|slot| {
                self.assign(&state.number(Field::Value(slot as u8)), register.start);
            });
        }
    }
}
