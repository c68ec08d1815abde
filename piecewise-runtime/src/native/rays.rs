//! Sets that are found by shifting other sets along lines.

use super::Cells;

/// One displacement, repeated.
#[derive(Clone, Copy, Debug)]
pub struct Ray<C> {
    /// How many bits it goes.
    pub by: i32,
    /// The cells from which it leads to a playable cell.
    pub sources: C,
    pub least: u8,
    pub most: u8,
}

impl<C: Cells> Ray<C> {
    #[inline(always)]
    fn ahead(&self, cells: C) -> C {
        (cells & self.sources).shifted(self.by)
    }

    #[inline(always)]
    fn behind(&self, cells: C) -> C {
        cells.shifted(-self.by) & self.sources
    }

    /// Where it leads from `from` over `empty` cells, the first other cell included.
    #[inline(always)]
    pub fn reached(&self, mut from: C, empty: C) -> C {
        let mut reached = C::NONE;
        for times in 1..=self.most {
            from = self.ahead(from);
            reached |= from.when(times >= self.least);
            from &= empty;
            if !from.any() {
                break;
            }
        }
        reached
    }

    /// The longest run of `inner` cells from the one cell `from` that one of `closers` follows.
    #[inline(always)]
    pub fn enclosed(&self, from: C, inner: C, closers: C) -> C {
        let (mut end, mut run, mut enclosed) = (self.ahead(from), C::NONE, C::NONE);
        for length in 1..=self.most {
            if !(end & inner).any() {
                break;
            }
            run |= end;
            end = self.ahead(end);
            enclosed |= run.when(length >= self.least && (end & closers).any());
        }
        enclosed
    }

    /// The cells from which [`enclosed`](Self::enclosed) would find anything.
    #[inline(always)]
    pub fn enclosing(&self, inner: C, closers: C) -> C {
        let mut run = self.behind(closers) & inner;
        for _ in 1..self.least {
            run = self.behind(run) & inner;
        }
        for _ in self.least..self.most {
            run |= self.behind(run) & inner;
        }
        self.behind(run)
    }
}
