#![deny(deprecated)]

piecewise::piecewise!(include "over_at_start.game");

fn main() {}
