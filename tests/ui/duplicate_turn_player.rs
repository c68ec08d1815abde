piecewise::piecewise!(include "duplicate_turn_player.game");

fn main() {}
