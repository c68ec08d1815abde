piecewise::piecewise!("duel.game");
piecewise::piecewise!(include duel);
piecewise::piecewise!(< include "duel.game");
piecewise::piecewise!();

fn main() {}
