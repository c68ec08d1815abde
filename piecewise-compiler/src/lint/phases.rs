//! Warns of phases that do nothing, and of turns in which a rule of the first move can be missed.

use piecewise_runtime::notation::quoted;

use super::Lint;
use crate::diagnostic::Code;
use crate::rules::{ANY_STEP, Condition, Instruction, Step};
use crate::span::Span;
use crate::syntax::tree::{self, Item, Phase};

impl Lint<'_> {
    pub(super) fn phases(&mut self) {
        let (game, rules) = (self.game, self.rules);
        for course in game.opening.iter().chain(&game.turn) {
            self.phase(course);
        }
        for (number, piece) in rules.numbered_pieces().filter(|_| game.turn.is_some()) {
            let is_played = rules
                .script
                .steps
                .iter()
                .filter_map(Step::played)
                .any(|pieces| pieces.contains(&number));
            let is_lent = piece.can_lend() && rules.has_mimics();
            let gives_check = piece.captures() && (rules.has_check() || rules.script.needs.attacks);
            if (piece.can_act() || piece.is_placed()) && !is_played && !is_lent && !gives_check {
                let (name, message) = (
                    &game.pieces[usize::from(number)].name,
                    format!("no phase plays {}", quoted(&piece.name)),
                );
                self.warn(
                    Code::NeverMoves,
                    &format!("pieces.{}", piece.name),
                    name.span,
                    &message,
                    "add it to a `play`",
                );
            }
        }
    }

    fn phase(&mut self, phase: &Phase) {
        if phase.items.is_empty() {
            let help = "give it a `play`, a `choose`, options or a `do`";
            self.warn(Code::NeverFires, &phase.path, phase.name.span, "nothing happens here", help);
        }
        self.contents(phase);
    }

    fn contents(&mut self, phase: &Phase) {
        for item in &phase.items {
            match &item.value {
                Item::Phase(inner) => self.phase(inner),
                Item::Option(option) => self.contents(option),
                Item::Play(set) => self.play(phase, set.span),
                _ => {}
            }
        }
    }

    fn play(&mut self, phase: &Phase, span: Span) {
        let (rules, script) = (self.rules, &self.rules.script);
        let mut steps = (0..).zip(&script.steps).filter(|(_, step)| step.name == phase.name.value);
        let Some((step, pieces)) = steps.find_map(|(index, step)| Some((index, step.played()?)))
        else {
            return;
        };
        let castles = |piece: u8| !self.game.pieces[usize::from(piece)].castlings.is_empty();
        let acts = |&piece: &u8| {
            rules.piece(piece).can_act() || rules.piece(piece).is_placed() || castles(piece)
        };
        let minds_first_play = self.game.rules.pass.is_some()
            || self.game.endings.iter().any(|ending| {
                matches!(
                    ending.condition,
                    tree::Condition::NoMoves(_)
                        | tree::Condition::Checkmate(_)
                        | tree::Condition::Stalemate(_)
                        | tree::Condition::NoProgress(_)
                )
            });
        if !pieces.iter().any(acts) {
            self.warn(
                Code::NeverMoves,
                &phase.path,
                span,
                "none of these can move or be placed",
                "name other pieces",
            );
        } else if minds_first_play
            && step != script.opener()
            && script.first_stops().contains(&step)
        {
            let first = quoted(&script.steps[usize::from(script.opener())].name);
            let message = "this can be a turn's first move, but a player is not stuck here, and it does not count towards `no_progress`";
            let help = format!(
                "those rules apply in {first} alone; begin the turn with a `play` that is never skipped"
            );
            self.warn(Code::PartlyIgnored, &phase.path, span, message, &help);
        }
    }

    /// Whether the players can all decline their moves, turn after turn.
    pub(super) fn all_can_pass(&self) -> bool {
        let steps = &self.rules.script.steps;
        let is_free = |condition: &Condition| match condition {
            Condition::Any(parts) => parts.contains(&Condition::TRUE),
            _ => {
                *condition == Condition::TRUE
                    || *condition == Condition::Stuck { seat: 0, step: ANY_STEP }
            }
        };
        let mut plays =
            steps[self.rules.script.begin().into()..].iter().filter(|step| step.played().is_some());
        !steps.is_empty() && plays.all(|step| matches!(&step.instruction, Instruction::Play { pass: Some((condition, _)), .. } if is_free(condition)))
    }
}
