piecewise::piecewise!(include "missing_block.game");

fn main() {}
