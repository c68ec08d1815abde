//! Both back ends do what each file in `quick/cases` expects, and generated code agrees with the
//! interpreter on it.

use piecewise_tests::{assert_agreement, cases, interpret, load};

macro_rules! case {
    ($test:ident, $game:ident, $path:tt) => {
        #[test]
        fn $test() {
            piecewise::piecewise!(include $path);
            let text = include_str!($path);
            assert!(!cases::run(&$game::new(), text).is_empty());
            assert!(!cases::run(&load(text), text).is_empty());
            assert_agreement(&$game::new(), &interpret(text), 6, 600);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
