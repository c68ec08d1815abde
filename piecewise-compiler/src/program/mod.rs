//! The middle form: a game as a small typed program over sets of cells.
//!
//! A program speaks of bits. It has set operations, shifts, tables, loops over the members of a
//! set, and statements that offer moves or change a state. It knows nothing of pins or castles: all
//! of that is decided in `plan`, and a back end has only to print or run what is here.

mod builder;
mod print;
mod prune;
mod size;
mod tables;
mod value;

use std::rc::Rc;

use piecewise_runtime::Board;
use piecewise_runtime::engine::{Reason, Snapshot};
pub use piecewise_runtime::native::walk::automaton::OwnedAutomaton as Automaton;
use piecewise_runtime::native::{Alignment, Bank, Field, Grid, Packing, Restored, Shape, Wide};

pub use builder::{Builder, Signature};
pub use prune::Used;
pub use value::{Bool, Cells, Distinct, Int, List, Loans, Ply, RUN, State, Typed, Value};

/// A constant set of cells, wide enough for any board.
pub type Bits = Wide<11>;

/// The type of a set of cells in a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Word {
    /// An integer of this many bits.
    Narrow(u32),
    /// An array of this many `u64`.
    Wide(u32),
}

impl Word {
    pub fn bits(self) -> u32 {
        match self {
            Self::Narrow(bits) => bits,
            Self::Wide(words) => 64 * words,
        }
    }

    /// The integers that hold a constant, the lowest first.
    pub fn split(self, cells: Bits) -> Vec<u64> {
        match self {
            Self::Narrow(bits) => vec![cells.0[0] & u64::MAX >> (64 - bits)],
            Self::Wide(words) => cells.0[..words as usize].to_vec(),
        }
    }
}

pub struct Program {
    pub word: Word,
    /// For each cell of the bounding rectangle its bit, and for each bit its row and column.
    pub grid: (Vec<u16>, Vec<[u8; 2]>),
    pub shape: Shape,
    /// The state at the first decision.
    pub start: Restored<Bits>,
    pub packing: Packing,
    /// How many moves a position is likely to have at most.
    pub room: usize,
    /// The same for the pieces that have loans.
    pub borrowers: usize,
    /// Whether two players move strictly in turn, and it pays to have code for each.
    pub is_sided: bool,
    pub has_census: bool,
    pub alignment: Option<Alignment>,
    /// Whether a game that is decided stays so, if two players go on in turn.
    pub endings_last: bool,
    pub endings: Vec<Reason>,
    /// What [`Statement::Walk`] follows.
    pub automaton: Option<Automaton>,
    pub code: Code,
}

/// The functions, and the tables that they read.
#[derive(Default)]
pub struct Code {
    pub functions: Vec<Function>,
    pub set_tables: Vec<Vec<Bits>>,
    pub number_tables: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Bool,
    /// A signed 64-bit number: a bit, a type of piece, a count, or a mask of types.
    Int,
    Cells,
    Ply,
    State,
    /// Single moves, in the order in which they came.
    List,
    /// The same, with each outcome only once.
    Distinct,
    Loans,
}

/// A variable. No two that are in scope together have the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Local {
    pub name: &'static str,
    pub number: u32,
    pub kind: Type,
}

/// One value of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    From,
    To,
    Piece,
    Castle,
    Victims,
    Crossed,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::From, Self::To, Self::Piece, Self::Castle, Self::Victims, Self::Crossed];

    pub fn name(self) -> &'static str {
        ["from", "to", "piece", "castle", "victims", "crossed"][self as usize]
    }
}

/// Something that can be read and assigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Local(Local),
    Field(Local, Field),
    Part(Local, Part),
}

impl Place {
    pub fn local(self) -> Local {
        let (Self::Local(local) | Self::Field(local, _) | Self::Part(local, _)) = self;
        local
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// Of a set, this includes bits that are no cell's.
    Not,
    /// The set of one bit.
    Only,
    Any,
    Several,
    Count,
    /// The lowest bit of a set that is not empty.
    Lowest,
    /// The first 64 bits of a set, as a number.
    AsNumber,
    /// 1 for true and 0 for false.
    Indicator,
    /// Moves a set so many bits up. The result may hold bits that are no cell's.
    Shift(i32),
    /// An entry of one of the tables of sets.
    SetAt(usize),
    NumberAt(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    And,
    Or,
    Xor,
    /// These two leave the right side alone if the left decides.
    AndThen,
    OrElse,
    Add,
    Subtract,
    Multiply,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Equal,
    Less,
    Min,
    Max,
    /// Whether a set holds a bit.
    Has,
    /// What the pieces on a set of cells have in some loans.
    Borrowed,
}

impl Binary {
    /// How it is written between its operands, if it is.
    pub fn sign(self) -> Option<&'static str> {
        let signs = ["&", "|", "^", "&&", "||", "+", "-", "*", "%", "<<", ">>", "==", "<"];
        signs.get(self as usize).copied()
    }
}

/// A pure computation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Bool(bool),
    Int(i64),
    Cells(Bits),
    /// A list or loans with nothing in them.
    Empty(Type),
    Read(Place),
    /// A move from its [parts](Part::ALL).
    Ply([Rc<Expr>; 6]),
    Unary(Unary, Rc<Expr>),
    Binary(Binary, [Rc<Expr>; 2]),
    /// A condition and two values, both of which are worked out.
    Select([Rc<Expr>; 3]),
    /// The blockers, and a line's cells at lower and at higher bits. It gives those up to and
    /// including the first blocker each way.
    Ride([Rc<Expr>; 3]),
    /// Where the first set can go by up to `most` steps of `by` bits over the second, the first
    /// other cell included. `most` is a power of two, and a step can land only `onto` those cells.
    Flood {
        sets: [Rc<Expr>; 2],
        by: i32,
        most: u8,
        onto: Bits,
    },
    /// The union of four floods and their opposites, over the fifth set, on a board of one word.
    Fan {
        sets: [Rc<Expr>; 5],
        by: [u64; 4],
        most: u8,
        onto: [[u64; 4]; 2],
    },
    /// A function that offers no moves.
    Call(usize, Type, Vec<Rc<Expr>>),
}

