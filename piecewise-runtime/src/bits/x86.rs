//! The token for x86-64 CPUs since about 2013, and the few things that take intrinsics.

#![expect(unsafe_code, reason = "calling code compiled for features that were detected")]

use core::arch::x86_64::{self as x86, __cpuid, __cpuid_count, _pdep_u64, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering};

use super::{Cpu, Fan, Portable};

const IS_KNOWN: u8 = 1;
const AVX2: u8 = 2;
const FAST_PDEP: u8 = 4;
const AVX512: u8 = 8;

/// A CPU with POPCNT, LZCNT, BMI1, BMI2 and AVX2, and flags for what else it has. Only `detect`
/// makes one. The flags are tested at run time, since a token for each would multiply the code.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(u8);

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        static FOUND: AtomicU8 = AtomicU8::new(0);
        let mut found = FOUND.load(Ordering::Relaxed);
        if found == 0 {
            found = IS_KNOWN | features();
            FOUND.store(found, Ordering::Relaxed);
        }
        (found & AVX2 != 0).then_some(Self(found))
    }

    pub fn without_extras(self) -> Self {
        Self(self.0 & AVX2)
    }
}

#[cold]
fn features() -> u8 {
    let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    // Miri cannot run CPUID, and an enclave may not. Bit 27 is OSXSAVE.
    if cfg!(any(miri, target_env = "sgx")) || __cpuid(0).eax < 7 || !has(__cpuid(1).ecx, &[27]) {
        return 0;
    }
    // SAFETY: OSXSAVE says that XGETBV is enabled.
    let saved_registers = unsafe { _xgetbv(0) } as u32;
    let (basic, extended) = (__cpuid(1), __cpuid_count(7, 0));
    // SSE3, SSSE3, SSE4.1, SSE4.2, POPCNT and AVX; LZCNT; BMI1, AVX2 and BMI2.
    let has_avx2 = has(saved_registers, &[1, 2])
        && has(basic.ecx, &[0, 9, 19, 20, 23, 28])
        && has(__cpuid(0x8000_0001).ecx, &[5])
        && has(extended.ebx, &[3, 5, 8]);
    // FMA and F16C, which AVX-512 implies; F, DQ, BW and VL; VPOPCNTDQ.
    let has_avx512 = has(saved_registers, &[5, 6, 7])
        && has(basic.ecx, &[12, 29])
        && has(extended.ebx, &[16, 17, 30, 31])
        && has(extended.ecx, &[14]);
    let has_fast_pdep = !has_slow_pdep(__cpuid(0).ebx.to_le_bytes(), basic.eax);
    let flags = [(has_avx2, AVX2), (has_avx512, AVX512), (has_fast_pdep, FAST_PDEP)];
    flags.into_iter().filter(|&(is_present, _)| is_present).map(|(_, flag)| flag).sum()
}

/// AMD's CPUs before Zen 3, and Hygon's, run PDEP in microcode.
fn has_slow_pdep(vendor: [u8; 4], signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { with_avx2(kernel) }
    }

    #[inline(always)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { with_avx2(kernel) }
    }

    #[inline(always)]
    fn enter_lanes<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(
            enable = "popcnt,lzcnt,bmi1,bmi2,avx512f,avx512dq,avx512bw,avx512vl,avx512vpopcntdq"
        )]
        fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        if self.0 & AVX512 == 0 {
            return self.enter(kernel);
        }
        // SAFETY: the flag is set only if `detect` found these features.
        unsafe { with_avx512(kernel) }
    }

    #[inline(always)]
    fn nth_bit(self, word: u64, rank: u32) -> u32 {
        if self.0 & FAST_PDEP == 0 {
            core::hint::cold_path();
            return Portable.nth_bit(word, rank);
        }
        // SAFETY: `self` exists only if `detect` found BMI2.
        unsafe { _pdep_u64(1_u64.wrapping_shl(rank), word) }.trailing_zeros()
    }

    #[inline(always)]
    fn flood<const MOST: u8>(self, fan: Fan, empty: u64) -> u64 {
        // SAFETY: `self` exists only if `detect` found AVX2.
        unsafe { flood_in_vectors::<MOST>(fan, empty) }
    }
}

