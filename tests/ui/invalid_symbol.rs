piecewise::piecewise!(include "invalid_symbol.game");

fn main() {}
