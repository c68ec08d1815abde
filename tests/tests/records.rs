//! Saved games, written and read.

use std::io::{self, Read};

use piecewise::games::{
    CapablancaChess, Checkers, Chess, ConnectFour, EnglishDraughts, InternationalDraughts,
    TicTacToe,
};
use piecewise::{Game, Match, Record};
use piecewise_tests::{at, bundled, bundled_text, every_game, interpret, played, random_match};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// After 1. e4 e5 2. Nf3 Nc6 3. Bb5.
const SPANISH: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";

/// The last position of each game, or its error.
fn finals(start: &impl Game, input: impl AsRef<[u8]>) -> Vec<String> {
    let records = Record::read(start, input.as_ref());
    records
        .map(|record| {
            record.map_or_else(
                |error| error.to_string(),
                |record| record.into_match().state().position(),
            )
        })
        .collect()
}

fn only<G: Game>(start: &G, text: &str) -> Record<G> {
    let mut records: Vec<_> = Record::read(start, text.as_bytes()).collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

#[test]
fn chess_is_written_as_standard_pgn() {
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
                    [Black \"?\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    assert_eq!(Record::new(played(&Chess::new(), "f2f3 e7e5 g2g4 d8h4")).to_pgn(), expected);

    let text = Record::new(played(&at(&Chess::new(), SPANISH), "a6 O-O")).to_pgn();
    assert!(
        text.ends_with(&format!("[SetUp \"1\"]\n[FEN \"{SPANISH}\"]\n\n3... a6 4. O-O *\n\n")),
        "{text}"
    );
}

#[test]
fn draughts_is_written_as_pdn() {
    let text = Record::new(played(&at(&EnglishDraughts::new(), "B:W26,27:B22"), "22x31"))
        .to_pdn()
        .unwrap();
    assert!(
        text.ends_with(
            "[GameType \"21\"]\n[SetUp \"1\"]\n[FEN \"B:W26,27:B22\"]\n\n1. 22x31 *\n\n"
        ),
        "{text}"
    );
    assert_eq!(Record::new(Match::new(Chess::new())).to_pdn(), None);
}

#[test]
fn every_game_comes_back_from_any_point() {
    for start in every_game() {
        for (seed, before, plies) in [(0, 0, 0), (1, 0, 1), (2, 0, 60), (3, 5, 20)] {
            let first = random_match(&start, seed, before);
            let record = Record::new(random_match(first.state(), seed, plies));
            for text in [record.to_pgn()].into_iter().chain(record.to_pdn()) {
                let read = only(&start, &text);
                assert_eq!(read.as_match().moves(), record.as_match().moves(), "{text}");
                assert_eq!(read.as_match().state().to_move(), record.as_match().state().to_move());
                assert_eq!(
                    (read.warnings(), read.as_match().outcome()),
                    (&[][..], record.as_match().outcome())
                );
            }
            assert_eq!(
                only(&start, &record.to_pgn()).as_match().state().position(),
                record.as_match().state().position()
            );
        }
    }
}

#[test]
fn a_compiled_game_and_its_file_share_records() {
    let record = Record::new(random_match(&Checkers::new(), 7, 30));
    assert_eq!(
        finals(&bundled("checkers"), record.to_pgn()),
        [record.as_match().state().position()]
    );
}

#[test]
fn loose_notation_reads_like_clean() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5",
        "e4 e5 Nf3 Nc6 Bb5 *",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5 1-0 1-0",
        "1. e2-e4 e7e5 2. Ng1-f3 2... Nb8c6 3. Bf1b5 ½-½",
        "1) e4,e5 [%clk 0:03:00] 2) Nf3,Nc6 3) Bb5 1-0 White wins",
        "1. 6 4 4 4 e5 2 Nf3 Nc6 3 Bb5",
        "1. e4! e5?! $1 2. ♘f3$14 +- ♞c6 = 3. ♗b5+/= N",
        "{start} 1. e4 { [%clk 0:05:00] } 1… e5 ; (no\n2. Nf3 (2. f4 {)} (2. d4) exf4) Nc6\n% e4\n3. Bb5 {end}",
        "[Event \"a \"b\" [c]\"]\n[Site \"C:\\\"]\n[ White \"x\" ]\n[Black “y”]\n[Variant \"Standard\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5",
        "[fen \"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\"]\n3. Bb5",
    ] {
        assert_eq!(finals(&Chess::new(), text), [SPANISH], "{text}");
    }
    let zeros = "[FEN \"R7/8/8/8/3N4/1BB5/pr6/kb2K2R w K - 0 1\"] 1. Bxa2 Bxa2 2.0-0# 1-0";
    assert_eq!(finals(&Chess::new(), zeros), ["R7/8/8/8/3N4/2B5/br6/k4RK1 b - - 1 2"]);
    assert_eq!(finals(&ConnectFour::new(), "1. 3 3 2. d 1-0"), ["7/7/7/3D3/3d3/3D3 b"]);
}

#[test]
fn no_move_is_passed_over_and_no_games_are_merged() {
    let start = InternationalDraughts::new();
    assert_eq!(finals(&start, "1. 32 - 28 19 - 23 *"), finals(&start, "1. 32-28 19-23"));
    assert!(finals(&start, "1. 3228 1923 2. 2819")[0].contains("`3228 1923`"));
    assert_eq!(finals(&TicTacToe::new(), "1. 1 1 0 0 2. 2 2 *"), ["m2/1M1/2M b"]);
    assert_eq!(finals(&Chess::new(), "1. d4 d5\n\n1. e4 1. e5 2. Nf3 Nc6 3. Bb5")[1..], [SPANISH]);
    for promotion in ["a8(Q)", "a8/Q", "a8Q"] {
        let text = format!("[FEN \"8/P7/8/8/8/8/8/k1K5\"] 1. {promotion}");
        assert_eq!(finals(&Chess::new(), text), ["Q7/8/8/8/8/8/8/k1K5 b - - 0 1"]);
    }
}

