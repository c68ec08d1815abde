//! Resolves the pieces' names, owners and promotions.

use super::Vocabulary;
use crate::rules::{Move, Piece, Source};
use crate::syntax::tree::{self, Game, Promotion};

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
                other != number
                    && game.pieces[usize::from(other)].neutrality.is_none()
                    && !words.iter().any(|word| vocabulary.matches(&word.value, other))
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
            moves: piece.place.iter().map(|_| Move::new(Source::Placement)).collect(),
            promotions: (0..game.pieces.len() as u8).filter(is_target).collect(),
            promotes_on_leaving: piece.promotes_on_leaving,
            demotion: (0..).zip(&game.pieces).find_map(|(number, other)| {
                (piece.demotion.as_ref()?.value == other.name.value).then_some(number)
            }),
            is_neutral: piece.neutrality.is_some(),
            progress: piece.always_progresses,
            ..Piece::default()
        }
    };
    (0..).zip(&game.pieces).map(lower_piece).collect()
}
