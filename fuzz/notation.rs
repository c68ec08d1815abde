//! No string of notation makes the compiler panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| piecewise_tests::promises::notation(text));
