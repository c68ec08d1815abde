//! Hands, picks, twists and the like, as the controller takes them from clicks.

use std::collections::BTreeSet;

use piecewise_app::{AnyGame, Command, Controller, Mark, Notice};
use piecewise_compiler::BUNDLED;
use piecewise_quick_tests::{at, bundled_text, load, random_match};
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::notation::cell_label;
use piecewise_runtime::{Cell, Game, MoveDetails};

fn start(stem: &str) -> AnyGame {
    AnyGame::new(load(bundled_text(stem)))
}

/// Clicks each of the cells that `names` lists.
fn click(controller: &mut Controller, names: &str) {
    let board = *controller.game().board();
    for name in names.split(' ') {
        controller.point(board.cells().find(|&cell| cell_label(&board, cell) == name).unwrap());
    }
}

fn clicked(start: AnyGame, names: &str) -> Controller {
    let mut controller = Controller::new(start);
    click(&mut controller, names);
    controller
}

fn marked(controller: &Controller, mark: Mark) -> String {
    let (scene, board) = (controller.scene(), controller.game().board());
    let cells = board.cells().filter(|&cell| scene.has(cell, mark));
    let names: BTreeSet<String> = cells.map(|cell| cell_label(board, cell)).collect();
    Vec::from_iter(names).join(" ")
}

fn offers(controller: &Controller) -> Vec<String> {
    controller.offers().into_iter().map(|offer| offer.label).collect()
}

fn complaint(controller: &Controller) -> &str {
    if let Some(Notice::Error(fault)) = &controller.notice { fault } else { "" }
}

fn can_be_clicked(state: &AnyGame, chosen: &MoveDetails) -> bool {
    let attempt = |offer: Option<usize>| {
        let mut controller = Controller::new(state.clone());
        let of = Occupant { player: state.turn(), piece: chosen.piece };
        if chosen.is_placement() && controller.droppable().contains(&of) {
            controller.take_from_hand(of);
        }
        state.routes(chosen)[0].iter().for_each(|&cell| controller.point(cell));
        let labels = offers(&controller);
        assert_eq!(labels.iter().collect::<BTreeSet<_>>().len(), labels.len(), "{labels:?}");
        offer.into_iter().for_each(|offer| controller.accept(offer));
        (controller.last_move().is_some_and(|(_, made)| made == chosen), labels.len())
    };
    let (is_made, offers) = attempt(None);
    is_made || (0..offers).any(|offer| attempt(Some(offer)).0)
}

#[test]
fn every_kind_of_move_of_every_bundled_game_can_be_clicked() {
    for (stem, text) in BUNDLED {
        let game = random_match(&AnyGame::new(load(text)), 3, 120);
        let mut seen = BTreeSet::new();
        for (ply, state) in game.states().iter().enumerate().take(game.moves().len()) {
            for chosen in state.legal_moves() {
                let mover = chosen.origin.and_then(|cell| Some(state.occupant(cell)?.piece));
                let kind = (
                    (ply / 40, mover, chosen.piece, chosen.answer, chosen.removed.len()),
                    (chosen.partner, chosen.entering, chosen.origin == Some(chosen.destination)),
                );
                assert!(
                    !seen.insert(kind) || can_be_clicked(state, &chosen),
                    "{stem}: {chosen:?} in {}",
                    state.position()
                );
            }
        }
    }
}

#[test]
fn a_piece_is_dropped_from_the_hand_and_never_by_a_stray_click() {
    let mut controller = clicked(start("crazyhouse"), "e2 e4 d7 d5 e4 d5 d8 d5");
    let [black, white] = [0, 1].map(|hand| controller.hands()[hand].pieces[0].0);
    assert_eq!((black.player, controller.holdings(0)), (1, "Pawn in hand: 1".into()));
    assert_eq!(marked(&controller, Mark::Target), "");
    click(&mut controller, "e4");
    assert_eq!((controller.ply(), offers(&controller)), (4, vec!["Pawn".into()]));
    controller.take_from_hand(black);
    assert_eq!(complaint(&controller), "that is Black's hand");
    controller.take_from_hand(white);
    assert_eq!(controller.live_cells().len(), 33);
    click(&mut controller, "d8");
    assert!(complaint(&controller).contains("d8") && controller.dropping().is_none());
    controller.take_from_hand(white);
    click(&mut controller, "e4");
    assert_eq!((controller.ply(), controller.holdings(0)), (5, String::new()));
}

#[test]
fn every_piece_has_a_diagram_which_starts_from_home_if_need_be() {
    for (stem, text) in BUNDLED {
        let mut controller = Controller::new(AnyGame::new(load(text)));
        controller.obey(&Command::Piece(controller.game().pieces().last().unwrap().name().into()));
        assert!(controller.diagram().is_some(), "{stem}");
    }
    let mut controller = Controller::new(start("xiangqi"));
    controller.obey(&Command::Piece("Advisor".into()));
    assert_eq!(marked(&controller, Mark::Target), "e2");
}

