//! The window, under Xvfb, with real clicks from xdotool. Its title tells how the match stands.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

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
}

impl Window {
    fn open(arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped());
        let mut server = Running(server.stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut program = Command::new(env!("CARGO_BIN_EXE_piecewise"));
        let program =
            Running(program.args(arguments).arg("--gui").env("DISPLAY", &display).spawn().unwrap());
        let mut window = Self { program, display, id: String::new(), _server: server };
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
    window.expect("Piecewise").click((115, 160)).expect("White to move");
    window.click((945, 165)).expect("Black to move").key("ctrl+g").expect("Piecewise");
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
