//! PDN 3.0, as a reader must take it and as a writer must give it.

use piecewise_quick_tests::{at, bundled, interpret, played};
use piecewise_records::Record;
use piecewise_runtime::notation::write_pdn_fen;
use piecewise_runtime::{Game, Match};

use crate::{finals, further_tags, international, movetext, only, russian, warned_lines};

fn resaved(start: &impl Game, text: &str) -> String {
    movetext(&only(start, text).to_pdn().unwrap())
}

fn last(start: &impl Game, text: &str) -> String {
    let game = only(start, text).into_match();
    write_pdn_fen(start.description(), &game.state().snapshot()).unwrap()
}

#[test]
fn all_of_the_reading_grammar_is_read_without_a_warning() {
    let start = international();
    for (text, saved) in [
        (
            include_str!("data/padded_square.pdn"),
            "1. 31-26 17-21 2. 26x17 12x21 3. 36-31 7-12 4. 41-36 1-7 *",
        ),
        ("1. 32 - 28 19 -23 2. 28x 19 14 x\n23", "1. 32-28 19-23 2. 28x19 14x23 *"),
        (
            "1 32-28 17-22 2 28:17 12x21 3 34-30 07-12 4 40-34 2 - 7",
            "1. 32-28 17-22 2. 28x17 12x21 3. 34-30 7-12 4. 40-34 2-7 *",
        ),
        (
            "01.32-28!? 19-23(!?!!!) $14 2.28x19* 14x23*",
            "1. 32-28!? 19-23!?!!! $14 2. 28x19 $7 14x23 *",
        ),
        (
            "32-28 19-23 (18-23 38-32 (37-32? {loses}) 12-18)",
            "1. 32-28 19-23 (1... 18-23 2. 38-32 (2. 37-32? {loses}) 2... 12-18) *",
        ),
        ("1. 32-28 (1. 33 - 28) 19-23 2. ... {end} *", "1. 32-28 (1. 33-28) 1... 19-23 {end} *"),
        ("[FEN \"B:W28:B1.\"] 23. ... 1-7 24. 28-23", "23... 1-7 24. 28-23 *"),
        ("% note\n1. 2-0", "{note} *"),
    ] {
        assert_eq!(
            (resaved(&start, text).as_str(), only(&start, text).warnings()),
            (saved, &[][..])
        );
    }
    assert_eq!(finals(&start, "1. 32-28*\n1. 33-28 * 34-30 1-1 35-30").len(), 4);
}

#[test]
fn squares_may_be_named() {
    let record = only(&russian(), include_str!("data/named_squares.pdn"));
    assert_eq!(last(&russian(), include_str!("data/named_squares.pdn")), "B:Wd4,Kg1:Bf6");
    let text = record.to_pdn().unwrap();
    assert_eq!(
        (&further_tags(&text)[..1], movetext(&text).as_str()),
        (&["[GameType \"25\"]"][..], "1. c3-d4 *")
    );
    assert!(text.contains("[FEN \"W:Wc3,Kg1:Bf6\"]"));
    assert_eq!(
        resaved(&russian(), "1. c3d4 f6 - e5 2. d4xf6 g7:e5"),
        "1. c3-d4 f6-e5 2. d4:f6 g7:e5 *"
    );
    assert_eq!(resaved(&russian(), "1. 22-18"), "1. c3-d4 *");
    assert_eq!(resaved(&russian(), "[GameType \"25,W,8,8,N2,0\"] 1. c3-d4"), "1. 22-18 *");
    assert_eq!(
        resaved(&bundled("english_draughts"), "[GameType \"21,B,8,8,A0,0\"] 1. 11-15"),
        "1. f6-e5 *"
    );
    for (position, reason) in [
        ("W:Wc3,Kc3:Bf6", "square c3 is given twice"),
        ("W:Wc9:B", "off the board"),
        ("W:Wc:B", "expected a square"),
    ] {
        assert!(russian().with_position(position).unwrap_err().to_string().contains(reason));
    }
}

