//! The bundled games, ready compiled.

crate::piecewise!(include "../games/amazon_chess.game");
crate::piecewise!(include "../games/antichess.game");
crate::piecewise!(include "../games/berolina_chess.game");
crate::piecewise!(include "../games/capablanca_chess.game");
crate::piecewise!(include "../games/checkers.game");
crate::piecewise!(include "../games/chess.game");
crate::piecewise!(include "../games/connectfour.game");
crate::piecewise!(include "../games/english_draughts.game");
crate::piecewise!(include "../games/grasshopper_chess.game");
crate::piecewise!(include "../games/international_draughts.game");
crate::piecewise!(include "../games/los_alamos.game");
crate::piecewise!(include "../games/nightrider_chess.game");
crate::piecewise!(include "../games/tictactoe.game");

/// Calls `$callback!` with the file stem and the type of every bundled game.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundled_games {
    ($callback:ident) => {
        $callback! {
            amazon_chess: $crate::games::AmazonChess,
            antichess: $crate::games::Antichess,
            berolina_chess: $crate::games::BerolinaChess,
            capablanca_chess: $crate::games::CapablancaChess,
            checkers: $crate::games::Checkers,
            chess: $crate::games::Chess,
            connectfour: $crate::games::ConnectFour,
            english_draughts: $crate::games::EnglishDraughts,
            grasshopper_chess: $crate::games::GrasshopperChess,
            international_draughts: $crate::games::InternationalDraughts,
            los_alamos: $crate::games::LosAlamos,
            nightrider_chess: $crate::games::NightriderChess,
            tictactoe: $crate::games::TicTacToe,
        }
    };
}
