//! Fills a list of moves, with one test for room for each set and not for each move.

#![expect(unsafe_code, reason = "writing into a list's spare room")]

use smallvec::SmallVec;

use super::{Anyone, Cells, Cpu, Group, Native, Ply, Sink};

pub(super) struct List<'a, G: Native, P> {
    cpu: P,
    state: &'a G,
    moves: &'a mut SmallVec<G::Room>,
    /// How many of its items are written. Its own length lags behind until the end.
    length: usize,
    capacity: usize,
    first: *mut G::Move,
}

impl<'a, G: Native, P> List<'a, G, P> {
    /// Adds to `moves` those that `offer` gives to its sink.
    #[inline(always)]
    pub fn fill(
        cpu: P,
        state: &'a G,
        moves: &'a mut SmallVec<G::Room>,
        offer: impl FnOnce(&mut Self),
    ) {
        let mut list = Self {
            cpu,
            state,
            length: moves.len(),
            capacity: moves.capacity(),
            first: core::ptr::null_mut(),
            moves,
        };
        list.first = list.moves.as_mut_ptr();
        offer(&mut list);
        // SAFETY: `push` has written every item below `length`, which is within the capacity.
        unsafe { list.moves.set_len(list.length) };
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        #[cold]
        #[inline(never)]
        fn grow<A: smallvec::Array>(moves: &mut SmallVec<A>, length: usize, more: usize) {
            // SAFETY: as in `fill`.
            unsafe { moves.set_len(length) };
            moves.reserve(more);
        }
        if self.length + more > self.capacity {
            grow(self.moves, self.length, more);
            (self.capacity, self.first) = (self.moves.capacity(), self.moves.as_mut_ptr());
        }
    }

    /// # Safety
    ///
    /// Room for it must have been reserved.
    #[inline(always)]
    unsafe fn push(&mut self, ply: Ply<G::Cells>) {
        // SAFETY: `first` is the list's present buffer, and the caller has made room at `length`.
        unsafe { self.first.add(self.length).write(G::pack(ply)) };
        self.length += 1;
    }
}

impl<G: Native, P: Cpu> Sink<G::Cells> for List<'_, G, P> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        let count = targets.count() as usize;
        self.reserve(count);
        for to in targets.bits() {
            // SAFETY: there is room for each member of `targets`.
            unsafe { self.push(self.state.expand::<Anyone>(self.cpu, group.into(), to.into())) };
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        self.reserve(1);
        // SAFETY: there is room for one.
        unsafe { self.push(ply) };
    }
}
