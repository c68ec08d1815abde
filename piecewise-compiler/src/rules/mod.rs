//! The meaning of a game, with no trace of how it was written.
//!
//! This is all that the emitter and the interpreter have in common. Players are numbered in turn
//! order and pieces in written order.

mod aftermath;
mod bounds;
mod condition;
mod describe;
mod displacement;
mod ending;
mod lifting;
mod links;
mod moves;
mod numbering;
mod pattern;
mod piece;
mod piece_set;
mod repertoire;
mod script;
mod set;
mod strategy;
mod strength;
mod symmetry;

use piecewise_runtime::engine::{CaptureRule, Castle, Dealt, Facing, Occupant, Snapshot};
use piecewise_runtime::facts::{Forms, Look, Rgb, Scenery, Standard};
use piecewise_runtime::rulebook::Passage;
use piecewise_runtime::{Board, Cell};

pub use aftermath::{Aftermath, ChainRules, EARLIEST_VICTIMS, MOST_PREFERRED, Preference};
pub use bounds::Supposition;
pub use condition::{Condition, Direction, Number, Slot, straight_lines};
pub use ending::Ending;
pub use links::{Lines, Links};
pub use moves::{Lenders, Move, Notation, Source};
pub use pattern::{Landing, Leg, Offset, Passing, Pattern, Screen, Way};
pub use piece::{Piece, Zone};
pub use piecewise_runtime::engine::{Fate, Reason};
pub use piecewise_runtime::native::walk::automaton::PromotionRule;
pub use script::{ANY_STEP, Army, Effect, Instruction, Question, Script, Step};
pub use set::{Set, Stride, World};

pub const MAX_PIECES: usize = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub name: String,
    pub doc: String,
    pub board: Board,
    /// The lines that the board lists, if it does. They then take the place of rows, columns and diagonals.
    pub lines: Lines,
    pub players: Vec<Player>,
    /// Player `p` is in team `p % teams`.
    pub teams: u8,
    pub pieces: Vec<Piece>,
    /// The setup.
    pub start: Snapshot,
    pub shuffle: Vec<Dealt>,
    pub castles: Vec<Castle>,
    /// The move for each of `castles`, in the same order.
    pub castlings: Vec<Move>,
    pub script: Script,
    pub capture: CaptureRule,
    pub preferences: Vec<Preference>,
    pub chaining: ChainRules,
    /// Whether a move's victims join its player's hand.
    pub captures_to_hand: bool,
    pub promotion: PromotionRule,
    pub victims: VictimRule,
    /// The first that holds decides. One of them has [`Reason::NoMoves`].
    pub endings: Vec<Ending>,
    /// How often a position must occur to end the game. Only a match can tell.
    pub repetition: Option<(u8, Fate)>,
    /// The same, for a player who has given check all the while.
    pub perpetual_check: Option<(u8, Fate)>,
    pub forbids_repetition: bool,
    /// In halves of a point.
    pub score: Option<Number>,
    pub forms: Forms,
    pub appearance: Appearance,
    pub rulebook: Vec<Passage>,
    pub fingerprint: u64,
    pub former_fingerprints: Vec<u64>,
    pub standard: Option<Standard>,
    pub is_bundled_standard: bool,
    pub variant_names: Vec<String>,
}

/// How the game is drawn, which makes no difference to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// One for each player.
    pub colours: Vec<Rgb>,
    /// For each type of piece, one for each player.
    pub looks: Vec<Look>,
    pub pictures: Vec<Vec<u8>>,
    pub scenery: Scenery,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub doc: String,
    pub forward: Option<Facing>,
}

impl Player {
    /// A player with no direction has only pieces that move alike every way.
    pub fn facing(&self) -> Facing {
        self.forward.unwrap_or(Facing::Up)
    }

    /// Whether `cell` is on the edge of the board that this player moves towards.
    pub fn is_far(&self, board: &Board, cell: Cell) -> bool {
        board.is_last(cell, self.facing().ahead())
    }
}

/// What becomes of a victim until the chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VictimRule {
    Vanish,
    /// It cannot be landed on, nor taken again.
    Block,
}

impl Rules {
    /// Each type of piece with its number.
    pub fn numbered_pieces(&self) -> impl Iterator<Item = (u8, &Piece)> + Clone {
        self.pieces.iter().enumerate().map(|(index, piece)| (index as u8, piece))
    }

    pub fn piece(&self, piece: u8) -> &Piece {
        &self.pieces[usize::from(piece)]
    }

    pub fn player(&self, player: u8) -> &Player {
        &self.players[usize::from(player)]
    }

