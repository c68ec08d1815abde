//! The controller that every front end drives.

use std::fs;
use std::path::PathBuf;

use piecewise::games::{Chess, ConnectFour, EnglishDraughts, InternationalDraughts};
use piecewise::{Cell, Game, Record};
use piecewise_app::{AnyGame, Command, Controller, Mark, Notice};
use piecewise_tests::{at, bundled, bundled_text, every_game, interpret, random_match};

fn table(start: impl Game, lines: &[&str]) -> Controller {
    let mut controller = Controller::new(AnyGame::new(start));
    say(&mut controller, lines);
    controller
}

fn say(controller: &mut Controller, lines: &[&str]) {
    for line in lines {
        match controller.command_in(line) {
            Some(command) => drop(controller.obey(&command.unwrap())),
            None => controller.enter(line).unwrap(),
        }
        assert!(
            !matches!(controller.notice, Some(Notice::Error(_))),
            "{line}: {:?}",
            controller.notice
        );
    }
}

fn square(name: &str) -> Cell {
    Cell::new(b'8' - name.as_bytes()[1], name.as_bytes()[0] - b'a')
}

/// The marked squares of an 8x8 board, in alphabetical order.
fn marked(controller: &Controller, mark: Mark) -> String {
    let names = ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}")));
    let scene = controller.scene();
    names.filter(|name| scene.has(square(name), mark)).collect::<Vec<_>>().join(" ")
}

fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn every_move_of_every_game_can_be_made_by_clicking_along_its_route() {
    for start in every_game() {
        let game = random_match(&start, 5, 70);
        for (state, chosen) in game.states().iter().zip(game.moves()) {
            let click = |offer: Option<usize>| {
                let mut controller = Controller::new(state.clone());
                state.routes(chosen)[0].iter().for_each(|&cell| controller.point(cell));
                let offers = controller.offers().len();
                offer.into_iter().for_each(|offer| controller.accept(offer));
                (controller.last_move().is_some_and(|(_, made)| made == chosen), offers)
            };
            let (is_made, offers) = click(None);
            assert!(
                is_made || (0..offers).any(|offer| click(Some(offer)).0),
                "{chosen:?} in {}",
                state.position()
            );
        }
    }
}

#[test]
fn the_scene_shows_the_selection_the_last_move_and_check() {
    let mut controller = table(Chess::new(), &["e4", "f6", "Qh5+"]);
    assert_eq!(
        (marked(&controller, Mark::Last), marked(&controller, Mark::Check)),
        ("d1 h5".into(), "e8".into())
    );
    controller.point(square("a7"));
    assert_eq!(controller.notice, Some(Notice::Error("the Pawn on a7 has no legal move".into())));
    controller.point(square("g7"));
    assert_eq!(
        (marked(&controller, Mark::Selected), marked(&controller, Mark::Target)),
        ("g7".into(), "g6".into())
    );
}

#[test]
fn the_winning_line_is_marked() {
    let controller = table(ConnectFour::new(), &["0", "0", "1", "1", "3", "3", "2"]);
    let scene = controller.scene();
    let line: Vec<Cell> =
        controller.game().board().cells().filter(|&cell| scene.has(cell, Mark::Ending)).collect();
    assert_eq!(line, [0, 1, 2, 3].map(|column| Cell::new(5, column)));
    assert_eq!(
        (controller.headline(), controller.detail()),
        ("Red wins".into(), "Red has 4 in a line.".into())
    );
}

#[test]
fn clicking_the_end_of_two_chains_asks_which() {
    let mut controller = table(at(&InternationalDraughts::new(), "W:WK4:B13,32,37,20"), &[]);
    controller.point(Cell::new(0, 7));
    controller.point(Cell::new(2, 9));
    let labels: Vec<String> = controller.offers().into_iter().map(|offer| offer.label).collect();
    assert_eq!(labels, ["4x27x38x15", "4x31x42x15"]);
}

