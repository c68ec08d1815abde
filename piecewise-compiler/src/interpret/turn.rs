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
                    .pass
                    .filter(|_| {
                        (rules.script.pass_freely || is_stuck && can_anyone_move())
                            && !self.is_in_check()
                    })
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

    /// The moves that pick a cell.
    pub(super) fn picks(&self) -> Vec<MoveDetails> {
        let Some(Instruction::Pick { cells, answer, .. }) = self.instruction_now() else {
            return Vec::new();
        };
        self.context().set(cells).cells().map(|cell| MoveDetails::picking(*answer, cell)).collect()
    }

    /// The state after a move, at the next decision.
    pub(super) fn after(&self, chosen: &MoveDetails) -> Self {
        let script = &self.rules().script;
        let mut next =
            chosen.answer.map_or_else(|| self.moved(chosen), |answer| self.answered(answer));
        if let Some(mark) = script.picked().filter(|_| chosen.is_pick) {
            next.now.marks[usize::from(mark)] = CellMask::from_iter([chosen.destination]);
        }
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
            let mover = next.now.last_move.mover;
            next.now.last_move.mover =
                mover.filter(|mover| next.belongs_to(self.now.turn, mover.cell));
            next.now.step = if !script.ends_after_turn && next.passed().has_ended() {
                script.end()
            } else {
                self.now.step + 1
            };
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
            Some(Instruction::Pick { .. }) => {}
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
        let previous = self.clone();
        self.now.last_move = LastMove::default();
        self.expire_trail();
        self.tick(&previous, true);
        self.conclude(&previous, &LastMove::default(), true);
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
                    script
                        .picked()
                        .iter()
                        .for_each(|&mark| self.now.marks[usize::from(mark)] = CellMask::default());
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
                Instruction::Pick { .. } if self.picks().is_empty() => next,
                Instruction::Play { .. } | Instruction::Pick { .. } | Instruction::Over => {
                    return self;
                }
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
            _ => {
                let before = self.clone();
                self.undergo(effect, &before.context());
            }
        }
    }

    /// Removing the mover inside an `each` puts back the victims that it had not come to.
    fn remove(&mut self, cells: CellMask) {
        let board = self.rules().board;
        self.clear(cells);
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
