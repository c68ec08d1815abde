//! Finds the cells that show why a game has ended.
//!
//! An ending may be any condition, and states cannot be asked about its parts. So pieces are taken
//! off one by one, and those without which it no longer holds are the evidence.

use super::Controller;
use crate::any_game::AnyGame;
use piecewise_runtime::engine::{Engine, Occupant, Reason, before};
use piecewise_runtime::{Cell, Game, within_limits};

impl Controller {
    /// Empty where the latest move is all that there is to see.
    pub(super) fn find_evidence(&self) -> Vec<Cell> {
        let (Some(verdict), state, game) = (self.verdict, self.state(), self.game()) else {
            return Vec::new();
        };
        let cells_where = |fits: &dyn Fn(Occupant) -> bool| -> Vec<Cell> {
            state
                .snapshot()
                .pieces(&game.board)
                .filter(|&(_, of)| fits(of))
                .map(|(cell, _)| cell)
                .collect()
        };
        let stuck = |of: Occupant| of.player == state.turn();
        match verdict.reason {
            Reason::Checkmate => {
                let royals = cells_where(&|of| stuck(of) && game.piece_facts(of.piece).is_royal);
                let attackers = royals.iter().flat_map(|&cell| Game::attackers(state, cell));
                let enemies: Vec<Cell> =
                    attackers.filter(|&cell| !state.occupant(cell).is_some_and(stuck)).collect();
                [royals, enemies].concat()
            }
            Reason::NoMoves | Reason::Stalemate if !game.facts.has_score => {
                cells_where(&|of| stuck(of) && !game.piece_facts(of.piece).is_placed)
            }
            Reason::DeadMaterial => cells_where(&|_| true),
            Reason::Line(_) if game.facts.lines != [None; 3] => self.winning_lines(),
            Reason::When(index) if game.script.reasons[usize::from(index)].facts => {
                let kinds: Vec<_> = essential(state, verdict.reason)
                    .into_iter()
                    .map(|cell| state.occupant(cell))
                    .collect();
                cells_where(&|of| kinds.contains(&Some(of)))
            }
            Reason::Line(_) | Reason::When(_) => essential(state, verdict.reason),
            _ => Vec::new(),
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

/// Few pieces that are enough for the ending, and that it cannot do without.
fn essential(state: &AnyGame, reason: Reason) -> Vec<Cell> {
    let (board, mut snapshot, mut cells) = (state.describe().board, state.snapshot(), Vec::new());
    for (cell, of) in state.snapshot().pieces(&board) {
        snapshot.cells[board.index(cell)] = None;
        snapshot.unmoved.set(cell, false);
        snapshot.trails.clear();
        let found = within_limits(|| state.restore(&snapshot).verdict()).ok().flatten();
        if found.map(|verdict| verdict.reason) != Some(reason) {
            snapshot.cells[board.index(cell)] = Some(of);
            // A bystander, such as the other king, only stands between this ending and another.
            let is_bystander = found.is_some_and(|verdict| {
                !matches!(
                    verdict.reason,
                    Reason::NoMoves | Reason::Stalemate | Reason::DeadMaterial
                )
            });
            cells.extend((!is_bystander).then_some(cell));
        }
    }
    cells
}
