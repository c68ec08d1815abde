//! Scores a position by its material, with values that follow from the rules.

use alloc::vec::Vec;

use piecewise_runtime::engine::{Named, Occupant, Rng, Role, Searchable};
use piecewise_runtime::{Board, Cell, Description};

/// A lead at which hunting the enemy down matters more than holding the centre.
const DECISIVE_LEAD: i32 = 60;

/// The worth of each point on a counter, which is taken to be a good thing to have.
const COUNTER: i32 = 35;

pub(super) struct Evaluation {
    /// Scores are for this player, against all the others.
    root_player: u8,
    board: Board,
    piece_values: Vec<PieceValue>,
    /// For each cell, from 0 in a corner to about 100 in the middle.
    centrality: Vec<i32>,
    /// For each player and cell, from 0 on the home edge to 100 on the far one.
    progress: Vec<i32>,
    /// Each player's material in the setup, on average, royals aside.
    opening_material: i32,
}

#[derive(Clone, Copy)]
struct PieceValue {
    value: i32,
    /// What the middle of the board adds.
    centre: i32,
    /// What being about to promote adds.
    promise: i32,
    is_royal: bool,
}

/// What one side has on the board.
#[derive(Clone, Copy, Default)]
struct Army {
    material: i32,
    placement: i32,
    royal_centrality: i32,
    /// A royal, or else any piece.
    quarry: Option<(Cell, bool)>,
}

impl Evaluation {
    pub fn new(game: &Description, root_player: u8, rng: &mut Rng) -> Self {
        let board = game.board;
        let strength = |piece: u8| i32::from(game.piece_facts(piece).strength);
        let piece_values: Vec<PieceValue> = (game.pieces.iter().map(|info| info.facts))
            .map(|facts| {
                let value = i32::from(facts.strength);
                let gain = facts.best_promotion.map_or(0, |piece| (strength(piece) - value).max(0));
                // A piece that reaches far does not need to stand in the middle.
                let centre = if facts.is_royal { 0 } else { (value / 6).min(12_000 / value) };
                let promise = facts.best_promotion.map_or(0, |_| 10 + gain / 7);
                PieceValue { value: value + gain / 40, centre, promise, is_royal: facts.is_royal }
            })
            .collect();
        let inward = |place: u8, size: u8| {
            i32::from(place.min(size - 1 - place)) * 50 / i32::from((size - 1) / 2).max(1)
        };
        // A little noise varies the play among moves that are about as good.
        let centrality = board.rectangle().map(|cell| {
            inward(cell.row, board.rows) + inward(cell.column, board.columns) + rng.below(12) as i32
        });
        let progress = (0..game.player_count()).flat_map(|player| {
            let [down, right] = game.facing(player).ahead();
            board.rectangle().map(move |cell| {
                let (place, size) =
                    if down == 0 { (cell.column, board.columns) } else { (cell.row, board.rows) };
                let gone = if down + right > 0 { place } else { size - 1 - place };
                i32::from(gone) * 100 / i32::from(size - 1).max(1)
            })
        });
        let setup = game.setup.iter().map(|(_, of)| piece_values[usize::from(of.piece)]);
        let material: i32 = setup.filter(|kind| !kind.is_royal).map(|kind| kind.value).sum();
        Self {
            root_player,
            board,
            centrality: centrality.collect(),
            progress: progress.collect(),
            opening_material: (material / i32::from(game.player_count())).max(1),
            piece_values,
        }
    }

    #[inline]
    pub fn value(&self, piece: u8) -> i32 {
        self.piece_values[usize::from(piece)].value
    }

    /// How good `state` is for the root player.
    pub fn score(&self, state: &impl Searchable) -> i32 {
        let mut armies = [Army::default(); 2];
        state.each_piece(|cell, of| {
            self.enlist(&mut armies[usize::from(of.player != self.root_player)], cell, of);
        });
        for Named { facts, .. } in state.describe().script.registers.iter() {
            let worth = match facts.role {
                Role::Counter => COUNTER,
                Role::Hand(piece) => self.value(piece) * 3 / 4,
                Role::Army | Role::Chosen => continue,
            };
            for (player, slot) in (0..).zip(facts.slots()) {
                armies[usize::from(player != self.root_player)].placement +=
                    100 * worth * i32::from(state.value(slot));
            }
        }
        let [own, enemy] = armies;
        let rivals = (i32::from(state.describe().player_count()) - 1).max(1);
        let total = |army: Army, threat: i32| {
            // A royal hides while the enemy is strong, and comes out when it is weak.
            let boldness = 45 - (90 * threat / self.opening_material).min(90);
            army.material + (army.placement + army.royal_centrality * boldness) / 100
        };
        let lead = own.material - enemy.material / rivals;
        let mut score = total(own, enemy.material / rivals) - total(enemy, own.material) / rivals;
        // Exchanges favour whoever is ahead.
        score += lead * 100 / (200 + (own.material + enemy.material) / 4);
        let (is_ahead, prey) = if lead > 0 { (true, enemy) } else { (false, own) };
        if let Some((quarry, _)) = prey.quarry
            && lead.abs() >= DECISIVE_LEAD
            && prey.material * 3 <= self.opening_material
        {
            score += lead.signum() * self.pursuit(state, is_ahead, quarry);
        }
        score
    }

    #[inline]
    fn enlist(&self, army: &mut Army, cell: Cell, of: Occupant) {
        let (kind, index) = (self.piece_values[usize::from(of.piece)], self.board.index(cell));
        let progress = self.progress[usize::from(of.player) * self.board.area() + index];
        army.material += kind.value;
        army.placement +=
            kind.centre * self.centrality[index] + kind.promise * progress * progress / 100;
        if kind.is_royal {
            army.royal_centrality += self.centrality[index];
        }
        if kind.is_royal || army.quarry.is_none_or(|(_, is_royal)| !is_royal) {
            army.quarry = Some((cell, kind.is_royal));
        }
    }

    /// What the stronger side gains by closing in on `quarry`. Pieces that can promote do that first.
    fn pursuit(&self, state: &impl Searchable, is_root_player: bool, quarry: Cell) -> i32 {
        let (span, mut gain) = (i32::from(self.board.rows + self.board.columns), 0);
        state.each_piece(|cell, of| {
            let kind = self.piece_values[usize::from(of.piece)];
            if (of.player == self.root_player) == is_root_player && kind.promise == 0 {
                let distance = cell.row.abs_diff(quarry.row) + cell.column.abs_diff(quarry.column);
                gain += (span - i32::from(distance)) * if kind.is_royal { 6 } else { 2 };
            }
        });
        gain
    }
}
