//! No file makes the reader of records panic.

#![no_main]

use piecewise::games::{Chess, Chess2, ConnectFour, EnglishDraughts};
use piecewise_tests::promises::records;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    records(&Chess::new(), bytes);
    records(&Chess2::new(), bytes);
    records(&ConnectFour::new(), bytes);
    records(&EnglishDraughts::new(), bytes);
});