#[test]
fn each_type_has_its_squares_and_its_sign_for_a_capture() {
    for (kind, capture) in
        [(23, "18x11"), (25, "d4:f6"), (26, "d4xf6"), (29, "d4xf6"), (31, "18-11"), (41, "d4:f6")]
    {
        let game = interpret(
            &piecewise_quick_tests::bundled_text("russian_draughts")
                .replace("pdn 25", &format!("pdn {kind}")),
        );
        assert_eq!(resaved(&game, "[FEN \"W:W18:B15,1\"] 18x11"), format!("1. {capture} *"));
    }
}

#[test]
fn an_unknown_side_is_the_one_that_moves() {
    let (start, text) = (international(), include_str!("data/unknown_side.pdn"));
    assert_eq!(last(&start, text), "W:W33,40:B8,17");
    assert!(only(&start, text).to_pdn().unwrap().contains("[FEN \"?:W33,40:B8,17\"]"));
    assert_eq!(last(&start, &text.replace('*', "1. 33-28")), "B:W28,40:B8,17");
    let by_black = text.replace('*', "{c} 1. ... 8- 12!");
    assert_eq!(last(&start, &by_black), "W:W33,40:B12,17");
    assert!(only(&start, &by_black).to_pdn().unwrap().contains("[FEN \"B:W33,40:B8,17\"]"));
    assert!(finals(&start, text.replace('*', "1. 5-10"))[0].contains("White's move"));
}

#[test]
fn positions_are_read_as_books_give_them() {
    let start = bundled("english_draughts");
    assert_eq!(last(&start, "[FEN \"W::.\"] *"), "W:W:B");
    let uncrowned = "[Event \"x\"]\n[FEN \"W:W18,1:B2,30\"] *";
    assert_eq!(
        (last(&start, uncrowned).as_str(), warned_lines(&only(&start, uncrowned))),
        ("W:WK1,18:B2,K30", vec![2])
    );
}

#[test]
fn the_counters_of_a_position_outlast_pdn() {
    let start = international();
    let text = only(&start, "[FEN \"W:WK46:BK5:H7:F35\"] *").to_pdn().unwrap();
    assert!(text.contains("[FEN \"W:WK46:BK5\"]"), "{text}");
    assert!(finals(&start, text)[0].ends_with(" w - - 7 35"));
}

#[test]
fn a_setup_may_come_anywhere() {
    let start = international();
    let text =
        "1. 31-26 /FEN \"B:W28:B1\"/ {corrected} 1... 1-7 (/FEN \"W:W30:B2\"/ 2. 30-25) 2. 28-23 *";
    assert_eq!((resaved(&start, text).as_str(), last(&start, text).as_str()), (text, "B:W23:B7"));
    let first = only(&start, "/FEN \"W:W28:B1\"/ 1. 28-23").to_pdn().unwrap();
    assert!(first.ends_with("[FEN \"W:W28:B1\"]\n\n1. 28-23 *\n\n"), "{first}");
    let second = "[FEN \"W:W30:B2\"] /FEN \"W:W28:B1\"/ 1. 28-23 *";
    assert_eq!(resaved(&start, second), "/FEN \"W:W28:B1\"/ 1. 28-23 *");
    assert_eq!(resaved(&start, "/FEN \"B::\"/ 1... 19-23"), "1. -- 19-23 *");
    assert!(finals(&start, "1. 31-26 /FEN \"W:W99:B1\"/")[0].starts_with("line 1: bad setup"));
}

#[test]
fn a_capture_gives_its_stops_only_where_they_are_needed() {
    for (position, typed, written) in [
        ("W:WK47:B14,19,29,31,42", "47x33x24x13x36", "47x38x24x13x36"),
        ("W:WK47:B14,19,29,31,42", "47x33x20x9x36", "47x38x20x9x36"),
        ("W:WK4:B13,32,37,20", "4x31x42x15", "4x31x42x15"),
        ("W:W13:B7,8,36", "13x2x11", "13x11"),
        ("W:WK2:B7,8,17,18", "2x2", "2x2"),
    ] {
        let game = played(&at(&international(), position), typed);
        assert_eq!(movetext(&Record::new(game).to_pdn().unwrap()), format!("1. {written} *"));
    }
}

