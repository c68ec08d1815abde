piecewise::piecewise!(include "duplicate_player.game");

fn main() {}
