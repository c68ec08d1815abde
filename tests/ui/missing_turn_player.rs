piecewise::piecewise!(include "missing_turn_player.game");

fn main() {}
