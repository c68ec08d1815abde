piecewise::piecewise!(include "conflicting_piece_actions.game");

fn main() {}
