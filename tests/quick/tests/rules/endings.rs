//! The endings of the bundled games that no count of moves reaches, on the machine and in the reference.

use piecewise_quick_tests::{at, bundled_text, interpret, load, match_outcome, played};
use piecewise_runtime::{Game, Match};

/// A row is a game, a position, some moves, and the outcome that the last of them brings.
pub const ENDINGS: &[(&str, &str, &str, &str)] = &[
    // Perpetual check loses, whichever move repeats the position; any other repetition is a draw.
    (
        "xiangqi",
        "4k4/9/9/9/9/9/9/9/R8/3K5 w",
        "a2a10 e10e9 a10a9 e9e10 a9a10 e10e9 a10a9 e9e10 a9a10",
        "Black wins",
    ),
    ("xiangqi", "start", "b1c3 b10c8 c3b1 c8b10 b1c3 b10c8 c3b1 c8b10", "draw"),
    ("xiangqi", "3k5/9/R8/9/9/9/9/9/9/4K4 w", "a8a9", "Red wins"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e1e2", "draw"),
    (
        "minishogi",
        "k4/5/1R3/5/4K[] w",
        "b3a3 a5b5 a3b3 b5a5 b3a3 a5b5 a3b3 b5a5 b3a3 a5b5 a3b3 b5a5",
        "Gote wins",
    ),
    ("shogi", "start", "h2g2 b8c8 g2h2 c8b8 h2g2 b8c8 g2h2 c8b8 h2g2 b8c8 g2h2 c8b8", "draw"),
    ("janggi", "start", "e2e2 e9e9", "draw"),
    ("janggi", "4k4/9/9/9/9/9/9/9/R8/3K5 w", "d1e1 e10e10", "draw"),
    ("makruk", "k7/8/8/8/8/8/8/3RR2K w - - 15 40", "d1d2", "draw"),
    ("three_check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "a1a8", "White wins"),
    ("three_check", "4k3/8/8/8/8/8/4p3/4K3 w - - 3+3 0 1", "e1e2", "draw"),
    ("atomic", "4k3/3p4/8/8/8/8/8/3RK3 w - - 0 1", "d1d7", "White wins"),
    ("atomic", "7k/8/8/8/3p4/8/8/3R3K w - - 0 1", "d1d4", "draw"),
    ("horde", "4k3/4P3/8/8/8/8/8/8 b - - 0 1", "e8e7", "Black wins"),
    ("racing_kings", "8/6K1/8/k7/8/8/8/8 w - - 0 1", "g7g8", "White wins"),
    ("racing_kings", "8/k5K1/8/8/8/8/8/8 w - - 0 1", "g7g8 a7a8", "draw"),
    ("racing_kings", "8/k5K1/8/8/8/8/8/8 w - - 0 1", "g7g8 a7a6", "White wins"),
    ("racing_kings", "8/k5K1/8/8/8/8/8/8 b - - 0 1", "a7a8", "Black wins"),
    ("crazyhouse", "6k1/5ppp/8/8/8/8/8/4K3[R] w - - 0 1", "R@a8", "White wins"),
    ("cylinder_chess", "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "e1e2", "draw"),
    ("turkish_draughts", "8/7m/8/8/3m4/3M4/8/8 w", "d3d5", "draw"),
    // With a komi of 7.5, Black needs 45 of the 81 points.
    ("go_9x9", "4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3", "pass pass", "Black wins"),
    ("go_9x9", "3Sss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3/4Ss3", "pass pass", "White wins"),
    ("go", "start", "pass pass", "White wins"),
    (
        "four_player_teams",
        "***3(King:Yellow)4***/***8***/***8***/14/14/14/4R8(King:Green)/k13/14/14/14/***8***/***8***/***4K3*** w",
        "e8n8",
        "Red wins",
    ),
    ("clobber", "5/5/5/5/5/Pp3 w", "a1b1", "White wins"),
    ("ataxx", "S6/7/7/7/7/7/6s w - - 99 70", "a7a5", "draw"),
    ("brazilian_draughts", "1k1k4/8/8/8/8/6M1/8/2K5 w - - 39 60", "c1b2", "draw"),
    ("brazilian_draughts", "1k1k4/8/8/8/8/8/8/2K5 w - - 9 60", "c1b2", "draw"),
    ("russian_draughts", "1k1k4/8/8/8/8/6M1/8/2K5 w - - 29 60", "c1b2", "draw"),
    ("turkish_draughts", "kk6/8/8/8/8/8/8/7K w - - 99 90", "h1h2", "draw"),
    (
        "nine_mens_morris",
        "m**m**m/*1*1*1*/**3**/3*3/**3**/*M*1*1*/M**M**1 w - - 99 70 Man=0,0",
        "b2d2",
        "draw",
    ),
    ("xiangqi", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 119 90", "a2a3", "draw"),
    ("janggi", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 199 120", "a2a3", "draw"),
    (
        "janggi",
        "5k3/9/9/9/9/9/9/9/R8/3K5 w",
        "a2a10 f10f9 a10a9 f9f10 a9a10 f10f9 a10a9 f9f10 a9a10",
        "Red wins",
    ),
    // A pass is allowed in check, if the generals face each other.
    ("janggi", "4k4/9/9/9/9/9/9/9/4K3r/9 w", "e2e2", "draw"),
    (
        "shogi",
        "k8/9/1R7/9/9/9/9/9/8K[] w",
        "b7a7 a9b9 a7b7 b9a9 b7a7 a9b9 a7b7 b9a9 b7a7 a9b9 a7b7 b9a9",
        "Gote wins",
    ),
    ("makruk", "k7/8/8/8/8/8/8/4R2K w - - 31 40", "e1e2", "draw"),
    ("makruk", "k7/8/8/8/8/8/8/3SS2K w - - 43 40", "e1e2", "draw"),
    ("makruk", "k7/8/8/8/8/8/8/3NN2K w - - 63 40", "e1f3", "draw"),
    ("makruk", "k7/8/8/8/8/8/8/4S2K w - - 87 60", "e1e2", "draw"),
    ("makruk", "km6/8/8/8/8/8/8/4R2K w - - 127 90", "e1e2", "draw"),
    ("duck_chess", "4k3/8/8/8/8/8/4R3/4K2* w - - 0 1", "e2e8 a1", "White wins"),
    // A player with no move wins.
    ("duck_chess", "kb6/p1p5/P1P5/8/8/8/8/K6* w - - 0 1", "a1a2 b7", "Black wins"),
    (
        "glinski_chess",
        "6*****/6k****/8***/9**/10*/11/*10/**9/***8/****2n4/*****1K4 w",
        "g1g2",
        "draw",
    ),
    ("hex", "sSSS7/1s9/2s8/3s7/4s6/5s5/6s4/7s3/8s2/9s1/11 b", "k1", "Blue wins"),
    ("lines_of_action", "c6c/8/8/8/8/8/2C5/C7 w", "a1b1", "Black wins"),
    // A capture can join the other side's pieces.
    ("lines_of_action", "cc6/8/8/7C/8/8/8/C1c5 w", "a1c1", "White wins"),
    ("pentago", "6/6/6/6/6/MMMM2 w", "e1 b5cw", "White wins"),
    ("pentago", "mmm3/3m2/3m2/6/6/6 w", "a1 e5cw", "Black wins"),
    ("pentago", "mmm3/3m2/3m2/6/6/MMMM2 w", "e1 e5cw", "draw"),
    ("ataxx", "7/7/7/7/7/s6/2S4 w", "b1", "Red wins"),
];

pub fn begin<G: Game>(start: &G, position: &str) -> G {
    if position == "start" { start.clone() } else { at(start, position) }
}

fn assert_endings<G: Game>(open: impl Fn(&str) -> G) {
    let ending = |&(stem, position, moves, _): &(&str, &str, &str, &str)| {
        let first = begin(&open(bundled_text(stem)), position);
        let earlier = moves.rsplit_once(' ').map_or("", |(earlier, _)| earlier);
        [earlier, moves].map(|moves| match_outcome(&played(&first, moves)))
    };
    let wrong = ENDINGS.iter().map(|row| (row, ending(row)));
    let wrong: Vec<_> = wrong.filter(|(row, found)| *found != ["open", row.3]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn games_end_as_their_rules_say() {
    assert_endings(interpret);
    assert_endings(load);
}

#[test]
fn a_match_of_go_refuses_to_bring_a_board_back() {
    let start = load("game Tiny extends \"go.game\" { board { size: 2x2 } }");
    // Each side in turn fills three points and loses them. The last stone would be the first again.
    let game = played(&start, "a1 b2 b1 a2 a1 b1");
    let again = game.state().parse_move("a1").unwrap();
    assert_eq!(game.state().legal_moves().len(), 2);
    assert_eq!(game.legal_moves(), [game.state().parse_move("pass").unwrap()]);
    assert!(game.clone().play(again.clone()).unwrap_err().to_string().contains("earlier"));
    assert!(Match::new(game.state().clone()).play(again).is_ok());
}

#[test]
fn a_score_is_the_area_and_the_komi() {
    let walls = at(&load(bundled_text("go_9x9")), &["3S1s3"; 9].join("/"));
    // The file between the walls is nobody's.
    assert_eq!([0, 1].map(|player| walls.score(player)), [Some(36.0), Some(43.5)]);
}

#[test]
fn the_arrays_of_chess960_have_their_usual_numbers() {
    let start = load(bundled_text("chess960"));
    assert_eq!(start.description().arrangements(), 960);
    for (number, array) in [(0, "bbqnnrkr"), (518, "rnbqkbnr"), (959, "rkrnnqbb")] {
        assert!(start.with_arrangement(number).unwrap().position().starts_with(array));
    }
}
