//! Othello's transcripts, which are cells and nothing else.

use piecewise_quick_tests::match_outcome;
use piecewise_runtime::Game;

use crate::{finals, loaded, movetext, only, warned_lines};

/// After f5 d6 c3 d3 c4, the opening that players call the Tiger.
const TIGER: &str = "8/8/2Dd4/2DDD3/3dDD2/3d4/8/8 b";
/// Black has no move after c1, so White moves twice.
const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";

#[test]
fn they_are_read_in_any_case_and_spacing() {
    let start = loaded("othello");
    for text in
        ["f5d6c3d3c4", "F5D6C3D3C4\r\n", "f5 d6 c3 d3 c4", "f5d6\nc3d3c4", "f5d6c3d3c4 33-31"]
    {
        assert_eq!(finals(&start, text), [TIGER], "{text}");
    }
    let shortest = only(&start, "e6f4e3f6g5d6e7f5c5");
    assert_eq!(match_outcome(shortest.as_match()), "Black wins");
}

#[test]
fn a_forced_pass_may_be_left_out() {
    let start = loaded("othello");
    for text in
        [WITH_A_PASS, "d3c3b3b2f5a3a1c1PAe3", "d3c3b3b2f5a3a1c1--e3", "d3 c3 b3 b2 f5 a3 a1 c1 e3"]
    {
        let saved = movetext(&only(&start, text).to_pgn());
        assert_eq!(saved, "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3 *");
    }
}

#[test]
fn each_line_is_a_game_and_a_bad_one_costs_only_itself() {
    let start = loaded("othello");
    let games = finals(&start, "Openings\nf5d6\nf5d6a1d3\nf5d6c3d3c\nf5d6c3d3c4\n");
    assert_eq!((games.len(), games[3].as_str()), (4, TIGER), "{games:?}");
    assert!(games[1].starts_with("line 3: Black's move 2 (ply 3), `a1`: nothing can be placed"));
    assert!(games[2].starts_with("line 4: Black's move 3 (ply 5), `c`: "));
}

#[test]
fn a_line_that_could_be_either_is_noted() {
    let start = loaded("gomoku");
    let first =
        piecewise_records::Record::read(&start, &b"a1b2\nc3d4"[..]).next().unwrap().unwrap();
    assert_eq!((first.as_match().state().count_moves(), warned_lines(&first)), (223, vec![2]));
}
