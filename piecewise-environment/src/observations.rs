//! Writes what a player can see of a state.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{Snapshot, Stage};
use piecewise_runtime::{Board, Cell, Description, Game};

use crate::planes::{self, Plane, Rare};
use crate::{ActionState, Viewpoint};

/// A state as a stack of planes, each with a value from 0 to 1 for every row and column.
///
/// They hold all that decides play, but for other players' sealed choices and the boards that superko
/// forbids. A method that is given a state of another game may panic.
#[derive(Clone, Debug)]
pub struct Observations {
    board: Board,
    viewpoint: Viewpoint,
    planes: Vec<Plane>,
    names: Vec<String>,
    /// How many of the first planes hold pieces.
    of_pieces: usize,
    /// For each observer and each cell of the rectangle, where it lies in a plane.
    places: Vec<u16>,
    /// For each observer, player and type of piece, where its plane begins.
    starts: Vec<u32>,
}

/// One plane as it is being written. It begins as all zeros.
struct Sheet<'a> {
    board: &'a Board,
    places: &'a [u16],
    values: &'a mut [f32],
}

impl Sheet<'_> {
    fn put(&mut self, cell: Cell, value: f32) {
        self.values[usize::from(self.places[self.board.index(cell)])] = value;
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|cell| self.put(cell, 1.0));
    }

    #[inline]
    fn flag(&mut self, holds: bool) {
        if holds {
            self.values.fill(1.0);
        }
    }

    fn share(&mut self, part: impl Into<f32>, whole: impl Into<f32>) {
        self.values.fill((part.into() / whole.into().max(1.0)).min(1.0));
    }
}

impl Observations {
    /// The observations of `game`.
    pub fn new(game: &Description, viewpoint: Viewpoint) -> Self {
        let (board, planes) = (game.board, planes::of(game, viewpoint));
        let names = planes.iter().map(|plane| plane.name(game, viewpoint)).collect();
        let places = viewpoint.frames(game).into_iter().flat_map(|frame| {
            board.rectangle().map(move |cell| board.index(frame.cell(&board, cell)) as u16)
        });
        let (players, types) = (game.players.len(), game.pieces.len());
        let of_pieces = planes.partition_point(|plane| matches!(plane, Plane::Pieces { .. }));
        let starts = vec![u32::MAX; players * players * types];
        let mut new =
            Self { board, viewpoint, planes, names, of_pieces, places: places.collect(), starts };
        for (index, plane) in new.planes.iter().enumerate() {
            let &Plane::Pieces { seat, piece } = plane else { break };
            for observer in 0..game.player_count() {
                let row =
                    usize::from(observer) * players + usize::from(new.seated(game, observer, seat));
                new.starts[row * types + usize::from(piece)] = (index * board.area()) as u32;
            }
        }
        new
    }

