//! Move counts from outside programs.

use piecewise::{Game, perft};

/// No outside program has counted these. `tests/chess2.rs` has the counts of Chess 2.
pub const UNPUBLISHED: [&str; 9] = [
    "anti_king_chess",
    "brandubh",
    "chess2",
    "connect6",
    "different_armies",
    "four_player_chess",
    "maharajah",
    "mimic_chess",
    "omega_advanced",
];

struct Row {
    game: &'static str,
    position: &'static str,
    depth: u32,
    nodes: u64,
}

fn rows() -> impl Iterator<Item = Row> {
    let tables = [include_str!("../data/published.tsv"), include_str!("../data/middlegames.tsv")];
    tables.into_iter().flat_map(|table| table.lines().skip(1)).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        let (depth, nodes) =
            (fields[2].parse().expect("a depth"), fields[3].parse().expect("a count"));
        Row { game: fields[0], position: fields[1], depth, nodes }
    })
}

/// The published count for a position, which is a FEN or `start`.
pub fn published_count(stem: &str, position: &str, depth: u32) -> u64 {
    let wanted = |row: &Row| (row.game, row.position, row.depth) == (stem, position, depth);
    rows().find(wanted).expect("the count is published").nodes
}

/// Checks each of a game's rows of at most `most_nodes`, and returns how many there were.
pub fn assert_counts(stem: &str, start: &impl Game, most_nodes: u64) -> usize {
    let mut checked = 0;
    for Row { position, depth, nodes, .. } in
        rows().filter(|row| row.game == stem && row.nodes <= most_nodes)
    {
        let state = match position {
            "start" => start.clone(),
            _ => {
                start.with_position(position).unwrap_or_else(|error| panic!("{position}: {error}"))
            }
        };
        assert_eq!(perft(&state, depth), nodes, "{stem} from {position} at depth {depth}");
        checked += 1;
    }
    assert!(checked > 0, "{stem} has no published count");
    checked
}
