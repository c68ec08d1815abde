//! Makes a loaded state [`Searchable`].

use alloc::sync::Arc;
use core::ops::ControlFlow;

use piecewise_runtime::engine::{
    Batch, Engine, MoveSummary, Occupant, Rng, Searchable, SmallVec, Verdict, Visitor,
};
use piecewise_runtime::native::{Alignment, Cells, Field, HAND, Ply};
use piecewise_runtime::{Cell, Game, Outcome};

use crate::bytecode::{Bits, Entry};
use crate::layout::widened;
use crate::loaded::Handle;
use crate::output::Room;
use crate::playout::Games;
use crate::{Loaded, LoadedMove};

impl Loaded {
    #[inline]
    fn set(&self, field: Field) -> Bits {
        widened(self.layout().set(&self.words, field))
    }

    fn single(&self, chosen: LoadedMove) -> (Batch<LoadedMove>, Bits) {
        let destination = self.ends_of(&chosen)[1].map_or(Bits::NONE, Bits::only);
        (Batch::One(chosen), destination)
    }
}

impl Searchable for Loaded {
    type RawCells = Bits;

    #[inline]
    fn advance(&self, chosen: &LoadedMove) -> Self {
        self.changed(Entry::Advance, Some(chosen))
    }

    fn for_one_thread(&self) -> Self {
        Self { game: Arc::new(Handle::clone(&self.game)), words: self.words.clone() }
    }

    #[inline]
    fn alignment(&self) -> Option<Alignment> {
        self.game.facts.alignment
    }