    /// The numbers of planes, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        [self.planes.len(), self.board.rows.into(), self.board.columns.into()]
    }

    /// How many values an observation has.
    #[inline]
    pub fn size(&self) -> usize {
        self.planes.len() * self.board.area()
    }

    /// What each plane shows, such as `White Pawn` or `enemy to move`.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The player in a seat.
    #[inline]
    fn seated(&self, game: &Description, observer: u8, seat: u8) -> u8 {
        let player = if self.viewpoint == Viewpoint::Mover { observer + seat } else { seat };
        player.min(player.wrapping_sub(game.player_count()))
    }

    /// Writes what `observer` sees: plane by plane, and in each row by row from the top left.
    ///
    /// # Panics
    ///
    /// Panics unless `buffer` has [`size`](Self::size) values, and the game has such a player.
    pub fn write<G: Game>(
        &self,
        now: &ActionState<G>,
        observer: impl Into<usize>,
        buffer: &mut [f32],
    ) {
        assert_eq!(buffer.len(), self.size(), "the buffer is not the size of an observation");
        let (state, observer, board, area) =
            (now.state(), observer.into(), &self.board, self.board.area());
        let (game, turn, places) =
            (state.describe(), state.turn(), &self.places[observer * area..][..area]);
        let types = game.pieces.len();
        let starts = &self.starts[observer * game.players.len() * types..];
        buffer.fill(0.0);
        state.each_piece(|cell, of| {
            let start = starts[usize::from(of.player) * types + usize::from(of.piece)];
            buffer[start as usize + usize::from(places[board.index(cell)])] = 1.0;
        });

        let (observer, fork, mut snapshot) = (observer as u8, now.under_way.as_deref(), None);
        let stops = fork.map_or(&[][..], |fork| &fork.stops);
        for (index, &plane) in self.planes.iter().enumerate().skip(self.of_pieces) {
            let sheet = &mut Sheet { board, places, values: &mut buffer[index * area..][..area] };
            match plane {
                Plane::Pieces { .. } => {}
                Plane::ToMove { seat } => sheet.flag(self.seated(game, observer, seat) == turn),
                Plane::Observer { player } => sheet.flag(player == observer),
                Plane::Playable => sheet.mark(board.cells()),
                Plane::Phase { step } => sheet.flag(step == state.step()),
                Plane::Value { register, seat } => {
                    let facts = game.script.registers[usize::from(register)].facts;
                    let player = (facts.count > 1).then(|| self.seated(game, observer, seat));
                    let is_hidden =
                        chooser(state, register, player).is_some_and(|it| it != observer);
                    let value = state.value(usize::from(facts.first + player.unwrap_or(0)));
                    sheet.share(if is_hidden { facts.start } else { value }, facts.most);
                }
                Plane::Repeats => {
                    let times = [game.facts.repetition, game.facts.perpetual_check]
                        .map(|it| it.map_or(1, |it| it.0));
                    sheet.share(now.repeats, times[0].max(times[1]) - 1);
                }
                Plane::Origin => sheet.mark(stops.first().copied()),
                Plane::Jumper => sheet.mark(stops.last().copied()),
                Plane::Jumped => sheet.mark(fork.iter().flat_map(|fork| &fork.taken).copied()),
                Plane::Rare(rare) => {
                    let snapshot = snapshot.get_or_insert_with(|| state.snapshot());
                    write_rare(
                        rare,
                        game,
                        snapshot,
                        &|seat| self.seated(game, observer, seat),
                        sheet,
                    );
                }
            }
        }
    }
}

/// Who has made a choice that is still sealed, if a register holds one: in `player`'s value, or in its only one.
fn chooser(state: &impl Game, register: u8, player: Option<u8>) -> Option<u8> {
    let game = state.describe();
    let waiting = (0..state.step()).rev().filter(|&step| game.script.stage(step).waits());
    let mut sealed = waiting.take_while(|_| state.is_sealed()).map_while(|step| {
        let Stage::Sealed(seat) = game.script.stage(step) else { return None };
        Some((step, (state.owner() + seat) % game.player_count()))
    });
    let found = sealed.find(|&(step, chooser)| {
        game.repertoire.secrets.contains(&[step, register]) && player.is_none_or(|it| it == chooser)
    });
    found.map(|(_, chooser)| chooser)
}

fn write_rare(
    plane: Rare,
    game: &Description,
    now: &Snapshot,
    seated: &dyn Fn(u8) -> u8,
    sheet: &mut Sheet,
) {
    let last = &now.last_move;
    let by_type = |piece: u8| f32::from(piece + 1) / f32::from(game.pieces.len() as u8);
    match plane {
        Rare::Unmoved => sheet.mark(now.unmoved.cells()),
        Rare::Crossed { seat } => {
            let owner = |cell| now.cells[game.board.index(cell)].map(|of| of.player);
            let own = now.trails.iter().filter(|trail| owner(trail.crosser) == Some(seated(seat)));
            sheet.mark(own.flat_map(|trail| &trail.crossed).copied());
        }
        Rare::Crosser => sheet.mark(now.trails.iter().map(|trail| trail.crosser)),
        Rare::Mark(mark) => sheet.mark(now.marks[usize::from(mark)].cells()),
        Rare::Lent { seat, piece } => {
            let types = now.lent[seat.map_or(now.lent.len() - 1, |seat| seated(seat).into())];
            sheet.flag(types >> piece & 1 == 1);
        }
        Rare::QuietMoves => sheet.share(now.clock.quiet_moves, game.repertoire.most_quiet_moves),
        Rare::Left => sheet.mark(last.origins.iter().copied()),
        Rare::Mover => last.mover.into_iter().for_each(|it| sheet.put(it.cell, by_type(it.piece))),
        Rare::MoverWasUnmoved => sheet.flag(last.mover.is_some_and(|mover| mover.was_unmoved)),
        Rare::Victims { seat } => {
            let own = last.victims.iter().filter(|(_, of)| of.player == seated(seat));
            own.for_each(|&(cell, of)| sheet.put(cell, by_type(of.piece)));
        }
        Rare::Pending => sheet.mark(last.pending.iter().copied()),
    }
}
