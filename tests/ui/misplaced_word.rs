piecewise::piecewise!(include "misplaced_word.game");

fn main() {}
