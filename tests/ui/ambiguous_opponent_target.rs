piecewise::piecewise!(include "ambiguous_opponent_target.game");

fn main() {}
