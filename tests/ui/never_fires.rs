#![deny(deprecated)]

piecewise::piecewise!(include "never_fires.game");

fn main() {}
