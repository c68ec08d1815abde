piecewise::piecewise!(include "no_playable_cells.game");

fn main() {}
