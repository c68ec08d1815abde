//! What each release saved, in `tests/saved/VERSION`, must open whole. Those files never change.
//! The folders `format-N` beside them hold only games, in each later version of that format.

use std::fs;
use std::path::{Path, PathBuf};

use piecewise::games::{Chess, Chess2, chess, chess2};
use piecewise::{Game, Record};
use piecewise_app::AnyGame;
use piecewise_compiler::BUNDLED;
use piecewise_tests::{bundled_text, every_game, load, random_match};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/saved");

fn bundled_games() -> Vec<(&'static str, AnyGame)> {
    BUNDLED.iter().map(|&(stem, _)| stem).zip(every_game()).collect()
}

/// Runs `check` on the folder, the game and the other two fields of each row of each folder's table,
/// in both back ends.
fn each_row(folders: Vec<PathBuf>, table: &str, check: impl Fn(&Path, &AnyGame, &str, &str)) {
    let on_the_machine = |(stem, game)| (stem, game, AnyGame::new(load(bundled_text(stem))));
    let (games, mut rows) =
        (bundled_games().into_iter().map(on_the_machine).collect::<Vec<_>>(), 0);
    for release in folders {
        for line in fs::read_to_string(release.join(table)).unwrap().lines() {
            let [stem, first, second] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let (_, compiled, loaded) = games.iter().find(|(other, ..)| *other == stem).unwrap();
            check(&release, compiled, first, second);
            check(&release, loaded, first, second);
            rows += 1;
        }
    }
    assert!(rows >= 29);
}

fn folders() -> Vec<PathBuf> {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    // The application's settings, the computer's weights and Python's pickles have tests of their own.
    let is_of_games = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        !["store-", "weights-", "pickle-"].iter().any(|kind| name.starts_with(kind))
    };
    paths.filter(is_of_games).collect()
}

fn releases() -> Vec<PathBuf> {
    let is_release =
        |path: &PathBuf| !path.file_name().unwrap().to_string_lossy().starts_with("format-");
    folders().into_iter().filter(is_release).collect()
}

#[test]
fn positions_open_and_keep_their_keys() {
    each_row(releases(), "positions.tsv", |_, start, key, position| {
        let state =
            start.with_position(position).unwrap_or_else(|error| panic!("{position}: {error}"));
        assert_eq!(
            (format!("{:016x}", state.position_key()).as_str(), state.position().as_str()),
            (key, position)
        );
    });
}

#[test]
fn games_open_with_their_tags_and_reach_their_last_positions() {
    each_row(folders(), "games.tsv", |release, start, file, last| {
        let record = Record::read(start, fs::File::open(release.join(file)).unwrap())
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(record.as_match().state().position(), last);
        assert_eq!((record.tag("Event"), record.warnings()), (Some(EVENT), &[][..]), "{file}");
    });
}

#[test]
fn serde_moves_lead_to_their_states() {
    fn replay<G: Game + PartialEq>((states, moves): (Vec<G>, Vec<G::Move>)) {
        assert!(moves.len() > 20 && states.len() == moves.len() + 1);
        for (pair, chosen) in states.windows(2).zip(moves) {
            assert!(pair[0].play(chosen).unwrap() == pair[1]);
        }
    }
    for release in releases() {
        let text = |file: &str| fs::read_to_string(release.join(file)).unwrap();
        replay(
            serde_json::from_str::<(Vec<Chess>, Vec<chess::Move>)>(&text("chess.json")).unwrap(),
        );
        replay(
            serde_json::from_str::<(Vec<Chess2>, Vec<chess2::Move>)>(&text("chess2.json")).unwrap(),
        );
    }
}

const EVENT: &str = r#"Café "open" \ [1]"#;

#[test]
#[ignore = "it writes this release's folder, and is run once for each"]
fn write_this_release() {
    let folder = Path::new(FOLDER).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release's files are never written again");
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    let (mut positions, mut games) = (Vec::new(), Vec::new());
    for (stem, start) in bundled_games() {
        let whole = random_match(&start, 1, 90);
        // One state for each set of FEN fields that the game shows.
        let mut shapes = Vec::new();
        for state in whole.states().iter().rev() {
            let position = state.position();
            let shape: Vec<String> = position
                .split(' ')
                .filter_map(|field| Some(field.split_once('=')?.0.into()))
                .collect();
            if !shapes.contains(&(shape.clone(), state.phase())) {
                shapes.push((shape, state.phase()));
                positions.push(format!("{stem}\t{:016x}\t{position}\n", state.position_key()));
            }
        }
        let last = whole.state().position();
        let mut record = Record::new(whole.clone());
        record.set_tag("Event", EVENT);
        for (extension, text) in
            [("pgn", Some(record.to_pgn())), ("pdn", record.to_pdn()), ("sgf", record.to_sgf())]
        {
            if let Some(text) = text {
                write(&format!("{stem}.{extension}"), &text);
                games.push(format!("{stem}\t{stem}.{extension}\t{last}\n"));
            }
        }
    }
    write("positions.tsv", &positions.concat());
    write("games.tsv", &games.concat());
    let (chess, chess2) = (random_match(&Chess::new(), 2, 60), random_match(&Chess2::new(), 2, 60));
    write("chess.json", &serde_json::to_string_pretty(&(chess.states(), chess.moves())).unwrap());
    write(
        "chess2.json",
        &serde_json::to_string_pretty(&(chess2.states(), chess2.moves())).unwrap(),
    );
}
