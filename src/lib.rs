#![doc = include_str!("../docs/embedding.md")]
#![no_std]

#[cfg(feature = "load")]
extern crate std;

#[cfg(feature = "games")]
pub mod games;
#[cfg(feature = "load")]
mod load;

#[cfg(feature = "load")]
pub use load::{Diagnostic, LoadError, check, check_text, load, load_text};
#[cfg(feature = "terminal")]
pub use piecewise_app::run;
#[cfg(feature = "load")]
pub use piecewise_compiler::{Loaded, LoadedMove};
pub use piecewise_computer::Computer;
#[cfg(feature = "std")]
pub use piecewise_computer::{Weights, WeightsError};
pub use piecewise_environment::{
    Action, ActionError, ActionState, Actions, Episode, Observations, Symmetry, Viewpoint,
};
#[cfg(feature = "std")]
pub use piecewise_environment::{Batch, Steps};
#[doc(hidden)]
pub use piecewise_macros::compile as __compile;
#[cfg(feature = "std")]
pub use piecewise_records::{Record, RecordError, Records};
#[doc(hidden)]
pub use piecewise_runtime::native as __native;
pub use piecewise_runtime::{
    Board, Cell, CellSet, CellSetIter, Description, Game, IntoMoves, LimitError, Match,
    MoveDetails, MoveError, MoveNumbers, MoveSet, Moves, Notation, Outcome, PieceInfo, Planes,
    PlayerInfo, Playouts, PositionError, perft, playouts, within_limits,
};

/// Compiles a game's rules into a type that implements [`Game`].
///
/// `game TicTacToe` defines the type `TicTacToe`, and the module `tic_tac_toe` with the game's
/// `Player`, `Piece` and `Move`. Mistakes in the rules are compiler errors.
///
/// A path starts from the folder of the source file, or else from the crate's root:
///
/// ```
/// piecewise::piecewise!(include "games/tictactoe.game");
/// piecewise::piecewise!(< include "games/checkers.game" >);
///
/// assert_eq!(piecewise::perft(&TicTacToe::new(), 2), 72);
/// assert_eq!(piecewise::perft(&Checkers::new(), 2), 49);
/// ```
///
/// The rules may also stand inline:
///
/// ```
/// piecewise::piecewise! {
///     game Pair {
///         board { size: 1x4 }
///         players { player Left  player Right }
///         piece Stone { place: any_empty_cell }
///         win_condition { align: 2 same_row -> win  board_full: no_winner -> draw }
///     }
/// }
///
/// assert_eq!(piecewise::perft(&Pair::new(), 2), 12);
/// ```
#[macro_export]
macro_rules! piecewise {
    ($($input:tt)*) => {
        $crate::__compile! { [$crate] $($input)* }
    };
}

#[cfg(all(doctest, feature = "terminal"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;

#[cfg(all(doctest, feature = "games", feature = "std"))]
#[doc = include_str!("../docs/agents.md")]
struct Agents;

#[cfg(all(doctest, feature = "load"))]
#[doc = include_str!("../docs/loading.md")]
struct Loading;
