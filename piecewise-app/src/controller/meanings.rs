//! Says what a choice means, in the words of the rules, and what it costs.

use super::Controller;
use super::offers::Offer;
use crate::any_game::AnyGame;
use crate::prose::possessive;
use piecewise_runtime::engine::{Engine, Role, after};
use piecewise_runtime::notation::in_words;
use piecewise_runtime::rulebook::{PARTIES, Passage, Section, Topic};
use piecewise_runtime::{Game, MoveDetails, within_limits};

const MOST_CHOICES: usize = 6;

/// How the counters differ, as in `White's stones from 3 to 2`.
fn changes(states: [&AnyGame; 2]) -> Option<String> {
    let (game, [old, new]) = (states[0].describe(), states.map(|state| state.snapshot().values));
    let counters =
        game.script.registers.iter().filter(|register| register.facts.role == Role::Counter);
    let changes = counters.flat_map(|counter| {
        let slots = (0..).zip(counter.facts.slots()).filter(|&(_, slot)| old[slot] != new[slot]);
        slots.map(|(player, slot)| {
            format!(
                "{} {} from {} to {}",
                possessive(game.player_name(player)),
                in_words(&counter.name),
                old[slot],
                new[slot]
            )
        })
    });
    let changes: Vec<String> = changes.collect();
    (!changes.is_empty()).then(|| changes.join(", and "))
}

impl Controller {
    /// The rulebook from the phase that awaits a decision on.
    fn passages_of_phase(&self) -> &[Passage] {
        let (book, name) = (&*self.game().rulebook, self.state().phase().map(in_words));
        let is_it = |passage: &Passage| {
            passage.topic == Topic::Phase && Some(&*passage.name) == name.as_deref()
        };
        book.iter().position(is_it).map_or(&[], |first| &book[first..])
    }

    /// What is being decided, and for a number all that depends on it.
    pub(super) fn question(&self) -> Vec<String> {
        let [phase, later @ ..] = self.passages_of_phase() else { return Vec::new() };
        let answer = self.legal.iter().find_map(|chosen| chosen.answer);
        let label = answer.map(|answer| &self.game().script.answers[usize::from(answer)].name);
        let number = label
            .and_then(|label| label.split_once(' '))
            .map(|(name, _)| format!("“{}”", in_words(name)));
        let depends = |passage: &&Passage| {
            passage.section == phase.section
                && number.as_ref().is_some_and(|number| passage.text.contains(number))
        };
        [phase]
            .into_iter()
            .chain(later.iter().filter(depends))
            .map(|passage| self.with_names(passage))
            .collect()
    }

    /// Paragraphs on one offer.
    pub(super) fn meaning(&self, offer: &Offer) -> Vec<String> {
        let mover = offer.chosen.origin.and(Some(offer.chosen.piece));
        if let Some(piece) = offer.piece.map(|of| of.piece).or(mover) {
            return vec![self.quote(|section, _| section == Section::Piece(piece))];
        }
        let is_it =
            |passage: &Passage| passage.topic == Topic::Choice && passage.name == offer.label;
        let (book, of_phase) = (&*self.game().rulebook, self.passages_of_phase());
        let Some([choice, later @ ..]) =
            of_phase.iter().position(is_it).map(|first| &of_phase[first..])
        else {
            return self.cost(&offer.chosen).into_iter().collect();
        };
        let inner = later.iter().take_while(|passage| passage.depth > choice.depth);
        // An army's new pieces have more to say than their names.
        let army = book
            .iter()
            .filter(|it| it.section == Section::Armies && it.topic == Topic::Choice)
            .position(is_it);
        let changes =
            self.game().script.replacements.iter().filter(|change| army == Some(change[0].into()));
        let mut pieces: Vec<u8> =
            changes.map(|change| change[2]).filter(|_| choice.section == Section::Armies).collect();
        pieces.dedup();
        let pieces = pieces
            .into_iter()
            .map(|piece| self.quote(|section, _| section == Section::Piece(piece)));
        let opening = [self.with_names(choice)].into_iter().chain(self.cost(&offer.chosen));
        opening.chain(inner.map(|passage| self.with_names(passage))).chain(pieces).collect()
    }

    /// How an answer would change the counters at once. Nothing is said of a sealed one, since that
    /// would give away the other player's.
    fn cost(&self, chosen: &MoveDetails) -> Option<String> {
        let state = self.state();
        let next = within_limits(|| {
            (chosen.answer.is_some() && !state.is_sealed()).then(|| state.apply(chosen))
        })
        .ok()??;
        changes([state, &next]).map(|changes| format!("This changes {changes}."))
    }

    /// What was chosen since a piece last moved, and what came of it. Secrets are left out.
    pub(super) fn latest_choices(&self) -> Option<String> {
        let choices = (0..).map_while(|before| {
            self.earlier_move(before)
                .filter(|(_, chosen)| chosen.answer.is_some() && !chosen.is_pick)
        });
        let mut choices: Vec<_> = choices.take(MOST_CHOICES).collect();
        choices.reverse();
        let (first, _) = *choices.first().filter(|_| {
            !self.has_secrets() && self.offers().iter().all(|offer| offer.twist.is_none())
        })?;
        let told = choices.iter().map(|(state, chosen)| {
            format!(
                "{} chose {}.",
                self.game().player_name(state.turn()),
                in_words(&state.format_move(chosen))
            )
        });
        let taken =
            (self.ply - choices.len()..self.ply).flat_map(|ply| self.move_list.taken_by(ply));
        let taken = taken.map(|&of| format!("{} was removed.", self.name_of(of)));
        let counters =
            changes([first, self.state()]).map(|changes| format!("That changed {changes}."));
        Some(told.chain(taken).chain(counters).collect::<Vec<_>>().join(" "))
    }

    /// A passage with the names of the players who are concerned now.
    fn with_names(&self, passage: &Passage) -> String {
        let (game, owner) = (self.game(), self.state().owner());
        let players = [owner, after(owner, game.player_count())];
        let text = PARTIES.into_iter().zip(players).fold(
            passage.text.to_string(),
            |text, (party, player)| {
                text.replace(party, game.player_name(player))
                    .replace(&party.replacen('t', "T", 1), game.player_name(player))
            },
        );
        if passage.name.is_empty() { text } else { format!("{}: {text}", passage.name) }
    }
}
