piecewise::piecewise!(include "incompatible_promotion_owners.game");

fn main() {}
