//! Chooses the CPU's instructions at run time.
//!
//! A kernel is generic over a [`Cpu`] token and runs inside [`Cpu::enter`]. Whatever is inlined
//! there is compiled with that CPU's features, so users get them with no compiler flags.

/// Proof that the CPU has some set of features.
pub trait Cpu: Copy {
    /// Runs `kernel` with the features enabled. Mark the closure `#[inline(always)]`.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// The bit of `word` that has `rank` set bits below it.
    fn nth_bit(self, word: u64, rank: u32) -> u32;
}

/// Any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn nth_bit(self, mut word: u64, rank: u32) -> u32 {
        for _ in 0..rank {
            word &= word.wrapping_sub(1);
        }
        word.trailing_zeros()
    }
}

/// Evaluates `$body` with `$cpu` bound to the best token for this machine.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::native::cpu::Bmi2::detect() {
                break 'chosen $body;
            }
            let $cpu = $crate::native::Portable;
            break 'chosen $body;
        }
    };
}
pub(super) use with_cpu;

#[cfg(target_arch = "x86_64")]
pub(super) use x86::Bmi2;

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "calling code compiled for features that were detected")]
mod x86 {
    use core::arch::x86_64::{__cpuid, __cpuid_count, _pdep_u64};
    use core::sync::atomic::{AtomicU8, Ordering};

    use super::Cpu;

    /// An x86-64 CPU with POPCNT, LZCNT, BMI1 and a fast BMI2. Only `detect` makes one.
    #[derive(Clone, Copy, Debug)]
    pub struct Bmi2(());

    impl Bmi2 {
        #[inline]
        pub fn detect() -> Option<Self> {
            const UNKNOWN: u8 = 2;
            static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);
            let mut found = FOUND.load(Ordering::Relaxed);
            if found == UNKNOWN {
                found = u8::from(has_features() && !has_slow_bmi2());
                FOUND.store(found, Ordering::Relaxed);
            }
            (found == 1).then_some(Self(()))
        }
    }

    #[cold]
    fn has_features() -> bool {
        // Miri cannot run CPUID, and an enclave may not.
        if cfg!(any(miri, target_env = "sgx")) || __cpuid(0).eax < 7 {
            return false;
        }
        let has = |register: u32, bit: u32| register >> bit & 1 == 1;
        let extended = __cpuid_count(7, 0).ebx;
        let (popcnt, lzcnt) = (has(__cpuid(1).ecx, 23), has(__cpuid(0x8000_0001).ecx, 5));
        popcnt && lzcnt && has(extended, 3) && has(extended, 8)
    }

    /// AMD's CPUs before Zen 3, and Hygon's, run PDEP and PEXT in microcode.
    #[cold]
    fn has_slow_bmi2() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    impl Cpu for Bmi2 {
        #[inline(always)]
        fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
            #[inline]
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2")]
            fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            // SAFETY: `self` exists only if `detect` found these features.
            unsafe { with_features(kernel) }
        }

        #[inline(always)]
        fn nth_bit(self, word: u64, rank: u32) -> u32 {
            // SAFETY: `self` exists only if `detect` found BMI2.
            unsafe { _pdep_u64(1_u64.wrapping_shl(rank), word) }.trailing_zeros()
        }
    }

    #[test]
    fn detection_agrees_with_the_standard_library() {
        let expected = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        assert_eq!(has_features(), expected);
    }
}
