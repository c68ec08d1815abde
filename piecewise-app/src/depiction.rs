//! One position on its own, for a program that shows it outside the front ends.

use piecewise_runtime::engine::{Engine, Verdict};

use crate::picture::svg::Gallery;
use crate::prose;
use crate::scene::Scene;
use crate::text_board::TextBoard;

/// The board as the line mode draws it.
pub fn text(state: &impl Engine) -> String {
    TextBoard::new(state.describe(), false).board(&Scene::of(state), false).join("\n")
}

/// The board as a whole SVG file, within a square of `side` pixels.
pub fn svg(state: &impl Engine, side: i32) -> String {
    let mut gallery = Gallery::new(state.describe());
    let board = gallery.board(&Scene::of(state), side, &prose::title(state.describe()));
    let inside =
        board.strip_prefix("<svg").and_then(|it| it.strip_suffix("</svg>")).unwrap_or_default();
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg"{inside}{}</svg>"#, gallery.definitions())
}

/// The result in a few words, and a sentence on why.
pub fn ending(state: &impl Engine, verdict: Verdict) -> (String, String) {
    let game = state.describe();
    (prose::result(game, verdict.outcome), prose::reason(game, verdict, state.turn()))
}
