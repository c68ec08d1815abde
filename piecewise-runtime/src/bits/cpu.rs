//! Chooses the CPU's instructions at run time.
//!
//! A kernel is generic over a [`Cpu`] token and runs inside [`Cpu::enter`]. Whatever is inlined
//! there is compiled with that CPU's features, so users get them with no compiler flags.

use super::Fan;

/// Proof that the CPU has some set of features.
pub trait Cpu: Copy {
    /// Runs `kernel` with the features enabled. Mark the closure `#[inline(always)]`.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// As [`enter`](Self::enter), in a function that is never inlined.
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// As [`enter`](Self::enter), with the widest vectors that the CPU has, for a loop over lanes.
    fn enter_lanes<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// The bit of `word` that has `rank` set bits below it.
    fn nth_bit(self, word: u64, rank: u32) -> u32;

    /// Where the pieces of `fan` can go by up to `MOST` steps over `empty` cells.
    fn flood<const MOST: u8>(self, fan: Fan, empty: u64) -> u64;
}

/// Any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(never)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline]
    fn enter_lanes<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn nth_bit(self, mut word: u64, rank: u32) -> u32 {
        for _ in 0..rank {
            word &= word.wrapping_sub(1);
        }
        word.trailing_zeros()
    }

    #[inline(always)]
    fn flood<const MOST: u8>(self, fan: Fan, empty: u64) -> u64 {
        fan.flood::<MOST>(empty)
    }
}

/// Evaluates `$body` with `$cpu` bound to the best token for this machine.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        'chosen: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some($cpu) = $crate::bits::x86::Avx2::detect() {
                break 'chosen $body;
            }
            let $cpu = $crate::bits::Portable;
            break 'chosen $body;
        }
    };
}
pub(crate) use with_cpu;

/// This machine's token, if it has a better one than [`Portable`].
#[inline]
pub fn fast_cpu() -> Option<impl Cpu> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return super::x86::Avx2::detect();
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    None::<Portable>
}

/// This machine as if it had neither AVX-512 nor a fast PDEP, for tests and benchmarks.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub fn modest_cpu() -> Option<impl Cpu> {
    super::x86::Avx2::detect().map(super::x86::Avx2::without_extras)
}

/// Only x86-64 has more than one path.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub fn modest_cpu() -> Option<impl Cpu> {
    None::<Portable>
}
