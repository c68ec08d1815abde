piecewise::piecewise!(include "unknown_setup_piece.game");

fn main() {}
