//! All that a state asks of the machine.
//!
//! It is behind one trait, so that a state has the same type whatever the width of its sets.

use alloc::vec::Vec;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{Hop, SmallVec, Verdict};
use piecewise_runtime::native::{Group, Ply, Trace, verdict_code};

use crate::LoadedMove;
use crate::bytecode::{Bits, Entry};
use crate::output::{Each, Mode, Offer, Output, Room};
use crate::perft::perft;
use crate::playout::{Games, play};
use crate::run::{Machine, Memory};
use crate::word::{Word, parts, ply_of};

pub trait Kernels: Send + Sync {
    /// The one result of an entry.
    fn ask(&self, entry: Entry, state: &[u64], argument: &[u64]) -> Bits;
    /// The same, for a truth that takes no argument.
    fn holds(&self, entry: Entry, state: &[u64]) -> bool;
    /// Replaces a state with the one that an entry returns.
    fn change(&self, entry: Entry, state: &mut [u64], chosen: Option<&LoadedMove>);
    /// Makes several moves.
    fn follow(&self, state: &mut [u64], line: &mut dyn Iterator<Item = &LoadedMove>);
    fn list(&self, entry: Entry, state: &[u64], moves: &mut SmallVec<Room>);
    /// Reports the legal moves in sets. A single one comes with no group.
    fn offer(&self, state: &[u64], report: &mut dyn FnMut(Result<(Group, Bits), LoadedMove>));
    fn member(&self, state: &[u64], group: Group, to: u32) -> LoadedMove;
    fn hops(&self, state: &[u64], origin: Cell) -> Vec<Hop>;
    /// `may_be_stuck` is false if the pieces are known to have a move.
    fn verdict(&self, state: &[u64], may_be_stuck: bool) -> Option<Verdict>;
    fn perft(&self, state: &[u64], depth: u32) -> u64;
    /// `None` if it was stopped.
    fn play(&self, games: Games<'_>) -> Option<()>;
}

impl<C: Word> Kernels for Machine<C> {
    fn ask(&self, entry: Entry, state: &[u64], argument: &[u64]) -> Bits {
        let argument = C::from_words(|index| argument.get(index).copied().unwrap_or(0));
        self.value(&mut Memory::new(), (entry, state, &[argument])).resized()
    }

    fn holds(&self, entry: Entry, state: &[u64]) -> bool {
        self.constant(entry)
            .unwrap_or_else(|| self.value(&mut Memory::new(), (entry, state, &[])))
            .any()
    }

    fn change(&self, entry: Entry, state: &mut [u64], chosen: Option<&LoadedMove>) {
        let parts = chosen.map(|chosen| parts(chosen.ply()));
        self.update(&mut Memory::new(), entry, state, parts.as_ref().map_or(&[], |parts| parts));
    }

    fn follow(&self, state: &mut [u64], line: &mut dyn Iterator<Item = &LoadedMove>) {
        let memory = &mut Memory::new();
        line.for_each(|chosen| self.update(memory, Entry::Advance, state, &parts(chosen.ply())));
    }

    fn list(&self, entry: Entry, state: &[u64], moves: &mut SmallVec<Room>) {
        self.run(&mut Memory::new(), (entry, state, &[]), &mut Output::new(Mode::List(moves)));
    }

    fn offer(&self, state: &[u64], report: &mut dyn FnMut(Result<(Group, Bits), LoadedMove>)) {
        let memory = &mut Memory::new();
        if !self.is_decided(memory, state) {
            let mut sink = Each(|offer| match offer {
                Offer::Set(group, targets) => report(Ok((group, C::resized(targets)))),
                Offer::One(ply) => report(Err(LoadedMove::new(ply))),
            });
            self.generate(memory, state, Mode::Other(&mut sink));
        }
    }

    fn member(&self, state: &[u64], group: Group, to: u32) -> LoadedMove {
        LoadedMove::new(self.expand(&mut Memory::new(), state, group, to))
    }

    fn hops(&self, state: &[u64], origin: Cell) -> Vec<Hop> {
        let grid = &self.facts.grid();
        let mut trace = Trace { grid, origin, hops: Vec::new() };
        if let Some(from) = grid.bit(origin) {
            let output = &mut Output::new(Mode::Other(&mut trace));
            self.run(&mut Memory::new(), (Entry::Trace, state, &[C::of_bit(from)]), output);
        }
        trace.hops
    }

    fn verdict(&self, state: &[u64], may_be_stuck: bool) -> Option<Verdict> {
        let memory = &mut Memory::new();
        let is_stuck = may_be_stuck && self.has_no_move(memory, state);
        self.judge(memory, state, is_stuck)
    }

    fn perft(&self, state: &[u64], depth: u32) -> u64 {
        let memory = &mut Memory::new();
        match depth {
            _ if self.is_decided(memory, state) => 0,
            1 => self.generate(memory, state, Mode::Count),
            _ => perft(self, memory, state, depth),
        }
    }

    fn play(&self, games: Games<'_>) -> Option<()> {
        play(self, &mut Memory::new(), games)
    }
}

impl<C: Word> Machine<C> {
    #[inline]
    fn value(&self, memory: &mut Memory<C>, call: (Entry, &[u64], &[C])) -> C {
        let results = self.run(memory, call, &mut Output::new(Mode::Count));
        memory.stack.rest()[usize::from(results[0])]
    }

    pub fn update(&self, memory: &mut Memory<C>, entry: Entry, state: &mut [u64], arguments: &[C]) {
        let results = self.run(memory, (entry, state, arguments), &mut Output::new(Mode::Count));
        let registers = memory.stack.rest();
        self.facts.layout.store(results.iter().map(|&it| registers[usize::from(it)]), state);
    }

    pub fn expand(&self, memory: &mut Memory<C>, state: &[u64], group: Group, to: u32) -> Ply<C> {
        let call = (Entry::Expand, state, &[C::of_bit(group), C::of_bit(to)][..]);
        let results = self.run(memory, call, &mut Output::new(Mode::Count));
        let registers = memory.stack.rest();
        ply_of(|index| registers[usize::from(results[index])])
    }

    pub fn is_decided(&self, memory: &mut Memory<C>, state: &[u64]) -> bool {
        let entry = Entry::IsDecided;
        self.constant(entry).unwrap_or_else(|| self.value(memory, (entry, state, &[]))).any()
    }

    /// Gives the number of moves.
    #[inline]
    pub fn generate(&self, memory: &mut Memory<C>, state: &[u64], mode: Mode<'_, C>) -> u64 {
        let output = &mut Output::new(mode);
        self.run(memory, (Entry::Generate, state, &[]), output);
        output.total
    }

    pub fn has_no_move(&self, memory: &mut Memory<C>, state: &[u64]) -> bool {
        self.generate(memory, state, Mode::Other(&mut false)) == 0
    }

    pub fn judge(&self, memory: &mut Memory<C>, state: &[u64], is_stuck: bool) -> Option<Verdict> {
        let code = self.value(memory, (Entry::Verdict, state, &[C::of_bit(is_stuck.into())]));
        verdict_code::read(code.number(), &self.facts.endings)
    }
}
