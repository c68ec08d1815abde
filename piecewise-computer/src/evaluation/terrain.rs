//! All that the evaluation works out once for a game, in tables by bit.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{Register, Role};
use piecewise_runtime::native::Cells;
use piecewise_runtime::{Cell, Description};

use super::character::Profile;
use super::priors::is_corner;
use super::reach::Reach;
use super::terms::{FAR, Layout, Spot, Term, root};
use super::{Character, Grid};

/// Tables for more strokes than this, over all players and cells, would take too long to make.
const MOST_STROKES: usize = 200_000;

pub struct Terrain<C> {
    pub character: Character,
    pub layout: Layout,
    /// For each player, those types that the player can have.
    pub troops: Vec<Vec<Troop<C>>>,
    /// For each player, how many of those are runners, which come first.
    pub runners: Vec<usize>,
    /// For each player and bit.
    pub views: Vec<Vec<CellView<C>>>,
    /// For each bit, the cells at each of the four shortest distances.
    pub rings: Vec<[C; 4]>,
    /// For each bit, the cells that touch it.
    pub around: Vec<C>,
    pub playable: C,
    pub corners: C,
    pub registers: Vec<Register>,
    pub has_check: bool,
    /// What the phase is measured against: the strength of the pieces at the start, or the empty cells.
    pub at_start: i32,
}

/// One player's pieces of one type.
pub struct Troop<C> {
    pub piece: usize,
    pub kind: Profile,
    /// Its place among the troops of all players.
    pub number: usize,
    /// The index of its first weight in each term.
    starts: [u32; Term::ALL.len()],
    /// The types that are clearly weaker than this, but not than the troop before.
    pub weaker: Vec<usize>,
    pub reach: Option<Reach<C>>,
    /// From where it could take on each cell.
    pub origins: Option<Reach<C>>,
    /// The root of the number of moves that it usually has.
    pub usual_moves: i32,
    /// Where it wins or promotes.
    pub goal: C,
    /// For each bit, how many moves it has to go there on an empty board. Empty if there is no goal.
    pub distances: Vec<u8>,
    /// The slot that counts those in hand.
    pub hand: Option<usize>,
}

/// A cell as one player sees it.
#[derive(Clone, Copy)]
pub struct CellView<C> {
    pub spot: Spot,
    pub placement: u16,
    /// The cells straight behind, and the one just ahead.
    pub behind: C,
    pub stop: C,
    /// The files on either side, their cells that are further back, and the two that are level.
    pub flanks: C,
    pub flanks_behind: C,
    pub abreast: C,
}

impl<C: Cells> Terrain<C> {
    pub fn new(game: &Description, grid: &Grid, character: Character) -> Self {
        let (board, layout) = (&game.board, Layout::new(game, &character));
        let set = |cells: &mut dyn Iterator<Item = Cell>| grid.set::<C>(board, cells);
        let squared = |[down, right]: [i8; 2]| {
            down * down + right * right - i8::from(board.is_hexagonal) * down * right
        };
        let distances = if board.is_hexagonal { [1, 3, 4, 7] } else { [1, 2, 4, 5] };
        let offsets = distances.map(|distance| {
            let all = (-3..=3).flat_map(|down| (-3..=3).map(move |right| [down, right]));
            all.filter(|&step| squared(step) == distance).collect::<Vec<_>>()
        });
        let rings = grid.cells.iter().map(|&cell| {
            offsets
                .each_ref()
                .map(|steps| set(&mut steps.iter().filter_map(|&step| board.step(cell?, step))))
        });
        let around = grid
            .cells
            .iter()
            .map(|cell| set(&mut cell.iter().flat_map(|&it| board.neighbours(it))));
        let has_tables =
            game.strategy.strokes.len() * game.players.len() * grid.cells.len() <= MOST_STROKES;
        let troops = |player: u8| {
            let owned = (0..)
                .zip(game.pieces.iter())
                .filter(|(_, info)| info.can_belong_to(player) && !info.facts.is_neutral);
            let mut troops: Vec<Troop<C>> = owned
                .map(|(piece, _)| {
                    Troop::new(game, grid, (&character, &layout), [player, piece], has_tables)
                })
                .collect();
            // The weakest come first in an exchange, and leaders last.
            troops.sort_by_key(|it| (it.kind.is_leader, !it.kind.is_runner, it.kind.strength));
            let mut others: Vec<usize> =
                (0..game.pieces.len()).filter(|&it| !character.kinds[it].is_leader).collect();
            for troop in &mut troops {
                troop.weaker.extend(others.extract_if(.., |it| {
                    5 * character.kinds[*it].strength < 4 * troop.kind.strength
                }));
            }
            troops
        };
        let views = |player| {
            grid.cells
                .iter()
                .map(|cell| {
                    CellView::new(game, grid, &layout, player, cell.unwrap_or(Cell::new(0, 0)))
                })
                .collect()
        };
        let strengths = game.setup.iter().map(|(_, of)| character.phase_of(of.piece.into()));
        let empty = (board.cells().count() - game.setup.len()) as i32;
        let troops: Vec<Vec<Troop<C>>> = (0..game.player_count()).map(troops).collect();
        Self {
            runners: troops
                .iter()
                .map(|own| own.iter().filter(|it| it.kind.is_runner).count())
                .collect(),
            troops,
            views: (0..game.player_count()).map(views).collect(),
            rings: rings.collect(),
            around: around.collect(),
            playable: set(&mut board.cells()),
            corners: set(&mut board
                .cells()
                .filter(|&cell| character.aims.flanks && is_corner(board, cell))),
            registers: game.script.registers.iter().map(|register| register.facts).collect(),
            has_check: game.facts.has_check,
            at_start: if character.wears_down() { strengths.sum() } else { empty }.max(1),
            character,
            layout,
        }
    }
}

