piecewise::piecewise!(include "duplicate_block.game");

fn main() {}
