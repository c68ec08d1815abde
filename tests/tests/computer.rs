//! The computer player, on budgets of nodes so that every run is the same.

use piecewise::games::{Checkers, Chess, ConnectFour, TicTacToe};
use piecewise::{Computer, Game, Match, Notation, Outcome};
use piecewise_app::AnyGame;
use piecewise_runtime::engine::Rng;
use piecewise_tests::{at, both, bundled, chains, every_game, played, random_match};

fn choice<G: Game>(game: &Match<G>, nodes: u64) -> String {
    let chosen = Computer::with_nodes(nodes).choose(game).unwrap();
    game.state().format_move_in(Notation::San, &chosen)
}

/// Tries every reply to the computer, and returns how many games that makes.
fn never_loses<G: Game>(game: &mut Match<G>, computer: &Computer, seat: usize) -> u32 {
    if let Some(outcome) = game.outcome() {
        assert!(!matches!(outcome, Outcome::Win(winner) if winner.into() != seat), "{game:?}");
        return 1;
    }
    let moves = match game.state().to_move().into() {
        player if player == seat => vec![computer.choose(game).unwrap()],
        _ => game.state().legal_moves().to_vec(),
    };
    let explore = |chosen| {
        game.play(chosen).unwrap();
        let games = never_loses(game, computer, seat);
        game.undo();
        games
    };
    moves.into_iter().map(explore).sum()
}

#[test]
fn it_never_loses_tic_tac_toe_to_any_line_of_play() {
    for (seed, seat) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)] {
        let computer = Computer::with_nodes(20_000).seed(seed);
        assert!(never_loses(&mut Match::new(TicTacToe::new()), &computer, seat) > 40);
    }
}

#[test]
fn it_finds_mates_in_two() {
    // Published problems and game endings, with their keys.
    for (position, key) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "Ra6"),
        ("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10", "Nf6+"),
        ("1rb4r/pkPp3p/1b1P3n/1Q6/N3Pp2/8/P1P3PP/7K w - - 1 1", "Qd5+"),
        ("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 16", "Qb8+"),
        ("6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1", "Rg1+"),
    ] {
        both!(Chess::new(), bundled("chess"), |start| {
            assert_eq!(choice(&Match::new(at(&start, position)), 30_000), key, "{position}");
        });
    }
}

#[test]
fn mate_outranks_the_fifty_move_draw() {
    both!(Chess::new(), bundled("chess"), |start| {
        let game = Match::new(at(&start, "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113"));
        assert_eq!(choice(&game, 2_000), "Rh3#");
    });
}

#[test]
fn it_seeks_repetition_when_behind_and_shuns_it_when_ahead() {
    let start = at(&Chess::new(), "6nk/6pp/8/8/8/8/R7/RQ4K1 w - - 0 1");
    let behind = played(&start, "Kh1 Nf6 Kg1 Ng8 Kh1 Nf6 Kg1");
    assert_eq!(choice(&behind, 5_000), "Ng8");

    // Qb1 would be the third time.
    let start = at(&Chess::new(), "7k/8/8/8/8/8/8/KQ6 b - - 0 1");
    let ahead = played(&start, "Kg8 Qb7 Kh8 Qb1 Kg8 Qb7 Kh8");
    for seed in 0..20 {
        let mut game = ahead.clone();
        game.play(Computer::with_nodes(300).seed(seed).choose(&game).unwrap()).unwrap();
        assert_eq!(game.outcome(), None);
    }
}

