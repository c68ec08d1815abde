//! Warns of players with nothing to play, and of settings that nothing is there to obey.

use piecewise_runtime::engine::CaptureRule;
use piecewise_runtime::notation::quoted;

use super::Lint;
use crate::diagnostic::Code;
use crate::rules::{Move, Notation, Pattern, Piece, PromotionRule};
use crate::syntax::tree::Source;

impl Lint<'_> {
    pub(super) fn players(&mut self) {
        for player in &self.game.players {
            let name = &player.name.value;
            let number = self.rules.players.iter().position(|player| player.name == *name);
            if number.is_some_and(|number| self.in_play[number].is_empty()) {
                let message = format!("{} never has a piece", quoted(name));
                let help = "give them pieces in the setup, or a piece to place";
                let path = format!("players.{name}");
                self.warn(Code::PlayerWithoutPieces, &path, player.name.span, &message, help);
            }
        }
    }

    pub(super) fn settings(&mut self) {
        let (block, rules) = (&self.game.rules, self.rules);
        let unless = |applies: bool, why: &'static str| (!applies).then_some(why);
        let no_capture = unless(rules.has_captures(), "no piece captures");
        let chains = rules.pieces.iter().any(has_chain)
            || rules.pieces.iter().any(|piece| self.jumps_on(piece));
        let no_chain = no_capture.or(unless(chains, "no piece moves on after a capture"));
        let no_enemy = unless(rules.players.len() > 1, "there is nobody else to move after a pass");
        let no_fall = unless(rules.has_placement(), "no piece is placed, so nothing falls");
        for (span, path, why) in [
            (self.game.board.gravity, "board.gravity", no_fall),
            (
                self.game.board.has_diagonal_neighbours.map(|line| line.span),
                "board.neighbours",
                unless(
                    self.notes.asks_neighbours,
                    "no rule says `beside`, `joined_to`, `cut_off_from` or `groups`",
                ),
            ),
            (block.capture.map(|line| line.span), "rules.capture", no_capture),
            (block.victims.map(|line| line.span), "rules.victims", no_chain),
            (
                block.promotion.map(|line| line.span),
                "rules.promotion",
                self.why_promotion_is_idle(),
            ),
            (block.pass.filter(|line| !line.value).map(|line| line.span), "rules.pass", no_enemy),
            (block.captured_to_hand, "rules.captured", no_capture),
            (
                block.preferences.first().map(|line| line.span),
                "rules.prefer",
                no_capture
                    .or(unless(rules.capture != CaptureRule::Optional, "no capture is compulsory")),
            ),
            (
                block.check.as_ref().map(|line| line.span),
                "rules.check",
                unless(rules.has_check(), "the game has no checkmate"),
            ),
            (
                block.ends_after_turn,
                "rules.endings",
                unless(rules.has_phases(), "a turn is one move"),
            ),
            (
                block.forbids_repetition,
                "rules.repetition",
                unless(self.may_repeat(), "no position can occur twice"),
            ),
        ] {
            if let Some((span, why)) = span.zip(why) {
                self.warn(Code::NeverFires, path, span, why, "remove the line");
            }
        }
    }

    /// Only a line without clauses can take up a chain in the middle.
    pub(super) fn continued_chains(&mut self) {
        let rules = self.rules;
        for ((number, piece), written) in rules.numbered_pieces().zip(&self.game.pieces) {
            let is_reached = rules
                .pieces
                .iter()
                .any(|other| other.captures() && other.promotions.contains(&number));
            let is_lost = |notation: &Notation| {
                notation.patterns.iter().any(|pattern| pattern.final_repeat().is_some())
            };
            let lines = written
                .abilities
                .powers
                .iter()
                .filter(|power| matches!(power.value.source, Source::Notation(_)));
            let notations = piece.special_moves().filter_map(Move::notation);
            let lost = notations.zip(lines).find(|(notation, _)| is_lost(notation));
            if let Some((_, line)) =
                lost.filter(|_| is_reached && rules.promotion == PromotionRule::Continues)
            {
                let message = "a piece that promotes in a jump does not go on with this chain, since the line has clauses";
                let help = "give the chain a line without clauses, or write `promotion: ends_move` in `rules`";
                self.warn(
                    Code::PartlyIgnored,
                    &format!("pieces.{}.moves", piece.name),
                    line.span,
                    message,
                    help,
                );
            }
        }
    }

    fn why_promotion_is_idle(&self) -> Option<&'static str> {
        let rules = self.rules;
        let mut promoters =
            rules.pieces.iter().filter(|piece| piece.captures() && !piece.promotions.is_empty());
        if promoters.clone().next().is_none() {
            Some("no piece both captures and promotes")
        } else if rules.promotion == PromotionRule::Continues {
            let why = "no piece promotes to one whose move ends in a chain, such as `†n(^2X)`";
            (!promoters.any(|piece| self.jumps_on(piece))).then_some(why)
        } else {
            let why = "no piece that promotes moves on after a capture";
            (!promoters.any(|piece| has_chain(piece) || piece.is_mimic())).then_some(why)
        }
    }

    /// Whether `piece` goes on capturing as the piece that it has become.
    fn jumps_on(&self, piece: &Piece) -> bool {
        self.rules.promotion == PromotionRule::Continues
            && piece.promotions.iter().any(|&to| self.rules.piece(to).chains().next().is_some())
    }
}

fn has_chain(piece: &Piece) -> bool {
    piece.patterns().any(|pattern| pattern.can_capture() && !matches!(pattern, Pattern::Leg(_)))
}
