//! Lowers pieces: classic lines become patterns, and every piece gets a symbol.

use piecewise_runtime::Board;
use piecewise_runtime::engine::cased;

use super::piece_number;
use crate::rules::{Leg, Offset, Pattern, Piece, Removal};
use crate::syntax::tree::{self, Game, Spanned, Stride};

pub fn lower(game: &Game, board: &Board, players: &[&tree::Player]) -> Vec<Piece> {
    let lower_piece = |(piece, symbol): (&tree::Piece, String)| {
        let steps = leg(board, &piece.moves, Removal::Nothing);
        let chain = leg(board, &piece.captures, Removal::Middle)
            .map(|jump| Pattern::Sequence(vec![jump.clone(), Pattern::Repeat(jump.into())]));
        let owners = (0..).zip(players).filter(|(_, player)| piece.can_belong_to(&player.name));
        Piece {
            name: piece.name.value.clone(),
            doc: piece.doc.clone(),
            symbol,
            has_written_symbol: piece.symbol.is_some(),
            owners: owners.map(|(number, _)| number).collect(),
            is_placed: piece.place.is_some(),
            moves: steps.into_iter().chain(chain).collect(),
            promotion: piece.promotion.as_ref().map(|target| piece_number(game, &target.value)),
        }
    };
    game.pieces.iter().zip(symbols(&game.pieces)).map(lower_piece).collect()
}

/// Whether a diagonal leap of `distance` can stay on the board.
pub fn fits_diagonally(board: &Board, distance: i32) -> bool {
    distance < board.rows.min(board.columns).into()
}

/// One leg for all of a piece's `move` lines, or all of its `capture` lines.
fn leg(board: &Board, lines: &[Spanned<Stride>], removal: Removal) -> Option<Pattern> {
    let mut offsets = Vec::new();
    for Stride { is_forward_only, distance } in lines.iter().map(|line| line.value) {
        if fits_diagonally(board, distance.value) {
            let far = distance.value as i8;
            let diagonals = [[far, -far], [far, far], [-far, -far], [-far, far]];
            let allowed = &diagonals[..if is_forward_only { 2 } else { 4 }];
            offsets.extend(allowed.iter().map(|&[ahead, aside]| Offset { ahead, aside }));
        }
    }
    offsets.sort();
    offsets.dedup();
    (!offsets.is_empty()).then_some(Pattern::Leg(Leg { offsets, removal }))
}

/// Written symbols first, then initials, then the free letters, then numbers.
fn symbols(pieces: &[tree::Piece]) -> Vec<String> {
    let written = |piece: &tree::Piece| {
        let text = &piece.symbol.as_ref()?.value;
        Some(initial(text).filter(|_| text.chars().count() == 1).unwrap_or_else(|| text.clone()))
    };
    let mut symbols: Vec<Option<String>> = pieces.iter().map(written).collect();
    for (index, piece) in pieces.iter().enumerate() {
        let initial = initial(&piece.name.value);
        if symbols[index].is_none() && !symbols.contains(&initial) {
            symbols[index] = initial;
        }
    }
    let taken = symbols.clone();
    let spare = ('A'..='Z').map(String::from).chain((1_u32..).map(|number| format!("#{number}")));
    let mut spare = spare.filter(|symbol| !taken.contains(&Some(symbol.clone())));
    symbols.into_iter().filter_map(|symbol| symbol.or_else(|| spare.next())).collect()
}

/// The first letter of `text` in upper case, if it has two cases.
fn initial(text: &str) -> Option<String> {
    Some(cased(text.chars().next()?)?[0].into())
}
