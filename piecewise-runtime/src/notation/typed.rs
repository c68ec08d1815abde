//! Reads the cells and the piece out of a typed move, without regard to what is legal.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::{column_label, coordinate_cell, numbered_cell, split_coordinate};
use super::san::{self, San};
use super::words::{find_name, quoted, split_while};
use crate::board::{Board, Cell, Labels, Playable};
use crate::description::{Description, PieceInfo};

/// Where a typed move goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Column(u8),
    /// At least one cell.
    Cells(Vec<Cell>),
    San(San),
    /// The castling with this letter in FEN, in upper case.
    Castle(char),
    Pass,
}

/// One way to understand a typed move.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub place: Place,
    /// The type of the piece, before or after the move.
    pub piece: Option<u8>,
    pub others: Option<Others>,
}

/// The victims, or the partner in castling, where the cells alone leave a choice.
#[derive(Clone, Debug)]
pub(super) struct Others {
    /// In reading order.
    pub cells: Vec<Cell>,
    pub is_partner: bool,
}

impl Reading {
    pub fn of(place: Place) -> Self {
        Self { place, piece: None, others: None }
    }
}

/// Every way to understand `text`, the likeliest first. There is at least one.
pub(super) fn readings(game: &Description, text: &str) -> Result<Vec<Reading>, String> {
    if let Some(reading) = dropped(game, without_marks(text)) {
        return Ok(vec![reading]);
    }
    let typed = text.trim().replace(['–', '—', '−'], "-").replace('×', "x");
    let typed: String = typed.chars().filter_map(|character| letter(game, character)).collect();
    let text = without_marks(without_number(&typed));
    let text = if named(game, text).is_some() { text } else { without_remark(text) };
    if let Some(place) = word(game, text) {
        return Ok(vec![Reading::of(place)]);
    }
    let (text, others) = with_others(&game.board, text)?;
    // A piece's name is not a mark for a capture, whatever it looks like. It may yet be a cell.
    let named = named(game, text);
    let may_be_plain = named.is_none() || text.ends_with(|last: char| last.is_ascii_digit());
    let with_piece = |(rest, piece)| (rest, Some(piece));
    let candidates = (named.map(with_piece).into_iter())
        .chain(may_be_plain.then_some((text, None)))
        .chain(with_a_piece(game, text).map(with_piece));

    let mut readings = Vec::new();
    let mut fault = None;
    for (cells, piece) in candidates {
        // `B1c3` is a bishop's move before it is `b1c3`, and `b1c3` is the other way round.
        let mut found = places(&game.board, cells);
        let san = san::read(game, cells).into_iter().map(|san| Ok(Place::San(san)));
        let index = if cells.starts_with(char::is_lowercase) { found.len() } else { 0 };
        found.splice(index..index, san);
        for place in found {
            match place {
                Ok(place) => readings.push(Reading { place, piece, others: others.clone() }),
                Err(reason) => fault = fault.or(Some(reason)),
            }
        }
    }
    if readings.is_empty() {
        return Err(fault.unwrap_or_else(|| match typed.as_str() {
            "" => "no move was given".into(),
            _ => format!("cannot read {} as a move", quoted(&typed)),
        }));
    }
    Ok(readings)
}

/// Reads `S@b2`, which can only be a placement, whatever the symbol is made of.
fn dropped(game: &Description, text: &str) -> Option<Reading> {
    let (symbol, place) = text.rsplit_once('@')?;
    let piece = game.pieces.iter().position(|piece| piece.symbol() == symbol)?;
    let is_one = |place: &Place| !matches!(place, Place::Cells(cells) if cells.len() > 1);
    let place = places(&game.board, place).into_iter().flatten().find(is_one)?;
    Some(Reading { piece: Some(piece as u8), ..Reading::of(place) })
}

/// Takes the last word off `text`, if it is a piece's name to the letter.
fn named<'a>(game: &Description, text: &'a str) -> Option<(&'a str, u8)> {
    let (rest, word) = text.rsplit_once(char::is_whitespace)?;
    let piece = game.pieces.iter().position(|piece| piece.name() == word)?;
    Some((rest.trim_end(), piece as u8))
}

/// The letter of a figurine, unless the game has it as a symbol. A pawn has none.
fn letter(game: &Description, character: char) -> Option<char> {
    let is_symbol = || game.pieces.iter().any(|piece| piece.symbol.contains(character));
    match character {
        '♔'..='♟' if !is_symbol() => {
            "KQRBN".chars().nth((character as usize - '♔' as usize) % 6)
        }
        _ => Some(character),
    }
}

