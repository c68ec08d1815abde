//! `piecewise::load`, as a program uses it.

use std::fs;
use std::path::{Path, PathBuf};

use piecewise::games::{Chess, ConnectFour, Gomoku, Reversi};
use piecewise::{
    Computer, Game, Loaded, LoadedMove, Match, MoveNumbers, Planes, Record, check, check_text,
    load, load_text, perft,
};
use piecewise_tests::{bundled_text, random_match};

const FAULTY: &str = "game Pair {\n    board { size: 1x4 }\n    players { player A  player B }\n    piece Stone { place: any_empty_cel }\n}\n";

fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    path
}

fn loaded(stem: &str) -> Loaded {
    load_text(bundled_text(stem)).unwrap()
}

#[test]
fn a_file_extends_the_one_beside_it() {
    file("loading_parent.game", bundled_text("tictactoe").as_bytes());
    let heir = br#"game Wide extends "loading_parent.game" { board { size: 3x4 } }"#;
    assert_eq!(perft(&load(file("loading_heir.game", heir)).unwrap(), 3), 12 * 11 * 10);
}

#[test]
fn text_as_an_editor_saves_it_is_the_same_game() {
    let saved = format!("\u{feff}{}", bundled_text("chess").replace('\n', "\r\n"));
    assert_eq!(load_text(&saved).unwrap(), loaded("chess"));
}

#[test]
fn text_can_name_no_file() {
    let image =
        file("loading_stone.svg", br#"<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>"#);
    let text =
        FAULTY.replace("any_empty_cel", &format!("any_empty_cell  image: \"{}\"", image.display()));
    assert!(load(file("loading_pictured.game", text.as_bytes())).is_ok());
    assert!(load_text(&text).unwrap_err().to_string().contains("can name no file"));
}

#[test]
fn an_error_is_data_and_text() {
    let path = file("loading_faulty.game", FAULTY.as_bytes());
    let error = load(&path).unwrap_err();
    let [fault] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((fault.is_error(), fault.line, fault.column), (true, 4, 26));
    assert_eq!(fault.file, path.display().to_string());
    assert!(fault.help.as_ref().is_some_and(|help| help.contains("any_empty_cell")), "{error}");
    assert!(error.to_string().starts_with(&format!("error[{}]: {}", fault.code, fault.message)));
    assert!(format!("{error:?}").contains("piece Stone { place: any_empty_cel }"));
    assert_eq!(check(&path), error.diagnostics());
    assert_eq!(load("no such file.game").unwrap_err().diagnostics()[0].code, "unreadable_file");
}

#[test]
fn a_warning_does_not_stop_a_game() {
    let text = FAULTY.replace("any_empty_cel", "any_empty_cell");
    assert!(load_text(&text).is_ok());
    let warnings = check_text(&text);
    assert!(!warnings.is_empty() && warnings.iter().all(|fault| !fault.is_error()));
}

#[test]
fn states_of_different_games_differ() {
    let misere = r#"game Misere extends "tictactoe.game" { }"#;
    assert_ne!(load_text(misere).unwrap(), loaded("tictactoe"));
}

#[test]
fn threads_share_a_game() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Loaded, LoadedMove)>();
    let start = loaded("chess");
    let counts = std::thread::scope(|scope| {
        [3, 4]
            .map(|depth| {
                scope.spawn({
                    let start = &start;
                    move || perft(start, depth)
                })
            })
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, [8_902, 197_281]);
}

#[test]
fn a_move_of_another_position_is_refused() {
    let start = loaded("chess");
    let reply = start.play(start.parse_move("e4").unwrap()).unwrap().parse_move("e5").unwrap();
    assert!(!start.is_legal(&reply) && start.play(reply).is_err());
}

#[test]
fn a_move_of_another_game_is_refused() {
    let (small, large) = (loaded("tictactoe"), loaded("omega_chess"));
    assert!(small.play(large.legal_moves()[0].clone()).is_err());
    assert!(large.play(small.legal_moves()[0].clone()).is_err());
    let castled = piecewise_tests::at(&loaded("chess"), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert!(loaded("reversi").play(castled.parse_move("O-O").unwrap()).is_err());
}

#[test]
fn a_player_or_a_piece_that_the_game_lacks_has_no_cells() {
    let start = loaded("chess");
    assert!(start.cells_of_player(2).is_empty() && start.cells_of_piece(8).is_empty());
    assert!(start.cells_of_player(256).is_empty() && start.cells_of_piece(256).is_empty());
}

#[test]
fn a_saved_game_passes_between_the_back_ends() {
    let (compiled, start) = (random_match(&Chess::new(), 3, 60), loaded("chess"));
    let text = Record::new(compiled.clone()).to_pgn();
    let record = Record::read(&start, text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record.as_match().state().position_key(), compiled.state().position_key());
    assert_eq!(record.to_pgn(), text);
}

#[test]
fn move_numbers_and_planes_are_those_of_generated_code() {
    fn encoded<G: Game>(start: &G) -> Vec<(Vec<usize>, Vec<f32>)> {
        let numbers = MoveNumbers::new(start.description()).unwrap();
        let encode = |state: &G| {
            let moves = state.legal_moves();
            (
                moves.iter().map(|chosen| numbers.number(state, chosen)).collect(),
                Planes::of(state).values().to_vec(),
            )
        };
        random_match(start, 5, 40).states().iter().map(encode).collect()
    }
    assert_eq!(encoded(&loaded("chess")), encoded(&Chess::new()));
}

#[test]
fn the_computer_makes_the_same_moves_in_both_back_ends() {
    fn played<G: Game>(start: G) -> String {
        let mut game = Match::new(start);
        for _ in 0..4 {
            game.play(Computer::with_nodes(2_000).choose(&game).unwrap()).unwrap();
        }
        game.state().position()
    }
    assert_eq!(played(loaded("chess")), played(Chess::new()));
    assert_eq!(played(loaded("connectfour")), played(ConnectFour::new()));
    assert_eq!(played(loaded("reversi")), played(Reversi::new()));
    assert_eq!(played(loaded("gomoku")), played(Gomoku::new()));
}
