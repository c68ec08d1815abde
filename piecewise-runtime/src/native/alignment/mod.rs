//! Playouts of games in which pieces are only placed, until they make a line or fill the board.

mod lanes;
mod tracks;

use super::{Alignment, Anyone, Cells, Cpu, Field, Native, Portable};
use crate::bits::with_cpu;
use crate::engine::{Rng, Searchable};
use crate::{Outcome, Playouts};

impl Alignment {
    /// Plays random games one at a time, from a position with an empty cell and no line.
    pub fn play_singly(
        &self,
        cpu: impl Cpu,
        start: &impl Searchable,
        games: u64,
        rng: Rng,
    ) -> Playouts {
        let mut tally = Playouts::default();
        let record = |plies, outcome| tally.record(plies, Some(outcome));
        tracks::Start::of(start).play(cpu, self, (games, rng), record);
        tally
    }

    /// The outcome of one random game from such a position.
    pub fn play_once(&self, start: &impl Searchable, rng: &mut Rng) -> Outcome<u8> {
        let (start, games) = (tracks::Start::of(start), (1, Rng::new(rng.word())));
        let mut result = Outcome::Draw;
        with_cpu!(cpu => start.play(cpu, self, games, |_, outcome| result = outcome));
        result
    }

    /// Plays random games, unless `start` is over already.
    #[inline]
    pub(super) fn play<G: Native>(
        &self,
        cpu: impl Cpu,
        start: &G,
        games: u64,
        rng: Rng,
    ) -> Option<Playouts> {
        let (fields, players) = (start.fields(), G::SHAPE.players);
        let is_full = fields.occupied().count() as usize == G::GRID.board.cells().count();
        let has_line = core::convert::identity(
            #[inline(always)]
            |cells| start.has_line::<Anyone>(Portable, cells),
        );
        if is_full || (0..players).any(|side| has_line(fields.set(Field::Side(side)))) {
            return None;
        }
        let (own, occupied) = (fields.set(Field::Side(0)).word(0), fields.occupied().word(0));
        let has_lanes = const { matches!(G::ALIGNMENT, Some(Self { has_lanes: true, .. })) };
        Some(if !has_lanes || games < lanes::FEWEST_GAMES {
            self.play_singly(cpu, start, games, rng)
        } else if const { size_of::<G::Cells>() <= size_of::<u32>() } {
            lanes::Start::<u32>::new(G::GRID, own, occupied, fields.turn())
                .play(cpu, self, games, rng, has_line)
        } else {
            lanes::Start::<u64>::new(G::GRID, own, occupied, fields.turn())
                .play(cpu, self, games, rng, has_line)
        })
    }
}
