//! Reads any game's state through its [`Shape`], and turns it into a [`Snapshot`] and back.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Bank, Cells, Field, Grid, QuickKey, Shape};
use crate::Cell;
use crate::engine::{Clock, LastMove, Mover, Occupant, Snapshot, Trail};

/// The arrays of a state.
#[derive(Clone, Copy)]
pub struct Fields<'a, C> {
    pub shape: &'a Shape,
    pub sets: &'a [C],
    pub words: &'a [u64],
    pub shorts: &'a [u16],
    pub bytes: &'a [u8],
}

/// The fields that hold some pieces: one for each side, and one for each plane.
#[derive(Clone, Copy)]
enum Layers {
    Board,
    Victims,
}

impl Layers {
    #[inline(always)]
    fn side(self, side: u8) -> Field {
        if matches!(self, Self::Board) { Field::Side(side) } else { Field::VictimSide(side) }
    }

    #[inline(always)]
    fn plane(self, plane: u8) -> Field {
        if matches!(self, Self::Board) { Field::Plane(plane) } else { Field::VictimPlane(plane) }
    }
}

impl<'a, C: Cells> Fields<'a, C> {
    #[inline(always)]
    pub fn set(&self, field: Field) -> C {
        self.sets[self.shape.place(field).1]
    }

    #[inline(always)]
    pub fn turn(&self) -> u8 {
        self.byte(Field::Turn)
    }

    #[inline(always)]
    pub fn step(&self) -> u8 {
        if self.shape.has_step { self.byte(Field::Step) } else { 0 }
    }

    #[inline(always)]
    pub fn values(&self) -> &'a [u8] {
        &self.bytes[self.shape.place(Field::Value(0)).1..]
    }

    #[inline(always)]
    fn byte(&self, field: Field) -> u8 {
        self.bytes[self.shape.place(field).1]
    }

    #[inline(always)]
    pub fn short(&self, field: Field) -> u16 {
        self.shorts[self.shape.place(field).1]
    }

    #[inline(always)]
    pub fn occupied(&self) -> C {
        self.sets[..self.shape.players.into()].iter().fold(C::NONE, |all, &side| all | side)
    }

    /// The pieces of one player.
    #[inline(always)]
    pub fn of_player(&self, player: u8) -> C {
        let players = self.shape.players;
        self.set(Field::Side((player + players - self.turn()) % players))
    }

    /// The pieces of one type.
    #[inline(always)]
    pub fn of_type(&self, piece: u8) -> C {
        (0..self.shape.planes).fold(self.occupied(), |cells, plane| {
            cells & (self.set(Field::Plane(plane)) ^ (!C::NONE).when(piece >> plane & 1 == 0))
        })
    }

    /// The type of the piece on `bit`.
    #[inline(always)]
    pub fn piece(&self, bit: u32) -> u8 {
        self.piece_in(Layers::Board, bit)
    }

    #[inline(always)]
    pub fn occupant(&self, bit: u32) -> Option<Occupant> {
        self.occupant_in(Layers::Board, bit)
    }

    #[inline(always)]
    fn piece_in(&self, layers: Layers, bit: u32) -> u8 {
        // Plain loops: an iterator's method that is not inlined loses sight of the shape.
        let mut piece = 0;
        for plane in 0..self.shape.planes {
            piece |= u8::from(self.set(layers.plane(plane)).has(bit)) << plane;
        }
        piece
    }

    #[inline(always)]
    fn occupant_in(&self, layers: Layers, bit: u32) -> Option<Occupant> {
        let players = self.shape.players;
        for side in 0..players {
            if self.set(layers.side(side)).has(bit) {
                let player = (side + self.turn()) % players;
                return Some(Occupant { player, piece: self.piece_in(layers, bit) });
            }
        }
        None
    }

    /// The pieces whose trails hold `bit`.
    #[inline]
    pub fn crossers(&self, bit: u32) -> C {
        (0..self.shape.trails).fold(C::NONE, |all, slot| {
            let crosser = C::only(self.short(Field::Crosser(slot)).into());
            all | crosser.when(self.set(Field::Crossed(slot)).has(bit))
        })
    }

    /// A hash of every field but the clock.
    #[inline(always)]
    pub fn quick_key(&self) -> u64 {
        let mut key = QuickKey::default();
        for set in self.sets {
            (0..C::WORDS).for_each(|index| key.add(set.word(index)));
        }
        let shorts = &self.shorts[self.shape.place(Field::Crosser(0)).1..];
        key.finish(self.words, shorts, self.bytes)
    }

    pub fn snapshot(&self, grid: &Grid) -> Snapshot {
        let shape = self.shape;
        let mut snapshot = Snapshot {
            turn: self.turn(),
            step: self.step(),
            values: self.values().into(),
            lent: self.words.into(),
            marks: (0..shape.marks).map(|slot| grid.mask(self.set(Field::Mark(slot)))).collect(),
            ..Snapshot::empty(&grid.board)
        };
        for bit in self.occupied().bits() {
            snapshot.cells[grid.board.index(grid.cell(bit))] = self.occupant(bit);
        }
        if shape.has_clock {
            let [quiet_moves, round] = [Field::QuietMoves, Field::Round].map(|of| self.short(of));
            snapshot.clock = Clock { quiet_moves, round };
        }
        if shape.has_unmoved {
            snapshot.unmoved = grid.mask(self.set(Field::Unmoved));
        }
        for slot in (0..shape.trails).filter(|&slot| self.set(Field::Crossed(slot)).any()) {
            snapshot.trails.push(Trail {
                crosser: grid.cell(self.short(Field::Crosser(slot)).into()),
                crossed: grid.list(self.set(Field::Crossed(slot))),
            });
        }
        snapshot.trails.sort();
        if shape.has_last_move {
            snapshot.last_move = self.last_move(grid);
        }
        snapshot
    }

    fn last_move(&self, grid: &Grid) -> LastMove {
        let mover = self.set(Field::Mover).bits().next().map(|bit| Mover {
            cell: grid.cell(bit),
            piece: self.byte(Field::MoverPiece),
            was_unmoved: self.byte(Field::MoverWasUnmoved) == 1,
        });
        let victim = |cell| Some((cell, self.occupant_in(Layers::Victims, grid.bit(cell)?)?));
        LastMove {
            origins: grid.list(self.set(Field::Origins)),
            mover,
            victims: grid.board.cells().filter_map(victim).collect(),
            pending: grid.list(self.set(Field::Pending)),
        }
    }
}

