//! Makes every generated state [`Searchable`].

use core::ops::ControlFlow;

use super::engine::{applied, settled};
use super::list::List;
use super::playout::{has_no_move, random_game};
use super::{
    ANSWER, Alignment, Anyone, Cells, Cpu, Field, Group, HAND, Native, Ply, Portable, Sink,
};
use crate::backend::{Batch, Visitor};
use crate::bits::with_cpu;
use crate::engine::{Engine, MoveSummary, Occupant, Rng, Searchable, SmallVec, Verdict};
use crate::{Cell, Outcome};

impl<G: Native> Searchable for G {
    type RawCells = G::Cells;

    #[inline]
    fn advance(&self, action: &G::Move) -> Self {
        applied(self, *action)
    }

    #[inline]
    fn alignment(&self) -> Option<Alignment> {
        G::ALIGNMENT
    }

    #[inline]
    fn random_games(
        starts: &[Self],
        (rng, most): (&mut Rng, u32),
        stops: &mut impl FnMut() -> bool,
        report: &mut impl FnMut(usize, u32, &Self, Option<Outcome<u8>>),
    ) -> Option<()> {
        for (index, &start) in starts.iter().enumerate() {
            let (plies, end, outcome) =
                with_cpu!(cpu => random_game(cpu, start, rng, most, stops))?;
            report(index, plies, &end, outcome);
        }
        Some(())
    }

    #[inline]
    fn survey(&self, moves: &mut SmallVec<<G as Native>::Room>) -> Option<Verdict> {
        self.fill(moves);
        self.judged(Portable, moves.is_empty() && with_cpu!(cpu => has_no_move(cpu, *self)))
    }

    #[inline]
    fn verdict_unless_stuck(&self) -> Option<Verdict> {
        self.judged(Portable, false)
    }

    #[inline]
    fn write_sets(&self, words: &mut [u64], width: usize) {
        let fields = self.fields();
        let sides = (0..G::SHAPE.players).map(|player| fields.of_player(player));
        let planes = (0..G::SHAPE.planes).map(|plane| fields.set(Field::Plane(plane)));
        for (words, set) in words.chunks_mut(width).zip(sides.chain(planes)) {
            words
                .iter_mut()
                .zip(0..G::Cells::WORDS)
                .for_each(|(word, index)| *word = set.word(index));
        }
    }

    #[inline]
    fn value(&self, slot: usize) -> u8 {
        self.fields().values()[slot]
    }

    #[inline]
    fn each_piece(&self, mut visit: impl FnMut(Cell, Occupant)) {
        let fields = self.fields();
        for player in 0..G::SHAPE.players {
            for bit in fields.of_player(player).bits() {
                visit(G::GRID.cell(bit), Occupant { player, piece: fields.piece(bit) });
            }
        }
    }

    #[inline]
    fn summary(&self, action: &G::Move, victim: impl FnMut(Occupant)) -> MoveSummary {
        let (ply, fields) = (G::unpack(*action), self.fields());
        if ply.is_answer() {
            return MoveSummary::ANSWER;
        }
        ply.victims.bits().filter_map(|bit| fields.occupant(bit)).for_each(victim);
        MoveSummary {
            mover: (ply.from != HAND).then(|| fields.piece(ply.from)),
            piece: ply.piece,
            destination: G::GRID.cell(ply.to),
            is_answer: false,
        }
    }

    #[inline]
    fn fill_captures(&self, moves: &mut SmallVec<<G as Native>::Room>) {
        with_cpu!(cpu => cpu.call(
            #[inline(always)]
            || List::fill(cpu, self, moves, #[inline(always)] |list| self.offer_legal(cpu, list, true))
        ));
    }

    #[inline]
    fn offer_batches(&self, only_captures: bool, visit: Visitor<'_, Self>) -> ControlFlow<()> {
        let mut relay = Relay::<G> { visit, flow: ControlFlow::Continue(()) };
        with_cpu!(cpu => cpu.call(#[inline(always)] || self.offer_legal(cpu, &mut relay, only_captures)));
        relay.flow
    }

    #[inline(always)]
    fn batch_member(&self, group: u32, to: u32) -> G::Move {
        G::pack(self.member::<Anyone>(group, to))
    }

    #[inline(always)]
    fn bit_of(&self, cell: Cell) -> Option<u32> {
        G::GRID.board.is_playable(cell).then(|| G::GRID.bit(cell))?
    }

    #[inline(always)]
    fn cell_of(&self, bit: u32) -> Cell {
        G::GRID.cell(bit)
    }

    #[inline(always)]
    fn bits_of_player(&self, player: u8) -> G::Cells {
        self.fields().of_player(player)
    }

    #[inline(always)]
    fn bits_of_type(&self, piece: u8) -> G::Cells {
        self.fields().of_type(piece)
    }

    #[inline(always)]
    fn ends_of(&self, chosen: &G::Move) -> [Option<u32>; 2] {
        G::unpack(*chosen).ends()
    }

    #[inline(always)]
    fn lone_piece(&self, chosen: &G::Move) -> Option<u8> {
        G::unpack(*chosen).lone_piece()
    }

    #[inline(always)]
    fn bits_taken(&self, chosen: &G::Move) -> G::Cells {
        G::unpack(*chosen).taken()
    }

    #[inline]
    fn bits_attacking(&self, bit: u32) -> G::Cells {
        with_cpu!(cpu => Native::attackers::<Anyone>(self, cpu, bit.into()))
    }

    #[inline]
    fn skipped(&self) -> Self {
        settled(self.skip::<Anyone>(Portable).tidy::<Anyone>(Portable, !G::Cells::NONE))
    }
}

/// Hands moves to a caller's closure, of which one body of code serves all.
struct Relay<'a, G: Native> {
    visit: Visitor<'a, G>,
    flow: ControlFlow<()>,
}

impl<G: Native> Sink<G::Cells> for Relay<'_, G> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        if targets.any() {
            self.flow = (self.visit)(Batch::Set(group), targets);
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        let destination = G::Cells::only(ply.to).when(ply.from != ANSWER);
        self.flow = (self.visit)(Batch::One(G::pack(ply)), destination);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.flow.is_break()
    }
}
