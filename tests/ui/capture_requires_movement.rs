piecewise::piecewise!(include "capture_requires_movement.game");

fn main() {}
