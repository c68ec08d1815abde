piecewise::piecewise!(include "invalid_board_columns.game");

fn main() {}
