//! The true reasons why moves of chess are not legal, which either back end must give.

use piecewise_runtime::Game;

use crate::{at, refusal};

/// `start` is orthodox chess.
pub fn in_chess(start: &impl Game) {
    let first = start.position();
    let (pinned, checked) = ("4r1k1/8/8/8/8/8/4N3/4K2N w", "4r1k1/8/8/8/8/8/1N6/N3K2R w K");
    for (position, text, reason) in [
        (&*first, "e1e8", "the King on e1 cannot move that way"),
        (&first, "e1e6", "the King on e1 cannot move that way"),
        (&first, "a1a3", "the Rook on a1 cannot go to a3; the piece on a2 is in the way"),
        (&first, "g1e2", "the Knight on g1 cannot go to e2, which is taken; it can go to f3 or h3"),
        (&first, "g1g7", "the Knight on g1 cannot go to g7; it can go to f3 or h3"),
        (&first, "e1g1", "you cannot castle past the piece on f1"),
        (&first, "e2e4 Pawn takes e7", "that move does not involve those pieces"),
        (pinned, "e2a2", "the Knight on e2 cannot move that way"),
        (pinned, "e2c3", "the Knight on e2 cannot go to c3; you would be in check"),
        (pinned, "Nc3", "the Knight on e2 cannot go to c3; you would be in check"),
        (checked, "Nh8", "no Knight of White's can go to h8"),
        (checked, "Nd3", "the Knight on b2 cannot go to d3; you would be in check"),
        (checked, "h1g2", "the Rook on h1 cannot move that way"),
        (checked, "e1g1", "you cannot castle out of, through or into check"),
        ("8/8/8/8/8/4k3/P7/4K3 w", "Ke2", "the King on e1 cannot go to e2; you would be in check"),
        ("4k3/8/8/8/8/8/8/4K2R w -", "e1g1", "you have lost the right to castle on that side"),
    ] {
        assert_eq!(refusal(&at(start, position), text), reason, "{text} in {position}");
    }
}
