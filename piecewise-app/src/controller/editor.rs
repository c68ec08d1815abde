//! Setting up a position by hand. The hands become a palette, and a click puts a piece down.

use super::{Controller, Hand};
use crate::command::Edit;
use crate::notice::Notice;
use crate::symbols::Symbols;
use piecewise_records::Transcript;
use piecewise_runtime::engine::{Engine, Occupant, Role, Snapshot, Stage, after};
use piecewise_runtime::notation::{cell_label, quoted};
use piecewise_runtime::{Cell, Description, Game};

pub(super) struct Editor {
    pub snapshot: Snapshot,
    /// With none, a click clears its cell.
    pub brush: Option<Occupant>,
}

impl Editor {
    /// A piece that stands where the setup has it is taken not to have moved.
    pub fn position(&self, game: &Description) -> Snapshot {
        let is_home = |&(cell, of): &(Cell, Occupant)| {
            game.setup.iter().any(|&(home, first)| {
                (home, first.player) == (cell, of.player)
                    && game.script.stands_for(of.piece, first.piece)
            })
        };
        let unmoved = self.snapshot.pieces(&game.board).filter(is_home).map(|(cell, _)| cell);
        Snapshot { unmoved: unmoved.collect(), ..self.snapshot.clone() }
    }
}

impl Controller {
    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), String> {
        if edit == Edit::Begin {
            return self.begin_editing();
        }
        let game = self.history.state().describe();
        let Editor { snapshot, brush } =
            self.editor.as_mut().ok_or("no position is being set up; type setup")?;
        match edit {
            Edit::Clear => snapshot.cells.fill(None),
            Edit::Turn => snapshot.turn = after(snapshot.turn, game.player_count()),
            Edit::Hand(adds) => {
                let of = brush.ok_or("choose a piece first")?;
                let mut hands = game.script.registers.iter().map(|register| register.facts);
                let hand = hands.find(|register| register.role == Role::Hand(of.piece));
                let hand = hand
                    .ok_or_else(|| format!("a {} is never in hand", game.piece_name(of.piece)))?;
                let count = &mut snapshot.values[hand.slots()][usize::from(of.player)];
                *count = if adds {
                    count.saturating_add(1).min(hand.most)
                } else {
                    count.saturating_sub(1)
                };
            }
            Edit::Done => {
                let text = self.position()?;
                self.set_position(&text)?;
            }
            Edit::Begin | Edit::Cancel => self.editor = None,
        }
        Ok(())
    }

    fn begin_editing(&mut self) -> Result<(), String> {
        if self.has_secrets() {
            return Err("make the sealed choices first".into());
        }
        let (game, Snapshot { cells, turn, values, .. }) = (self.game(), self.state().snapshot());
        let mut snapshot = Snapshot { cells, turn, ..Snapshot::blank(game, Stage::Opener) };
        let lasting = game
            .script
            .registers
            .iter()
            .filter(|it| !matches!(it.facts.role, Role::Chosen | Role::Passes));
        lasting
            .flat_map(|register| register.facts.slots())
            .for_each(|slot| snapshot.values[slot] = values[slot]);
        self.arrive();
        self.editor = Some(Editor { snapshot, brush: None });
        Ok(())
    }

    pub(super) fn set_position(&mut self, text: &str) -> Result<(), String> {
        let start =
            self.state().with_position(text).map_err(|why| format!("bad position: {why}"))?;
        self.start_afresh(Transcript::new(start));
        (self.notice, self.players.is_paused) =
            (Some(Notice::News("The position is set up.".into())), true);
        Ok(())
    }

    /// Every type that each player can own, with how many are in hand.
    pub(super) fn palette(&self, values: &[u8]) -> Vec<Hand> {
        let game = self.game();
        let count = |of: Occupant| {
            let hand = game
                .script
                .registers
                .iter()
                .find(|register| register.facts.role == Role::Hand(of.piece));
            hand.map_or(0, |hand| values[hand.facts.slots()][usize::from(of.player)])
        };
        let hand = |player: u8| {
            let types =
                (0..).zip(game.pieces.iter()).filter(|(_, info)| info.can_belong_to(player));
            Hand {
                player,
                pieces: types
                    .map(|(piece, _)| Occupant { player, piece })
                    .map(|of| (of, count(of)))
                    .collect(),
            }
        };
        (0..game.player_count()).map(hand).collect()
    }

    /// Makes the next piece of the palette the brush, or the one before.
    pub fn turn_brush(&mut self, step: isize) {
        let pieces =
            self.hands().into_iter().rev().flat_map(|hand| hand.pieces).map(|(of, _)| Some(of));
        let brushes: Vec<Option<Occupant>> = [None].into_iter().chain(pieces).collect();
        if let Some(editor) = &mut self.editor {
            let index = brushes.iter().position(|&brush| brush == editor.brush).unwrap_or(0);
            editor.brush =
                brushes[(index as isize + step).rem_euclid(brushes.len() as isize).unsigned_abs()];
        }
    }

    /// Puts the brush's piece on `cell`, or takes it off if it is there already.
    pub(super) fn paint(&mut self, cell: Cell) {
        let board = self.game().board;
        if let Some(Editor { snapshot, brush }) =
            self.editor.as_mut().filter(|_| board.is_playable(cell))
        {
            let place = &mut snapshot.cells[board.index(cell)];
            *place = brush.filter(|_| place != brush);
        }
    }

    /// Takes a piece's symbol, a cell, or both, as in `Ke1`.
    pub(super) fn paint_typed(&mut self, text: &str) -> Result<(), String> {
        let (symbols, board) = (Symbols::new(self.game()), self.game().board);
        let cell = |text: &str| board.cells().find(|&cell| cell_label(&board, cell) == text.trim());
        let with_piece =
            symbols.iter().find_map(|(of, symbol)| match text.strip_prefix(symbol)? {
                "" => Some((Some(of), None)),
                rest => Some((Some(of), Some(cell(rest)?))),
            });
        let (brush, cell) =
            cell(text).map(|cell| (None, Some(cell))).or(with_piece).ok_or_else(|| {
                let example = symbols.iter().next().zip(board.cells().next());
                let example = example
                    .map(|((_, symbol), cell)| format!("{symbol} {}", cell_label(&board, cell)));
                format!(
                    "{} is no piece or cell; type one or both, as in `{}`",
                    quoted(text),
                    example.unwrap_or_default()
                )
            })?;
        self.editor.iter_mut().for_each(|editor| editor.brush = brush.or(editor.brush));
        cell.into_iter().for_each(|cell| self.paint(cell));
        Ok(())
    }
}
