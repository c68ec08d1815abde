piecewise::piecewise!(include "invalid_board_rows.game");

fn main() {}
