//! No typed move makes a game panic.

#![no_main]

use piecewise::games::{Chess, Chess2, ConnectFour, EnglishDraughts, TicTacToe};
use piecewise_tests::at;
use piecewise_tests::promises::typed_move;

libfuzzer_sys::fuzz_target!(|text: &str| {
    typed_move(&at(&Chess::new(), "r3k3/1P6/8/3pP3/8/N3N3/8/R3K2R w KQq d6"), text);
    typed_move(&Chess2::new(), text);
    typed_move(&ConnectFour::new(), text);
    typed_move(&at(&EnglishDraughts::new(), "W:WK2,30:B6,7,14,15,26"), text);
    typed_move(&TicTacToe::new(), text);
});
