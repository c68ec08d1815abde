piecewise::piecewise!(include "not_text.game");

fn main() {}