#[test]
fn a_diagram_shows_moves_and_captures() {
    let mut controller = table(Chess::new(), &["piece knight"]);
    assert_eq!(marked(&controller, Mark::Target), "b3 b5 c2 c6 e2 e6 f3 f5");
    say(&mut controller, &["piece e7"]);
    assert_eq!(
        (marked(&controller, Mark::Target), marked(&controller, Mark::Victim)),
        ("d3".into(), "c3 e3".into())
    );
    for start in every_game() {
        let mut controller = Controller::new(start.clone());
        for piece in 0..start.description().pieces().len() {
            say(&mut controller, &["piece"]);
            assert_eq!(controller.diagram().map(|of| usize::from(of.piece)), Some(piece));
        }
    }
}

#[test]
fn undo_and_redo_pass_over_the_computers_replies() {
    let mut controller = table(Chess::new(), &["level 1", "computer black", "e4"]);
    assert_eq!(controller.enter("e5"), Err("the computer plays Black".into()));
    assert!(controller.wait() && !controller.wait());
    let position = controller.state().position();
    say(&mut controller, &["undo"]);
    assert_eq!(controller.ply(), 0);
    say(&mut controller, &["redo"]);
    assert_eq!(controller.state().position(), position);
    say(&mut controller, &["restart", "d4"]);
    assert_eq!(controller.move_list.len(), 1);
}

#[test]
fn saving_never_loses_a_file() {
    let folder = folder("saving");
    let save = Command::Save(Some(folder.join("game.pgn")));
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    fs::write(folder.join("game.pgn"), "precious").unwrap();
    let mut controller = table(Chess::new(), &["e4"]);
    controller.obey(&save);
    say(&mut controller, &["e5"]);
    controller.obey(&save);
    say(&mut controller, &["undo", "c5"]);
    controller.obey(&save);
    assert_eq!(read("game.1.pgn"), "precious");
    assert!(read("game.2.pgn").contains("1. e4 e5 *") && read("game.pgn").contains("1. e4 c5 *"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);

    controller.obey(&Command::Save(Some(folder.join("none/game.pgn"))));
    assert!(
        matches!(&controller.notice, Some(Notice::Error(fault)) if fault.starts_with("cannot save"))
    );
}

#[test]
fn a_compiled_game_and_its_file_share_records() {
    let game = random_match(&InternationalDraughts::new(), 7, 30);
    let text = Record::new(game.clone()).to_pgn();
    let read =
        Record::read(&bundled("international_draughts"), text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(
        (read.as_match().state().position(), read.warnings()),
        (game.state().position(), &[][..])
    );
}

#[test]
fn a_save_in_the_middle_of_a_turn_keeps_the_player_to_move() {
    let file = folder("midturn").join("game.pdn").display().to_string();
    let start = at(&EnglishDraughts::new(), "W:W18,28:B1,7,15,20");
    let begun = table(start, &["18x11", &format!("save {file}")]);
    assert_eq!(begun.begun().len(), 2);
    assert_eq!(
        table(EnglishDraughts::new(), &[&format!("open {file}")]).state().position(),
        start.position()
    );
}

#[test]
fn mending_a_slip_in_the_rules_brings_the_whole_match_back() {
    let rules = bundled_text("tictactoe");
    let mut controller = table(interpret(rules), &["a1", "b1", "c1", "a2"]);
    let position = controller.state().position();
    let slip = rules
        .replace("3x3", "3x2")
        .replace("align: 3 same_row -> win", "")
        .replace("align: 3 diagonal -> win", "");
    assert!(controller.change_rules(AnyGame::new(interpret(&slip))).unwrap_err().contains("`c1`"));
    assert_eq!(controller.ply(), 2);
    controller.change_rules(AnyGame::new(interpret(rules))).unwrap();
    assert_eq!(controller.state().position(), position);
}

#[test]
fn a_reload_keeps_the_moves_that_were_taken_back() {
    let mut controller = table(Chess::new(), &["e4", "e5", "Nf3", "undo", "undo"]);
    controller.change_rules(AnyGame::new(Chess::new())).unwrap();
    assert_eq!((controller.ply(), controller.move_list.len()), (1, 3));
}