#[test]
fn results_follow_the_type_of_game() {
    let result = |record: Record<_>| record.to_pdn().unwrap().lines().nth(6).unwrap().to_owned();
    let won = played(&at(&international(), "W:W28:B23"), "28x19");
    assert_eq!(result(Record::new(won.clone())), "[Result \"2-0\"]");
    assert!(Record::new(won).to_pgn().ends_with("1. 28x19 1-0\n\n"));
    let (english, checkers) = (bundled("english_draughts"), bundled("checkers"));
    for (start, text, written) in [
        (&international(), "1. 32-28 2-0", "2-0"),
        (&international(), "1. 32-28 0-1", "0-2"),
        (&international(), "1. 32-28 1/2-1/2", "1-1"),
        (&international(), "1. 32-28 0-0", "0-0"),
        (&international(), "[Result \"1+ - 1-\"] 1. 32-28 1-1", "1+ - 1-"),
        (&international(), "[ResultFormat \"Chess\"] [Result \"1-0\"] *", "1-0"),
        (&english, "[Result \"0-2\"] *", "0-1"),
        (&english, "[Result \"0-0\"] *", "0-0"),
        (&checkers, "[Result \"0-2\"] *", "0-2"),
        (&checkers, "[Result \"½-½\"] *", "1/2-1/2"),
    ] {
        assert_eq!(result(only(start, text)), format!("[Result \"{written}\"]"), "{text}");
    }
}

#[test]
fn a_kings_round_trip_is_not_a_draw() {
    let start = interpret(
        r#"game Still extends "english_draughts.game" { piece King is King { moves: "0/0; o1X" } }"#,
    );
    assert_eq!(only(&start, "[FEN \"B:W32:BK1\"] 1. 1-1 32-28").as_match().moves().len(), 2);
    assert_eq!(
        only(&start, "[FEN \"B:W32:BK1\"] [Result \"1-1\"] 1-1").as_match().moves().len(),
        0
    );
}

#[test]
fn the_type_of_game_comes_first_and_tags_begin_with_a_capital() {
    let mut record = Record::new(Match::new(at(&bundled("english_draughts"), "B:W26,27:B22")));
    record.set_tag("annotator", "Ann");
    assert_eq!(
        further_tags(&record.to_pdn().unwrap()),
        ["[GameType \"21\"]", "[Annotator \"Ann\"]", "[SetUp \"1\"]", "[FEN \"B:W26,27:B22\"]"]
    );
}

#[test]
fn only_draughts_has_pdn() {
    let optional = |labels: &str| {
        let rules = format!(
            r#"game Lax extends "checkers.game" {{ board {{ labels: {labels} }} rules {{ capture: optional }} }}"#
        );
        Record::new(Match::new(interpret(&rules))).to_pdn().is_some()
    };
    assert!(optional("draughts") && !optional("numeric"));
    assert_eq!(Record::new(Match::new(bundled("antichess"))).to_pdn(), None);
}

#[test]
fn draughts_is_read_as_people_write_it() {
    let record = only(&bundled("english_draughts"), "1. 11x15 22-18 15x22 25-18Blackresigned. 0-2");
    assert_eq!((record.as_match().moves().len(), record.tag("Result")), (4, Some("0-1")));
    assert_eq!(record.warnings(), ["line 1: passed over `Blackresigned.`"]);
    assert!(finals(&international(), "1. 32- 21")[0].contains("`32-21`"));
}

#[test]
fn each_game_has_its_type_and_its_squares() {
    for (stem, kind, moves) in [
        ("russian_draughts", 25, "1. c3-d4 f6-e5 2. d4:f6 *"),
        ("brazilian_draughts", 26, "1. c3-d4 f6-e5 2. d4xf6 *"),
        ("turkish_draughts", 30, "1. e3-e4 e6-e5 2. e4xe8 *"),
        ("italian_draughts", 22, "1. 22-18 9-13 2. 18x9 *"),
    ] {
        let saved = only(&crate::loaded(stem), moves).to_pdn().unwrap();
        assert_eq!(further_tags(&saved), [format!("[GameType \"{kind}\"]")]);
        assert_eq!(movetext(&saved), moves);
    }
}
