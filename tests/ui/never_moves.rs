#![deny(deprecated)]

piecewise::piecewise!(include "never_moves.game");

fn main() {}
