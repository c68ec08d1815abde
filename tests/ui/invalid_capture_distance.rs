piecewise::piecewise!(include "invalid_capture_distance.game");

fn main() {}
