piecewise::piecewise!(include "unknown_turn_player.game");

fn main() {}