#[test]
fn every_encoding_gives_the_same_game() {
    let text = "[White \"Réti\"]\n\n1. e4 e5 ; é\n2. Nf3\u{a0}Nc6 3. Bb5 *";
    let marked = format!("\u{feff}{text}");
    let inputs: [Vec<u8>; 7] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|character| character as u8).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ];
    for input in inputs {
        let record = Record::read(&Chess::new(), &input[..]).next().unwrap().unwrap();
        assert_eq!(
            (record.tag("white"), record.as_match().state().position().as_str()),
            (Some("Réti"), SPANISH)
        );
    }
}

#[test]
fn a_bad_game_names_its_move_and_does_not_stop_the_rest() {
    let good = "[Event \"good\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n\n";
    for (bad, complaint) in [
        ("1. e4 e5\n2. Ke3 Nc6 1-0\n", "line 2: White's move 2 (ply 3), `Ke3`"),
        ("1. e4 {oops\n\n", "line 1: this comment has no closing `}`"),
        ("1. e4 (1. d4\n\n", "line 1: this variation has no closing `)`"),
        ("1. e4 ) e5\n\n", "line 1: this `)` closes nothing"),
        ("[Site \"x\n1. e4\n\n", "line 1: the tag `Site` does not end in `\"]`"),
        ("[FEN \"8/8\"]\n1. e4 *\n", "line 1: bad FEN tag"),
        ("[Variant \"Atomic\"]\n1. e4 *\n", "line 1: this is a record of `Atomic`, not of Chess"),
    ] {
        let found = finals(&Chess::new(), format!("{bad}{good}{good}"));
        assert!(found[0].starts_with(complaint) && found[1..] == [SPANISH; 2], "{found:?}");
    }
}

#[test]
fn draughts_is_read_as_people_write_it() {
    let record = only(&EnglishDraughts::new(), "1. 11x15 22-18 15x22 25-18Blackresigned. 0-2");
    assert_eq!((record.as_match().moves().len(), record.tag("Result")), (4, Some("0-1")));
    assert_eq!(record.warnings(), ["line 1: passed over `Blackresigned.`"]);
    let other = finals(&InternationalDraughts::new(), "[GameType \"21\"] 1. 32-28");
    assert!(other[0].contains("game type 21"), "{other:?}");
}

#[test]
fn the_fingerprint_follows_the_rules_and_not_their_layout() {
    let text = Record::new(played(&TicTacToe::new(), "b2 a1")).to_pgn();
    assert!(text.contains("[Variant \"TicTacToe\"]\n[Rules \""), "{text}");
    let rules = bundled_text("tictactoe");
    let restyled =
        rules.replace("\n    ", " /* note */ ").replace("player X", "player X { color: green }");
    assert_eq!(only(&interpret(&restyled), &text).warnings(), [""; 0]);
    let changed =
        only(&interpret(&rules.replace("3 diagonal -> win", "3 diagonal -> lose")), &text);
    assert_eq!(
        changed.warnings(),
        ["the rules of TicTacToe have changed since this game was saved"]
    );
    assert!(finals(&Chess::new(), &text)[0].contains("`TicTacToe`, not of Chess"));
    assert_eq!(
        only(&CapablancaChess::new(), "[Variant \"capablanca\"] 1. e4").as_match().moves().len(),
        1
    );
}

#[test]
fn a_game_that_played_on_past_a_draw_still_loads() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert_eq!(only(&Chess::new(), &format!("{shuffle} e4 *")).as_match().moves().len(), 17);
}

#[test]
fn reading_streams_and_survives_deep_nesting() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&b"1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n"[..]).read(buffer)
        }
    }
    assert_eq!(Record::read(&Chess::new(), Endless).take(3).flatten().count(), 3);
    let nested =
        format!("1. e4 {}{} e5 2. Nf3 Nc6 3. Bb5", "(".repeat(100_000), ")".repeat(100_000));
    assert_eq!(finals(&Chess::new(), nested), [SPANISH]);
    assert!(finals(&Chess::new(), b"\x89PNG\0\0")[0].starts_with("line 1"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_tag_cannot_alter_the_record(value in r#"([\[\]{}"\\;%“”„\n a]|1-0|\PC){0,12}"#) {
        let mut record = Record::new(played(&Chess::new(), "e4 e5 Nf3 Nc6 Bb5"));
        record.set_tag("White", &value);
        record.set_tag(&format!("X{value}"), "x");
        let read = only(&Chess::new(), &record.to_pgn());
        prop_assert_eq!(read.as_match().state().position(), SPANISH);
        let invisible = ['\u{feff}', '\u{200b}', '\u{fe0e}', '\u{fe0f}'];
        prop_assert_eq!(read.tag("White").unwrap(), value.replace('\n', " ").replace(invisible, ""));
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in r#"([\[\]{}()"\\;%$*.\n 0-9a-hxNO=½…-]|\[FEN "|\[Event "|e4|1-0|\PC){0,60}"#) {
        for found in [finals(&Chess::new(), &text), finals(&EnglishDraughts::new(), &text), finals(&ConnectFour::new(), &text)] {
            prop_assert!(found.len() <= text.len());
        }
    }
}
