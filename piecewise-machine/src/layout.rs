//! How a state lies in memory: its sets, a few words each, and then a word for each number.

use alloc::vec::Vec;

use piecewise_runtime::engine::{Occupant, SmallVec, Snapshot};
use piecewise_runtime::native::{Bank, Cells, Field, Fields, Grid, QuickKey, Restored, Shape};

use crate::bytecode::Bits;
use crate::word::Word;

/// A state's words. Chess on the largest board fits with no allocation.
pub type Words = SmallVec<[u64; 96]>;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub shape: Shape,
    /// How many words a set takes.
    pub width: usize,
    /// How many of them the board reaches into.
    used: usize,
    /// The index of the first field of each bank, and the number of fields.
    starts: [usize; 5],
}

impl Layout {
    pub fn new(shape: Shape, used: usize, width: usize) -> Self {
        let mut starts = [0; 5];
        for bank in [Bank::Sets, Bank::Words, Bank::Shorts, Bank::Bytes] {
            starts[bank as usize + 1] = starts[bank as usize] + shape.bank(bank).len();
        }
        Self { shape, width, used, starts }
    }

    /// A hash of every field but the clock.
    #[inline]
    pub fn quick_key(&self, words: &[u64]) -> u64 {
        let mut key = QuickKey::default();
        let [lent, clock, shorts, bytes] =
            [Field::Lent(0), Field::QuietMoves, Field::Crosser(0), Field::Turn]
                .map(|field| self.place(field));
        for set in words[..lent].chunks(self.width) {
            set[..self.used].iter().for_each(|&word| key.add(word));
        }
        key.finish(&words[lent..clock], &words[shorts..bytes], &words[bytes..])
    }

    pub fn fields(&self) -> usize {
        self.starts[4]
    }

    #[inline]
    pub fn sets(&self) -> usize {
        self.starts[1]
    }

    /// The index of a field's first word.
    #[inline(always)]
    pub fn place(&self, field: Field) -> usize {
        match self.shape.place(field) {
            (Bank::Sets, index) => index * self.width,
            (bank, index) => self.sets() * (self.width - 1) + self.starts[bank as usize] + index,
        }
    }

    #[inline(always)]
    pub fn set<'a>(&self, words: &'a [u64], field: Field) -> &'a [u64] {
        &words[self.place(field)..][..self.width]
    }

    #[inline(always)]
    pub fn has(&self, words: &[u64], field: Field, bit: u32) -> bool {
        words[self.place(field) + bit as usize / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn turn(&self, words: &[u64]) -> u8 {
        words[self.place(Field::Turn)] as u8
    }

    /// The pieces of one player.
    #[inline(always)]
    pub fn of_player<'a>(&self, words: &'a [u64], player: u8) -> &'a [u64] {
        let side = player.wrapping_sub(self.turn(words));
        self.set(words, Field::Side(side.min(side.wrapping_add(self.shape.players))))
    }

    /// The type of the piece on `bit`.
    #[inline(always)]
    pub fn piece(&self, words: &[u64], bit: u32) -> u8 {
        let planes = 0..self.shape.planes;
        planes.fold(0, |piece, at| piece | u8::from(self.has(words, Field::Plane(at), bit)) << at)
    }

    /// The player who moves so many turns from now.
    #[inline(always)]
    pub fn player(&self, words: &[u64], side: u8) -> u8 {
        let player = side + self.turn(words);
        player.min(player.wrapping_sub(self.shape.players))
    }

    #[inline(always)]
    pub fn occupant(&self, words: &[u64], bit: u32) -> Option<Occupant> {
        let side = (0..self.shape.players).find(|&side| self.has(words, Field::Side(side), bit))?;
        Some(Occupant { player: self.player(words, side), piece: self.piece(words, bit) })
    }

    /// The field with this index.
    #[inline(always)]
    pub fn field<C: Word>(&self, words: &[u64], index: usize) -> C {
        if index < self.wide_fields::<C>() {
            C::from_words(|word| {
                words[index * self.width..][..self.width].get(word).copied().unwrap_or(0)
            })
        } else {
            words[self.sets() * (self.width - 1) + index].resized()
        }
    }

    /// How many words a state takes.
    pub fn words(&self) -> usize {
        self.sets() * (self.width - 1) + self.fields()
    }

    /// How many fields take more than a word.
    #[inline(always)]
    fn wide_fields<C: Word>(&self) -> usize {
        if C::WORDS == 1 { 0 } else { self.sets() }
    }

    /// Puts a state's fields in the first of `registers`.
    #[inline(always)]
    pub fn load<C: Word>(&self, words: &[u64], registers: &mut [C]) {
        let (sets, numbers) = words.split_at(self.wide_fields::<C>() * C::WORDS);
        let (first, rest) = registers.split_at_mut(self.wide_fields::<C>());
        for (register, set) in first.iter_mut().zip(sets.chunks_exact(C::WORDS)) {
            *register = C::from_words(|index| set[index]);
        }
        for (register, number) in rest.iter_mut().zip(numbers) {
            *register = C::of_number(number.cast_signed());
        }
    }

    /// The reverse of [`load`](Self::load), from any registers.
    #[inline(always)]
    pub fn store<C: Word>(&self, mut fields: impl Iterator<Item = C>, words: &mut [u64]) {
        let (sets, numbers) = words.split_at_mut(self.wide_fields::<C>() * C::WORDS);
        for (set, field) in sets.chunks_exact_mut(C::WORDS).zip(&mut fields) {
            (0..C::WORDS).for_each(|index| set[index] = field.word(index));
        }
        numbers.iter_mut().zip(fields).for_each(|(number, field)| *number = field.word(0));
    }

    /// Lends a state, given by the index of each field, in the form that the runtime reads.
    #[inline]
    pub fn view<C: Word, R>(
        &self,
        field: impl Fn(usize) -> C,
        read: impl FnOnce(Fields<'_, C>) -> R,
    ) -> R {
        let bank =
            |bank: Bank| (self.starts[bank as usize]..self.starts[bank as usize + 1]).map(&field);
        let mut sets = SmallVec::<[C; 48]>::new();
        let mut words = SmallVec::<[u64; 32]>::new();
        let mut shorts = SmallVec::<[u16; 16]>::new();
        let mut bytes = SmallVec::<[u8; 264]>::new();
        sets.extend(bank(Bank::Sets));
        words.extend(bank(Bank::Words).map(|it| it.word(0)));
        shorts.extend(bank(Bank::Shorts).map(|it| it.bit() as u16));
        bytes.extend(bank(Bank::Bytes).map(|it| it.bit() as u8));
        read(Fields {
            shape: &self.shape,
            sets: &sets,
            words: &words,
            shorts: &shorts,
            bytes: &bytes,
        })
    }

    pub fn snapshot(&self, words: &[u64], grid: &Grid) -> Snapshot {
        self.view(|index| self.field::<Bits>(words, index), |fields| fields.snapshot(grid))
    }

    pub fn restore(&self, snapshot: &Snapshot, grid: &Grid) -> Words {
        let Restored::<Bits> { sets, words, shorts, bytes } =
            Restored::of(&self.shape, grid, snapshot);
        let sets: Vec<u64> = sets.iter().flat_map(|set| &set.0[..self.width]).copied().collect();
        Words::from_slice(&[sets, words, shorts, bytes].concat())
    }
}

/// The set of these words, in the widest type.
#[inline]
pub fn widened(words: &[u64]) -> Bits {
    Bits::from_words(|index| words.get(index).copied().unwrap_or(0))
}
