piecewise::piecewise!(include "setup_owner_not_allowed.game");

fn main() {}
