//! Shows how a piece moves, by trying it on boards that are almost empty.

use std::collections::BTreeSet;

use super::{Controller, Mark};
use crate::any_game::AnyGame;
use piecewise_runtime::engine::{Engine, Occupant, Snapshot, Stage};
use piecewise_runtime::notation::{cell_label, find_name, list, quoted};
use piecewise_runtime::{Cell, Game, MoveDetails, PieceInfo};

pub(super) struct Diagram {
    pub of: Occupant,
    pub snapshot: Snapshot,
    pub marks: Vec<(Cell, Mark)>,
}

impl Controller {
    /// The piece whose diagram is showing.
    pub fn diagram(&self) -> Option<Occupant> {
        self.diagram.as_ref().map(|diagram| diagram.of)
    }

    /// Shows the piece with this name or on this cell. With neither, it shows the selected piece,
    /// or each type in turn.
    pub(super) fn show_piece(&mut self, name: &str) -> Result<(), String> {
        let (state, game) = (self.state(), self.game());
        let owned = |piece: u8| {
            let owners = [state.turn()].into_iter().chain(0..game.player_count());
            let info = game.pieces.get(usize::from(piece))?;
            owners
                .into_iter()
                .find(|&player| info.can_belong_to(player))
                .map(|player| Occupant { player, piece })
        };
        let of = if !name.is_empty() {
            let names = || game.pieces.iter().map(PieceInfo::name);
            let named = find_name(names(), name)
                .or_else(|| find_name(game.pieces.iter().map(PieceInfo::symbol), name));
            let cell = game.board.cells().find(|&cell| cell_label(&game.board, cell) == name);
            let found = cell.and_then(|cell| state.occupant(cell)).or_else(|| owned(named?));
            let unknown =
                || format!("{} is no piece; this game has {}", quoted(name), list(names(), "and"));
            Some(found.ok_or_else(unknown)?)
        } else if let Some(shown) = self.diagram() {
            owned(shown.piece + 1)
        } else {
            self.partial_move
                .stops()
                .first()
                .and_then(|&cell| state.occupant(cell))
                .or_else(|| owned(0))
        };
        self.diagram = of.and_then(|of| Diagram::new(state, of));
        Ok(())
    }
}

impl Diagram {
    fn new(state: &AnyGame, of: Occupant) -> Option<Self> {
        let board = state.describe().board;
        let away = |cell: &Cell| {
            (2 * cell.row).abs_diff(board.rows) + (2 * cell.column + 1).abs_diff(board.columns)
        };
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(away);
        let centre = *cells.first()?;
        let mut snapshot =
            Snapshot { turn: of.player, ..Snapshot::blank(state.describe(), Stage::Opener) };
        snapshot.cells[board.index(centre)] = Some(of);

        // The pieces that a position cannot do without stand aside, and then somewhere else.
        let mut found = Findings::default();
        let (top, bottom): (Vec<Cell>, Vec<Cell>) =
            cells[1..].iter().rev().partition(|&&cell| cell < centre);
        let apart: Vec<Cell> =
            top.iter().zip(&bottom).flat_map(|(&high, &low)| [high, low]).collect();
        for skipped in [0, 3, 6] {
            let spare = apart.get(skipped..).unwrap_or_default();
            let trial = Trial::new(state, &snapshot, centre, spare);
            trial.iter().for_each(|trial| trial.run(&mut found));
        }
        let hops =
            found.hops.difference(&found.targets).filter(|cell| !found.victims.contains(cell));
        let marks = (found.targets.iter().map(|&cell| (cell, Mark::Target)))
            .chain(found.victims.iter().map(|&cell| (cell, Mark::Victim)))
            .chain(hops.map(|&cell| (cell, Mark::Hop)));
        Some(Self { of, marks: marks.filter(|&(cell, _)| cell != centre).collect(), snapshot })
    }
}

#[derive(Default)]
struct Findings {
    targets: BTreeSet<Cell>,
    victims: BTreeSet<Cell>,
    hops: BTreeSet<Cell>,
}

/// A position in which to try the piece on `centre`.
struct Trial<'a> {
    state: &'a AnyGame,
    snapshot: Snapshot,
    centre: Cell,
    /// The piece to put in its way.
    dummy: Option<Occupant>,
}

impl<'a> Trial<'a> {
    /// Gives each player a royal or else their weakest piece, so that the game is not over. `None`
    /// if there are too few `spare` cells.
    fn new(state: &'a AnyGame, lone: &Snapshot, centre: Cell, spare: &[Cell]) -> Option<Self> {
        let game = state.describe();
        let (mut snapshot, mut spare, mut dummy) = (lone.clone(), spare.iter(), None);
        let is_royal = |of: &Occupant| game.piece_facts(of.piece).is_royal;
        for player in 0..game.player_count() {
            let types =
                (0..).zip(game.pieces.iter()).filter(|(_, info)| info.can_belong_to(player));
            let weakest = types.min_by_key(|(_, info)| (info.facts.is_royal, info.facts.strength));
            let weakest = weakest.map(|(piece, _)| Occupant { player, piece });
            let royal =
                game.setup.iter().map(|&(_, of)| of).find(|of| of.player == player && is_royal(of));
            let bystander = if player == lone.turn {
                royal.filter(|_| {
                    !lone.cells[game.board.index(centre)].is_some_and(|of| is_royal(&of))
                })
            } else {
                dummy = dummy.or(weakest.filter(|of| !is_royal(of)));
                royal.or(weakest)
            };
            if bystander.is_some() {
                snapshot.cells[game.board.index(*spare.next()?)] = bystander;
            }
        }
        Some(Self { state, snapshot, centre, dummy })
    }

    fn run(&self, found: &mut Findings) {
        let board = self.state.describe().board;
        let alone = self.moves(&[]);
        found.targets.extend(
            alone
                .iter()
                .filter(|chosen| chosen.removed.is_empty())
                .map(|chosen| chosen.destination),
        );
        let empty =
            || board.cells().filter(|&cell| self.snapshot.cells[board.index(cell)].is_none());
        let mut note = |dummies: &[Cell]| {
            for chosen in self.moves(dummies) {
                if let [victim] = chosen.removed[..]
                    && dummies.contains(&victim)
                {
                    found.victims.insert(victim);
                }
                if dummies.len() == 1
                    && !dummies.contains(&chosen.destination)
                    && chosen.removed.iter().all(|cell| dummies.contains(cell))
                {
                    found.hops.insert(chosen.destination);
                }
            }
        };
        empty().for_each(|cell| note(&[cell]));
        // A cannon needs a screen as well as a victim.
        for [down, right] in [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]]
        {
            let ray =
                std::iter::successors(Some(self.centre), |&cell| board.offset(cell, down, right));
            let ray: Vec<Cell> =
                ray.skip(1).take_while(|&cell| empty().any(|other| other == cell)).collect();
            ray.windows(2).for_each(&mut note);
        }
    }

    fn moves(&self, dummies: &[Cell]) -> Vec<MoveDetails> {
        let mut snapshot = self.snapshot.clone();
        for &cell in dummies {
            snapshot.cells[self.state.describe().board.index(cell)] = self.dummy;
        }
        let moves = self.state.restore(&snapshot).legal_moves().into_iter();
        moves.filter(|chosen| chosen.origin == Some(self.centre)).collect()
    }
}
