//! Positions and moves as numbers, for programs that learn to play.

use alloc::fmt;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::board::{Board, Cell};
use crate::description::{Description, PieceInfo};
use crate::game::Game;
use crate::moves::MoveDetails;
use crate::occupant::Occupant;
use crate::script::Stage;

/// A fixed number for every move that a game can have.
///
/// Numbers depend only on the rules, so they are the same in every position and for a game that is
/// compiled or loaded. Many are never legal.
///
/// ```
/// use piecewise::games::TicTacToe;
/// use piecewise::{Game, MoveNumbers};
///
/// let start = TicTacToe::new();
/// let numbers = MoveNumbers::new(start.description()).ok_or("it has chains")?;
/// assert_eq!(numbers.number(&start, &start.parse_move("1 1")?), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveNumbers {
    board: Board,
    /// For each cell of the rectangle, its index among the playable ones, and among those on which
    /// a piece can promote.
    cells: Vec<(usize, usize)>,
    playable: usize,
    promoting: usize,
    placed: Vec<u8>,
    promoted: Vec<u8>,
    entering: Vec<u8>,
    /// The answers that pick a cell.
    picks: Vec<u8>,
    /// Where the placements, castlings, plain moves, promotions, moves behind which a piece enters,
    /// and picks begin, and where they end.
    starts: [usize; 7],
}

impl MoveNumbers {
    /// `None` if a start and an end can leave a choice of victims, as a chain of jumps can.
    pub fn new(game: &Description) -> Option<Self> {
        let (board, facts) = (game.board, game.facts);
        let mut counts = (0, 0);
        let index = |cell: Cell| {
            let before = counts;
            counts = (
                before.0 + usize::from(board.is_playable(cell)),
                before.1 + usize::from(facts.promotion_cells.has(cell)),
            );
            before
        };
        let cells = board.rectangle().map(index).collect();
        let types = |fits: fn(&PieceInfo) -> bool| {
            (0..)
                .zip(game.pieces.iter())
                .filter(|(_, info)| fits(info))
                .map(|(piece, _)| piece)
                .collect::<Vec<u8>>()
        };
        let (placed, promoted) =
            (types(|info| info.facts.is_placed), types(|info| info.facts.is_promoted));
        let ((playable, promoting), styles) = (counts, usize::from(facts.capture_styles?));
        let entering: Vec<u8> = game.entering_types().collect();
        let is_picked = |name: &str| {
            game.script
                .steps
                .iter()
                .any(|step| matches!(step.facts, Stage::Pick(_)) && step.name == name)
        };
        let picks: Vec<u8> = (0..)
            .zip(game.script.answers.iter())
            .filter(|(_, it)| is_picked(&it.name))
            .map(|it| it.0)
            .collect();
        // A game in which no piece moves needs no numbers for it.
        let [castlings, plain, promotions] = [
            game.castles.len(),
            styles * playable * playable,
            styles * promoted.len() * playable * promoting,
        ];
        let sizes = [
            game.script.answers.len(),
            placed.len() * playable,
            castlings,
            plain,
            promotions,
            entering.len() * (2 * castlings + plain + promotions),
            picks.len() * playable,
        ];
        let mut total = 0;
        let starts = sizes.map(|size| {
            total += size;
            total
        });
        Some(Self { board, cells, playable, promoting, placed, promoted, entering, picks, starts })
    }

    /// One more than the highest number.
    pub fn count(&self) -> usize {
        self.starts[6]
    }

    /// The number of one of `state`'s legal moves.
    pub fn number<G: Game>(&self, state: &G, chosen: &G::Move) -> usize {
        let details = state.details(chosen);
        let [_, castlings, plain, _, entries, picks, _] = self.starts;
        let rank = |list: &[u8], wanted| list.iter().position(|&it| it == wanted).unwrap_or(0);
        if let Some(answer) = details.answer.filter(|_| details.is_pick) {
            let cell = self.cells[self.board.index(details.destination)].0;
            return picks + rank(&self.picks, answer) * self.playable + cell;
        }
        let Some((cell, piece)) = details.entering else {
            return self.basic_number(state, details);
        };
        // Each type that enters has a copy of the moves, and one more of the castlings.
        let copy = entries - castlings;
        let first = entries + rank(&self.entering, piece) * (copy + plain - castlings);
        let second = if Some(cell) == details.origin { 0 } else { copy };
        first + second + self.basic_number(state, details) - castlings
    }

