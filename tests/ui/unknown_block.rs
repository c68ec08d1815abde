piecewise::piecewise!(include "unknown_block.game");

fn main() {}
