//! Refusals name their rule, endings their cells, and choices their cost.

use piecewise_app::{Controller, Mark};
use piecewise_quick_tests::bundled_text;

use crate::{assert_holds, marked, notice, opened, said, type_in, typed};

#[test]
fn a_refused_move_is_answered_with_the_rule_that_forbids_it() {
    for (stem, lines, rule) in [
        ("chess", "b1b3", "The Knight: It leaps 1 cell one way and 2 across"),
        ("chess", "a1a2", "A piece of your own stands there."),
        ("xiangqi", "d1e2, a10a9, e1d1, a9a8, c1a3, a8a9, d1c1", "must end in the region “palace”"),
        (
            "xiangqi",
            "position 4k4/9/9/9/9/9/9/9/9/3K1R3 w, d1e1",
            "no enemy General is any distance straight",
        ),
        ("brandubh", "a4a1", "neither in the region “throne” nor on a corner"),
        (
            "shogi",
            "position 4k4/9/9/9/9/9/4P4/9/4K4[P] w, P@e5",
            "Never two unpromoted pawns on a file",
        ),
        ("go_9x9", "a2, e5, b1, a1", "Suicide is forbidden."),
        ("racing_kings", "position 8/8/8/8/8/8/k7/6RK w, g1g2", "the opponent is not in check"),
        ("atomic", "position 4k3/8/8/8/8/8/4p3/3QK3 w, d1e2", "the player has a King"),
    ] {
        let controller = typed(stem, lines);
        assert!(!notice(&controller).is_empty(), "{lines}");
        assert_holds(&said(&controller), rule);
    }
}

#[test]
fn the_line_that_forbids_a_move_is_told_from_one_of_several_parts() {
    let rules = "piece Mark { place: any_empty_cell }
        every_move { require: no own piece on corner and no own piece on rank 1  require: no own piece on rank 2 }";
    let mut controller = Controller::new(opened(
        &bundled_text("tictactoe").replace("piece Mark { place: any_empty_cell }", rules),
    ));
    type_in(&mut controller, "1 1");
    assert_holds(&said(&controller), "2nd rank");
    assert!(!said(&controller).contains("corner"));
}

#[test]
fn an_ending_names_its_rule_and_marks_its_cells() {
    for (stem, lines, cells, rule) in [
        ("chess", "f3, e5, g4, Qh4", "e1 h4", "checkmate"),
        (
            "king_of_the_hill",
            "position 4k3/8/8/8/8/4K3/P7/8 w, Ke4",
            "e4",
            "A king has reached the centre",
        ),
        ("brandubh", "position 7/k6/7/3W3/7/7/3W3 b, a6a7", "a7", "The king has escaped"),
        ("breakthrough", "position 8/P7/8/8/8/7p/P7/8 w, a7a8", "a8", "A pawn has broken through"),
    ] {
        let controller = typed(stem, lines);
        assert_eq!(marked(&controller, Mark::Ending), cells, "{stem}");
        assert_holds(&format!("{} {}", controller.detail(), said(&controller)), rule);
    }
}

#[test]
fn the_last_move_shows_all_that_it_changed() {
    let blast = typed("atomic", "Nf3, a6, Ne5, a5, Nxd7");
    assert!(blast.is_over());
    assert_eq!(marked(&blast, Mark::Gone), "c8 d7 d8 e8");
    assert_eq!(marked(&typed("othello", "f5"), Mark::Changed), "e5");
    let passing = typed("chess", "e4, a6, e5, d5, exd6");
    assert_eq!(
        (marked(&passing, Mark::Gone), passing.lost(1).len(), passing.lost(0).len()),
        ("d5".into(), 1, 0)
    );
    assert_eq!(typed("chess", "e4, e5, Nf3, Nf6, Bc4, Bc5, O-O").scene().trails.len(), 2);
}

#[test]
fn a_choice_says_what_it_means_and_costs() {
    let meaning = |controller: &Controller, label: &str| {
        controller.aside(controller.offer_named(label).unwrap()).paragraphs.join("\n")
    };
    let mut controller = typed("chess2", "");
    assert_holds(&meaning(&controller, "Reaper"), "each Rook becomes a Ghost");
    assert_holds(&meaning(&controller, "Reaper"), "No piece can capture it.");
    type_in(&mut controller, "classic, classic, Nf3, e5, Nxe5");
    assert_holds(&meaning(&controller, "Decline"), "White's stones from 3 to 4");
    assert_holds(&meaning(&controller, "Challenge"), "Black's stones from 3 to 2");
    assert_holds(&meaning(&controller, "Challenge"), "“outranked”: It applies when");
    type_in(&mut controller, "challenge, defence 2");
    let before = said(&controller);
    type_in(&mut controller, "undo, defence 1");
    assert_eq!(said(&controller), before, "the words give the sealed bid away");
    assert_holds(&before, "remove the moving piece");
    type_in(&mut controller, "attack 0");
    assert_holds(
        &said(&controller),
        "Black chose defence 1. White chose attack 0. White's Knight was removed.",
    );
}

#[test]
fn named_regions_and_goals_are_known_by_their_cells() {
    let caption = |stem: &str, row, column| {
        typed(stem, "").caption(piecewise_runtime::Cell::new(row, column))
    };
    assert_eq!(caption("brandubh", 3, 3), "d4, Defenders' King, throne");
    assert_eq!(caption("king_of_the_hill", 4, 4), "e4, goal");
    assert_eq!(caption("chess2", 3, 0), "a5, goal for White");
    assert_eq!(caption("chess", 3, 0), "a5");
}

#[test]
fn a_typed_move_that_could_promote_is_asked_about_and_a_barred_drop_is_no_missing_piece() {
    let mut controller = typed("shogi", "c3c4, a7a6");
    assert!(!controller.ask_about_promotion("b2f6") && controller.ask_about_promotion("b2g7"));
    type_in(&mut controller, "Horse, h8g7, P@e5");
    assert_eq!(notice(&controller), "Sente cannot put a Pawn anywhere now.");
}

#[test]
fn a_diagram_shows_no_capture_that_only_a_bystander_allows() {
    let controller = typed("brandubh", "piece Warrior");
    assert_eq!(
        (marked(&controller, Mark::Victim), marked(&controller, Mark::Target).split(' ').count()),
        (String::new(), 12)
    );
}