impl Expr {
    pub fn operands(&self) -> &[Rc<Self>] {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Cells(_) | Self::Empty(_) | Self::Read(_) => &[],
            Self::Ply(parts) => parts,
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, sets) | Self::Flood { sets, .. } => sets,
            Self::Select(operands) | Self::Ride(operands) => operands,
            Self::Fan { sets, .. } => sets,
            Self::Call(_, _, arguments) => arguments,
        }
    }

    /// Whether an operand of `outer` must be put in brackets.
    pub fn needs_brackets(&self, outer: Option<Binary>) -> bool {
        match self {
            Self::Binary(inner, _) => inner.sign().is_some() && outer != Some(*inner),
            Self::Int(value) => *value < 0,
            Self::Unary(Unary::Not, _) => outer.is_none(),
            _ => false,
        }
    }
}

/// Who gets the moves that a call offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// Whoever gets those of the calling function.
    Caller,
    /// The same, and a flag is set if there are any.
    Noted(Local),
    /// A list; or a flag, which is set by the first move and ends the call.
    Local(Local),
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    Let(Local, Rc<Expr>),
    Assign(Place, Rc<Expr>),
    If(Rc<Expr>, [Block; 2]),
    /// The values of each arm, and the arms. The last has no values and takes all others.
    Switch(Rc<Expr>, Vec<Vec<i64>>, Vec<Block>),
    /// Over the bits of a set or a number, lowest first, or the moves of a list.
    Each(Local, (Type, Rc<Expr>), Block),
    /// From one number up to but not including another.
    Count(Local, [Rc<Expr>; 2], Block),
    Loop(Block),
    Break,
    Return(Option<Rc<Expr>>),
    /// A group, and a set with one move of that group for each cell.
    OfferSet([Rc<Expr>; 2]),
    Offer(Rc<Expr>),
    /// Calls a function that offers moves.
    Run(usize, Vec<Rc<Expr>>, Receiver),
    /// Offers the moves of a gait. The operands are the state, the gait, the piece's bit, the cells
    /// on which it halts, the pieces that it cannot take, and each kind of piece that legs name.
    Walk(Vec<Rc<Expr>>),
    /// Adds a move to a distinct list, and sets a flag to whether it is new.
    Insert {
        list: Local,
        ply: Rc<Expr>,
        is_new: Local,
    },
    /// Adds to loans: a borrower's bit, and a mask of types.
    Lend(Local, [Rc<Expr>; 2]),
    /// Lets a search that is out of time give up.
    Yield,
}

impl Statement {
    pub fn operands(&self) -> &[Rc<Expr>] {
        match self {
            Self::Let(_, value)
            | Self::Assign(_, value)
            | Self::If(value, _)
            | Self::Switch(value, ..)
            | Self::Each(_, (_, value), _)
            | Self::Return(Some(value))
            | Self::Offer(value)
            | Self::Insert { ply: value, .. } => std::slice::from_ref(value),
            Self::Count(_, pair, _) | Self::OfferSet(pair) | Self::Lend(_, pair) => pair,
            Self::Run(_, operands, _) | Self::Walk(operands) => operands,
            Self::Loop(_) | Self::Break | Self::Return(None) | Self::Yield => &[],
        }
    }
}

/// How a back end that compiles should treat a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The runtime calls it, by its name.
    Entry,
    /// It belongs inside its callers.
    Inline,
    /// It is large or rare, and stays apart.
    Apart,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub role: Role,
    pub offers: bool,
    /// The first is a state. None is assigned to, though a distinct list may grow.
    pub parameters: Vec<Local>,
    pub result: Option<Type>,
    pub body: Block,
}

impl Program {
    pub fn start_at(&mut self, board: Board, position: &Snapshot) {
        let grid = Grid { board, bits: &self.grid.0, cells: &self.grid.1 };
        self.start = Restored::of(&self.shape, &grid, position);
    }

    /// The size of a state, before padding.
    pub fn state_bytes(&self) -> usize {
        let sizes = [self.word.bits() as usize / 8, 8, 2, 1];
        let banks = [Bank::Sets, Bank::Words, Bank::Shorts, Bank::Bytes].into_iter().zip(sizes);
        banks.map(|(bank, size)| self.shape.bank(bank).len() * size).sum()
    }
}
