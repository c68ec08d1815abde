//! What the machine runs: routines of instructions over registers.
//!
//! Every register holds a set of cells. A number is a set with only its first word in use, and a
//! truth is the number 0 or 1. A routine's registers begin with its parameters and then its constants.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use piecewise_runtime::engine::Reason;
use piecewise_runtime::native::walk::automaton::OwnedAutomaton;
use piecewise_runtime::native::{Alignment, Shape, Wide};

/// A set that is wide enough for any board.
pub type Bits = Wide<11>;

/// A register, counted from the first of its routine.
pub type Register = u16;

/// Where an instruction's tail begins among its registers.
pub const TAIL: usize = 6;
/// Stands there if it has none.
pub const NO_TAIL: Register = Register::MAX;

/// Most values are masked or merged as soon as they are made. So an instruction that only works out a
/// value may have a *tail* of three more inputs, and then writes `value & keep & !drop | add`.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// A distance, a kind of list, or whether a jump is taken when its test holds.
    pub small: u8,
    /// Those that it writes, and then those that it reads.
    pub registers: [Register; 9],
    /// Where it jumps, or an index into one of the lists of [`Code`].
    pub large: u32,
}

/// What an instruction does. Its inputs are called `a`, `b`, `c` and so on, in order.
///
/// The commonest come first, since the machine finds those soonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    And,
    AndNot,
    Or,
    Copy,
    /// `a & b`, moved by `small` bits, which is from 1 to 63.
    Up,
    Down,
    /// Offers a move of the group `d | e` to each cell of `a & b & !c`.
    OfferSet,
    /// Jumps on whether there is any of `a & b & !c`.
    JumpAny,

    /// Writes the lowest bit of `a & b & !c` and the rest of that set, or jumps if it is empty.
    First,
    /// Writes the same of `a` and jumps, unless it is empty.
    Next,
    /// Entry `a * b + c` of the table that begins at `large`.
    SetAt,
    /// Rides through the blockers `a`, along the line whose halves are pair number `b` of a table.
    RideAt,
    /// `d` if the test of the like jump holds, and otherwise `e`.
    SelectAny,
    SelectHas,
    /// Jumps on whether `a` holds the bit `b`.
    JumpHas,
    Only,

    Jump,
    JumpEqual,
    JumpLess,
    JumpSeveral,
    SelectEqual,
    SelectLess,
    SelectSeveral,
    Add,
    ShiftRight,
    /// `a`, moved by `small` bits onto `b` and then as far again.
    UpOver,
    DownOver,
    Lowest,
    /// Rides through the blockers `a`, along the line whose halves are `b` and `c`.
    Ride,
    /// From `a` over `b` onto `c`, by up to `small` steps of `large` bits, which may be negative.
    Flood,
    /// From `a` to `d` over `e`, by up to `small` steps along one of [`Code::fans`].
    Fan,
    /// Lists a move to each cell `to` of `a & b & !c`. It comes from `(d + to * small) & e`, leaves
    /// a piece of type `f`, and takes what `g` has there.
    ListSet,

    Xor,
    /// `a * b + c`
    MultiplyAdd,
    /// As [`Op::SetAt`], in a table of numbers.
    NumberAt,
    Count,
    ShiftLeft,
    Remainder,
    /// Jumps to entry `a` of one of [`Code::switches`], or to its last.
    Switch,
    /// Makes one of [`Code::calls`].
    Call,
    /// Returns the registers in one of [`Code::operands`].
    Return,
    /// Offers the move of six parts.
    Offer,
    /// Writes how many moves have been offered or listed.
    Offered,
    /// Follows the automaton with one of [`Code::operands`]: a list, the state, the gait, the
    /// origin, the halts, the immune pieces, and the kinds. `small` is a [`Receiver`].
    Walk,
    /// Forgets the moves that a random pick has been offered.
    Repick,
    /// Writes the group and the destination of the pick, or jumps if it is not from a set.
    PickedMember,
    /// Writes the six parts of the pick, or jumps if there is none.
    PickedSingle,
    /// Empties list number `large` of this routine, and writes its handle. `small` is a [`Receiver`].
    NewList,
    /// Adds a move of six parts to the list `a`. It writes whether that made a difference.
    Insert,
    /// Writes the six parts of move `b` in the list `a`, or jumps if there is no such move.
    MoveAt,
    /// Makes the loans `a` the same as `b`.
    CopyLoans,
    /// Lends to the piece on `b` the types `c`, in the loans `a`.
    Lend,
    /// Writes what the pieces on `b` have in the loans `a`.
    Borrowed,
}

