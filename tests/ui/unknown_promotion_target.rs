piecewise::piecewise!(include "unknown_promotion_target.game");

fn main() {}
