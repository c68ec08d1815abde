//! `piecewise match` and `piecewise train`, and the commands that take weights.

use std::fs;
use std::process::Command;

use serde_json::Value;

const PIECEWISE: &str = env!("CARGO_BIN_EXE_piecewise");

fn run(status: i32, arguments: &[&str]) -> String {
    let output = Command::new(PIECEWISE).args(arguments).output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{errors}");
    if status == 0 { out } else { errors }
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(0, &[arguments, &["--format", "json"]].concat())).unwrap()
}

#[test]
fn a_match_gives_its_score_and_interval_on_any_number_of_threads() {
    let play = |threads| {
        json(&[
            "match",
            "breakthrough",
            "level=4",
            "level=1",
            "--games",
            "11",
            "--threads",
            threads,
        ])
    };
    let score = play("1");
    assert_eq!(score, play("3"));
    assert_eq!((&score["games"], &score["won"]), (&12.into(), &12.into()));
    // Wilson's interval for six successes in six.
    assert!((score["interval"][0].as_f64().unwrap() - 0.6097).abs() < 1e-4);
}

#[test]
fn each_opening_is_played_from_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings.txt").display().to_string();
    fs::write(&path, "# The side to move wins.\r\nMM1/mm1/3 w\r\n\r\nmoves a1 b1 a2 b2\r\n")
        .unwrap();
    let arguments =
        ["match", "tictactoe", "nodes=50", "nodes=50", "--games", "8", "--openings", &path];
    assert_eq!(json(&arguments)["pairs"], serde_json::json!([0, 0, 4, 0, 0]));
    fs::write(&path, "3/3/3\nMMM/mm1/3 b\n").unwrap();
    assert!(run(1, &arguments).contains("openings.txt:2: the game is over"));
}

#[test]
fn a_match_drives_another_engine() {
    for game in ["amazons", "othello", "russian_draughts", "chess2", "nine_mens_morris"] {
        let engine = format!("engine={PIECEWISE} uci {game},nodes=30,option.Hash=1");
        let score = json(&["match", game, &engine, "nodes=30", "--games", "2"]);
        assert_eq!(
            (&score["games"], &score["forfeits"]),
            (&2.into(), &serde_json::json!([[], []])),
            "{game}"
        );
    }
    let wrong = format!("engine={PIECEWISE} uci chess,nodes=30,option.UCI_Variant=hex");
    assert!(
        run(0, &["match", "chess", &wrong, "nodes=30", "--games", "2"])
            .contains("The first side forfeited 2.")
    );
    assert!(
        run(1, &["match", "chess", "engine=no-such-program"])
            .contains("cannot start `no-such-program`")
    );
    assert!(run(1, &["match", "chess", &format!("engine={PIECEWISE} list")]).contains("has ended"));
    assert!(run(2, &["match", "chess", "speed=3"]).contains("there is no key `speed`"));
}

#[test]
fn training_writes_weights_goes_on_from_them_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.weights").display().to_string();
    let train = |game, status| run(status, &["train", game, "--minutes", "0.02", "--out", &path]);
    assert!(train("tictactoe", 0).contains("Learned from "));
    assert!(train("tictactoe", 0).contains(" in all"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(
        run(
            0,
            &[
                "best",
                "tictactoe",
                "--weights",
                &path,
                "--position",
                "MM1/mm1/3 w",
                "--nodes",
                "99"
            ]
        ),
        "c3\n"
    );

    let text = fs::read_to_string(&path).unwrap();
    assert!(train("chess", 1).contains("it is for `TicTacToe`, not Chess"));
    for command in ["best", "play", "analyze", "uci"] {
        assert!(run(1, &[command, "chess", "--weights", &path]).contains("not Chess"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert!(
        run(1, &["uci", "tictactoe", "--weights", "shipped"]).contains("no weights are shipped")
    );
    assert!(run(2, &["train", "chess", "--minutes", "0", "--out", &path]).contains("above 0"));
}

#[cfg(unix)]
#[test]
fn training_that_is_interrupted_leaves_weights_that_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.weights");
    let mut training = Command::new(PIECEWISE)
        .args(["train", "hex", "--minutes", "60", "--out"])
        .arg(&path)
        .spawn()
        .unwrap();
    while !path.exists() {
        assert!(training.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", training.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(training.wait().unwrap().code(), Some(130));
    assert!(
        !run(0, &["best", "hex", "--nodes", "50", "--weights", path.to_str().unwrap()]).is_empty()
    );
}

#[test]
fn analyze_reports_the_learned_values_of_chess_in_their_known_order() {
    let report = json(&["analyze", "chess", "--games", "2", "--weights", "shipped"]);
    let value = |name: &str| {
        let pieces = report["pieces"].as_array().unwrap();
        pieces.iter().find(|piece| piece["name"] == name).unwrap()["value"].as_f64().unwrap()
    };
    assert_eq!(report["values_are_learned"], true);
    assert!(
        ["Pawn", "Knight", "Rook", "Queen"].map(value).is_sorted()
            && (2.0..4.5).contains(&value("Bishop"))
    );
}
