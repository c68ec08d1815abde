//! Records in the controller that every front end drives: opening, playing on, and saving.

use std::fs;
use std::path::PathBuf;

use piecewise_app::{AnyGame, Command, Controller, Notice};
use piecewise_quick_tests::{bundled, bundled_text, interpret};
use piecewise_runtime::Game;

use crate::{chess, further_tags, movetext};

const ANNOTATED: &str = r#"[White "Ann"] [Result "1-0"] [Termination "Time forfeit"] [PlyCount "3"]
{Start} 1. e4! {best} e5 (1... c5 2. c3) 2. Nf3 1-0"#;

/// A controller with a folder of its own.
struct Table {
    controller: Controller,
    folder: PathBuf,
}

impl Table {
    fn new(name: &str, start: impl Game) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("matches").join(name);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self { controller: Controller::new(AnyGame::new(start)), folder }
    }

    fn open(&mut self, text: &str) -> &mut Self {
        fs::write(self.folder.join("in.pgn"), text).unwrap();
        self.obey(&Command::Open(Some(self.folder.join("in.pgn"))))
    }

    fn obey(&mut self, command: &Command) -> &mut Self {
        self.controller.obey(command);
        assert!(
            !matches!(self.controller.notice, Some(Notice::Error(_))),
            "{:?}",
            self.controller.notice
        );
        self
    }

    /// Takes moves and commands, with commas between.
    fn say(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(", ") {
            match self.controller.command_in(line) {
                Some(command) => drop(self.obey(&command.unwrap())),
                None => self.controller.enter(line).unwrap(),
            }
        }
        self
    }

    fn save(&mut self) -> String {
        self.obey(&Command::Save(Some(self.folder.join("out.pgn"))));
        fs::read_to_string(self.folder.join("out.pgn")).unwrap()
    }

    fn saved_moves(&mut self) -> String {
        movetext(&self.save())
    }

    fn list(&self) -> String {
        let texts = (0..self.controller.move_list.len()).map(|ply| self.controller.move_text(ply));
        texts.collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn saving_writes_the_whole_list_wherever_it_is_looked_at() {
    let mut table = Table::new("whole", chess());
    table.say("f3, e5, g4, Qh4");
    for ply in 0..=4 {
        assert_eq!(table.obey(&Command::Seek(ply)).saved_moves(), "1. f3 e5 2. g4 Qh4# 0-1");
        assert_eq!(table.controller.ply(), ply);
    }
    assert_eq!(fs::read_dir(&table.folder).unwrap().count(), 1);
}

#[test]
fn looking_through_a_record_changes_nothing() {
    let mut table = Table::new("looking", chess());
    let text = table.open(ANNOTATED).say("undo, undo, e5, redo, undo").save();
    assert_eq!(movetext(&text), "{Start} 1. e4 $1 {best} 1... e5 (1... c5 2. c3) 2. Nf3 1-0");
    assert_eq!(further_tags(&text), ["[PlyCount \"3\"]", "[Termination \"Time forfeit\"]"]);
}

#[test]
fn playing_on_or_otherwise_loses_nothing_of_a_record() {
    let mut table = Table::new("otherwise", chess());
    for (lines, moves, plies) in [
        ("Nc6", "e5 (1... c5 2. c3) 2. Nf3 {1-0, Time forfeit} 2... Nc6 *", 4),
        ("undo, f4", "e5 (1... c5 2. c3) 2. f4 (2. Nf3 {1-0, Time forfeit}) *", 3),
        ("undo, undo, d5", "d5 (1... e5 2. Nf3 {1-0, Time forfeit}) (1... c5 2. c3) *", 2),
        ("undo, undo, c5", "c5 (1... e5 2. Nf3 {1-0, Time forfeit}) 2. c3 *", 3),
        ("Nc6, undo, d6", "e5 (1... c5 2. c3) 2. Nf3 {1-0, Time forfeit} 2... d6 *", 4),
    ] {
        let text = table.open(ANNOTATED).say(lines).save();
        assert_eq!(movetext(&text), format!("{{Start}} 1. e4 $1 {{best}} 1... {moves}"));
        assert_eq!(further_tags(&text), [format!("[PlyCount \"{plies}\"]")]);
        assert!(text.contains("[White \"Ann\"]") && table.controller.move_list.len() == plies);
    }
    assert_eq!(table.open("1. f3 e5 2. g4 *").say("Qh4").saved_moves(), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn a_slip_that_is_taken_back_is_forgotten_and_a_longer_line_is_kept() {
    let mut table = Table::new("slip", chess());
    assert_eq!(table.say("e4, e5, undo, undo, d4").saved_moves(), "1. d4 *");
    assert_eq!(
        table.say("d5, c4, e6, undo, undo, undo, f5").saved_moves(),
        "1. d4 f5 (1... d5 2. c4 e6) *"
    );
    assert_eq!(table.say("undo, undo, c4").saved_moves(), "1. c4 (1. d4 f5 (1... d5 2. c4 e6)) *");
}

#[test]
fn the_computer_adds_nothing_to_a_finished_record() {
    let mut table = Table::new("finished", chess());
    table.say("level 1, computer black").open(ANNOTATED).say("computer all, undo, redo");
    table.obey(&Command::Seek(usize::MAX));
    assert!(!table.controller.wait() && !table.controller.is_unsaved());
    assert_eq!(table.controller.detail(), "The record ends here, with the result 1-0.");
    assert!(table.open("1. e4 *").controller.wait());
}

#[test]
fn the_recorded_result_is_the_one_that_is_shown() {
    let mut table = Table::new("shown", chess());
    assert_eq!(
        table.open(include_str!("data/won_on_time.pgn")).controller.headline(),
        "White wins"
    );
    assert_eq!(table.say("undo").controller.detail(), "");
    table.open("1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(table.controller.recorded_ending(), None);
}

#[test]
fn a_record_is_opened_at_its_end_though_it_goes_on_past_a_draw() {
    let mut table = Table::new("past", chess());
    table.open(&format!("{} e4 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(3)));
    assert_eq!(
        (table.controller.ply(), table.controller.headline().as_str()),
        (13, "Black to move")
    );
}

#[test]
fn the_list_goes_back_and_forth_over_a_null_move() {
    let mut table = Table::new("null", chess());
    table.open(include_str!("data/null_move.pgn"));
    assert!(
        matches!(&table.controller.notice, Some(Notice::Warned(_, warnings)) if warnings.len() == 1)
    );
    assert_eq!(table.list(), "d4 d5 c4 -- cxd5");
    assert_eq!(table.say("undo").controller.headline(), "White to move");
    let before = table.say("undo").controller.state().position();
    assert_eq!(before, "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2");
    assert_eq!(table.say("redo, redo, Qxd5").saved_moves(), "1. d4 d5 2. c4 -- 3. cxd5 Qxd5 *");
}

#[test]
fn moves_are_unsaved_until_a_file_holds_them() {
    let mut table = Table::new("unsaved", chess());
    let leaving = [Command::Quit, Command::Restart, Command::Open(Some("x".into()))];
    let endangers = |table: &Table| {
        leaving.each_ref().map(|command| table.controller.is_endangered_by(command))
    };
    assert_eq!(endangers(&table), [false; 3]);
    assert_eq!(endangers(table.say("e4, undo")), [true; 3]);
    table.controller.obey(&Command::Save(Some(table.folder.join("none/out.pgn"))));
    table.controller.obey(&Command::Open(Some(table.folder.join("none.pgn"))));
    assert_eq!(endangers(&table), [true; 3]);
    table.save();
    assert_eq!(endangers(table.say("e4, undo, redo")), [false; 3]);
    assert_eq!(endangers(table.say("e5").open(ANNOTATED)), [false; 3]);
    assert_eq!(endangers(table.say("Nc6, restart")), [false; 3]);
    assert!(table.save().ends_with("[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n\n*\n\n"));
}

#[test]
fn a_change_of_rules_keeps_the_notes_and_what_can_no_longer_be_played() {
    let mut table = Table::new("reload", chess());
    let whole = table.open(ANNOTATED).saved_moves();
    let renamed = interpret(
        &bundled_text("chess")
            .replace("symbol: N", "symbol: S")
            .replace("rnbqkbnr", "rsbqkbsr")
            .replace("RNBQKBNR", "RSBQKBSR"),
    );
    table.controller.change_rules(AnyGame::new(renamed)).unwrap();
    assert_eq!(table.saved_moves(), whole.replace("Nf3", "Sf3"));

    let lame = interpret(&bundled_text("chess").replace("~1/2", "~1/3"));
    let fault = table.controller.change_rules(AnyGame::new(lame)).unwrap_err();
    assert!(
        fault.starts_with("the game now stops before White's move 2 (ply 3), `g1f3`"),
        "{fault}"
    );
    let kept = r#"{Start} 1. e4 $1 {best} 1... e5 {"g1f3"} {1-0, Time forfeit} (1... c5 2. c3) *"#;
    assert_eq!(table.saved_moves(), kept);
    table.controller.change_rules(AnyGame::new(chess())).unwrap();
    assert_eq!(table.saved_moves(), whole);
}

#[test]
fn a_change_of_rules_keeps_the_first_position_if_it_can() {
    let mut table = Table::new("first", bundled("tictactoe"));
    table.open("[FEN \"M2/3/3 b\"] 7... b2");
    table.controller.change_rules(AnyGame::new(bundled("tictactoe"))).unwrap();
    assert_eq!(
        (table.controller.state().position().as_str(), table.saved_moves().as_str()),
        ("M2/1m1/3 w", "7... b2 *")
    );
    let larger = interpret(&bundled_text("tictactoe").replace("3x3", "4x4"));
    assert!(
        table.controller.change_rules(AnyGame::new(larger)).unwrap_err().contains("first position")
    );
    assert_eq!(table.saved_moves(), r#"{M2/3/3 b} {7... "b2"} *"#);
}
