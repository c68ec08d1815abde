//! A state of any game, so that front ends are compiled once and can change games.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::engine::{Engine, Hop, Occupant, Rng, SmallVec, Snapshot, Task, Verdict};
use crate::{Cell, Description, Game, MoveDetails, Playouts};

/// A state whose type is hidden. Counting and searching still run at its own speed.
#[derive(Clone)]
pub struct AnyGame(Arc<dyn Erased>);

impl AnyGame {
    /// Hides the type of `state`.
    pub fn new(state: impl Game) -> Self {
        Self(Arc::new(Typed(state)))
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
            fn apply(&self, action: &MoveDetails) -> Option<AnyGame>;
            fn think(&self, task: &mut Task) -> Option<MoveDetails>;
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
    fn hops(origin: Cell) -> Vec<Hop>;
    fn count_leaves(depth: u32) -> u64;
    fn play_out(games: u64, rng: Rng) -> Playouts;
    fn key() -> u64;
}

impl<E: Engine> Erased for Typed<E> {
    forward!();

    fn restore(&self, snapshot: &Snapshot) -> AnyGame {
        AnyGame::new(self.0.restore(snapshot))
    }

    fn moves(&self) -> Vec<MoveDetails> {
        self.0.legal_moves().iter().map(|chosen| self.0.details(chosen)).collect()
    }

    fn apply(&self, action: &MoveDetails) -> Option<AnyGame> {
        Some(AnyGame::new(self.0.apply(&self.0.action(action)?)))
    }

    fn think(&self, task: &mut Task) -> Option<MoveDetails> {
        self.0.think(task).map(|chosen| self.0.details(&chosen))
    }
}

impl Engine for AnyGame {
    type Seat = usize;
    type Kind = usize;
    type Action = MoveDetails;
    type Room = [MoveDetails; 0];

    forward!();

    fn seat(player: u8) -> usize {
        player.into()
    }

    fn kind(piece: u8) -> usize {
        piece.into()
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        self.0.restore(snapshot)
    }

    fn fill(&self, moves: &mut SmallVec<Self::Room>) {
        *moves = self.0.moves().into();
    }

    fn allows(&self, action: &MoveDetails) -> bool {
        self.0.moves().contains(action)
    }

    fn apply(&self, action: &MoveDetails) -> Self {
        self.0.apply(action).expect("the move is legal")
    }

    fn details(&self, action: &MoveDetails) -> MoveDetails {
        action.clone()
    }

    fn action(&self, details: &MoveDetails) -> Option<MoveDetails> {
        Some(details.clone())
    }

    fn think(&self, task: &mut Task) -> Option<MoveDetails> {
        self.0.think(task)
    }
}