    #[inline]
    fn advance_along<'a>(&mut self, line: impl IntoIterator<Item = &'a LoadedMove>) {
        self.game.kernels.follow(&mut self.words, &mut line.into_iter());
    }

    fn random_games(
        starts: &[Self],
        (rng, most): (&mut Rng, u32),
        stops: &mut impl FnMut() -> bool,
        report: &mut impl FnMut(usize, u32, &Self, Option<Outcome<u8>>),
    ) -> Option<()> {
        let Some(first) = starts.first() else { return Some(()) };
        let start = &|index: u64| &starts[index as usize].words[..];
        let mut end = first.clone();
        let report = &mut |index, plies, words: &[u64], outcome| {
            end.words.copy_from_slice(words);
            report(index as usize, plies, &end, outcome);
        };
        first.game.kernels.play(Games {
            count: starts.len() as u64,
            start,
            rng,
            most,
            stops,
            report,
        })
    }

    #[inline]
    fn survey(&self, moves: &mut SmallVec<Room>) -> Option<Verdict> {
        self.fill(moves);
        let may_be_over = moves.is_empty() || self.game.facts.may_end_with_moves;
        may_be_over.then(|| self.game.kernels.verdict(&self.words, moves.is_empty()))?
    }

    #[inline]
    fn verdict_unless_stuck(&self) -> Option<Verdict> {
        self.game.kernels.verdict(&self.words, false)
    }

    #[inline]
    fn write_sets(&self, words: &mut [u64], width: usize) {
        let (layout, own) = (self.layout(), &self.words[..]);
        let sides = (0..layout.shape.players).map(|player| layout.of_player(own, player));
        let planes = (0..layout.shape.planes).map(|plane| layout.set(own, Field::Plane(plane)));
        for (words, set) in words.chunks_mut(width).zip(sides.chain(planes)) {
            words.iter_mut().zip(set).for_each(|(word, own)| *word = *own);
        }
    }

    #[inline]
    fn value(&self, slot: usize) -> u8 {
        self.words[self.layout().place(Field::Value(0)) + slot] as u8
    }

    fn skipped(&self) -> Self {
        let mut next = self.changed(Entry::Skip, None);
        next.settle();
        next
    }

    fn bits_attacking(&self, bit: u32) -> Bits {
        self.game.kernels.ask(Entry::Attackers, &self.words, &[bit.into()])
    }

    #[inline]
    fn each_piece(&self, mut visit: impl FnMut(Cell, Occupant)) {
        let (facts, layout, words) = (&self.game.facts, self.layout(), &self.words[..]);
        let (width, players) = (layout.width, usize::from(layout.shape.players));
        let planes = &words[players * width..][..usize::from(layout.shape.planes) * width];
        for player in 0..layout.shape.players {
            for (index, &word) in layout.of_player(words, player).iter().enumerate() {
                for bit in word.bits() {
                    let mut piece = 0;
                    for plane in 0..layout.shape.planes {
                        piece |= (planes[usize::from(plane) * width + index] >> bit & 1) << plane;
                    }
                    visit(
                        facts.cell(64 * index as u32 + bit),
                        Occupant { player, piece: piece as u8 },
                    );
                }
            }
        }
    }

    #[inline]
    fn summary(&self, chosen: &LoadedMove, mut victim: impl FnMut(Occupant)) -> MoveSummary {
        let (ply @ Ply::<u64> { from, to, piece, .. }, layout) = (chosen.bare(), self.layout());
        if ply.is_answer() {
            return MoveSummary::ANSWER;
        }
        chosen
            .each_victim(|bit| layout.occupant(&self.words, bit).into_iter().for_each(&mut victim));
        MoveSummary {
            mover: (from != HAND).then(|| layout.piece(&self.words, from)),
            piece,
            destination: self.cell_of(to),
            is_answer: false,
        }
    }

    #[inline]
    fn fill_captures(&self, moves: &mut SmallVec<Room>) {
        self.game.kernels.list(Entry::Captures, &self.words, moves);
    }

    /// The sets are all found first. The machine's memory is then free before `visit`, which may be a
    /// search that comes back here many levels deep.
    fn offer_batches(&self, only_captures: bool, visit: Visitor<'_, Self>) -> ControlFlow<()> {
        let mut batches = SmallVec::<[_; 128]>::new();
        if only_captures {
            batches.extend(self.legal_captures().iter().map(|chosen| self.single(chosen.clone())));
        } else {
            self.game.kernels.offer(&self.words, &mut |offer| {
                let set = |(group, targets)| (Batch::Set(group), targets);
                batches.push(offer.map_or_else(|chosen| self.single(chosen), set));
            });
        }
        batches.drain(..).try_for_each(|(batch, destinations)| visit(batch, destinations))
    }

    #[inline]
    fn batch_member(&self, group: u32, to: u32) -> LoadedMove {
        self.game.kernels.member(&self.words, group, to)
    }

    #[inline]
    fn bit_of(&self, cell: Cell) -> Option<u32> {
        self.describe().board.is_playable(cell).then(|| self.game.facts.grid().bit(cell))?
    }

    #[inline]
    fn cell_of(&self, bit: u32) -> Cell {
        self.game.facts.cell(bit)
    }

    #[inline]
    fn bits_of_player(&self, player: u8) -> Bits {
        if player < self.layout().shape.players {
            widened(self.layout().of_player(&self.words, player))
        } else {
            Bits::NONE
        }
    }

    #[inline]
    fn bits_of_type(&self, piece: u8) -> Bits {
        let shape = &self.layout().shape;
        let occupied =
            (0..shape.players).fold(Bits::NONE, |all, it| all | self.set(Field::Side(it)));
        let is_known = usize::from(piece) < self.describe().pieces.len();
        (0..shape.planes).fold(occupied.when(is_known), |cells, plane| {
            cells & (self.set(Field::Plane(plane)) ^ (!Bits::NONE).when(piece >> plane & 1 == 0))
        })
    }

    #[inline]
    fn ends_of(&self, chosen: &LoadedMove) -> [Option<u32>; 2] {
        chosen.bare::<u64>().ends()
    }

    #[inline]
    fn lone_piece(&self, chosen: &LoadedMove) -> Option<u8> {
        chosen.bare::<u64>().lone_piece()
    }

    #[inline]
    fn bits_taken(&self, chosen: &LoadedMove) -> Bits {
        chosen.ply().taken()
    }
}
