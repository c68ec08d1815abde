//! The bundled games. A few are compiled into the command, and the machine plays the rest.

use std::sync::{Arc, LazyLock, OnceLock};

use piecewise_app::{AnyGame, Listed, Opened, Provenance};
use piecewise_compiler::{BUNDLED, Compilation, FAMILIES, heading};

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

fn text(stem: &str) -> Option<&'static str> {
    BUNDLED.iter().find_map(|&(name, text)| (name == stem).then_some(text))
}

pub fn compile(stem: &str) -> Option<Compilation> {
    Some(Compilation::of_text(&format!("{stem}.game"), text(stem)?))
}

/// The first state of the game with this file stem.
pub fn start(stem: &str) -> Option<AnyGame> {
    compiled(stem).or_else(|| compile(stem)?.load().map(AnyGame::new))
}

/// Panics unless `stem` is that of a bundled game.
pub fn open(stem: &'static str) -> Opened {
    // Only a refused move needs the rules again.
    let lift = LazyLock::new(move || compile(stem).map(|compilation| compilation.lifter()));
    let lifter = Arc::new(move |limit| lift.as_ref()?(limit).map(AnyGame::new));
    let source = Provenance { stem: Some(stem), lifter: Some(lifter), ..Provenance::default() };
    Opened { start: start(stem).expect("a bundled game has no error"), source }
}

/// A game's name, and the first line of its doc.
pub fn title(stem: &str) -> (String, String) {
    let (name, doc) = text(stem).and_then(heading).unwrap_or_default();
    (name, doc.lines().next().unwrap_or_default().into())
}

/// Every bundled game, family by family.
pub fn all() -> Vec<Listed> {
    let stems =
        FAMILIES.iter().flat_map(|&(family, stems)| stems.iter().map(move |&stem| (family, stem)));
    let list = |(family, stem)| {
        let (name, summary) = title(stem);
        Listed { stem, name, family, summary, open, opened: OnceLock::new() }
    };
    stems.map(list).collect()
}
