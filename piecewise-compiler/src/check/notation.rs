//! Checks the names in each piece's notation, and its size once written out.

use piecewise_runtime::notation::quoted;

use super::Check;
use super::board::Size;
use crate::diagnostic::{Code, Diagnostic, suggest};
use crate::resolve::{self, MAX_LEGS, Vocabulary};
use crate::syntax::tree::{Name, Promotion};

/// With more, the generated code would take minutes to compile.
const MAX_LEGS_IN_A_GAME: usize = 4096;

impl Check<'_> {
    pub(super) fn notations(&mut self, size: Size) {
        let game = self.game;
        let vocabulary = Vocabulary::new(game);
        for piece in &game.pieces {
            let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
            for filter in
                piece.notations().flat_map(|notation| notation.legs()).flat_map(|leg| leg.filters())
            {
                self.words(&filter.names, &vocabulary, &path("moves"));
            }
            if let Some(Promotion::ToAnyBut(words)) =
                piece.promotion.as_ref().map(|line| &line.value)
            {
                self.words(words, &vocabulary, &path("promotion"));
            }
        }
        if !size.is_valid() {
            return;
        }
        let translator = resolve::Translator::new(game, &vocabulary);
        let mut total = 0;
        for piece in &game.pieces {
            for item in piece.notations().flat_map(|notation| &notation.items) {
                let (message, is_last) = match translator.item(item) {
                    Ok(pattern) if total + pattern.size() <= MAX_LEGS_IN_A_GAME => {
                        total += pattern.size();
                        continue;
                    }
                    Ok(_) => (
                        format!("the game's moves are past the limit of {MAX_LEGS_IN_A_GAME} legs"),
                        true,
                    ),
                    Err(resolve::TooLarge) => {
                        (format!("written out, this is past the limit of {MAX_LEGS} legs"), false)
                    }
                };
                let path = format!("pieces.{}.moves", piece.name.value);
                let help = "a repeat with identical displacements is written out once for each choice of them";
                self.report
                    .add(Diagnostic::new(Code::LimitExceeded, path, item.span, message).help(help));
                if is_last || self.report.is_full() {
                    return;
                }
            }
        }
    }

    fn words(&mut self, words: &[Name], vocabulary: &Vocabulary, path: &str) {
        let is_uncertain =
            self.game.may_lack.pieces || self.game.pieces.iter().any(|piece| piece.is_damaged);
        for word in words.iter().filter(|word| !is_uncertain && !vocabulary.knows(&word.value)) {
            if !self.report.is_full() {
                let message =
                    format!("no piece has the name, written symbol or tag {}", quoted(&word.value));
                let help = suggest(&word.value, &vocabulary.words(), "names");
                self.report.add(
                    Diagnostic::new(Code::UnknownQualifier, path, word.span, message).help(help),
                );
            }
        }
    }
}
