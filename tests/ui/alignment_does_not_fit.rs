piecewise::piecewise!(include "alignment_does_not_fit.game");

fn main() {}
