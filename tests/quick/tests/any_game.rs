//! Hiding a state's type changes nothing that the computer does.

use piecewise_app::AnyGame;
use piecewise_computer::Computer;
use piecewise_quick_tests::bundled;
use piecewise_runtime::{Game, Match};

#[test]
fn every_way_to_search_chooses_the_same_move() {
    // Monte Carlo, alpha-beta with captures, and a sealed choice.
    for name in ["tictactoe", "checkers", "chess2"] {
        let start = bundled(name);
        let (mut plain, mut hidden) = (Match::new(start.clone()), Match::new(AnyGame::new(start)));
        for seed in 0..5 {
            let computer = Computer::with_nodes(100).seed(seed);
            let chosen = computer.choose(&plain).unwrap();
            let details = plain.state().move_details(&chosen);
            assert_eq!(AnyGame::choose(&computer, &hidden).as_ref(), Some(&details), "{name}");
            assert_eq!(computer.choose(&hidden).as_ref(), Some(&details), "{name}");
            plain.play(chosen).unwrap();
            hidden.play(details).unwrap();
        }
    }
}
