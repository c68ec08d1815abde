//! Generated code agrees with the interpreter on games that nobody designed.

#![allow(deprecated, reason = "random rules draw warnings")]

use piecewise_tests::{assert_agreement, interpret};

macro_rules! game {
    ($test:ident, $game:ident, $path:tt) => {
        #[test]
        fn $test() {
            piecewise::piecewise!(include $path);
            assert_agreement(&$game::new(), &interpret(include_str!($path)), 2, 3000);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/made.rs"));
include!(concat!(env!("OUT_DIR"), "/fairy.rs"));
include!(concat!(env!("OUT_DIR"), "/scripted.rs"));
