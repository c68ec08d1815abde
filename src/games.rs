//! The bundled games, ready compiled.

use piecewise_macros::bundled;

bundled!(amazon_chess);
bundled!(amazons);
bundled!(anti_king_chess);
bundled!(antichess);
bundled!(ataxx);
bundled!(atomic);
bundled!(berolina_chess);
bundled!(brandubh);
bundled!(brazilian_draughts);
bundled!(breakthrough);
bundled!(capablanca_chess);
bundled!(checkers);
bundled!(chess);
bundled!(chess2);
bundled!(chess960);
bundled!(clobber);
bundled!(connect6);
bundled!(connectfour);
bundled!(crazyhouse);
bundled!(cylinder_chess);
bundled!(different_armies);
bundled!(duck_chess);
bundled!(english_draughts);
bundled!(four_player_chess);
bundled!(four_player_teams);
bundled!(glinski_chess);
bundled!(go);
bundled!(go_9x9);
bundled!(gomoku);
bundled!(grasshopper_chess);
bundled!(hex);
bundled!(horde);
bundled!(international_draughts);
bundled!(italian_draughts);
bundled!(janggi);
bundled!(king_of_the_hill);
bundled!(lines_of_action);
bundled!(los_alamos);
bundled!(maharajah);
bundled!(makruk);
bundled!(mimic_chess);
bundled!(minishogi);
bundled!(nightrider_chess);
bundled!(nine_mens_morris);
bundled!(omega_advanced);
bundled!(omega_chess);
bundled!(othello);
bundled!(pentago);
bundled!(racing_kings);
bundled!(reversi);
bundled!(russian_draughts);
bundled!(seirawan);
bundled!(shatranj);
bundled!(shogi);
bundled!(three_check);
bundled!(tictactoe);
bundled!(turkish_draughts);
bundled!(ultimate_tictactoe);
bundled!(xiangqi);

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
            ataxx: $crate::games::Ataxx,
            atomic: $crate::games::Atomic,
            berolina_chess: $crate::games::BerolinaChess,
            brandubh: $crate::games::Brandubh,
            brazilian_draughts: $crate::games::BrazilianDraughts,
            breakthrough: $crate::games::Breakthrough,
            capablanca_chess: $crate::games::CapablancaChess,
            checkers: $crate::games::Checkers,
            chess: $crate::games::Chess,
            chess2: $crate::games::Chess2,
            chess960: $crate::games::Chess960,
            clobber: $crate::games::Clobber,
            connect6: $crate::games::Connect6,
            connectfour: $crate::games::ConnectFour,
            crazyhouse: $crate::games::Crazyhouse,
            cylinder_chess: $crate::games::CylinderChess,
            different_armies: $crate::games::DifferentArmies,
            duck_chess: $crate::games::DuckChess,
            english_draughts: $crate::games::EnglishDraughts,
            four_player_chess: $crate::games::FourPlayerChess,
            four_player_teams: $crate::games::FourPlayerTeams,
            glinski_chess: $crate::games::GlinskiChess,
            go: $crate::games::Go,
            go_9x9: $crate::games::Go9x9,
            gomoku: $crate::games::Gomoku,
            grasshopper_chess: $crate::games::GrasshopperChess,
            hex: $crate::games::Hex,
            horde: $crate::games::Horde,
            international_draughts: $crate::games::InternationalDraughts,
            italian_draughts: $crate::games::ItalianDraughts,
            janggi: $crate::games::Janggi,
            king_of_the_hill: $crate::games::KingOfTheHill,
            lines_of_action: $crate::games::LinesOfAction,
            los_alamos: $crate::games::LosAlamos,
            maharajah: $crate::games::Maharajah,
            makruk: $crate::games::Makruk,
            mimic_chess: $crate::games::MimicChess,
            minishogi: $crate::games::Minishogi,
            nightrider_chess: $crate::games::NightriderChess,
            nine_mens_morris: $crate::games::NineMensMorris,
            omega_advanced: $crate::games::OmegaAdvanced,
            omega_chess: $crate::games::OmegaChess,
            othello: $crate::games::Othello,
            pentago: $crate::games::Pentago,
            racing_kings: $crate::games::RacingKings,
            reversi: $crate::games::Reversi,
            russian_draughts: $crate::games::RussianDraughts,
            seirawan: $crate::games::Seirawan,
            shatranj: $crate::games::Shatranj,
            shogi: $crate::games::Shogi,
            three_check: $crate::games::ThreeCheck,
            tictactoe: $crate::games::TicTacToe,
            turkish_draughts: $crate::games::TurkishDraughts,
            ultimate_tictactoe: $crate::games::UltimateTicTacToe,
            xiangqi: $crate::games::Xiangqi,
        }
    };
}
