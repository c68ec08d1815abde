piecewise::piecewise!(include "unknown_base_piece.game");

fn main() {}
