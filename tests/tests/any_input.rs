//! Seeded property tests of every parser. The fuzz targets make the same promises.

use std::sync::LazyLock;

use piecewise::{Game, Notation, Record};
use piecewise_app::AnyGame;
use piecewise_compiler::BUNDLED;
use piecewise_tests::{every_game, promises, random_match};
use proptest::prelude::*;
use proptest::sample::Index;

static GAMES: LazyLock<Vec<AnyGame>> = LazyLock::new(|| every_game()[..BUNDLED.len()].to_vec());

/// Where to edit, where to copy from, what to type, and which of those to do.
type Edit = (Index, Index, String, usize);

fn edits(least: usize) -> impl Strategy<Value = Vec<Edit>> {
    let junk = r#"[{}\[\]:,"é×/*0-9 ;()†nXKx=\x1b-]{0,2}"#;
    prop::collection::vec((any::<Index>(), any::<Index>(), junk, 0..3_usize), least..4)
}

fn edited<'a>(parts: impl Iterator<Item = &'a str>, edits: Vec<Edit>) -> String {
    let mut parts: Vec<String> = parts.map(String::from).collect();
    for (place, other, junk, kind) in edits {
        let (place, other) = (place.index(parts.len()), other.get(&parts).clone());
        parts[place] = [junk.clone(), other, junk + &parts[place]].into_iter().nth(kind).unwrap();
    }
    parts.concat()
}

fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

fn any_match() -> impl Strategy<Value = piecewise::Match<AnyGame>> {
    (any::<Index>(), any::<u64>(), 0..24_usize)
        .prop_map(|(game, seed, plies)| random_match(game.get(&GAMES), seed, plies))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_file_is_played_or_explained(game in any::<Index>(), edits in edits(1)) {
        let words = game.get(BUNDLED).1.split_inclusive([' ', '\n']).filter(|word| *word != " ");
        promises::game(&edited(words, edits));
    }

    #[test]
    fn any_notation_is_played_or_explained(text in r"([oci@]?[~^%]?[n12](/2)?[+X*>=]|[,;†!()]|n\(|\[P\]|\(far\)|\PC){1,4}") {
        promises::notation(&text);
    }

    #[test]
    fn an_edited_position_is_played_or_explained(game in any_match(), edits in edits(0)) {
        let position = game.state().position();
        prop_assert_eq!(game.state().with_position(&position).unwrap().position_key(), game.state().position_key());
        promises::position(game.state(), &edited(letters(&position), edits));
    }

    #[test]
    fn an_edited_move_is_legal_or_explained(game in any_match(), index in any::<Index>(), edits in edits(0)) {
        let (state, moves) = (game.state(), game.state().legal_moves());
        prop_assume!(!moves.is_empty());
        let text = state.format_move_in(Notation::San, index.get(&moves));
        prop_assert_eq!(&state.parse_move(&text).unwrap(), index.get(&moves));
        promises::typed_move(state, &edited(letters(&text), edits));
    }

    #[test]
    fn an_edited_record_is_read_or_explained(game in any_match(), edits in edits(0)) {
        let text = Record::new(game.clone()).to_pgn();
        let again = Record::read(game.state(), text.as_bytes()).next().unwrap().unwrap();
        prop_assert_eq!(again.as_match().moves(), game.moves());
        promises::records(game.state(), edited(letters(&text), edits).as_bytes());
    }
}
