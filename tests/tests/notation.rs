//! Typed moves and positions: what is read, and what a refusal says.

use piecewise::games::{Checkers, ConnectFour, EnglishDraughts, TicTacToe};
use piecewise::{Cell, Game};
use piecewise_tests::{after, interpret};
use proptest::prelude::*;

fn assert_all_mean(state: &impl Game, label: &str, spellings: &[&str]) {
    for text in spellings {
        let chosen = state.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(state.format_move(&chosen), label, "{text}");
    }
}

fn assert_refusals(state: &impl Game, cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        assert_eq!(piecewise_tests::refusal(state, text), *reason, "{text}");
    }
}

#[test]
fn every_form_is_accepted_whatever_the_labels() {
    assert_all_mean(
        &TicTacToe::new(),
        "2 1",
        &["2 1", " 2,1 ", "(2, 1)", "2\u{a0}1", "b1", "B1", "b1 mark"],
    );
    assert_all_mean(&ConnectFour::new(), "3", &["3", "d", "D", "5 3", "d1"]);
    let step = [
        "5 2 4 3",
        "5,2 4,3",
        "5 2 - 4 3",
        "5 2-4 3",
        "5 2 -> 4 3",
        "c3-d4",
        "c3d4",
        "C3 D4",
        "c3–d4",
        "22-18",
    ];
    assert_all_mean(&Checkers::new(), "5 2 4 3", &step);
    assert_all_mean(
        &EnglishDraughts::new(),
        "11-15",
        &["11-15", "11x15", "11 15", "2 5 3 4", "f6-e5"],
    );
}

#[test]
fn x_is_a_file_on_a_wide_board() {
    let state = interpret(
        "game Wide { board { size: 3x26 labels: algebraic } players { player A player B }
         piece Man { move: diagonal any 1 if empty capture: diagonal any 2 if enemy } }",
    );
    assert_all_mean(&state.with_position("26/26/22M3 w").unwrap(), "w1x2", &["w1x2", "w1-x2"]);
    assert_all_mean(&state.with_position("26/22m3/21M4 w").unwrap(), "v1x3", &["v1x3", "v1xx3"]);
}

#[test]
fn a_refused_placement_says_why() {
    assert_refusals(
        &after(&TicTacToe::new(), &["1 1"]),
        &[
            ("1 1", "1 1 is already taken"),
            ("3 0", "3 0 is off the board; rows run from 0 to 2 and columns from 0 to 2"),
            ("-1 0", "-1 0 is off the board; rows run from 0 to 2 and columns from 0 to 2"),
            ("0 -1", "0 -1 is off the board; rows run from 0 to 2 and columns from 0 to 2"),
            ("d1", "d1 is off the board, which runs from a1 to c3"),
            ("1", "each cell needs two numbers, its row and then its column"),
            ("0 0 0 1", "O must place a piece; name one place for it"),
            ("", "no move was given"),
            ("\u{1b}[2J", "cannot read `\\u{1b}[2J` as a move"),
        ],
    );
    assert_refusals(
        &after(&ConnectFour::new(), &["0"; 6]),
        &[
            ("0", "column 0 is full"),
            ("7", "that column is off the board; columns run from 0 to 6"),
            ("2 1", "a piece dropped in column 1 lands on 5 1"),
        ],
    );
    assert_refusals(&"MMM/mm1/3 b".parse::<TicTacToe>().unwrap(), &[("2 2", "the game is over")]);
}

#[test]
fn a_refused_move_says_why() {
    assert_refusals(
        &Checkers::new(),
        &[
            ("4 1 3 2", "there is no piece on 4 1"),
            ("2 1 3 2", "the piece on 2 1 is Black's, and it is White's turn"),
            ("5 2 4 2", "4 2 is not a playable cell"),
            ("6 1 5 2", "the Man on 6 1 cannot move"),
            ("5 2 3 4", "the Man on 5 2 cannot go to 3 4; it can go to 4 1 or 4 3"),
            ("5 2", "say where the Man on 5 2 goes; it can go to 4 1 or 4 3"),
            ("5 2 4 3 3 4", "the move ends on 4 3"),
        ],
    );
    assert_refusals(
        &"8/8/5m2/8/3m4/2M3M1/8/8 w".parse::<Checkers>().unwrap(),
        &[
            ("5 6 4 7", "you must capture with the piece on 5 2"),
            ("5 2 4 1", "you must capture with the piece on 5 2; the Man on 5 2 can go to 3 4"),
            ("5 2 3 4", "the piece must go on from 3 4 to 1 6"),
        ],
    );
    assert_refusals(
        &"W:W30:B25,26,17,18".parse::<EnglishDraughts>().unwrap(),
        &[
            ("30x14", "`30x14` is ambiguous; it could be 30x21x14 or 30x23x14"),
            ("30-33", "there is no square 33; the squares are numbered 1 to 32"),
        ],
    );
}

