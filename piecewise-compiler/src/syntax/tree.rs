//! The syntax tree: what a file says, with names not yet resolved and numbers not yet checked.

use piecewise_runtime::engine::{CaptureRule, Coordinates, Facing, Labels, Playable};

use piecewise_runtime::facts::{Figure, Forms, Rgb, Standard};

pub use super::abilities::{Abilities, Clauses, Lenders, MoveLine, Source};
use super::logic::{Claim, Effect, Meaning, Number, Set};
use super::notation::Notation;
pub use super::phases::{Decider, Item, Phase};
use super::remarks::Remark;
use super::scenery::Looks;
use crate::diagnostic::Code;
use crate::rules::{ChainRules, Direction, Fate, PromotionRule, VictimRule};
use crate::span::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

pub type Name = Spanned<String>;

#[derive(Clone, Debug, Default)]
pub struct Game {
    /// Absent only after an error, as are the board's size and the players.
    pub name: Option<Name>,
    pub doc: String,
    pub board: Board,
    pub players: Vec<Player>,
    pub turn_order: Option<Spanned<Vec<Name>>>,
    pub teams: Vec<Spanned<Vec<Name>>>,
    pub pieces: Vec<Piece>,
    /// Each group of pieces in the order of dealing, with the cells that it may use.
    pub shuffle: Option<Spanned<Vec<Deal>>>,
    pub position: Option<Spanned<String>>,
    pub setup: Vec<Placement>,
    pub rules: RulesBlock,
    pub endings: Vec<Ending>,
    pub definitions: Vec<(Name, Meaning)>,
    pub counters: Vec<Counter>,
    /// Each remembered set, as it is at the start.
    pub memory: Vec<(Name, Set)>,
    pub every_move: EveryMove,
    pub looks: Looks,
    pub forms: Forms,
    /// The counter that `notation` names.
    pub nameless_counter: Option<Name>,
    pub armies: Vec<Army>,
    pub opening: Option<Phase>,
    pub turn: Option<Phase>,
    /// The contents of the files that `image` lines name.
    pub pictures: Vec<Vec<u8>>,
    pub fingerprint: u64,
    pub former_fingerprints: Vec<u64>,
    pub is_bundled_standard: bool,
    pub remarks: Vec<Remark>,
    pub may_lack: MayLack,
}

/// What text that could not be read may have held.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct MayLack {
    pub players: bool,
    pub pieces: bool,
    pub setup: bool,
    /// Definitions, counters, armies or phases.
    pub script: bool,
}

impl Game {
    pub fn player(&self, name: &Name) -> Option<&Player> {
        self.players.iter().find(|player| player.name.value == name.value)
    }

    pub fn piece(&self, name: &Name) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name.value == name.value)
    }

    /// Whether an effect turns pieces into this type.
    pub fn changes_into(&self, piece: &Name) -> bool {
        let lines = self.every_move.effects.iter().flat_map(|line| &line.value.0);
        let of_phases = self.opening.iter().chain(&self.turn).flat_map(Phase::effects);
        lines
            .chain(of_phases)
            .any(|it| matches!(it, Effect::Change(_, to) if to.value == piece.value))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Rows, then columns.
    pub size: Option<[Spanned<i32>; 2]>,
    pub playable: Option<Spanned<Playable>>,
    pub gravity: Option<Span>,
    pub labels: Labels,
    pub starts_dark: bool,
    pub hexagons: Option<Span>,
    /// Whether the top joins the bottom, and the left the right.
    pub wraps: Option<Spanned<[bool; 2]>>,
    /// Whether cells that share only a corner are neighbours, if the file says.
    pub has_diagonal_neighbours: Option<Spanned<bool>>,
    pub lines: Vec<Spanned<Vec<Name>>>,
    pub blocks: Option<[Spanned<i32>; 2]>,
    pub coordinates: Option<Spanned<Coordinates>>,
}

#[derive(Clone, Debug)]
pub struct Deal {
    pub pieces: Vec<Name>,
    pub cells: Option<Set>,
}

#[derive(Clone, Debug, Default)]
pub struct EveryMove {
    /// Each `do` line, with its `if`.
    pub effects: Vec<Spanned<(Vec<Effect>, Option<Claim>)>>,
    pub requirements: Vec<Spanned<Claim>>,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Name,
    pub doc: String,
    pub forward: Option<Facing>,
    pub colour: Option<Rgb>,
    /// In halves of a point.
    pub bonus: Option<Spanned<i32>>,
    pub is_damaged: bool,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Piece {
    pub name: Name,
    pub doc: String,
    /// Every player, if absent.
    pub owners: Option<Vec<Name>>,
    pub symbol: Option<Spanned<String>>,
    /// An inherited symbol is only a wish, which a written one overrides.
    pub is_symbol_inherited: bool,
    pub tags: Vec<Name>,
    pub notation: Notation,
    pub abilities: Abilities,
    pub castlings: Vec<Spanned<Castling>>,
    pub place: Option<Spanned<Place>>,
    pub moves: Vec<Spanned<Stride>>,
    pub captures: Vec<Spanned<Stride>>,
    pub promotion: Option<Spanned<Promotion>>,
    /// Absent for `back_rank`.
    pub promotion_zone: Option<Set>,
    pub promotes_across: bool,
    pub promotes_on_leaving: bool,
    pub may_decline_promotion: bool,
    /// The cells on which it may not.
    pub forced_zone: Option<Set>,
    pub demotion: Option<Name>,
    /// Whether each of its moves is progress, or only a promotion, if a line says.
    pub always_progresses: Option<bool>,
    /// Present if its owner is `nobody`.
    pub neutrality: Option<Span>,
    /// One for all its owners, or one for each.
    pub images: Vec<Spanned<Image>>,
    pub colour: Option<Rgb>,
    /// Whether it takes the place of an inherited piece, with no `is` and no moves of its own.
    pub discards_inherited: bool,
    /// The descriptors that found nothing to change.
    pub idle_descriptors: Vec<Name>,
    pub is_damaged: bool,
}

impl Piece {
    pub fn named(name: Name) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn can_belong_to(&self, player: &Name) -> bool {
        let owners = self.owners.as_ref();
        owners.is_none_or(|owners| owners.iter().any(|owner| owner.value == player.value))
    }

