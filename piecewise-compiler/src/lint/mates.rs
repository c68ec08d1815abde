//! Refuses `unless checkmate` where it could have no answer.
//!
//! Whether a placement mates depends on the replies, and one of those may be a placement that must not
//! mate. That comes to an end only if each leaves the board fuller.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::rules::{Effect, Move, Rules};
use crate::syntax::tree::Game;

pub fn mates(game: &Game, rules: &Rules, report: &mut Report) {
    let mut effects = rules.script.aftermath.runs(false).flatten();
    let all_remove = effects.any(|effect| matches!(effect, Effect::Remove(_)));
    for (written, piece) in game.pieces.iter().zip(&rules.pieces) {
        let removes = all_remove || piece.placement().and_then(Move::removes).is_some();
        if let Some(span) = written.abilities.placing.never_mates.filter(|_| removes) {
            let path = format!("pieces.{}.place", piece.name);
            let message =
                "placing this piece may remove others, so whether it mates could depend on itself";
            let help = "leave out these words, or remove pieces only `if any victim`";
            report.add(Diagnostic::new(Code::MisplacedWord, path, span, message).help(help));
        }
    }
}
