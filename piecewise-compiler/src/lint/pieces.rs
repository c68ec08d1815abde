//! Warns of pieces that never play, and of their keys that can never apply.

use piecewise_runtime::notation::quoted;

use super::Lint;
use crate::diagnostic::Code;
use crate::resolve;
use crate::rules::{self, Landing, Offset, Pattern};
use crate::syntax::tree::{Name, Piece};

impl Lint<'_> {
    pub(super) fn pieces(&mut self) {
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let (name, path) = (&piece.name.value, format!("pieces.{}", piece.name.value));
            if self.in_play.iter().all(|pieces| !pieces.contains(&number)) {
                let message = format!("{} never comes into play", quoted(name));
                let help = "put it in the setup, or promote another piece to it";
                self.warn(Code::UnusedPiece, &path, piece.name.span, &message, help);
            }
            if piece.discards_inherited {
                let message =
                    format!("this replaces all of the inherited {}, its moves too", quoted(name));
                let help =
                    format!("to change only some keys, write `piece {name} is {name} {{ … }}`");
                self.warn(Code::NeverMoves, &path, piece.name.span, &message, &help);
            }
            if let (Some(line), 1) = (piece.captures.first(), self.rules.players.len()) {
                let (message, help) =
                    ("there is no enemy to capture", "remove the line, or add a player");
                self.warn(Code::NeverFires, &format!("{path}.capture"), line.span, message, help);
            }
            for word in &piece.idle_descriptors {
                let message =
                    format!("{} finds nothing to change in this piece", quoted(&word.value));
                let help = "a descriptor changes notation, and not `anywhere`, `through` or `like`";
                self.warn(Code::NeverFires, &path, word.span, &message, help);
            }
            if let Some(set) = piece.abilities.keeps_to.first().filter(|_| !piece.can_act()) {
                self.warn(
                    Code::NeverFires,
                    &format!("{path}.keeps_to"),
                    set.span,
                    "this piece never moves",
                    "remove the line",
                );
            }
            self.zone(number, piece, &format!("{path}.zone"));
            self.promotion(number, piece, &format!("{path}.promotion"));
            self.castlings(number, piece, &format!("{path}.castle"));
        }
        self.replacements();
    }

    fn zone(&mut self, number: u8, written: &Piece, path: &str) {
        let rules = self.rules;
        let (Some(zone), Some((_, line))) = (&rules.piece(number).zone, &written.abilities.zone)
        else {
            return;
        };
        let goes_on = |pattern: &Pattern| {
            pattern.legs().iter().filter(|leg| leg.landing != Landing::Turn).count() > 1
        };
        let escapes = |(other, piece): &(u8, &rules::Piece)| {
            piece.patterns().any(goes_on)
                && [false, true].iter().any(|&is_own| rules.may_hold(&zone.stops, is_own, *other))
        };
        if let Some((_, piece)) = rules.numbered_pieces().find(escapes) {
            let message = format!(
                "a zone ends one leg of a move, and {} can go on with another",
                quoted(&piece.name)
            );
            self.warn(
                Code::PartlyIgnored,
                path,
                line.span,
                &message,
                "leave that piece out of the set",
            );
        }
    }

    fn promotion(&mut self, number: u8, written: &Piece, path: &str) {
        let (rules, piece) = (self.rules, self.rules.piece(number));
        let Some(line) = &written.promotion else { return };
        let for_anyone =
            |holds: &dyn Fn(u8) -> bool| piece.owners.iter().any(|&owner| holds(owner));
        let starts_there = rules
            .start
            .pieces(&rules.board)
            .any(|(cell, of)| of.piece == number && rules.promotes_on(number, of.player, cell));
        let advances = piece
            .legs()
            .flat_map(|leg| &leg.ways)
            .any(|way| matches!(way.offset, Offset { ahead: 1.., .. }));
        let may_arrive = advances
            || starts_there
            || piece.is_placed()
            || piece.changes_moves()
            || piece.promotion_zone.is_some()
            || rules.is_promoted(number)
            || rules.puts_anywhere(number);
        let (message, help) =
            if !for_anyone(&|owner| rules.promotions(number, owner).next().is_some()) {
                ("this leaves no type to promote to", "leave out fewer, or add a piece")
            } else if !for_anyone(&|owner| {
                rules.board.cells().any(|cell| rules.promotes_on(number, owner, cell))
            }) {
                (
                    "the board has no playable cell on which this promotes",
                    "name the cells, as in `rank 7`",
                )
            } else if !may_arrive {
                (
                    "this piece never advances, so it cannot reach the far row",
                    "name other cells, as in `rank 1`",
                )
            } else if piece.promotes_across && rules.script.armies.is_empty() {
                ("the game has no armies", "remove `of any army`")
            } else {
                return;
            };
        self.warn(Code::NeverFires, path, line.span, message, help);
    }

    fn castlings(&mut self, number: u8, piece: &Piece, path: &str) {
        let (game, rules) = (self.game, self.rules);

        for line in &piece.castlings {
            let own = rules.castles.iter().filter(|castle| {
                rules.castlers(castle)[0].contains(&number)
                    && resolve::allows(&rules.board, &line.value, castle)
            });
            let partners: Vec<u8> =
                own.flat_map(|castle| rules.castlers(castle)[1].clone()).collect();
            let is_met = |name: &&Name| {
                partners
                    .iter()
                    .any(|&partner| game.pieces[usize::from(partner)].name.value == name.value)
            };
            let help = "set it up on one rank with its partner, with room to go";
            if partners.is_empty() {
                self.warn(Code::NeverFires, path, line.span, "this piece can never castle", help);
            } else if let Some(name) = line.value.partners.iter().find(|name| !is_met(name)) {
                let message = format!("this piece can never castle with {}", quoted(&name.value));
                self.warn(Code::NeverFires, path, name.span, &message, help);
            }
        }
    }

    fn replacements(&mut self) {
        let (game, rules) = (self.game, self.rules);
        for (army, written) in rules.script.armies.iter().zip(&game.armies) {
            for (&(old, new), (name, _)) in army.replacements.iter().zip(&written.replacements) {
                let is_there = rules.start.cells.iter().flatten().any(|of| of.piece == old);
                let message = if old == new {
                    format!("{} is replaced by itself", quoted(&name.value))
                } else if !is_there
                    && !rules.is_promoted(old)
                    && !game.opening.iter().any(|_| rules.piece(old).is_placed())
                {
                    format!("the setup has no {} to replace", quoted(&name.value))
                } else {
                    continue;
                };
                let help = "an army replaces the pieces that are on the board when it is chosen";
                self.warn(
                    Code::NeverFires,
                    &format!("armies.{}", army.name),
                    name.span,
                    &message,
                    help,
                );
            }
        }
    }
}
