//! The bundled games. A few are compiled into the command, and the machine plays the rest.

use std::cell::LazyCell;

use piecewise_app::{AnyGame, Listed};
use piecewise_compiler::{BUNDLED, Compilation, heading};

/// Each game adds about ten seconds to the command's build.
#[cfg(not(feature = "all-games"))]
mod headline {
    piecewise_macros::bundled!(checkers);
    piecewise_macros::bundled!(chess);
    piecewise_macros::bundled!(connectfour);
}

/// The first state of a bundled game, if it is compiled.
fn compiled(stem: &str) -> Option<AnyGame> {
    macro_rules! find {
        ($($stem:ident: $game:ty,)*) => {
            match stem {
                $(stringify!($stem) => Some(AnyGame::new(<$game>::new())),)*
                _ => None,
            }
        };
    }
    #[cfg(feature = "all-games")]
    return piecewise::__bundled_games!(find);
    #[cfg(not(feature = "all-games"))]
    find!(checkers: headline::Checkers, chess: headline::Chess, connectfour: headline::ConnectFour,)
}

pub fn compile(stem: &str) -> Option<Compilation> {
    let (_, text) = BUNDLED.iter().find(|&&(name, _)| name == stem)?;
    Some(Compilation::of_text(&format!("{stem}.game"), text))
}

/// The first state of the game with this file stem.
pub fn start(stem: &str) -> Option<AnyGame> {
    compiled(stem).or_else(|| compile(stem)?.load().map(AnyGame::new))
}

/// Every bundled game, in the order of [`BUNDLED`].
pub fn all() -> Vec<Listed> {
    let list = |&(stem, text): &(&'static str, &str)| {
        let (name, doc) = heading(text).unwrap_or_default();
        let open = move || start(stem).expect("a bundled game has no error");
        let summary = doc.lines().next().unwrap_or_default().into();
        Listed { name, summary, start: LazyCell::new(Box::new(open)) }
    };
    BUNDLED.iter().map(list).collect()
}
