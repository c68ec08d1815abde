#![deny(deprecated)]

piecewise::piecewise!(include "can_run_forever.game");

fn main() {}
