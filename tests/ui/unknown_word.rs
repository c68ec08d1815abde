piecewise::piecewise!(include "unknown_word.game");

fn main() {}