    fn basic_number(&self, state: &impl Game, details: MoveDetails) -> usize {
        let MoveDetails { origin, destination, piece, removed, partner, answer, .. } = details;
        let [placements, castlings, plain, promotions, ..] = self.starts;
        let indices = |cell: Cell| self.cells[self.board.index(cell)];
        let rank = |types: &[u8]| types.iter().position(|&other| other == piece).unwrap_or(0);
        let Some(origin) = origin else {
            return answer.map_or_else(
                || placements + rank(&self.placed) * self.playable + indices(destination).0,
                usize::from,
            );
        };
        if let Some((partner, _)) = partner {
            let mut castles = state.describe().castles.iter();
            let index = castles.position(|castle| {
                (castle.from, castle.to, castle.partner_from) == (origin, destination, partner)
            });
            return castlings + index.unwrap_or(0);
        }
        let by_owner = state.describe().facts.capture_styles > Some(3);
        // A piece that stays where it is goes by its victim.
        let (style, end) = match removed[..] {
            [] => (0, destination),
            [only] if only == destination => (0, destination),
            [first, ..] if origin == destination => (2, first),
            [first, ..] if let Some(victim) = state.occupant(first).filter(|_| by_owner) => {
                (3 + usize::from(victim.player), destination)
            }
            _ => (1, destination),
        };
        let start = style * self.playable + indices(origin).0;
        if state.occupant(origin).is_some_and(|of| of.piece == piece) {
            plain + start * self.playable + indices(end).0
        } else {
            promotions
                + (start * self.promoted.len() + rank(&self.promoted)) * self.promoting
                + indices(destination).1
        }
    }

    /// The legal move with this number, if there is one.
    pub fn find<G: Game>(&self, state: &G, number: usize) -> Option<G::Move> {
        state.legal_moves().into_iter().find(|chosen| self.number(state, chosen) == number)
    }

    /// For each number, whether it is a legal move.
    pub fn mask(&self, state: &impl Game) -> Vec<bool> {
        let mut mask = vec![false; self.count()];
        state.legal_moves().iter().for_each(|chosen| mask[self.number(state, chosen)] = true);
        mask
    }
}

/// A position as a stack of planes, each with a value from 0 to 1 for every row and column.
///
/// Every position of a game has the same planes, in the same order. They hold any sealed choice
/// that has been made.
///
/// ```
/// use piecewise::Planes;
/// use piecewise::games::TicTacToe;
///
/// let start = TicTacToe::new();
/// assert_eq!(Planes::of(&start).values().len(), Planes::names(&start).len() * 9);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Planes {
    values: Vec<f32>,
}

impl Planes {
    /// The planes of `state`.
    pub fn of(state: &impl Game) -> Self {
        let (mut values, board) = (Vec::new(), state.description().board());
        each_plane(state, |_, value| values.extend(board.rectangle().map(value)));
        Self { values }
    }

    /// What each plane of this game shows, such as `White Pawn` or `Black to move`.
    pub fn names(state: &impl Game) -> Vec<String> {
        let mut names = Vec::new();
        each_plane(state, |name, _| names.push(fmt::format(name)));
        names
    }

    /// Plane by plane, and in each row by row from the top left.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}

fn each_plane(state: &impl Game, mut add: impl FnMut(fmt::Arguments, &dyn Fn(Cell) -> f32)) {
    let (game, now) = (state.describe(), state.snapshot());
    for (player, owner) in (0..).zip(game.players.iter()) {
        for (piece, info) in
            (0..).zip(game.pieces.iter()).filter(|(_, info)| info.can_belong_to(player))
        {
            let is_there =
                |cell| now.cells[game.board.index(cell)] == Some(Occupant { player, piece });
            add(format_args!("{} {}", owner.name, info.name), &|cell| is_there(cell).into());
        }
    }
    (0..).zip(game.players.iter()).for_each(|(player, info)| {
        add(format_args!("{} to move", info.name), &|_| (player == state.turn()).into());
    });
    add(format_args!("playable"), &|cell| game.board.is_playable(cell).into());
    if !game.castles.is_empty() || game.pieces.iter().any(|piece| piece.facts.has_first_move) {
        add(format_args!("unmoved"), &|cell| now.unmoved.has(cell).into());
    }
    if game.facts.has_trails {
        add(format_args!("crossed"), &|cell| {
            now.trails.iter().any(|trail| trail.crossed.contains(&cell)).into()
        });
    }
    for (step, phase) in (0..).zip(game.script.steps.iter()).filter(|(_, step)| step.facts.waits())
    {
        add(format_args!("phase {}", phase.name), &|_| (step == now.step).into());
    }
    for register in game.script.registers.iter() {
        for (index, &value) in (1..).zip(&now.values[register.facts.slots()]) {
            add(format_args!("{} {index}", register.name), &|_| {
                f32::from(value) / f32::from(register.facts.most.max(1))
            });
        }
    }
    for (index, types) in (1..).zip(&now.lent) {
        (0..).zip(game.pieces.iter()).for_each(|(piece, info)| {
            add(format_args!("lent {index} {}", info.name), &|_| (types >> piece & 1 == 1).into());
        });
    }
    for (mark, cells) in game.script.marks.iter().zip(&now.marks) {
        add(format_args!("{}", mark.name), &|cell| cells.has(cell).into());
    }
    if game.script.keeps_last_move {
        add(format_args!("mover"), &|cell| {
            now.last_move.mover.is_some_and(|mover| mover.cell == cell).into()
        });
        add(format_args!("victims"), &|cell| {
            now.last_move.victims.iter().any(|&(other, _)| other == cell).into()
        });
    }
}
