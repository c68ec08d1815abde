//! Works out what to mark on the board: the latest move, checks, and where a piece can go.

use super::Controller;
use crate::any_game::AnyGame;
use crate::scene::{Mark, Scene};
use crate::view::View;
use piecewise_runtime::engine::{CaptureRule, CellMask, Engine, Snapshot, Stage};
use piecewise_runtime::{Cell, Game};

impl Controller {
    pub fn view(&self) -> View {
        View::of(self.game(), self.is_flipped)
    }

    /// The position, or the one that is being set up.
    pub(super) fn shown_snapshot(&self) -> Snapshot {
        self.editor
            .as_ref()
            .map_or_else(|| self.state().snapshot(), |editor| editor.snapshot.clone())
    }

    pub fn scene(&self) -> Scene {
        let (state, game) = (self.state(), self.game());
        let mut scene =
            Scene { view: self.view(), snapshot: self.shown_snapshot(), ..Scene::of(state) };
        if let Some(diagram) = &self.diagram {
            return diagram.shown_on(scene);
        } else if self.is_editing() {
            return scene;
        }
        self.show_latest(&mut scene);
        if let Some(lit) = game.scenery.lit.map(|mark| scene.snapshot.marks[usize::from(mark)]) {
            scene.mark(game.board.cells().filter(|&cell| !lit.has(cell)), Mark::Dim);
        }
        if state.is_check() {
            let pieces = scene.snapshot.pieces(&game.board);
            let royals = pieces
                .filter(|(_, of)| of.player == state.turn() && game.piece_facts(of.piece).is_royal);
            scene.mark(royals.map(|(cell, _)| cell).collect::<Vec<_>>(), Mark::Check);
        }
        if self.evidence.is_empty() && self.verdict.is_some() {
            let landing = self.last_move().and_then(|(_, chosen)| chosen.destination());
            let gone: Vec<Cell> =
                game.board.cells().filter(|&cell| scene.has(cell, Mark::Gone)).collect();
            scene.mark(landing.into_iter().chain(gone), Mark::Ending);
        }
        scene.mark(self.evidence.iter().copied(), Mark::Ending);
        let advice = self.hint.as_ref().or(self.findings.as_ref().map(|findings| &findings.best));
        scene.hint = advice.map(|chosen| state.routes(chosen).swap_remove(0)).unwrap_or_default();
        if self.held().is_some() || self.is_asking() {
            self.show_held(&mut scene);
        } else if !self.is_computers_turn() {
            self.show_choices(&mut scene);
        }
        scene
    }

    /// Marks the latest turn that touched the board, with all that it changed.
    fn show_latest(&self, scene: &mut Scene) {
        let (now, board) = (self.state(), &self.game().board);
        let differs =
            |before: &AnyGame, cell: Cell| match (before.occupant(cell), now.occupant(cell)) {
                // A piece that is nobody's changes hands with each turn.
                (Some(old), Some(new)) if old.piece == new.piece => {
                    old != new && !self.game().piece_facts(new.piece).is_neutral
                }
                (old, new) => old != new,
            };
        let mut moves = (0..).map_while(|before| self.earlier_move(before)).peekable();
        let (mut cells, mut first) = (Vec::new(), now);
        while let Some((before, chosen)) = moves.next_if(|(_, chosen)| chosen.answer.is_some()) {
            cells.extend(chosen.destination());
            // Once pieces have been carried off, the cells of the move before would mislead.
            let arrivals: Vec<Cell> = board
                .cells()
                .filter(|&cell| now.occupant(cell).is_some() && differs(before, cell))
                .collect();
            if !arrivals.is_empty() {
                return scene.mark(arrivals, Mark::Last);
            }
            first = before;
        }
        let owner = moves.peek().map(|(before, _)| before.owner());
        for (before, chosen) in moves.take_while(|(before, _)| Some(before.owner()) == owner) {
            let route = before.routes(chosen).swap_remove(0);
            cells.extend(&route);
            scene
                .trails
                .extend([route].into_iter().chain(chosen.partner.map(|(from, to)| vec![from, to])));
            first = before;
            if before.stage() == Stage::Opener {
                break;
            }
        }
        let left: Vec<Cell> =
            scene.trails.iter().filter(|route| route.len() > 1).map(|route| route[0]).collect();
        let arrived: Vec<Cell> =
            scene.trails.iter().filter_map(|route| route.last().copied()).collect();
        for cell in board.cells().filter(|&cell| differs(first, cell) || arrived.contains(&cell)) {
            match now.occupant(cell) {
                None if !left.contains(&cell) => scene.mark([cell], Mark::Gone),
                Some(_) if !arrived.contains(&cell) => scene.mark([cell], Mark::Changed),
                _ => {}
            }
        }
        scene.trails.retain(|route| route.iter().any(|&cell| cell != route[0]));
        scene.mark(cells, Mark::Last);
    }

    /// Marks what a person could not take for granted.
    fn show_choices(&self, scene: &mut Scene) {
        let (game, state) = (self.game(), self.state());
        if let Some(of) = self.dropping() {
            return scene.mark(self.drops(of.piece).map(|it| it.destination), Mark::Target);
        }
        let removes = state.stage() == Stage::Pick(true);
        scene.mark(self.picks(), if removes { Mark::Victim } else { Mark::Target });
        scene.mark(self.lone_neutral(), Mark::Duty);
        let placements = self.legal.iter().filter(|chosen| chosen.is_placement());
        let placements = placements.filter(|chosen| !self.waits_in_hand(chosen.piece));
        let open: CellMask = placements.map(|chosen| chosen.destination).collect();
        let empty = game.board.cells().filter(|&cell| state.occupant(cell).is_none());
        let barred: Vec<Cell> = empty.filter(|&cell| !open.has(cell)).collect();
        // A few exceptions are easier to see than a dot on every other cell.
        if game.board.block.is_none()
            && !game.board.gravity
            && 4 * barred.len() < open.cells().count()
        {
            scene.mark(barred, Mark::Barred);
        } else if !barred.is_empty() {
            scene.mark(open.cells(), Mark::Target);
        }
        if game.facts.capture != CaptureRule::Optional {
            let captures = self.legal.iter().filter(|chosen| !chosen.removed.is_empty());
            scene.mark(captures.filter_map(|chosen| chosen.origin), Mark::Duty);
        }
    }

    fn show_held(&self, scene: &mut Scene) {
        let (stops, board) = (self.partial_move.stops(), self.game().board);
        scene.mark(stops.iter().copied(), Mark::Selected);
        let drops = self.partial_move.question.iter().filter(|chosen| chosen.is_placement());
        scene.mark(drops.map(|chosen| chosen.destination), Mark::Selected);
        scene.mark(self.other_targets(), Mark::Target);
        scene.mark(
            self.partial_move.question.iter().flat_map(|chosen| chosen.removed.iter().copied()),
            Mark::Victim,
        );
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
}
