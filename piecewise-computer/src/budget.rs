//! What one thread of a search may spend.

#[cfg(feature = "std")]
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

use alloc::vec::Vec;

pub struct Budget<'a> {
    most: u64,
    spent: u64,
    is_cancelled: &'a mut dyn FnMut() -> bool,
    is_over: bool,
    #[cfg(feature = "std")]
    deadline: Option<Deadline>,
    /// About how many positions the other threads have looked at.
    #[cfg(feature = "std")]
    helped: std::sync::Arc<AtomicU64>,
}

impl<'a> Budget<'a> {
    pub fn new(most: u64, is_cancelled: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            most,
            spent: 0,
            is_cancelled,
            is_over: false,
            #[cfg(feature = "std")]
            deadline: None,
            #[cfg(feature = "std")]
            helped: std::sync::Arc::default(),
        }
    }

    #[cfg(feature = "std")]
    pub fn within(self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(Deadline::after), ..self }
    }

    /// Whether so large a share of the time has gone.
    #[cfg_attr(
        not(feature = "std"),
        expect(unused_variables, clippy::unused_self, reason = "there is no clock")
    )]
    pub fn has_used(&self, share: f32) -> bool {
        #[cfg(feature = "std")]
        if let Some(Deadline { start, end, .. }) = self.deadline {
            return start.elapsed().as_secs_f32() >= (end - start).as_secs_f32() * share;
        }
        false
    }

    pub fn spent(&self) -> u64 {
        #[cfg(feature = "std")]
        return self.spent + self.helped.load(Ordering::Relaxed);
        #[cfg(not(feature = "std"))]
        self.spent
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= self.most
    }

    /// Counts a position against the budget, and tells whether the search must stop.
    #[inline]
    pub fn spend(&mut self) -> bool {
        self.is_over |= self.is_spent();
        self.spent += u64::from(!self.is_over);
        self.is_interrupted()
    }

    /// Whether the search must stop; this costs nothing from the budget.
    #[inline]
    pub fn is_interrupted(&mut self) -> bool {
        #[cfg(feature = "std")]
        if let Some(deadline) = &mut self.deadline {
            self.is_over |= deadline.has_passed();
        }
        self.is_over = self.is_over || (self.is_cancelled)();
        self.is_over
    }

    /// Runs a search. A position that is past the limit on chains ends it, and so does one whose
    /// moves are still being listed when the time is up.
    #[cfg_attr(
        not(feature = "std"),
        expect(clippy::unnecessary_wraps, reason = "nothing can end it then")
    )]
    pub fn guard<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> Option<T> {
        #[cfg(feature = "std")]
        return piecewise_runtime::engine::until(
            self.deadline.as_ref().map(|time| time.end),
            || search(self),
        );
        #[cfg(not(feature = "std"))]
        Some(search(self))
    }

    /// Runs `lead`, and meanwhile `help` on a thread for each of `helpers`, until `lead` is done.
    #[cfg(feature = "std")]
    pub fn share<H: Send>(
        &mut self,
        helpers: Vec<H>,
        help: impl Fn(H, &mut Budget) + Sync,
        lead: impl FnOnce(&mut Self),
    ) {
        /// Ends the helpers however `lead` ends, or the scope would wait for ever.
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let (is_done, helped, end) = (
            &AtomicBool::new(false),
            &*self.helped.clone(),
            self.deadline.as_ref().map(|time| time.end),
        );
        std::thread::scope(|scope| {
            let _finish = Finish(is_done);
            for helper in helpers {
                let (help, mut calls) = (&help, 0_u64);
                let work = move || {
                    let mut is_cancelled = || {
                        calls += 1;
                        if calls % 1_024 == 0 {
                            helped.fetch_add(1_024, Ordering::Relaxed);
                        }
                        is_done.load(Ordering::Relaxed)
                    };
                    piecewise_runtime::engine::until(end, || {
                        help(helper, &mut Budget::new(u64::MAX, &mut is_cancelled));
                    });
                };
                // A thread that the system refuses only costs strength.
                _ = std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, work);
            }
            self.guard(lead);
        });
    }

    #[cfg(not(feature = "std"))]
    pub fn share<H>(
        &mut self,
        _: Vec<H>,
        _: impl Fn(H, &mut Budget),
        lead: impl FnOnce(&mut Self),
    ) {
        lead(self);
    }
}

/// Reads the clock about ten thousand times a second, however long a position takes.
#[cfg(feature = "std")]
struct Deadline {
    start: Instant,
    end: Instant,
    last_read: Instant,
    stride: u32,
    countdown: u32,
}

#[cfg(feature = "std")]
impl Deadline {
    fn after(time: Duration) -> Option<Self> {
        let now = Instant::now();
        Some(Self {
            start: now,
            end: now.checked_add(time)?,
            last_read: now,
            stride: 1,
            countdown: 1,
        })
    }

    #[inline]
    fn has_passed(&mut self) -> bool {
        self.countdown -= 1;
        if self.countdown > 0 {
            return false;
        }
        let now = Instant::now();
        let is_early = now - self.last_read < Duration::from_micros(50);
        self.stride = if is_early { (self.stride * 2).min(256) } else { self.stride.div_ceil(4) };
        (self.countdown, self.last_read) = (self.stride, now);
        now >= self.end
    }
}
