//! Resigning, draws and the clock.

use std::time::Duration;

use piecewise_app::{Command, TimeControl};

use crate::{assert_holds, notice, saved, type_in, typed};

#[test]
fn a_resignation_ends_the_match_is_saved_and_can_be_taken_back() {
    let mut controller = typed("chess", "e4, resign");
    assert_eq!(
        (controller.headline(), controller.detail()),
        ("White wins".into(), "Black resigns.".into())
    );
    assert_holds(&saved(&mut controller, "resigned.pgn"), "1. e4 {Black resigns.} 1-0");
    type_in(&mut controller, "e5");
    assert_holds(&notice(&controller), "The game is over");
    type_in(&mut controller, "undo, e5");
    assert_holds(&saved(&mut controller, "resigned.pgn"), "1. e4 e5 *");
}

#[test]
fn it_is_the_person_who_resigns_on_the_computers_turn() {
    assert_eq!(typed("chess", "e4, computer black, resign").headline(), "Black wins");
}

#[test]
fn people_are_asked_about_a_draw_and_the_computer_judges_it() {
    let mut controller = typed("chess", "e4");
    assert!(controller.obey(&Command::OfferDraw).is_some() && !controller.is_over());
    controller.obey(&Command::Draw);
    assert_holds(&saved(&mut controller, "drawn.pgn"), "1/2-1/2");
    let offered =
        |position: &str| typed("chess", &format!("position {position}, computer black, draw"));
    assert_eq!(notice(&offered("3qk3/8/8/8/8/8/P7/4K3 w")), "The computer declines the draw.");
    assert_eq!(offered("4k3/p7/8/8/8/8/8/3QK3 w").headline(), "Draw");
}

#[test]
fn the_clock_adds_its_increment_once_a_turn_and_gives_it_back() {
    let mut controller = typed("amazons", "");
    controller.set_clock(Some("5+3".parse().unwrap()));
    let times = |controller: &piecewise_app::Controller| {
        [0, 1].map(|player| controller.time_left(player).unwrap())
    };
    type_in(&mut controller, "d1d5");
    assert_eq!(times(&controller), ["5:00", "5:00"]);
    type_in(&mut controller, "d6");
    assert_eq!(times(&controller), ["5:03", "5:00"]);
    type_in(&mut controller, "undo");
    assert_eq!(times(&controller), ["5:00", "5:00"]);
    assert!(
        ["", "0", "-1", "5+x", "nan", "1e30"]
            .iter()
            .all(|text| text.parse::<TimeControl>().is_err())
    );
}

#[test]
fn a_player_whose_time_runs_out_loses() {
    let mut controller = typed("chess", "");
    controller
        .set_clock(Some(TimeControl { base: Duration::from_nanos(1), increment: Duration::ZERO }));
    type_in(&mut controller, "e4");
    assert!((0..1_000_000).any(|_| controller.run_clock(false) && controller.is_over()));
    assert_eq!(controller.detail(), "Black has run out of time.");
    assert_holds(&saved(&mut controller, "flagged.pgn"), "[Termination \"time forfeit\"]");
}

#[test]
fn a_look_at_earlier_moves_gives_no_time_back() {
    let mut controller = typed("chess", "");
    controller.set_clock(Some("5".parse().unwrap()));
    type_in(&mut controller, "e4");
    while !controller.run_clock(false) {}
    controller.obey(&Command::Seek(0));
    controller.obey(&Command::Seek(usize::MAX));
    assert_ne!(controller.time_left(1).unwrap(), "5:00");
}