#[test]
fn a_match_is_drawn_by_the_third_occurrence_even_after_a_pinned_pawn_is_passed() {
    both!(Chess::new(), bundled("chess"), |start| {
        let start = at(&start, "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1");
        let mut game = played(&start, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7");
        assert_eq!(game.outcome(), Some(Outcome::Draw));
        game.undo();
        assert_eq!(game.outcome(), None);
    });
}

#[test]
fn it_wins_and_blocks_at_connect_four() {
    both!(ConnectFour::new(), bundled("connectfour"), |start| {
        assert_eq!(choice(&played(&start, "0 6 0 6 0 5"), 500), "a");
        assert_eq!(choice(&played(&start, "0 6 0 6 0"), 500), "a");
    });
}

#[test]
fn on_a_large_board_it_blocks_an_open_three() {
    let game = played(&piecewise::games::Gomoku::new(), "h8 a1 i8 a15 j8");
    assert!(["g8", "k8"].contains(&choice(&game, 25_000).as_str()));
}

#[test]
fn it_mates_a_lone_king() {
    let mut game = Match::new(at(&Chess::new(), "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"));
    while game.outcome().is_none() {
        game.play(Computer::with_nodes(20_000).choose(&game).unwrap()).unwrap();
    }
    assert!(matches!(game.outcome(), Some(Outcome::Win(_))), "{game:?}");
}

#[test]
fn a_higher_level_beats_a_beginner() {
    for seed in 0..4 {
        let mut game = Match::new(Checkers::new());
        let strong = Rng::new(seed).below(2) as usize;
        while game.outcome().is_none() && game.moves().len() < 400 {
            let level = if usize::from(game.state().to_move()) == strong { 4 } else { 1 };
            game.play(Computer::with_level(level).seed(seed).choose(&game).unwrap()).unwrap();
        }
        assert!(
            matches!(game.outcome(), Some(Outcome::Win(winner)) if usize::from(winner) == strong)
        );
    }
}

#[test]
fn in_every_game_a_seed_repeats_a_legal_move() {
    for start in every_game() {
        for seed in 0..3 {
            let game = random_match(&start, seed, 3 * seed as usize);
            let computer = Computer::with_nodes(40).seed(seed);
            let (chosen, legal) = (AnyGame::choose(&computer, &game), game.state().legal_moves());
            assert_eq!(chosen, AnyGame::choose(&computer, &game));
            assert!(chosen.map_or(legal.is_empty(), |chosen| legal.contains(&chosen)), "{game:?}");
        }
    }
}

#[test]
fn a_cancelled_search_stops_at_once_with_a_legal_move() {
    for start in every_game().into_iter().filter(|start| start.legal_moves().len() > 1) {
        let mut calls = 0;
        let computer = Computer::with_nodes(u64::MAX);
        let chosen = AnyGame::choose_until(
            &computer,
            &Match::new(start.clone()),
            || {
                calls += 1;
                calls >= 50
            },
            <_>::default(),
        );
        assert!(calls <= 50 && start.legal_moves().contains(&chosen.unwrap()));
    }
}

#[test]
fn generated_jumps_keep_the_limit_on_chains() {
    piecewise::piecewise!(include "../quick/tests/text/lattice.game");
    chains::are_listed(&Lattice::new());
    chains::are_refused(&Lattice::new());
    chains::end_a_search(&Lattice::new());
}

#[test]
fn a_generated_walk_keeps_the_limit_on_chains() {
    piecewise::piecewise! {
        game Declining extends "../quick/tests/text/lattice.game" { rules { capture: optional } }
    }
    let state = chains::past_the_limit(&Declining::new());
    assert!(piecewise::within_limits(|| state.legal_moves().len()).is_err());
}

#[test]
fn both_back_ends_choose_alike_with_weights_and_without() {
    for (compiled, (stem, _)) in every_game().into_iter().zip(piecewise_compiler::BUNDLED) {
        let loaded = AnyGame::new(piecewise_tests::load(piecewise_tests::bundled_text(stem)));
        let game = random_match(&compiled, 1, 6);
        let mut other = Match::new(loaded);
        game.moves().iter().for_each(|chosen| other.play(chosen.clone()).unwrap());
        assert_eq!(game.state().quick_key(), other.state().quick_key(), "{stem}");
        for weights in [None, piecewise::Weights::shipped(compiled.description())] {
            let computer = Computer::with_nodes(150).weights(weights);
            assert_eq!(
                AnyGame::choose(&computer, &game),
                AnyGame::choose(&computer, &other),
                "{stem}"
            );
        }
    }
}
