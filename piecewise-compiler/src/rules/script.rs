//! The course of a turn, as a small program, and the values that a state keeps for it.

use piecewise_runtime::engine::{Named, Register, Stage};

use super::{Claim, Number, Set, Slot};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The opening, [`Action::Begin`], the turn, [`Action::End`] and [`Action::Over`]; or nothing,
    /// if a turn is one move.
    pub steps: Vec<Step>,
    /// The names of the moves that involve no cell.
    pub answers: Vec<String>,
    pub registers: Vec<Named<Register>>,
    pub armies: Vec<Army>,
    /// Without steps: the answer with which a player who is stuck passes, if anyone can move.
    pub forced_pass: Option<u8>,
    pub reasons: Vec<String>,
    pub needs: Needs,
}

/// What the game's sets and claims ask about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Needs {
    pub attacks: bool,
    pub stuck: bool,
    /// The latest move, after it has been made.
    pub deed: bool,
    pub unmoved: bool,
    pub latest: bool,
    pub latest_of_each: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// That of its phase, if it waits for a player.
    pub name: String,
    pub action: Action,
}

/// Each goes on to the next step unless it names another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Forgets the turn before, and ends the game if an ending holds.
    Begin,
    /// Goes to a step unless the claim holds.
    Unless(Claim, u8),
    Jump(u8),
    Do(Effect),
    /// A move with one of these types. `pass` is an answer, and when it is open.
    Play {
        pieces: Vec<u8>,
        pass: Option<(Claim, u8)>,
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
    /// Each answer with the value that it stores. The claim must hold once it has.
    Value { slot: Slot, answers: Vec<(u8, u8)>, requirement: Claim },
    /// Each answer, when it is open, and the step that it leads to.
    Options(Vec<(u8, Claim, u8)>),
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
    /// Gives every player their army's pieces.
    Muster,
    /// Begins an `each`.
    Queue(Set),
    /// Finishes with the current victim.
    Dequeue,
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
    pub fn stage(&self, step: u8) -> Stage {
        match self.steps.get(usize::from(step)).map(|step| &step.action) {
            None => Stage::Opener,
            Some(Action::Play { .. }) if step == self.opener() => Stage::Opener,
            Some(Action::Play { .. }) => Stage::Play,
            Some(&Action::Ask { seat, is_sealed: true, .. }) => Stage::Sealed(seat),
            Some(&Action::Ask { seat, .. }) => Stage::Ask(seat),
            Some(Action::Begin) => Stage::Begin,
            Some(Action::Over) => Stage::Over,
            Some(_) => Stage::Automatic,
        }
    }

    pub fn numbered_steps(&self) -> impl Iterator<Item = (u8, &Action)> {
        (0..).zip(self.steps.iter().map(|step| &step.action))
    }

    pub fn begin(&self) -> u8 {
        self.numbered_steps()
            .find(|(_, action)| **action == Action::Begin)
            .map_or(0, |(step, _)| step)
    }

    /// The first move of a piece in a turn.
    pub fn opener(&self) -> u8 {
        let mut turn = self.numbered_steps().skip(self.begin().into());
        turn.find(|(_, action)| matches!(action, Action::Play { .. })).map_or(0, |(step, _)| step)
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
        self.steps
            .iter()
            .any(|step| matches!(step.action, Action::Do(Effect::Remove(_) | Effect::Convert(_))))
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
