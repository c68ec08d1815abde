use piecewise::{Game, piecewise};

piecewise! {
    game Duel {
        board { size: 0x5 }
        players { player White  player Black  turn_order: White, Blakc }
        piece Man { move: diagonal any -1 if empty  promote back_rank -> Man }
        setup { place: Man owned_by White on rows 4..2 playable_cells }
    }
}

// None of this raises a further error.
fn main() {
    let start = Duel::new();
    assert_eq!(start.to_move(), duel::Player::White);
    let _: Option<(duel::Move, duel::Piece)> = start.parse_move("0 0").ok().zip(Some(duel::Piece::Man));
}
