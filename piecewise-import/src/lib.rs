//! Turns a variant of Fairy-Stockfish into a `.game` file. It is exact, or it refuses.
//!
//! ```text
//! text ─ini→ sections ─variant→ settings ─translate→ a draft ─draft→ text, less what a bundled game says
//! ```
//!
//! This crate is released in step with `piecewise` and makes no promise of its own about
//! compatibility.

mod cells;
mod draft;
mod ini;
mod options;
mod setup;
mod translate;
mod types;
mod variant;

use piecewise_compiler::{Compilation, closest};
use piecewise_runtime::notation::quoted;

use ini::Section;
use variant::Variant;

/// The bundled games that play just as the built-in variants of their names do, but for their `dead_material`.
const BASES: [(&str, Option<&str>); 2] = [("chess", Some("no_mate -> draw")), ("crazyhouse", None)];

/// Why a file cannot be read, or a variant cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The line of the file, counted from 1, unless the cause is on none.
    pub line: Option<usize>,
    /// The cause, which begins with the option's name if it is one.
    pub message: String,
}

/// A clause on what a word may have been meant as, if anything is near it.
fn guess<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    closest(word, known).map(|it| format!("; did you mean {}?", quoted(it))).unwrap_or_default()
}

/// The variants in one `variants.ini`.
pub struct File {
    own: Vec<Section>,
    built_in: Vec<Section>,
}

impl File {
    /// Finds the variants in `text`. A faulty line counts only against the variant that it is in.
    ///
    /// # Errors
    ///
    /// Fails if a heading is malformed, or if there is none.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut built_in = ini::parse(include_str!("built_in.ini"))?;
        built_in.iter_mut().for_each(|section| section.is_built_in = true);
        Ok(Self { own: ini::parse(text)?, built_in })
    }

    /// The names of its variants, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.own.iter().map(|section| section.name.as_str())
    }

    /// The text of a game file for one of its variants, or for a built-in one.
    ///
    /// # Errors
    ///
    /// Fails if there is no such variant, if its definition has a fault, or if one of its rules cannot be said.
    pub fn import(&self, name: &str) -> Result<String, Refusal> {
        let variant = self.variant(name, false)?;
        let draft = translate::draft(&variant)?;
        let mut best = draft.text(None);
        for (stem, dead_material) in BASES {
            let mut base = translate::draft(&self.variant(stem, true)?)?;
            base.endings.0.extend(dead_material.map(|ending| ("dead_material", ending.into())));
            let text = draft.text(Some((stem, &base)));
            if text.len() < best.len() {
                best = text;
            }
        }
        let compilation = Compilation::of_lone_text(name, &best);
        match compilation.diagnostics().iter().find(|fault| fault.is_error()) {
            Some(fault) => Err(variant
                .refuse_whole(&format!("its rules do not go together here: {}", fault.message))),
            None => Ok(best),
        }
    }

    /// A variant with all that it inherits.
    fn variant(&self, name: &str, is_built_in: bool) -> Result<Variant, Refusal> {
        let mut lineage: Vec<&Section> = Vec::new();
        let mut wanted = Some(name);
        while let Some(name) = wanted {
            let heir = lineage.last().copied();
            let refuse = |message| Refusal { line: heir.map(|heir| heir.line), message };
            // A variant may have the name of the built-in one that it inherits from.
            let is_own = !heir.map_or(is_built_in, |heir| {
                heir.is_built_in
                    || heir.name == name && self.built_in.iter().any(|it| it.name == name)
            });
            let mut own = self.own.iter().filter(|section| is_own && section.name == name);
            let found = own.next().or_else(|| self.built_in.iter().find(|it| it.name == name));
            let Some(section) = found else {
                let names = self.names().chain(self.built_in.iter().map(|it| &*it.name));
                return Err(refuse(format!(
                    "there is no variant {}{}",
                    quoted(name),
                    guess(name, names)
                )));
            };
            if let Some(again) = own.next() {
                let message =
                    format!("{} is already defined, on line {}", quoted(name), section.line);
                return Err(Refusal { line: Some(again.line), message });
            } else if lineage.iter().any(|other| std::ptr::eq(*other, section)) {
                let circle: Vec<String> =
                    lineage.iter().map(|it| &*it.name).chain([name]).map(quoted).collect();
                return Err(refuse(format!(
                    "inheritance goes in a circle: {}",
                    circle.join(" from ")
                )));
            }
            lineage.push(section);
            wanted = section.parent.as_deref();
        }
        lineage.iter().rev().try_fold(Variant::new(), |variant, section| variant.with(section))
    }
}
