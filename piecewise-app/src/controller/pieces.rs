//! Tells a learner what stands on a cell, and shows how it moves.

use super::Controller;
use crate::diagram::{Diagram, specimen};
use crate::prose;
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::notation::{cell_label, find_name, in_words, list, quoted};
use piecewise_runtime::{Cell, PieceInfo};

impl Controller {
    /// The piece whose diagram is showing.
    pub fn diagram(&self) -> Option<Occupant> {
        self.diagram.as_ref().map(|diagram| diagram.of)
    }

    /// Shows the piece with this name or on this cell. With neither, it shows the selected piece,
    /// or each type in turn.
    pub(super) fn show_piece(&mut self, name: &str) -> Result<(), String> {
        let (state, game) = (self.state(), self.game());
        let of = if !name.is_empty() {
            let names = || game.pieces.iter().map(PieceInfo::name);
            let named = find_name(names(), name)
                .or_else(|| find_name(names(), &name.replace(' ', "")))
                .or_else(|| find_name(game.pieces.iter().map(PieceInfo::symbol), name));
            let cell = game.board.cells().find(|&cell| cell_label(&game.board, cell) == name);
            let found =
                cell.and_then(|cell| state.occupant(cell)).or_else(|| specimen(state, named?));
            let unknown =
                || format!("{} is no piece; this game has {}", quoted(name), list(names(), "and"));
            Some(found.ok_or_else(unknown)?)
        } else if let Some(shown) = self.diagram() {
            specimen(state, shown.piece + 1)
        } else {
            let held = self.partial_move.stops().first().and_then(|&cell| state.occupant(cell));
            held.or(self.dropping()).or_else(|| specimen(state, 0))
        };
        self.diagram = of.and_then(|of| Diagram::new(state, of));
        Ok(())
    }

    /// As in `White's Pawn`.
    pub fn name_of(&self, of: Occupant) -> String {
        let (game, name) = (self.game(), in_words(self.game().piece_name(of.piece)));
        if game.piece_facts(of.piece).is_neutral {
            name
        } else {
            format!("{} {name}", prose::possessive(game.player_name(of.player)))
        }
    }

    /// A cell's name, its piece and its regions, for a pointer that rests there.
    pub fn caption(&self, cell: Cell) -> String {
        let game = self.game();
        if !game.board.is_playable(cell) {
            return String::new();
        }
        let piece = self.shown_snapshot().cells[game.board.index(cell)].map(|of| self.name_of(of));
        let regions = game.scenery.regions.iter().filter(|region| region.facts.cells.has(cell));
        let regions = regions.map(|region| {
            let whose =
                region.facts.player.map(|player| format!(" for {}", game.player_name(player)));
            in_words(&region.name) + &whose.unwrap_or_default()
        });
        [cell_label(&game.board, cell)]
            .into_iter()
            .chain(piece)
            .chain(regions)
            .collect::<Vec<_>>()
            .join(", ")
    }
}
