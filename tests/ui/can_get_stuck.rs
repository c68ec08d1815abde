#![deny(deprecated)]

piecewise::piecewise!(include "can_get_stuck.game");

fn main() {}
