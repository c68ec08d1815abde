//! Makes chess with one unusual line, as an inventor's first game would be.

use crate::maker::Maker;

/// Each class of line, with its members. `MOVES` stands for the piece's usual notation.
pub const CLASSES: [(&str, &[&str]); 14] = [
    (
        "immunity",
        &[
            "immune_to: Pawn",
            "immune_to: piece not royal",
            "immune_to: piece not within 2",
            "immune_to: piece",
            "immune_to: piece on dark",
        ],
    ),
    (
        "lame leaper",
        &[
            "moves: \"1/2\"",
            "moves: \"o1+,1X(away)\"",
            "moves: \"2X; 1+\"",
            "moves: \"2*; 1*\"",
            "moves: \"1/3; 1X\"",
        ],
    ),
    (
        "strike",
        &[
            "moves: \"oMOVES; @1*\"",
            "moves: \"o1-2X; @1-2X\"",
            "moves: \"on+; @n+\"",
            "moves: \"MOVES; @~1/2\"",
        ],
    ),
    (
        "locust",
        &[
            "moves: \"o1*; ^2*\"",
            "moves: \"MOVES; ^2X\"",
            "moves: \"o1*; ^n*\"",
            "moves: \"on+; ^n+\"",
        ],
    ),
    (
        "to",
        &[
            "moves: \"MOVES\" to not back_rank",
            "moves: \"MOVES\" to not edge",
            "also: \"1*\" to dark",
            "moves: \"MOVES\" to (empty, enemy Pawn, royal)",
            "also: \"~2*\" to at \"1*\" of own royal",
        ],
    ),
    (
        "keeps_to",
        &["keeps_to: ranks 1..4", "keeps_to: edge", "keeps_to: not corner", "keeps_to: files 1..6"],
    ),
    (
        "bent rider",
        &[
            "moves: \"1X; o1X,n+(away)\"",
            "moves: \"1+; o1+,nX(away)\"",
            "moves: \"~1/2; o~1/2,nX(away)\"",
            "moves: \"n+; on+,1X(away)\"",
        ],
    ),
    (
        "then remove",
        &[
            "moves: \"MOVES\" then remove enemy Pawn at \"1*\"",
            "moves: \"MOVES\" then remove enemy piece at \"1+\"",
            "moves: \"MOVES\" then remove enemy piece along \"1+\" up_to own piece",
            "moves: \"MOVES\" then remove piece not Pawn at \"1*\" of victim",
            "also: \"0/0\" then remove enemy piece at \"1*\"",
        ],
    ),
    (
        "zone",
        &[
            "zone: at \"1*\" stops enemy piece",
            "zone: at \"1+\" stops enemy Queen, enemy Rook",
            "zone: within 2 stops enemy piece",
            "zone: at \"1X\" stops piece",
        ],
    ),
    ("two kings", &["moves: \"1*; ♦\""]),
    ("counter", &[""]),
    (
        "mimic",
        &[
            "moves: like last_moved",
            "moves: like enemy piece attacking self",
            "also: like basic own piece at \"1*\"",
            "also: like enemy last_moved",
            "also: like own piece attacking self",
        ],
    ),
    (
        "condition",
        &[
            "also: \"1*\" if self is on edge",
            "moves: \"MOVES\" if no royal victim",
            "also: \"~2+\" if count own Pawn > 4",
            "also: \"o~2*\" provided no enemy piece attacking self",
            "also: anywhere to empty corner",
        ],
    ),
    (
        "requirement",
        &[
            "require: no enemy Pawn attacking self",
            "require: no enemy Queen at \"n*\"",
            "require: any own piece at \"1*\"",
        ],
    ),
];

const PIECES: [(&str, &str, &str); 4] =
    [("Knight", "N", "~1/2"), ("Bishop", "B", "nX"), ("Rook", "R", "n+"), ("Queen", "Q", "n*")];

/// The game `Variant{seed}`. Its doc is its class, its piece and its line.
///
/// Seeds go through the classes in turn, and then through their members.
pub fn game(seed: u64) -> String {
    let (class, lines) = CLASSES[seed as usize % CLASSES.len()];
    let (name, symbol, moves) =
        PIECES[if class == "two kings" { 3 } else { Maker::new(seed).below(4) as usize }];
    let line = lines[seed as usize / CLASSES.len() % lines.len()].replace("MOVES", moves);
    let usual =
        if line.starts_with("moves") { String::new() } else { format!("moves: \"{moves}\"") };
    let counter = "counters { prizes: 0 of 0..9 }
        turn { phase Main { play: own piece }  do: add count victim to own prizes }";
    format!(
        "/// {class}: {name} {line}
        game Variant{seed} extends \"chess.game\" {{
            piece {name} {{ symbol: {symbol}  {usual}  {line} }}
            {}
            win_condition {{ dead_material: none }}
        }}",
        if class == "counter" { counter } else { "" }
    )
}

/// The game `Mixture{seed}`, in which several pieces, pawns and kings too, have such a line each.
pub fn mixture(seed: u64, attempt: u64) -> String {
    let mut maker = Maker::new(seed << 16 | attempt);
    let mut piece = |&(name, symbol, moves): &(&str, &str, &str), more: &str| {
        let (_, lines) = CLASSES[maker.below(CLASSES.len() as u32) as usize];
        let line =
            if maker.below(2) == 0 { lines[maker.below(lines.len() as u32) as usize] } else { "" };
        let usual =
            if line.starts_with("moves") { String::new() } else { format!("moves: \"{moves}\"") };
        format!(
            "piece {name} {{ symbol: {symbol}  {usual}  {}  {more} }}\n",
            line.replace("MOVES", moves)
        )
    };
    let pawn =
        piece(&("Pawn", "P", "o1>; io2>; cX1>; cw[P]X1>"), "promote: back_rank -> Queen, Knight");
    let king = piece(&("King", "K", "1*; ♦"), "castle: 2 with Rook");
    let others: String = PIECES.iter().map(|other| piece(other, "")).collect();
    format!(
        "game Mixture{seed} extends \"chess.game\" {{
            {pawn}{king}{others} win_condition {{ dead_material: none }}
        }}"
    )
}
