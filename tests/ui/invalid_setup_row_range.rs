piecewise::piecewise!(include "invalid_setup_row_range.game");

fn main() {}
