//! Generated code agrees with the interpreter, and with itself on every CPU.

#![allow(deprecated, reason = "a classic file can run for ever, and is warned of that")]

use piecewise::games;
use piecewise::{perft, piecewise, playouts};
use piecewise_runtime::engine::Rng;
use piecewise_runtime::native::{Native, Portable, perft_on, playouts_on};
use piecewise_tests::{assert_agreement, interpret};

piecewise!(include "../games/light_ranks.game");
piecewise!(include "../games/scouts.game");
piecewise!(include "../games/shelf.game");
piecewise!(include "../games/short_kings.game");
piecewise!(include "../games/solitaire.game");
piecewise!(include "../games/three_drops.game");
piecewise!(include "../games/widest.game");

fn assert_same_on_every_cpu<G: Native>(start: &G) {
    assert_eq!(perft_on(Portable, start, 3), perft(start, 3));
    assert_eq!(playouts_on(Portable, start, 50, Rng::new(7)), playouts(start, 50, 7));
}

macro_rules! agree {
    ($($test:ident: $game:ty, $path:literal, games: $games:literal, chains: $chains:literal;)*) => {$(
        #[test]
        fn $test() {
            let coverage = assert_agreement(&<$game>::new(), &interpret(include_str!($path)), $games, usize::MAX);
            assert!(coverage.finished > 0 && coverage.plies > 4 * $games, "{coverage:?}");
            assert_eq!(coverage.chains > 0, $chains, "{coverage:?}");
            assert_same_on_every_cpu(&<$game>::new());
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
    los_alamos: games::LosAlamos, "../../games/los_alamos.game", games: 10, chains: false;
    antichess: games::Antichess, "../../games/antichess.game", games: 30, chains: false;
    a_classic_file: Scouts, "../games/scouts.game", games: 50, chains: true;
    light_cells_over_64: LightRanks, "../games/light_ranks.game", games: 20, chains: true;
    eight_players_on_676_cells: Widest, "../games/widest.game", games: 4, chains: true;
    one_player: Solitaire, "../games/solitaire.game", games: 50, chains: false;
    three_players: ThreeDrops, "../games/three_drops.game", games: 50, chains: false;
    drops_on_floating_pieces: Shelf, "../games/shelf.game", games: 30, chains: true;
    the_general_strategy: ShortKings, "../games/short_kings.game", games: 30, chains: true;
}
