piecewise::piecewise!(include "missing_forward_direction.game");

fn main() {}
