piecewise::piecewise!(include "missing_key.game");

fn main() {}
