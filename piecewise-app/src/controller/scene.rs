//! The board as it is to be drawn.

use super::Controller;
use piecewise_runtime::engine::{CaptureRule, Engine, Playable, Reason, Snapshot, Stage, before};
use piecewise_runtime::{Board, Cell, Description, Game};

pub struct Scene {
    pub view: View,
    /// With any chain that is begun shown as far as it has got.
    pub snapshot: Snapshot,
    pub(super) marks: Vec<(Cell, Mark)>,
    /// The route of the suggested move.
    pub hint: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Part of the latest move.
    Last,
    /// A royal in check.
    Check,
    Selected,
    /// Where a piece can go.
    Target,
    /// Where it can capture.
    Victim,
    /// Where it can go only by way of another piece.
    Hop,
    /// A piece that must capture.
    Duty,
    /// Part of the line that ended the game.
    Line,
}

/// The kind of board that suits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Chequered,
    /// Cells of one colour, for pieces that are only placed.
    Ruled,
    /// A frame that pieces drop into.
    Upright,
}

/// A board, and the side that it is seen from.
#[derive(Clone, Copy)]
pub struct View {
    pub board: Board,
    pub surface: Surface,
    pub is_flipped: bool,
}

impl View {
    fn of(game: &Description) -> Self {
        let are_placed = game.pieces.iter().all(|piece| piece.facts.is_placed);
        let surface = match game.board {
            Board { gravity: true, .. } => Surface::Upright,
            Board { playable: Playable::All, .. } if are_placed => Surface::Ruled,
            _ => Surface::Chequered,
        };
        Self { board: game.board, surface, is_flipped: false }
    }

    /// Where a cell is drawn, and equally which cell is drawn at a place. Gravity stays down.
    pub fn turn(&self, cell: Cell) -> Cell {
        let Board { rows, columns, gravity, .. } = self.board;
        let row = if self.is_flipped && !gravity { rows - 1 - cell.row } else { cell.row };
        Cell::new(row, if self.is_flipped { columns - 1 - cell.column } else { cell.column })
    }
}

impl Scene {
    /// A position with nothing marked.
    pub fn of(state: &impl Engine) -> Self {
        let view = View::of(state.describe());
        Self { view, snapshot: state.snapshot(), marks: Vec::new(), hint: Vec::new() }
    }

    pub fn has(&self, cell: Cell, mark: Mark) -> bool {
        self.marks.contains(&(cell, mark))
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        self.marks.extend(cells.into_iter().map(|cell| (cell, mark)));
    }
}

impl Controller {
    pub fn view(&self) -> View {
        View { is_flipped: self.is_flipped, ..View::of(self.game()) }
    }

    pub fn scene(&self) -> Scene {
        let (state, game) = (self.state(), self.game());
        let mut scene = Scene { view: self.view(), ..Scene::of(state) };
        if let Some(diagram) = &self.diagram {
            return Scene {
                snapshot: diagram.snapshot.clone(),
                marks: diagram.marks.clone(),
                ..scene
            };
        }
        // The latest turn that touched the board.
        let moves = (0..).map_while(|before| self.earlier_move(before));
        let mut moves = moves.skip_while(|(_, chosen)| chosen.answer.is_some()).peekable();
        let owner = moves.peek().map(|(before, _)| before.owner());
        for (before, chosen) in moves.take_while(|(before, _)| Some(before.owner()) == owner) {
            scene.mark(before.routes(chosen).swap_remove(0), Mark::Last);
            if before.stage() == Stage::Opener {
                break;
            }
        }
        if state.is_check() {
            let pieces = scene.snapshot.pieces(&game.board);
            let royals = pieces
                .filter(|(_, of)| of.player == state.turn() && game.piece_facts(of.piece).is_royal);
            scene.mark(royals.map(|(cell, _)| cell).collect::<Vec<_>>(), Mark::Check);
        }
        if self.verdict.is_some_and(|verdict| matches!(verdict.reason, Reason::Line(_))) {
            scene.mark(self.winning_lines(), Mark::Line);
        }
        scene.hint = self
            .hint
            .as_ref()
            .map(|chosen| state.routes(chosen).swap_remove(0))
            .unwrap_or_default();
        if self.held().is_some() || self.is_asking() {
            self.show_hand(&mut scene);
        } else if !self.is_computers_turn() {
            self.show_choices(&mut scene);
        }
        scene
    }

    /// Marks what a person could not take for granted.
    fn show_choices(&self, scene: &mut Scene) {
        let game = self.game();
        let placements = self.legal.iter().filter(|chosen| chosen.is_placement());
        let placements: Vec<Cell> = placements.map(|chosen| chosen.destination).collect();
        let mut empty = game.board.cells().filter(|&cell| self.state().occupant(cell).is_none());
        if empty.any(|cell| !placements.contains(&cell)) {
            scene.mark(placements, Mark::Target);
        }
        if game.facts.capture != CaptureRule::Optional {
            let captures = self.legal.iter().filter(|chosen| !chosen.removed.is_empty());
            scene.mark(captures.filter_map(|chosen| chosen.origin), Mark::Duty);
        }
    }

    fn show_hand(&self, scene: &mut Scene) {
        let (stops, board) = (self.partial_move.stops(), self.game().board);
        scene.mark(stops.iter().copied(), Mark::Selected);
        for (cell, chosen) in self.partial_move.onward() {
            if Some(cell) == self.held() {
                scene.mark(chosen.removed.iter().copied(), Mark::Victim);
            } else {
                scene.mark(
                    [cell],
                    if chosen.removed.contains(&cell) { Mark::Victim } else { Mark::Target },
                );
            }
        }
        let [origin, landings @ ..] = self.begun() else { return };
        let hops = self.state().hops(*origin);
        let mut stop = hops
            .iter()
            .map(|hop| &hop.from)
            .find(|stop| stop.cell == *origin && stop.removed.is_empty());
        for &cell in landings {
            let hop = hops.iter().find(|hop| Some(&hop.from) == stop && hop.to.cell == cell);
            stop = hop.map(|hop| &hop.to);
        }
        let cells = &mut scene.snapshot.cells;
        if let Some(stop) = stop
            && let Some(mut mover) = cells[board.index(*origin)].take()
        {
            stop.removed.iter().for_each(|&victim| cells[board.index(victim)] = None);
            mover.piece = stop.piece;
            cells[board.index(stop.cell)] = Some(mover);
        }
    }

    /// The cells of every line that is long enough, of the player who has just moved.
    fn winning_lines(&self) -> Vec<Cell> {
        let (state, game) = (self.state(), self.game());
        let owner = before(state.turn(), game.player_count());
        let is_own = |cell: &Cell| state.occupant(*cell).is_some_and(|of| of.player == owner);
        let [row, column, diagonal] = game.facts.lines;
        let mut cells = Vec::new();
        for (down, right, length) in
            [(0, 1, row), (1, 0, column), (1, 1, diagonal), (1, -1, diagonal)]
        {
            let Some(length) = length.map(usize::from) else { continue };
            for first in game.board.cells() {
                let onward = std::iter::successors(Some(first), |&cell| {
                    game.board.offset(cell, down, right)
                });
                let run: Vec<Cell> = onward.take_while(is_own).take(length).collect();
                cells.extend(run.iter().filter(|_| run.len() == length));
            }
        }
        cells
    }
}
