//! Positions and moves as each game's players write them. The expected texts are those of
//! python-chess, Fairy-Stockfish and python-shogi.

use piecewise_compiler::{Compilation, Loaded};
use piecewise_quick_tests::{after, at, bundled_text, labels, load, refusal};
use piecewise_runtime::{Game, Notation};

fn game(stem: &str) -> Loaded {
    load(bundled_text(stem))
}

fn bad_position(start: &impl Game, text: &str) -> String {
    start.with_position(text).err().expect(text).to_string()
}

/// Asserts that each of `texts` is one move, which is written as the first two: in coordinates, and
/// in SAN.
fn assert_spelled(state: &impl Game, texts: &[&str]) {
    for text in texts {
        let chosen = state.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let written =
            [Notation::Coordinates, Notation::San].map(|it| state.format_move_in(it, &chosen));
        assert_eq!(written, texts[..2], "{text}");
    }
}

#[test]
fn the_starts_are_written_as_elsewhere() {
    let chess = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for (stem, rest) in [
        ("chess960", " w KQkq - 0 1"),
        ("crazyhouse", "[] w KQkq - 0 1"),
        ("three_check", " w KQkq - 3+3 0 1"),
        ("seirawan", "[HEhe] w KQBCDFGkqbcdfg - 0 1"),
        ("duck_chess", " w KQkq - 0 1"),
    ] {
        assert_eq!(game(stem).position(), format!("{chess}{rest}"));
    }
    assert_eq!(game("minishogi").position(), "rbsgk/4p/5/P4/KGSBR[] w - - 0 1");
    assert_eq!(game("minishogi").sfen().unwrap(), "rbsgk/4p/5/P4/KGSBR b - 1");
    assert_eq!(game("crazyhouse").sfen(), None);
}

#[test]
fn hands_are_read_in_every_form() {
    let start = game("crazyhouse");
    let rows = "4k3/1Q~6/8/8/8/8/8/4K3";
    for hands in
        ["[NPPq] b", "[qPNP] b - - 0 1", " [N2Pq] b", "/NPPq b", " b Pawn=2,0 Knight=1,0 Queen=0,1"]
    {
        assert_eq!(
            at(&start, &format!("{rows}{hands}")).position(),
            format!("{rows}[NPPq] b - - 0 1")
        );
    }
    for text in ["[]", "[-] w", "/ w - - 0 1", "/", ""] {
        for (open, close) in [("", ""), ("[FEN \"", "\"]")] {
            let state = at(&start, &format!("{open}{rows}{text}{close}"));
            assert_eq!(state.position(), format!("{rows}[] w - - 0 1"));
        }
    }
    assert_eq!(at(&start, &format!("{rows}[Q]")).position(), format!("{rows}[Q] w - - 0 1"));
    for (hands, reason) in [
        ("[K]", "White cannot have a King in hand"),
        ("[Q", "the hands must end in `]`, and have no spaces"),
        ("[99p]", "Black's hand holds at most 64 of Pawn"),
        ("[Q2]", "the hand `Q2` ends in a number, with no piece"),
    ] {
        assert_eq!(bad_position(&start, &format!("{rows}{hands} w")), reason);
    }
    let morris = at(&game("nine_mens_morris"), "7/7/7/7/7/7/7[MMMmmmm] w");
    assert!(morris.position().ends_with(" Man=3,4"));
}

#[test]
fn checks_are_those_still_needed_or_those_given() {
    let (start, rows) = (game("three_check"), "4k3/8/8/8/8/8/8/R3K3 w Q -");
    for rest in ["1+3 5 9", "5 9 +2+0", "5 9 checks=1,3"] {
        assert_eq!(at(&start, &format!("{rows} {rest}")).position(), format!("{rows} 1+3 5 9"));
    }
    assert_eq!(
        bad_position(&start, &format!("{rows} 0 1 +4+0")),
        "`checks` runs from 0 to 3, so it cannot be `+4+0`"
    );
    assert_eq!(
        bad_position(&start, &format!("{rows} 3+3 0 1 +0+0")),
        "`+0+0` gives a counter a second time"
    );
}

#[test]
fn the_arrays_have_their_usual_numbers() {
    let start = game("chess960");
    let arrays: Vec<&str> = include_str!("../../../data/chess960.txt").split_whitespace().collect();
    assert_eq!((arrays.len(), start.description().arrangements()), (960, 960));
    for (number, array) in (0..).zip(arrays) {
        let state = start.with_arrangement(number).unwrap();
        let black = array.to_lowercase();
        let position = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{array} w KQkq - 0 1");
        assert_eq!(state.position(), position);
        assert!(number % 16 > 0 || at(&start, &position) == state);
    }
}

