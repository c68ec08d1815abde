piecewise::piecewise!(include "invalid_phase.game");

fn main() {}
