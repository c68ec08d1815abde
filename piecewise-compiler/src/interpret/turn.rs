//! Follows the steps of a turn from one decision to the next.

use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{CellMask, LastMove, visiting_order};

use super::Interpreted;
use super::logic::current;
use crate::rules::{ANY_STEP, Effect, Instruction, Question};

impl Interpreted {
    pub(super) fn instruction_now(&self) -> Option<&Instruction> {
        self.rules().script.steps.get(usize::from(self.now.step)).map(|step| &step.instruction)
    }

    /// The moves that involve no cell. `is_stuck` tells whether there is no other.
    pub(super) fn answers(&self, is_stuck: bool) -> Vec<u8> {
        let (rules, context) = (self.rules(), self.context());
        match self.instruction_now() {
            None => {
                let can_anyone_move =
                    || (0..rules.player_count()).any(|player| !self.is_stuck(player, ANY_STEP));
                rules
                    .script
                    .forced_pass
                    .filter(|_| is_stuck && !self.is_in_check() && can_anyone_move())
                    .into_iter()
                    .collect()
            }
            Some(Instruction::Play { pass: Some((condition, answer)), .. })
                if context.holds(condition) && !self.is_in_check() =>
            {
                vec![*answer]
            }
            Some(Instruction::Ask { question: Question::Options(options), .. }) => options
                .iter()
                .filter(|(_, condition, _)| context.holds(condition))
                .map(|&(answer, ..)| answer)
                .collect(),
            Some(Instruction::Ask {
                question: Question::Value { slot, answers, requirement },
                ..
            }) => {
                let is_open = |value: u8| {
                    let mut trial = self.clone();
                    trial.now.values[context.index(*slot)] = value;
                    trial.context().holds(requirement)
                };
                answers
                    .iter()
                    .filter(|&&(_, value)| is_open(value))
                    .map(|&(answer, _)| answer)
                    .collect()
            }
            Some(_) => Vec::new(),
        }
    }

    /// The state after a move, at the next decision.
    pub(super) fn after(&self, chosen: &MoveDetails) -> Self {
        let script = &self.rules().script;
        let mut next =
            chosen.answer.map_or_else(|| self.moved(chosen), |answer| self.answered(answer));
        if script.steps.is_empty() {
            next.end_turn();
            return next;
        }
        if chosen.answer.is_none() {
            next.now.last_move = if script.needs.last_move {
                self.last_move_of(chosen)
            } else {
                LastMove::default()
            };
            next.now.step =
                if next.passed().has_ended() { script.end() } else { self.now.step + 1 };
        }
        next.proceeded()
    }

    fn answered(&self, given: u8) -> Self {
        let mut next = self.clone();
        next.now.step += u8::from(self.instruction_now().is_some());
        match self.instruction_now() {
            Some(Instruction::Ask { question: Question::Options(options), .. }) => {
                next.now.step = options
                    .iter()
                    .find(|&&(answer, ..)| answer == given)
                    .map_or(next.now.step, |&(.., step)| step);
            }
            Some(Instruction::Ask { question: Question::Value { slot, answers, .. }, .. }) => {
                let value = answers
                    .iter()
                    .find(|&&(answer, _)| answer == given)
                    .map_or(0, |&(_, value)| value);
                next.now.values[self.context().index(*slot)] = value;
            }
            _ => {
                next = self.clone();
                next.idle();
                next.now.step += u8::from(self.instruction_now().is_some());
            }
        }
        next
    }

    /// What a pass does, short of ending the turn.
    pub(super) fn idle(&mut self) {
        self.now.last_move = LastMove::default();
        self.expire_trail();
        self.tick(&self.clone(), true);
    }

