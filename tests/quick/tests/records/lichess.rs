//! The variants of lichess. In `data/lichess.pgn`, python-chess wrote seeded random games, each with
//! its name here and its last position in tags.

use piecewise_quick_tests::{at, played};
use piecewise_records::Record;
use piecewise_runtime::{Game, Match};

use crate::{finals, further_tags, loaded, movetext, only};

#[test]
fn games_reach_the_same_positions_and_are_written_alike() {
    let text = include_str!("data/lichess.pgn").replace('\r', "");
    let games: Vec<&str> = text.trim_end().split("\n\n\n").collect();
    assert_eq!(games.len(), 12);
    for text in games {
        let (stem, _) = text.split_once("[Game \"").unwrap().1.split_once('"').unwrap();
        let record = only(&loaded(stem), text);
        assert_eq!(record.warnings(), &[] as &[String]);
        // Programs differ on whether a drop starts the count of fifty moves again.
        let fields = |position: &str| position.rsplitn(3, ' ').nth(2).map(String::from);
        assert_eq!(
            fields(&record.as_match().state().position()),
            fields(record.tag("Last").unwrap())
        );
        assert_eq!(movetext(&record.to_pgn()), movetext(text).replace(" @", " P@"));
    }
}

#[test]
fn the_variant_is_named_as_there() {
    for (stem, name) in [
        ("chess960", "Chess960"),
        ("crazyhouse", "Crazyhouse"),
        ("atomic", "Atomic"),
        ("three_check", "Three-check"),
        ("horde", "Horde"),
        ("racing_kings", "Racing Kings"),
    ] {
        let saved = Record::new(Match::new(loaded(stem))).to_pgn();
        assert!(further_tags(&saved).contains(&&*format!("[Variant \"{name}\"]")), "{saved}");
        assert!(finals(&loaded("chess"), &saved)[0].ends_with("not of Chess"));
    }
}

#[test]
fn a_shuffled_game_always_has_its_array() {
    let start = loaded("chess960");
    for (number, array) in [(518, "RNBQKBNR"), (0, "BBQNNRKR")] {
        let saved = Record::new(played(&start.with_arrangement(number).unwrap(), "e4")).to_pgn();
        assert!(
            saved.contains(&format!("/{array} w KQkq - 0 1\"]")) && saved.contains("[SetUp \"1\"]")
        );
    }
}

#[test]
fn its_own_forms_of_fen_open_with_no_warning() {
    let rows = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for (stem, rest) in [
        ("crazyhouse", "/ w KQkq - 0 1"),
        ("three_check", " w KQkq - 0 1 +0+0"),
        ("three_check", " w KQkq - 3+3 0 1"),
    ] {
        let record = only(&loaded(stem), format!("[FEN \"{rows}{rest}\"]\n\n1. e4 *"));
        assert_eq!((&record.as_match().states()[0], record.warnings()), (&loaded(stem), &[][..]));
    }
}

#[test]
fn a_teams_win_is_a_result() {
    let start = loaded("four_player_teams");
    let position = start.position().replace("/kp", "/(King:Blue)p").replace("QKB", "Q(King:Red)B");
    let rows = position.split(' ').next().unwrap();
    // Red and Yellow are the first team. Whoever has just moved has taken the next player's king.
    for (loser, result) in [("Blue", "1-0"), ("Yellow", "0-1"), ("Green", "1-0"), ("Red", "0-1")] {
        let rows = rows.replace(&format!("(King:{loser})"), &format!("(Queen:{loser})"));
        let game = Match::new(at(&start, &format!("{rows} {loser} -")));
        assert_eq!(movetext(&Record::new(game).to_pgn()), result);
    }
}
