piecewise::piecewise!(include "invalid_castling_distance.game");

fn main() {}
