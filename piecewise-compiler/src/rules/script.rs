//! The course of a turn, as a small program, and the values that a state keeps for it.

use std::collections::BTreeSet;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Named, Register, Role, Stage};

use super::{Aftermath, Condition, Number, Set, Slot};

/// The step at which every piece may move, which is where `stuck` asks.
pub const ANY_STEP: u8 = u8::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The opening, [`Instruction::Begin`], the turn, [`Instruction::End`] and
    /// [`Instruction::Over`]; or nothing, if a turn is one move.
    pub steps: Vec<Step>,
    /// The names of the moves that involve no cell.
    pub answers: Vec<String>,
    pub registers: Vec<Named<Register>>,
    /// The sets of cells that a state remembers, as they are at the start.
    pub marks: Vec<Named<CellMask>>,
    pub armies: Vec<Army>,
    pub aftermath: Aftermath,
    /// What must hold for a royal to be in check, if anything.
    pub check_guard: Option<Condition>,
    /// Without steps: the answer with which a player passes. Unless they `pass_freely`, they must be
    /// stuck, and someone else able to move.
    pub pass: Option<u8>,
    pub pass_freely: bool,
    /// Whether endings wait until the turn is over.
    pub ends_after_turn: bool,
    pub reasons: Vec<String>,
    pub needs: Needs,
    /// The registers that endings read.
    pub judged: BTreeSet<u8>,
    /// The registers on which it can depend whether a move is legal.
    pub consulted: BTreeSet<u8>,
    /// The types of which some set asks whether they have moved.
    pub watched: BTreeSet<u8>,
}

/// What the game's sets and conditions ask about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Needs {
    pub attacks: bool,
    pub stuck: bool,
    /// Whether some pieces can move to some cells.
    pub destinations: bool,
    /// Whether a piece's moves depend on the phase.
    pub during: bool,
    /// The latest move, after it has been made.
    pub last_move: bool,
    pub unmoved: bool,
    pub latest: bool,
    pub latest_of_each: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// That of its phase, if it waits for a player.
    pub name: String,
    pub instruction: Instruction,
}

impl Step {
    /// The types that may move, if it is a play.
    pub fn played(&self) -> Option<&[u8]> {
        if let Instruction::Play { pieces, .. } = &self.instruction { Some(pieces) } else { None }
    }
}

/// Each goes on to the next step unless it names another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Forgets the turn before, and ends the game if an ending holds.
    Begin,
    /// Goes to a step unless the condition holds.
    Unless(Condition, u8),
    Jump(u8),
    Do(Effect),
    /// A move with one of these types. `pass` is an answer, and when it is open.
    Play {
        pieces: Vec<u8>,
        pass: Option<(Condition, u8)>,
    },
    /// A choice of one of `cells`, which `mark` then holds. With none, it is skipped.
    Pick {
        cells: Set,
        answer: u8,
        mark: u8,
    },
    /// With one answer open it is given at once, unless sealed. With none, it goes to `otherwise`.
    Ask {
        seat: u8,
        is_sealed: bool,
        question: Question,
        otherwise: u8,
    },
    /// Passes the turn on.
    End,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Each answer with the value that it stores. The condition must hold once it has.
    Value { slot: Slot, answers: Vec<(u8, u8)>, requirement: Condition },
    /// Each answer, when it is open, and the step that it leads to.
    Options(Vec<(u8, Condition, u8)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Remove(Set),
    Convert(Set),
    /// Keeps the value within its register's range.
    Add {
        slot: Slot,
        amount: Number,
        is_negative: bool,
    },
    /// Likewise.
    Assign(Slot, Number),
    Mark(u8, Set),
    /// Gives pieces another type.
    Change(Set, u8),
    /// Moves pieces all at once. For each player whom `own` may mean, it has where a piece on each
    /// cell goes. No two come to one cell, and none to a cell whose piece stays.
    Carry(Set, Vec<Vec<(Cell, Cell)>>),
    /// Gives the players in these seats their armies' pieces.
    Muster(Vec<u8>),
    /// Begins an `each`.
    Queue(Set),
    /// Finishes with the current victim.
    Dequeue,
}

