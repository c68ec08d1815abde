piecewise::piecewise!(include "unknown_castling_partner.game");

fn main() {}
