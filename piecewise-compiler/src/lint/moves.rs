//! Warns of moves that can never be made, and of symbols in notation that change nothing.

use std::collections::BTreeSet;

use super::Lint;
use crate::diagnostic::Code;
use crate::lower;
use crate::resolve::{Translator, Vocabulary};
use crate::rules::{self, Move, Offset, Pattern};
use crate::span::Span;
use crate::syntax::notation::{Body, Distance, Item, Leg, Notation};
use crate::syntax::tree::{Piece, Source, Spanned, Stride};

impl Lint<'_> {
    pub(super) fn moves(&mut self) {
        let vocabulary = Vocabulary::new(self.game);
        let translator = Translator::new(self.game, &vocabulary);
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
            let moves = piece.moves.iter().map(|line| (line, "movement"));
            for (line, field) in moves.chain(piece.captures.iter().map(|line| (line, "capture"))) {
                self.stride(line, &path(field));
            }
            let path = &path("moves");
            let mut lines = vec![&piece.notation];
            for power in &piece.abilities.powers {
                match &power.value.source {
                    Source::Notation(notation) => lines.push(notation),
                    Source::Through(notation) => self.trample(&notation.value, path),
                    Source::Anywhere | Source::Like { .. } => {}
                }
            }
            for notation in &lines {
                notation.items.iter().for_each(|item| self.item(&translator, item, path));
                for leg in notation.legs() {
                    self.history(number, leg, path);
                    self.ban(&vocabulary, leg, path);
                }
            }
            self.exceptions(&translator, number, piece, &lines, path);
        }
    }

    fn stride(&mut self, line: &Spanned<Stride>, path: &str) {
        if !lower::fits_diagonally(&self.rules.board, line.value.distance.value) {
            let Spanned { value, span } = line.value.distance;
            let message = format!("a leap of {value} leaves the board from every cell");
            self.warn(Code::NeverMoves, path, span, &message, "shorten it, or enlarge the board");
        }
    }

    fn item(&mut self, translator: &Translator, item: &Item, path: &str) {
        let legs = translator.impossible_legs(&item.steps);
        if translator.item(item).is_ok_and(|pattern| pattern.is_impossible()) {
            let help = match (&item.steps[0].body, legs.first()) {
                (Body::Leg(leg), _) if leg.is_away => "`(away)` needs a leg before it",
                (_, Some(leg)) => why_it_never_moves(leg),
                (_, None) => "repeated so often, it leaves the board from every cell",
            };
            self.warn(Code::NeverMoves, path, item.span, "this move can never be made", help);
        } else if self.is_own(item.span) {
            for leg in legs {
                self.warn(
                    Code::NeverMoves,
                    path,
                    leg.span,
                    "this leg can never be made",
                    why_it_never_moves(leg),
                );
            }
        }
    }

    /// Elsewhere a name that fits no piece makes a move impossible, but after `o` it lifts the ban.
    fn ban(&mut self, vocabulary: &Vocabulary, leg: &Leg, path: &str) {
        for name in leg.quiet.iter().flat_map(|filter| &filter.names) {
            if self
                .rules
                .numbered_pieces()
                .all(|(piece, _)| !vocabulary.matches(&name.value, piece))
            {
                let help = "a qualifier matches a name, a given `symbol` or one of the `tags`";
                self.warn(
                    Code::NeverFires,
                    path,
                    name.span,
                    "no piece fits this, so none is spared",
                    help,
                );
            }
        }
    }

    /// `i` and `w` ask about a past that the game may not have.
    fn history(&mut self, number: u8, leg: &Leg, path: &str) {
        let rules = self.rules;
        let is_lent = rules.has_mimics();
        let is_in_play = self.in_play.iter().any(|pieces| pieces.contains(&number));
        if leg.is_first_move && is_in_play && !is_lent && !self.is_set_up(number) {
            let help = "a piece that was placed or promoted counts as having moved";
            self.warn(
                Code::NeverMoves,
                path,
                leg.span,
                "`i` needs a piece of the setup, which has none of these",
                help,
            );
        }
        let crosses =
            |piece: &rules::Piece| piece.is_mimic() || piece.patterns().any(crosses_a_cell);
        let leaves_trail = |piece: &rules::Piece| {
            piece.leaves_trail || piece.promotions.iter().any(|&to| rules.piece(to).leaves_trail)
        };
        if leg.crossed.is_some()
            && rules.has_trails()
            && !rules.pieces.iter().any(|piece| leaves_trail(piece) && crosses(piece))
        {
            let help =
                "`w` needs an enemy that goes more than one step, as a pawn does with `io2>`";
            self.warn(Code::NeverMoves, path, leg.span, "no such piece ever crosses a cell", help);
        }
    }

    fn trample(&mut self, notation: &Notation, path: &str) {
        for leg in notation.legs().into_iter().filter(|leg| !leg.leaps) {
            if let Some(Distance::Straight(least, most)) = leg.distance
                && least < most
            {
                let message =
                    format!("`through` goes the whole way, so it does not stop short of {most}");
                self.warn(
                    Code::PartlyIgnored,
                    path,
                    leg.span,
                    &message,
                    "for a choice, give each distance, as in \"2+; 3+\"",
                );
            }
        }
    }

    /// A `!` reaches the lines without clauses if it stands in one, and otherwise only its own line.
    fn exceptions(
        &mut self,
        translator: &Translator,
        number: u8,
        written: &Piece,
        lines: &[&Notation],
        path: &str,
    ) {
        let piece = self.rules.piece(number);
        let others = piece.special_moves().filter_map(Move::notation);
        let scopes: Vec<Reach> = [piece.plain_patterns()]
            .into_iter()
            .chain(others.map(|notation| &*notation.patterns))
            .map(reach)
            .collect();
        let has_others = written.abilities.powers.len() >= lines.len();
        for (index, notation) in lines.iter().enumerate() {
            for item in notation.items.iter().filter(|item| item.subtracts) {
                let Ok(pattern) = translator.item(item) else { continue };
                let taken = reach(&pattern.into_alternatives());
                let mut met = (0..scopes.len()).filter(|&scope| overlap(&scopes[scope], &taken));
                if has_others || met.clone().any(|scope| scope != index) {
                    self.misses_lines(path, item.span, index);
                } else if met.next().is_none() && taken.is_none_or(|offsets| !offsets.is_empty()) {
                    let (message, help) = if written.can_move() {
                        ("the piece has no such move to take away", "remove it")
                    } else {
                        (
                            "this piece has no move",
                            "`!` only takes moves away; give the piece some first",
                        )
                    };
                    self.warn(Code::NeverMoves, path, item.span, message, help);
                }
            }
        }
    }

    fn misses_lines(&mut self, path: &str, span: Span, line: usize) {
        let message = if line == 0 {
            "this takes nothing away from lines with clauses, `anywhere`, `through` or `like`"
        } else {
            "in a line with clauses, this takes nothing away from other lines"
        };
        self.warn(
            Code::PartlyIgnored,
            path,
            span,
            message,
            "narrow those lines too, as with `to not at \"2+\"`",
        );
    }
}

/// The displacements of some moves, unless one has several legs.
type Reach = Option<BTreeSet<Offset>>;

fn reach(patterns: &[Pattern]) -> Reach {
    let mut offsets = BTreeSet::new();
    for pattern in patterns {
        let Pattern::Leg(leg) = pattern else { return None };
        let times = leg.repeats.0..=leg.repeats.1;
        offsets.extend(
            times.flat_map(|times| leg.ways.iter().map(move |way| way.offset.times(times as i8))),
        );
    }
    Some(offsets)
}

fn overlap(first: &Reach, second: &Reach) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => !first.is_disjoint(second),
        (Some(known), None) | (None, Some(known)) => !known.is_empty(),
        (None, None) => true,
    }
}

fn crosses_a_cell(pattern: &Pattern) -> bool {
    let Pattern::Leg(leg) = pattern else { return true };
    leg.repeats.1 > 1 || leg.ways.iter().any(|way| !way.routes[0].is_empty())
}

fn why_it_never_moves(leg: &Leg) -> &'static str {
    let only_sideways = leg.sideways && !leg.advances && !leg.retreats;
    if only_sideways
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
