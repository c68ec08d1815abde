//! A state of a game that runs on the machine, as an [`Engine`].

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use piecewise_runtime::engine::{
    Engine, Hop, MAX_PLIES, Occupant, Reason, Rng, SmallVec, Snapshot, Verdict,
};
use piecewise_runtime::native::{Cells, Field, Portable, Wide, has_same_moves};
use piecewise_runtime::{Cell, Description, Game, MoveDetails, Playouts};

use crate::LoadedMove;
use crate::bytecode::{Bits, Bytecode, Entry, register_words};
use crate::facts::Facts;
use crate::kernels::Kernels;
use crate::layout::{Layout, Words};
use crate::output::Room;
use crate::playout::Games;
use crate::run::Machine;

/// A state of a game whose rules were read at run time.
///
/// Its players and pieces are indices into its [`Description`]. States share their game's rules, so
/// a clone is cheap.
///
/// Every game has this type, and one type of move. `play` and `is_legal` refuse a move of another game;
/// what takes a move to be legal may panic on one.
pub struct Loaded {
    pub(crate) game: Arc<Handle>,
    pub(crate) words: Words,
}

/// Each state counts a reference to one of these. A search takes one of its own, so that threads do
/// not contend for the count.
#[derive(Clone)]
#[repr(align(64))]
pub struct Handle(Arc<Shared>);

impl Deref for Handle {
    type Target = Shared;

    #[inline(always)]
    fn deref(&self) -> &Shared {
        &self.0
    }
}

/// What all the states of a game share.
pub struct Shared {
    pub facts: Facts,
    pub kernels: Box<dyn Kernels>,
}

impl Loaded {
    /// The game at its first decision after `setup`.
    #[doc(hidden)]
    pub fn new(bytecode: Bytecode, description: Description, setup: &Snapshot) -> Self {
        let Bytecode { code, constants, sets, words, grid, shape, endings, alignment, automaton } =
            bytecode;
        let layout = Layout::new(shape, words, register_words(words));
        let may_end_with_moves =
            endings.iter().any(|it| matches!(it, Reason::NoProgress(_) | Reason::DeadMaterial));
        let facts =
            Facts { description, layout, endings, may_end_with_moves, automaton, alignment, grid };
        macro_rules! machine {
            ($word:ty) => {
                Box::new(Machine::<$word>::new(facts.clone(), code, &constants, &sets, words))
            };
        }
        let kernels: Box<dyn Kernels> = match layout.width {
            #[cfg(feature = "fast")]
            1 => machine!(u64),
            #[cfg(feature = "fast")]
            2 => machine!(Wide<2>),
            #[cfg(feature = "fast")]
            3 => machine!(Wide<3>),
            #[cfg(feature = "fast")]
            4 => machine!(Wide<4>),
            #[cfg(feature = "fast")]
            6 => machine!(Wide<6>),
            _ => machine!(Wide<11>),
        };
        let words = layout.restore(setup, &facts.grid());
        Self { game: Arc::new(Handle(Arc::new(Shared { facts, kernels }))), words }
            .changed(Entry::Resume, None)
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> &Layout {
        &self.game.facts.layout
    }

    /// The state that an entry returns.
    #[inline]
    pub(crate) fn changed(&self, entry: Entry, chosen: Option<&LoadedMove>) -> Self {
        let mut next = self.clone();
        self.game.kernels.change(entry, &mut next.words, chosen);
        next
    }

    /// Forgets a trail that can make no difference.
    #[inline]
    pub(crate) fn settle(&mut self) {
        let layout = self.layout();
        if layout.shape.trails == 1
            && layout.set(&self.words, Field::Crossed(0)).iter().any(|&word| word != 0)
        {
            let plain = self.changed(Entry::WithoutTrail, None);
            if plain != *self && has_same_moves(self, &plain) {
                *self = plain;
            }
        }
    }

    /// Whether a game with an alignment has an empty cell and no line.
    fn is_open(&self) -> bool {
        let sides = (0..self.layout().shape.players).map(Field::Side);
        let sides = sides.map(|side| self.layout().set(&self.words, side));
        let pieces: u32 = sides.clone().flatten().map(|word| word.count_ones()).sum();
        (pieces as usize) < self.describe().board.cells().count()
            && !{ sides }.any(|side| self.game.kernels.ask(Entry::HasLine, &self.words, side).any())
    }
}

impl Clone for Loaded {
    #[inline]
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), words: Words::from_slice(&self.words) }
    }

    /// Within one game, only the words are copied.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.game, &source.game) {
            self.words.copy_from_slice(&source.words);
        } else {
            *self = source.clone();
        }
    }
}

/// States that were loaded apart are equal if their games have the same name and rules.
impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| (it.describe().facts.fingerprint, it.describe().name()));
        self.words == other.words && ours == theirs
    }
}

impl Eq for Loaded {}

impl Hash for Loaded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words.hash(hasher);
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(&self.describe().name).field(&self.position()).finish()
    }
}