#[test]
fn a_letter_is_the_outermost_rook_and_a_file_any() {
    let (start, rows) = (game("chess960"), "rr1k4/8/8/8/8/8/8/3KR3 w");
    for (given, written) in [("Eb", "Kb"), ("Kb", "Kb"), ("Ea", "Kq"), ("q", "q")] {
        let state = at(&start, &format!("{rows} {given}"));
        assert_eq!(state.position(), format!("{rows} {written} - 0 1"));
    }
    assert_eq!(
        bad_position(&start, &format!("{rows} Q")),
        "the castling right `Q` needs White's King on the first rank, and a Rook to its left"
    );
    let state = at(&start, "4k3/8/8/8/8/8/8/R4K1R w KQ");
    assert_spelled(&state, &["f1h1", "O-O"]);
    assert_spelled(&state, &["f1g1", "Kg1"]);
    let in_place = at(&start, "4k3/8/8/8/8/8/8/6KR w K");
    assert_spelled(&in_place, &["g1h1", "O-O"]);
    assert_eq!(refusal(&in_place, "pass"), "White cannot pass");
}

#[test]
fn a_drop_is_never_taken_for_a_pawns_move() {
    let state = at(&game("crazyhouse"), "8/1P6/7k/8/8/Q~7/4P3/4K3[QP] w");
    assert_spelled(&state, &["P@e4", "P@e4", "@e4", "p@e4", "1. P@e4", "e4 Pawn"]);
    assert_spelled(&state, &["e2e4", "e4"]);
    assert_spelled(&state, &["b7b8q", "b8=Q", "b8Q", "b8=Q~"]);
    assert_spelled(&state, &["Q@b8", "Q@b8"]);
    assert_spelled(&state, &["a3a4", "Qa4", "Q~a4"]);
    for (text, reason) in [
        ("d5", "no Pawn of White's can go to d5"),
        ("N@f3", "White has no Knight in hand"),
        ("K@f3", "a King is never in hand"),
        ("P@a8", "White cannot play a Pawn there"),
        ("Q@e2", "e2 is already taken"),
    ] {
        assert_eq!(refusal(&state, text), reason);
    }
}

#[test]
fn in_shogi_a_plus_is_a_promotion() {
    let state = after(&game("shogi"), &["c3c4", "3c3d"]);
    assert_spelled(&state, &["b2h8+", "Bxh8+", "8h2b+", "Bxh8=+B"]);
    assert_spelled(&state, &["b2h8", "Bxh8", "8h2b", "Bxh8="]);
    assert_eq!(refusal(&state, "a3a4+"), "that move cannot promote");
    assert_eq!(refusal(&state, "7g7z"), "7z is off the board");
    let state = after(&state, &["b2h8+", "g9h8"]);
    assert_spelled(&state, &["B@e5", "B@e5", "B*5e", "B*e5"]);
    assert_spelled(&at(&state, "k8/8P/9/9/9/9/9/9/4K4[] w"), &["i8i9+", "i9+", "i8i9"]);
    assert_eq!(
        refusal(&at(&state, "6Rsk/9/7G1/9/9/9/9/9/4K4[P] w"), "P@i8"),
        "Sente cannot play a Pawn there, where it would give checkmate"
    );
}

#[test]
fn sfen_calls_the_first_player_b() {
    let start = game("shogi");
    let rows = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL";
    let sfen = format!("{rows} w RGgsn5p 1");
    for text in
        [sfen.clone(), format!("sfen {rows} w GR5pnsg 120"), format!("{rows}[RGgsnppppp] b")]
    {
        let state = at(&start, &text);
        assert_eq!((state.sfen().unwrap(), state.count_moves()), (sfen.clone(), 207));
    }
    assert_eq!(at(&start, "position startpos moves 7g7f 3c3d"), at(&start, "moves c3c4 g7g6"));
    assert!(bad_position(&start, &format!("{rows} b")).starts_with("`b` is one player in FEN"));
    assert_eq!(
        bad_position(&game("chess"), "sfen 8/8 b - 1"),
        "Chess has no SFEN; give the position as FEN"
    );
}

#[test]
fn a_piece_enters_where_the_move_begins() {
    let state = at(&game("seirawan"), "4k3/8/8/8/8/8/8/1N2K2R[H] w KB - 0 1");
    assert_spelled(&state, &["b1c3", "Nc3"]);
    assert_spelled(&state, &["b1c3h", "Nc3/H", "b1c3/Hawk b1"]);
    assert_spelled(&state, &["e1g1", "O-O"]);
    assert_spelled(&state, &["e1g1h", "O-O/He1"]);
    assert_spelled(&state, &["h1e1h", "O-O/Hh1"]);
    assert_eq!(refusal(&state, "O-O/H"), "`O-O/H` is ambiguous; it could be e1g1h or h1e1h");
    assert_eq!(refusal(&state, "Nc3/E"), "White has no Elephant in hand");
    let moved = after(&state, &["Kd1", "Kd8"]);
    assert_eq!(moved.position(), "3k4/8/8/8/8/8/8/1N1K3R[H] w BH - 2 2");
    assert_eq!(refusal(&moved, "d1d2h"), "no Hawk can enter there behind that move");
}

