piecewise::piecewise!(include "unknown_setup_owner.game");

fn main() {}
