//! Comments, variations, analysis, setting up, and lists of games.

use std::{fs, thread};

use piecewise_quick_tests::{bundled_text, load};
use piecewise_records::{Record, list};

use crate::{assert_holds, notice, said, saved, type_in, typed};

#[test]
fn comments_and_variations_are_added_saved_and_shown_again() {
    let mut controller = typed(
        "chess",
        "e4, e5, comment open {play}, Nf3, analyze, undo, undo, c5, comment Sicilian, main",
    );
    assert_eq!(controller.continuations(), ["e5", "c5"]);
    let text = saved(&mut controller, "studied.pgn");
    assert_holds(&text, "(1... c5 {Sicilian}) 2. Nf3 *");
    let mut again =
        typed("chess", &format!("open {}/studied.pgn, undo", env!("CARGO_TARGET_TMPDIR")));
    assert_holds(&said(&again), "open ");
    assert_eq!(again.move_signs(1), "*~");
    type_in(&mut again, "undo, variation 2");
    assert_eq!(said(&again), "“Sicilian”");
    type_in(&mut again, "uncomment, promote");
    assert_holds(&saved(&mut again, "studied.pgn"), "1. e4 c5 (1... e5");
}

#[test]
fn the_analysis_gives_the_value_and_the_best_line_and_plays_nothing() {
    let mut controller = typed("chess", "position 7k/8/8/8/8/8/R7/1R2K3 w, computer all, analyze");
    while !said(&controller).ends_with("8#") {
        controller.poll();
        thread::yield_now();
    }
    assert_holds(&said(&controller), "A win for White in 3 plies");
    assert!(controller.ply() == 0 && controller.scene().hint.len() == 2);
}

#[test]
fn a_position_is_set_up_by_hand_and_a_bad_one_is_kept_to_be_mended() {
    let mut controller = typed("chess", "setup, clear, K e1, P a8, k e8, done");
    assert!(controller.is_editing() && notice(&controller).starts_with("Bad position"));
    type_in(&mut controller, "P a8, P a7, done");
    assert_eq!(controller.position().unwrap(), "4k3/P7/8/8/8/8/8/4K3 w - - 0 1");
    let mut controller =
        typed("crazyhouse", "setup, clear, K e1, R h1, k e8, Q, give, give, take, turn, done");
    assert_eq!(controller.position().unwrap(), "4k3/8/8/8/8/8/8/4K2R[Q] b K - 0 1");
    type_in(&mut controller, "setup, clear, cancel, 4k3/8/8/8/8/8/P7/4K3[] w - - 0 1, a4");
    assert_eq!(controller.ply(), 1);
}

#[test]
fn a_list_has_the_games_that_reading_finds() {
    let (start, folder) =
        (load(bundled_text("chess")), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/records/data"));
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut texts: Vec<Vec<u8>> = files
        .filter(|path| path.extension().unwrap() == "pgn")
        .map(|path| fs::read(path).unwrap())
        .collect();
    texts.extend([
        texts.join(&b"\n\n"[..]),
        b"1. e4 e5 1-0\n1. d4 {\n[Event \"not one\"]\n} d5 *\n\n1. c4".to_vec(),
    ]);
    for text in texts {
        let mut results = Vec::new();
        list(&start, &mut &text[..], &mut |summary| {
            results.push(summary.columns()[0].to_owned());
            true
        })
        .unwrap();
        assert_eq!(results.len(), Record::read(&start, &text[..]).count(), "{results:?}");
    }
}

#[test]
fn every_bundled_game_can_be_set_up_from_its_start() {
    for (stem, _) in piecewise_compiler::BUNDLED {
        assert_eq!(notice(&typed(stem, "setup, done")), "The position is set up.", "{stem}");
    }
}

#[test]
fn to_play_the_main_move_again_changes_nothing() {
    let mut controller =
        typed("chess", "e4, e5, Nf3, resign, undo, undo, undo, undo, analyze, d4, analyze");
    let before = saved(&mut controller, "again.pgn");
    type_in(&mut controller, "undo, e4");
    assert_holds(&before, "1. e4 (1. d4) 1... e5 2. Nf3");
    assert_eq!(saved(&mut controller, "again.pgn"), before);
}

#[test]
fn the_position_that_is_copied_is_the_one_being_set_up() {
    let controller = typed("tictactoe", "1 1, setup, clear");
    assert!(controller.position().unwrap().starts_with("3/3/3 b"));
}
