//! A rule that cannot matter changes nothing: no move, and no outcome.

use piecewise_compiler::{BUNDLED, Interpreted};
use piecewise_quick_tests::{at, bundled, interpret};
use piecewise_runtime::{Game, Match};

use crate::draws::DRAWN;
use crate::trace::Trace;

/// Rules about the routes of chains are for plain jumps alone, so these pieces can have no abilities.
const PLAIN_JUMPS: [&str; 3] = ["italian_draughts", "russian_draughts", "turkish_draughts"];

/// The body of a variant in which every piece of `start` has some more keys.
fn on_each_piece(start: &Interpreted, keys: &str) -> String {
    // The keys would take the place of those that these have, or are not for such pieces.
    let has_own = [
        "AntiKing",
        "Nemesis",
        "Ghost",
        "Elephant",
        "WarriorKing",
        "General",
        "Advisor",
        "Guard",
        "Duck",
        "Hawk",
    ];
    let names = start.description().pieces().iter().map(|piece| piece.name());
    let pieces = names.filter(|name| !has_own.contains(name));
    pieces.map(|name| format!("piece {name} is {name} {{ {keys} }}")).collect::<Vec<_>>().join(" ")
}

/// The game's drawn positions, and seeded matches that list about `budget` moves each.
fn traces(stem: &str, start: &Interpreted, budget: usize) -> Vec<Trace> {
    // The interpreter takes milliseconds over each move of a mimic.
    let budget = if start.description().script.memories > 0 { budget / 10 } else { budget };
    let drawn = DRAWN.iter().filter(|(game, _)| *game == stem);
    let drawn = drawn.map(|(_, position)| Trace::of(start, &Match::new(at(start, position))));
    drawn.chain((1..3).map(|seed| Trace::steered(start, seed, budget))).collect()
}

fn assert_changes_nothing(stem: &str, addition: &str, traces: &[Trace]) {
    let variant = interpret(&format!("game Variant extends \"{stem}.game\" {{ {addition} }}"));
    assert_eq!(
        traces.iter().find_map(|trace| trace.departure(&variant)),
        None,
        "{stem} with {addition}"
    );
}

#[test]
fn counters_immunities_and_plain_turns() {
    let mut draws = 0;
    for (stem, text) in BUNDLED {
        let start = bundled(stem);
        let traces = traces(stem, &start, 400);
        draws += traces.iter().filter(|trace| trace.outcome() == "draw").count();
        let counter = "counters { spare: 0 of 0..255 }";
        let immunity = if PLAIN_JUMPS.contains(stem) { "" } else { "immune_to: empty unmoved" };
        assert_changes_nothing(
            stem,
            &format!("{counter} {}", on_each_piece(&start, immunity)),
            &traces,
        );
        if !text.contains("turn {") {
            assert_changes_nothing(stem, "turn { phase Plain { play: own piece } }", &traces);
            assert_changes_nothing(
                stem,
                &format!(
                    "{counter} turn {{ do: add 1 to own spare phase Plain {{ play: piece }} }}"
                ),
                &traces,
            );
        }
    }
    assert!(
        draws > DRAWN.len() + 10,
        "the matches must reach repetitions too, and {draws} were drawn"
    );
}

#[test]
fn limits_that_forbid_nothing_and_conditions_that_never_hold() {
    let keys = "keeps_to: edge, not edge  require: any self  zone: edge stops empty  also: \"1*\" if count piece > 999";
    // A player of Hex faces sideways, which rules out notation.
    for (stem, text) in
        BUNDLED.iter().filter(|(stem, _)| !PLAIN_JUMPS.contains(stem) && *stem != "hex")
    {
        let start = bundled(stem);
        let ending = if text.contains("when:") {
            ""
        } else {
            "win_condition { when: count piece > 999 -> win }"
        };
        assert_changes_nothing(
            stem,
            &format!("{ending} {}", on_each_piece(&start, keys)),
            &traces(stem, &start, 30),
        );
    }
}
