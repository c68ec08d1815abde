//! Generated code agrees with the interpreter, with the machine, and with itself on every CPU.

#![allow(deprecated, reason = "a classic file can run for ever, and is warned of that")]

use piecewise::games;
use piecewise::{perft, piecewise, playouts};
use piecewise_compiler::BUNDLED;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::native::{Native, Portable, modest_cpu, perft_on, playouts_on};
use piecewise_tests::{
    Scrutiny, assert_agreement, assert_same_game, assert_same_on_the_machine, every_game,
    interpret, load,
};

piecewise!(include "../games/borrowers.game");
piecewise!(include "../games/cannon_chess.game");
piecewise!(include "../games/duel_checkers.game");
piecewise!(include "../games/guards.game");
piecewise!(include "../games/light_ranks.game");
piecewise!(include "../games/oddments.game");
piecewise!(include "../games/plains.game");
piecewise!(include "../games/scouts.game");
piecewise!(include "../games/shelf.game");
piecewise!(include "../games/short_kings.game");
piecewise!(include "../games/solitaire.game");
piecewise!(include "../games/three_drops.game");
piecewise!(include "../games/widest.game");

fn assert_same_on_every_cpu<G: Native>(start: &G, games: u64) {
    let best = (perft(start, 3), playouts(start, games, 7));
    assert_eq!(
        (perft_on(Portable, start, 3), playouts_on(Portable, start, games, Rng::new(7))),
        best
    );
    if let Some(cpu) = modest_cpu() {
        assert_eq!((perft_on(cpu, start, 3), playouts_on(cpu, start, games, Rng::new(7))), best);
    }
}

/// Only generated code has lanes for an alignment, and they throw other dice.
fn assert_same_playouts<G: Native>(start: &G, text: &str) {
    let games = if G::ALIGNMENT.is_some() { 3 } else { 12 };
    assert_eq!(playouts(&load(text), games, 7), playouts(start, games, 7));
}

/// Compiled Hex looks for a winner only now and then, and goes back to find when it won.
#[test]
fn playouts_that_put_off_their_endings_are_the_machines() {
    let machine = load(include_str!("../../games/hex.game"));
    for seed in 0..8 {
        assert_eq!(playouts(&games::Hex::new(), 5, seed), playouts(&machine, 5, seed));
    }
}

macro_rules! agree {
    ($($test:ident: $game:ty, $path:literal, games: $games:literal, chains: $chains:literal;)*) => {$(
        #[test]
        fn $test() {
            let coverage = assert_agreement(&<$game>::new(), &interpret(include_str!($path)), $games, usize::MAX);
            assert!(coverage.finished > 0 && coverage.plies > 4 * $games, "{coverage:?}");
            assert_eq!(coverage.chains > 0, $chains, "{coverage:?}");
            assert_same_on_every_cpu(&<$game>::new(), 2 * $games);
            assert_same_on_the_machine(&<$game>::new(), include_str!($path));
            assert_same_playouts(&<$game>::new(), include_str!($path));
        }
    )*};
}

agree! {
    tictactoe: games::TicTacToe, "../../games/tictactoe.game", games: 200, chains: false;
    connectfour: games::ConnectFour, "../../games/connectfour.game", games: 100, chains: false;
    checkers: games::Checkers, "../../games/checkers.game", games: 100, chains: true;
    english_draughts: games::EnglishDraughts, "../../games/english_draughts.game", games: 100, chains: true;
    international_draughts: games::InternationalDraughts, "../../games/international_draughts.game", games: 20, chains: true;
    chess: games::Chess, "../../games/chess.game", games: 12, chains: false;
    capablanca_chess: games::CapablancaChess, "../../games/capablanca_chess.game", games: 3, chains: false;
    berolina_chess: games::BerolinaChess, "../../games/berolina_chess.game", games: 5, chains: false;
    amazon_chess: games::AmazonChess, "../../games/amazon_chess.game", games: 4, chains: false;
    grasshopper_chess: games::GrasshopperChess, "../../games/grasshopper_chess.game", games: 4, chains: false;
    nightrider_chess: games::NightriderChess, "../../games/nightrider_chess.game", games: 4, chains: false;
    cannon_chess: CannonChess, "../games/cannon_chess.game", games: 4, chains: false;
    los_alamos: games::LosAlamos, "../../games/los_alamos.game", games: 10, chains: false;
    antichess: games::Antichess, "../../games/antichess.game", games: 30, chains: false;
    a_classic_file: Scouts, "../games/scouts.game", games: 50, chains: true;
    light_cells_over_64: LightRanks, "../games/light_ranks.game", games: 20, chains: true;
    eight_players_on_676_cells: Widest, "../games/widest.game", games: 4, chains: true;
    one_player: Solitaire, "../games/solitaire.game", games: 50, chains: false;
    three_players: ThreeDrops, "../games/three_drops.game", games: 50, chains: false;
    drops_on_floating_pieces: Shelf, "../games/shelf.game", games: 30, chains: true;
    longest_captures: ShortKings, "../games/short_kings.game", games: 30, chains: true;
}

