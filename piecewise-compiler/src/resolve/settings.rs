//! Resolves the lines of the `rules` block that hold sets, numbers and conditions, and `pass`.

use super::resolver::{MoveScope, Resolver, Scope};
use crate::diagnostic::Code;
use crate::rules::{Condition, Effect, Instruction, Number, Preference, Set, Step, World};
use crate::syntax::tree;

/// All the preferences and the count of victims must fit in one number.
const MAX_PREFERENCES: usize = 4;

impl Resolver<'_> {
    pub(super) fn settings(&mut self) {
        let game = self.game;
        if let Some(line) = game.rules.pass {
            self.pass(line.value);
        }
        self.script.ends_after_turn = game.rules.ends_after_turn.is_some();
        let musters = self.script.effects().any(|effect| matches!(effect, Effect::Muster(_)));
        if let Some(army) = game.armies.first().filter(|_| !musters) {
            self.path = "armies".into();
            let help = "add `opening { phase Muster { by: all  choose: army } }`";
            self.fault(Code::InvalidPhase, army.name.span, "no phase chooses an army", help);
        }
    }

    /// With phases, this is one more reason for which the first play may be passed.
    fn pass(&mut self, is_free: bool) {
        let (answer, step) = (self.answer("pass"), self.script.opener());
        let Some(Step { instruction: Instruction::Play { pass, .. }, .. }) =
            self.script.steps.get_mut(usize::from(step))
        else {
            (self.script.pass, self.script.pass_freely) = (Some(answer), is_free);
            return;
        };
        let others =
            (1..self.facings.len() as u8).map(|seat| Condition::Stuck { seat, step }.negated());
        let is_forced = Condition::All(vec![
            Condition::Stuck { seat: 0, step },
            Condition::Any(others.collect()),
        ]);
        let written = pass.take().map(|(condition, _)| condition);
        let is_open = Condition::Any(written.into_iter().chain([is_forced]).collect());
        *pass = Some((if is_free { Condition::TRUE } else { is_open }, answer));
    }

    pub(super) fn check_guard(&mut self) -> Option<Condition> {
        self.path = "rules.check".into();
        let scope = Scope { has_self: false, is_in_a_phase: false, ..Scope::OF_PIECE };
        Some(self.condition(&self.game.rules.check.as_ref()?.value, scope))
    }

    pub(super) fn preferences(&mut self) -> Vec<Preference> {
        self.path = "rules.prefer".into();
        let (lines, mut preferences) = (&self.game.rules.preferences, Vec::new());
        let scope = Scope { has_self: false, ..Scope::OF_PIECE };
        for line in lines.iter().take(MAX_PREFERENCES) {
            preferences.push(match &line.value {
                tree::Preference::Most(number) => Preference::Most(
                    self.number(number, Scope { last_move: MoveScope::Intended, ..scope }),
                ),
                tree::Preference::Earliest(set) => {
                    if preferences.iter().any(|it| matches!(it, Preference::Earliest(_))) {
                        self.fault(
                            Code::DuplicateKey,
                            line.span,
                            "`earliest` is given twice",
                            "keep one of the two",
                        );
                    }
                    Preference::Earliest(self.set(set, scope))
                }
            });
        }
        if let Some(line) = lines.get(MAX_PREFERENCES) {
            let message = format!("this is past the limit of {MAX_PREFERENCES} preferences");
            self.fault(Code::LimitExceeded, line.span, message, "add some together with `+`");
        }
        preferences
    }

    /// In halves of a point, with each player's bonus.
    pub(super) fn score(&mut self) -> Option<Number> {
        self.path = "rules.score".into();
        let scope = Scope { is_in_a_phase: false, ..Scope::OF_GAME };
        let players = super::turn_order(self.game);
        let bonuses = players.iter().filter_map(|player| player.bonus);
        let Some(line) = &self.game.rules.score else {
            for bonus in bonuses {
                self.fault(
                    Code::MisplacedWord,
                    bonus.span,
                    "the game has no score",
                    "add a line such as `score: count own Stone` to `rules`",
                );
            }
            return None;
        };
        let bonuses = players
            .iter()
            .map(|it| it.bonus.map_or(0, |bonus| bonus.value.clamp(-2_000_000, 2_000_000)));
        Some(Number::Sum(vec![
            (2, self.number(&line.value, scope)),
            (1, Number::ByPlayer(bonuses.collect())),
        ]))
    }

    /// What decides an ending that has no fate of its own.
    pub(super) fn most(
        &mut self,
        written: &tree::Most,
        score: Option<&Number>,
        scope: Scope,
    ) -> Option<Number> {
        match written {
            tree::Most::Pieces(written) => {
                let set = Set::all([self.in_team(World::Board, true), self.set(written, scope)]);
                Some(Number::Count(vec![(
                    1,
                    self.demand(written.span, super::Demand::OwnPiece, set),
                )]))
            }
            tree::Most::Score(span) => {
                if score.is_none() {
                    self.fault(
                        Code::MisplacedWord,
                        *span,
                        "the game has no score",
                        "add a line such as `score: count own Stone` to `rules`",
                    );
                }
                score.cloned()
            }
        }
    }
}