/// Who gets a move. Loans are kept in plain lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Receiver {
    List,
    Distinct,
    /// Whoever began the run.
    Output,
}

/// The routines that the machine begins a run with. Each takes a state's fields first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Offers the moves that the pieces have, whether or not the game is decided.
    Generate,
    /// Lists the legal moves.
    List,
    /// Lists those of them that take a piece.
    Captures,
    /// Takes a group and a destination. Plays that move, offers the legal moves after it, and
    /// returns the state.
    Reply,
    /// Takes the most moves to make at random. Returns the state, how many were made, and whether
    /// the pieces have none left.
    Playout,
    /// Takes a move, and returns the state after it, without its dead rights.
    Advance,
    /// Returns a state that came from a snapshot, at its next decision.
    Resume,
    // The rest are the program's entries of the same names.
    Skip,
    WithoutTrail,
    Expand,
    Trace,
    IsCheck,
    IsDecided,
    Attackers,
    Verdict,
    HasLine,
    Score,
}

impl Entry {
    pub const ALL: [Self; 17] = [
        Self::Generate,
        Self::List,
        Self::Captures,
        Self::Reply,
        Self::Playout,
        Self::Advance,
        Self::Resume,
        Self::Skip,
        Self::WithoutTrail,
        Self::Expand,
        Self::Trace,
        Self::IsCheck,
        Self::IsDecided,
        Self::Attackers,
        Self::Verdict,
        Self::HasLine,
        Self::Score,
    ];
}

#[derive(Clone, Debug, Default)]
pub struct Routine {
    /// Its first instruction.
    pub start: u32,
    pub parameters: Register,
    /// Its share of [`Bytecode::constants`].
    pub constants: Range<usize>,
    /// How many registers it has in all.
    pub size: Register,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub routine: u32,
    /// How many registers the caller has.
    pub size: Register,
    /// How many plain lists and distinct ones it has in use.
    pub lists: [u32; 2],
    /// Whether it does nothing but work out its results from its arguments, none of which is a list.
    pub is_pure: bool,
    /// A parameter, and the caller's register that fills it.
    pub arguments: Box<[[Register; 2]]>,
    pub results: Box<[Register]>,
}

/// Four lines on a board of one word; see the runtime's `Fan`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    pub by: [u64; 4],
    pub onto: [[u64; 4]; 2],
}

/// The part of the bytecode that is the same for every width of set.
#[derive(Debug, Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The first are the [entries](Entry), in order.
    pub routines: Vec<Routine>,
    pub calls: Vec<Call>,
    pub operands: Vec<Box<[Register]>>,
    pub switches: Vec<Box<[u32]>>,
    pub fans: Vec<Lines>,
    /// All the tables of numbers, one after another.
    pub numbers: Vec<u32>,
}

/// A whole game, but for its description.
pub struct Bytecode {
    pub code: Code,
    pub constants: Vec<Bits>,
    /// All the tables of sets, one after another, with `words` integers for each set.
    pub sets: Vec<u64>,
    pub words: usize,
    /// For each cell of the bounding rectangle its bit, and for each bit its row and column.
    pub grid: (Vec<u16>, Vec<[u8; 2]>),
    pub shape: Shape,
    pub endings: Vec<Reason>,
    pub alignment: Option<Alignment>,
    pub automaton: Option<OwnedAutomaton>,
}

/// How many words the registers have in a game whose sets take `words`. Only a few widths are
/// built, since each is a copy of the machine.
pub fn register_words(words: usize) -> usize {
    match words {
        ..=4 if cfg!(feature = "fast") => words,
        5..=6 if cfg!(feature = "fast") => 6,
        _ => 11,
    }
}
