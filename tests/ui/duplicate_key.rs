piecewise::piecewise!(include "duplicate_key.game");

fn main() {}
