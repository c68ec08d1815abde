//! The full screen, in a real pseudo-terminal.

#![cfg(unix)]

mod home;

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use home::Home;
use piecewise_app::{self as app, AnyGame, PlayOptions};
use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

const PIECEWISE: &str = env!("CARGO_BIN_EXE_piecewise");
const PATIENCE: Duration = Duration::from_mins(1);

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The shell that runs the program.
    shell: u32,
    home: Home,
}

impl Terminal {
    /// Runs a program from a shell that then reports its status, and whether the modes are as before.
    fn run(program: &str, arguments: &[&str]) -> Self {
        Self::run_at(Home::new(), program, arguments)
    }

    fn run_at(home: Home, program: &str, arguments: &[&str]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let script = r#"ulimit -c 0; trap : INT; modes=$(stty -g); "$@"; status=$?
                        [ "$modes" = "$(stty -g)" ] && echo "restored with $status"; read line"#;
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, "sh", program].iter().chain(arguments));
        for (name, value) in [
            ("TERM", "xterm-256color"),
            ("LC_ALL", "C.UTF-8"),
            ("NO_COLOR", ""),
            ("RUST_BACKTRACE", "0"),
        ] {
            command.env(name, value);
        }
        home.variables().into_iter().for_each(|(name, folder)| command.env(name, folder));
        let shell = pair.slave.spawn_command(command).unwrap().process_id().unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::new(24, 80, 0),
            shell,
            home,
        }
    }

    fn play(arguments: &[&str]) -> Self {
        let mut terminal = Self::run(PIECEWISE, &[&["play"], arguments].concat());
        terminal.expect("Undo");
        terminal
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.parser.screen().contents().contains(text) {
            let bytes =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let Ok(bytes) = bytes else {
                panic!("no `{text}` in\n{}", self.parser.screen().contents())
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Presses the button on one character and lets go on another, by column and row from 1.
    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M\x1b[<0;{};{}m", from.0, from.1, to.0, to.1))
    }

    fn click_on(&mut self, text: &str) -> &mut Self {
        self.expect(text);
        let mut rows = self.parser.screen().rows(0, 200).enumerate();
        let place = rows
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count() + 1, row + 1)));
        drop(rows);
        self.drag(place.unwrap(), place.unwrap())
    }

    fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self.parser = vt100::Parser::new(rows, cols, 0);
        self
    }

    /// Ends the program as a crash would, and runs it again for the same person.
    fn kill_and_run(self, arguments: &[&str]) -> Self {
        let group = format!("kill -KILL -{}", self.shell);
        assert!(process::Command::new("sh").args(["-c", &group]).status().unwrap().success());
        // Its output ends once it has.
        while self.output.recv().is_ok() {}
        Self::run_at(self.home, PIECEWISE, arguments)
    }

    fn expect_restored(&mut self, status: u8) {
        let screen = self.expect(&format!("restored with {status}")).parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

#[test]
fn a_whole_game_is_played_by_typing_the_mouse_and_the_arrow_keys() {
    let mut terminal = Terminal::run(PIECEWISE, &[]);
    terminal.expect("Choose a game").send(&"\x1b[B".repeat(40)).expect("(41 of ").send("tict");
    terminal.expect("found").click_on("Tic Tac Toe").click_on("Start (Enter)").expect("X to move");
    terminal.send("1 1\r").expect("O to move");
    terminal.drag((21, 4), (21, 4)).expect("0 2");
    terminal.send("\x1b[A\r").expect("2. 0 0");
    terminal.send("0 0\r").expect("0 0 is already taken");
    terminal.send("\x1b[B ").expect("1 0");
    terminal.send("2 2\r").expect("X wins").expect("X has 3 in a line.");
    terminal.click_on("Undo").expect("X to move");
    terminal.send("\x19").expect("X wins");
    terminal.send("\x11").expect("Quit without saving?").send("y").expect_restored(0);
    terminal.expect("X wins");
}

#[test]
fn a_match_that_was_left_for_another_game_is_resumed() {
    let mut terminal = Terminal::play(&["amazon_chess"]);
    terminal.expect("White to move").send("Nf3\r").expect("Black to move");
    terminal
        .send("games\r")
        .expect("Choose a game")
        .click_on("Antichess")
        .click_on("Start (Enter)")
        .expect("White to move");
    terminal.send("games\r").expect("Choose a game").send("amazon c\r");
    terminal.expect("the match that you left").expect("Black to move").expect("Nf3");
    terminal.send("games\r").expect("Choose a game").send("antichess\r\r").expect("White to move");
    terminal.send("\x11").expect("moves in Amazon Chess that are not saved");
    terminal.click_on("Yes").expect_restored(0);
}

#[test]
fn a_pawn_is_dragged_and_promoted_and_the_computer_replies() {
    let position = "8/1P6/8/7k/8/8/8/4K3 w - - 0 1";
    let mut terminal =
        Terminal::play(&["chess", "--position", position, "--computer", "black", "--level", "1"]);
    terminal
        .drag((11, 5), (11, 3))
        .expect("Knight")
        .send("\x1b[C\r")
        .expect("b8=R")
        .expect("White to move");
    terminal.send("\x14").expect("Hint: ");
    terminal.send("\x03").expect("Quit without saving?").send("\x03").expect_restored(130);
}

#[test]
fn a_piece_is_dropped_from_the_hand_by_the_keys_and_by_the_mouse() {
    let mut terminal = Terminal::play(&["crazyhouse"]);
    terminal.send("e4\rd5\rexd5\rQxd5\r").expect("Qxd5").expect("White holds  ♟");
    terminal.send("\x1b[Z\r").expect("Choose a cell for the Pawn.");
    terminal.send("\t\r").expect("@a6").expect("White holds nothing");
    // The hand is above the board, so its pawn is the first.
    terminal.click_on("♟").expect("Choose a cell for the Pawn.");
    terminal.drag((6, 11), (6, 11)).expect("@a4").expect("Black holds nothing");
}

#[test]
fn large_boards_fit_the_usual_terminal_with_the_score() {
    let mut terminal = Terminal::play(&["go"]);
    terminal.expect("19 ┌─┬").expect(" 1 └─┴").expect("score 7.5").expect(" r s");
    terminal.resize(16, 80).expect("Arrow keys scroll the board, which needs 80x24.");
    Terminal::play(&["xiangqi"]).expect("~~~~").expect("╲");
    Terminal::play(&["glinski_chess"]).expect("k   l").resize(30, 100).expect("♛");
}

#[test]
fn every_shape_of_board_survives_tiny_windows() {
    for game in ["glinski_chess", "hex", "shogi", "nine_mens_morris", "ultimate_tictactoe"] {
        let mut terminal = Terminal::play(&[game]);
        for (rows, columns) in [(2, 2), (4, 7), (9, 30), (70, 190)] {
            terminal.resize(rows, columns).send("\x1b[B\x1b[C\t");
            thread::sleep(Duration::from_millis(100));
        }
        terminal.resize(24, 80).expect("Help  Quit").send("\x11").expect_restored(0);
    }
}

#[test]
fn it_survives_tiny_windows_and_scrolls_a_large_board() {
    let path = format!("{}/large.game", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, include_str!("../../games/tictactoe.game").replace("3x3", "26x26")).unwrap();
    let mut terminal = Terminal::play(&[&path]);
    for (rows, columns) in [(2, 2), (3, 7), (9, 30), (70, 190)] {
        terminal.resize(rows, columns).send("\x1b[B\x1b[A");
        thread::sleep(Duration::from_millis(100));
    }
    // Only this size shows the buttons so. A key that comes together with a resize can be held up.
    terminal.resize(24, 80).expect("Help  Quit");
    terminal.send(&"\x1b[B\x1b[C".repeat(30)).send("\r").expect("O to move").expect("25 ");
    terminal.send("position\r").expect("/25M");
}

#[test]
fn an_opened_file_reloads_and_shows_its_mistakes() {
    let (path, rules) = (
        format!("{}/live.game", env!("CARGO_TARGET_TMPDIR")),
        include_str!("../../games/tictactoe.game"),
    );
    fs::write(&path, rules).unwrap();
    let mut terminal = Terminal::play(&[&path]);
    terminal.send("1 1\r").expect("O to move");
    fs::write(&path, rules.replace("turn_order: X, O", "turn_order: X, Oh")).unwrap();
    terminal.expect("unknown_turn_player");
    fs::write(&path, rules.replace("X, O", "X, Nought").replace("player O", "player Nought"))
        .unwrap();
    terminal.expect("Nought to move").expect("Reloaded");
}

#[test]
fn plain_keeps_the_line_mode() {
    let mut terminal = Terminal::run(PIECEWISE, &["play", "tictactoe", "--plain"]);
    terminal.send("1 1\r").expect("X played 1 1.");
    assert!(!terminal.parser.screen().alternate_screen());
    terminal.send("quit\r").expect("Quit without saving? [y/N]").send("y\r").expect_restored(0);
}

fn fresh_path(name: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_file(&path);
    path
}

#[test]
fn the_full_screen_asks_before_it_loses_moves() {
    let (file, mut terminal) = (fresh_path("asked.pgn"), Terminal::play(&["chess"]));
    terminal.send("Nf3\r").expect("Black to move");
    for (keys, question, refusal) in [
        ("\x12", "Restart", "n\r"),
        ("open other.pgn\r", "Open it", "\r"),
        ("open other.game\r", "Open it", "N"),
        ("\x04", "Quit", "\x1b"),
    ] {
        terminal.send(keys).expect(&format!("{question} without saving?"));
        terminal.send(refusal).expect("Black to move").expect("Nf3");
    }
    terminal.send("\x11").expect("Quit without").send(&format!("save {file}\r")).expect("Saved");
    terminal.send("e5\r\x12").expect("Restart without").send("y").expect("White to move");
    terminal.send(&format!("open {file}\r")).expect("Black to move");
    terminal.send("\x03").expect_restored(130);
}

#[test]
fn the_line_mode_asks_before_it_loses_moves() {
    let file = fresh_path("asked_by_line.pgn");
    let mut terminal = Terminal::run(PIECEWISE, &["play", "tictactoe", "--plain"]);
    terminal.send("1 1\r").expect("X played 1 1.");
    terminal
        .send("restart\r")
        .expect("Restart without saving?")
        .send("n\r0 0\r")
        .expect("O played 0 0.");
    terminal.send("\x04").expect("Quit without saving?").send("0 1\r").expect("X played 0 1.");
    terminal
        .send("open other.pgn\r")
        .expect("Open it without saving?")
        .send(&format!("save {file}\r"));
    terminal.expect("Saved").send("quit\r").expect_restored(0);
    assert!(fs::read_to_string(file).unwrap().contains("1. b2 a3 2. b3 *"));

    let mut terminal = Terminal::run(PIECEWISE, &["play", "tictactoe", "--plain"]);
    // Ctrl-C is held back from the prompt that follows the move.
    terminal.send("1 1\r").expect("O to move.\nType row column, such as 0 0, or help.\n> ");
    terminal.send("\x03").expect("Quit without saving?").send("y\r").expect_restored(130);
}

#[test]
fn it_ends_when_its_terminal_closes_though_it_was_to_ignore_that() {
    for mode in ["--no-color", "--plain"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", r#"trap '' HUP; exec "$@""#, "sh", PIECEWISE, "play", "chess", mode]);
        command.env("TERM", "xterm-256color");
        let home = Home::new();
        home.variables().into_iter().for_each(|(name, folder)| command.env(name, folder));
        // Then no signal is sent at all.
        command.set_controlling_tty(false);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
        drop(pair);
        let deadline = Instant::now() + PATIENCE;
        while child.try_wait().unwrap().is_none() {
            if Instant::now() > deadline {
                child.kill().unwrap();
                panic!("it is still running");
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn the_terminal_comes_back_after_an_error_a_signal_or_a_panic() {
    Terminal::run(PIECEWISE, &["play", "chess", "--load", "/no/such.pgn"])
        .expect("cannot open")
        .expect_restored(1);
    let this = env::current_exe().unwrap();
    for (mishap, status) in
        [("TERM", 143), ("HUP", 129), ("ALRM", 142), ("panicking", 101), ("aborting", 134)]
    {
        let setting = format!("MISHAP={mishap}");
        let mut terminal = Terminal::run(
            "env",
            &[&setting, this.to_str().unwrap(), "--ignored", "--nocapture", "mishap"],
        );
        terminal.expect_restored(status);
        if mishap.ends_with("ing") {
            terminal.expect("\nthe message");
        }
    }
}

#[test]
#[ignore = "the test above runs this in a terminal"]
fn mishap() {
    let Ok(mishap) = env::var("MISHAP") else { return };
    let (usual, aborts) = (panic::take_hook(), mishap == "aborting");
    // This is what `panic = "abort"` does: it runs the hook, and no destructor.
    panic::set_hook(Box::new(move |info| {
        usual(info);
        if aborts {
            process::abort();
        }
    }));
    let saboteur = thread::spawn(move || {
        let is_raw = || {
            let modes =
                process::Command::new("stty").stdin(process::Stdio::inherit()).output().unwrap();
            String::from_utf8_lossy(&modes.stdout).contains("-icanon")
        };
        while !is_raw() {}
        thread::sleep(Duration::from_millis(200));
        assert!(!mishap.ends_with("ing"), "the message");
        process::Command::new("sh")
            .args(["-c", &format!("kill -{mishap} $PPID")])
            .status()
            .unwrap();
    });
    let rules =
        piecewise_compiler::Compilation::of_text("", include_str!("../../games/tictactoe.game"));
    let status =
        app::play(&AnyGame::new(rules.load().unwrap()).into(), &PlayOptions::default(), None);
    let _ = saboteur.join();
    process::exit((0..=255).find(|&code| status == process::ExitCode::from(code)).unwrap().into());
}

#[test]
fn check_watches_a_file() {
    let (path, rules) = (
        format!("{}/watched.game", env!("CARGO_TARGET_TMPDIR")),
        include_str!("../../games/tictactoe.game"),
    );
    fs::write(&path, rules).unwrap();
    let mut terminal = Terminal::run(PIECEWISE, &["check", "--watch", &path]);
    terminal.expect("Errors: 0.");
    fs::write(&path, rules.replace("3x3", "3x")).unwrap();
    terminal.expect("Errors: 1.").send("\x03");
}

#[test]
fn a_newcomer_reads_the_rules_and_is_told_why_a_move_is_refused() {
    let mut terminal = Terminal::play(&["brandubh"]);
    terminal.expect("Marked on the board: throne").send("\x1bOQ").expect("The rules of Brandubh");
    terminal.send("\x1b[F").expect("Terms").send("\r").expect("Attackers to move");
    terminal.send("a4a1\r").expect("“throne” nor on a");
}

#[test]
fn a_sealed_choice_is_never_shown_as_it_is_typed() {
    let mut terminal = Terminal::play(&["different_armies"]);
    terminal.send("nutty").expect("> nutty");
    let mut terminal = Terminal::play(&["chess2"]);
    terminal.send("anim").expect("> (hidden)").send("als\r").expect("Black to choose");
    assert!(!terminal.parser.screen().contents().contains("Animals,"));
    terminal.send("classic\r").expect("Animals, stones 3");

    let mut terminal = Terminal::run(PIECEWISE, &["play", "chess2", "--plain"]);
    terminal.expect("(hidden) > ").send("ANIMALS\r").expect("White has chosen in secret.");
    assert!(!terminal.parser.screen().contents().contains("ANIMALS"));
}

#[test]
fn a_killed_match_is_offered_again_and_the_dialog_remembers_its_choices() {
    let mut terminal = Terminal::run(PIECEWISE, &[]);
    terminal.expect("Choose a game").send("los al\r").expect("New game of Los Alamos");
    terminal
        .send("\x1b[B\x1b[B\x1b[C\x1b[B\x1b[B\x1b[C\x1b[C\x1b[C\x1b[C")
        .expect("6 of 10")
        .expect("5 min each");
    terminal.send("\ra3\rcomment so far\r").expect("“so far”");
    terminal.home.wait_for_match_with("so far");
    let mut terminal = terminal.kill_and_run(&[]);
    terminal
        .expect("Unfinished matches")
        .send("\r")
        .expect("Black to move")
        .expect("“so far”")
        .expect("5:00");
    terminal
        .send("\x0e")
        .expect("without saving?")
        .send("y")
        .expect("6 of 10")
        .expect("5 min each");
    terminal.send("\r\x11").expect_restored(0);
    assert_eq!(terminal.home.matches(), [""; 0]);
}

#[test]
fn stored_settings_and_matches_open_and_damaged_ones_get_a_message() {
    let fixture = |name: &str| {
        fs::read_to_string(format!("{}/../tests/saved/store-1/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let (settings, unfinished) = (fixture("settings.json"), fixture("match.json"));
    let start = |settings: &str, unfinished: &str| {
        let home = Home::new();
        home.store(settings, unfinished);
        Terminal::run_at(home, PIECEWISE, &["play", "chess"])
    };
    let mut terminal = start(&format!("\u{feff}{}", settings.replace('\n', "\r\n")), &unfinished);
    terminal.expect("[-] 7").click_on("[Resume it]").expect("Nf3*").expect("3:02");

    start(&settings[..40], &unfinished)
        .expect("the usual settings")
        .expect("[-] 5")
        .expect("Resume it");
    start(&settings.replace("7,", "70,"), &unfinished).expect("Cannot use `level`");
    let mut terminal = start(&settings, &unfinished[..100]);
    terminal.expect("Cannot read an unfinished match").send("e4\r").expect("Black to move");
    assert!(terminal.home.matches().contains(&unfinished[..100].into()));
    start(&settings, &unfinished.replace("Nf3", "Nf9"))
        .click_on("[Resume it]")
        .expect("Cannot read an unfinished match");
}

#[test]
fn a_file_of_many_games_is_listed_searched_and_opened_by_its_tags() {
    let path = fresh_path("many.pgn");
    let game =
        |number: usize| format!("[White \"Player {number}\"]\n[Black \"Other\"]\n\n1. e4 e5 *\n\n");
    let last = "[White \"Needle\"]\n[Variant \"Atomic\"]\n\n1. Nf3 {Threatens Ne5} (1. e4) f6 *\n";
    fs::write(&path, (1..2000).map(game).collect::<String>() + last).unwrap();
    let mut terminal = Terminal::run(PIECEWISE, &["open", &path]);
    terminal
        .expect("2000 games")
        .send("needle")
        .expect("1 of 2000")
        .send("\r")
        .expect("Atomic   White to move");
    terminal
        .send("undo\r")
        .expect("“Threatens Ne5”")
        .send("undo\r")
        .click_on("[Variation 2: e4]")
        .expect("[Main line]");
    terminal.send("list\r").expect("1 of 2000").send("\x15#7\r").expect("Chess   White to move");
}

#[test]
fn a_position_is_set_up_by_clicks_analysed_and_pasted() {
    let mut terminal = Terminal::play(&["tictactoe"]);
    terminal.send("setup\r").expect("Setting up").send("\t").expect("A click puts X's Mark down.");
    terminal.drag((7, 4), (7, 4)).drag((14, 4), (14, 4)).click_on("[Done]").expect("X to move");
    terminal.send("\x05").expect("A win for X in 1 ply").expect("Best: 0 2");
    terminal.send("\x1b[200~3/1M1/3 b\n\x1b[201~").expect("O to move").expect("Best: ");
}

#[test]
fn a_match_waits_for_its_rules_to_come_back() {
    let (path, rules) = (fresh_path("changing.game"), include_str!("../../games/tictactoe.game"));
    fs::write(&path, rules.replace("3x3", "4x4")).unwrap();
    let mut terminal = Terminal::play(&[&path]);
    terminal.send("3 3\r").expect("O to move").home.wait_for_match_with("1. d1");
    let mut terminal = terminal.kill_and_run(&[]);
    fs::write(&path, rules).unwrap();
    terminal.expect("Unfinished matches").send("\r").expect("That match does not fit");
    fs::write(&path, rules.replace("3x3", "4x4")).unwrap();
    terminal.send("\r").expect("O to move");
}

#[test]
fn a_list_follows_its_games_when_one_is_saved_over_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.pgn").display().to_string();
    fs::write(&path, "[Event \"a\"]\n\n1. e4 *\n\n[Event \"b\"]\n\n1. Nf3 *\n").unwrap();
    let mut terminal = Terminal::run(PIECEWISE, &["open", &path]);
    terminal.expect("2 games").send(&format!("\rcomment x\rsave {path}\r")).expect("now in");
    terminal.send("list\r").expect("two.1.pgn").send("#2\r").expect("Nf3");
}

#[test]
fn notes_on_a_finished_game_are_kept_and_can_be_gone_back_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mates.pgn").display().to_string();
    fs::write(&path, "[Event \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n".repeat(2)).unwrap();
    let mut terminal = Terminal::run(PIECEWISE, &["open", &path]);
    terminal.expect("2 games").send("\r").expect("Black wins").send("comment the shortest\r");
    terminal.home.wait_for_match_with("the shortest");
    terminal.send("list\r").expect("2 games").send("#2\r").expect("Black wins").send("\x07");
    terminal.expect("Unfinished matches").send("\r").expect("the shortest");
}