/// [`Fan::flood`] with a line in each lane. LLVM does not find this by itself.
#[inline]
#[target_feature(enable = "avx2")]
fn flood_in_vectors<const MOST: u8>(fan: Fan, empty: u64) -> u64 {
    let vector = |lanes: [u64; 4]| {
        let [a, b, c, d] = lanes.map(u64::cast_signed);
        x86::_mm256_setr_epi64x(a, b, c, d)
    };
    macro_rules! flood {
        ($shift:path, $onto:expr) => {{
            let (mut from, mut by, onto) = (vector(fan.from), vector(fan.by), vector($onto));
            let mut open = x86::_mm256_and_si256(vector([empty; 4]), onto);
            for _ in 0..MOST.ilog2() {
                from = x86::_mm256_or_si256(from, x86::_mm256_and_si256(open, $shift(from, by)));
                open = x86::_mm256_and_si256(open, $shift(open, by));
                by = x86::_mm256_add_epi64(by, by);
            }
            x86::_mm256_and_si256($shift(from, vector(fan.by)), onto)
        }};
    }
    let up = flood!(x86::_mm256_sllv_epi64, fan.onto[0]);
    let four = x86::_mm256_or_si256(up, flood!(x86::_mm256_srlv_epi64, fan.onto[1]));
    let two = x86::_mm_or_si128(
        x86::_mm256_castsi256_si128(four),
        x86::_mm256_extracti128_si256::<1>(four),
    );
    x86::_mm_cvtsi128_si64(x86::_mm_or_si128(two, x86::_mm_unpackhi_epi64(two, two)))
        .cast_unsigned()
}

/// A bit for each of up to sixteen words that is not zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn occupied_words<const N: usize>(words: &[u64; N]) -> u32 {
    let word = |index: usize| words.get(index).map_or(0, |word| word.cast_signed());
    // SAFETY: this file is compiled only for targets that have SSE2.
    unsafe {
        // Packing saturates, so a word that is not zero ends as a byte that is not.
        let pair = |first: usize| x86::_mm_set_epi64x(word(first + 1), word(first));
        let four = |first: usize| x86::_mm_packs_epi32(pair(first), pair(first + 2));
        let (low, high) =
            (x86::_mm_packs_epi32(four(0), four(4)), x86::_mm_packs_epi32(four(8), four(12)));
        let zeros = x86::_mm_cmpeq_epi8(x86::_mm_packs_epi16(low, high), x86::_mm_setzero_si128());
        !x86::_mm_movemask_epi8(zeros).cast_unsigned() & ((1 << N) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playouts::Rng;

    #[test]
    fn detection_agrees_with_the_standard_library() {
        let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
        let has_avx512 =
            is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vpopcntdq");
        assert_eq!((features() & AVX2 != 0, features() & AVX512 != 0), (has_avx2, has_avx512));
    }

    #[test]
    fn floods_in_vectors_agree_with_plain_ones() {
        let (Some(cpu), mut rng) = (Avx2::detect(), Rng::new(1)) else { return };
        for _ in 0..1000 {
            let by = [(); 4].map(|()| rng.below(64).into());
            let [from, up, down] = [(); 3].map(|()| [(); 4].map(|()| rng.word()));
            let (fan, empty) = (
                Fan { from: from.map(|bits| bits & rng.word() & rng.word()), by, onto: [up, down] },
                rng.word(),
            );
            assert_eq!(cpu.flood::<1>(fan, empty), Portable.flood::<1>(fan, empty));
            assert_eq!(cpu.flood::<8>(fan, empty), Portable.flood::<8>(fan, empty));
            assert_eq!(cpu.flood::<32>(fan, empty), Portable.flood::<32>(fan, empty));
        }
    }

    #[test]
    fn any_one_bit_marks_its_word_as_occupied() {
        assert_eq!(occupied_words(&[0; 11]), 0);
        for bit in 0..11 * 64 {
            let mut words = [0; 11];
            words[bit / 64] = 1 << (bit % 64);
            assert_eq!(occupied_words(&words), 1 << (bit / 64), "bit {bit}");
        }
    }

    #[test]
    fn pdep_is_slow_on_zen_2_and_not_on_zen_3_or_haswell() {
        assert!(has_slow_pdep(*b"Auth", 0x0087_0f10));
        assert!(!has_slow_pdep(*b"Auth", 0x00a2_0f10));
        assert!(!has_slow_pdep(*b"Genu", 0x0003_06c3));
    }
}