#[test]
fn a_move_of_another_position_is_refused() {
    let start = TicTacToe::new();
    let centre = start.parse_move("1 1").unwrap();
    assert_eq!(
        start.play(centre).unwrap().play(centre).unwrap_err().to_string(),
        "1 1 is already taken"
    );
}

#[test]
fn positions_are_read_in_every_spelling() {
    let start = "1m1m1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1M1M1";
    assert_eq!(Checkers::new().position(), format!("{start} w - - 0 1"));
    let starred = start.replace('1', "*");
    for text in [
        start,
        &format!("  {start}   W "),
        &format!("{start} White - -"),
        &starred,
        "W:W21-32:B1-12.",
    ] {
        assert_eq!(text.parse(), Ok(Checkers::new()), "{text}");
    }
    assert_eq!("B:W21-32:B1-12".parse(), Ok(EnglishDraughts::new()));
    let named: TicTacToe = "3/1(Mark:O)1/3".parse().unwrap();
    assert_eq!(named.piece_at(Cell::new(1, 1)).unwrap().0.to_string(), "O");
    assert_eq!(named.piece_at(Cell::new(1, 200)), None);
}

#[test]
fn a_bad_position_says_why() {
    fn refusal(start: &impl Game, text: &str) -> String {
        start.with_position(text).err().expect(text).to_string()
    }
    for (text, reason) in [
        ("", "the position is empty"),
        ("3/3", "the board has 3 rows, but the position gives 2"),
        ("3/4/3", "row `4` has too many cells for 3 columns"),
        ("3/M1/3", "row `M1` has too few cells for 3 columns"),
        (
            "3/99999999999999999999999M/3",
            "row `99999999999999999999999M` has too many cells for 3 columns",
        ),
        ("3/1Q1/3", "`Q` is not a piece; this game has M (Mark)"),
        ("3/1*1/3", "`*` marks 1 1, which is a playable cell"),
        ("3/1(Mark:Z)1/3", "there is no player `Z`; this game has X and O"),
        ("3/3/3 q", "`q` is not a side to move; write `w` for X or `b` for O"),
        ("3/3/3 w KQ", "this game has no castling; write `-` for `KQ`"),
        (
            "3/3/3 w - - x",
            "the count of moves without progress must be a number up to 65535, not `x`",
        ),
        ("3/3/3 w - - 0 1 more", "unexpected `more` after the move number"),
        (
            "MMM/mm1/3 w",
            "X has 3 in a line, so the game ended on X's move and the side to move must be O",
        ),
    ] {
        assert_eq!(refusal(&TicTacToe::new(), text), reason);
    }
    assert_eq!(
        refusal(&ConnectFour::new(), "7/7/7/7/D6/7"),
        "a piece floats above the empty cell 5 0"
    );
    assert_eq!(
        refusal(&Checkers::new(), "M7/8/8/8/8/8/8/8"),
        "a Man stands on 0 0, which is not a playable cell"
    );
    assert_eq!(refusal(&EnglishDraughts::new(), "W:W1:B1"), "square 1 is given twice");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_typed_move_is_legal_or_refused(text in "[0-9a-hxKM ,@=é-]{0,9}") {
        let state: EnglishDraughts = "W:WK2,30:B6,7,14,15,26".parse().unwrap();
        match state.parse_move(&text) {
            Ok(chosen) => prop_assert!(state.legal_moves().contains(&chosen)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn a_position_round_trips_or_is_refused(text in "([Mm123*(:)é]{1,3}/){2}[Mm123]{1,3}( [wb3-]){0,3}|[WB](:[WBé]?[K0-9,-]{0,5}){0,3}") {
        if let Ok(state) = text.parse::<TicTacToe>() {
            prop_assert_eq!(state.position().parse(), Ok(state));
        }
        if let Ok(state) = text.parse::<Checkers>() {
            prop_assert_eq!(state.position().parse(), Ok(state));
        }
    }
}

#[test]
fn a_position_or_a_move_may_be_pasted_as_it_was_found() {
    let start = piecewise::games::Chess::new();
    let clean = "4k3/8/8/8/8/8/8/4K1NR w K - 0 1";
    for text in [
        "4k3/8/8/8/8/8/8/4K1NR,w,K,-,0,1",
        "4k3/8/8/8/8/8/8/4K1NR, W, K",
        " 4k3 / 8/8/8/8/8/8 /4K1NR\u{a0} w\r\n",
        "“4k3/8/8/8/8/8/8/4K1NR w K – 0 1”",
        "[FEN \"4k3/8/8/8/8/8/8/4K1NR w K - 0 1\"]",
    ] {
        assert_eq!(start.with_position(text).map(|state| state.position()), Ok(clean.into()));
    }
    assert_all_mean(&start, "g1f3", &["1. Nf3", "1...nf3", "♘f3", "G1, F3"]);
}
