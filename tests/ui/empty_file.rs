piecewise::piecewise!(include "empty_file.game");

fn main() {}
