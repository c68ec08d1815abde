//! Lowers pieces. Classic lines and notation both become patterns.

use piecewise_runtime::Board;

use crate::resolve::{Translator, Vocabulary, without_moves};
use crate::rules::{
    Condition, Leg, Move, Notation, Offset, Passing, Pattern, Piece, Rules, Set, Source, Way,
};
use crate::syntax::tree::{self, Game, Spanned, Stride};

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
            passing: Passing::Victim(Set::ENEMIES),
            ..Leg::leap(diagonals(board, &written.captures).map(over_middle).collect())
        });
        let classic = Pattern::either([steps, Pattern::sequence([jump.clone(), jump.repeated()])]);
        let mut plain = Notation {
            patterns: classic.into_alternatives(),
            exceptions: Vec::new(),
            can_pass: written.notation.can_pass,
        };
        for item in &written.notation.items {
            let patterns = if item.subtracts { &mut plain.exceptions } else { &mut plain.patterns };
            patterns.extend(
                translator
                    .item(item)
                    .expect("the checks refuse what is too large")
                    .into_alternatives(),
            );
        }
        if plain != Notation::default() {
            piece.moves.insert(0, Move::new(Source::Notation(plain)));
        }
    }
    pieces
}

/// Notes of which types a state must know whether they have moved, and what they crossed.
pub fn note_what_is_asked(rules: &mut Rules) {
    let legs: Vec<Leg> = rules.pieces.iter().flat_map(Piece::legs).cloned().collect();
    let is_first_move = |leg: &Leg| leg.conditions.contains(&Condition::FirstMove);
    for (number, piece) in (0..).zip(&mut rules.pieces) {
        let asks_of_itself =
            piece.legs().any(is_first_move) || piece.is_mimic() && legs.iter().any(is_first_move);
        piece.first_move_matters = asks_of_itself
            || rules.script.watched.contains(&number)
            || legs.iter().flat_map(Leg::kinds).any(|kind| kind.minds_moving(number));
        piece.has_first_move = piece.first_move_matters || rules.script.needs.unmoved;
        piece.leaves_trail = !piece.is_neutral
            && legs.iter().flat_map(Leg::crossers).any(|kind| kind.may_hold_piece(false, number));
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
