piecewise::piecewise!(include "overlapping_setup_rules.game");

fn main() {}
