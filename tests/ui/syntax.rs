piecewise::piecewise!(include "syntax.game");

fn main() {}
