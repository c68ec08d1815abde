//! Numbers a game's actions, and finds the action of a move.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{CellMask, HashedSet, Isometry, Stage};
use piecewise_runtime::facts::Purpose;
use piecewise_runtime::native::Cells;
use piecewise_runtime::{Board, Cell, Description, Game, MoveDetails};

use crate::{Action, Viewpoint};

/// Stands in a table where the ends of a move do not tell its number.
const UNKNOWN: u32 = u32::MAX;

/// A number for each [`Action`] that a game's rules can ever call for.
///
/// Numbers depend only on the rules and the [`Viewpoint`], so they are the same in every position and
/// for a game that is compiled or loaded. A method that is given a state of another game may panic.
#[derive(Clone, Debug)]
pub struct Actions {
    board: Board,
    viewpoint: Viewpoint,
    pub(crate) frames: Vec<Isometry>,
    /// In order, each as its player sees it.
    pub(crate) all: HashedSet<Action>,
    /// For each player and each cell of the rectangle, the index of the cell that they see.
    seen: Vec<u16>,
    /// The numbers of most moves: a row for each origin and then for each placed type, with an entry
    /// for each destination.
    table: Vec<u32>,
}

impl Actions {
    /// The actions of `game`.
    pub fn new(game: &Description, viewpoint: Viewpoint) -> Self {
        let (board, frames, mut all) = (game.board, viewpoint.frames(game), HashedSet::default());
        for (player, &frame) in (0..).zip(&frames) {
            each_action(game, player, |action| _ = all.insert(action.turned(&board, frame)));
        }
        all.sort_unstable();
        let seen = frames.iter().flat_map(|frame| {
            board.rectangle().map(|cell| board.index(frame.cell(&board, cell)) as u16)
        });
        let (area, seen) = (board.area(), seen.collect());
        let mut table = vec![UNKNOWN; (area + game.pieces.len()) * area];
        let mut note = |row: usize, to: Cell, number| table[row * area + board.index(to)] = number;
        for (number, &action) in (0..).zip(&all) {
            match action {
                Action::Place { piece, cell } => note(area + usize::from(piece), cell, number),
                Action::Drop { piece, column } => board
                    .column(column)
                    .for_each(|cell| note(area + usize::from(piece), cell, number)),
                Action::Move { from, to, promotion: None, entering: None } if from != to => {
                    note(board.index(from), to, number);
                }
                // These sort after the plain move, and so overwrite it.
                Action::Move { from, to, promotion: Some(_), .. } => {
                    note(board.index(from), to, UNKNOWN);
                }
                _ => {}
            }
        }
        Self { board, viewpoint, frames, all, seen, table }
    }

    /// One more than the highest number.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// From where they are seen.
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// What a number stands for when `player` is to move, in the cells of the board as it is printed.
    pub fn action(&self, number: usize, player: impl Into<usize>) -> Option<Action> {
        let frame = self.frames.get(player.into())?.inverse();
        Some(self.all.get_index(number)?.turned(&self.board, frame))
    }

    /// The reverse of [`action`](Self::action).
    pub fn number(&self, action: Action, player: impl Into<usize>) -> Option<usize> {
        self.all.get_index_of(&action.turned(&self.board, *self.frames.get(player.into())?))
    }

    /// Gives the number of each move of `state` that is made at once.
    #[inline]
    pub(crate) fn of_moves<G: Game>(&self, state: &G) -> impl Fn(&G::Move) -> u32 {
        let area = self.board.area();
        let seen = &self.seen[usize::from(state.turn()) * area..][..area];
        let (table, columns) = (&self.table[..], usize::from(self.board.columns));
        let index = move |bit| {
            let Cell { row, column } = state.cell_of(bit);
            usize::from(seen[usize::from(row) * columns + usize::from(column)])
        };
        #[inline(always)]
        move |chosen| {
            let number = match (state.lone_piece(chosen), state.ends_of(chosen)) {
                (Some(piece), [from, Some(to)]) => {
                    table[from.map_or(area + usize::from(piece), index) * area + index(to)]
                }
                _ => UNKNOWN,
            };
            if number == UNKNOWN { self.of_details(state, &state.details(chosen)) } else { number }
        }
    }

    #[inline(never)]
    pub(crate) fn of_details(&self, state: &impl Game, details: &MoveDetails) -> u32 {
        self.expect(self.whole(state, details), state.turn())
    }

    /// The number of an action that a legal move calls for.
    pub(crate) fn expect(&self, action: Action, player: u8) -> u32 {
        self.number(action, player)
            .unwrap_or_else(|| panic!("{action:?} is not an action of this game")) as u32
    }

