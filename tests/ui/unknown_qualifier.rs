piecewise::piecewise!(include "unknown_qualifier.game");

fn main() {}
