piecewise::piecewise!(include "invalid_image.game");

fn main() {}
