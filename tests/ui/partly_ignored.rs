#![deny(deprecated)]

piecewise::piecewise!(include "partly_ignored.game");

fn main() {}
