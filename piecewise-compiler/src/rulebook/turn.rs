//! The course of a turn, and the rules that hold for every move.

use piecewise_runtime::engine::CaptureRule;
use piecewise_runtime::rulebook::{Limit, Topic};

use super::Book;
use super::english::term;
use super::sets::Form;
use super::words::Voice;
use crate::rules::{PromotionRule, VictimRule};
use crate::span::Span;
use crate::syntax::BlockKind;
use crate::syntax::logic::{Claim, Number};
use crate::syntax::remarks::Remark;
use crate::syntax::tree::{Decider, Item, Phase, Preference, RulesBlock};

impl Book<'_> {
    pub(super) fn opening(&mut self) {
        if let Some(opening) = &self.game.opening {
            self.items(opening, 0);
        }
    }

    pub(super) fn turn(&mut self) {
        if let Some(turn) = &self.game.turn {
            self.say("a turn goes through these steps. “The player” is the one whose turn it is, and a step with nothing to choose from is skipped");
            self.items(turn, 0);
        } else {
            self.say(match (self.rules.has_movement(), self.rules.has_placement()) {
                (true, true) => "in a turn, the player either moves one of their pieces or puts one on the board",
                (false, true) => "in a turn, the player puts one piece on the board",
                (_, false) => "in a turn, the player moves one of their pieces",
            });
        }
        self.captures();
        self.settings();
        let speaker = self.speaker(Voice::Player);
        for line in &self.game.every_move.effects {
            let (effects, condition) = &line.value;
            let sentences = [
                self.remark(line.span),
                format!("after every move, {}", speaker.orders(effects, condition.as_ref())),
            ];
            self.add(Topic::General, "", sentences);
        }
        for (index, requirement) in self.game.every_move.requirements.iter().enumerate() {
            let topic = u8::try_from(index)
                .map_or(Topic::General, |index| Topic::Restriction(Limit::EveryMove(index)));
            let text =
                format!("a move is legal only if afterwards {}", speaker.claim(&requirement.value));
            let remark = self.remark(requirement.span);
            self.add(topic, "", [remark, text]);
        }
    }

    /// The items of `phase` from the one with index `first`.
    fn items(&mut self, phase: &Phase, first: usize) {
        for item in &phase.items[first..] {
            match &item.value {
                Item::Phase(inner) => self.phase(inner, item.span, Topic::Phase),
                Item::Option(inner) => self.phase(inner, item.span, Topic::Choice),
                step => {
                    let sentences =
                        [self.remark(item.span)].into_iter().chain(self.step(phase, step));
                    self.add(Topic::General, "", sentences);
                }
            }
        }
    }

    fn phase(&mut self, phase: &Phase, heading: Span, topic: Topic) {
        let Phase { name, condition, each, requirements, items, path: _, by: _, pass: _ } = phase;
        let speaker = self.speaker(Voice::Player);
        let kind = if topic == Topic::Choice { BlockKind::Option } else { BlockKind::Phase };
        let is_setting =
            |remark: &Remark| ["if", "each", "require", "by", "pass"].contains(&&*remark.key);
        let mut sentences =
            vec![self.remark(heading), self.remarks_in(kind, &name.value, is_setting)];
        sentences.extend(each.as_ref().map(|set| {
            format!("this happens for {}, the nearest first", speaker.noun(set, Form::Every))
        }));
        sentences.extend(
            condition
                .as_ref()
                .map(|claim| format!("this happens only if {}", speaker.claim(claim))),
        );
        if topic == Topic::Choice {
            sentences.extend(
                requirements
                    .iter()
                    .map(|line| format!("this is open only if {}", speaker.claim(&line.value))),
            );
            sentences.extend(
                (items.is_empty() && sentences[0].is_empty()).then(|| "nothing happens".into()),
            );
        }
        // The first step joins the heading, unless the others would then seem to depend on it.
        let first = items.first().filter(|item| match item.value {
            Item::Phase(_) | Item::Option(_) => false,
            Item::Do(..) => items.len() == 1,
            _ => true,
        });
        if let Some(item) = first {
            sentences.push(self.remark(item.span));
            sentences.extend(self.step(phase, &item.value));
        }
        if items.iter().any(|item| matches!(item.value, Item::Option(_))) {
            sentences.extend(self.choice(phase, "one of these"));
        }
        self.add(topic, &name.value, sentences);
        self.depth += 1;
        self.items(phase, first.is_some().into());
        self.depth -= 1;
    }

    /// The sentences for an item that holds no others.
    fn step(&self, phase: &Phase, item: &Item) -> Vec<String> {
        let speaker = self.speaker(Voice::Player);
        match item {
            Item::Do(effects, condition) => vec![speaker.orders(effects, condition.as_ref())],
            Item::Play(pieces) => {
                let pass = phase.pass.as_ref().map(|pass| match &pass.value {
                    Claim::All(parts) if parts.is_empty() => "they may pass instead".into(),
                    claim => format!("they may pass instead if {}", speaker.claim(claim)),
                });
                [format!("the player plays {}", speaker.noun(pieces, Form::A))]
                    .into_iter()
                    .chain(pass)
                    .collect()
            }
            Item::Pick(cells) => vec![format!("the player picks {}", speaker.noun(cells, Form::A))],
            Item::ChooseArmy => self.choice(phase, "an army"),
            Item::Choose(name, range) => {
                let [least, most] = range.value;
                self.choice(
                    phase,
                    &format!("a number from {least} to {most}, called {}", term(&name.value)),
                )
            }
            Item::Phase(_) | Item::Option(_) => Vec::new(),
        }
    }

    fn choice(&self, phase: &Phase, what: &str) -> Vec<String> {
        let speaker = self.speaker(Voice::Player);
        let (decider, is_sealed) = phase.by.map_or((Decider::Own, false), |by| by.value);
        let who = match decider {
            Decider::Own => speaker.party(true).name,
            Decider::Enemy => speaker.party(false).name,
            Decider::All => "each player",
        };
        let limits = phase
            .requirements
            .iter()
            .map(|line| format!("the choice must be such that {}", speaker.claim(&line.value)));
        [format!("{who} chooses{} {what}", if is_sealed { " in secret" } else { "" })]
            .into_iter()
            .chain(limits)
            .collect()
    }

    fn captures(&mut self) {
        let (rules, written, speaker) = (self.rules, &self.game.rules, self.speaker(Voice::Player));
        let has_chains = rules.pieces.iter().any(|piece| piece.chains().next().is_some());
        let duty = match rules.capture {
            CaptureRule::Optional if has_chains => {
                "nobody has to capture, and a chain of captures may stop anywhere"
            }
            CaptureRule::Optional if written.capture.is_some() => "nobody has to capture",
            CaptureRule::Optional => "",
            CaptureRule::Mandatory if has_chains => {
                "a player who can capture must do so, and must finish the chain of captures"
            }
            CaptureRule::Mandatory => "a player who can capture must do so",
            CaptureRule::Longest => {
                "a player who can capture must do so, and must capture as many pieces as possible"
            }
        };
        self.setting("capture", duty);
        for (index, preference) in written.preferences.iter().enumerate() {
            let best = match &preference.value {
                Preference::Most(Number::Count(set)) if speaker.nominal(set).proper.is_some() => {
                    format!("in which {}, if there is one", speaker.exists(set, true))
                }
                Preference::Most(number) => {
                    format!("for which {} is highest", speaker.number(number))
                }
                Preference::Earliest(set) => {
                    format!("that takes {} soonest", speaker.noun(set, Form::A))
                }
            };
            let among = if index == 0 { "of those captures" } else { "of those that are left" };
            let sentences = [
                self.remark(preference.span),
                format!("{among}, the player must choose one {best}"),
            ];
            self.add(Topic::Restriction(Limit::Preferences), "", sentences);
        }
        let chaining = [
            (rules.chaining.never_reverse, "a chain of captures may not turn straight back"),
            (
                rules.chaining.must_go_on,
                "behind a captured piece, the capturer must land where it can capture again, if there is such a cell",
            ),
        ];
        self.add(
            Topic::Restriction(Limit::Chains),
            "",
            chaining.into_iter().filter_map(|(is_so, text)| is_so.then_some(text)),
        );
        let victims = match rules.victims {
            VictimRule::Vanish => "each piece that a chain captures leaves the board at once",
            VictimRule::Block => {
                "captured pieces stay in the way until the chain ends, and cannot be jumped twice"
            }
        };
        let promotion = match rules.promotion {
            PromotionRule::Continues => {
                "a piece that promotes in the middle of a chain goes on as the new piece"
            }
            PromotionRule::EndsMove => "a piece that promotes in the middle of a chain stops there",
            PromotionRule::WhenStopped => {
                "a chain promotes a piece only if it ends where that piece promotes"
            }
        };
        let can_promote = rules.pieces.iter().any(|piece| !piece.promotions.is_empty());
        let sentences = [
            (has_chains || written.victims.is_some(), victims),
            (has_chains && can_promote || written.promotion.is_some(), promotion),
        ];
        self.add(
            Topic::General,
            "",
            sentences.into_iter().filter_map(|(is_due, text)| is_due.then_some(text)),
        );
    }

    /// Says what a key of the `rules` block does, after any comment on it.
    fn setting(&mut self, key: &str, text: &str) {
        let remark = self.remarks_in(BlockKind::Rules, "", |remark| remark.key == key);
        self.add(Topic::General, "", [&remark, text]);
    }

    fn settings(&mut self) {
        // The others are said with the captures or the endings, or are no rules of play.
        let RulesBlock {
            pass,
            captured_to_hand,
            check,
            forbids_repetition,
            capture: _,
            promotion: _,
            victims: _,
            preferences: _,
            chains: _,
            score: _,
            ends_after_turn: _,
            standard: _,
            variant_names: _,
            allowed: _,
        } = &self.game.rules;
        if captured_to_hand.is_some() {
            let text = "a captured piece goes to the hand of the player who took it, and is theirs to put back on the board in place of a move";
            self.setting("captured", text);
        }
        let unless = if self.rules.has_check() { ", unless in check" } else { "" };
        match pass.map(|pass| pass.value) {
            Some(true) => self.setting("pass", &format!("a player may always pass{unless}")),
            Some(false) => self.setting(
                "pass",
                &format!(
                    "a player who has no move passes{unless}, as long as someone else has one"
                ),
            ),
            None => {}
        }
        if self.rules.has_check() {
            let guard = check.as_ref().map(|line| {
                format!(
                    "an attack counts as check only if, for the player attacked, {}",
                    self.speaker(Voice::Player).claim(&line.value)
                )
            });
            let text = "a player whose last royal piece could be captured is in check. No move may leave its own player in check";
            let remark = self.remarks_in(BlockKind::Rules, "", |remark| remark.key == "check");
            self.add(Topic::General, "", [text.into(), remark, guard.unwrap_or_default()]);
        }
        if forbids_repetition.is_some() {
            self.setting(
                "repetition",
                "no move may bring back a board that the game has already had",
            );
        }
    }
}