/// Drops the number of the move, as in `1. e4` or `1...e5`.
fn without_number(text: &str) -> &str {
    let dotted = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = dotted.trim_start_matches(['.', '…']).trim_start();
    let is_numbered = dotted.len() < text.len() && dotted.starts_with(['.', '…']);
    if is_numbered && rest.starts_with(char::is_alphabetic) { rest } else { text }
}

/// Drops the space around a move, and the marks for check and quality.
pub(super) fn without_marks(text: &str) -> &str {
    let is_mark = |character: char| character.is_whitespace() || "+#!?".contains(character);
    text.trim_start().trim_end_matches(is_mark)
}

/// Drops the remark on a capture en passant.
fn without_remark(text: &str) -> &str {
    let shorter = ["e.p.", "e.p", " ep"].into_iter().find_map(|remark| text.strip_suffix(remark));
    without_marks(shorter.unwrap_or(text))
}

fn word(game: &Description, text: &str) -> Option<Place> {
    match text.to_ascii_lowercase().replace('0', "o").as_str() {
        "o-o" | "oo" if !game.castles.is_empty() && text != "00" => Some(Place::Castle('K')),
        "o-o-o" | "ooo" if !game.castles.is_empty() && text != "000" => Some(Place::Castle('Q')),
        "pass" | "--" => Some(Place::Pass),
        _ => None,
    }
}

/// Takes `takes …` or `with …` off the end of `text`.
fn with_others<'a>(board: &Board, text: &'a str) -> Result<(&'a str, Option<Others>), String> {
    // The last of the two words, since a piece may be named like either.
    let clauses = [(" takes ", false), (" with ", true)].into_iter();
    let clauses =
        clauses.filter_map(|(word, is_partner)| Some((text.rsplit_once(word)?, is_partner)));
    let Some(((rest, list), is_partner)) = clauses.max_by_key(|((rest, _), _)| rest.len()) else {
        return Ok((text, None));
    };
    let cell = |item: &str| match places(board, item.trim()).pop() {
        Some(Ok(Place::Cells(cells))) => Ok(cells),
        Some(Err(reason)) => Err(reason),
        _ => Err(format!("cannot read {} as a cell", quoted(item.trim()))),
    };
    let items = list.split(" and ").filter(|&item| item.trim() != "nothing");
    let mut cells = items.map(cell).collect::<Result<Vec<_>, _>>()?.concat();
    cells.sort();
    Ok((rest.trim_end(), Some(Others { cells, is_partner })))
}

/// Takes the name or symbol of a piece off either end of `text`.
fn with_a_piece<'a>(game: &Description, text: &'a str) -> impl Iterator<Item = (&'a str, u8)> {
    let is_gap = |character: char| character.is_whitespace() || matches!(character, '@' | '=');
    let last = text.rsplit_once(is_gap);
    let first = text.split_once(is_gap).map(|(word, rest)| (rest, word));
    // As in `e7e8q` and `e8Q`.
    let joined = text.char_indices().next_back().map(|(index, _)| text.split_at(index));
    let joined = joined.filter(|(rest, _)| rest.ends_with(|last: char| last.is_ascii_digit()));
    [last, first, joined].into_iter().flatten().filter_map(move |(rest, word)| {
        let (names, symbols) =
            (game.pieces.iter().map(PieceInfo::name), game.pieces.iter().map(PieceInfo::symbol));
        let exact = [
            names.clone().position(|name| name == word),
            symbols.clone().position(|symbol| symbol == word),
        ];
        let piece = (exact[0].or(exact[1]).map(|piece| piece as u8))
            .or_else(|| find_name(names, word))
            .or_else(|| find_name(symbols, word))?;
        Some((rest.trim_matches(is_gap), piece))
    })
}

/// The places that `text` could name, or for each form that fits it, why it names none.
fn places(board: &Board, text: &str) -> Vec<Result<Place, String>> {
    let text = text.to_ascii_lowercase();
    if let Some(number) = text.strip_prefix('#') {
        let cell = number.parse().ok().map(|number| numbered_cell(board, number));
        cell.map(|cell| Ok(Place::Cells(vec![cell?]))).into_iter().collect()
    } else if text.starts_with(|character: char| character.is_ascii_lowercase()) {
        algebraic(board, &text).into_iter().collect()
    } else {
        numbers(&text).map_or_else(Vec::new, |groups| numeric(board, &groups))
    }
}

