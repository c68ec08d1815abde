#![deny(deprecated)]

piecewise::piecewise!(include "repeated_owner.game");

fn main() {}
