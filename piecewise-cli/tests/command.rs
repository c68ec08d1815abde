//! The command, run as a user runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

struct Ran {
    status: i32,
    out: String,
    errors: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_piecewise"));
    command.args(arguments).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str], input: &str) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        errors: text(output.stderr),
    }
}

/// The standard output of a run that must succeed and complain of nothing.
fn output(arguments: &[&str], input: &str) -> String {
    let ran = run(arguments, input);
    // A run that happens to be slow tells how far it has got.
    let complaint = ran.errors.lines().find(|line| !line.contains("% done, about "));
    assert_eq!((ran.status, complaint), (0, None));
    ran.out
}

fn scratch_file(name: &str, text: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn a_game_is_played_to_a_win_compiled_and_interpreted() {
    for game in ["tictactoe", "games/tictactoe.game"] {
        let out = output(&["play", game], "1 1\r\n\n0 0\nb3\n0 2\n2 1");
        let end =
            "X played 2 1.\n   0 1 2\n0  O X O\n1  . X .\n2  . X .\nX has 3 in a line.\nX wins\n";
        assert!(out.ends_with(end) && !out.contains('\u{1b}'), "{out}");
    }
}

#[test]
fn a_full_board_is_a_draw() {
    assert!(
        output(&["play", "tictactoe", "--position", "MmM/Mmm/mM1"], "2 2\n").ends_with("\nDraw\n")
    );
}

#[test]
fn a_refused_move_changes_nothing() {
    let position = "8/8/8/8/3m4/2M3M1/8/8 w - - 0 1";
    let ran = run(&["play", "checkers", "--position", position], "5 6 4 7\nundo\nposition\n");
    assert_eq!(
        ran.errors,
        "error: you must capture with the piece on 5 2\nerror: there is nothing to undo\n"
    );
    assert!(ran.status == 0 && ran.out.ends_with(&format!("{position}\n")));
}

#[test]
fn a_chain_is_entered_whole_or_jump_by_jump() {
    let play = ["play", "checkers", "--position", "8/8/3m1m2/8/3m4/2M5/8/8"];
    for input in
        ["5 2 3 4 1 6", "c3-g7", "5 2 3 4\n3 4 1 6", "c3xe5\ng7", "c3-e5\nundo\nc3-e5\nc3-e5-g7"]
    {
        let out = output(&play, &format!("{input}\nposition\n"));
        assert!(out.ends_with("8/6M1/3m4/8/8/8/8/8 b - - 0 1\n"), "{out}");
    }
    let out = output(&play, "5 2 3 4\nmoves\n");
    assert!(out.contains("3  .   .   M   .\n4    .   .   .   .\n"), "{out}");
    assert!(
        out.ends_with("Type the next landing: 1 2 or 1 6.\n5 2 3 4 1 2\n5 2 3 4 1 6\n"),
        "{out}"
    );
}

#[test]
fn a_chain_that_may_stop_goes_on_after_dots() {
    let rules = include_str!("../../games/checkers.game")
        .replace("setup", "rules { capture: optional } setup");
    let play =
        ["play", &scratch_file("optional.game", &rules), "--position", "8/8/5m2/8/3m4/2M5/8/8"];
    assert!(output(&play, "c3-e5\nposition\n").ends_with("8/8/5m2/4M3/8/8/8/8 b - - 0 1\n"));
    assert!(output(&play, "c3-e5...\ng7\n").ends_with("White wins\n"));
}

#[test]
fn commands_work_during_play() {
    let out = output(
        &["play", "connectfour"],
        "3\n3\nUNDO\nposition\nrestart\nposition\nhelp\nmoves\nquit\n9\n",
    );
    assert!(out.contains("7/7/7/7/7/3D3 b\n") && out.contains("7/7/7/7/7/7 w\n"), "{out}");
    assert!(out.contains("restart") && out.ends_with("\n0\n1\n2\n3\n4\n5\n6\n"), "{out}");
}

#[test]
fn symbols_tell_players_and_pieces_apart() {
    let out = output(&["play", "tests/games/three_drops.game"], "");
    assert!(
        out.contains("Blue: 1b = Ball, 1a = Brick\nRed: 2b = Ball, 2a = Brick\nRose: 3b = Ball\n"),
        "{out}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [&["play", "checkers"][..], &["expand", "checkers"], &["list"], &[]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let full = || fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let record = scratch_file("full.pgn", "1. e4 *");
    for line in [
        "check --format json games/chess.game",
        "check --format json --watch games/chess.game",
        "check --format json tests/ui/can_run_forever.game",
        "--help",
        "--version",
        "",
        "list",
        "play tictactoe",
        "moves tictactoe",
        "perft tictactoe 1",
        "best tictactoe --nodes 10",
        "analyze tictactoe --games 5",
        "expand tictactoe --plan",
        "piece Rook",
        "completions bash",
        "replay chess",
    ] {
        let arguments =
            line.split_whitespace().chain(line.starts_with("replay").then_some(&*record));
        let ran = command(&arguments.collect::<Vec<_>>()).stdout(full()).output().unwrap();
        let errors = String::from_utf8_lossy(&ran.stderr);
        assert!(
            ran.status.code() == Some(1) && errors.contains("No space left"),
            "{line}: {errors}"
        );
    }
    let unheard = command(&["check", "tests/ui/can_run_forever.game"]).stderr(full()).status();
    assert_eq!(unheard.unwrap().code(), Some(1));
}

#[test]
#[cfg(unix)]
fn a_failed_save_leaves_the_old_file_whole_and_the_match_going() {
    let file = scratch_file("precious.pgn", "1. d4 *");
    let script = r#"ulimit -f 0; printf 'e4\nsave %s\ne5\n' "$1" | "$0" play chess"#;
    let ran = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_piecewise"), &file])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).starts_with("error: cannot save"));
    assert!(String::from_utf8_lossy(&ran.stdout).contains("Black played e7e5."));
    assert_eq!(fs::read_to_string(file).unwrap(), "1. d4 *");
}

#[test]
fn a_records_warnings_go_to_standard_error() {
    let file = scratch_file("titled.pgn", "My game\n\n1. e4 *");
    assert_eq!(
        run(&["play", "chess", "--load", &file], "").errors,
        "warning: line 1: passed over `My game`\n"
    );
    let ran = run(&["replay", "chess", &file], "");
    assert_eq!(
        (ran.status, ran.errors.as_str()),
        (0, "warning: game 1: line 1: passed over `My game`\n")
    );
}

#[test]
fn the_selector_starts_a_game() {
    let list = output(&["list"], "");
    let number = list.lines().position(|line| line.starts_with("tictactoe ")).unwrap() + 1;
    assert!(output(&[], &format!("{number}\n1 1\n")).contains("X played 1 1."));
}

#[test]
fn perft_and_moves_print_only_results() {
    assert_eq!(output(&["perft", "english_draughts", "6"], ""), "36768\n");
    assert_eq!(output(&["perft", "games/checkers.game", "5"], ""), "7361\n");
    let divided = output(&["perft", "tictactoe", "2", "--position", "MM1/mm1/Mm1", "--divide"], "");
    assert_eq!(divided, "0 2: 0\n1 2: 2\n2 2: 2\n4\n");
    assert_eq!(output(&["moves", "english_draughts", "--position", "B:W26,27:B22"], ""), "22x31\n");
}

#[test]
fn expand_prints_rust() {
    let code = output(&["expand", "games/connectfour.game"], "");
    assert!(syn::parse_file(&code).is_ok() && code.contains("pub mod connect_four {\n"));
}

#[test]
fn the_plan_names_each_strategy_and_what_kept_a_piece_from_a_faster_one() {
    let row = |game: &str, name: &str| {
        let plan = output(&["expand", game, "--plan"], "");
        let words = plan.lines().find_map(|line| line.strip_prefix(name)).expect(name);
        words.trim().to_owned()
    };
    assert!(row("chess", "Rook").starts_with("reaches:"));
    assert!(row("chess", "legality").eq("masks"));
    assert!(row("connectfour", "playouts").starts_with("lanes:"));
    let crooked =
        r#"game Crooked extends "chess.game" { piece Knight { symbol: N moves: "1+,†n(o1X)" } }"#;
    let crooked = scratch_file("crooked.game", crooked);
    assert!(row(&crooked, "Knight").contains("a move is walked because it"));
    assert!(row(&crooked, "legality").ends_with("every move is tested while the enemy has Knight"));
    assert!(output(&["expand", "chess", "--program"], "").contains("for sniper in"));
}

#[test]
fn check_reports_every_file() {
    assert_eq!(
        output(&["check", "games/checkers.game", "games/tictactoe.game", "--format", "json"], ""),
        ""
    );
    let files = ["check", "tests/ui/unknown_piece_owner.game", "missing.game"];
    let ran = run(&files, "");
    assert!(ran.status == 1 && ran.out.is_empty());
    assert!(
        ran.errors.contains("unknown_piece_owner.game:9:23")
            && ran.errors.contains("missing.game: there is no such file")
    );

    let ran = run(&[&files[..], &["--format", "json"]].concat(), "");
    let faults: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, faults[1]["code"].as_str()), (1, Some("unreadable_file")));
    assert_eq!(
        (faults[0]["line"].as_u64(), faults[0]["path"].as_str()),
        (Some(9), Some("pieces.Man.owners"))
    );
    assert_eq!(faults[0]["help"], "did you mean `Black`?");

    let warned = run(&["check", "tests/ui/can_run_forever.game"], "");
    assert!(warned.status == 0 && warned.errors.starts_with("warning[can_run_forever]"));
}

