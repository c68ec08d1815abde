//! Warns of pieces that never play, and of moves that can never be made.

use piecewise_runtime::engine::Castle;
use piecewise_runtime::notation::quoted;

use super::Lint;
use crate::diagnostic::Code;
use crate::lower::{self, Translator, Vocabulary};
use crate::syntax::notation::{Body, Distance, Item};
use crate::syntax::tree::{Spanned, Stride};

impl Lint<'_> {
    pub(super) fn pieces(&mut self) {
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let path = format!("pieces.{}", piece.name.value);
            if self.in_play.iter().all(|pieces| !pieces.contains(&number)) {
                let message = format!("{} never comes into play", quoted(&piece.name.value));
                let help = "put it in the setup, or promote another piece to it";
                self.warn(Code::UnusedPiece, &path, piece.name.span, &message, help);
            }
            let moves = piece.moves.iter().map(|line| (line, "movement"));
            for (line, field) in moves.chain(piece.captures.iter().map(|line| (line, "capture"))) {
                self.stride(line, &format!("{path}.{field}"));
            }
            if let (Some(line), 1) = (piece.captures.first(), self.rules.players.len()) {
                let (message, help) =
                    ("there is no enemy to capture", "remove the line, or add a player");
                self.warn(Code::NeverFires, &format!("{path}.capture"), line.span, message, help);
            }
        }
    }

    pub(super) fn notations(&mut self) {
        let vocabulary = Vocabulary::new(self.game);
        let translator = Translator::new(self.game, &vocabulary);
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
            for item in piece.notations().flat_map(|notation| &notation.items) {
                if translator.item(item).is_ok_and(|pattern| pattern.is_impossible()) {
                    let help = why_it_never_moves(item);
                    self.warn(
                        Code::NeverMoves,
                        &path("moves"),
                        item.span,
                        "this move can never be made",
                        help,
                    );
                }
            }
            if let (Some(item), false) = (piece.notation.items.first(), piece.can_move()) {
                let help = "`!` only takes moves away; give the piece some first";
                self.warn(
                    Code::NeverMoves,
                    &path("moves"),
                    item.span,
                    "this piece has no move",
                    help,
                );
            }
            let is_its_own = |castle: &Castle| {
                self.rules
                    .at_start(castle.from)
                    .is_some_and(|of| self.rules.script.variants(of.piece).contains(&number))
            };
            if let Some(line) =
                piece.castlings.first().filter(|_| !self.rules.castles.iter().any(is_its_own))
            {
                let (message, help) = (
                    "this piece can never castle",
                    "set it up on one rank with its partner, with room to go",
                );
                self.warn(Code::NeverFires, &path("castle"), line.span, message, help);
            }
        }
    }

    fn stride(&mut self, line: &Spanned<Stride>, path: &str) {
        if !lower::fits_diagonally(&self.rules.board, line.value.distance.value) {
            let Spanned { value, span } = line.value.distance;
            let message = format!("a leap of {value} leaves the board from every cell");
            self.warn(Code::NeverMoves, path, span, &message, "shorten it, or enlarge the board");
        }
    }
}

fn why_it_never_moves(item: &Item) -> &'static str {
    let Body::Leg(leg) = &item.steps[0].body else {
        return "one of its legs has no room, or no piece to pass or take";
    };
    let only_sideways = leg.sideways && !leg.advances && !leg.retreats;
    if leg.is_away {
        "`(away)` needs a leg before it"
    } else if only_sideways
        && (leg.diagonal && !leg.orthogonal || matches!(leg.distance, Some(Distance::Pair(..))))
    {
        "`=` keeps to the rank, and this leg always leaves it"
    } else if (leg.hops > 0 || leg.locust.is_some())
        && leg.distance == Some(Distance::Straight(1, 1))
    {
        "a single step passes no cell; a jump over a neighbour goes 2"
    } else if leg.filters().any(|filter| !filter.names.is_empty()) {
        "no piece fits the qualifier, which matches a name, a given `symbol` or one of the `tags`"
    } else {
        "from every cell, it leaves the board or lands on a cell that is not playable"
    }
}
