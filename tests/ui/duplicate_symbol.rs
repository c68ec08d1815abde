piecewise::piecewise!(include "duplicate_symbol.game");

fn main() {}
