//! Resolves `shuffle`, which rearranges the first player's nearest rank, and mirrors it for the second.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Dealt, Occupant, deal};

use super::resolver::Resolver;
use crate::diagnostic::Code;
use crate::rules::Rules;
use crate::syntax::tree::Game;

/// The first player's pieces on the bottom row.
fn rank(rules: &Rules) -> impl Iterator<Item = (Cell, u8)> {
    let pieces = rules.start.pieces(&rules.board);
    let nearest = pieces.filter(|(cell, of)| cell.row + 1 == rules.board.rows && of.player == 0);
    nearest.map(|(cell, of)| (cell, of.piece))
}

/// The pieces that may start on `cell`, in any arrangement.
pub fn starters(game: &Game, rules: &Rules, cell: Cell) -> impl Iterator<Item = Occupant> + use<> {
    let is_shuffled = game.shuffle.is_some()
        && [0, rules.board.rows - 1].contains(&cell.row)
        && rank(rules).any(|(other, _)| other.column == cell.column);
    let mut starters: Vec<Occupant> = rules.at_start(cell).into_iter().collect();
    if let Some(&of) = starters.first().filter(|_| is_shuffled) {
        starters = rank(rules).map(|(_, piece)| Occupant { piece, ..of }).collect();
        starters.sort_by_key(|of| of.piece);
        starters.dedup();
    }
    starters.into_iter()
}

impl Resolver<'_> {
    pub(super) fn shuffle(&mut self, rules: &Rules) -> Vec<Dealt> {
        let Some(line) = &self.game.shuffle else { return Vec::new() };
        self.path = "setup.shuffle".into();
        let (cells, mut dealt) =
            (rank(rules).map(|(cell, _)| cell).collect::<CellMask>(), Vec::new());
        for (group, written) in (0..=u8::MAX).zip(&line.value) {
            let allowed = written.cells.as_ref().map_or(cells, |set| self.fixed_cells(set)[0]);
            let cells = cells.with(allowed, |rank, allowed| rank & allowed);
            for name in &written.pieces {
                let Some(piece) = self.known_piece(name) else { return Vec::new() };
                dealt.push(Dealt { piece, group, cells });
            }
        }
        let mut types: [Vec<u8>; 2] = [
            rank(rules).map(|(_, piece)| piece).collect(),
            dealt.iter().map(|it| it.piece).collect(),
        ];
        types.iter_mut().for_each(|types| types.sort_unstable());
        let is_mirrored = |(cell, piece): (Cell, u8)| {
            rules.at_start(Cell { row: 0, ..cell }) == Some(Occupant { player: 1, piece })
        };
        // A group that has only some cells could lose more or fewer of them to one that is dealt earlier.
        let is_even = |later: &Dealt| {
            let mut earlier = dealt.iter().filter(|it| it.group < later.group);
            earlier.all(|it| {
                [it.cells, CellMask::default()].contains(&it.cells.with(later.cells, |a, b| a & b))
            })
        };
        let (message, help) = if !self.game.armies.is_empty() {
            ("a game with armies cannot be shuffled", "remove one or the other")
        } else if self.game.position.is_none() || !rank(rules).all(is_mirrored) {
            (
                "`shuffle` needs a `position` whose top row mirrors its bottom row",
                "put the first player at the bottom, and the second opposite",
            )
        } else if types[0] != types[1] {
            (
                "this does not name just the pieces of the bottom row",
                "name each as often as the row has it",
            )
        } else if !dealt.iter().all(is_even) {
            (
                "an earlier group may or may not take one of a later group's cells",
                "put the groups with `on` first",
            )
        } else if deal(&dealt, 0).1 == 0 {
            ("a group has fewer free cells than pieces", "give it more cells")
        } else {
            return dealt;
        };
        self.fault(Code::InvalidSetupPosition, line.span, message, help);
        Vec::new()
    }
}
