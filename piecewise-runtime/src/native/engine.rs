//! Makes every generated state an [`Engine`], and so a [`Game`].

use alloc::vec::Vec;
use core::fmt;

use super::cpu::with_cpu;
use super::perft::count;
use super::{Anyone, Cells, Cpu, Grid, Group, Native, Ply, Sink, perft_on, playouts_on};
use crate::engine::{
    Engine, HashedSet, Hop, Mixer, Occupant, Rng, SmallVec, Snapshot, Stop, Task, Verdict,
};
use crate::{Cell, Description, Game, MoveDetails, Playouts};

impl<G: Native> Engine for G {
    type Seat = G::Player;
    type Kind = G::Piece;
    type Action = G::Move;
    type Room = <G as Native>::Room;

    fn seat(player: u8) -> G::Player {
        G::PLAYERS[usize::from(player)]
    }

    fn kind(piece: u8) -> G::Piece {
        G::PIECES[usize::from(piece)]
    }

    fn describe(&self) -> &Description {
        <G as Native>::description()
    }

    #[inline]
    fn turn(&self) -> u8 {
        let game = <G as Native>::description();
        match game.script.stage(Native::step(self)).seat() {
            0 => Native::turn(self),
            seat => (Native::turn(self) + seat) % game.player_count(),
        }
    }

    #[inline]
    fn step(&self) -> u8 {
        Native::step(self)
    }

    fn snapshot(&self) -> Snapshot {
        Native::snapshot(self)
    }

    fn occupant(&self, cell: Cell) -> Option<Occupant> {
        Native::occupant(self, G::GRID.bit(cell)?)
    }

    fn restore(&self, snapshot: &Snapshot) -> Self {
        settled(<G as Native>::restore(snapshot))
    }

    fn fill(&self, moves: &mut SmallVec<Self::Room>) {
        offer_legal(self, &mut List { state: self, moves });
    }

    fn allows(&self, action: &G::Move) -> bool {
        let mut search = Search { state: self, wanted: G::unpack(*action), found: false };
        offer_legal(self, &mut search);
        search.found
    }

    #[inline]
    fn apply(&self, action: &G::Move) -> Self {
        settled(Native::apply::<Anyone>(self, G::unpack(*action)))
    }

    fn is_check(&self) -> bool {
        self.stage().moves_a_piece() && Native::is_check(self)
    }

    fn verdict(&self) -> Option<Verdict> {
        Native::verdict(self, || with_cpu!(cpu => count::<G, Anyone>(cpu, self)) == 0)
    }

    fn details(&self, action: &G::Move) -> MoveDetails {
        details::<G>(*action)
    }

    fn action(&self, wanted: &MoveDetails) -> Option<G::Move> {
        let to = if wanted.answer.is_some() { 0 } else { G::GRID.bit(wanted.destination)? };
        let is_wanted =
            |&chosen: &G::Move| G::unpack(chosen).to == to && details::<G>(chosen) == *wanted;
        self.legal_moves().into_iter().find(is_wanted)
    }

    fn hops(&self, origin: Cell) -> Vec<Hop> {
        let mut trace = Trace { grid: G::GRID, origin, hops: Vec::new() };
        if let Some(from) = G::GRID.bit(origin) {
            self.trace(from, &mut trace);
        }
        trace.hops
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        with_cpu!(cpu => perft_on(cpu, self, depth))
    }

    fn play_out(&self, games: u64, rng: Rng) -> Playouts {
        with_cpu!(cpu => playouts_on(cpu, self, games, rng))
    }

    #[inline]
    fn key(&self) -> u64 {
        Mixer::of(&self.without_clock().without_dead_rights())
    }

    fn think(&self, task: &mut Task) -> Option<G::Move> {
        task.choose(self)
    }
}

/// Forgets what can make no difference. Kernels skip this, since they compare no states.
#[inline]
fn settled<G: Native>(state: G) -> G {
    let state = state.without_dead_rights();
    let moves = |state: &G| {
        let mut moves = SmallVec::new();
        state.fill(&mut moves);
        moves
    };
    let is_alike = |plain: &G| {
        let (with, without) = (moves(&state), moves(plain));
        with.len() == without.len()
            && (with == without || {
                let known: HashedSet<&G::Move> = without.iter().collect();
                with.iter().all(|chosen| known.contains(chosen))
            })
    };
    state.without_trail().filter(is_alike).unwrap_or(state)
}

#[inline]
fn offer_legal<G: Native>(state: &G, sink: &mut impl Sink<G::Cells>) {
    if !state.is_decided::<Anyone>() {
        with_cpu!(cpu => cpu.enter(
            #[inline(always)]
            || state.generate::<Anyone>(cpu, sink)
        ));
    }
}

fn details<G: Native>(chosen: G::Move) -> MoveDetails {
    let ply = G::unpack(chosen);
    if ply.from == Group::ANSWER {
        return MoveDetails::answering(ply.piece);
    }
    let castle = usize::from(ply.castle)
        .checked_sub(1)
        .map(|index| <G as Native>::description().castles[index]);
    MoveDetails {
        origin: (ply.from != Group::HAND).then(|| G::GRID.cell(ply.from)),
        destination: G::GRID.cell(ply.to),
        piece: ply.piece,
        removed: G::GRID.list(ply.victims),
        partner: castle.map(|castle| (castle.partner_from, castle.partner_to)),
        crossed: G::GRID.list(ply.crossed),
        answer: None,
    }
}

/// Shows a state as its game's name and its FEN.
pub fn debug_state<G: Native>(state: &G, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_tuple(&state.describe().name).field(&state.position()).finish()
}

/// Shows a move by its cells and not by its bits.
pub fn debug_move<G: Native>(chosen: G::Move, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let MoveDetails { origin, destination, piece, removed, answer, .. } = details::<G>(chosen);
    if let Some(answer) = answer {
        let label = &<G as Native>::description().script.answers[usize::from(answer)].name;
        return formatter.debug_tuple("Move").field(label).finish();
    }
    (formatter.debug_struct("Move"))
        .field("origin", &origin)
        .field("destination", &destination)
        .field("piece", &G::kind(piece))
        .field("removed", &removed)
        .finish()
}

struct List<'a, G: Native> {
    state: &'a G,
    moves: &'a mut SmallVec<G::Room>,
}

impl<G: Native> Sink<G::Cells> for List<'_, G> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        for to in targets.bits() {
            self.one(self.state.expand::<Anyone>(group, to));
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        self.moves.push(G::pack(ply));
    }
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
            self.one(self.state.expand::<Anyone>(group, self.wanted.to));
        }
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        self.found |= ply == self.wanted;
    }
}

struct Trace {
    grid: &'static Grid,
    origin: Cell,
    hops: Vec<Hop>,
}

impl<C: Cells> Sink<C> for Trace {
    fn set(&mut self, _: Group, _: C) {}

    fn one(&mut self, _: Ply<C>) {}

    fn hop(&mut self, before: Ply<C>, after: Ply<C>) {
        let grid = self.grid;
        if grid.cell(before.from) == self.origin {
            let [from, to] = [before, after].map(|ply| Stop {
                cell: grid.cell(ply.to),
                piece: ply.piece,
                removed: grid.list(ply.victims),
            });
            self.hops.push(Hop { from, to });
        }
    }
}
