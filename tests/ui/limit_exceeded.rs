piecewise::piecewise!(include "limit_exceeded.game");

fn main() {}
