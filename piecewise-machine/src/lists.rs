//! The lists of moves and the loans that routines keep. A register holds only a list's handle.

use piecewise_runtime::engine::SmallVec;
use piecewise_runtime::native::{Distinct, Plies, Ply, Sink};

use crate::bytecode::Receiver;
use crate::word::Word;

const DISTINCT: u8 = Receiver::Distinct as u8;

pub struct Lists<C> {
    plain: SmallVec<[Plies<C>; 8]>,
    distinct: SmallVec<[Distinct<C>; 3]>,
    /// How many of each belong to the callers of the routine that is running.
    pub taken: [u32; 2],
}

impl<C: Word> Lists<C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { plain: SmallVec::new(), distinct: SmallVec::new(), taken: [0; 2] }
    }

    /// Empties one of the running routine's lists, and gives its handle.
    #[inline(never)]
    pub fn renew(&mut self, kind: u8, number: u32) -> u32 {
        let handle = self.taken[usize::from(kind)] + number;
        let index = handle as usize;
        if kind == DISTINCT {
            while self.distinct.len() <= index {
                self.distinct.push(Distinct::default());
            }
            self.distinct[index].clear();
        } else {
            while self.plain.len() <= index {
                self.plain.push(Plies::default());
            }
            self.plain[index].clear();
        }
        handle
    }

    pub fn sink(&mut self, kind: u8, handle: u32) -> &mut dyn Sink<C> {
        let index = handle as usize;
        if kind == DISTINCT { &mut self.distinct[index] } else { &mut self.plain[index] }
    }

    /// Tells whether the move made a difference.
    #[inline(never)]
    pub fn insert(&mut self, kind: u8, handle: u32, ply: Ply<C>) -> bool {
        if kind == DISTINCT {
            return self.distinct[handle as usize].insert(ply);
        }
        self.plain[handle as usize].one(ply);
        true
    }

    #[inline(always)]
    pub fn get(&self, kind: u8, handle: u32, index: usize) -> Option<Ply<C>> {
        let list = handle as usize;
        if kind == DISTINCT { self.distinct[list].get(index) } else { self.plain[list].get(index) }
    }

    /// A loan is kept as a move to its borrower's bit, with the types in place of the victims.
    #[inline(never)]
    pub fn lend(&mut self, handle: u32, bit: u32, types: C) {
        self.plain[handle as usize].one(Ply { victims: types, ..Ply::quiet(0, bit, 0) });
    }

    /// What the pieces on `cells` have borrowed.
    #[inline(always)]
    pub fn borrowed(&self, handle: u32, cells: C) -> C {
        let loans = self.plain[handle as usize].plies();
        loans.fold(C::NONE, |all, loan| all | loan.victims.when(cells.has(loan.to)))
    }

    #[inline(never)]
    pub fn copy_loans(&mut self, to: u32, from: u32) {
        if let Ok([to, from]) = self.plain.get_disjoint_mut([to as usize, from as usize]) {
            to.clear();
            from.plies().for_each(|loan| to.one(loan));
        }
    }
}
