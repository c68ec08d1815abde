piecewise::piecewise! {
    game Variant extends "chess.game" {
        piece Archer { moves: "o1*†@nx" }
    }
}

fn main() {}