/// Reads `b2`, `c3-d4`, `c3xe5xg7`, `e2e4`, or the letter of a column to drop into.
fn algebraic(board: &Board, text: &str) -> Option<Result<Place, String>> {
    if let &[letter] = text.as_bytes() {
        return board.gravity.then(|| column(board, i64::from(letter - b'a')));
    }
    let mut named = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (coordinate, after) = split_coordinate(rest)?;
        named.push(coordinate);
        rest = after.trim_start_matches(|next: char| next.is_whitespace() || "-,:".contains(next));
        // Before a digit `x` is a file, and at the end a piece.
        if let Some(after) = rest.strip_prefix('x')
            && after.starts_with(|next: char| !next.is_ascii_digit())
        {
            rest = after.trim_start();
        }
    }
    let cells = named.into_iter().map(|coordinate| coordinate_cell(board, coordinate));
    Some(cells.collect::<Result<_, _>>().map(Place::Cells))
}

/// The numbers in `text`, in the groups that `-`, `x` and `:` divide them into.
fn numbers(text: &str) -> Option<Vec<Vec<i64>>> {
    let is_space = |character: char| character.is_whitespace() || ",()".contains(character);
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut rest = text;
    loop {
        let (space, word) = split_while(rest, is_space);
        let may_be_signed = group.is_empty() || !space.is_empty();
        let sign = usize::from(may_be_signed && word.starts_with('-'));
        let (digits, after) = split_while(&word[sign..], |character| character.is_ascii_digit());
        if !digits.is_empty() {
            group.push(word[..sign + digits.len()].parse().ok()?);
            rest = after;
            continue;
        }
        if group.is_empty() {
            return None;
        }
        groups.push(core::mem::take(&mut group));
        if word.is_empty() {
            return Some(groups);
        }
        rest = word.strip_prefix("->").or_else(|| word.strip_prefix(['-', 'x', ':']))?;
    }
}

fn numeric(board: &Board, groups: &[Vec<i64>]) -> Vec<Result<Place, String>> {
    let numbers = groups.concat();
    let has_numbered_squares = board.labels == Labels::Draughts;
    let as_squares = || {
        let square = |&number: &i64| {
            let number = usize::try_from(number).map_err(|_| format!("{number} is negative"))?;
            numbered_cell(board, number)
        };
        numbers.iter().map(square).collect::<Result<_, _>>().map(Place::Cells)
    };
    let as_pairs = || {
        let cells = numbers.chunks(2).map(|pair| row_and_column(board, pair[0], pair[1]));
        cells.collect::<Result<_, _>>().map(Place::Cells)
    };
    let are_pairs = groups.iter().all(|group| group.len() % 2 == 0);
    match groups {
        [only] if only.len() == 1 && board.gravity => vec![column(board, only[0])],
        [_, _, ..] if numbers.len() == groups.len() => vec![as_squares()],
        [only] if has_numbered_squares && only.len() == 2 => vec![as_squares(), as_pairs()],
        [_] if has_numbered_squares && are_pairs => vec![as_pairs(), as_squares()],
        [_] if has_numbered_squares => vec![as_squares()],
        _ if are_pairs => vec![as_pairs()],
        [only] if only.len() == 1 && board.playable != Playable::All => vec![as_squares()],
        _ => vec![Err("each cell needs two numbers, its row and then its column".into())],
    }
}

fn inside(board: &Board, row: i64, column: i64) -> Option<Cell> {
    let cell = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
    (cell.row < board.rows && cell.column < board.columns).then_some(cell)
}

fn row_and_column(board: &Board, row: i64, column: i64) -> Result<Cell, String> {
    inside(board, row, column).ok_or_else(|| {
        let (last_row, last_column) = (board.rows - 1, board.columns - 1);
        format!(
            "{row} {column} is off the board; rows run from 0 to {last_row} \
             and columns from 0 to {last_column}"
        )
    })
}

fn column(board: &Board, column: i64) -> Result<Place, String> {
    inside(board, 0, column).map(|cell| Place::Column(cell.column)).ok_or_else(|| {
        let (first, last) = (column_label(board, 0), column_label(board, board.columns - 1));
        format!("that column is off the board; columns run from {first} to {last}")
    })
}
