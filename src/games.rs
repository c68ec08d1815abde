//! The bundled games, ready compiled.

crate::piecewise!(include "../games/amazon_chess.game");
crate::piecewise!(include "../games/amazons.game");
crate::piecewise!(include "../games/anti_king_chess.game");
crate::piecewise!(include "../games/antichess.game");
crate::piecewise!(include "../games/berolina_chess.game");
crate::piecewise!(include "../games/brandubh.game");
crate::piecewise!(include "../games/breakthrough.game");
crate::piecewise!(include "../games/capablanca_chess.game");
crate::piecewise!(include "../games/checkers.game");
crate::piecewise!(include "../games/chess.game");
crate::piecewise!(include "../games/chess2.game");
crate::piecewise!(include "../games/connect6.game");
crate::piecewise!(include "../games/connectfour.game");
crate::piecewise!(include "../games/different_armies.game");
crate::piecewise!(include "../games/english_draughts.game");
crate::piecewise!(include "../games/four_player_chess.game");
crate::piecewise!(include "../games/gomoku.game");
crate::piecewise!(include "../games/grasshopper_chess.game");
crate::piecewise!(include "../games/international_draughts.game");
crate::piecewise!(include "../games/king_of_the_hill.game");
crate::piecewise!(include "../games/los_alamos.game");
crate::piecewise!(include "../games/maharajah.game");
crate::piecewise!(include "../games/mimic_chess.game");
crate::piecewise!(include "../games/nightrider_chess.game");
crate::piecewise!(include "../games/omega_advanced.game");
crate::piecewise!(include "../games/omega_chess.game");
crate::piecewise!(include "../games/reversi.game");
crate::piecewise!(include "../games/shatranj.game");
crate::piecewise!(include "../games/tictactoe.game");

/// Calls `$callback!` with the file stem and the type of every bundled game.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundled_games {
    ($callback:ident) => {
        $callback! {
            amazon_chess: $crate::games::AmazonChess,
            amazons: $crate::games::Amazons,
            anti_king_chess: $crate::games::AntiKingChess,
            antichess: $crate::games::Antichess,
            berolina_chess: $crate::games::BerolinaChess,
            brandubh: $crate::games::Brandubh,
            breakthrough: $crate::games::Breakthrough,
            capablanca_chess: $crate::games::CapablancaChess,
            checkers: $crate::games::Checkers,
            chess: $crate::games::Chess,
            chess2: $crate::games::Chess2,
            connect6: $crate::games::Connect6,
            connectfour: $crate::games::ConnectFour,
            different_armies: $crate::games::DifferentArmies,
            english_draughts: $crate::games::EnglishDraughts,
            four_player_chess: $crate::games::FourPlayerChess,
            gomoku: $crate::games::Gomoku,
            grasshopper_chess: $crate::games::GrasshopperChess,
            international_draughts: $crate::games::InternationalDraughts,
            king_of_the_hill: $crate::games::KingOfTheHill,
            los_alamos: $crate::games::LosAlamos,
            maharajah: $crate::games::Maharajah,
            mimic_chess: $crate::games::MimicChess,
            nightrider_chess: $crate::games::NightriderChess,
            omega_advanced: $crate::games::OmegaAdvanced,
            omega_chess: $crate::games::OmegaChess,
            reversi: $crate::games::Reversi,
            shatranj: $crate::games::Shatranj,
            tictactoe: $crate::games::TicTacToe,
        }
    };
}
