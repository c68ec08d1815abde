//! What a search of the user's own asks for, on positions worked out by the rules.

#![allow(
    clippy::clone_on_copy,
    clippy::cloned_instead_of_copied,
    reason = "one body serves both back ends"
)]

use std::collections::HashMap;
use std::ops::ControlFlow;

use piecewise::games::{Chess, Chess2, EnglishDraughts, Reversi};
use piecewise::{Cell, CellSet, Game};
use piecewise_tests::{after, both, bundled, random_match};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn cell(name: &str) -> Cell {
    let [file, rank] = name.as_bytes().try_into().unwrap();
    Cell { row: b'8' - rank, column: file - b'a' }
}

fn assert_cells<G: Game>(set: CellSet<G>, names: &[&str]) {
    assert!(set.into_iter().eq(names.iter().map(|name| cell(name))), "{set:?} is not {names:?}");
    assert!(set.len() == names.len() && names.iter().all(|name| set.contains(cell(name))));
}

#[test]
fn kiwipete_has_48_moves_of_which_8_capture() {
    both!(Chess::new(), bundled("chess"), |start| {
        let state = start.with_position(KIWIPETE).unwrap();
        assert_eq!((state.count_moves(), state.legal_captures().len()), (48, 8));
        assert_cells(state.attackers(cell("d5")), &["b6", "e6", "f6", "e4", "c3"]);
        assert_cells(state.attackers(cell("g4")), &["f6", "e5", "f3"]);
        assert_cells(state.attackers(Cell { row: 30, column: 0 }), &[]);
    });
}

#[test]
fn a_visit_stops_when_it_is_told_to() {
    both!(Chess::new(), bundled("chess"), |start| {
        let mut visits = 0;
        let first = start.visit_moves(|mut moves| {
            visits += 1;
            ControlFlow::Break(moves.next())
        });
        assert_eq!((visits, first), (1, ControlFlow::Break(start.legal_moves().first().cloned())));
    });
}

#[test]
fn a_set_of_moves_can_be_narrowed_to_some_cells() {
    both!(Chess::new(), bundled("chess"), |start| {
        let state = start.with_position(KIWIPETE).unwrap();
        let (pawn, mut found) = (state.piece_at(cell("a2")).unwrap().1, Vec::new());
        _ = state.visit_moves(|moves| {
            found.extend(moves.to(state.cells_of_piece(pawn)).map(|it| state.format_move(&it)));
            ControlFlow::<()>::Continue(())
        });
        found.sort();
        assert_eq!(found, ["d5e6", "e5d7", "e5f7", "e5g6", "f3h3", "g2h3"]);
    });
}

#[test]
fn a_move_knows_its_piece_its_cells_and_its_victims() {
    both!(Chess::new(), bundled("chess"), |start| {
        let state = after(&start, &["e4", "a6", "e5", "d5"]);
        let chosen = state.parse_move("exd6").unwrap();
        assert_eq!(state.moved_piece(&chosen), state.piece_at(cell("e5")).map(|(_, piece)| piece));
        assert_eq!(
            [state.origin(&chosen), state.destination(&chosen)],
            ["e5", "d6"].map(|it| Some(cell(it)))
        );
        assert_cells(state.victims(&chosen), &["d5"]);
        assert!(state.is_legal(&chosen) && !after(&state, &["h3", "h6"]).is_legal(&chosen));
    });
    both!(Chess2::new(), bundled("chess2"), |start| {
        let army = &start.legal_moves()[0];
        assert!(start.moved_piece(army).is_none() && start.destination(army).is_none());
        assert!(start.pass().is_none());
    });
    both!(Reversi::new(), bundled("reversi"), |start| {
        let disc = &start.legal_moves()[0];
        assert!(start.moved_piece(disc).is_some() && start.origin(disc).is_none());
    });
}

#[test]
fn a_pass_ends_en_passant_and_is_refused_in_check() {
    both!(Chess::new(), bundled("chess"), |start| {
        let passed = after(&start, &["e4", "a6", "e5", "d5"]).pass().unwrap();
        assert_eq!(
            passed.position(),
            "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 3"
        );
        assert!(after(&start, &["e4", "f6", "Qh5+"]).pass().is_none());
    });
}

#[test]
fn quick_keys_tell_apart_what_position_keys_do() {
    fn check<G: Game>(start: &G) {
        let (mut by_quick, mut by_position) = (HashMap::new(), HashMap::new());
        for seed in 0..20 {
            for state in random_match(start, seed, 60).states() {
                for next in state.legal_moves().iter().map(|it| state.play_unchecked(it)) {
                    let (quick, position) = (next.quick_key(), next.position_key());
                    assert_eq!(*by_quick.entry(quick).or_insert(position), position);
                    assert_eq!(*by_position.entry(position).or_insert(quick), quick);
                }
            }
        }
        // A table takes its index from the low bits, so those must be spread.
        let mut buckets = [0; 64];
        by_quick.keys().for_each(|key| buckets[(key % 64) as usize] += 1);
        assert!(buckets.iter().all(|&count| count * 128 > by_quick.len()), "{buckets:?}");
    }
    check(&Chess::new());
    check(&EnglishDraughts::new());
    both!(Chess::new(), bundled("chess"), |start| {
        assert_eq!(after(&start, &["Nf3", "Nf6", "Ng1", "Ng8"]).quick_key(), start.quick_key());
    });
}
