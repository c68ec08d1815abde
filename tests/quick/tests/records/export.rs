//! What is written: all that was read, in the export form of PGN.

use piecewise_quick_tests::{at, bundled, played};
use piecewise_records::Record;
use piecewise_runtime::Match;

use crate::{SPANISH, chess, further_tags, movetext, only, resaved};

#[test]
fn chess_is_written_as_standard_pgn() {
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
                    [Black \"?\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    assert_eq!(Record::new(played(&chess(), "f2f3 e7e5 g2g4 d8h4")).to_pgn(), expected);
    let text = Record::new(played(&at(&chess(), SPANISH), "a6 O-O")).to_pgn();
    assert!(
        text.ends_with(&format!("[FEN \"{SPANISH}\"]\n[SetUp \"1\"]\n\n3... a6 4. O-O *\n\n")),
        "{text}"
    );
    assert_eq!(Record::new(Match::new(chess())).to_pdn(), None);
}

#[test]
fn the_roster_comes_first_and_the_rest_in_order() {
    let text = r#"[WhiteElo "1"] [PlyCount "1"] [black "B \"x\" \\"] [ECO "B00"] [SetUp "0"] [Rules "FIDE"] [Event "E"] 1. e4 *"#;
    let expected = r#"[Event "E"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "B \"x\" \\"]
[Result "*"]
[ECO "B00"]
[PlyCount "1"]
[Rules "FIDE"]
[SetUp "0"]
[WhiteElo "1"]

1. e4 *

"#;
    assert_eq!(only(&chess(), text).to_pgn(), expected);
}

#[test]
fn no_tag_is_lost_to_its_name_and_none_misstates_the_game() {
    let mut record = Record::new(Match::new(chess()));
    for (name, value) in [
        ("a b", "1"),
        ("a-b", "2"),
        ("3D", "3\t4"),
        ("", "x"),
        ("FEN", ""),
        ("SetUp", "1"),
        ("Variant", "Atomic"),
        ("GameType", "20"),
        ("Rules", "0123456789abcdef"),
    ] {
        record.set_tag(name, value);
    }
    assert_eq!(further_tags(&record.to_pgn()), ["[X3D \"3 4\"]", "[a_b \"1\"]", "[a_b_ \"2\"]"]);
}

#[test]
fn a_recorded_result_is_kept() {
    let result = |text: &str| {
        let saved = only(&chess(), text).to_pgn();
        format!("{} {}", saved.lines().nth(6).unwrap(), saved.split_whitespace().last().unwrap())
    };
    let repeated = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    assert_eq!(result(include_str!("data/won_on_time.pgn")), "[Result \"1-0\"] 1-0");
    assert_eq!(result(&format!("{repeated} *")), "[Result \"*\"] *");
    assert_eq!(result(repeated), "[Result \"1/2-1/2\"] 1/2-1/2");
    assert_eq!(result("1. f3 e5 2. g4 Qh4# 1-0"), "[Result \"1-0\"] 1-0");
    assert_eq!(result("1. f3 e5 2. g4 Qh4# *"), "[Result \"0-1\"] 0-1");
    assert_eq!(result("1. e4 f6 2. d4 g5 3. Qh5#"), "[Result \"1-0\"] 1-0");
    assert_eq!(result("[Result \"+/-\"] *"), "[Result \"+/-\"] *");
    let castling = "[FEN \"4k3/8/8/8/8/8/8/4K2R w K\"] [Result \"0-0\"]";
    assert_eq!(result(&format!("{castling} 0-0")), "[Result \"0-0\"] *");
    assert_eq!(resaved(&format!("{castling} 0-0")), "*");
    assert_eq!(resaved(&format!("{castling} 1. 0-0 0-0")), "1. O-O *");
}

#[test]
fn only_a_draw_is_written_for_more_than_two_players() {
    let rules =
        r#"game Three extends "tictactoe.game" { players { player Z  turn_order: X, O, Z } }"#;
    let start = piecewise_quick_tests::interpret(rules);
    for moves in ["a1 b1 c1 a2 b2 c2 a3", "a1 b1 c1 a2 b2 c3 c2 b3"] {
        let game = played(&start, moves);
        assert!(game.outcome().is_some() && Record::new(game).to_pgn().contains("[Result \"*\"]"));
    }
}

#[test]
fn comments_and_variations_are_kept_with_their_move_numbers() {
    for text in [
        "{Start} 1. e4 {a} {b} 1... e5 {c} 2. Nf3 *",
        "1. e4 (1. d4 d5 (1... Nf6 2. c4) 2. c4) (1. c4) 1... e5 (1... c5 {sharp}) 2. Nf3 *",
        "1. e4 $1 $14 {good} ({or} 1. d4 $2) {now} 1... e5 *",
        "1. e4 {[%clk 0:03:00] [%eval 0.2]} 1... e5 {a ; (b \"c\" {d ❤\u{fe0f}} 1-0",
    ] {
        assert_eq!(resaved(text), text);
        assert_eq!(only(&chess(), text).warnings(), [""; 0]);
    }
    for (text, saved) in [
        ("1.e4(1.d4(1.c4)d5)e5", "1. e4 (1. d4 d5) (1. c4) 1... e5 *"),
        ("1. e4 (1. d4 (1. c4) {late}) {last}", "1. e4 {last} (1. d4 {late}) (1. c4) *"),
        ("1. e4 (1. d4) {between} (1. c4) $1", "1. e4 {between} $1 (1. d4) (1. c4) *"),
        ("1. e4 ({only}) () {} e5", "1. e4 {only} 1... e5 *"),
        (
            "1. e4 ({before} (1. c4) 1. d4 1-0) (1. f4 *)",
            "1. e4 (1. c4) ({before} 1. d4 {1-0}) (1. f4) *",
        ),
        (
            "1. e4 ; to the end\n[%clk 1] e5 {two\n\n\tlines}",
            "1. e4 {to the end} {[%clk 1]} 1... e5 {two lines} *",
        ),
        ("[Event \"x\"] (1. e4)", "(1. e4) *"),
        ("1. e4 (=)", "1. e4 {=} *"),
    ] {
        assert_eq!(resaved(text), saved);
    }
}

#[test]
fn marks_become_numeric_glyphs() {
    for (marks, glyph) in [
        ("!", 1),
        ("?", 2),
        ("!! ‼", 3),
        ("?? ⁇", 4),
        ("!? ⁉ (!?)", 5),
        ("?! ⁈", 6),
        ("□", 7),
        ("=", 10),
        ("∞ ~", 13),
        ("⩲ += +/=", 14),
        ("⩱ =+ =/+", 15),
        ("± +/-", 16),
        ("∓ -/+", 17),
        ("+- +–", 18),
        ("-+", 19),
        ("$201", 201),
    ] {
        for (mark, space) in marks.split(' ').flat_map(|mark| [(mark, ""), (mark, " ")]) {
            assert_eq!(resaved(&format!("1. e4{space}{mark} e5")), format!("1. e4 ${glyph} e5 *"));
        }
    }
    assert_eq!(
        resaved("1. e4 N f6 TN 2. Qh5+!+- g6†?!?"),
        "1. e4 $146 f6 $146 2. Qh5+ $1 $18 g6 {?!?} *"
    );
    assert_eq!(
        resaved("1. e4 f6 2. Qh5++- g6 + 3. e5 d5 4. exd6 e.p."),
        "1. e4 f6 2. Qh5+ $18 g6 3. e5 d5 4. exd6 *"
    );
}

#[test]
fn a_comment_that_holds_a_brace_runs_to_the_end_of_its_line() {
    let saved = only(&chess(), "1. e4 (1. d4 ; a } 1-0\n) e5").to_pgn();
    assert!(saved.ends_with("\n\n1. e4 (1. d4 ; a } 1-0\n) 1... e5 *\n\n"), "{saved}");
    let long = only(&bundled("english_draughts"), format!("1. 11-15 ;{}", " {x}".repeat(20)))
        .to_pdn()
        .unwrap();
    assert!(
        long.ends_with(&format!("\n\n1. 11-15\n%{}\n% {{x}}\n*\n\n", " {x}".repeat(19))),
        "{long}"
    );
}

#[test]
fn lines_are_filled_to_79_characters() {
    let lines = |text: String| {
        let saved = only(&chess(), text).to_pgn();
        saved.trim_end().lines().skip(8).map(String::from).collect::<Vec<_>>()
    };
    let word = |length: usize| "w".repeat(length);
    assert_eq!(
        lines(format!("1. e4 {{{}}}", word(71))),
        [format!("1. e4 {{{}}}", word(71)), "*".into()]
    );
    assert_eq!(lines(format!("1. e4 {{{}}}", word(72)))[0], "1. e4");
    // A comment that fits on a line is not broken.
    assert_eq!(
        lines(format!("1. e4 {{a {}}}", word(75))),
        ["1. e4".into(), format!("{{a {}}}", word(75)), "*".into()]
    );
    assert_eq!(lines(format!("1. e4 {{a {}}}", word(76)))[0], "1. e4 {a");
    // A bracket stays with its neighbour if there is room.
    for (length, expected) in [(76, "({w}|1. d4|{w})"), (77, "(|{w}|1. d4|{w}|) *")] {
        let found = lines(format!("1. e4 ({{{0}}} 1. d4 {{{0}}})", word(length))).join("|");
        assert!(found.replace(&word(length), "w").contains(expected), "{found}");
    }
    for lead in ["%", "[Event \"x\"]", ">"] {
        let found = lines(format!("1. e4 {{{} {lead} {}}}", word(72), word(20)));
        assert!(found.iter().all(|line| !line.starts_with(['%', '[', '>'])), "{found:?}");
    }
}

#[test]
fn a_move_that_could_be_taken_for_something_else_is_quoted() {
    let rules = r#"game Numbered extends "tictactoe.game" { board { labels: draughts } }"#;
    let text = Record::new(played(&piecewise_quick_tests::interpret(rules), "5 1")).to_pgn();
    assert_eq!(movetext(&text), "1. \"5\" \"1\" *");
    let armies = only(&bundled("chess2"), "1. “Two Kings” Reaper");
    assert_eq!(armies.as_match().moves().len(), 2);
}
