piecewise::piecewise!(include "unknown_piece_owner.game");

fn main() {}
