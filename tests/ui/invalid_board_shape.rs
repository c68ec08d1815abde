piecewise::piecewise!(include "invalid_board_shape.game");

fn main() {}
