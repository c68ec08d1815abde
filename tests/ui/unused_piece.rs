#![deny(deprecated)]

piecewise::piecewise!(include "unused_piece.game");

fn main() {}