impl Character {
    /// Whether the game goes on by losing pieces, and not by filling the board.
    pub fn wears_down(&self) -> bool {
        self.aims.removes && self.aims.has_movement
    }

    /// What a piece adds to the phase.
    #[inline(always)]
    pub fn phase_of(&self, piece: usize) -> i32 {
        let kind = &self.kinds[piece];
        if !self.has_leaders {
            100
        } else if kind.is_leader || kind.is_runner || kind.is_neutral {
            0
        } else {
            kind.strength
        }
    }
}

impl<C: Cells> Troop<C> {
    #[inline(always)]
    pub fn at(&self, term: Term) -> usize {
        self.starts[term as usize] as usize
    }

    fn new(
        game: &Description,
        grid: &Grid,
        (character, layout): (&Character, &Layout),
        [player, piece]: [u8; 2],
        has_tables: bool,
    ) -> Self {
        let (strategy, board) = (&game.strategy, &game.board);
        let mut strokes = strategy.strokes.chunk_by(|a, b| a.piece == b.piece);
        let strokes = strokes.find(|strokes| has_tables && strokes[0].piece == piece);
        let [reach, origins] = [false, true]
            .map(|is_reversed| Some(Reach::<C>::new(game, grid, player, strokes?, is_reversed)));
        let goal = strategy.goals.iter().find(|goal| goal.piece == piece);
        let goal: C = grid
            .set(board, goal.iter().flat_map(|goal| strategy.region(goal.region, player).cells()));
        let mut distances = vec![FAR as u8 - 1; if goal.any() { grid.cells.len() } else { 0 }];
        let (mut frontier, mut seen) = (goal, goal);
        for distance in 0..FAR as u8 - 1 {
            frontier.bits().for_each(|bit| distances[bit as usize] = distance);
            let sources = frontier
                .bits()
                .filter_map(|bit| origins.as_ref().map(|it| it.from(bit, C::NONE).quiet));
            frontier = sources.fold(C::NONE, |all, cells| all | cells) & !seen;
            seen |= frontier;
        }
        let mut registers = game.script.registers.iter().map(|register| register.facts);
        let hand = registers.find(|register| register.role == Role::Hand(piece));
        Self {
            piece: piece.into(),
            kind: character.kinds[usize::from(piece)],
            number: usize::from(player) * game.pieces.len() + usize::from(piece),
            starts: Term::ALL
                .map(|term| layout.at(term, layout.row(player.into(), piece.into())) as u32),
            weaker: Vec::new(),
            reach,
            origins,
            usual_moves: root(u32::from(game.piece_facts(piece).strength) / 75),
            goal,
            distances,
            hand: hand.map(|register| usize::from(register.first + player)),
        }
    }
}

impl<C: Cells> CellView<C> {
    fn new(game: &Description, grid: &Grid, layout: &Layout, player: u8, cell: Cell) -> Self {
        let (board, facing) = (game.board.flat(), game.facing(player));
        let [ahead, behind] = [[1, 0], [-1, 0]].map(|step| facing.turn(step));
        // A file goes on past cells that are not playable.
        let ray = |from: Cell, [down, right]: [i8; 2]| {
            let next = move |&cell: &Cell| board.offset(cell, down, right);
            core::iter::successors(next(&from), next)
        };
        let beside = || {
            let steps = [[0, 1], [0, -1]].map(|step| facing.turn(step)).into_iter();
            steps
                .filter(|_| layout.has(Term::Structure))
                .filter_map(|[down, right]| game.board.offset(cell, down, right))
        };
        let file = |step| ray(cell, step).take_while(|_| layout.has(Term::Structure));
        let flanks_behind = grid.set(&board, beside().flat_map(|cell| ray(cell, behind)));
        let abreast = grid.set(&board, beside());
        Self {
            spot: Layout::spot(game, player, cell),
            placement: layout.placement(game, player, cell) as u16,
            behind: grid.set(&board, file(behind)),
            stop: grid.set(&board, file(ahead).take(1)),
            flanks: grid.set::<C>(&board, beside().flat_map(|cell| ray(cell, ahead)))
                | abreast
                | flanks_behind,
            flanks_behind,
            abreast,
        }
    }
}
