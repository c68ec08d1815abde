#![deny(deprecated)]

piecewise::piecewise!(include "unused_name.game");

fn main() {}
