//! The window, under Xvfb, with real clicks from xdotool. Its title tells how the match stands.

mod home;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use home::Home;

const PATIENCE: Duration = Duration::from_mins(1);

/// Ends a process when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Window {
    program: Running,
    display: String,
    id: String,
    _server: Running,
    home: Home,
}

impl Window {
    fn open(arguments: &[&str]) -> Self {
        Self::open_at(Home::new(), arguments)
    }

    fn open_at(home: Home, arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped());
        let mut server = Running(server.stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut program = Command::new(env!("CARGO_BIN_EXE_piecewise"));
        let program = Running(
            program
                .args(arguments)
                .arg("--gui")
                .env("DISPLAY", &display)
                .envs(home.variables())
                .spawn()
                .unwrap(),
        );
        let mut window = Self { program, display, id: String::new(), _server: server, home };
        window.id = wait_for("a window", || {
            Some(window.xdotool("search --onlyvisible --class piecewise"))
                .filter(|id| !id.is_empty())
        });
        window
    }

    fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().into()
    }

    fn expect(&self, title: &str) -> &Self {
        wait_for(title, || {
            self.xdotool(&format!("getwindowname {}", self.id)).contains(title).then_some(())
        });
        self
    }

    fn mouse(&self, (x, y): (u32, u32), action: &str) -> &Self {
        self.xdotool(&format!("mousemove --window {} {x} {y} {action}", self.id));
        self
    }

    fn click(&self, point: (u32, u32)) -> &Self {
        self.mouse(point, "click 1")
    }

    /// With no window manager, keys go to the window under the pointer.
    fn key(&self, key: &str) -> &Self {
        self.mouse((5, 5), &format!("key {key}"))
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw `{what}`");
        thread::sleep(Duration::from_millis(30));
    }
}

/// The middle of a square of an 8x8 board, in a window of the first size.
fn square(name: &str) -> (u32, u32) {
    (80 + 80 * u32::from(name.as_bytes()[0] - b'a'), 80 + 80 * u32::from(b'8' - name.as_bytes()[1]))
}

#[test]
fn a_whole_game_of_chess_is_played_by_clicking_and_dragging() {
    let mut window = Window::open(&["play", "chess"]);
    window.expect("Chess - White to move").click(square("f2")).click(square("f3"));
    window
        .expect("Black to move")
        .mouse(square("e7"), "mousedown 1")
        .mouse(square("e5"), "mouseup 1");
    window.expect("White to move").click(square("g2")).click(square("g4"));
    window.expect("Black to move").click(square("d8")).click(square("h4")).expect("Black wins");
    window.key("ctrl+z").expect("Black to move").key("Right").expect("Black wins");
    window
        .mouse(square("b1"), "click 3")
        .expect("How the Knight moves")
        .key("Escape")
        .expect("Black wins");
    window.key("ctrl+q").expect("Quit without saving?").key("y");
    assert!(wait_for("the end", || window.program.0.try_wait().unwrap()).success());
}

