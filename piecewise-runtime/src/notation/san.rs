//! Standard algebraic notation, for any game: a piece, as much of its origin as is needed, and its
//! destination.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::choices::Choices;
use super::labels::{coordinate, coordinate_cell, file_column, split_coordinate};
use crate::board::{Board, Cell};
use crate::description::{Description, only};
use crate::occupant::Occupant;

/// A move in SAN, less its promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct San {
    /// Absent for a pawn.
    pub piece: Option<u8>,
    rank: Option<i32>,
    column: Option<u8>,
    pub to: Cell,
}

impl San {
    pub fn could_start_on(&self, board: &Board, cell: Cell) -> bool {
        self.rank.is_none_or(|rank| rank == board.rank(cell))
            && self.column.is_none_or(|column| column == cell.column)
    }
}

/// Each way to read `text`: with a piece's symbol, with none, then with one in the wrong case.
pub(super) fn read(game: &Description, text: &str) -> Vec<San> {
    let pieces = || (0..).zip(game.pieces.iter());
    let exact =
        pieces().filter_map(|(piece, info)| Some((Some(piece), text.strip_prefix(info.symbol())?)));
    let lower = pieces()
        .filter_map(|(piece, info)| Some((Some(piece), text.strip_prefix(info.letters()?[1])?)));
    let readings = exact.chain([(None, text)]).chain(lower);
    readings
        .flat_map(|(piece, rest)| {
            without_piece(&game.board, piece, &rest.trim_start().to_ascii_lowercase())
        })
        .collect()
}

fn without_piece(board: &Board, piece: Option<u8>, text: &str) -> Vec<San> {
    let Some(file) = text.rfind(|character: char| character.is_ascii_lowercase()) else {
        return Vec::new();
    };
    let Some((Ok(to), "")) =
        split_coordinate(&text[file..]).map(|(to, rest)| (coordinate_cell(board, to), rest))
    else {
        return Vec::new();
    };
    // On a wide board `x` may be a capture or a file.
    let origin = &text[..file];
    let origins = origin.strip_suffix(['x', '-', ':']).into_iter().chain([origin]);
    let san = |origin: &str| {
        let (file, rank) = origin
            .split_at(usize::from(origin.starts_with(|first: char| first.is_ascii_lowercase())));
        let column = match file.bytes().next() {
            Some(file) => Some(file_column(board, file)?),
            None => None,
        };
        let rank = match rank {
            "" => None,
            _ if rank.starts_with('+') => return None,
            _ => Some(rank.parse().ok().filter(|rank| (1..=board.rows.into()).contains(rank))?),
        };
        // Two whole cells with no piece are coordinates.
        (piece.is_some() || rank.is_none()).then_some(San { piece, rank, column, to })
    };
    origins.filter_map(san).collect()
}

impl Choices<'_> {
    /// The one type of the mover's that SAN writes without a letter.
    pub(super) fn pawn(&self) -> Option<u8> {
        *self.pawn.get_or_init(|| {
            let (pieces, turn) = ((0..).zip(self.game.pieces.iter()), self.snapshot.turn);
            let pawns =
                pieces.filter(|(_, info)| info.facts.has_pawn_tag && info.can_belong_to(turn));
            let in_play = pawns.clone().filter(|&(piece, _)| {
                self.snapshot.cells.contains(&Some(Occupant { player: turn, piece }))
            });
            only(pawns).or_else(|| only(in_play)).map(|(piece, _)| piece)
        })
    }

    /// Whether `san` could mean the piece on `origin`.
    pub(super) fn fits_san(&self, san: &San, origin: Cell) -> bool {
        let fits = |piece| {
            self.occupant(origin)
                .is_some_and(|of| [of.piece, self.game.guise(of.piece)].contains(&piece))
        };
        san.could_start_on(&self.game.board, origin) && san.piece.or(self.pawn()).is_some_and(fits)
    }

    /// `K` or `Q`, if this is a castling that has a letter.
    pub(super) fn castle_letter(&self, index: usize) -> Option<char> {
        let chosen = &self.moves[index];
        let cells =
            chosen.origin.zip(chosen.partner).map(|(from, (partner, _))| (from, partner))?;
        let castle =
            self.game.castles.iter().find(|castle| (castle.from, castle.partner_from) == cells)?;
        Some(castle.letter?.to_ascii_uppercase())
    }

    /// A move in SAN without its mark for check. It may not be enough to tell fairy moves apart.
    pub(super) fn san(&self, index: usize) -> Option<String> {
        let (board, chosen) = (&self.game.board, &self.moves[index]);
        if let Some(letter) = self.castle_letter(index) {
            return Some(if letter == 'K' { "O-O" } else { "O-O-O" }.into());
        }
        let (origin, piece) = (chosen.origin?, self.game.guise(self.moved_piece(index)));
        let is_rival = |&cell: &Cell| {
            cell != origin
                && self.occupant(cell).is_some_and(|of| self.game.guise(of.piece) == piece)
        };
        let rivals: Vec<Cell> = self.origins(chosen.destination).filter(is_rival).collect();
        let (is_pawn, captures) = (self.pawn() == Some(piece), !chosen.removed.is_empty());
        let whole = coordinate(board, origin);
        let (file, rank) = whole.split_at(1);
        let from = if rivals.is_empty() && !(is_pawn && captures) {
            ""
        } else if rivals.iter().all(|rival| rival.column != origin.column) {
            file
        } else if !is_pawn && rivals.iter().all(|rival| board.rank(*rival) != board.rank(origin)) {
            rank
        } else {
            &whole
        };
        let symbol = |piece: u8| self.game.pieces[usize::from(piece)].symbol();
        let promotion = if !self.promotes(index) {
            String::new()
        } else if self.game.is_marked_by_plus(chosen.piece) {
            "+".into()
        } else {
            format!("={}", symbol(self.game.guise(chosen.piece)))
        };
        let (letter, mark) =
            (if is_pawn { "" } else { symbol(piece) }, if captures { "x" } else { "" });
        Some(format!("{letter}{from}{mark}{}{promotion}", coordinate(board, chosen.destination)))
    }
}