/// A random game of these may outlast a comparison, which stops once it has listed so many `moves`.
macro_rules! agree_for_a_while {
    ($($test:ident: $game:ty, $path:literal, games: $games:literal, moves: $moves:literal;)*) => {$(
        #[test]
        fn $test() {
            let coverage = assert_agreement(&<$game>::new(), &interpret(include_str!($path)), $games, $moves);
            assert!(coverage.plies > 10 * $games, "{coverage:?}");
            assert_same_on_the_machine(&<$game>::new(), include_str!($path));
        }
    )*};
}

agree_for_a_while! {
    anti_king_chess: games::AntiKingChess, "../../games/anti_king_chess.game", games: 3, moves: 6_000;
    maharajah: games::Maharajah, "../../games/maharajah.game", games: 6, moves: 6_000;
    shatranj: games::Shatranj, "../../games/shatranj.game", games: 4, moves: 6_000;
    king_of_the_hill: games::KingOfTheHill, "../../games/king_of_the_hill.game", games: 4, moves: 6_000;
    different_armies: games::DifferentArmies, "../../games/different_armies.game", games: 8, moves: 6_000;
    omega_chess: games::OmegaChess, "../../games/omega_chess.game", games: 2, moves: 6_000;
    omega_advanced: games::OmegaAdvanced, "../../games/omega_advanced.game", games: 2, moves: 6_000;
    mimic_chess: games::MimicChess, "../../games/mimic_chess.game", games: 1, moves: 3_000;
    chess2: games::Chess2, "../../games/chess2.game", games: 24, moves: 3_000;
    reversi: games::Reversi, "../../games/reversi.game", games: 20, moves: 6_000;
    gomoku: games::Gomoku, "../../games/gomoku.game", games: 3, moves: 6_000;
    connect6: games::Connect6, "../../games/connect6.game", games: 1, moves: 6_000;
    breakthrough: games::Breakthrough, "../../games/breakthrough.game", games: 10, moves: 6_000;
    amazons: games::Amazons, "../../games/amazons.game", games: 3, moves: 6_000;
    brandubh: games::Brandubh, "../../games/brandubh.game", games: 20, moves: 6_000;
    four_player_chess: games::FourPlayerChess, "../../games/four_player_chess.game", games: 1, moves: 6_000;
    borrowers: Borrowers, "../games/borrowers.game", games: 1, moves: 1_500;
    guards: Guards, "../games/guards.game", games: 3, moves: 6_000;
    duel_checkers: DuelCheckers, "../games/duel_checkers.game", games: 20, moves: 6_000;
    oddments: Oddments, "../games/oddments.game", games: 40, moves: 6_000;
    check_on_a_large_board: Plains, "../games/plains.game", games: 6, moves: 12_000;
}

/// One copy of the comparison serves them all, which spares the time of compiling it for each.
#[test]
fn every_bundled_game_is_the_same_compiled_and_on_the_machine() {
    for ((stem, text), start) in BUNDLED.iter().zip(every_game()) {
        let (loaded, mut plies) = (load(text), 0);
        for seed in 50..52 {
            let mut compared = 0;
            plies += assert_same_game(&loaded, &start, seed, |_, _, moves| {
                compared += moves;
                if compared > 1_500 { Scrutiny::Last } else { Scrutiny::Close }
            })
            .plies;
        }
        assert!(plies > 4, "{stem}");
        assert_eq!(perft(&start, 2), perft(&loaded, 2), "{stem}");
    }
}
