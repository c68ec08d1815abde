//! Which fields a game's state has, and where each is kept.
//!
//! A state is four arrays, one for each size of field. It holds only the fields that its rules ask
//! about, so a game of placed stones is two sets and a byte.

use alloc::vec::Vec;

/// One value of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    /// The pieces of the player who moves so many turns from now.
    Side(u8),
    /// The pieces whose type has this bit set. One type needs no plane, and 250 need eight.
    Plane(u8),
    Unmoved,
    /// The cells that a piece crossed in its owner's latest move; see [`Shape::trails`].
    Crossed(u8),
    /// A set of cells that the rules remember.
    Mark(u8),
    /// The cells that the turn's last move left.
    Origins,
    /// Where its piece stands now.
    Mover,
    /// The victims that `each` has yet to finish with.
    Pending,
    /// Its victims, as [`Side`](Self::Side) and [`Plane`](Self::Plane) had them.
    VictimSide(u8),
    VictimPlane(u8),
    /// The types that a latest move lends to mimics, a bit for each.
    Lent(u8),
    QuietMoves,
    Round,
    /// The bit of the piece that left a trail, or 0 if there is no trail.
    Crosser(u8),
    Turn,
    Step,
    /// The type that the last mover had before its move.
    MoverPiece,
    MoverWasUnmoved,
    /// A counter, a hand, an army or a chosen number.
    Value(u8),
}

impl Field {
    /// Whether it is a set of cells, and not a number.
    pub fn is_set(self) -> bool {
        self < Self::Lent(0)
    }
}

/// One of a state's arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Sets,
    Words,
    Shorts,
    Bytes,
}

/// The fields that a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Shape {
    pub players: u8,
    pub planes: u8,
    pub has_unmoved: bool,
    /// One for each side. Two players share one, since each move ends the enemy's trail.
    pub trails: u8,
    pub marks: u8,
    pub has_last_move: bool,
    pub memories: u8,
    pub has_clock: bool,
    pub has_step: bool,
    pub values: u8,
}

impl Shape {
    /// The bank of a field that the game has, and its index there.
    #[inline(always)]
    pub const fn place(&self, field: Field) -> (Bank, usize) {
        let (players, pieces) = (self.players as usize, (self.players + self.planes) as usize);
        let trails = pieces + self.has_unmoved as usize;
        let marks = trails + self.trails as usize;
        let last_move = marks + self.marks as usize;
        let after_step = 1 + self.has_step as usize;
        match field {
            Field::Side(side) => (Bank::Sets, side as usize),
            Field::Plane(plane) => (Bank::Sets, players + plane as usize),
            Field::Unmoved => (Bank::Sets, pieces),
            Field::Crossed(slot) => (Bank::Sets, trails + slot as usize),
            Field::Mark(slot) => (Bank::Sets, marks + slot as usize),
            Field::Origins => (Bank::Sets, last_move),
            Field::Mover => (Bank::Sets, last_move + 1),
            Field::Pending => (Bank::Sets, last_move + 2),
            Field::VictimSide(side) => (Bank::Sets, last_move + 3 + side as usize),
            Field::VictimPlane(plane) => (Bank::Sets, last_move + 3 + players + plane as usize),
            Field::Lent(slot) => (Bank::Words, slot as usize),
            Field::QuietMoves => (Bank::Shorts, 0),
            Field::Round => (Bank::Shorts, 1),
            Field::Crosser(slot) => (Bank::Shorts, 2 * self.has_clock as usize + slot as usize),
            Field::Turn => (Bank::Bytes, 0),
            Field::Step => (Bank::Bytes, 1),
            Field::MoverPiece => (Bank::Bytes, after_step),
            Field::MoverWasUnmoved => (Bank::Bytes, after_step + 1),
            Field::Value(slot) => {
                (Bank::Bytes, after_step + 2 * self.has_last_move as usize + slot as usize)
            }
        }
    }

    /// The fields that hold the last move of the turn.
    pub fn last_move(&self) -> Vec<Field> {
        let fixed = [
            Field::Origins,
            Field::Mover,
            Field::Pending,
            Field::MoverPiece,
            Field::MoverWasUnmoved,
        ];
        let victims = (0..self.players).map(Field::VictimSide);
        let all = fixed.into_iter().chain(victims).chain((0..self.planes).map(Field::VictimPlane));
        all.filter(|_| self.has_last_move).collect()
    }

    /// The fields of one bank, in their order there.
    pub fn bank(&self, bank: Bank) -> Vec<Field> {
        let mut fields = self.last_move();
        fields.push(Field::Turn);
        fields.extend((0..self.players).map(Field::Side));
        fields.extend((0..self.planes).map(Field::Plane));
        fields.extend(self.has_unmoved.then_some(Field::Unmoved));
        fields
            .extend((0..self.trails).flat_map(|slot| [Field::Crossed(slot), Field::Crosser(slot)]));
        fields.extend((0..self.marks).map(Field::Mark));
        fields.extend((0..self.memories).map(Field::Lent));
        fields.extend([Field::QuietMoves, Field::Round].into_iter().filter(|_| self.has_clock));
        fields.extend(self.has_step.then_some(Field::Step));
        fields.extend((0..self.values).map(Field::Value));
        fields.retain(|&field| self.place(field).0 == bank);
        fields.sort_unstable();
        fields
    }
}