    /// What the setup puts on `cell`.
    pub fn at_start(&self, cell: Cell) -> Option<Occupant> {
        self.start.cells[self.board.index(cell)]
    }

    pub fn player_count(&self) -> u8 {
        self.players.len() as u8
    }

    pub fn are_allies(&self, first: u8, second: u8) -> bool {
        first % self.teams == second % self.teams
    }

    pub fn has_teams(&self) -> bool {
        self.teams < self.player_count()
    }

    /// Whether the cell on which a piece starts tells its type.
    pub fn has_fixed_setup(&self) -> bool {
        self.script.armies.is_empty() && self.shuffle.is_empty()
    }

    /// The types that may stand at the two ends of a castling, in any army.
    pub fn castlers(&self, castle: &Castle) -> [Vec<u8>; 2] {
        let at_start =
            || [castle.from, castle.partner_from].map(|cell| Some(self.at_start(cell)?.piece));
        let types = castle.types.map_or_else(at_start, |types| types.map(Some));
        types.map(|piece| piece.map(|piece| self.script.variants(piece)).unwrap_or_default())
    }

    /// The register of the hand that a victim of this type joins, if `captor` can own what it becomes.
    pub fn hand_of_victim(&self, victim: u8, captor: u8) -> Option<u8> {
        let held = self.piece(self.piece(victim).demotion.unwrap_or(victim));
        held.hand.filter(|_| self.captures_to_hand && held.owners.contains(&captor))
    }

    /// The types that can enter on a cell which another piece leaves.
    pub fn entering_types(&self) -> Vec<u8> {
        self.pieces_where(|piece| piece.enters_behind.is_some())
    }

    /// The pieces that a chain should take soonest, if a preference says.
    pub fn earliest(&self) -> Option<&Set> {
        self.preferences
            .iter()
            .find_map(|it| if let Preference::Earliest(set) = it { Some(set) } else { None })
    }

    /// Whether any rule depends on the route of a chain.
    #[cfg(feature = "reference")]
    pub fn minds_routes(&self) -> bool {
        self.chaining != ChainRules::default() || self.earliest().is_some()
    }

    /// The types that `player` can put on the board.
    pub fn placed_by(&self, player: u8) -> impl Iterator<Item = u8> {
        let placed = self
            .numbered_pieces()
            .filter(move |(_, piece)| piece.is_placed() && piece.owners.contains(&player));
        placed.map(|(number, _)| number)
    }

    pub fn has_placement(&self) -> bool {
        self.pieces.iter().any(|piece| piece.is_placed())
    }

    pub fn has_movement(&self) -> bool {
        self.pieces.iter().any(Piece::can_act) || !self.castles.is_empty()
    }

    pub fn has_captures(&self) -> bool {
        self.pieces.iter().any(Piece::captures)
    }

    /// The types for which `fits` holds.
    pub fn pieces_where(&self, fits: impl Fn(&Piece) -> bool) -> Vec<u8> {
        self.numbered_pieces().filter(|(_, piece)| fits(piece)).map(|(number, _)| number).collect()
    }

    /// The types that `player` can promote `piece` to.
    pub fn promotions(&self, piece: u8, player: u8) -> impl Iterator<Item = u8> {
        self.piece(piece)
            .promotions
            .iter()
            .copied()
            .filter(move |&to| self.piece(to).owners.contains(&player))
    }

    /// Whether `player`'s `piece` promotes on `cell`, if it promotes at all.
    pub fn promotes_on(&self, piece: u8, player: u8, cell: Cell) -> bool {
        match &self.piece(piece).promotion_zone {
            Some(zones) => zones[usize::from(player)].has(cell),
            None => self.player(player).is_far(&self.board, cell),
        }
    }

    /// Whether it has to, if a move that promotes ends on `cell`.
    #[cfg(feature = "reference")]
    pub fn must_promote_on(&self, piece: u8, player: u8, cell: Cell) -> bool {
        self.piece(piece)
            .forced_zone
            .as_ref()
            .is_none_or(|zones| zones[usize::from(player)].has(cell))
    }

    pub fn has_phases(&self) -> bool {
        !self.script.steps.is_empty()
    }

