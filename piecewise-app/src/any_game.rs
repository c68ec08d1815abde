//! A state of any game, so that front ends are compiled once and can change games.

use std::sync::Arc;

use piecewise_computer::learning::{self, Sample};
use piecewise_computer::{Brief, Computer, Memory, Task, Weights};
use piecewise_runtime::engine::{
    Engine, Hop, Occupant, Rng, Searchable, SmallVec, Snapshot, Verdict,
};
use piecewise_runtime::native::Wide;
use piecewise_runtime::{Cell, Description, Game, Match, MoveDetails, Playouts};

/// A state whose type is hidden. Counting, playouts and [`AnyGame::choose`] still run at its own
/// speed.
#[derive(Clone)]
pub struct AnyGame(Arc<dyn Erased>);

impl AnyGame {
    /// Hides the type of `state`.
    pub fn new(state: impl Game) -> Self {
        Self(Arc::new(Typed(state)))
    }

    /// The move that [`Computer::choose`] gives. That would go through the pointer and allocate at
    /// every position, whereas this runs the whole search on the hidden type.
    pub fn choose(computer: &Computer, game: &Match<Self>) -> Option<MoveDetails> {
        Self::choose_until(computer, game, || false, Brief::default())
    }

    /// The same for [`Computer::choose_until`].
    pub fn choose_until(
        computer: &Computer,
        game: &Match<Self>,
        is_cancelled: impl FnMut() -> bool,
        brief: Brief,
    ) -> Option<MoveDetails> {
        computer.choose_by(game, is_cancelled, brief, |state, task| state.0.think(task))
    }

    /// Runs [`Computer::prepare`] on the hidden type.
    pub fn prepare(&self, computer: &Computer, memory: &mut Memory) {
        self.0.prepare(computer, memory);
    }

    /// Runs [`learning::play`] on the hidden type.
    pub fn practise(
        &self,
        weights: &Weights,
        seed: u64,
        memory: &mut Memory,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Vec<Sample>> {
        self.0.practise(weights, seed, memory, is_cancelled)
    }
}

struct Typed<E>(E);

/// Declares the methods of [`Engine`] that need no change, for both sides of the pointer.
macro_rules! erase {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        trait Erased: Send + Sync {
            $(fn $name(&self, $($argument: $kind),*) -> $result;)*
            fn restore(&self, snapshot: &Snapshot) -> AnyGame;
            fn moves(&self) -> Vec<MoveDetails>;
            fn apply(&self, chosen: &MoveDetails) -> Option<AnyGame>;
            fn value(&self, slot: usize) -> u8;
            fn skipped(&self) -> AnyGame;
            fn attackers(&self, cell: Cell) -> Vec<Cell>;
            fn think(&self, task: &mut Task) -> Option<MoveDetails>;
            fn prepare(&self, computer: &Computer, memory: &mut Memory);
            fn practise(&self, weights: &Weights, seed: u64, memory: &mut Memory, is_cancelled: &dyn Fn() -> bool) -> Option<Vec<Sample>>;
        }

        macro_rules! forward {
            () => {$(
                fn $name(&self, $($argument: $kind),*) -> $result {
                    self.0.$name($($argument),*)
                }
            )*};
        }
    };
}

erase! {
    fn describe() -> &Description;
    fn turn() -> u8;
    fn step() -> u8;
    fn snapshot() -> Snapshot;
    fn occupant(cell: Cell) -> Option<Occupant>;
    fn is_check() -> bool;
    fn verdict() -> Option<Verdict>;
    fn half_points(player: u8) -> i32;
    fn hops(origin: Cell) -> Vec<Hop>;
    fn move_count() -> u64;
    fn count_leaves(depth: u32) -> u64;
    fn play_out(games: u64, rng: Rng) -> Playouts;
    fn key() -> u64;
}

impl<E: Searchable> Erased for Typed<E> {
    forward!();

    fn restore(&self, snapshot: &Snapshot) -> AnyGame {
        AnyGame::new(self.0.restore(snapshot))
    }

    fn moves(&self) -> Vec<MoveDetails> {
        self.0.legal_moves().iter().map(|chosen| self.0.details(chosen)).collect()
    }

    fn apply(&self, chosen: &MoveDetails) -> Option<AnyGame> {
        Some(AnyGame::new(self.0.apply(&self.0.raw_move(chosen)?)))
    }

    fn value(&self, slot: usize) -> u8 {
        self.0.value(slot)
    }

    fn skipped(&self) -> AnyGame {
        AnyGame::new(self.0.skipped())
    }

    fn attackers(&self, cell: Cell) -> Vec<Cell> {
        self.0.attackers(cell).into_iter().collect()
    }

    fn think(&self, task: &mut Task) -> Option<MoveDetails> {
        task.choose(&self.0).map(|chosen| self.0.details(&chosen))
    }

    fn prepare(&self, computer: &Computer, memory: &mut Memory) {
        computer.prepare(&self.0, memory);
    }

    fn practise(
        &self,
        weights: &Weights,
        seed: u64,
        memory: &mut Memory,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Vec<Sample>> {
        learning::play(&self.0, weights, seed, memory, is_cancelled)
    }
}

impl Engine for AnyGame {
    type RawPlayer = usize;
    type RawPiece = usize;
    type RawMove = MoveDetails;
    type Room = [MoveDetails; 0];

    forward!();

    fn raw_player(player: u8) -> usize {
        player.into()
    }

    fn raw_piece(piece: u8) -> usize {
        piece.into()
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        self.0.restore(snapshot)
    }

    fn fill(&self, moves: &mut SmallVec<Self::Room>) {
        *moves = self.0.moves().into();
    }

    fn allows(&self, chosen: &MoveDetails) -> bool {
        self.0.moves().contains(chosen)
    }

    fn apply(&self, chosen: &MoveDetails) -> Self {
        self.0.apply(chosen).expect("the move is legal")
    }

    fn details(&self, chosen: &MoveDetails) -> MoveDetails {
        chosen.clone()
    }

    fn raw_move(&self, details: &MoveDetails) -> Option<MoveDetails> {
        Some(details.clone())
    }
}

/// Every [`Game`] has these. They are plain and slow here, and [`AnyGame::choose`] uses none of them.
impl Searchable for AnyGame {
    type RawCells = Wide<11>;

    fn skipped(&self) -> Self {
        self.0.skipped()
    }

    fn bits_attacking(&self, bit: u32) -> Wide<11> {
        self.bits_of(self.0.attackers(self.cell_of(bit)))
    }

    fn advance(&self, chosen: &MoveDetails) -> Self {
        self.apply(chosen)
    }

    fn survey(&self, moves: &mut SmallVec<Self::Room>) -> Option<Verdict> {
        self.fill(moves);
        self.verdict()
    }

    fn value(&self, slot: usize) -> u8 {
        self.0.value(slot)
    }
}
