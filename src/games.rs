//! The bundled games, ready compiled.

use piecewise_macros::bundled;

bundled!(amazon_chess);
bundled!(amazons);
bundled!(anti_king_chess);
bundled!(antichess);
bundled!(berolina_chess);
bundled!(brandubh);
bundled!(breakthrough);
bundled!(capablanca_chess);
bundled!(checkers);
bundled!(chess);
bundled!(chess2);
bundled!(connect6);
bundled!(connectfour);
bundled!(different_armies);
bundled!(english_draughts);
bundled!(four_player_chess);
bundled!(gomoku);
bundled!(grasshopper_chess);
bundled!(international_draughts);
bundled!(king_of_the_hill);
bundled!(los_alamos);
bundled!(maharajah);
bundled!(mimic_chess);
bundled!(nightrider_chess);
bundled!(omega_advanced);
bundled!(omega_chess);
bundled!(reversi);
bundled!(shatranj);
bundled!(tictactoe);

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
