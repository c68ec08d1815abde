piecewise::piecewise!(include "invalid_ending_count.game");

fn main() {}
