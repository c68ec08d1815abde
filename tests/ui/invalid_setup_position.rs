piecewise::piecewise!(include "invalid_setup_position.game");

fn main() {}
