//! The reference interpreter: an array of cells and no tricks.
//!
//! It is the oracle that both back ends are tested against, so it shares nothing with the plan.

mod aftermath;
mod apply;
mod chains;
mod check;
mod endings;
mod leg;
mod links;
mod logic;
mod moves;
mod powers;
mod search;
mod turn;
mod walk;

use std::sync::Arc;
use std::{fmt, slice};

use piecewise_runtime::engine::{
    Engine, Hop, MAX_PLIES, Mixer, Occupant, Rng, Searchable, SmallVec, Snapshot, Verdict,
};
use piecewise_runtime::{Cell, Description, Game, MoveDetails, Playouts};

use crate::rules::Rules;

/// A state of a game whose rules were read at run time.
///
/// Its players and pieces are indices into its [`Description`].
#[derive(Clone, PartialEq, Eq)]
pub struct Interpreted {
    game: Arc<(Rules, Description)>,
    now: Snapshot,
}

impl Interpreted {
    /// The game at its first decision.
    pub(crate) fn new(rules: Rules) -> Self {
        let (now, description) = (rules.start.clone(), rules.describe());
        let setup = Self { game: Arc::new((rules, description)), now };
        setup.proceeded().without_dead_rights()
    }

    fn rules(&self) -> &Rules {
        &self.game.0
    }

    fn at(&self, cell: Cell) -> Option<Occupant> {
        self.now.cells[self.rules().board.index(cell)]
    }

    fn legal(&self) -> Vec<MoveDetails> {
        if self.is_decided() { Vec::new() } else { self.moves() }
    }
}

impl fmt::Debug for Interpreted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(&self.rules().name).field(&self.position()).finish()
    }
}

impl Engine for Interpreted {
    type RawPlayer = usize;
    type RawPiece = usize;
    type RawMove = MoveDetails;
    type Room = [MoveDetails; 0];

    fn raw_player(player: u8) -> usize {
        player.into()
    }

    fn raw_piece(piece: u8) -> usize {
        piece.into()
    }

    fn describe(&self) -> &Description {
        &self.game.1
    }

    fn turn(&self) -> u8 {
        (self.now.turn + self.stage().seat()) % self.rules().player_count()
    }

    fn step(&self) -> u8 {
        self.now.step
    }

    fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    fn occupant(&self, cell: Cell) -> Option<Occupant> {
        self.at(cell)
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        Self { game: self.game.clone(), now: snapshot.clone() }.proceeded().settled()
    }

    fn fill(&self, moves: &mut SmallVec<Self::Room>) {
        moves.extend(self.legal());
    }

    fn allows(&self, action: &MoveDetails) -> bool {
        self.legal().contains(action)
    }

    fn apply(&self, action: &MoveDetails) -> Self {
        self.after(action).settled()
    }

    fn is_check(&self) -> bool {
        self.stage().moves_a_piece() && self.is_in_check()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.judge(&|| self.has_no_move())
    }

    fn half_points(&self, player: u8) -> i32 {
        let context = logic::Context { own: player, ..self.context() };
        self.rules().score.as_ref().map_or(0, |score| context.number(score) as i32)
    }

    fn details(&self, action: &MoveDetails) -> MoveDetails {
        action.clone()
    }

    fn raw_move(&self, details: &MoveDetails) -> Option<MoveDetails> {
        Some(details.clone())
    }

    fn hops(&self, origin: Cell) -> Vec<Hop> {
        walk::hops(self, origin)
    }

    fn move_count(&self) -> u64 {
        self.legal().len() as u64
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        let moves = self.legal();
        match depth {
            1 => moves.len() as u64,
            _ => moves.iter().map(|chosen| self.after(chosen).count_leaves(depth - 1)).sum(),
        }
    }

    fn play_out(&self, games: u64, mut rng: Rng) -> Playouts {
        let mut tally = Playouts::default();
        for _ in 0..games {
            let mut record = |_, plies, _: &Self, outcome| tally.record(plies, outcome);
            Self::random_games(
                slice::from_ref(self),
                (&mut rng, MAX_PLIES),
                &mut || false,
                &mut record,
            );
        }
        tally
    }

    fn key(&self) -> u64 {
        let Snapshot {
            cells,
            turn,
            unmoved,
            trails,
            step,
            values,
            lent,
            last_move,
            marks,
            clock: _,
        } = &self.now;
        Mixer::of(&(cells, turn, unmoved, trails, step, values, lent, last_move, marks))
    }
}