impl Engine for Loaded {
    type RawPlayer = usize;
    type RawPiece = usize;
    type RawMove = LoadedMove;
    type Room = Room;

    #[inline]
    fn raw_player(player: u8) -> usize {
        player.into()
    }

    #[inline]
    fn raw_piece(piece: u8) -> usize {
        piece.into()
    }

    #[inline]
    fn describe(&self) -> &Description {
        &self.game.facts.description
    }

    #[inline(always)]
    fn turn(&self) -> u8 {
        let layout = self.layout();
        if layout.shape.has_step {
            layout.player(&self.words, self.stage().seat())
        } else {
            layout.turn(&self.words)
        }
    }

    #[inline]
    fn step(&self) -> u8 {
        let layout = self.layout();
        if layout.shape.has_step { self.words[layout.place(Field::Step)] as u8 } else { 0 }
    }

    fn snapshot(&self) -> Snapshot {
        self.layout().snapshot(&self.words, &self.game.facts.grid())
    }

    #[inline]
    fn occupant(&self, cell: Cell) -> Option<Occupant> {
        self.layout().occupant(&self.words, self.game.facts.grid().bit(cell)?)
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        let words = self.layout().restore(snapshot, &self.game.facts.grid());
        let mut state = Self { game: self.game.clone(), words }.changed(Entry::Resume, None);
        state.settle();
        state
    }

    #[inline]
    fn fill(&self, moves: &mut SmallVec<Room>) {
        self.game.kernels.list(Entry::List, &self.words, moves);
    }

    fn allows(&self, chosen: &LoadedMove) -> bool {
        let (kernels, to) = (&self.game.kernels, chosen.bare::<u64>().to);
        let (mut groups, mut is_found) = (SmallVec::<[u32; 64]>::new(), false);
        kernels.offer(&self.words, &mut |offer| match offer {
            Ok((group, targets)) => groups.extend(targets.has(to).then_some(group)),
            Err(single) => is_found |= single == *chosen,
        });
        is_found || groups.iter().any(|&group| kernels.member(&self.words, group, to) == *chosen)
    }

    #[inline]
    fn apply(&self, chosen: &LoadedMove) -> Self {
        let mut next = self.changed(Entry::Advance, Some(chosen));
        next.settle();
        next
    }

    #[inline]
    fn half_points(&self, player: u8) -> i32 {
        self.game.kernels.ask(Entry::Score, &self.words, &[player.into()]).0[0].cast_signed() as i32
    }

    fn is_check(&self) -> bool {
        self.stage().moves_a_piece() && self.game.kernels.holds(Entry::IsCheck, &self.words)
    }

    #[inline]
    fn verdict(&self) -> Option<Verdict> {
        self.game.kernels.verdict(&self.words, true)
    }

    fn details(&self, chosen: &LoadedMove) -> MoveDetails {
        let (ply, game, grid) = (chosen.ply::<Bits>(), self.describe(), self.game.facts.grid());
        let mut bits = ply.ends().into_iter().flatten().chain((ply.victims | ply.crossed).bits());
        // A move of another game has this type too. It stands for an answer that no game has.
        let is_foreign = !ply.is_answer() && usize::from(ply.piece) >= game.pieces.len()
            || usize::from(ply.castle) >= game.escorts()
            || bits.any(|bit| bit as usize >= grid.cells.len());
        if is_foreign { MoveDetails::answering(u8::MAX) } else { grid.details(game, ply) }
    }

    fn raw_move(&self, wanted: &MoveDetails) -> Option<LoadedMove> {
        let grid = self.game.facts.grid();
        let to = wanted.destination().map_or(Some(0), |cell| grid.bit(cell))?;
        let is_wanted = |it: &&LoadedMove| it.bare::<u64>().to == to && self.details(it) == *wanted;
        self.legal_moves().iter().find(is_wanted).cloned()
    }

    fn hops(&self, origin: Cell) -> Vec<Hop> {
        self.game.kernels.hops(&self.words, origin)
    }

    #[inline]
    fn move_count(&self) -> u64 {
        self.count_leaves(1)
    }

    #[inline]
    fn count_leaves(&self, depth: u32) -> u64 {
        self.game.kernels.perft(&self.words, depth)
    }

    fn play_out(&self, count: u64, mut rng: Rng) -> Playouts {
        if let Some(rules) = self.game.facts.alignment.filter(|_| self.is_open()) {
            return rules.play_singly(Portable, self, count, rng);
        }
        let mut tally = Playouts::default();
        self.game.kernels.play(Games {
            count,
            start: &|_| &self.words,
            rng: &mut rng,
            most: MAX_PLIES,
            stops: &mut || false,
            report: &mut |_, plies, _, outcome| tally.record(plies, outcome),
        });
        tally
    }

    #[inline]
    fn key(&self) -> u64 {
        self.layout().quick_key(&self.words)
    }
}
