//! Chess with unusual lines agrees with the interpreter, where checks and pins are many.

#![allow(deprecated, reason = "machine-made rules draw warnings")]

use piecewise::{Game, perft};
use piecewise_tests::{assert_agreement, assert_same_on_the_machine, interpret};

/// Open positions, with every kind of piece near the kings.
const POSITIONS: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P3ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "1r2q1b1/2n1p2P/2pk2n1/1P6/2N2p2/1B1KP1N1/p5R1/3Q4 w - - 0 1",
];

macro_rules! game {
    ($test:ident, $game:ident, $path:tt) => {
        #[test]
        fn $test() {
            piecewise::piecewise!(include $path);
            let oracle = interpret(include_str!($path));
            assert_agreement(&$game::new(), &oracle, 1, 2000);
            assert_same_on_the_machine(&$game::new(), include_str!($path));
            // The unusual line may make a position one that cannot occur.
            for theirs in POSITIONS.iter().flat_map(|fen| oracle.with_position(fen)) {
                let ours: $game = theirs.position().parse().unwrap();
                assert_eq!(perft(&ours, 2), perft(&theirs, 2), "{ours}");
                assert_agreement(&ours, &theirs, 2, 2000);
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/variant.rs"));
include!(concat!(env!("OUT_DIR"), "/mixture.rs"));