    /// Takes every step that needs no player.
    pub(super) fn proceeded(mut self) -> Self {
        let game = self.game.clone();
        let (script, mut turns_ended) = (&game.0.script, 0);
        let most_idle_turns = script.most_idle_rounds() * u16::from(game.0.player_count());
        while let Some(step) = script.steps.get(usize::from(self.now.step)) {
            let next = self.now.step + 1;
            self.now.step = match &step.instruction {
                Instruction::Begin => {
                    self.now.last_move = LastMove::default();
                    self.forget_choices(false);
                    if self.has_ended() || turns_ended > most_idle_turns {
                        script.over()
                    } else {
                        self.forget_choices(true);
                        next
                    }
                }
                Instruction::Unless(condition, target) if !self.context().holds(condition) => {
                    *target
                }
                Instruction::Unless(..) => next,
                Instruction::Jump(target) => *target,
                Instruction::Do(effect) => {
                    self.perform(effect);
                    next
                }
                Instruction::Play { .. }
                    if self.now.step != script.opener() && self.has_no_move() =>
                {
                    next
                }
                Instruction::Ask { is_sealed, otherwise, .. } => match self.answers(true)[..] {
                    [] => *otherwise,
                    [only] if !is_sealed => {
                        self = self.answered(only);
                        self.now.step
                    }
                    _ => return self,
                },
                Instruction::End => {
                    self.end_turn();
                    turns_ended += 1;
                    script.begin()
                }
                Instruction::Play { .. } | Instruction::Over => return self,
            };
        }
        self
    }

    fn forget_choices(&mut self, are_judged: bool) {
        for register in self.game.0.script.choices(are_judged) {
            self.now.values[register.slots()].fill(register.start);
        }
    }

    fn perform(&mut self, effect: &Effect) {
        let game = self.game.clone();
        let (rules, context) = (&game.0, self.context());
        match effect {
            Effect::Remove(set) => self.remove(context.set(set)),
            Effect::Convert(set) => self.convert(context.set(set)),
            Effect::Add { slot, amount, is_negative } => {
                let (register, index, amount) = (
                    rules.script.register(slot.register),
                    context.index(*slot),
                    context.number(amount),
                );
                let sum =
                    i32::from(self.now.values[index]) + if *is_negative { -amount } else { amount };
                self.now.values[index] =
                    sum.clamp(register.least.into(), register.most.into()).unsigned_abs() as u8;
            }
            Effect::Muster(seats) => {
                let players: Vec<u8> = seats.iter().map(|&seat| context.player(seat)).collect();
                for of in
                    self.now.cells.iter_mut().flatten().filter(|of| players.contains(&of.player))
                {
                    // The armies are the first register.
                    let army =
                        &rules.script.armies[usize::from(self.now.values[usize::from(of.player)])];
                    of.piece = army
                        .replacements
                        .iter()
                        .find(|&&(old, _)| old == of.piece)
                        .map_or(of.piece, |&(_, new)| new);
                }
            }
            Effect::Queue(set) => self.now.last_move.pending = context.set(set).cells().collect(),
            Effect::Dequeue => {
                let done = current(&self.now.last_move);
                self.now.last_move.pending.retain(|&cell| Some(cell) != done);
            }
        }
    }

    /// Removing the mover inside an `each` puts back the victims that it had not come to.
    fn remove(&mut self, cells: CellMask) {
        let board = self.rules().board;
        if cells.cells().any(|cell| self.at(cell).is_some_and(|of| of.player != self.now.turn)) {
            self.now.clock.quiet_moves = 0;
        }
        self.forget(cells);
        cells.cells().for_each(|cell| self.now.cells[board.index(cell)] = None);
        let last_move = &mut self.now.last_move;
        if last_move.mover.take_if(|mover| cells.has(mover.cell)).is_some()
            && let Some(reached) = current(last_move)
        {
            let origin = last_move.origins.first().copied();
            let is_spared = |&mut (cell, _): &mut _| {
                visiting_order(origin, cell) > visiting_order(origin, reached)
            };
            for (cell, of) in last_move.victims.extract_if(.., is_spared) {
                self.now.cells[board.index(cell)].get_or_insert(of);
            }
            last_move.pending = vec![reached];
        }
    }
}
