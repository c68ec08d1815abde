//! Warns of what is declared for other rules to use, and that none does.

use std::collections::BTreeSet;

use piecewise_runtime::engine::Register;
use piecewise_runtime::notation::quoted;

use super::Lint;
use crate::diagnostic::Code;
use crate::resolve::STANDARD_TAGS;
use crate::syntax::tree::{Item, Name, Phase, Piece, Promotion};

impl Lint<'_> {
    pub(super) fn names(&mut self) {
        let game = self.game;
        let qualifiers = game.pieces.iter().flat_map(qualifiers).map(|word| &word.value);
        let words: BTreeSet<&str> =
            qualifiers.chain(&self.notes.words).map(String::as_str).collect();
        for (name, _) in
            game.definitions.iter().filter(|(name, _)| !words.contains(name.value.as_str()))
        {
            self.unused("define", name, "uses", "use it in a set or a condition, or remove it");
        }
        for (name, _) in game.memory.iter().filter(|(name, _)| !words.contains(name.value.as_str()))
        {
            self.unused("memory", name, "reads", "use it in a set, or remove it");
        }
        for counter in &game.counters {
            if self.register(&counter.name).is_some_and(|register| {
                !register.is_read && self.rules.script.is_constant(register)
            }) {
                self.unused(
                    "counters",
                    &counter.name,
                    "reads or changes",
                    "use it in a condition or a `do`, or remove it",
                );
            }
        }
        game.opening.iter().chain(&game.turn).for_each(|course| self.choices(course));
        let minds_royals = self.rules.has_check()
            || words.iter().any(|word| *word == "♦" || word.eq_ignore_ascii_case("royal"));
        for piece in &game.pieces {
            let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
            for tag in &piece.tags {
                if !words.contains(tag.value.as_str())
                    && !STANDARD_TAGS.contains(&tag.value.as_str())
                {
                    let message = format!("no rule uses the tag {}", quoted(&tag.value));
                    self.warn(
                        Code::UnusedName,
                        &path("tags"),
                        tag.span,
                        &message,
                        "use it in a set or a qualifier, or remove it",
                    );
                }
            }
            if let Some(worth) = piece.abilities.worth.filter(|_| !self.notes.asks_worth) {
                let help = "only `worth` in a condition or an effect reads it; the computer values a piece by its moves";
                self.warn(
                    Code::UnusedName,
                    &path("worth"),
                    worth.span,
                    "no rule asks what a piece is worth",
                    help,
                );
            }
            if let Some(span) = piece.notation.royal_mark.filter(|_| !minds_royals) {
                let help = "add `checkmate: next_player -> win`, or `when: no enemy royal -> win`";
                self.warn(
                    Code::UnusedName,
                    &path("moves"),
                    span,
                    "no ending or condition is about royal pieces",
                    help,
                );
            }
        }
    }

    fn choices(&mut self, phase: &Phase) {
        for item in &phase.items {
            match &item.value {
                Item::Phase(inner) | Item::Option(inner) => self.choices(inner),
                Item::Choose(name, _)
                    if self.register(name).is_some_and(|register| !register.is_read) =>
                {
                    let message = format!("no rule reads {}", quoted(&name.value));
                    self.warn(
                        Code::UnusedName,
                        &phase.path,
                        name.span,
                        &message,
                        "use it in a condition or a `do`",
                    );
                }
                _ => {}
            }
        }
    }

    fn register(&self, name: &Name) -> Option<Register> {
        let mut registers = self.rules.script.registers.iter();
        registers.find(|register| register.name == name.value).map(|register| register.facts)
    }

    fn unused(&mut self, block: &str, name: &Name, verb: &str, help: &str) {
        let message = format!("no rule {verb} {}", quoted(&name.value));
        self.warn(Code::UnusedName, &format!("{block}.{}", name.value), name.span, &message, help);
    }
}

/// The words by which a piece's notation and its `promote` line pick others out.
fn qualifiers(piece: &Piece) -> Vec<&Name> {
    let filters =
        piece.notations().flat_map(|notation| notation.legs()).flat_map(|leg| leg.filters());
    let excluded = match piece.promotion.as_ref().map(|line| &line.value) {
        Some(Promotion::ToAnyBut(words)) => &words[..],
        _ => &[],
    };
    filters.flat_map(|filter| &filter.names).chain(excluded).collect()
}
