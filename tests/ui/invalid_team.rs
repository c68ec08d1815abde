piecewise::piecewise!(include "invalid_team.game");

fn main() {}