    pub fn can_act(&self) -> bool {
        self.place.is_some()
            || self.can_move()
            || self.abilities.enters_behind.is_some()
            || self.notation.can_pass
            || !self.castlings.is_empty()
    }

    pub fn can_move(&self) -> bool {
        !self.moves.is_empty()
            || !self.abilities.powers.is_empty()
            || self.notation.items.iter().any(|item| !item.subtracts)
    }

    /// Its plain notation, and then that of each line with clauses.
    pub fn notations(&self) -> impl Iterator<Item = &Notation> {
        let others = self.abilities.powers.iter().filter_map(|power| match &power.value.source {
            Source::Notation(notation) | Source::Through(Spanned { value: notation, .. }) => {
                Some(notation)
            }
            Source::Anywhere | Source::Like { .. } => None,
        });
        [&self.notation].into_iter().chain(others)
    }

    /// The symbol that this very piece was given.
    pub fn written_symbol(&self) -> Option<&Spanned<String>> {
        self.symbol.as_ref().filter(|_| !self.is_symbol_inherited)
    }
}

#[derive(Clone, Debug)]
pub enum Image {
    Figure(Figure),
    /// A path. Once the file is read, this becomes a [`Figure::Picture`].
    File(String),
}

#[derive(Clone, Debug)]
pub enum Promotion {
    To(Vec<Name>),
    /// Any type that its owner can have, less those that these words match.
    ToAnyBut(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Castling {
    pub reach: Spanned<CastlingReach>,
    /// Whether it goes right or left as the board is drawn, if only one way.
    pub goes_right: Option<bool>,
    pub partners: Vec<Name>,
    pub condition: Option<Claim>,
}

#[derive(Clone, Copy, Debug)]
pub enum CastlingReach {
    Distance(i32),
    /// The letter of the file on which it ends.
    File(char),
}

#[derive(Clone, Debug)]
pub struct Counter {
    pub name: Name,
    pub start: Spanned<i32>,
    pub range: Spanned<[i32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Army {
    pub name: Name,
    /// A piece, and the one that takes its place.
    pub replacements: Vec<(Name, Name)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    EmptyCell,
    Column,
    /// No line says so, but captured pieces go to the hand.
    Captured,
}

/// A classic `move` or `capture` line.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub is_forward_only: bool,
    pub distance: Spanned<i32>,
}

/// A line of the setup.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Its place in the block, counting lines that could not be read.
    pub index: usize,
    pub piece: Name,
    pub owner: Name,
    /// The first and the last, from 1 at the top.
    pub rows: Spanned<[i32; 2]>,
}

#[derive(Clone, Debug, Default)]
pub struct RulesBlock {
    pub capture: Option<Spanned<CaptureRule>>,
    pub promotion: Option<Spanned<PromotionRule>>,
    pub victims: Option<Spanned<VictimRule>>,
    /// Whether a player may always pass, or only when stuck.
    pub pass: Option<Spanned<bool>>,
    pub captured_to_hand: Option<Span>,
    pub preferences: Vec<Spanned<Preference>>,
    pub chains: Option<Spanned<ChainRules>>,
    pub check: Option<Spanned<Claim>>,
    pub score: Option<Spanned<Number>>,
    pub ends_after_turn: Option<Span>,
    pub forbids_repetition: Option<Span>,
    pub standard: Option<Standard>,
    pub variant_names: Vec<String>,
    /// The warnings that the author accepts.
    pub allowed: Vec<Spanned<Code>>,
}

#[derive(Clone, Debug)]
pub enum Preference {
    Most(Number),
    Earliest(Set),
}

/// What decides the winner in place of a fate.
#[derive(Clone, Debug)]
pub enum Most {
    Pieces(Set),
    Score(Span),
}

#[derive(Clone, Debug)]
pub struct Ending {
    /// Its place in the block, counting lines that could not be read.
    pub index: usize,
    pub span: Span,
    pub condition: Condition,
    pub fate: Fate,
    pub most: Option<Most>,
    /// For `when`: its condition, and what to say of it.
    pub claim: Option<(Claim, String)>,
    /// For `no_progress`: what else must hold.
    pub guard: Option<Claim>,
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    /// The flag is `exactly`.
    Align(Spanned<i32>, Direction, bool),
    When,
    BoardFull,
    NoPieces(Spanned<Target>),
    NoMoves(Spanned<Target>),
    Checkmate(Spanned<Target>),
    Stalemate(Spanned<Target>),
    DeadMaterial,
    Repetition(Spanned<i32>),
    PerpetualCheck(Spanned<i32>),
    NoProgress(Spanned<i32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Opponent,
    NextPlayer,
}
