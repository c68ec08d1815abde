piecewise::piecewise!(include "unknown_key.game");

fn main() {}
