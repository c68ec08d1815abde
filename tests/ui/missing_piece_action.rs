piecewise::piecewise!(include "missing_piece_action.game");

fn main() {}
