//! Makes every generated state an [`Engine`], and so a [`Game`].

use alloc::vec::Vec;
use core::fmt;

use super::list::List;
use super::perft::count;
use super::playout::has_no_move;
use super::{
    Anyone, Cells, Cpu, Field, Group, Native, Ply, Portable, Restored, Sink, Trace, perft_on,
    playouts_on,
};
use crate::bits::with_cpu;
use crate::engine::{Engine, Hop, Occupant, Rng, SmallVec, Snapshot, Verdict};
use crate::{Cell, Description, Game, MoveDetails, Playouts};

impl<G: Native> Engine for G {
    type RawPlayer = G::Player;
    type RawPiece = G::Piece;
    type RawMove = G::Move;
    type Room = <G as Native>::Room;

    fn raw_player(player: u8) -> G::Player {
        G::PLAYERS[usize::from(player)]
    }

    fn raw_piece(piece: u8) -> G::Piece {
        G::PIECES[usize::from(piece)]
    }

    fn describe(&self) -> &Description {
        <G as Native>::description()
    }

    #[inline]
    fn turn(&self) -> u8 {
        let turn = self.fields().turn();
        if G::SHAPE.has_step { (turn + self.stage().seat()) % G::SHAPE.players } else { turn }
    }

    #[inline]
    fn step(&self) -> u8 {
        self.fields().step()
    }

    fn snapshot(&self) -> Snapshot {
        self.fields().snapshot(G::GRID)
    }

    #[inline]
    fn occupant(&self, cell: Cell) -> Option<Occupant> {
        self.fields().occupant(G::GRID.bit(cell)?)
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        let values = Restored::of(G::SHAPE, G::GRID, snapshot);
        let state = G::build(|index| values.sets[index], |bank, index| values.numbers(bank)[index]);
        settled(state.resume::<Anyone>(Portable).tidy::<Anyone>(Portable, !G::Cells::NONE))
    }

    #[inline]
    fn fill(&self, moves: &mut SmallVec<Self::Room>) {
        with_cpu!(cpu => cpu.call(
            #[inline(always)]
            || List::fill(cpu, self, moves, #[inline(always)] |list| self.offer_legal(cpu, list, false))
        ));
    }

    fn allows(&self, action: &G::Move) -> bool {
        let mut search = Search { state: self, wanted: G::unpack(*action), found: false };
        with_cpu!(cpu => cpu.call(#[inline(always)] || self.offer_legal(cpu, &mut search, false)));
        search.found
    }

    #[inline(always)]
    fn apply(&self, action: &G::Move) -> Self {
        settled(applied(self, *action))
    }

    #[inline]
    fn is_check(&self) -> bool {
        (!G::SHAPE.has_step || self.stage().moves_a_piece())
            && with_cpu!(cpu => Native::is_check::<Anyone>(self, cpu))
    }

    #[inline]
    fn verdict(&self) -> Option<Verdict> {
        self.judged(Portable, with_cpu!(cpu => has_no_move(cpu, *self)))
    }

    fn half_points(&self, player: u8) -> i32 {
        Native::score::<Anyone>(self, Portable, player.into()) as i32
    }

    fn details(&self, action: &G::Move) -> MoveDetails {
        details::<G>(*action)
    }

    fn raw_move(&self, wanted: &MoveDetails) -> Option<G::Move> {
        let to = wanted.destination().map_or(Some(0), |cell| G::GRID.bit(cell))?;
        let is_wanted =
            |&chosen: &G::Move| G::unpack(chosen).to == to && details::<G>(chosen) == *wanted;
        self.legal_moves().into_iter().find(is_wanted)
    }

    fn hops(&self, origin: Cell) -> Vec<Hop> {
        let mut trace = Trace { grid: G::GRID, origin, hops: Vec::new() };
        if let Some(from) = G::GRID.bit(origin) {
            self.trace::<Anyone>(Portable, &mut trace, from.into());
        }
        trace.hops
    }

    #[inline]
    fn move_count(&self) -> u64 {
        with_cpu!(cpu => if self.is_decided::<Anyone>(cpu) { 0 } else { count::<G, Anyone>(cpu, self) })
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        with_cpu!(cpu => perft_on(cpu, self, depth))
    }

    fn play_out(&self, games: u64, rng: Rng) -> Playouts {
        with_cpu!(cpu => playouts_on(cpu, self, games, rng))
    }

    #[inline]
    fn key(&self) -> u64 {
        self.fields().quick_key()
    }
}

/// The state after a move, without its dead rights.
#[inline(always)]
pub(super) fn applied<G: Native>(state: &G, chosen: G::Move) -> G {
    let ply = G::unpack(chosen);
    // Only a game with phases does enough here to repay asking for the CPU's features.
    let next = if G::SHAPE.has_step {
        with_cpu!(cpu => Native::apply::<Anyone>(state, cpu, ply))
    } else {
        Native::apply::<Anyone>(state, Portable, ply)
    };
    let unmoved = |state: &G| state.fields().set(Field::Unmoved);
    let moved = if G::SHAPE.has_unmoved { unmoved(state) ^ unmoved(&next) } else { Cells::NONE };
    next.tidy::<Anyone>(Portable, moved)
}

/// Forgets a trail that can make no difference. Kernels skip this, since they compare no states.
#[inline(always)]
pub(super) fn settled<G: Native>(state: G) -> G {
    #[cold]
    #[inline(never)]
    fn is_needless<G: Native>(state: G) -> bool {
        let plain = state.without_trail::<Anyone>(Portable);
        plain != state && has_same_moves(&state, &plain)
    }
    let has_trail = G::SHAPE.trails == 1 && state.fields().set(Field::Crossed(0)).any();
    if has_trail && is_needless(state) { state.without_trail::<Anyone>(Portable) } else { state }
}

/// Whether two states have the same legal moves, in any order.
pub fn has_same_moves<G: Game>(first: &G, second: &G) -> bool {
    first.move_count() == second.move_count() && {
        let (first, second) = (first.legal_moves(), second.legal_moves());
        first.iter().zip(&second).all(|(one, other)| one == other || second.contains(one))
    }
}

fn details<G: Native>(chosen: G::Move) -> MoveDetails {
    G::GRID.details(<G as Native>::description(), G::unpack(chosen))
}

/// Shows a state as its game's name and its FEN.
pub fn debug_state<G: Native>(state: &G, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_tuple(&state.describe().name).field(&state.position()).finish()
}

/// Shows a move by its cells and not by its bits.
pub fn debug_move<G: Native>(chosen: G::Move, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let MoveDetails { origin, destination, piece, removed, answer, is_pick, .. } =
        details::<G>(chosen);
    if let Some(answer) = answer {
        let label = &<G as Native>::description().script.answers[usize::from(answer)].name;
        let mut tuple = formatter.debug_tuple("Move");
        tuple.field(label);
        return if is_pick { tuple.field(&destination).finish() } else { tuple.finish() };
    }
    (formatter.debug_struct("Move"))
        .field("origin", &origin)
        .field("destination", &destination)
        .field("piece", &G::raw_piece(piece))
        .field("removed", &removed)
        .finish()
}

struct Search<'a, G: Native> {
    state: &'a G,
    wanted: Ply<G::Cells>,
    found: bool,
}

impl<G: Native> Sink<G::Cells> for Search<'_, G> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        if targets.has(self.wanted.to) {
            self.one(self.state.member::<Anyone>(group, self.wanted.to));
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        self.found |= ply == self.wanted;
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.found
    }
}
