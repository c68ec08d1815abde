#![deny(deprecated)]

piecewise::piecewise!(include "assumed_direction.game");

fn main() {}
