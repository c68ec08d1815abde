//! Makes up games in which any clause of the language may meet any other.
//!
//! First come the facts on which the parts of a game must agree: what it has, its board and its
//! setup. Then each line is drawn from a grammar, among those that the facts allow.

mod board;
mod grammar;

use std::sync::LazyLock;

use board::Board;
use grammar::{Words, Writer};

use crate::maker::Maker;

/// The names of the library's pieces.
static LIBRARY: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../../../piecewise-compiler/src/library.game").lines();
    lines.filter_map(|line| line.strip_prefix("    piece ")?.split(' ').next()).collect()
});
const PLAYERS: [&str; 8] = ["White", "Black", "Red", "Blue", "Green", "Gold", "Ash", "Jade"];

/// Each fact that is left to chance, with how many games in a hundred have it.
const CHANCES: [(&str, u32); 36] = [
    ("heir", 12),
    ("faced", 92),
    ("chequered", 14),
    ("holes", 22),
    ("gravity", 10),
    ("rows", 10),
    ("extra_row", 8),
    // A tame game keeps to leaps and slides, so that an unusual line meets the fast strategies.
    ("tame", 40),
    ("King", 68),
    ("Pawn", 55),
    ("Man", 22),
    ("Stone", 36),
    ("Wall", 10),
    ("Guest", 70),
    ("castling", 55),
    ("counters", 42),
    ("armies", 20),
    ("worth", 35),
    ("defined", 40),
    ("turn", 45),
    ("stake", 25),
    ("hexagons", 8),
    ("wrapped", 12),
    ("lined", 5),
    ("blocks", 14),
    ("teams", 70),
    ("pockets", 14),
    ("memory", 20),
    ("aftermath", 28),
    ("score", 12),
    ("Duck", 7),
    ("Hawk", 8),
    ("shuffled", 12),
    ("renumbered", 4),
    // Its pieces only step and jump, as in draughts.
    ("draughts", 7),
    ("lone", 5),
];

/// The text of the game `Mixed{seed}`, which differs with each `attempt`. Nearly all are valid.
pub fn game(seed: u64, attempt: u64) -> String {
    let mut maker = Maker::new(seed + (attempt << 32));
    let mut facts: Vec<&str> = Vec::new();
    for (fact, percent) in CHANCES {
        facts.extend((maker.below(100) < percent).then_some(fact));
    }
    // This helps a short range of seeds to have every piece of the library.
    facts.extend((seed < LIBRARY.len() as u64 && !facts.contains(&"Guest")).then_some("Guest"));
    let count = if maker.chance(3) { maker.pick(&[1, 1, 3, 3, 3, 4, 4, 5, 6, 7, 8]) } else { 2 };
    settle(&mut facts, count, &mut maker);
    let players = if facts.contains(&"renamed") { &["White", "Red"] } else { &PLAYERS[..count] };

    let board = Board::new(&mut maker, &facts, count);
    facts.retain(|&fact| fact != "check" || count <= 2 || board.area() * count <= 600);
    facts.extend(affordable(board.area(), count, facts.contains(&"check")));
    let mut words = own_words(&facts, players, &mut maker);
    words.insert("seed", vec![seed.to_string()]);
    let [guest, base] = [seed, seed + LIBRARY.len() as u64 / 2].map(|turn| {
        // Seeds go through the library in turn, so that a short range has all of it.
        let name = LIBRARY[turn as usize % LIBRARY.len()];
        let is_slow = ["Friend", "Orphan"].contains(&name) && !facts.contains(&"snug");
        if is_slow { "Fool" } else { name }
    });
    words.extend([("guest", vec![guest.into()]), ("base", vec![base.into()])]);
    facts.extend(ORTHODOX.contains(&guest).then_some("orthodox"));
    words.extend(board.words(&mut maker, &facts, players));

    let text = Writer::new(maker, words).fill("{game}", &facts).unwrap_or_default();
    tidy(&text.replace("\\n", "\n"))
}

/// The library's names that a game may have already, and so cannot `use`.
const ORTHODOX: [&str; 6] = ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"];

/// The facts by which the grammar keeps the slowest rules to the smaller boards. Under check, the
/// reference works out every reply to every move.
fn affordable(area: usize, players: usize, has_check: bool) -> impl Iterator<Item = &'static str> {
    let load = area * players * if has_check { 3 } else { 1 };
    let facts =
        [("small", area <= 36), ("snug", load <= 200), ("vast", load > 500), ("large", area > 100)];
    facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact))
}

