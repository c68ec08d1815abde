//! The aim of the game, and every way in which it ends.

use piecewise_runtime::engine::{Fate, Reason};
use piecewise_runtime::notation::sentence;
use piecewise_runtime::rulebook::Topic;

use super::english::{counted, either};
use super::sets::Form;
use super::words::Voice;
use super::{Book, flowed};
use crate::rules::Direction;
use crate::syntax::tree::{Condition, Ending, Most};

impl Book<'_> {
    /// The game's own comment, and the endings that someone wins.
    pub(super) fn aim(&mut self) {
        self.game.doc.split("\n\n").for_each(|paragraph| self.say(flowed(paragraph)));
        // The section of endings repeats their remarks.
        let remarks = self.remarks.clone();
        self.list_endings(|ending| {
            ending.fate != Fate::Draw && !matches!(ending.condition, Condition::PerpetualCheck(_))
        });
        self.remarks = remarks;
        if let Some(score) = &self.game.rules.score {
            let bonus = if self.game.players.iter().any(|player| player.bonus.is_some()) {
                ", with your bonus"
            } else {
                ""
            };
            let text =
                format!("your score is {}{bonus}", self.speaker(Voice::You).number(&score.value));
            let remark = self.remark(score.span);
            self.add(Topic::General, "", [remark, text]);
        }
    }

    pub(super) fn endings(&mut self) {
        let when = if self.game.rules.ends_after_turn.is_some() { "turn" } else { "move" };
        self.say(format!("these are tested after every {when}, in this order. The first that applies ends the game"));
        self.list_endings(|ending| ending.fate != Fate::Draw);
        self.list_endings(|ending| ending.fate == Fate::Draw);
        let is_written = |wanted: fn(&Condition) -> bool| {
            self.game.endings.iter().any(|ending| wanted(&ending.condition))
        };
        let is_covered = is_written(|it| matches!(it, Condition::NoMoves(_)))
            || is_written(|it| matches!(it, Condition::Stalemate(_)))
                && (is_written(|it| matches!(it, Condition::Checkmate(_)))
                    || !self.rules.has_check());
        if !is_covered && !self.rules.script.pass_freely {
            self.add(
                Topic::Ending(Reason::NoMoves),
                "",
                ["otherwise the game is drawn if the player to move has no legal move"],
            );
        }
    }

    fn list_endings(&mut self, is_wanted: impl Fn(&Ending) -> bool) {
        // Lines that differ only in their direction are said together.
        let is_same_line = |one: &Ending, next: &Ending| match (one.condition, next.condition) {
            (Condition::Align(length, _, is_exact), Condition::Align(other, _, also_exact)) => {
                (length.value, is_exact, one.fate) == (other.value, also_exact, next.fate)
                    && one.most.is_none()
                    && next.most.is_none()
            }
            _ => false,
        };
        for run in self.game.endings.chunk_by(is_same_line).filter(|run| is_wanted(&run[0])) {
            let ending = &run[0];
            let (reason, condition) = self.condition(run);
            let is_made_by_a_move = matches!(ending.condition, Condition::When);
            let verdict = match (&ending.most, ending.fate) {
                (Some(_), _) => "the game ends",
                (None, Fate::Win) => "you win",
                (None, Fate::Lose) => "you lose",
                (None, Fate::Draw) => "the game is drawn",
            };
            let speaker = self.speaker(Voice::You);
            let guard = ending
                .guard
                .as_ref()
                .map(|claim| format!(", while {}", speaker.claim(claim)))
                .unwrap_or_default();
            let count = ending.most.as_ref().map(|most| match most {
                Most::Pieces(set) => format!(
                    "whoever has the most {} wins, and a tie is a draw",
                    speaker.noun(set, Form::Plural)
                ),
                Most::Score(_) => "the highest score wins, and a tie is a draw".into(),
            });
            let text = format!(
                "{verdict} if{} {condition}{guard}",
                if is_made_by_a_move { ", after your move," } else { "" }
            );
            let said = ending
                .claim
                .as_ref()
                .map(|(_, said)| said.as_str())
                .filter(|said| !said.starts_with("the rule `when:"));
            let name = said.map(sentence).unwrap_or_default();
            let remarks: Vec<String> = run.iter().map(|ending| self.remark(ending.span)).collect();
            let sentences = [text, count.unwrap_or_default()].into_iter().chain(remarks);
            self.add(Topic::Ending(reason), name.trim_end_matches('.'), sentences);
        }
    }

    fn condition(&self, run: &[Ending]) -> (Reason, String) {
        let next = if self.rules.player_count() == 2 { "your opponent" } else { "the next player" };
        match run[0].condition {
            Condition::Align(length, _, is_exact) => {
                let ways = run.iter().filter_map(|ending| match ending.condition {
                    Condition::Align(_, Direction::Row, _) => Some("a row"),
                    Condition::Align(_, Direction::Column, _) => Some("a column"),
                    Condition::Align(_, Direction::Diagonal, _) => Some("a diagonal"),
                    _ => None,
                });
                let (exactly, pieces) =
                    (if is_exact { "exactly " } else { "" }, counted(length.value, "piece"));
                (
                    Reason::Line(length.value.unsigned_abs() as u8),
                    format!("you have {exactly}{pieces} side by side in {}", either(ways)),
                )
            }
            Condition::When => {
                let earlier = self
                    .game
                    .endings
                    .iter()
                    .filter(|other| other.claim.is_some() && other.index < run[0].index);
                let claim =
                    run[0].claim.iter().map(|(claim, _)| self.speaker(Voice::You).claim(claim));
                (Reason::When(earlier.count() as u8), claim.collect())
            }
            Condition::BoardFull => (Reason::BoardFull, "your move fills the board".into()),
            Condition::NoPieces(_) => {
                (Reason::NoPieces, format!("{next} has no piece left on the board"))
            }
            Condition::NoMoves(_) => (Reason::NoMoves, format!("{next} has no legal move")),
            Condition::Checkmate(_) => (
                Reason::Checkmate,
                format!("you give checkmate: {next} is in check and has no legal move"),
            ),
            Condition::Stalemate(_) if self.rules.has_check() => (
                Reason::Stalemate,
                format!("you give stalemate: {next} is not in check, but has no legal move"),
            ),
            Condition::Stalemate(_) => (Reason::Stalemate, format!("{next} has no legal move")),
            Condition::DeadMaterial => {
                (Reason::DeadMaterial, "neither side has the pieces with which to checkmate".into())
            }
            Condition::Repetition(times) => (
                Reason::Repetition(times.value.unsigned_abs() as u8),
                format!(
                    "your move brings about the same position for the {} time",
                    super::english::ordinal(times.value)
                ),
            ),
            Condition::PerpetualCheck(times) => (
                Reason::PerpetualCheck(times.value.unsigned_abs() as u8),
                format!(
                    "the same position occurs {} times, and you have given check with every move since the first",
                    times.value
                ),
            ),
            Condition::NoProgress(turns) => (
                Reason::NoProgress(turns.value.unsigned_abs() as u16),
                format!(
                    "each player has had {} in a row with {}",
                    counted(turns.value, "turn"),
                    self.lack_of_progress()
                ),
            ),
        }
    }

    fn lack_of_progress(&self) -> String {
        let rules = self.rules;
        let promoters: Vec<String> =
            (rules.pieces.iter().filter(|piece| piece.always_progresses()))
                .map(|piece| piecewise_runtime::notation::in_words(&piece.name))
                .collect();
        let lacks = [
            Some("no capture".into()),
            rules.has_placement().then(|| "no piece put on the board".into()),
            (rules.pieces.iter())
                .any(|it| !it.always_progresses() && !it.promotions.is_empty())
                .then(|| "no promotion".into()),
            (!promoters.is_empty()).then(|| {
                format!("no move of {}", super::english::with_article(&either(promoters)))
            }),
        ];
        super::english::each::<String>(lacks.into_iter().flatten())
    }
}
