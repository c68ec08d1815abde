piecewise::piecewise!(include "setup_rows_out_of_bounds.game");

fn main() {}
