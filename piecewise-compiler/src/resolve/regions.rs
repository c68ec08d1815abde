//! Resolves the words of a set that are geometry alone: regions of the board, and displacements.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Facing};
use piecewise_runtime::notation::quoted;

use super::resolver::Resolver;
use crate::budget::spend;
use crate::diagnostic::Code;
use crate::rules::{Landing, Passing, Pattern, Set, Stride};
use crate::span::Span;
use crate::syntax::notation::Notation;
use crate::syntax::tree::Spanned;

impl Resolver<'_> {
    /// A word such as `edge` or `d4`, in lower case.
    pub(super) fn named_region(&mut self, word: &str, span: Span) -> Option<Set> {
        let board = self.board;
        let is_off = |cell: Cell, [down, right]: [i8; 2]| {
            board.offset(cell, down, right).is_none_or(|next| board.missing.has(next))
        };
        let is_rim =
            |cell: Cell, step: [i8; 2]| is_off(cell, step) || is_off(cell, step.map(|side| -side));
        if board.is_hexagonal && matches!(word, "dark" | "light") {
            self.fault(
                Code::MisplacedWord,
                span,
                "hexagons have three colours, so none is dark or light",
                "name the cells",
            );
        }
        Some(match word {
            "dark" => self.region(|cell, _| board.is_dark(cell)),
            "light" => self.region(|cell, _| !board.is_dark(cell)),
            "edge" if board.is_hexagonal => {
                self.region(|cell, _| board.neighbours(cell).count() < 6)
            }
            "corner" if board.is_hexagonal => {
                self.region(|cell, _| board.neighbours(cell).count() < 4)
            }
            "edge" => self.region(|cell, _| is_rim(cell, [1, 0]) || is_rim(cell, [0, 1])),
            "corner" => self.region(|cell, _| is_rim(cell, [1, 0]) && is_rim(cell, [0, 1])),
            "back_rank" => {
                self.facing_region(span, |cell, facing| board.is_last(cell, facing.ahead()))
            }
            _ => return self.cell(word),
        })
    }

    /// A region that may depend on which way a player faces.
    fn facing_region(&mut self, span: Span, belongs: impl Fn(Cell, Facing) -> bool) -> Set {
        if self.board.cells().any(|cell| belongs(cell, Facing::Up) != belongs(cell, Facing::Down)) {
            self.needs_facing(span);
        }
        self.region(belongs)
    }

    fn needs_facing(&mut self, span: Span) {
        let players = &self.game.players;
        let mut concerned = players
            .iter()
            .filter(|player| self.piece.is_none_or(|piece| piece.can_belong_to(&player.name)));
        if let Some(player) = concerned.find(|player| player.forward.is_none() && players.len() > 1)
        {
            let message =
                format!("{} has no direction, and is taken to face up", quoted(&player.name.value));
            self.warn(
                Code::AssumedDirection,
                span,
                message,
                "give each player one, as in `player White { forward: up }`",
            );
        }
    }

    pub(super) fn region(&self, belongs: impl Fn(Cell, Facing) -> bool) -> Set {
        spend(self.facings.len() * self.board.area() / 3);
        let of_player = |&facing: &_| {
            self.board.cells().filter(|&cell| belongs(cell, facing)).collect::<CellMask>()
        };
        Set::Region(self.facings.iter().map(of_player).collect())
    }

    /// A cell such as `d4`.
    fn cell(&self, word: &str) -> Option<Set> {
        super::cell_named(&self.board, word).map(|wanted| self.region(|cell, _| cell == wanted))
    }

    /// Ranks, on axis 0, count ahead from a player's own edge, and files from their left.
    pub(super) fn lines(&mut self, range: Spanned<[i32; 2]>, axis: usize) -> Set {
        let board = self.board;
        let first = self.bounded(
            Spanned { value: range.value[0], span: range.span },
            1,
            board.rows.max(board.columns),
        );
        let last = self.bounded(
            Spanned { value: range.value[1], span: range.span },
            first,
            board.rows.max(board.columns),
        );
        self.facing_region(range.span, |cell, facing| {
            let back = facing.turn([[-1, 0], [0, -1]][axis]);
            let place = match back {
                // The files of a board of hexagons need not begin level.
                _ if board.is_hexagonal && axis == 0 => {
                    board.flat().ray(cell, back).count() as u8 + 1
                }
                [-1, _] => cell.row + 1,
                [1, _] => board.rows - cell.row,
                [_, -1] => cell.column + 1,
                _ => board.columns - cell.column,
            };
            (first..=last).contains(&place)
        })
    }

    /// A quarter turn does not take hexagons to hexagons.
    pub(super) fn measures_in_hexagons(&mut self, span: Span) {
        let is_sideways = |facing: &Facing| matches!(facing, Facing::Left | Facing::Right);
        if self.board.is_hexagonal && self.facings.iter().any(is_sideways) {
            let message = "among hexagons, displacements need players who face up or down";
            self.fault(Code::MisplacedWord, span, message, "use `beside`, or change `forward`");
        }
    }

    /// Notation that is nothing but displacements.
    pub(super) fn strides(&mut self, notation: &Spanned<Notation>) -> Vec<Stride> {
        self.measures_in_hexagons(notation.span);
        let mut strides = Vec::new();
        let mut is_plain = !notation.value.is_royal() && !notation.value.can_pass;
        for item in &notation.value.items {
            let patterns = self.translator.item(item).map(Pattern::into_alternatives);
            is_plain &= patterns.is_ok() && !item.subtracts;
            for pattern in patterns.unwrap_or_default() {
                match pattern {
                    Pattern::Leg(leg)
                        if leg.passing == Passing::Anything
                            && leg.screen.is_none()
                            && leg.conditions.is_empty()
                            && matches!(leg.landing, Landing::Cell { is_quiet: true, .. }) =>
                    {
                        strides.extend(leg.ways.iter().map(|way| (way.offset, leg.repeats)));
                    }
                    _ => is_plain = false,
                }
            }
        }
        if !is_plain {
            let help = "give steps, leaps and rides with no letters before them, such as \"1+\", \"~1/2\" or \"n*\"";
            self.fault(
                Code::InvalidNotation,
                notation.span,
                "only plain displacements make sense here",
                help,
            );
        }
        for leg in notation.value.legs() {
            if leg.quiet.is_some() {
                let help = "write `empty` before it, as in `empty at \"n*\"`";
                self.warn(Code::PartlyIgnored, leg.span, "`o` makes no difference here", help);
            } else if leg.needs_facing() {
                self.needs_facing(leg.span);
            }
        }
        for item in &notation.value.items {
            if self.translator.item(item).is_ok_and(|pattern| pattern.is_impossible()) {
                let help =
                    "from every cell, it leaves the board or lands on a cell that is not playable";
                self.warn(Code::NeverMoves, item.span, "this leads nowhere", help);
            }
        }
        strides.sort_unstable();
        strides.dedup();
        strides
    }
}
