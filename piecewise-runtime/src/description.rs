//! What a front end needs to know about a game's rules.
//!
//! The hidden fields are public so that generated code can build a description as a `static`.

use alloc::borrow::Cow;

use crate::board::{Board, Cell, Facing};
use crate::escort::Escort;
use crate::facts::{Castle, GameFacts, PieceFacts, Repertoire, Strategy};
use crate::forms::Forms;
use crate::looks::{Look, Rgb};
use crate::occupant::Occupant;
use crate::rulebook::Passage;
use crate::scenery::Scenery;
use crate::script::Script;
use crate::shuffle::{Dealt, deal};

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 8;

/// A game's name, board, players and pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    #[doc(hidden)]
    pub name: Cow<'static, str>,
    #[doc(hidden)]
    pub doc: Cow<'static, str>,
    /// What other programs call the game in a `Variant` tag. The first is the one to write.
    #[doc(hidden)]
    pub variant_names: Cow<'static, [Cow<'static, str>]>,
    #[doc(hidden)]
    pub board: Board,
    #[doc(hidden)]
    pub players: Cow<'static, [PlayerInfo]>,
    #[doc(hidden)]
    pub pieces: Cow<'static, [PieceInfo]>,
    /// Each piece of the setup, in reading order.
    #[doc(hidden)]
    pub setup: Cow<'static, [(Cell, Occupant)]>,
    #[doc(hidden)]
    pub castles: Cow<'static, [Castle]>,
    /// How the first rank of the setup is rearranged; empty if it never is.
    #[doc(hidden)]
    pub shuffle: Cow<'static, [Dealt]>,
    #[doc(hidden)]
    pub scenery: Scenery,
    #[doc(hidden)]
    pub forms: Forms,
    /// For each type of piece, one for each player.
    #[doc(hidden)]
    pub looks: Cow<'static, [Look]>,
    /// The contents of the author's image files.
    #[doc(hidden)]
    pub pictures: Cow<'static, [Cow<'static, [u8]>]>,
    /// The fingerprints that earlier releases gave the same game.
    #[doc(hidden)]
    pub former_fingerprints: Cow<'static, [u64]>,
    #[doc(hidden)]
    pub script: Script,
    #[doc(hidden)]
    pub rulebook: Cow<'static, [Passage]>,
    #[doc(hidden)]
    pub strategy: Strategy,
    #[doc(hidden)]
    pub repertoire: Repertoire,
    #[doc(hidden)]
    pub facts: GameFacts,
}

impl Description {
    /// The name after `game` in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of the game's `///` comments.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The players, in turn order. A [`Game::Player`](crate::Game::Player) converts to its index.
    pub fn players(&self) -> &[PlayerInfo] {
        &self.players
    }

    /// The types of piece, in written order. A [`Game::Piece`](crate::Game::Piece) converts to its
    /// index.
    pub fn pieces(&self) -> &[PieceInfo] {
        &self.pieces
    }

    #[doc(hidden)]
    pub fn look(&self, of: Occupant) -> Look {
        self.looks[usize::from(of.piece) * self.players.len() + usize::from(of.player)]
    }

    /// Whether a record with this fingerprint is of these rules.
    #[doc(hidden)]
    pub fn has_fingerprint(&self, fingerprint: u64) -> bool {
        fingerprint == self.facts.fingerprint || self.former_fingerprints.contains(&fingerprint)
    }

    /// Whether the setup puts `occupant` on `cell`, in some army or arrangement.
    pub(crate) fn is_home(&self, cell: Cell, occupant: Occupant) -> bool {
        let is_dealt = self.is_shuffled(cell)
            && self.shuffle.iter().any(|dealt| self.script.stands_for(occupant.piece, dealt.piece));
        self.setup.iter().any(|&(home, of)| {
            home == cell
                && (of.player == occupant.player || self.piece_facts(of.piece).is_neutral)
                && (is_dealt || self.script.stands_for(occupant.piece, of.piece))
        })
    }