#[test]
fn the_duck_is_a_star_and_goes_by_its_cell() {
    let state = at(&game("duck_chess"), "moves e4 d5 e5");
    assert_spelled(&state, &["d5a3", "@a3", "a3"]);
    let position = "rnbqkbnr/pppp1ppp/8/4p3/4P3/*7/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(after(&state, &["a3"]).position(), position);
    assert_eq!(at(&state, position), after(&state, &["a3"]));
}

#[test]
fn other_games_have_their_own_spellings() {
    assert_spelled(&at(&game("makruk"), "7k/8/8/P7/8/8/8/K7 w"), &["a5a6m", "a6=M", "a5a6"]);
    assert_spelled(&game("janggi"), &["e2e2", "Ke2", "pass"]);
    assert_spelled(&game("ataxx"), &["b7", "b7"]);
    assert_spelled(&game("glinski_chess"), &["k1k3", "k3"]);
    assert_spelled(&game("glinski_chess"), &["h1k2", "Nk2", "Nh1k2"]);
    assert_eq!(refusal(&game("glinski_chess"), "j1j2"), "j1 is off the board, which has no file j");
    assert_spelled(&at(&game("atomic"), "3qk3/8/8/8/8/8/8/3RK3 w"), &["d1d8", "Rxd8#"]);
    let mill = at(&game("nine_mens_morris"), "moves a1 b2 d1 d2 g1");
    assert_eq!(labels(&mill), ["xb2", "xd2"]);
    assert_spelled(&mill, &["xb2", "xb2", "b2"]);
    assert_eq!(refusal(&mill, "xa1"), "White must remove the piece on b2 or d2");
}

#[test]
fn a_rule_about_the_whole_position_is_not_blamed_on_the_piece() {
    assert_eq!(
        refusal(&at(&game("racing_kings"), "8/8/8/8/8/k7/8/5R1K w"), "f1f3"),
        "the Rook on f1 cannot go to f3 with the other pieces where they are; \
         it can go to f8, f7, f6, f5, f4, f2, b1, c1, d1, e1 or g1"
    );
    let ko = at(&game("go_9x9"), "moves a2 b2 b1 c1 e5 a1");
    assert!(
        refusal(&ko, "b1").starts_with("nothing can be placed on b1, which is in `ko`; choose")
    );
    assert_eq!(bad_position(&ko, "moves e5 e5"), "move 2, `e5`: e5 is already taken");
}

#[test]
fn the_notation_block_is_inherited_and_checked() {
    let variant = |lines: &str| format!("game G extends \"three_check.game\" {{ {lines} }}");
    assert!(load(&variant("counters { checks: 5 of 0..5 }")).position().ends_with(" 5+5 0 1"));
    let plain = load(&variant("notation { counter: none }"));
    assert!(plain.position().ends_with(" 0 1 checks=3,3"));
    assert_eq!(
        plain.description().facts.fingerprint,
        game("three_check").description().facts.fingerprint
    );
    for (line, message, help) in [
        ("counter: check", "there is no counter `check`", "did you mean `checks`?"),
        ("positions: sfem", "expected `sfen`, found `sfem`", "did you mean `sfen`?"),
        ("sgf: 1", "expected `go` or `hex`, found `1`", "write it like `sgf: go`"),
    ] {
        let compilation = Compilation::of_text("", &variant(&format!("notation {{ {line} }}")));
        let [fault] = compilation.diagnostics() else { panic!("{:?}", compilation.diagnostics()) };
        assert_eq!((fault.message.as_str(), fault.help.as_deref()), (message, Some(help)));
    }
}

#[test]
fn a_setup_is_never_sfen_and_has_no_hands() {
    for (rest, message) in [
        (" b - 1", Some("this is SFEN; a setup is FEN, whose first player is `w`")),
        ("[P] w", Some("the hands of a setup come from each piece's `in_hand`")),
        ("[] w - - 0 1", None),
    ] {
        let setup = format!("setup {{ position: \"rbsgk/4p/5/P4/KGSBR{rest}\" }}");
        let text = format!("game G extends \"minishogi.game\" {{ {setup} }}");
        let compilation = Compilation::of_text("", &text);
        assert_eq!(compilation.diagnostics().first().map(|it| it.message.as_str()), message);
    }
}
