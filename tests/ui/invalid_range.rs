piecewise::piecewise!(include "invalid_range.game");

fn main() {}
