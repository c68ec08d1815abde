piecewise::piecewise!(include "self_promotion_target.game");

fn main() {}
