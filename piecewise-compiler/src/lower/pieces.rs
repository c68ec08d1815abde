//! Lowers pieces. Classic lines and notation both become patterns.

use piecewise_runtime::Board;

use super::{Translator, Vocabulary};
use crate::rules::{Kind, Leg, Offset, Passing, Pattern, Piece, Rules, Test, Way};
use crate::syntax::tree::{self, Game, Promotion, Spanned, Stride};

pub fn lower(game: &Game, board: &Board, players: &[&tree::Player]) -> Vec<Piece> {
    let vocabulary = Vocabulary::new(game);
    let translator = Translator::new(game, &vocabulary);
    let mut pieces = without_moves(game, &vocabulary, players);
    for (piece, written) in pieces.iter_mut().zip(&game.pieces) {
        let steps =
            Pattern::from(Leg::leap(diagonals(board, &written.moves).map(Way::direct).collect()));
        let over_middle = |offset: Offset| Way {
            offset,
            routes: vec![vec![Offset { ahead: offset.ahead / 2, aside: offset.aside / 2 }]],
        };
        let jump = Pattern::from(Leg {
            passing: Passing::Victim(Kind::enemies(game.pieces.len())),
            ..Leg::leap(diagonals(board, &written.captures).map(over_middle).collect())
        });
        piece.moves = Pattern::either([steps, Pattern::sequence([jump.clone(), jump.repeated()])])
            .into_alternatives();
        for item in &written.notation.items {
            let patterns = if item.subtracts { &mut piece.exceptions } else { &mut piece.moves };
            patterns.extend(
                translator
                    .item(item)
                    .expect("the checks refuse what is too large")
                    .into_alternatives(),
            );
        }
    }
    pieces
}

/// Notes of which types a state must know whether they have moved, and what they crossed.
pub fn note_what_is_asked(rules: &mut Rules) {
    let legs: Vec<Leg> = rules.pieces.iter().flat_map(Piece::legs).cloned().collect();
    let is_first_move = |leg: &Leg| leg.tests.contains(&Test::Unmoved);
    for (number, piece) in (0..).zip(&mut rules.pieces) {
        let asks_of_itself = piece.legs().any(is_first_move)
            || piece.abilities.is_mimic() && legs.iter().any(is_first_move);
        piece.first_move_matters = asks_of_itself
            || rules.script.watched.contains(&number)
            || legs.iter().flat_map(Leg::kinds).any(|kind| kind.minds_moving(number));
        piece.has_first_move = piece.first_move_matters || rules.script.needs.unmoved;
        piece.leaves_trail =
            legs.iter().flat_map(Leg::crossers).any(|kind| kind.may_hold(false, number));
    }
    // A cell of the setup is watched or not, whichever army stands on it.
    let pairs: Vec<(u8, u8)> =
        rules.script.armies.iter().flat_map(|army| army.replacements.clone()).collect();
    while let Some(&(old, new)) = pairs
        .iter()
        .find(|&&(old, new)| rules.piece(old).has_first_move != rules.piece(new).has_first_move)
    {
        [old, new]
            .into_iter()
            .for_each(|piece| rules.pieces[usize::from(piece)].has_first_move = true);
    }
}

/// Everything about the pieces that needs no pattern.
pub fn without_moves(
    game: &Game,
    vocabulary: &Vocabulary,
    players: &[&tree::Player],
) -> Vec<Piece> {
    let lower_piece = |(number, piece): (u8, &tree::Piece)| {
        let owners = (0..).zip(players).filter(|(_, player)| piece.can_belong_to(&player.name));
        let is_target = |&other: &u8| match piece.promotion.as_ref().map(|line| &line.value) {
            Some(Promotion::To(names)) => {
                names.iter().any(|name| name.value == game.pieces[usize::from(other)].name.value)
            }
            Some(Promotion::ToAnyBut(words)) => {
                other != number && !words.iter().any(|word| vocabulary.matches(&word.value, other))
            }
            None => false,
        };
        Piece {
            name: piece.name.value.clone(),
            doc: piece.doc.clone(),
            symbol: vocabulary.symbols[usize::from(number)].clone(),
            has_written_symbol: piece.written_symbol().is_some(),
            has_pawn_tag: vocabulary.is_pawn(number),
            owners: owners.map(|(number, _)| number).collect(),
            is_royal: piece.notation.is_royal(),
            is_placed: piece.place.is_some(),
            can_pass: piece.notation.can_pass,
            promotions: (0..game.pieces.len() as u8).filter(is_target).collect(),
            ..Piece::default()
        }
    };
    (0..).zip(&game.pieces).map(lower_piece).collect()
}

/// Whether a diagonal leap of `distance` can stay on the board.
pub fn fits_diagonally(board: &Board, distance: i32) -> bool {
    distance < board.rows.min(board.columns).into()
}

/// The displacements of all of a piece's `move` lines, or all of its `capture` lines.
fn diagonals(board: &Board, lines: &[Spanned<Stride>]) -> impl Iterator<Item = Offset> {
    let mut offsets = std::collections::BTreeSet::new();
    for Stride { is_forward_only, distance } in lines.iter().map(|line| line.value) {
        if fits_diagonally(board, distance.value) {
            let far = distance.value as i8;
            let diagonals = [[far, -far], [far, far], [-far, -far], [-far, far]];
            let allowed = &diagonals[..if is_forward_only { 2 } else { 4 }];
            offsets.extend(allowed.iter().map(|&[ahead, aside]| Offset { ahead, aside }));
        }
    }
    offsets.into_iter()
}