/// The values that a snapshot gives to the fields of a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored<C> {
    pub sets: Vec<C>,
    pub words: Vec<u64>,
    pub shorts: Vec<u64>,
    pub bytes: Vec<u64>,
}

impl<C: Cells> Restored<C> {
    pub fn of(shape: &Shape, grid: &Grid, snapshot: &Snapshot) -> Self {
        let Snapshot { turn, clock, last_move, .. } = snapshot;
        let side = |of: Occupant| (of.player + shape.players - turn) % shape.players;
        let set = |cells: &[Cell]| grid.set::<C>(&cells.iter().copied().collect());
        let mut sets = BTreeMap::from([
            (Field::Unmoved, grid.set(&snapshot.unmoved)),
            (Field::Origins, set(&last_move.origins)),
            (Field::Pending, set(&last_move.pending)),
        ]);
        sets.extend(
            (0..=u8::MAX)
                .map(Field::Mark)
                .zip(snapshot.marks.iter().map(|mark| grid.set::<C>(mark))),
        );
        let mut numbers = BTreeMap::from([
            (Field::Turn, u64::from(*turn)),
            (Field::Step, snapshot.step.into()),
            (Field::QuietMoves, clock.quiet_moves.into()),
            (Field::Round, clock.round.into()),
        ]);
        numbers.extend((0..=u8::MAX).map(Field::Lent).zip(snapshot.lent.iter().copied()));
        let values = snapshot.values.iter().map(|&value| u64::from(value));
        numbers.extend((0..=u8::MAX).map(Field::Value).zip(values));

        let standing = snapshot.pieces(&grid.board).map(|piece| (Layers::Board, piece));
        let fallen = last_move.victims.iter().map(|&piece| (Layers::Victims, piece));
        for (layers, (cell, of)) in standing.chain(fallen) {
            let planes = (0..shape.planes).filter(|plane| of.piece >> plane & 1 == 1);
            for field in planes.map(|plane| layers.plane(plane)).chain([layers.side(side(of))]) {
                *sets.entry(field).or_insert(C::NONE) |= grid.only(cell);
            }
        }
        for Trail { crosser, crossed } in &snapshot.trails {
            let crosser = snapshot.cells[grid.board.index(*crosser)].zip(grid.bit(*crosser));
            if let Some((of, bit)) = crosser {
                let slot = if shape.trails == 1 { 0 } else { side(of) };
                sets.insert(Field::Crossed(slot), set(crossed));
                numbers.insert(Field::Crosser(slot), bit.into());
            }
        }
        if let Some(Mover { cell, piece, was_unmoved }) = last_move.mover {
            sets.insert(Field::Mover, grid.only(cell));
            numbers.insert(Field::MoverPiece, piece.into());
            numbers.insert(Field::MoverWasUnmoved, was_unmoved.into());
        }
        let [words, shorts, bytes] = [Bank::Words, Bank::Shorts, Bank::Bytes].map(|bank| {
            shape
                .bank(bank)
                .iter()
                .map(|field| numbers.get(field).map_or(0, |&value| value))
                .collect()
        });
        let fields = shape.bank(Bank::Sets);
        let sets = fields.iter().map(|field| sets.get(field).map_or(C::NONE, |&set| set)).collect();
        Self { sets, words, shorts, bytes }
    }

    /// The values of a bank other than the sets.
    pub fn numbers(&self, bank: Bank) -> &[u64] {
        match bank {
            Bank::Sets => &[],
            Bank::Words => &self.words,
            Bank::Shorts => &self.shorts,
            Bank::Bytes => &self.bytes,
        }
    }
}
