//! What the tests and the benchmarks share.

#![allow(clippy::missing_panics_doc, reason = "panicking is how these report a failure")]

mod agreement;
mod counts;
pub mod promises;

pub use agreement::{assert_agreement, assert_same_on_the_machine};
pub use counts::{UNPUBLISHED, assert_counts, assert_whole_games, published_count};
pub use piecewise_quick_tests::*;

/// Every bundled game, compiled, and the games in `tests/games`, on the machine.
#[cfg(feature = "every-game")]
pub fn every_game() -> Vec<piecewise_app::AnyGame> {
    use piecewise_app::AnyGame;

    macro_rules! list {
        ($($stem:ident: $game:ty,)*) => {
            vec![$(AnyGame::new(<$game>::new())),*]
        };
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/games");
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).expect("a folder").flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut games = piecewise::__bundled_games!(list);
    games.extend(
        paths.iter().map(|path| AnyGame::new(piecewise::load(path).expect("a valid game"))),
    );
    games
}

/// Runs `$body` with `$start` compiled and then interpreted, and for rules written in place on the machine too.
#[macro_export]
macro_rules! both {
    (game $name:ident $(extends $parent:literal)? { $($rules:tt)* }, |$start:ident| $body:expr) => {{
        piecewise::piecewise!(game $name $(extends $parent)? { $($rules)* });
        let text = stringify!(game $name $(extends $parent)? { $($rules)* });
        $crate::both!($name::new(), $crate::interpret(text), |$start| $body);
        let $start = $crate::load(text);
        $body;
    }};
    ($compiled:expr, $interpreted:expr, |$start:ident| $body:expr) => {{
        let $start = $compiled;
        $body;
        let $start = $interpreted;
        $body;
    }};
}