#[test]
fn bad_input_is_1_and_bad_usage_is_2() {
    for (arguments, status, cause) in [
        (&["play", "chekers"][..], 1, "did you mean `checkers`?"),
        (&["moves", "tictactoe", "--position", "3/3"], 1, "the board has 3 rows"),
        (&["perft", "tests/ui/syntax.game", "1"], 1, "error[syntax]"),
        (&["expand", "games"], 1, "a folder"),
        (&["perft", "tictactoe", "many"], 2, "invalid value"),
        (&["check"], 2, "required"),
    ] {
        let ran = run(arguments, "");
        assert!(
            ran.status == status && ran.out.is_empty() && ran.errors.contains(cause),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn the_third_occurrence_of_a_position_is_a_draw() {
    // The pawn on g5 is pinned, so `h5` gives no right to en passant.
    let play =
        ["play", "chess", "--position", "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1"];
    let moves = "h5\nRh6\nRh7\nRe6\nRg7\nRh6\nRh7\nRe6\n";
    assert!(!output(&play, moves).contains("Draw"));
    assert!(
        output(&play, &format!("{moves}Rg7\n"))
            .ends_with("This position has occurred 3 times.\nDraw\n")
    );
    assert!(output(&play, &format!("{moves}Rg7\nundo\nRf7\n")).contains("Black played h7f7."));
}

#[test]
fn piece_draws_and_explains() {
    let out = output(&["piece", "pao"], "");
    assert!(
        out.starts_with("Pao: on+; c%n+(far)\n") && out.contains("o o o o @ # x x x\n"),
        "{out}"
    );
    assert!(
        output(&["piece", "Knighted", "Wazir"], "")
            .contains("It leaps 1 cell one way and 2 across")
    );
    assert!(output(&["list"], "").contains("Grasshopper"));
    for (piece, cause) in
        [("Grashopper", "did you mean `Grasshopper`?"), ("1+; nx", "notation:1:6")]
    {
        let ran = run(&["piece", piece], "");
        assert!(ran.status == 1 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn best_prints_a_move_in_coordinates() {
    let position = "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113";
    assert_eq!(output(&["best", "chess", "--position", position, "--nodes", "2000"], ""), "g3h3\n");
    let hurried = output(&["best", "games/checkers.game", "--time-ms", "0"], "");
    assert!(output(&["moves", "checkers", "--notation", "coordinates"], "").contains(&hurried));
    assert_eq!(run(&["best", "tictactoe", "--position", "MMM/mm1/3 b"], "").status, 1);
}

#[test]
fn replay_prints_a_line_for_each_game() {
    let file = scratch_file(
        "two.pdn",
        "1. 11-15 22-17 2. 15-22 *\n\n[FEN \"B:W26,27:B22\"]\n1. 22x31 1-0\n",
    );
    let ran = run(&["replay", "english_draughts", &file], "");
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(
        lines[0].starts_with("error: game 1, line 1: Black's move 2 (ply 3), `15-22`"),
        "{}",
        ran.out
    );
    assert_eq!((ran.status, &lines[1..]), (1, &["W:W27:BK31"][..]));
    assert_eq!(output(&["replay", "tictactoe", "-"], "1. b2 a1"), "3/1M1/m2 w\n");
    assert_eq!(run(&["replay", "chess", "-"], "").status, 1);
}

#[test]
fn the_computer_plays_the_same_game_from_a_seed() {
    let arguments = ["play", "connectfour", "--computer", "all", "--level", "2", "--seed", "10"];
    let out = output(&arguments, "");
    assert!(out.ends_with(" wins\n") && out == output(&arguments, ""), "{out}");
    let out = output(&["play", "tictactoe", "--computer", "o", "--seed", "1"], "0 0\n");
    assert!(out.contains("O played 1 1."), "{out}");
    let ran = run(&["play", "tictactoe", "--computer", "Z"], "");
    assert_eq!(
        (ran.status, ran.errors.as_str()),
        (1, "error: there is no player `Z`; choose X, O or all\n")
    );
}

#[test]
fn a_saved_game_is_loaded() {
    let file = scratch_file("saved.pgn", "");
    output(&["play", "chess"], &format!("e4\nsave {file}\n"));
    let out = output(&["play", "games/chess.game", "--load", &file], "undo\nredo\nposition\n");
    assert!(out.ends_with("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n"), "{out}");
    assert_eq!(run(&["play", "checkers", "--load", &file], "").status, 1);
}

#[test]
#[cfg(any(target_os = "linux", not(feature = "gui")))]
fn without_a_display_or_the_feature_the_window_points_to_the_terminal() {
    let ran = command(&["play", "chess", "--gui"]).env_remove("DISPLAY").output().unwrap();
    assert!(
        !ran.status.success()
            && String::from_utf8_lossy(&ran.stderr).contains("play in the terminal")
    );
}

#[test]
fn analyze_finds_the_exact_odds_of_random_tic_tac_toe() {
    let report: serde_json::Value =
        serde_json::from_str(&output(&["analyze", "tictactoe", "--format", "json"], "")).unwrap();
    for (result, exact) in report["results"].as_array().unwrap().iter().zip([
        737.0 / 1260.0,
        121.0 / 420.0,
        8.0 / 63.0,
    ]) {
        let [least, most] = [0, 1].map(|end| result["interval"][end].as_f64().unwrap());
        assert!(least < exact && exact < most && most - least < 0.01, "{result}");
    }
    assert_eq!(report["branching"]["bars"][0]["value"], 8.5);
}

#[test]
fn analyze_gives_one_report_on_any_number_of_threads_and_names_what_is_unused() {
    let report = |threads| {
        output(
            &[
                "analyze",
                "chess",
                "--games",
                "6",
                "--level",
                "1",
                "--threads",
                threads,
                "--position",
                "4k3/8/8/8/8/8/8/R3K3 w",
            ],
            "",
        )
    };
    assert_eq!(report("1"), report("3"));
    assert!(report("1").contains("Queen was never on the board"));
}

#[test]
fn analyze_gives_results_by_team_and_counts_what_effects_remove() {
    let report = output(&["analyze", "four_player_teams", "--games", "1"], "");
    assert!(report.contains("Red and Yellow win") && !report.contains("Yellow wins"), "{report}");
    // White's one move is a blast that takes a knight, the king and a bishop.
    let position = "3bk3/3n4/8/8/8/8/8/K2R4 w - - 0 1";
    let file = format!("{}/forced_blast.game", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&file, "game G extends \"atomic.game\" { rules { capture: mandatory } }").unwrap();
    let report = output(&["analyze", &file, "--games", "1", "--position", position], "");
    let rook = report.lines().find(|line| line.trim_start().starts_with("Rook")).unwrap();
    assert_eq!(rook.split_whitespace().nth(3), Some("3.0"), "{report}");
}

#[test]
fn new_writes_a_clean_game_and_never_replaces_a_file() {
    let folder = format!("{}/new", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    let file = |name: &str| format!("{folder}/{name}.game");
    output(&["new", &file("my game")], "");
    output(&["new", &file("second"), "--from", "chess"], "");
    output(&["new", &file("3rd"), "--from", &file("my game")], "");
    output(&["check", &file("my game"), &file("second"), &file("3rd")], "");
    assert_eq!(output(&["perft", &file("second"), "2"], ""), "400\n");
    let text = fs::read_to_string(file("my game")).unwrap();
    assert!(text.contains("game MyGame {"));
    assert_eq!(run(&["new", &file("my game"), "--from", "chess"], "").status, 1);
    assert_eq!(run(&["new", &file("chess"), "--from", "chess"], "").status, 1);
    assert_eq!(
        (fs::read_to_string(file("my game")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (text, 3)
    );
}

#[test]
fn completions_know_the_commands() {
    assert!(output(&["completions", "bash"], "").contains("--time-ms"));
}

#[test]
fn a_command_that_comes_to_too_many_moves_says_so() {
    let game = "tests/quick/tests/text/lattice.game";
    // White's king has millions of chains after nearly any move of Black's.
    let position = format!("1K14/{}16 b", "2m1m1m1m1m1m1m1/16/".repeat(7));
    for arguments in [["perft", game, "2"], ["analyze", game, "--threads=1"]] {
        let ran = run(&[&arguments[..], &["--position", &position]].concat(), "");
        assert_eq!((ran.status, ran.out.as_str(), ran.errors.lines().count()), (1, "", 1));
        assert!(ran.errors.contains("too many moves to list"), "{}", ran.errors);
    }
}

#[test]
fn a_shuffled_game_starts_by_number_or_at_random() {
    let start = |flags: &[&str]| run(&[&["play", "chess960"], flags].concat(), "position\n");
    assert!(start(&["--start", "0"]).out.ends_with("/BBQNNRKR w KQkq - 0 1\n"));
    let random = start(&["--start", "random", "--seed", "7"]);
    let number = random.errors.trim_end().strip_prefix("note: this is --start ").unwrap();
    assert_eq!(start(&["--start", "random", "--seed", "7"]).out, random.out);
    assert_eq!(start(&["--start", number]).out, random.out);
    assert_eq!(
        start(&["--start", "960"]).errors,
        "error: the starts of Chess960 run from 0 to 959, so there is no 960\n"
    );
    assert!(
        output(&["play", "chess960"], "start 959\nposition\n")
            .ends_with("/RKRNNQBB w KQkq - 0 1\n")
    );
    assert_eq!(start(&["--start", "1", "--load", "a.pgn"]).status, 2);
    assert_eq!(run(&["perft", "chess", "1", "--start", "0"], "").status, 1);
}

#[test]
fn sfen_is_printed_on_request() {
    let sfen = "rbsgk/4p/P4/5/KGSBR w - 1\n";
    assert!(output(&["play", "minishogi"], "5d5c\nposition sfen\n").ends_with(sfen));
    assert_eq!(output(&["replay", "minishogi", "-", "--sfen"], "1. a3 *"), sfen);
    assert_eq!(run(&["replay", "chess", "-", "--sfen"], "").status, 1);
}

#[test]
fn go_is_saved_as_sgf() {
    let path = scratch_file("stones.sgf", "");
    output(&["play", "go_9x9"], &format!("c7\npass\nsave {path}\n"));
    assert!(fs::read_to_string(&path).unwrap().ends_with(";B[cc];W[])\n"));
    assert_eq!(output(&["replay", "go_9x9", &path], ""), "9/9/2S6/9/9/9/9/9/9 w passes=1\n");
}

#[test]
fn the_rules_are_written_in_three_forms_and_no_file_is_lost() {
    assert!(output(&["rules", "brandubh"], "").starts_with("The rules of Brandubh\n====="));
    assert!(output(&["rules", "shogi", "--format", "markdown"], "").contains("\n### Tokin (+P)\n"));
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("rules.html");
    fs::write(&page, "mine").unwrap();
    assert!(
        output(&["rules", "hex", "-o", page.to_str().unwrap()], "").contains("now in rules.1.html")
    );
    assert!(
        fs::read_to_string(page).unwrap().contains("<svg role=\"img\" aria-label=\"The start\"")
    );
    assert_eq!(fs::read_to_string(folder.path().join("rules.1.html")).unwrap(), "mine");
}

#[test]
fn a_missing_image_is_an_error_to_check_and_a_warning_to_a_player() {
    let rules = include_str!("../../games/tictactoe.game")
        .replace("piece Mark {", "piece Mark { image: \"lost.svg\" ");
    let path = scratch_file("lost_image.game", &rules);
    assert_eq!(run(&["check", &path], "").status, 1);
    for ran in [run(&["play", &path], "1 1\n"), run(&["rules", &path], "")] {
        assert!(
            ran.status == 0
                && ran.errors.starts_with("warning: ")
                && ran.errors.contains("lost.svg"),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn open_picks_the_game_from_the_tags_of_every_saved_sample() {
    for folder in ["0.1.0", "format-2", "format-sgf-1"] {
        for entry in
            fs::read_dir(format!("{}/../tests/saved/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = entry.unwrap().path();
            let (stem, end) =
                (path.file_stem().unwrap().to_str().unwrap(), path.extension().unwrap());
            if ["chess2", "checkers", "connectfour", "english_draughts", "hex"].contains(&stem)
                && end != "json"
            {
                let first = format!("{}#1", path.display());
                let by_name = run(&["play", stem, "--load", &first], "position\n");
                assert_eq!(
                    (by_name.status, run(&["open", &first], "position\n").out),
                    (0, by_name.out)
                );
            }
        }
    }
    let path = scratch_file(
        "two_games.pgn",
        "[White \"A\"]\n[Black \"B\"]\n\n1. e4 1-0\n\n[Variant \"Nonesuch\"]\n\n1. e4 *\n",
    );
    assert!(output(&["open", &path], "").starts_with("1\tA - B\t"));
    let unknown = run(&["open", &format!("{path}#2")], "");
    assert!(unknown.status == 1 && unknown.errors.contains("Nonesuch"));
}

#[test]
fn analyze_writes_a_page_with_plots_in_which_names_stay_text() {
    let rules = "game Tags extends \"tictactoe.game\" { win_condition { when: own piece is corner -> win \"<b>cornered</b>\" } }";
    let (rules, page) = (scratch_file("tags.game", rules), scratch_file("analysis.html", ""));
    assert_eq!(run(&["analyze", &rules, "--games", "200", "--html", &page], "").status, 0);
    let page = fs::read_to_string(page).unwrap();
    for part in [
        "Results by side",
        "X wins",
        "Lengths",
        "&lt;b&gt;cornered",
        "Where pieces go",
        "Mark: most to ",
    ] {
        assert!(page.contains(part), "{part}");
    }
}
