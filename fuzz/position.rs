//! No position makes a game panic, and one that is read can be written.

#![no_main]

use piecewise::games::{Chess, Chess2, ConnectFour, EnglishDraughts, MimicChess};
use piecewise_tests::promises::position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    position(&Chess::new(), text);
    position(&Chess2::new(), text);
    position(&ConnectFour::new(), text);
    position(&EnglishDraughts::new(), text);
    position(&MimicChess::new(), text);
});
