piecewise::piecewise!(include "invalid_movement_distance.game");

fn main() {}