#[test]
fn a_choice_is_put_in_words() {
    let shogi = clicked(start("shogi"), "c3 c4 g7 g6 b2 h8");
    assert_eq!(offers(&shogi), ["Horse", "Do not promote"]);
    let seirawan = clicked(start("seirawan"), "g1 f3");
    let labels = BTreeSet::from_iter(offers(&seirawan));
    assert_eq!(Vec::from_iter(labels), ["Elephant on g1", "Hawk on g1", "Nothing enters"]);
    let mut janggi = Controller::new(start("janggi"));
    assert_eq!(offers(&janggi), ["Pass"]);
    assert_eq!((janggi.enter("pass"), janggi.ply()), (Ok(()), 1));
}

#[test]
fn a_king_that_stays_put_castles_by_a_click_on_its_rook() {
    let position = at(&start("chess960"), "4k3/8/8/8/8/8/8/6KR w K - 0 1");
    let mut controller = clicked(position, "g1");
    assert!(marked(&controller, Mark::Target).contains("h1"));
    click(&mut controller, "h1");
    assert!(controller.state().position().starts_with("4k3/8/8/8/8/8/8/5RK1 b"));
}

#[test]
fn a_mill_picks_its_victim_by_a_click() {
    let mut controller = clicked(start("nine_mens_morris"), "a1 b2 d1 d2 g1");
    assert_eq!(
        (marked(&controller, Mark::Victim), controller.must_choose()),
        ("b2 d2".into(), false)
    );
    click(&mut controller, "a1");
    assert_eq!(complaint(&controller), "a1 cannot be picked; choose b2 or d2");
    click(&mut controller, "d2");
    assert_eq!(controller.headline(), "Black to move");
}

#[test]
fn a_twist_is_offered_with_its_block_and_marks_what_it_carries() {
    let mut controller = clicked(start("pentago"), "a1");
    let first = controller.offers().swap_remove(0);
    assert_eq!(first.label, "b2 clockwise");
    assert_eq!(first.twist.unwrap().corners, [Cell::new(3, 0), Cell::new(5, 2)]);
    controller.accept(0);
    assert_eq!(marked(&controller, Mark::Last), "a3");
}

#[test]
fn a_stone_grows_and_the_duck_moves_without_ceremony() {
    assert_eq!(clicked(start("ataxx"), "a7 b6").tally(0), "score 3");
    assert_eq!(clicked(start("duck_chess"), "e2 e4 d4 e7 e5 d5").ply(), 4);
}

#[test]
fn placements_are_marked_by_whichever_are_fewer() {
    let sent = clicked(start("ultimate_tictactoe"), "d4");
    assert_eq!(marked(&sent, Mark::Target), "a1 a2 a3 b1 b2 b3 c1 c2 c3");
    let go = clicked(start("go_9x9"), "a2 e5 b1");
    assert_eq!(
        (marked(&go, Mark::Barred), marked(&go, Mark::Target)),
        ("a1".into(), String::new())
    );
}

#[test]
fn a_move_that_repeats_a_position_is_barred_and_says_why() {
    // With no rule of ko, only the match can forbid taking back at once.
    let rules = r#"game G extends "go_9x9.game" { piece Stone { place: empty } }"#;
    let mut controller = clicked(AnyGame::new(load(rules)), "a2 b2 b1 c1 e5 a1");
    assert_eq!(marked(&controller, Mark::Barred), "b1");
    click(&mut controller, "b1");
    assert_eq!(complaint(&controller), "b1 would bring back an earlier position");
    assert_eq!(controller.enter("b1").unwrap_err(), "b1 would bring back an earlier position");
}

#[test]
fn a_team_wins_together() {
    let rules = r#"game G extends "tictactoe.game" {
        players { player A  player B  turn_order: X, O, A, B  team: X, A  team: O, B }
        board { labels: algebraic }
        win_condition { align: 2 same_row -> win }
    }"#;
    let controller = clicked(AnyGame::new(load(rules)), "a1 a2 a3 c3 b1");
    assert_eq!(
        (controller.headline(), controller.tally(1)),
        ("X and A win".into(), "with B".into())
    );
}

#[test]
fn a_board_that_is_won_is_dimmed() {
    // O keeps sending X back to the middle board.
    let controller = clicked(start("ultimate_tictactoe"), "d4 b2 e4 e2");
    assert_eq!(marked(&controller, Mark::Dim), "");
    let controller = clicked(start("ultimate_tictactoe"), "d4 b2 e4 e2 f4");
    assert_eq!(marked(&controller, Mark::Dim).split(' ').count(), 9);
}
