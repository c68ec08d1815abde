//! What the application tells a learner, and what it lets a player and a student do.

mod explanations;
mod playing;
mod studying;
mod words;

use std::sync::Arc;

use piecewise_app::{AnyGame, Command, Controller, Mark, Notice, Opened, Provenance};
use piecewise_compiler::Compilation;
use piecewise_quick_tests::bundled_text;
use piecewise_runtime::notation::cell_label;

/// A game as the command opens it.
fn opened(text: &str) -> Opened {
    let compilation = Compilation::of_text("test.game", text);
    let (start, lift) = (AnyGame::new(compilation.load().unwrap()), compilation.lifter());
    let lifter = Arc::new(move |limit| lift(limit).map(AnyGame::new));
    Opened { start, source: Provenance { lifter: Some(lifter), ..Provenance::default() } }
}

/// Takes moves and commands, with commas between.
fn type_in(controller: &mut Controller, lines: &str) {
    for line in lines.split(", ").filter(|line| !line.is_empty()) {
        match controller.command_in(line) {
            Some(command) => drop(controller.obey(&command.unwrap())),
            None => controller.notice = controller.enter(line).err().map(Notice::Error),
        }
    }
}

fn typed(stem: &str, lines: &str) -> Controller {
    let mut controller = Controller::new(opened(bundled_text(stem)));
    type_in(&mut controller, lines);
    controller
}

fn said(controller: &Controller) -> String {
    controller.aside(0).paragraphs.join("\n")
}

fn notice(controller: &Controller) -> String {
    controller.notice.as_ref().map(Notice::sentence).unwrap_or_default()
}

fn marked(controller: &Controller, mark: Mark) -> String {
    let (scene, board) = (controller.scene(), controller.game().board());
    let mut names: Vec<String> = board
        .cells()
        .filter(|&cell| scene.has(cell, mark))
        .map(|cell| cell_label(board, cell))
        .collect();
    names.sort();
    names.join(" ")
}

/// The text of the match once it is saved.
fn saved(controller: &mut Controller, name: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let _ = std::fs::remove_file(&path);
    controller.obey(&Command::Save(Some(path.clone().into())));
    std::fs::read_to_string(path).unwrap().replace('\n', " ")
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
