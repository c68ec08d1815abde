//! The registers of the routines that are under way, each after those of its caller.
//!
//! All of it lives on the stack, unless a game or a chain of captures is very large.

use piecewise_runtime::engine::SmallVec;

use crate::bytecode::{Call, Entry, Register, Routine};
use crate::word::Word;

/// How many items a buffer of `perft` or of the lanes keeps on the stack. Unoptimised code makes
/// copies of it there, so it does better to allocate once in a call.
pub const fn room(items: usize) -> usize {
    if cfg!(debug_assertions) { items / 16 } else { items }
}

pub struct Stack<C> {
    registers: SmallVec<[C; 1536]>,
    /// For each call under way, its instruction and the caller's first register.
    frames: SmallVec<[(u32, u32); 64]>,
    /// The first register of the routine that is running.
    base: usize,
    /// One less than the size of its window.
    mask: Register,
    /// The entry whose constants are in the first registers.
    resident: Option<Entry>,
}

/// A power of two of registers, so that a mask keeps an index in bounds with no branch.
pub struct Window<'a, C>(&'a mut [C]);

impl<C> Window<'_, C> {
    #[inline(always)]
    pub fn at(&mut self, register: Register) -> &mut C {
        &mut self.0[usize::from(register) & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn all(&self) -> &[C] {
        self.0
    }
}

impl<C: Word> Stack<C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            registers: SmallVec::new(),
            frames: SmallVec::new(),
            base: 0,
            mask: 0,
            resident: None,
        }
    }

    /// The registers of the routine that is running.
    #[inline(always)]
    pub fn window(&mut self) -> Window<'_, C> {
        Window(&mut self.registers[self.base..][..=usize::from(self.mask)])
    }

    /// The same, and any after them.
    #[inline(always)]
    pub fn rest(&mut self) -> &mut [C] {
        &mut self.registers[self.base..]
    }

    /// Begins a run of an entry, whose whole window with its constants is `image`.
    #[inline(always)]
    pub fn begin(&mut self, entry: Entry, image: &[C]) -> &mut [C] {
        self.frames.clear();
        (self.base, self.mask) = (0, (image.len() - 1) as Register);
        if self.resident.replace(entry) != Some(entry) {
            if let Some(registers) = self.registers.get_mut(..image.len()) {
                registers.copy_from_slice(image);
            } else {
                self.registers.clear();
                self.registers.extend_from_slice(image);
            }
        }
        &mut self.registers
    }

    /// Begins a run of any other routine.
    pub fn begin_call(&mut self, routine: &Routine, constants: &[C]) -> &mut [C] {
        self.frames.clear();
        (self.base, self.resident) = (0, None);
        self.prepare(routine, constants);
        &mut self.registers
    }

    #[inline(always)]
    fn prepare(&mut self, routine: &Routine, constants: &[C]) {
        // Registers are only cleared the first time that a run reaches them.
        self.mask = mask(routine.size);
        let end = self.base + usize::from(self.mask) + 1;
        if self.registers.len() < end {
            self.registers.resize(end, C::NONE);
        }
        let (window, constants) = (self.rest(), &constants[routine.constants.clone()]);
        window[routine.parameters.into()..][..constants.len()].copy_from_slice(constants);
    }

    /// Enters `routine` from the call at `instruction`.
    #[inline(always)]
    pub fn push(&mut self, instruction: u32, call: &Call, routine: &Routine, constants: &[C]) {
        let caller = self.base;
        self.frames.push((instruction, caller as u32));
        self.base += usize::from(call.size);
        self.prepare(routine, constants);
        let (outer, inner) = self.registers[caller..].split_at_mut(call.size.into());
        for &[parameter, argument] in &call.arguments {
            inner[usize::from(parameter)] = outer[usize::from(argument)];
        }
    }

    /// Leaves the routine that is running, unless it is the first, and gives the instruction that
    /// called it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let (instruction, base) = self.frames.pop()?;
        self.base = base as usize;
        Some(instruction)
    }

    /// Hands the caller the `results` of the routine that has just been left.
    #[inline(always)]
    pub fn deliver(&mut self, call: &Call, results: &[Register]) {
        self.mask = mask(call.size);
        let (outer, inner) = self.rest().split_at_mut(call.size.into());
        for (&to, &from) in call.results.iter().zip(results) {
            outer[usize::from(to)] = inner[usize::from(from)];
        }
    }
}

/// One less than the size of the window that holds so many registers.
#[inline(always)]
fn mask(size: Register) -> Register {
    Register::MAX.unbounded_shr(size.saturating_sub(1).leading_zeros())
}