    /// Whether two players, by their indices, are one and the same or in one team. When a player
    /// wins, so do they all.
    pub fn are_allies(&self, first: usize, second: usize) -> bool {
        let teams = usize::from(self.facts.teams);
        first % teams == second % teams
    }

    /// The types that can enter on a cell which another piece leaves.
    pub(crate) fn entering_types(&self) -> impl Iterator<Item = u8> {
        (0..).zip(self.pieces.iter()).filter(|(_, info)| info.facts.enters).map(|(piece, _)| piece)
    }

    /// How many numbers [`Escort`] has in this game.
    #[doc(hidden)]
    pub fn escorts(&self) -> usize {
        Escort::count(self.castles.len(), self.entering_types().count())
    }

    /// False only if a move's ends always tell its victims, so that moves cannot multiply.
    #[doc(hidden)]
    pub fn may_have_chains(&self) -> bool {
        self.facts.capture_styles.is_none()
    }

    #[doc(hidden)]
    pub fn player_count(&self) -> u8 {
        self.players.len() as u8
    }

    #[doc(hidden)]
    pub fn player_name(&self, player: u8) -> &str {
        &self.players[usize::from(player)].name
    }

    #[doc(hidden)]
    pub fn facing(&self, player: u8) -> Facing {
        self.players[usize::from(player)].forward.unwrap_or(Facing::Up)
    }

    #[doc(hidden)]
    pub fn piece_facts(&self, piece: u8) -> PieceFacts {
        self.pieces[usize::from(piece)].facts
    }

    #[doc(hidden)]
    pub fn piece_name(&self, piece: u8) -> &str {
        &self.pieces[usize::from(piece)].name
    }

    /// How many ways there are to arrange the setup: 960 for Chess960, and 1 for most games.
    pub fn arrangements(&self) -> u64 {
        deal(&self.shuffle, 0).1
    }

    fn opposite(&self, cell: Cell) -> Cell {
        Cell { row: self.board.rows - 1 - cell.row, ..cell }
    }

    /// Whether the piece that starts on `cell` depends on the arrangement.
    pub(crate) fn is_shuffled(&self, cell: Cell) -> bool {
        self.shuffle
            .iter()
            .any(|dealt| dealt.cells.has(cell) || dealt.cells.has(self.opposite(cell)))
    }

    /// Both players' shuffled pieces in one arrangement.
    pub(crate) fn arrangement(&self, number: u64) -> impl Iterator<Item = (Cell, Occupant)> {
        deal(&self.shuffle, number).0.into_iter().flat_map(|(cell, piece)| {
            [
                (cell, Occupant { player: 0, piece }),
                (self.opposite(cell), Occupant { player: 1, piece }),
            ]
        })
    }
}

/// One player of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerInfo {
    #[doc(hidden)]
    pub name: Cow<'static, str>,
    #[doc(hidden)]
    pub forward: Option<Facing>,
    #[doc(hidden)]
    pub colour: Rgb,
}

impl PlayerInfo {
    /// The player's name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// One type of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceInfo {
    #[doc(hidden)]
    pub name: Cow<'static, str>,
    #[doc(hidden)]
    pub symbol: Cow<'static, str>,
    #[doc(hidden)]
    pub facts: PieceFacts,
}

impl PieceInfo {
    /// The piece's name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A short text, usually one capital letter, that no other piece of the game has.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    #[doc(hidden)]
    pub fn can_belong_to(&self, player: u8) -> bool {
        self.facts.owners >> player & 1 == 1
    }

    /// The symbol in upper and in lower case, if it is a single letter that has both.
    #[doc(hidden)]
    pub fn letters(&self) -> Option<[char; 2]> {
        cased(only(self.symbol.chars())?)
    }
}

/// `letter` in upper and in lower case, if each is one character that leads back to the other.
pub fn cased(letter: char) -> Option<[char; 2]> {
    let upper = only(letter.to_uppercase())?;
    let lower = only(upper.to_lowercase())?;
    (upper != lower && only(lower.to_uppercase()) == Some(upper)).then_some([upper, lower])
}

/// The single item of `items`, if there is exactly one.
pub(crate) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
