piecewise::piecewise!(include "invalid_notation.game");

fn main() {}
