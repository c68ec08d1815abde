//! Makes up games from a seed whose names and symbols look like the other parts of a move or a FEN.
//!
//! Some of them use a name twice, or as a word of the language. The caller keeps those that the
//! compiler accepts.

use crate::maker::Maker;

const NAMES: [&str; 32] = [
    "X", "x", "O", "o", "b", "B", "w", "P", "Q", "q", "d", "pass", "takes", "with", "and",
    "nothing", "undo", "ep", "oo", "a1", "B2", "x1", "xa1", "e2e4", "choose", "first", "fen", "_1",
    "Éa", "ß", "王", "Σς",
];
const SYMBOLS: [&str; 34] = [
    "X", "O", "B", "P", "A", "W", "1", "2", "0", "10", "1.", ".", "-", "--", "+", "#", "#1", "?",
    "@", "Q@", "=", ":", ",", "(", "/", "*", "×", "♘", "–", "é", "馬", "O-O", "a1", "e.p.",
];
const PLAYERS: [&str; 9] = ["b", "w", "W", "B", "White", "black", "_2", "pass", "黒"];
const COUNTERS: [&str; 7] = ["w", "bm", "id", "KQkq", "Phase", "e3", "hmvc"];

/// The text of the game `Awkward{seed}`, which differs with each `attempt`.
pub fn game(seed: u64, attempt: u64) -> String {
    let mut maker = Maker::new(seed << 20 | attempt);
    let (rows, columns) = maker.pick(&[(4, 5), (5, 6), (5, 7), (4, 24)]);
    let count = maker.pick(&[2, 2, 2, 3, 4]);
    let (players, names) = (maker.several(&PLAYERS, count), maker.several(&NAMES, 6));
    let [king, rook, pawn, jumper, ..] = names[..] else { unreachable!() };
    let counter = maker.pick(&COUNTERS);
    let facings = players.iter().zip(["up", "down", "right", "left"]);
    let declared = facings.map(|(name, way)| format!("player {name} {{ forward: {way} }} "));
    let mut lines = vec![
        format!(
            "game Awkward{seed} {{ board {{ size: {rows}x{columns} labels: {} {} }}",
            maker.pick(&["algebraic", "algebraic", "numeric", "draughts"]),
            maker.pick(&["", "", "", "gravity: down"]),
        ),
        format!("players {{ {} }}", declared.collect::<String>()),
        format!("counters {{ {counter}: 0 of 0..3 }}"),
    ];
    let steps = maker.pick(&["1*", "1*; 0/0", "1+; 2="]);
    let bodies = [
        format!(r#"moves: "{steps}; ♦" castle: {} with {rook}"#, maker.within(1, 2)),
        maker.pick(&[r#"moves: "n+""#, r#"moves: "n+; @1X""#, r#"moves: "1+; c☺1=; @☺2=""#]).into(),
        format!(
            r#"{} moves: "o1>; io2>; cX1>; cw[{pawn}]X1>" promote: ranks 3..4 -> {rook}, {jumper}"#,
            maker.pick(&["tags: P", ""])
        ),
        maker
            .pick(&[
                r#"moves: "o1X; ^2*,†n(^2*)""#,
                r#"moves: "~1/2" also: "0/0" then remove enemy piece not royal at "1+""#,
                r#"moves: "o1*†@1*""#,
            ])
            .into(),
        format!("in_hand: 2 place: empty {}", maker.pick(&["", r#"moves: "1*""#])),
        maker.pick(&["place: any_empty_cell", "in_hand: 1 place: empty", r#"moves: "1X""#]).into(),
    ];
    for (name, body) in names.iter().zip(bodies) {
        let symbol = format!("symbol: \"{}\"", maker.pick(&SYMBOLS));
        let symbol = if maker.chance(3) { "" } else { &symbol };
        lines.push(format!("piece {name} {{ {symbol} {body} }}"));
    }

    let mut grid = vec![vec![None; columns]; rows];
    for (player, back, front) in [(players[0], rows - 1, rows - 2), (players[1], 0, 1)] {
        let homes = [(0, rook), (columns - 1, rook), (columns / 2, king)];
        let extra = (1, maker.pick(&[king, rook, jumper]));
        for (column, name) in homes.into_iter().chain([extra]) {
            grid[back][column] = Some((name, player));
        }
        for name in [pawn, pawn, jumper] {
            grid[front][maker.within(0, 4) as usize] = Some((name, player));
        }
    }
    for (index, player) in players.iter().skip(2).enumerate() {
        grid[2][index * (columns - 1)] = Some((king, player));
    }
    let write = |row: &Vec<Option<(&str, &str)>>| -> String {
        let runs = row.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), |(name, of)| format!("({name}:{of})")))
            .collect()
    };
    let position: Vec<String> = grid.iter().map(write).collect();
    lines.push(format!("setup {{ position: \"{}\" }}", position.join("/")));
    lines.push(maker.course(counter));
    lines.push(format!(
        "win_condition {{ {} when: own {counter} = 3 -> win no_progress: 9 -> draw }} }}",
        maker.pick(&["checkmate: next_player -> win", "align: exactly 5 same_row -> win", ""])
    ));
    lines.join("\n")
}

impl Maker {
    /// The phases, if there are any.
    fn course(&mut self, counter: &str) -> String {
        let [first, second, third, fourth] = self.several(&NAMES, 4)[..] else { unreachable!() };
        let options = format!(
            "option {second} {{ do: add 1 to own {counter} }} option {third} {{ }} option {} {{ }}",
            second.to_uppercase()
        );
        match self.within(0, 6) {
            0 => format!("turn {{ phase {first} {{ play: own piece pass: always }} }}"),
            1 => format!(
                "turn {{ phase {first} {{ play: own piece }} phase {fourth} {{ if: any victim {options} }} }}"
            ),
            2 => format!(
                "turn {{ phase {first} {{ play: own piece }} phase {second} {{ play: own piece }} }}"
            ),
            3 => format!("opening {{ phase Move {{ by: all choose: {first} from 0..2 }} }}"),
            _ => String::new(),
        }
    }
}