impl Effect {
    pub fn changes_the_board(&self) -> bool {
        matches!(self, Self::Remove(_) | Self::Convert(_) | Self::Change(..) | Self::Carry(..))
    }

    /// The index of the register that it changes.
    pub fn register(&self) -> Option<u8> {
        if let Self::Add { slot, .. } | Self::Assign(slot, _) = self {
            Some(slot.register)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    pub name: String,
    /// A type, and the one that takes its place.
    pub replacements: Vec<(u8, u8)>,
    /// Every type that the army has.
    pub roster: Vec<u8>,
}

impl Script {
    /// Whether every turn is one move of a piece, with no phases and no forced pass.
    pub fn is_plain(&self) -> bool {
        self.steps.is_empty() && self.pass.is_none()
    }

    pub fn stage(&self, step: u8) -> Stage {
        match self.steps.get(usize::from(step)).map(|step| &step.instruction) {
            None => Stage::Opener,
            Some(Instruction::Play { .. }) if step == self.opener() => Stage::Opener,
            Some(Instruction::Play { .. }) => Stage::Play,
            Some(&Instruction::Pick { mark, .. }) => {
                let removal = Instruction::Do(Effect::Remove(Set::Marked(mark)));
                Stage::Pick(
                    self.steps
                        .get(usize::from(step) + 1)
                        .is_some_and(|next| next.instruction == removal),
                )
            }
            Some(&Instruction::Ask { seat, is_sealed: true, .. }) => Stage::Sealed(seat),
            Some(&Instruction::Ask { seat, .. }) => Stage::Ask(seat),
            Some(Instruction::Begin) => Stage::Begin,
            Some(Instruction::Over) => Stage::Over,
            Some(_) => Stage::Automatic,
        }
    }

    pub fn numbered_steps(&self) -> impl Iterator<Item = (u8, &Instruction)> {
        (0..).zip(self.steps.iter().map(|step| &step.instruction))
    }

    pub fn begin(&self) -> u8 {
        self.numbered_steps()
            .find(|(_, instruction)| **instruction == Instruction::Begin)
            .map_or(0, |(step, _)| step)
    }

    /// The first move of a piece in a turn.
    pub fn opener(&self) -> u8 {
        let mut turn = self.numbered_steps().skip(self.begin().into());
        turn.find(|(_, instruction)| matches!(instruction, Instruction::Play { .. }))
            .map_or(0, |(step, _)| step)
    }

    /// The plays that can come first in a turn, and [`Instruction::End`] if a turn can have none.
    pub fn first_stops(&self) -> BTreeSet<u8> {
        let (mut waiting, mut seen) = (vec![self.begin()], BTreeSet::new());
        while let Some(step) = waiting.pop() {
            match self
                .steps
                .get(usize::from(step))
                .filter(|_| seen.insert(step))
                .map(|step| &step.instruction)
            {
                None | Some(Instruction::Play { .. } | Instruction::End | Instruction::Over) => {}
                Some(Instruction::Unless(condition, target)) => {
                    waiting.push(*target);
                    waiting.extend((!condition.awaits_a_move()).then_some(step + 1));
                }
                Some(Instruction::Jump(target)) => waiting.push(*target),
                Some(Instruction::Ask { question, otherwise, .. }) => {
                    let ways = match question {
                        Question::Value { requirement, .. } => vec![(requirement, step + 1)],
                        Question::Options(options) => {
                            options.iter().map(|(_, condition, next)| (condition, *next)).collect()
                        }
                    };
                    waiting.extend(
                        ways.iter()
                            .all(|(condition, _)| **condition != Condition::TRUE)
                            .then_some(otherwise),
                    );
                    waiting.extend(ways.into_iter().map(|(_, next)| next));
                }
                Some(Instruction::Begin | Instruction::Do(_) | Instruction::Pick { .. }) => {
                    waiting.push(step + 1);
                }
            }
        }
        seen.retain(|&step| {
            matches!(
                self.steps[usize::from(step)].instruction,
                Instruction::Play { .. } | Instruction::End
            )
        });
        seen
    }

    /// The steps at which a player must have no move to be `stuck`.
    pub fn stuck_steps(&self) -> Vec<u8> {
        let turn = (0..).zip(&self.steps).skip(self.begin().into());
        let plays = turn.filter(|(_, step)| step.played().is_some()).map(|(index, _)| index);
        plays.filter(|_| self.needs.during).chain([ANY_STEP]).collect()
    }

    /// Whether a piece of this type can be played after another move of the same turn.
    pub fn plays_later(&self, piece: u8) -> bool {
        let courses = self.steps.split(|step| step.instruction == Instruction::Begin);
        let mut later = courses.flat_map(|steps| steps.iter().filter_map(Step::played).skip(1));
        later.any(|pieces| pieces.contains(&piece))
    }

    /// Whether nothing that a rule can notice happens in a turn before its first play. Only then is
    /// it known, when a turn ends, whether the next player is stuck.
    pub fn opens_with_play(&self) -> bool {
        let before = &self.steps[usize::from(self.begin()) + 1..self.opener().into()];
        before.iter().all(|step| self.adds_to(step).is_some_and(|register| !register.is_read))
    }

    /// How many rounds may pass with no decision before the game is given up. A counter that grows
    /// meanwhile may yet open a phase.
    pub fn most_idle_rounds(&self) -> u16 {
        let mut counters = self.steps.iter().filter_map(|step| self.adds_to(step));
        if counters.any(|register| register.is_read) { u8::MAX.into() } else { 1 }
    }

    /// The register that `step` changes, if that is what it does.
    pub fn adds_to(&self, step: &Step) -> Option<Register> {
        let Instruction::Do(effect) = &step.instruction else { return None };
        Some(self.register(effect.register()?))
    }

    /// The effects of the phases, and those of every move.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let of_steps = self.steps.iter().filter_map(|step| {
            if let Instruction::Do(effect) = &step.instruction { Some(effect) } else { None }
        });
        of_steps.chain(self.aftermath.all_effects())
    }

    /// Whether some effect changes it.
    pub fn changes(&self, register: Register) -> bool {
        self.effects().filter_map(Effect::register).any(|index| self.register(index) == register)
    }

    /// Whether it is a counter that no effect changes.
    pub fn is_constant(&self, register: Register) -> bool {
        register.role == Role::Counter && !self.changes(register)
    }

    /// Where the count of passes lies among a state's values, if a rule asks for it.
    pub fn passes(&self) -> Option<u8> {
        let mut registers = self.registers.iter().map(|register| register.facts);
        registers.find(|register| register.role == Role::Passes).map(|register| register.first)
    }

    /// The mark that holds the picked cell until the turn ends.
    pub fn picked(&self) -> Option<u8> {
        self.numbered_steps().find_map(|(_, instruction)| {
            if let Instruction::Pick { mark, .. } = instruction { Some(*mark) } else { None }
        })
    }

    /// The numbers that are chosen in a turn: those that endings read, or the others.
    pub fn choices(&self, are_judged: bool) -> impl Iterator<Item = Register> {
        let registers = (0..).zip(&self.registers);
        let wanted = registers.filter(move |(index, _)| self.judged.contains(index) == are_judged);
        wanted.map(|(_, register)| register.facts).filter(|register| register.role == Role::Chosen)
    }

    pub fn end(&self) -> u8 {
        self.over() - 1
    }

    pub fn over(&self) -> u8 {
        self.steps.len() as u8 - 1
    }

    pub fn register(&self, index: u8) -> Register {
        self.registers[usize::from(index)].facts
    }

    pub fn changes_the_board(&self) -> bool {
        self.effects().any(Effect::changes_the_board)
    }

    /// The type itself, and those that take its place in any army.
    pub fn variants(&self, piece: u8) -> Vec<u8> {
        let replacements = self.armies.iter().flat_map(|army| &army.replacements);
        let mut variants: Vec<u8> = replacements
            .filter(|&&(old, _)| old == piece)
            .map(|&(_, new)| new)
            .chain([piece])
            .collect();
        variants.sort_unstable();
        variants.dedup();
        variants
    }
}
