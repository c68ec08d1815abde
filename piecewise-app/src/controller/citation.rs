//! Finds the rule that forbids a move.
//!
//! Where the compiler is at hand, each limit that could be the cause is lifted in turn, and is blamed
//! only if the move is then legal. Otherwise all that the rules say of the piece's moves is quoted.

use super::Controller;
use crate::notice::Notice;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::{Choices, in_words};
use piecewise_runtime::rulebook::{Limit, Passage, Section, Topic};
use piecewise_runtime::{Cell, Game, MoveDetails, within_limits};

/// What a person has tried.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub origin: Option<Cell>,
    /// Absent if they could not even pick the piece up.
    pub target: Option<Cell>,
    pub piece: u8,
}

impl Attempt {
    pub fn of(chosen: &MoveDetails) -> Self {
        Self { origin: chosen.origin, target: Some(chosen.destination), piece: chosen.piece }
    }

    fn is_met_by(self, chosen: &MoveDetails) -> bool {
        chosen.origin == self.origin
            && chosen.answer.is_none()
            && self.target.is_none_or(|target| target == chosen.destination)
            && (self.origin.is_some() || chosen.piece == self.piece)
    }
}

impl Controller {
    /// The rule behind the refusal that is showing.
    pub fn citation(&self) -> Option<&str> {
        let (fault, rule) = self.citation.as_ref()?;
        matches!(&self.notice, Some(Notice::Error(shown)) if shown == fault).then_some(rule)
    }

    /// Notes which rule is behind `fault`, and hands it back.
    pub(super) fn cite(&mut self, fault: String, attempts: &[Attempt]) -> String {
        let is_refused = |attempt: &&Attempt| {
            !self.legal.iter().chain(&self.repeats).any(|it| attempt.is_met_by(it))
        };
        // While something else is awaited, no rule of a piece is to blame.
        let attempts = if self.state().stage().moves_a_piece() { attempts } else { &[] };
        let attempts: Vec<Attempt> = attempts.iter().filter(is_refused).copied().collect();
        let rule = within_limits(|| {
            let blamed = attempts.iter().find_map(|&attempt| self.blamed(attempt));
            blamed
                .map(|limit| self.quote(|_, topic| topic == Topic::Restriction(limit)))
                .or_else(|| self.suspected(*attempts.first()?))
        });
        self.citation =
            rule.ok().flatten().filter(|rule| !rule.is_empty()).map(|rule| (fault.clone(), rule));
        fault
    }

    fn blamed(&mut self, attempt: Attempt) -> Option<Limit> {
        let (lifter, snapshot) = (self.source.lifter.clone()?, self.state().snapshot());
        self.suspects(attempt).into_iter().find(|&limit| {
            let lifted = self.lifted.entry(limit).or_insert_with(|| lifter(limit));
            lifted.iter().any(|game| {
                game.restore(&snapshot).legal_moves().iter().any(|it| attempt.is_met_by(it))
            })
        })
    }

    /// The limits of the game that bear on `attempt`.
    fn suspects(&self, attempt: Attempt) -> Vec<Limit> {
        let (state, cells) = (self.state(), self.state().snapshot().cells);
        let stands = |piece: u8| cells.iter().flatten().any(|of| of.piece == piece);
        let victim = attempt.target.and_then(|cell| state.occupant(cell));
        let limits = self.game().rulebook.iter().filter_map(|passage| match passage.topic {
            Topic::Restriction(limit) => Some(limit),
            _ => None,
        });
        let bears = |limit: &Limit| match *limit {
            Limit::Clauses(piece) => piece == attempt.piece && attempt.origin.is_some(),
            Limit::Placing(piece) => piece == attempt.piece && attempt.origin.is_none(),
            Limit::Confines(piece) => piece == attempt.piece,
            Limit::Immunity(piece) => victim.map_or_else(|| stands(piece), |of| of.piece == piece),
            Limit::Zone(piece) | Limit::Requirement(piece) => stands(piece),
            Limit::EveryMove(_) | Limit::Preferences | Limit::Chains => true,
        };
        let mut limits: Vec<Limit> = limits.filter(bears).collect();
        limits.sort();
        limits.dedup();
        limits
    }

    /// What to quote when no one limit is known to be the cause.
    fn suspected(&self, attempt: Attempt) -> Option<String> {
        let (state, game) = (self.state(), self.game());
        let choices = Choices::of(state, &self.legal);
        let is_friend = |cell| state.occupant(cell).is_some_and(|of| of.player == state.turn());
        let is_blocked = attempt.origin.is_some()
            && attempt.origin != attempt.target
            && attempt.target.is_some_and(is_friend);
        let is_about_moves = match (attempt.origin, attempt.target) {
            (Some(origin), Some(target)) => choices.is_beyond(origin, target),
            (Some(origin), None) => {
                let mut without = state.snapshot();
                let lifted = without.cells[game.board.index(origin)].take()?;
                let is_pinned =
                    !game.piece_facts(lifted.piece).is_royal && state.restore(&without).is_check();
                if state.is_check() {
                    return Some("You are in check, and no move of this piece ends it.".into());
                } else if is_pinned {
                    return Some("It is pinned: to move it would leave you in check.".into());
                }
                choices.obligation().is_none()
            }
            (None, target) => {
                self.source.lifter.is_none()
                    && target.is_some_and(|it| state.occupant(it).is_none())
            }
        };
        let suspects =
            if self.source.lifter.is_none() { self.suspects(attempt) } else { Vec::new() };
        is_about_moves.then(|| {
            let lead = if is_blocked { "A piece of your own stands there. " } else { "" };
            lead.to_owned()
                + &self.quote(|section, topic| match topic {
                    Topic::Movement | Topic::Restriction(Limit::Clauses(_)) => {
                        attempt.origin.is_some() && section == Section::Piece(attempt.piece)
                    }
                    Topic::Restriction(limit) => suspects.contains(&limit),
                    _ => false,
                })
        })
    }

    /// What the author's own words in `paragraphs` mean, and those in the meanings too.
    pub(super) fn terms_in(&self, paragraphs: &[String]) -> Vec<String> {
        let mut terms: Vec<String> = Vec::new();
        // A definition uses only those before it.
        for Passage { name, text, .. } in
            self.game().rulebook.iter().rev().filter(|it| it.section == Section::Terms)
        {
            let term = format!("“{name}”");
            if paragraphs.iter().chain(&terms).any(|paragraph| paragraph.contains(&term)) {
                terms.push(format!("{term}: {text}"));
            }
        }
        terms
    }

    /// The passages that fit, each piece's after its name.
    pub(super) fn quote(&self, fits: impl Fn(Section, Topic) -> bool) -> String {
        let passages: Vec<_> =
            self.game().rulebook.iter().filter(|it| fits(it.section, it.topic)).collect();
        let parts = passages.chunk_by(|one, next| one.section == next.section).map(|passages| {
            let text = passages.iter().map(|passage| &*passage.text).collect::<Vec<_>>().join(" ");
            match passages[0].section {
                Section::Piece(piece) => {
                    format!("The {}: {text}", in_words(self.game().piece_name(piece)))
                }
                _ => format!("The rule: {text}"),
            }
        });
        parts.collect::<Vec<_>>().join(" ")
    }
}
