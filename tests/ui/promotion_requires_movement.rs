piecewise::piecewise!(include "promotion_requires_movement.game");

fn main() {}
