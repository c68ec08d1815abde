piecewise::piecewise!(include "invalid_alignment_length.game");

fn main() {}