    /// The pieces that have some ability, with it.
    pub fn with<'a, T: 'a>(&'a self, ability: impl Fn(&'a Piece) -> Option<T>) -> Vec<(u8, T)> {
        self.numbered_pieces()
            .filter_map(|(number, piece)| Some((number, ability(piece)?)))
            .collect()
    }

    /// Whether a placement or an effect can make a piece change sides.
    pub fn converts(&self) -> bool {
        self.pieces.iter().any(|piece| piece.converts().is_some())
            || self.script.effects().any(|effect| matches!(effect, Effect::Convert(_)))
    }

    /// Whether an effect can give this type to a piece.
    pub fn changes_into(&self, piece: u8) -> bool {
        self.script.effects().any(|effect| matches!(effect, Effect::Change(_, to) if *to == piece))
    }

    /// Whether an effect can put a piece of this type on a cell to which it did not move.
    pub fn puts_anywhere(&self, piece: u8) -> bool {
        self.converts()
            || self.changes_into(piece)
            || self.piece(piece).enters_behind.is_some()
            || self.script.effects().any(|effect| matches!(effect, Effect::Carry(..)))
    }

    pub fn has_mimics(&self) -> bool {
        self.pieces.iter().any(|piece| piece.is_mimic())
    }

    pub fn has_zones(&self) -> bool {
        self.pieces.iter().any(|piece| piece.zone.is_some())
    }

    pub fn has_requirements(&self) -> bool {
        self.pieces.iter().any(|piece| piece.requirement.is_some())
    }

    /// How many sets of types a state remembers; see [`Snapshot::lent`].
    pub fn memories(&self) -> u8 {
        u8::from(self.script.needs.latest_of_each) * self.player_count()
            + u8::from(self.script.needs.latest)
    }

    pub fn is_promoted(&self, piece: u8) -> bool {
        self.pieces.iter().any(|other| other.promotions.contains(&piece))
    }

    /// Whether a move may not leave the mover's last royal open to capture.
    pub fn has_check(&self) -> bool {
        self.endings.iter().any(|ending| ending.reason == Reason::Checkmate)
    }

    pub fn royals_at_start(&self, player: u8) -> usize {
        self.start
            .cells
            .iter()
            .flatten()
            .filter(|of| of.player == player && self.piece(of.piece).is_royal)
            .count()
    }

    /// Whether no placement, promotion or army makes a royal, or unmakes one.
    pub fn has_fixed_royals(&self) -> bool {
        let is_fixed = |(number, piece): (u8, &Piece)| {
            !piece.is_royal
                || !piece.is_placed()
                    && piece.enters_behind.is_none()
                    && piece.promotions.is_empty()
                    && !self.is_promoted(number)
        };
        let mut replacements = self.script.armies.iter().flat_map(|army| &army.replacements);
        self.numbered_pieces().all(is_fixed)
            && replacements.all(|&(old, new)| self.piece(old).is_royal == self.piece(new).is_royal)
    }

    /// Whether, in a game for two with check, a player never gains a royal nor loses the last.
    pub fn keeps_royals(&self) -> bool {
        let takes_one_at_most =
            |piece: &Piece| piece.plain_patterns().iter().all(|pattern| pattern.size() == 1);
        let is_modest = |piece: &Piece| {
            !piece.changes_moves()
                && piece.placement().is_none_or(|placement| placement.effects.is_empty())
        };
        self.player_count() == 2
            && self.pieces.iter().all(is_modest)
            && !self.script.changes_the_board()
            && self.has_fixed_royals()
            && self.script.check_guard.is_none()
            && ((0..2).all(|player| self.royals_at_start(player) <= 1)
                || self.pieces.iter().all(takes_one_at_most))
    }

    pub fn has_trails(&self) -> bool {
        self.pieces.iter().any(|piece| piece.leaves_trail)
    }

    /// Whether a state must know which pieces have moved.
    pub fn has_first_moves(&self) -> bool {
        !self.castles.is_empty() || self.pieces.iter().any(|piece| piece.has_first_move)
    }

    /// Whether a state must count moves.
    pub fn has_clock(&self) -> bool {
        self.endings.iter().any(|ending| matches!(ending.reason, Reason::NoProgress(_)))
    }

    /// Whether every piece always rests on the floor or on another piece.
    pub fn is_stacked(&self) -> bool {
        let is_empty = |&cell: &Cell| self.at_start(cell).is_none();
        let has_gap =
            |column| self.board.column(column).skip_while(is_empty).any(|cell| is_empty(&cell));
        self.board.gravity
            && !self.has_movement()
            && !self.has_captures()
            && !self.script.changes_the_board()
            && !(0..self.board.columns).any(has_gap)
    }

    /// Whether `player` has, before the first move, a line that an ending asks for.
    pub fn starts_with_line(&self, player: u8) -> bool {
        let is_own = |cell: &Cell| self.at_start(*cell).is_some_and(|of| of.player == player);
        let mut lines = self.endings.iter().flat_map(|ending| ending.condition.lines(&self.board));
        lines.any(|line| line.iter().all(is_own))
    }
}
