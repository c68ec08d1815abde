//! Generated code agrees with the interpreter and the machine on games that nobody designed.

#![allow(deprecated, reason = "random rules draw warnings")]

use std::fmt::Debug;

use piecewise::Game;
use piecewise_tests::{assert_agreement, assert_same_on_the_machine, interpret, random_match};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Every state of a random game, and every move of each.
fn assert_serde_round_trips<G>(start: &G)
where
    G: Game<Move: Serialize + DeserializeOwned> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    for state in random_match(start, 0, 30).states() {
        let written = (state.clone(), state.legal_moves().to_vec());
        let text = serde_json::to_string(&written).unwrap();
        assert_eq!(serde_json::from_str::<(G, Vec<G::Move>)>(&text).unwrap(), written);
    }
}

macro_rules! game {
    ($test:ident, $game:ident, $path:tt) => {
        #[test]
        fn $test() {
            piecewise::piecewise!(include $path);
            assert_agreement(&$game::new(), &interpret(include_str!($path)), 2, 3000);
            assert_same_on_the_machine(&$game::new(), include_str!($path));
            assert_serde_round_trips(&$game::new());
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/made.rs"));
include!(concat!(env!("OUT_DIR"), "/fairy.rs"));
include!(concat!(env!("OUT_DIR"), "/scripted.rs"));
include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
