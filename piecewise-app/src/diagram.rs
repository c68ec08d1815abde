//! Shows how a piece moves, by trying it on boards that are almost empty.

use std::collections::BTreeSet;

use crate::any_game::AnyGame;
use crate::scene::{Mark, Scene};
use piecewise_runtime::engine::{Engine, Occupant, Snapshot, Stage};
use piecewise_runtime::rulebook::{Limit, Topic};
use piecewise_runtime::{Cell, Game, MoveDetails};

pub struct Diagram {
    pub of: Occupant,
    pub snapshot: Snapshot,
    pub marks: Vec<(Cell, Mark)>,
}

/// A piece of this type that is the mover's, or else that of the first player who can own one.
pub fn specimen(state: &AnyGame, piece: u8) -> Option<Occupant> {
    let game = state.describe();
    let (info, mut owners) = (
        game.pieces.get(usize::from(piece))?,
        [state.turn()].into_iter().chain(0..game.player_count()),
    );
    owners.find(|&player| info.can_belong_to(player)).map(|player| Occupant { player, piece })
}

impl Diagram {
    /// Takes the place of the position in `scene`.
    pub fn shown_on(&self, scene: Scene) -> Scene {
        Scene { snapshot: self.snapshot.clone(), marks: self.marks.clone(), ..scene }
    }

    /// From the middle of the board, or from its home if it keeps to cells that are elsewhere.
    pub fn new(state: &AnyGame, of: Occupant) -> Option<Self> {
        let central = Self::about(state, of, None)?;
        let home = state.describe().setup.iter().find(|&&(_, other)| other == of);
        let home = home.filter(|_| central.marks.is_empty());
        let at_home = home.and_then(|&(cell, _)| Self::about(state, of, Some(cell)));
        at_home.filter(|diagram| !diagram.marks.is_empty()).or(Some(central))
    }

    fn about(state: &AnyGame, of: Occupant, home: Option<Cell>) -> Option<Self> {
        let board = state.describe().board;
        let away = |cell: &Cell| {
            (2 * cell.row).abs_diff(board.rows) + (2 * cell.column + 1).abs_diff(board.columns)
        };
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(|cell| (Some(*cell) != home, away(cell)));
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
        for (skipped, is_armed) in [(0, false), (3, false), (6, false), (3, true), (6, true)] {
            let spare = apart.get(skipped..).unwrap_or_default();
            let mut trial = Trial::new(state, &snapshot, centre, spare);
            // A game with so few pieces may be over already.
            if is_armed {
                trial = trial.filter(Trial::is_over).and_then(|it| it.armed(spare));
            }
            trial.iter().for_each(|trial| trial.run(&mut found));
        }
        let hops = found.hops.difference(&found.targets);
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
            let types = types.filter(|(_, info)| !info.facts.is_neutral);
            let is_immune = |piece| {
                game.rulebook
                    .iter()
                    .any(|it| it.topic == Topic::Restriction(Limit::Immunity(piece)))
            };
            let weakest = types.min_by_key(|&(piece, info)| {
                (info.facts.is_royal, is_immune(piece), info.facts.strength)
            });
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

    fn is_over(&self) -> bool {
        self.state.restore(&self.snapshot).verdict().is_some()
    }

    /// The same with more of the setup's pieces, until the game goes on: first one of each kind, from
    /// the mover's strongest, and then the rest.
    fn armed(mut self, spare: &[Cell]) -> Option<Self> {
        let (game, mover) = (self.state.describe(), self.snapshot.turn);
        let mut pieces: Vec<Occupant> = game
            .setup
            .iter()
            .map(|&(_, of)| of)
            .filter(|of| !game.piece_facts(of.piece).is_royal)
            .collect();
        pieces.sort_by_key(|of| {
            (
                of.player != mover,
                u16::MAX - game.piece_facts(of.piece).strength,
                of.piece,
                of.player,
            )
        });
        let mut kinds = pieces.clone();
        kinds.dedup();
        let mut places = spare.iter().map(|&cell| game.board.index(cell));
        for of in kinds.into_iter().chain(pieces) {
            let place = places.find(|&place| self.snapshot.cells[place].is_none())?;
            self.snapshot.cells[place] = Some(of);
            if !self.is_over() {
                return Some(self);
            }
        }
        None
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
// What an effect removes may depend on the bystanders.
&& (victim == chosen.destination || !self.state.describe().piece_facts(chosen.piece).has_effects)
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
