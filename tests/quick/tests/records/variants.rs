//! The tags that name a game: `Variant`, `GameType` and `Rules`.

use piecewise_quick_tests::{bundled, bundled_text, interpret, played};
use piecewise_records::Record;
use piecewise_runtime::{Game, Match};

use crate::{chess, finals, further_tags, international, only, russian, warned_lines};

fn accepts(start: &impl Game, tags: &str) -> bool {
    let found = finals(start, format!("{tags} *"));
    assert!(found[0] == start.position() || found[0].contains("this is a record of"), "{found:?}");
    found[0] == start.position()
}

#[test]
fn names_are_those_of_other_programs_and_are_matched_whole() {
    for (stem, written, accepted, refused) in [
        (
            "chess",
            None,
            "Standard|Chess|Classical|Normal|From Position|Illegal|standard|",
            "Chess960|Che|Anti|Atomic",
        ),
        (
            "antichess",
            Some("Antichess"),
            "Antichess|Anti chess|Anti|antichess",
            "Standard|From Position|Giveaway|Ant",
        ),
        (
            "anti_king_chess",
            Some("AntiKingChess"),
            "Anti-King|Anti-King Chess",
            "Anti|Antichess|Chess",
        ),
        (
            "king_of_the_hill",
            Some("King of the Hill"),
            "KOTH|kingofthehill|KingOfTheHill",
            "King|Classical",
        ),
        ("capablanca_chess", Some("capablanca"), "Capablanca|CapablancaChess", "Capa|caparandom"),
        ("berolina_chess", Some("berolina"), "BerolinaChess", "gridolina"),
        ("amazon_chess", Some("amazon"), "Amazon", "Amazons"),
        ("los_alamos", Some("losalamos"), "Los Alamos chess", "Los"),
        ("shatranj", Some("shatranj"), "Shatranj", "Normal"),
        ("connectfour", Some("ConnectFour"), "Connect Four|Standard", "Connect|Connect6"),
    ] {
        let start = bundled(stem);
        for (names, is_accepted) in [(accepted, true), (refused, false)] {
            for name in names.split('|') {
                assert_eq!(
                    accepts(&start, &format!("[Variant \"{name}\"]")),
                    is_accepted,
                    "{stem}: {name}"
                );
            }
        }
        assert_eq!(
            only(&start, Record::new(Match::new(start.clone())).to_pgn()).tag("Variant"),
            written
        );
    }
}

#[test]
fn names_are_not_inherited() {
    let child = interpret(r#"game Hillier extends "king_of_the_hill.game" { }"#);
    assert!(!accepts(&child, "[Variant \"KOTH\"]"));
}

#[test]
fn a_name_that_was_read_is_kept_if_it_names_the_game() {
    for (stem, read, written) in [
        ("chess", "From Position", "From Position"),
        ("king_of_the_hill", "KOTH", "KOTH"),
        ("connectfour", "Standard", "ConnectFour"),
    ] {
        let text = only(&bundled(stem), format!("[Variant \"{read}\"] *")).to_pgn();
        assert!(text.contains(&format!("[Variant \"{written}\"]")), "{text}");
    }
}

#[test]
fn a_game_type_must_be_the_games_own() {
    let (checkers, english) = (bundled("checkers"), bundled("english_draughts"));
    for (start, kind, is_accepted) in [
        (&checkers, "25", false),
        (&checkers, "21", false),
        (&english, "21", true),
        (&english, "25", false),
        (&international(), "20,W,10,10,N1,0", true),
        (&international(), "20,W,8,10,N2,0", false),
        (&international(), "20,W,10,12,N2,0", false),
        (&international(), "Blitz", true),
        (&russian(), "25", true),
        (&russian(), "26", false),
        (&chess(), "0", true),
        (&chess(), "20", false),
    ] {
        assert_eq!(accepts(start, &format!("[GameType \"{kind}\"]")), is_accepted, "{kind}");
    }
    assert!(accepts(&checkers, "[Variant \"Checkers\"] [GameType \"25\"]"));
    assert!(accepts(&russian(), "[Variant \"Russian\"] [GameType \"25\"]"));
    assert!(!accepts(&russian(), "[Variant \"Russian\"] [GameType \"26\"]"));
    assert!(!accepts(&international(), "[Variant \"Antidraughts\"] [GameType \"20\"]"));
    assert_eq!(
        finals(&english, "[GameType \"20\"]"),
        ["line 1: this is a record of game type 20, not of EnglishDraughts"]
    );
    for (read, written) in [("20,W,10,10,N2,0", "20,W,10,10,N2,0"), ("Blitz", "20")] {
        let text = only(&international(), format!("[GameType \"{read}\"] *")).to_pdn().unwrap();
        assert_eq!(further_tags(&text), [format!("[GameType \"{written}\"]")]);
    }
}

#[test]
fn the_fingerprint_follows_the_rules_and_not_their_layout() {
    let text = Record::new(played(&bundled("tictactoe"), "b2 a1")).to_pgn();
    let rules = bundled_text("tictactoe");
    let restyled =
        rules.replace("\n    ", " /* note */ ").replace("player X", "player X { color: green }");
    assert_eq!(
        only(&interpret(&restyled.replace("TicTacToe", "Renamed")), &text).warnings(),
        [""; 0]
    );
    let changed = interpret(&rules.replace("3 diagonal -> win", "3 diagonal -> lose"));
    let warning = "the rules of TicTacToe have changed since this game was saved";
    assert_eq!(only(&changed, &text).warnings(), [warning]);
    assert!(finals(&changed, text.replace("a1", "b2"))[0].ends_with(warning));
    assert!(finals(&chess(), &text)[0].contains("`TicTacToe`, not of Chess"));
}

#[test]
fn a_record_of_a_later_format_gets_a_warning() {
    let start = bundled("tictactoe");
    let text = Record::new(Match::new(start.clone())).to_pgn();
    assert_eq!(further_tags(&text)[0], "[PiecewiseFormat \"2\"]");
    assert_eq!(warned_lines(&only(&start, text.replace("Format \"2\"", "Format \"3\""))), [8]);
}

#[test]
fn an_edited_copy_of_a_standard_game_is_not_taken_for_it() {
    let odds = interpret(&bundled_text("chess").replace("RNBQKBNR", "RNB1KBNR"));
    let text = Record::new(played(&odds, "e4")).to_pgn();
    let as_chess = only(&chess(), &text);
    assert_eq!(
        as_chess.as_match().state().position(),
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 0 1"
    );
    assert_eq!((as_chess.warnings().len(), only(&odds, &text).warnings().len()), (1, 0));

    let english = bundled("english_draughts");
    let eager = interpret(&bundled_text("english_draughts").replace("ends_move", "continues"));
    let text = Record::new(played(&eager, "11-15")).to_pdn().unwrap();
    assert_eq!(
        only(&english, text).warnings(),
        ["the rules of EnglishDraughts have changed since this game was saved"]
    );

    let copy = interpret(&bundled_text("chess").replace("Orthodox", "My"));
    assert_eq!(further_tags(&Record::new(Match::new(copy)).to_pgn()), [""; 0]);
}
