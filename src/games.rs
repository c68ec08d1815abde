//! The bundled games, ready compiled.

crate::piecewise!(include "../games/checkers.game");
crate::piecewise!(include "../games/connectfour.game");
crate::piecewise!(include "../games/english_draughts.game");
crate::piecewise!(include "../games/tictactoe.game");

/// Calls `$callback!` with the file stem and the type of every bundled game.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundled_games {
    ($callback:ident) => {
        $callback! {
            checkers: $crate::games::Checkers,
            connectfour: $crate::games::ConnectFour,
            english_draughts: $crate::games::EnglishDraughts,
            tictactoe: $crate::games::TicTacToe,
        }
    };
}