    /// The action that stands for a whole move.
    pub(crate) fn whole(&self, state: &impl Game, details: &MoveDetails) -> Action {
        let &MoveDetails { origin, destination: to, piece, partner, entering, .. } = details;
        match (details.answer, origin, partner) {
            (Some(_), ..) if details.is_pick => Action::Pick(to),
            (Some(answer), ..) => Action::Answer(answer),
            (_, None, _) if self.board.gravity => Action::Drop { piece, column: to.column },
            (_, None, _) => Action::Place { piece, cell: to },
            (_, Some(from), Some(partner)) => Action::Castle { from, to, partner, entering },
            (_, Some(from), None) => self.strike(state, details).unwrap_or_else(|| {
                let mover = state.occupant(from).map(|of| of.piece).filter(|&mover| mover != piece);
                let choices = state.describe().repertoire.promotions.iter();
                let rank = choices
                    .filter(|choice| Some(choice[0]) == mover)
                    .position(|choice| choice[1] == piece);
                Action::Move {
                    from,
                    to,
                    promotion: rank.map(|rank| rank as u8),
                    entering: entering.map(|it| it.1),
                }
            }),
        }
    }

    pub(crate) fn strike(&self, state: &impl Game, details: &MoveDetails) -> Option<Action> {
        let (from, &[victim]) = (details.origin?, &details.removed[..]) else { return None };
        let strike = Action::Strike { from, victim };
        (from == details.destination && self.number(strike, state.turn()).is_some())
            .then_some(strike)
    }
}

pub(crate) fn has_forks(game: &Description) -> bool {
    game.repertoire.has_ties || !game.repertoire.jumpers.is_empty()
}

/// False only if each of `moves` is one action, which no other of them shares.
#[inline]
pub(crate) fn may_fork<G: Game>(state: &G, moves: &[G::Move]) -> bool {
    let game = state.describe();
    // Moves that remove nothing differ in their ends. An effect can remove just the piece that moves.
    has_forks(game)
        && (moves.iter().any(|chosen| state.bits_taken(chosen).any())
            || game.pieces.iter().any(|piece| piece.facts.has_effects)
                && moves.iter().any(|chosen| !state.details(chosen).removed.is_empty()))
}

/// Reports all that `player` could ever do, some of it more than once.
fn each_action(game: &Description, player: u8, mut add: impl FnMut(Action)) {
    let (board, repertoire) = (&game.board, &game.repertoire);
    let reaches = repertoire.reaches.iter().filter(|reach| reach.player == player);
    let gates = reaches.clone().filter_map(|it| {
        if let Purpose::Entering(piece) = it.purpose { Some((piece, it.from)) } else { None }
    });
    let gates: &Vec<(u8, CellMask)> = &gates.collect();
    let entrants =
        |cell| gates.iter().filter(move |gate| gate.1.has(cell)).map(move |gate| (cell, gate.0));
    for reach in reaches {
        for (from, to) in reach.pairs(board) {
            let mut add_move = |promotion| {
                let all = entrants(from).filter(|_| from != to).map(|it| Some(it.1)).chain([None]);
                all.for_each(|entering| add(Action::Move { from, to, promotion, entering }));
            };
            match reach.purpose {
                Purpose::Moving => add_move(None),
                Purpose::Promoting(choices) => (0..choices).map(Some).for_each(add_move),
                Purpose::Striking => add(Action::Strike { from, victim: to }),
                Purpose::Placing(piece) if board.gravity => {
                    add(Action::Drop { piece, column: to.column });
                }
                Purpose::Placing(piece) => add(Action::Place { piece, cell: to }),
                Purpose::Entering(piece) if !repertoire.jumpers.is_empty() => {
                    add(Action::Enter(from, piece));
                }
                Purpose::Entering(_) => {}
            }
        }
    }
    for castle in game.castles.iter().filter(|castle| castle.player == player) {
        let (from, to, partner) =
            (castle.from, castle.to, (castle.partner_from, castle.partner_to));
        let all = entrants(from).chain(entrants(partner.0)).map(Some).chain([None]);
        all.for_each(|entering| add(Action::Castle { from, to, partner, entering }));
    }
    let picks = game.script.steps.iter().filter(|step| matches!(step.facts, Stage::Pick(_)));
    if picks.count() > 0 {
        board.cells().map(Action::Pick).for_each(&mut add);
    }
    (0..=u8::MAX).take(game.script.answers.len()).map(Action::Answer).for_each(&mut add);
    if repertoire.has_ties {
        board.cells().map(Action::Take).chain([Action::Stop]).for_each(&mut add);
        let promoted = (0..)
            .zip(game.pieces.iter())
            .filter(|(_, piece)| piece.facts.is_promoted && game.may_have_chains());
        promoted.for_each(|(piece, _)| add(Action::Become(piece)));
    }
}