#[test]
fn the_window_asks_before_it_loses_moves() {
    let mut window = Window::open(&["play", "chess"]);
    window.expect("White to move").click(square("e2")).click(square("e4")).expect("Black to move");
    window.key("ctrl+r").expect("Restart without saving?").key("Escape").expect("Black to move");
    let interrupt = format!("kill -INT {}", window.program.0.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    window.expect("Quit without saving?").click((515, 402)).expect("Black to move");
    window
        .key("ctrl+r")
        .expect("Restart without saving?")
        .click((350, 402))
        .expect("White to move");
    window.key("ctrl+q");
    assert!(wait_for("the end", || window.program.0.try_wait().unwrap()).success());
}

#[test]
fn the_computer_moves_in_a_game_from_the_selector() {
    let window = Window::open(&[]);
    window.expect("Piecewise").click((115, 160)).expect("New game of Chess");
    window
        .click((630, 280))
        .click((352, 515))
        .expect("Black to move")
        .key("ctrl+g")
        .expect("Piecewise");
}

#[test]
fn the_chooser_decides_a_promotion() {
    let window = Window::open(&["play", "chess", "--position", "8/1P1k4/8/8/8/8/7P/4K3 w - - 0 1"]);
    // Of the four, only the knight gives check.
    window
        .expect("White to move")
        .click(square("b7"))
        .click(square("b8"))
        .click((516, 370))
        .expect("Black to move, in check");
}

#[test]
fn a_piece_is_dragged_from_the_hand() {
    // The hands leave less room for the board.
    let cell = |name: &str| {
        let (x, y) = square(name);
        (132 + (x - 80) / 80 * 65, 132 + (y - 80) / 80 * 65)
    };
    let window = Window::open(&["play", "crazyhouse"]);
    for (name, player) in
        [("e2e4", "White"), ("f7f5", "Black"), ("e4f5", "White"), ("a7a6", "Black")]
    {
        window.expect(&format!("{player} to move")).click(cell(&name[..2])).click(cell(&name[2..]));
    }
    window.expect("White to move").mouse((230, 675), "mousedown 1").mouse(cell("f7"), "mouseup 1");
    window.expect("Black to move, in check");
}

#[test]
fn a_game_is_found_by_its_name_and_a_block_is_turned_by_its_arrow() {
    let window = Window::open(&[]);
    window
        .expect("Piecewise")
        .key("p e n Return")
        .expect("New game of Pentago")
        .key("Return")
        .expect("Pentago - White to move");
    window.click((93, 627)).expect("White to choose").click((253, 466)).expect("Black to move");
}

#[test]
fn an_opened_file_reloads_and_shows_its_mistakes() {
    let (path, rules) = (
        format!("{}/shown.game", env!("CARGO_TARGET_TMPDIR")),
        include_str!("../../games/tictactoe.game"),
    );
    fs::write(&path, rules).unwrap();
    let window = Window::open(&["play", &path]);
    window.expect("X to move").click((360, 360)).expect("O to move");
    fs::write(&path, rules.replace("3x3", "3x")).unwrap();
    window.expect("cannot be played");
    fs::write(&path, rules.replace("TicTacToe", "Renamed")).unwrap();
    window.expect("Renamed - O to move");
}

#[test]
fn the_keyboard_alone_chooses_a_game_reads_its_rules_and_plays_it() {
    let window = Window::open(&[]);
    window.expect("Piecewise").key("Right Right Return").expect("New game of Crazyhouse");
    window
        .key("F2")
        .expect("The rules of Crazyhouse")
        .key("End Escape")
        .expect("New game of")
        .key("Return");
    window
        .expect("White to move")
        .key("Tab Tab Tab Tab Tab Return Up Up Return")
        .expect("Black to move");
    window.key("d 5 Return e x d 5 Return Q x d 5 Return 1 Tab Return");
    window.home.wait_for_match_with("1. e4 d5 2. exd5 Qxd5 3. P@f4");
    window.key("F3").expect("More").key("End Up Up Return").expect("White wins");
}

#[test]
fn a_draw_is_offered_and_a_position_is_copied_and_pasted() {
    let window = Window::open(&["play", "chess", "--position", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"]);
    window
        .expect("Black to move")
        .key("ctrl+c")
        .click((840, 690))
        .expect("Black offers a draw")
        .key("y")
        .expect("Chess - Draw");
    window
        .key("ctrl+n")
        .expect("without saving?")
        .key("y")
        .expect("New game")
        .key("Return")
        .expect("White to move");
    window.key("ctrl+v").expect("Black to move");
}

#[test]
fn a_killed_match_is_resumed_in_a_window_of_the_size_that_was_chosen() {
    let window = Window::open(&["play", "chess"]);
    let width = |window: &Window| window.xdotool(&format!("getwindowgeometry {}", window.id));
    window.expect("White to move").click(square("e2")).click(square("e4")).key("ctrl+minus");
    window.home.wait_for_match_with("1. e4");
    wait_for("a smaller window", || width(&window).contains("824x576").then_some(()));
    let Window { program, home, .. } = window;
    drop(program);
    let window = Window::open_at(home, &[]);
    window.expect("Piecewise").key("Return").expect("Chess - Black to move");
    assert!(width(&window).contains("824x576"));
}

#[test]
fn a_missing_image_stops_nothing_and_a_record_is_opened_from_its_list() {
    let folder = tempfile::tempdir().unwrap();
    let rules = include_str!("../../games/tictactoe.game")
        .replace("TicTacToe", "Own")
        .replace("piece Mark {", "piece Mark { image: \"lost.svg\" ");
    fs::write(folder.path().join("own.game"), rules).unwrap();
    let records = folder.path().join("own.pgn");
    fs::write(&records, "[Event \"@<- &x\"]\n\n1. e4 *\n\n[Variant \"Own\"]\n\n1. b2 *\n").unwrap();
    let window = Window::open(&["open", records.to_str().unwrap()]);
    window.expect("own.pgn - 2 games").click((300, 136)).expect("Own - O to move");
}
