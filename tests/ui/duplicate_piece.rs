piecewise::piecewise!(include "duplicate_piece.game");

fn main() {}
