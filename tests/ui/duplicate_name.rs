piecewise::piecewise!(include "duplicate_name.game");

fn main() {}
