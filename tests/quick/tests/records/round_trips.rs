//! Seeded properties: whatever is played or annotated comes back, and no text does harm.

use piecewise_compiler::{BUNDLED, Compilation, Interpreted};
use piecewise_maker::awkward;
use piecewise_quick_tests::{bundled, played, random_match};
use piecewise_records::Record;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Notation};

use crate::{SPANISH, chess, only};

/// What comments and tags are made of, to see whether any of it escapes.
const SCRAPS: [&str; 30] = [
    "[",
    "]",
    "(",
    ")",
    "{",
    "\"",
    "\\",
    ";",
    "%",
    "“",
    "”",
    "1-0",
    "*",
    "$1",
    "1.",
    "e4",
    "--",
    ">",
    "[Event \"x\"]",
    "[/pgn]",
    "é",
    "€",
    "漢",
    "a",
    "word",
    "longer_word_than_most",
    " ",
    " ",
    " ",
    " ",
];

fn scraps(rng: &mut Rng, most: u32) -> String {
    (0..rng.below(most)).map(|_| SCRAPS[rng.below(SCRAPS.len() as u32) as usize]).collect()
}

/// Each format that the record has.
fn texts<G: Game>(record: &Record<G>) -> Vec<String> {
    [record.to_pgn()].into_iter().chain(record.to_pdn()).collect()
}

/// Saves a random match from a random point, and opens it again.
fn assert_matches_return(start: &Interpreted, seed: u64) {
    let first = random_match(start, seed, seed as usize % 2 * 5);
    let game = random_match(first.state(), seed, 10);
    for text in texts(&Record::new(game.clone())) {
        let read = only(start, &text);
        assert_eq!((read.as_match().moves(), read.warnings()), (game.moves(), &[][..]), "{text}");
        assert_eq!(read.as_match().state().position(), game.state().position(), "{text}");
        assert!(texts(&read).contains(&text), "{text}");
    }
}

/// Writes a random line with notes and variations, and lists those in the order that they stand.
fn annotated(
    state: &Interpreted,
    depth: u32,
    rng: &mut Rng,
    text: &mut String,
    notes: &mut Vec<String>,
) {
    let mut state = state.clone();
    for ply in 0..=rng.below(4) {
        let moves = state.legal_moves();
        let Some(chosen) = moves.get(rng.below(moves.len().max(1) as u32) as usize) else { return };
        let spelled = state.format_move_in(Notation::Coordinates, chosen);
        text.extend([" \"", &spelled.replace('\\', "\\\\").replace('"', "\\\""), "\""]);
        let words = format!("note {}", scraps(rng, 40));
        let note = match rng.below(3) {
            0 => format!("${}", rng.below(256)),
            _ => format!("{{{}}}", words.split_whitespace().collect::<Vec<_>>().join(" ")),
        };
        text.push_str(&note);
        notes.push(note);
        if depth > 0 && ply > 0 && rng.below(2) == 0 {
            text.push('(');
            notes.push("(".into());
            annotated(&state, depth - 1, rng, text, notes);
            text.push(')');
            notes.push(")".into());
        }
        state = state.play_unchecked(chosen);
    }
}

fn assert_notes_return(start: &Interpreted, seed: u64) {
    let (mut text, mut notes) = (String::from("[Event \"x\"]"), Vec::new());
    annotated(start, 2, &mut Rng::new(seed), &mut text, &mut notes);
    let record = only(start, &text);
    for saved in texts(&record) {
        let (read, moves) = (only(start, &saved), crate::movetext(&saved));
        assert_eq!(
            (read.as_match().moves(), read.warnings()),
            (record.as_match().moves(), &[][..]),
            "{saved}"
        );
        assert!(texts(&read).contains(&saved), "{saved}");
        notes.iter().fold(moves.as_str(), |rest, note| {
            rest.split_once(note.as_str()).unwrap_or_else(|| panic!("no {note} in\n{saved}")).1
        });
    }
}

#[test]
fn every_bundled_game_comes_back() {
    for (seed, (stem, _)) in (0..).zip(BUNDLED) {
        let start = bundled(stem);
        assert_matches_return(&start, seed);
        assert_notes_return(&start, seed);
    }
}

#[test]
fn games_with_awkward_names_and_symbols_come_back() {
    for seed in 0..16 {
        let compile = |attempt| Compilation::of_text("", &awkward::game(seed, attempt)).interpret();
        let start = (0..1000).find_map(compile).expect("one attempt in a few is valid");
        assert_matches_return(&start, seed);
        assert_notes_return(&start, seed);
    }
}

#[test]
fn whole_games_of_draughts_come_back() {
    for (seed, start) in (0..).zip([crate::international(), crate::russian(), bundled("checkers")])
    {
        let game = random_match(&start, seed, 150);
        let read = only(&start, Record::new(game.clone()).to_pdn().unwrap());
        assert_eq!(read.as_match().moves(), game.moves());
    }
}

#[test]
fn a_tag_cannot_alter_the_record() {
    let (game, mut rng) = (played(&chess(), "e4 e5 Nf3 Nc6 Bb5"), Rng::new(1));
    for _ in 0..30 {
        let (mut record, value) =
            (Record::new(game.clone()), scraps(&mut rng, 8) + "\n" + &scraps(&mut rng, 4));
        record.set_tag("White", &value);
        record.set_tag(&value, "x");
        let read = only(&chess(), record.to_pgn());
        assert_eq!(
            (read.as_match().state().position().as_str(), read.warnings()),
            (SPANISH, &[][..])
        );
        assert_eq!(read.tag("White").unwrap(), value.replace('\n', " "));
    }
}

#[test]
fn any_text_is_refused_or_can_be_saved_and_opened() {
    let more = [
        "\n",
        "\n\n",
        "}",
        "1. ",
        "2",
        "-",
        "x",
        "d",
        "11-15",
        "/FEN \"W:W9:B5\"/",
        "[FEN \"",
        "½",
        "…",
        "!",
        "+",
        "<",
        "`",
        ",",
        "\0",
    ];
    let (mut rng, mut opened) = (Rng::new(2), 0);
    for start in [chess(), bundled("english_draughts"), bundled("connectfour")] {
        for _ in 0..300 {
            let mut text = String::from(["", "[Event \"x\"] ", "1. "][rng.below(3) as usize]);
            for _ in 0..rng.below(10) {
                text += &(scraps(&mut rng, 3) + more[rng.below(more.len() as u32) as usize]);
            }
            for record in Record::read(&start, text.as_bytes()).flatten() {
                opened += 1;
                for saved in texts(&record) {
                    let again = only(&start, &saved).into_match();
                    assert_eq!(
                        again.state().position(),
                        record.as_match().state().position(),
                        "{text}"
                    );
                }
            }
        }
    }
    assert!(opened > 100, "{opened}");
}
