#![deny(deprecated)]

piecewise::piecewise!(include "player_without_pieces.game");

fn main() {}
