//! Reads the cells and the piece out of a typed move, without regard to what is legal.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::{coordinate_cell, split_coordinate};
use super::san::{self, San};
use super::sfen;
use super::typed_cells::{algebraic, places};
use super::words::{find_name, quoted};
use crate::board::{Board, Cell};
use crate::description::{Description, PieceInfo, only};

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
    /// The type of the piece, before or after the move, or of one that enters behind it.
    pub piece: Option<u8>,
    pub others: Option<Others>,
    /// The type that enters from the hand, and where, as in `Nc3/H` and `O-O/He1`.
    pub entering: Option<(u8, Option<Cell>)>,
    /// Whether it ends in a `+` that means promotion.
    pub promotes: bool,
    /// False where a lone cell is a pawn's move, and a drop must say that it is one.
    pub may_place: bool,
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
        Self { place, piece: None, others: None, entering: None, promotes: false, may_place: true }
    }
}

/// Every way to understand `text`, the likeliest first. There is at least one.
pub(super) fn readings(game: &Description, text: &str) -> Result<Vec<Reading>, String> {
    let is_marked = text[text.trim_end_matches(is_mark).len()..].starts_with('+');
    let promotes = is_marked && game.promotes_by_plus();
    let (text, entering) = with_entering(game, text);
    // In shogi, `=` marks a promotion that is declined.
    let text =
        without_marks(text).strip_suffix('=').filter(|_| game.promotes_by_plus()).unwrap_or(text);
    let complete = |reading| Reading { entering, promotes, ..reading };
    Ok(plain_readings(game, text)?.into_iter().map(complete).collect())
}

fn plain_readings(game: &Description, text: &str) -> Result<Vec<Reading>, String> {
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
    // Read in any other way, `p@e4` could be the pawn's move.
    if let Some(reading) = dropped(game, text).filter(|_| game.facts.captures_to_hand) {
        return Ok(vec![reading]);
    }
    if let Some(reading) = in_usi(game, text) {
        return Ok(vec![reading?]);
    }
    let has_pawn_drops =
        game.facts.captures_to_hand && game.pieces.iter().any(|piece| piece.facts.has_pawn_tag);
    let is_drop = text.contains(|mark: char| mark == '@' || mark.is_whitespace());
    let may_place = !has_pawn_drops || is_drop || !text.starts_with(char::is_alphabetic);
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
                Ok(place) => readings.push(Reading {
                    piece,
                    others: others.clone(),
                    may_place,
                    ..Reading::of(place)
                }),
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
    let piece = game.pieces.iter().position(|piece| piece.symbol() == symbol);
    let in_any_case = || find_name(game.pieces.iter().map(PieceInfo::symbol), symbol);
    let piece = piece.or(in_any_case().filter(|_| game.facts.captures_to_hand).map(usize::from));
    // A pawn needs no letter, and neither does the only piece that is placed.
    let placed = || (0..).zip(game.pieces.iter()).filter(|(_, info)| info.facts.is_placed);
    let unnamed = || only(placed().filter(|(_, info)| info.facts.has_pawn_tag)).or(only(placed()));
    let piece = piece.or_else(|| Some(unnamed().filter(|_| symbol.is_empty())?.0))?;
    let is_one = |place: &Place| !matches!(place, Place::Cells(cells) if cells.len() > 1);
    let place = places(&game.board, place).into_iter().flatten().find(is_one)?;
    Some(Reading { piece: Some(piece as u8), ..Reading::of(place) })
}

/// Reads `7g7f` or `P*5e`, in a game that has SFEN.
fn in_usi(game: &Description, text: &str) -> Option<Result<Reading, String>> {
    let (piece, cells) = match text.split_once('*') {
        _ if !game.forms.has_sfen => return None,
        Some((symbol, cell)) => {
            (Some(find_name(game.pieces.iter().map(PieceInfo::symbol), symbol)?), cell)
        }
        None => (None, text),
    };
    let cells = match sfen::cells(&game.board, cells) {
        None if piece.is_some() => algebraic(&game.board, cells)?,
        found => found?.map(Place::Cells),
    };
    let is_whole = |place: &Place| matches!(place, Place::Cells(cells) if (cells.len() == 1) == piece.is_some());
    let fitting = cells.as_ref().map_or(true, is_whole);
    fitting.then(|| cells.map(|place| Reading { piece, ..Reading::of(place) }))
}

/// Takes `/H`, `/He1` or `/Hawk e1` off the end of `text`.
fn with_entering<'a>(game: &Description, text: &'a str) -> (&'a str, Option<(u8, Option<Cell>)>) {
    let Some((rest, suffix)) = without_marks(text).rsplit_once('/') else { return (text, None) };
    let read = |piece: u8, word: &str| {
        let is_next = suffix.get(..word.len())?.eq_ignore_ascii_case(word);
        let cell = match suffix[word.len()..].trim_start() {
            _ if !is_next => return None,
            "" => None,
            cell => {
                let (coordinate, _) = split_coordinate(cell).filter(|it| it.1.is_empty())?;
                Some(coordinate_cell(&game.board, coordinate).ok()?)
            }
        };
        Some((!suffix.starts_with(word), (piece, cell)))
    };
    let spellings = [PieceInfo::name, PieceInfo::symbol].into_iter().flat_map(|spell| {
        game.entering_types().map(move |piece| (piece, spell(&game.pieces[usize::from(piece)])))
    });
    let found = spellings.filter_map(|(piece, word)| read(piece, word)).min_by_key(|it| it.0);
    found.map_or((text, None), |(_, entering)| (rest, Some(entering)))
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
    text.trim_start().trim_end_matches(is_mark)
}

fn is_mark(character: char) -> bool {
    character.is_whitespace() || "+#!?".contains(character)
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
