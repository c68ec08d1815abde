//! Where the moves of a run go.

use piecewise_runtime::engine::SmallVec;
use piecewise_runtime::native::{Dice, Group, Pick, Ply, Sink};

use crate::LoadedMove;
use crate::word::Word;

/// Room for a placement on every cell of the largest board.
pub type Room = [LoadedMove; 680];

pub struct Output<'a, C> {
    /// How many moves there have been.
    pub total: u64,
    pub mode: Mode<'a, C>,
}

/// The common sinks are here by name, so that an offer to them is no call.
pub enum Mode<'a, C> {
    Count,
    Pick(&'a mut Picker<C>),
    List(&'a mut SmallVec<Room>),
    Other(&'a mut dyn Sink<C>),
}

/// Makes the same random choices as generated code does.
#[derive(Clone, Copy)]
pub struct Picker<C> {
    pub pick: Pick<C>,
    /// The dice as they were before this move.
    dice: Dice,
}

impl<C: Word> Picker<C> {
    #[inline(always)]
    pub fn new(dice: Dice) -> Self {
        Self { pick: Pick::new(dice), dice }
    }

    /// Begins this move again.
    #[inline(always)]
    pub fn repick(&mut self) {
        self.pick.restart(self.dice);
    }

    #[inline(always)]
    pub fn next_move(&mut self) {
        self.dice = self.pick.dice;
        self.repick();
    }
}

impl<'a, C> Output<'a, C> {
    #[inline(always)]
    pub fn new(mode: Mode<'a, C>) -> Self {
        Self { total: 0, mode }
    }
}

impl<C: Word> Sink<C> for Output<'_, C> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: C) {
        self.total += u64::from(targets.count());
        match &mut self.mode {
            Mode::Count | Mode::List(_) => {}
            Mode::Pick(picker) => picker.pick.set(group, targets),
            Mode::Other(sink) => sink.set(group, targets),
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.total += 1;
        match &mut self.mode {
            Mode::Count => {}
            Mode::Pick(picker) => picker.pick.one(ply),
            Mode::List(moves) => moves.push(LoadedMove::new(ply)),
            Mode::Other(sink) => sink.one(ply),
        }
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        matches!(&self.mode, Mode::Other(sink) if sink.is_done())
    }

    fn hop(&mut self, before: Ply<C>, after: Ply<C>) {
        if let Mode::Other(sink) = &mut self.mode {
            sink.hop(before, after);
        }
    }
}

/// A set of moves or a single one, as it was offered.
#[derive(Clone, Copy)]
pub enum Offer<C> {
    Set(Group, C),
    One(Ply<C>),
}

/// Hands a closure each offer that is not empty.
pub struct Each<F>(pub F);

impl<C: Word, F: FnMut(Offer<C>)> Sink<C> for Each<F> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: C) {
        if targets.any() {
            self.0(Offer::Set(group, targets));
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.0(Offer::One(ply));
    }
}
