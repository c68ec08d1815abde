//! One path to what back ends and front ends need beyond the documented items.
//!
//! This module only re-exports. Inside the runtime, import from the module that defines an item.

pub use smallvec::{Array, SmallVec};

pub use crate::backend::{Batch, Engine, Searchable, Visitor};
pub use crate::board::{CellMask, Coordinates, Facing, Labels, MAX_SIDE, Playable};
pub use crate::description::{MAX_PLAYERS, cased};
pub use crate::facts::{CaptureRule, Castle, Fate, Reason};
pub use crate::game::meet_any_limit;
pub use crate::geometry::{HEX_STEPS, KING_STEPS};
pub use crate::isometry::Isometry;
pub use crate::limits::{MOST_CHAINS, mind_the_clock, note_chains};
#[cfg(feature = "std")]
pub use crate::limits::{until, within_patience};
pub use crate::mixer::{HashedMap, HashedSet, Mixer};
pub use crate::moves::MoveSummary;
pub use crate::occupant::Occupant;
pub use crate::playouts::{MAX_PLIES, Rng};
pub use crate::repetition::{
    board_key, by_repetition, goes_back, key as repetition_key, perpetual_checker,
};
pub use crate::routes::{Hop, Routes, Stop};
pub use crate::script::{
    LastMove, List, Mover, Named, Register, Role, Script, Stage, visiting_order,
};
pub use crate::shuffle::{Dealt, deal};
pub use crate::snapshot::{Snapshot, Trail};
pub use crate::turn::{Clock, after, before};
pub use crate::verdict::Verdict;
