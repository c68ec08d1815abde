//! Pieces with very many chains of captures. The counts come from a separate search of the lattice.

use std::collections::BTreeSet;

use piecewise_app::{AnyGame, Controller};
use piecewise_quick_tests::{at, chains, interpret, refusal};
use piecewise_runtime::{Game, Notation};

#[test]
fn every_chain_is_written_and_read() {
    let start = interpret(include_str!("many_chains.game"));
    let state = at(&start, &format!("1K10/{}12 w", "2m1m1m1m1m1/12/".repeat(5)));
    let moves = state.legal_moves();
    for notation in [Notation::Numeric, Notation::Coordinates, Notation::San, Notation::Draughts] {
        let texts = state.format_moves(Some(notation), &moves);
        assert_eq!(texts.iter().collect::<BTreeSet<_>>().len(), 217);
        for (chosen, text) in moves.iter().zip(&texts).step_by(31) {
            assert_eq!(state.parse_move(text).as_ref(), Ok(chosen), "{text}");
            assert_eq!(state.format_move_in(notation, chosen), *text);
        }
    }
}

#[test]
fn a_chain_is_read_by_any_of_its_routes_or_by_enough_of_its_cells() {
    let start = interpret(include_str!("many_chains.game"));
    let state = at(&start, &format!("1K10/{}12 w", "2m1m1m1m1m1/12/".repeat(5)));
    let longest = state.legal_moves().into_iter().max_by_key(|one| one.removed().len()).unwrap();
    let routes = state.routes(&longest);
    assert_eq!(routes.len(), 1000);
    let cells = routes[999].iter().map(|cell| format!("{} {}", cell.row, cell.column));
    let mut cells: Vec<String> = cells.collect();
    assert_eq!(state.parse_move(&cells.join(" ")).as_ref(), Ok(&longest));
    cells.remove(1);
    assert_eq!(state.parse_move(&cells.join(" ")).as_ref(), Ok(&longest));
    cells.drain(1..cells.len() - 1);
    assert!(refusal(&state, &cells.join(" ")).contains("is ambiguous"));
}

#[test]
fn thousands_of_moves_are_listed_and_written() {
    chains::are_listed(&interpret(include_str!("lattice.game")));
}

#[test]
fn past_the_limit_there_is_an_error() {
    chains::are_refused(&interpret(include_str!("lattice.game")));
}

#[test]
#[should_panic(expected = "too many moves to list")]
fn a_list_is_never_cut_short() {
    chains::past_the_limit(&interpret(include_str!("lattice.game"))).legal_moves();
}

#[test]
fn a_search_that_meets_the_limit_still_gives_a_move() {
    chains::end_a_search(&interpret(include_str!("lattice.game")));
}

#[test]
fn in_play_a_move_that_leads_past_the_limit_is_refused() {
    let start = interpret(include_str!("lattice.game"));
    let mut controller = Controller::new(AnyGame::new(at(&start, &chains::lattice('b'))));
    let fault = controller.enter("13 14 14 15").unwrap_err();
    assert!(fault.starts_with("that move leads to too many moves"), "{fault}");
    assert_eq!(controller.ply(), 0);
}

#[test]
fn one_of_many_chains_can_be_clicked_a_jump_at_a_time() {
    let start = interpret(include_str!("many_chains.game"));
    let state = at(&start, &format!("1K10/{}12 w", "2m1m1m1m1m1/12/".repeat(5)));
    let longest = state.legal_moves().into_iter().max_by_key(|one| one.removed().len()).unwrap();
    let mut controller = Controller::new(AnyGame::new(state.clone()));
    state.routes(&longest)[500].iter().for_each(|&cell| controller.point(cell));
    assert_eq!(controller.last_move().map(|(_, chosen)| chosen), Some(&longest));
}
