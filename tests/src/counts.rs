//! Move counts from outside programs.

use piecewise::{Game, Outcome, perft};
use piecewise_quick_tests::{after, at};

/// No outside program has counted these. `tests/chess2.rs` has the counts of Chess 2.
pub const UNPUBLISHED: [&str; 14] = [
    "anti_king_chess",
    "brandubh",
    "chess2",
    "connect6",
    "cylinder_chess",
    "different_armies",
    "four_player_chess",
    "four_player_teams",
    "glinski_chess",
    "go",
    "maharajah",
    "mimic_chess",
    "omega_advanced",
    "othello",
];

struct Row {
    game: &'static str,
    position: &'static str,
    depth: u32,
    nodes: u64,
}

fn rows() -> impl Iterator<Item = Row> {
    let tables = [
        include_str!("../data/published.tsv"),
        include_str!("../data/middlegames.tsv"),
        include_str!("../data/world.tsv"),
    ];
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
            _ if let Some(moves) = position.strip_prefix("moves ") => {
                after(start, &moves.split(' ').collect::<Vec<_>>())
            }
            _ => at(start, position),
        };
        assert_eq!(perft(&state, depth), nodes, "{stem} from {position} at depth {depth}");
        checked += 1;
    }
    assert!(checked > 0, "{stem} has no published count");
    checked
}

/// Replays the whole games that outside programs played, if any, and returns how many there were.
pub fn assert_whole_games<G: Game>(stem: &str, start: &G) -> usize {
    let rows = include_str!("../data/whole_games.tsv").lines().map(|row| row.split('\t').collect());
    let rows: Vec<Vec<&str>> = rows.filter(|row: &Vec<&str>| row[0] == stem).collect();
    for row in &rows {
        let [_, moves, counts, result, note] = row[..] else { panic!("a row has five fields") };
        let mut state = start.clone();
        let players = [state.to_move(), state.play_unchecked(&state.legal_moves()[0]).to_move()];
        for (ply, (text, count)) in moves.split(' ').zip(counts.split(' ')).enumerate() {
            assert_eq!(state.count_moves().to_string(), count, "{stem} at ply {ply} of {moves}");
            state = after(&state, &[text]);
        }
        let found = match state.outcome() {
            Some(Outcome::Win(player)) => ["1-0", "0-1"][player.into()],
            Some(_) => "1/2-1/2",
            None => "*",
        };
        assert_eq!((found, state.count_moves()), (result, 0), "{stem} after {moves}");
        assert_eq!(at(start, &state.position()).position(), state.position());
        if let Some(area) = note.strip_prefix("area ") {
            // At the start, the lead is the komi.
            let lead = |state: &G| Some(state.score(players[0])? - state.score(players[1])?);
            let gain = lead(&state).zip(lead(start)).map(|(last, first)| last - first);
            assert_eq!(gain, area.parse().ok(), "{stem} after {moves}");
        }
    }
    rows.len()
}
