piecewise::piecewise!(include "cyclic_inheritance.game");

fn main() {}
