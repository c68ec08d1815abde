//! Reads a variant's `startFen`.

use std::collections::BTreeMap;

use piecewise_runtime::notation::quoted;

use crate::cells::{Board, Cell};
use crate::types::Type;
use crate::variant::Variant;

/// A type of piece as a position can tell it apart, which is one type of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guise {
    Plain(Type),
    /// `Q~`: a pawn has become this type, and is a pawn again in a hand.
    Renewed(Type),
    /// `+P`: this type has become its `promotedPieceType`.
    Promoted(Type),
}

pub struct Setup {
    pub board: Board,
    /// Each piece with its side.
    pub pieces: BTreeMap<Cell, (usize, Guise)>,
    pub hands: BTreeMap<Type, [usize; 2]>,
    pub is_blacks_turn: bool,
    pub castling: String,
    /// The checks that each side has to give, where that wins.
    pub checks: Option<[u8; 2]>,
    /// The first field, without the hands.
    pub rows: String,
}

pub fn read(variant: &Variant) -> Result<Setup, String> {
    let mut fields = variant.text("startFen").split(' ').peekable();
    let first = fields.next().unwrap_or_default();
    let (ranks, files) = (variant.number("maxRank") as i8, variant.number("maxFile") as i8 + 1);
    // The hands may also be written as one more rank.
    let is_hand = |(rows, last): &(&str, &str)| {
        i8::try_from(rows.split('/').count()) == Ok(ranks) && last.chars().all(char::is_alphabetic)
    };
    let (rows, hands) =
        first.split_once('[').or(first.rsplit_once('/').filter(is_hand)).unwrap_or((first, ""));
    let mut word = || fields.next_if(|it| !it.starts_with(|first: char| first.is_ascii_digit()));
    let is_blacks_turn = match word() {
        None | Some("w") => false,
        Some("b") => true,
        Some(other) => return Err(format!("expected `w` or `b`, but found {}", quoted(other))),
    };
    let castling = word().unwrap_or("-").into();
    if let Some(cell) = word().filter(|it| !it.starts_with(['-', '+'])) {
        return Err(format!("a game cannot start with en passant on {}", quoted(cell)));
    }
    let mut setup = Setup {
        board: Board {
            ranks,
            files,
            cells: (0..ranks).flat_map(|rank| (0..files).map(move |file| (rank, file))).collect(),
        },
        pieces: BTreeMap::new(),
        hands: BTreeMap::new(),
        is_blacks_turn,
        castling,
        checks: fields.find_map(|it| {
            it.split_once('+')
                .and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]))
        }),
        rows: rows.into(),
    };
    let count = rows.split('/').count();
    if i8::try_from(count) != Ok(ranks) {
        return Err(format!("it has {count} ranks, but `maxRank` is {ranks}"));
    }
    for (rank, row) in (0..ranks).rev().zip(rows.split('/')) {
        read_row(variant, &mut setup, rank, row)?;
    }
    for letter in hands.chars().filter(|it| !"]-".contains(*it)) {
        setup.hands.entry(variant.lettered(letter)?).or_default()
            [usize::from(letter.is_lowercase())] += 1;
    }
    Ok(setup)
}

fn read_row(variant: &Variant, setup: &mut Setup, rank: i8, row: &str) -> Result<(), String> {
    let (mut file, mut marks) = (0_i8, row.chars().peekable());
    while let Some(mark) = marks.next() {
        let mut width = 1;
        if mark.is_ascii_digit() {
            let digits: String =
                [mark].into_iter().chain(marks.next_if(char::is_ascii_digit)).collect();
            width = digits.parse().unwrap_or(0);
        } else if mark == '*' {
            setup.board.cells.remove(&(rank, file));
        } else {
            let letter = if mark == '+' { marks.next().unwrap_or(mark) } else { mark };
            let guise = match (variant.lettered(letter)?, mark == '+') {
                (kind, true) if variant.promoted.contains_key(&kind) => Guise::Promoted(kind),
                (_, true) => return Err(format!("`+{letter}` has no `promotedPieceType`")),
                (kind, _) if marks.next_if_eq(&'~').is_some() => Guise::Renewed(kind),
                (kind, _) => Guise::Plain(kind),
            };
            setup.pieces.insert((rank, file), (usize::from(letter.is_lowercase()), guise));
        }
        file = file.saturating_add(width);
    }
    let files = setup.board.files;
    if file == files {
        Ok(())
    } else {
        Err(format!("{} has {file} files, but `maxFile` makes {files}", quoted(row)))
    }
}
