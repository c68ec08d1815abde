//! The computer on the machine: what it sees in each kind of game, its weights, and what it learns.

use piecewise_computer::learning::{self, Trainer};
use piecewise_computer::{Computer, Memory, Method, Weights};
use piecewise_quick_tests::{bundled_text, load};
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Match, Notation, Outcome};

const SAVED: &str = include_str!("../../saved/weights-1/los_alamos.weights");

#[test]
fn it_sees_each_way_to_win_and_to_lose() {
    for (stem, position, answers) in [
        // A smothered mate by a drop; a cannon behind a screen; a blast beside the king.
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w", "N@f7"),
        ("xiangqi", "3aka3/9/9/9/9/4C4/9/9/C8/3K5 w", "a2e2"),
        ("atomic", "moves Nf3 a6 Ne5 a5", "e5d7 e5f7"),
        // Only these keep a king from the hill, a pawn from the last rank, and a king from two corners.
        ("king_of_the_hill", "k7/8/8/8/8/4K3/r7/8 b", "a2a4"),
        ("breakthrough", "p6p/1P6/8/8/8/8/8/7P b", "a8b7"),
        ("brandubh", "3W3/7/2k4/7/7/3W3/7 b", "c5a5 c5g5 c5c1"),
        // It gives its last piece away, and makes two threats at once.
        ("antichess", "r7/8/8/8/8/8/8/7R w", "h1a1 h1h8"),
        ("connectfour", "moves c c d d", "b e"),
        ("gomoku", "moves h8 a1 i8 a15 j8 o1", "g8 k8"),
    ] {
        let state = load(bundled_text(stem)).with_position(position).unwrap();
        for threads in [1, 2] {
            let chosen = Computer::with_nodes(20_000)
                .threads(threads)
                .choose(&Match::new(state.clone()))
                .unwrap();
            let text = state.format_move_in(Notation::Coordinates, &chosen);
            assert!(answers.split(' ').any(|answer| answer == text), "{stem}: {text}");
        }
    }
}

#[test]
fn it_searches_by_alpha_beta_only_where_the_rules_tell_who_is_ahead() {
    let method = |stem| Method::for_rules(load(bundled_text(stem)).description());
    for stem in [
        "chess",
        "antichess",
        "racing_kings",
        "reversi",
        "amazons",
        "gomoku",
        "nine_mens_morris",
        "lines_of_action",
        "pentago",
    ] {
        assert_eq!(method(stem), Method::AlphaBeta, "{stem}");
    }
    for stem in ["hex", "go_9x9", "ultimate_tictactoe", "clobber"] {
        assert_eq!(method(stem), Method::MonteCarlo, "{stem}");
    }
}

#[test]
fn every_shipped_file_opens_for_its_game() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/weights");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some()) {
        let start = load(bundled_text(path.file_stem().unwrap().to_str().unwrap()));
        assert_eq!(
            Weights::shipped(start.description()),
            Some(Weights::open(start.description(), path).unwrap())
        );
        count += 1;
    }
    assert!(count >= 6);
}

#[test]
fn weights_of_format_1_open_however_they_were_saved() {
    let start = load(bundled_text("los_alamos"));
    for text in [SAVED.into(), format!("\u{feff}{}\r\n", SAVED.replace('\n', " \r\n"))] {
        assert_eq!(Weights::read(start.description(), &text).unwrap().to_string(), SAVED);
    }
}

#[test]
fn weights_that_are_damaged_or_for_other_rules_are_refused() {
    let (start, mut rng) = (load(bundled_text("los_alamos")), Rng::new(1));
    let refusal = |text: &str| Weights::read(start.description(), text).unwrap_err().to_string();
    for _ in 0..200 {
        let at = 20 + rng.below(SAVED.len() as u32 - 22) as usize;
        assert!(refusal(&SAVED[..at]).contains("damaged"));
        assert!(refusal(&format!("{}7{}", &SAVED[..at], &SAVED[at..])).contains("damaged"));
    }
    assert!(refusal(&SAVED.replacen(" 1\n", " 2\n", 1)).contains("format 2"));
    assert!(refusal("").contains("does not begin"));
    let changed =
        load(r#"game LosAlamos extends "los_alamos.game" { rules { capture: mandatory } }"#);
    assert!(
        Weights::read(changed.description(), SAVED)
            .unwrap_err()
            .to_string()
            .contains("other rules")
    );

    let (weights, game) = (Weights::read(start.description(), SAVED).unwrap(), Match::new(changed));
    assert_eq!(
        Computer::with_nodes(500).weights(weights).choose(&game),
        Computer::with_nodes(500).choose(&game)
    );
}

#[test]
fn training_finds_what_the_rules_do_not_say() {
    // Nothing tells it that the middle of a small Hex board is best, or that stones must join.
    let start = load(r#"game Small extends "hex.game" { board { size: 5x5 } }"#);
    let (mut trainer, memory) =
        (Trainer::new(start.description(), None), &mut Memory::new(1 << 16));
    let untrained = trainer.weights(Some(Method::AlphaBeta));
    for seed in 0..300 {
        trainer
            .add(learning::play(&start, &trainer.weights(None), seed, memory, &|| false).unwrap());
        if seed % 100 == 99 {
            trainer.fit(50_000);
        }
    }
    let sides = [trainer.weights(Some(Method::AlphaBeta)), untrained];
    let wins = |seed: &u64| {
        let (mut game, seat) = (Match::new(start.clone()), *seed as usize % 2);
        while game.outcome().is_none() {
            let computer = Computer::with_nodes(100)
                .seed(*seed)
                .weights(sides[game.state().to_move() ^ seat].clone());
            game.play(computer.choose(&game).unwrap()).unwrap();
        }
        game.outcome() == Some(Outcome::Win(seat))
    };
    let won = (0..200).filter(wins).count();
    assert!(won >= 150, "{won}");
}

#[test]
fn a_goal_may_be_open_to_one_player_only() {
    let start = load(
        r#"game Narrow extends "breakthrough.game" {
        win_condition { when: any own Pawn on back_rank on e1 -> win "home" }
    }"#,
    );
    assert!(Computer::with_nodes(500).choose(&Match::new(start)).is_some());
}

#[test]
fn it_does_not_see_a_sealed_choice_that_a_position_holds() {
    let start = load(bundled_text("chess2"));
    for seed in 0..6 {
        let answers = ["Classic", "Reaper"].map(|army| {
            let state = start.with_position(&format!("moves {army}")).unwrap();
            Computer::with_nodes(2_000).seed(seed).choose(&Match::new(state)).unwrap()
        });
        assert_eq!(answers[0], answers[1]);
    }
}

#[test]
fn a_move_that_is_searched_again_is_not_taken_for_a_repetition() {
    // A chariot ahead, with room for both sides to go to and fro.
    let state =
        load(bundled_text("xiangqi")).with_position("4k4/4a4/9/9/r8/9/7RR/9/4A4/3K5 w").unwrap();
    let leads = std::cell::RefCell::new(Vec::new());
    let watcher = |report: piecewise_computer::Report| leads.borrow_mut().push(report.value.lead());
    let brief = piecewise_computer::Brief { watcher: Some(&watcher), ..Default::default() };
    Computer::with_nodes(60_000).choose_by(
        &Match::new(state),
        || false,
        brief,
        |it, task| task.choose(it),
    );
    assert!(leads.borrow().iter().all(|&lead| lead > 200), "{leads:?}");
}