/// Drops the facts that others rule out, and adds those that follow.
fn settle(facts: &mut Vec<&'static str>, players: usize, maker: &mut Maker) {
    // These have a cast of their own.
    if facts.contains(&"draughts") || facts.contains(&"lone") {
        let kept = ["faced", "holes", "counters", "memory", "score", "teams", "turn", "draughts"];
        let is_lone = !facts.contains(&"draughts");
        facts.retain(|fact| {
            kept.contains(fact)
                || is_lone && ["lone", "wrapped", "lined", "hexagons"].contains(fact)
        });
    }
    let drawn = facts.clone();
    let is_plain = ["heir", "chequered", "gravity"].iter().all(|fact| !drawn.contains(fact));
    let has = |fact: &str| drawn.contains(&fact);
    facts.retain(|&fact| match fact {
        "heir" => players >= 2 && has("faced"),
        "Pawn" | "Guest" => has("faced"),
        "rows" => players <= 2 && !has("King") && !has("heir") && !has("Wall"),
        "holes" => !has("rows"),
        "castling" => has("King"),
        "stake" => has("turn"),
        "hexagons" => is_plain && players <= 2 && !has("Man"),
        "wrapped" => !has("chequered"),
        "lined" => {
            is_plain && !has("hexagons") && !has("wrapped") && !has("holes") && !has("renumbered")
        }
        "teams" => players >= 4 && players.is_multiple_of(2),
        "shuffled" => {
            is_plain
                && players == 2
                && has("King")
                && !["holes", "armies", "rows", "lined", "extra_row"].into_iter().any(has)
        }
        _ => true,
    });
    // The definitions themselves are written without the fact `defined`.
    facts.extend(has("defined").then_some("defines"));
    facts.extend((players == 2).then_some("two"));
    facts.extend((!facts.contains(&"hexagons") && !facts.contains(&"wrapped")).then_some("flat"));
    facts.extend(
        (has("King") && maker.below(10) < if players > 4 { 4 } else { 8 }).then_some("check"),
    );
    facts.extend((has("gravity") && !has("Stone")).then_some("Stone"));
    facts.extend((facts.contains(&"Stone") && !maker.chance(3)).then_some("hand"));
    facts.extend((facts.contains(&"heir") && players == 2 && maker.chance(4)).then_some("renamed"));
    if facts.contains(&"heir") && players == 2 {
        facts.push(maker.pick(&["of_chess", "of_checkers"]));
    } else if facts.contains(&"heir") {
        // It must replace each inherited line that speaks of two players.
        facts.extend(["of_chess", "enlarged"]);
    }
}

/// The names that the game declares, by the kind of hole that they can fill.
fn own_words(facts: &[&str], players: &[&str], maker: &mut Maker) -> Words {
    let given = |fact: &str, words: &[&str]| -> Vec<String> {
        words.iter().filter(|_| facts.contains(&fact)).map(|&word| word.into()).collect()
    };
    let types = ["King", "Pawn", "Man", "Stone", "Wall"].into_iter();
    let types = types.filter(|name| facts.contains(name)).chain(["Rook", "Aide", "Envoy"]);
    let facings = if maker.chance(8) && !facts.contains(&"hexagons") && !facts.contains(&"shuffled")
    {
        maker.several(&["up", "down", "right", "left"], 4)
    } else {
        vec!["up", "down", "right", "left"]
    };
    let declared = players.iter().zip(facings.iter().cycle()).map(|(name, way)| {
        let colour = if maker.chance(12) { "color: \"#7a1f1f\"" } else { "" };
        let bonus = if facts.contains(&"score") {
            maker.pick(&["", "bonus: 1.5", "bonus: -2"])
        } else {
            ""
        };
        if facts.contains(&"faced") {
            format!("player {name} {{ forward: {way} {colour} {bonus} }} ")
        } else {
            format!("player {name} ")
        }
    });
    let mut declared: String = declared.collect();
    if facts.contains(&"teams") {
        let count = if players.len() > 4 && maker.chance(2) { players.len() / 2 } else { 2 };
        for team in 0..count {
            let members: Vec<&str> = players.iter().copied().skip(team).step_by(count).collect();
            declared.extend(["team: ", &members.join(", "), " "]);
        }
    }
    Words::from([
        ("declared_players", vec![declared]),
        ("player", players.iter().map(|&name| name.into()).collect()),
        ("shuffled_players", vec![maker.several(players, players.len()).join(", ")]),
        ("some_players", vec![maker.several(players, players.len().div_ceil(2)).join(", ")]),
        ("all_players", vec![players.join(", ")]),
        ("type", types.map(String::from).collect()),
        ("counter", given("counters", &["coins", "coins", "marks"])),
        ("army", given("armies", &["Plain", "Other"])),
        ("phase", given("turn", &["Main", "Later"])),
    ])
}

/// Closes the gaps that empty holes leave, and indents the blocks.
fn tidy(text: &str) -> String {
    let (mut tidied, mut depth) = (String::new(), 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let indent = "    ".repeat(depth - usize::from(words[0] == "}"));
        tidied.extend([&indent, &words.join(" "), "\n"]);
        depth = depth + line.matches('{').count() - line.matches('}').count();
    }
    tidied
}
