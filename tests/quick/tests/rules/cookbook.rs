//! Each recipe in the cookbook does what its heading says.

use piecewise_quick_tests::{at, load, match_outcome, played, targets};
use piecewise_runtime::Game;

const PAGE: &str = include_str!("../../../../docs/cookbook.md");

/// What is so after some moves.
enum Then {
    /// The piece on a cell can go to just these.
    Goes(&'static str, &'static str),
    /// The FEN begins so.
    Stands(&'static str),
    Ends(&'static str),
}

use Then::{Ends, Goes, Stands};

/// The game, a position or else its start, and the moves from there.
const TRIALS: &[(&str, &str, &str, Then)] = &[
    ("IronKnights", "4k3/8/8/2n1p3/3P4/8/8/4K3 w", "", Goes("d4", "d5 e5")),
    ("Ambush", "7k/8/8/8/8/1p6/PP6/Qb2K3 w", "", Goes("a1", "b3")),
    ("Archers", "7k/8/8/8/8/2r5/7P/B3K3 w", "a1a1", Stands("7k/8/8/8/8/8/7P/B3K3 b")),
    ("Homebodies", "7k/8/8/8/8/8/1P6/QK6 w", "", Goes("a1", "a2 a3 a4")),
    ("HighGround", "7k/8/8/3P4/2PNP3/8/8/K7 w", "", Goes("d4", "b3 b5 c2 c6 d1 d2 d3 e2 e6 f3 f5")),
    ("Apprentices", "7k/8/8/8/8/8/P7/RN2K3 w", "", Goes("a1", "b3 c2")),
    ("Turncoats", "", "e4 d5 exd5 a6 P@e6", Stands("rnbqkbnr/1pp1pppp/p3P3/3P4/")),
    ("Greed", "", "e4 d5", Goes("e4", "d5")),
    ("Kamikaze", "", "e4 d5 exd5", Stands("rnbqkbnr/ppp1pppp/8/8/8/8/PPPP1PPP/")),
    ("Spurs", "", "Nf3 e5 Nxe5", Stands("rnbqkbnr/pppp1ppp/8/4Q3/")),
    ("Twice", "", "e4 d4 e5", Stands("rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR b")),
    ("Patience", "", "pass", Stands("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b")),
    ("Footprints", "7k/8/8/8/p7/b7/1P6/QK6 b", "Bb4", Goes("a1", "a2 a4")),
    ("Touchdown", "7k/K7/8/8/8/8/8/8 w", "Ka8", Ends("White wins")),
    ("FirstToThree", "", "e4 d5 exd5 c6 dxc6 a6 cxb7", Ends("White wins")),
    ("NoEscape", "7k/8/5K2/6Q1/8/8/8/8 w", "Qg6", Ends("White wins")),
    ("Lake", "", "", Goes("e2", "e3")),
    ("BigConnectFour", "", "8 7 8 7 8 7 8", Ends("Red wins")),
];

#[test]
fn every_recipe_works() {
    let mut tried = 0;
    for text in PAGE.split("```game\n").skip(1).filter_map(|block| block.split("```").next()) {
        let (name, start) = (text.split(' ').nth(1).unwrap(), load(text));
        assert!(TRIALS.iter().any(|trial| trial.0 == name), "{name} has no trial");
        for (_, position, moves, then) in TRIALS.iter().filter(|trial| trial.0 == name) {
            let game = played(
                &if position.is_empty() { start.clone() } else { at(&start, position) },
                moves,
            );
            match *then {
                Goes(origin, cells) => assert_eq!(targets(game.state(), origin), cells, "{name}"),
                Stands(fen) => assert!(
                    game.state().position().starts_with(fen),
                    "{name}: {}",
                    game.state().position()
                ),
                Ends(outcome) => assert_eq!(match_outcome(&game), outcome, "{name}"),
            }
            tried += 1;
        }
    }
    assert_eq!(tried, TRIALS.len());
}
