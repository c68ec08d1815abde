//! Patterns as points joined by legs.
//!
//! The `Debug` form of each plain item is valid Rust wherever this module's items are imported,
//! and that is how the emitter writes them.

use alloc::vec::Vec;

pub use self::{Landing::*, Passing::*, PromotionRule::*};
pub use crate::engine::CellMask;

/// What happens when a capture lands on the far row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionRule {
    /// The piece promotes, and jumps on as the new piece.
    Continues,
    /// The piece promotes and stops.
    EndsMove,
    /// The piece promotes only if its move ends there.
    WhenStopped,
}

/// The first index and the end of a run of items in one of the automaton's lists.
pub type Run = [u32; 2];

/// The index of one of the sets of pieces that a walk is given.
pub type KindIndex = u16;

/// All the patterns that a game walks.
#[derive(Clone, Copy, Debug)]
pub struct Automaton<'a> {
    pub manner: Manner,
    pub gaits: &'a [Gait],
    pub points: &'a [Point],
    /// A leg, and the point after it.
    pub edges: &'a [[u16; 2]],
    pub legs: &'a [Leg],
    pub ways: &'a [Way],
    /// Runs of `offsets`: the cells that a way passes.
    pub routes: &'a [Run],
    /// Ahead and to the right.
    pub offsets: &'a [[i8; 2]],
    pub promotions: &'a [Promotion],
    /// Types that are promoted to, each with the point at which it goes on with a chain.
    pub promoted: &'a [(u8, Option<u16>)],
}

/// The same lists, as the compiler makes them and the machine keeps them.
#[derive(Clone, Debug)]
pub struct OwnedAutomaton {
    pub manner: Manner,
    pub gaits: Vec<Gait>,
    pub points: Vec<Point>,
    pub edges: Vec<[u16; 2]>,
    pub legs: Vec<Leg>,
    pub ways: Vec<Way>,
    pub routes: Vec<Run>,
    pub offsets: Vec<[i8; 2]>,
    pub promotions: Vec<Promotion>,
    pub promoted: Vec<(u8, Option<u16>)>,
}

impl OwnedAutomaton {
    pub fn new(manner: Manner) -> Self {
        let (gaits, points, edges, legs, ways, routes, offsets, promotions, promoted) =
            Default::default();
        Self { manner, gaits, points, edges, legs, ways, routes, offsets, promotions, promoted }
    }

    #[inline]
    pub fn borrowed(&self) -> Automaton<'_> {
        Automaton {
            manner: self.manner,
            gaits: &self.gaits,
            points: &self.points,
            edges: &self.edges,
            legs: &self.legs,
            ways: &self.ways,
            routes: &self.routes,
            offsets: &self.offsets,
            promotions: &self.promotions,
            promoted: &self.promoted,
        }
    }
}

/// The game's rules for chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manner {
    pub promotion: PromotionRule,
    /// Whether a victim stays in the way until the chain ends.
    pub victims_block: bool,
    /// Remembering the direction multiplies the states of a chain, so it is done only if a leg asks.
    pub minds_turns: bool,
}

/// The points at which one string of notation sets out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub start: Option<u16>,
    /// For the outcomes that are subtracted.
    pub except: Option<u16>,
}

/// Where a piece can be in its patterns between two legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub edges: Run,
    pub may_stop: bool,
}

/// One displacement, made some number of times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub ways: Run,
    pub repeats: (u8, u8),
    pub passing: Passing,
    pub screen: Option<Screen>,
    pub landing: Landing,
    pub is_strike: bool,
    pub is_first_move: bool,
    pub is_away: bool,
    pub ends_on_dark: Option<bool>,
    pub beside: Option<KindIndex>,
    pub crossed: Option<KindIndex>,
    pub towards: Option<KindIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub offset: [i8; 2],
    pub routes: Run,
}

/// What may stand on the cells that one repetition passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Anything,
    Nothing,
    Hurdles(u8, KindIndex),
    Victim(KindIndex),
}

/// Pieces that must stand on earlier landings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub count: u8,
    pub kind: KindIndex,
    pub is_far: bool,
    pub is_taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Turn,
    OnCell { is_quiet: bool, victims: KindIndex, ends_move: bool },
    OnTrail(KindIndex),
}

/// What one player's pieces of one type become, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promotion {
    pub player: u8,
    pub piece: u8,
    pub zone: CellMask,
    /// Whether a move that starts in the zone promotes too.
    pub on_leaving: bool,
    /// Where it must promote, if it may decline elsewhere.
    pub forced: Option<CellMask>,
    /// A run of `promoted`.
    pub choices: Run,
}

pub(super) fn items<T>(list: &[T], [first, end]: Run) -> &[T] {
    &list[first as usize..end as usize]
}
