//! `piecewise uci`, as another program drives it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Engine {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_piecewise"));
        let mut process = command
            .arg("uci")
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// The lines up to one that begins with `answer`.
    fn ask(&mut self, commands: &str, answer: &str) -> Vec<String> {
        writeln!(self.process.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(answer)) {
            lines.push(
                self.lines.next().unwrap_or_else(|| panic!("no {answer} in {lines:?}")).unwrap(),
            );
        }
        lines
    }

    fn best(&mut self, commands: &str) -> String {
        self.ask(commands, "bestmove").pop().unwrap().split(' ').nth(1).unwrap().into()
    }

    fn perft(&mut self, position: &str, depth: u8) -> Vec<String> {
        self.ask(&format!("position {position}\ngo perft {depth}"), "Nodes searched")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}

#[track_caller]
fn assert_has(lines: &[String], part: &str) {
    assert!(lines.iter().any(|line| line.contains(part)), "no `{part}` in {lines:#?}");
}

#[test]
fn it_lists_its_options_and_changes_games() {
    let mut engine = Engine::start(&["xiangqi"]);
    let lines = engine.ask("uci", "uciok");
    for part in [
        "id name Piecewise",
        "Hash type spin",
        "Threads type spin",
        "MultiPV type spin",
        "UCI_Chess960 type check",
        "UCI_Variant type combo default xiangqi",
        "var 3check",
        "var kingofthehill",
        "var losalamos",
    ] {
        assert_has(&lines, part);
    }
    // The counts and the spellings are Fairy-Stockfish's.
    for (variant, depth, word, nodes) in [
        ("xiangqi", 2, "h3h10: ", 1920),
        ("capablanca", 2, "j2j4: 28", 784),
        ("duck", 1, "e2e4,e4d5: 1", 640),
        ("amazons", 1, "d1a1,a1b1: 1", 2176),
        ("flipello", 3, "P@e3: 14", 56),
        ("ataxx", 2, "P@b7: 16", 256),
    ] {
        engine.ask(&format!("setoption name uci_variant value {variant}\nisready"), "readyok");
        let lines = engine.perft("startpos", depth);
        assert_has(&lines, word);
        assert_eq!(lines.last().unwrap(), &format!("Nodes searched: {nodes}"));
    }
    assert_has(&engine.perft("fen 6p/7/7/7/pppp3/pppp3/PPpp3 w 0 1", 1), "a1a1: 1");
    assert_has(&engine.perft("fen 6p/7/7/7/pppp3/pppp3/PPpp3 w 0 1 moves a1a1", 1), "P@f7: 1");
}

#[test]
fn castling_is_onto_the_rook_only_in_chess960() {
    let (mut engine, position) =
        (Engine::start(&["chess"]), "fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
    assert_has(&engine.perft(position, 1), "e1g1: 1");
    engine.ask("setoption name UCI_Chess960 value true\nisready", "readyok");
    assert_has(&engine.perft(position, 1), "e1h1: 1");
    let position = "fen bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    assert_has(&engine.perft(position, 3), "Nodes searched: 12189");
}

#[test]
fn it_tells_of_mates_and_of_games_that_are_over() {
    let mut engine = Engine::start(&["chess"]);
    let position = "position fen 4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 16";
    let lines = engine.ask(&format!("{position}\ngo mate 2"), "bestmove b3b8 ponder d7b8");
    assert_has(&lines, "score mate 2 ");
    assert_has(&lines, " pv b3b8 d7b8 d1d8");
    assert_has(
        &engine.ask(&format!("{position} moves b3b8\ngo depth 4"), "bestmove d7b8"),
        "score mate -1 ",
    );
    let lines = engine.ask(&format!("{position} moves b3b8 d7b8 d1d8\ngo movetime 10"), "bestmove");
    assert_eq!(lines, ["info depth 0 score mate 0", "bestmove (none)"]);
}

#[test]
fn it_listens_while_it_thinks_and_waits_to_be_stopped() {
    for (game, threads) in [("chess", 2), ("hex", 2), ("tictactoe", 1), ("duck_chess", 1)] {
        let mut engine = Engine::start(&[game]);
        engine.ask(&format!("setoption name Threads value {threads}\ngo infinite"), "info depth");
        assert!(!engine.ask("isready", "readyok").iter().any(|line| line.starts_with("bestmove")));
        let best = engine.best("stop");
        assert_has(&engine.perft("startpos", 1), &format!("{best}: 1"));
        engine.ask("go ponder wtime 100 btime 100\nisready", "readyok");
        engine.ask("ponderhit", "bestmove");
        engine.ask("go wtime -5 btime 0", "bestmove");
        engine.ask("go infinite\nquit", "bestmove");
        assert!(engine.process.wait().unwrap().success());
    }
}

#[test]
fn it_keeps_to_its_limits_and_gives_several_lines() {
    for game in ["los_alamos", "ultimate_tictactoe"] {
        let mut engine = Engine::start(&[game]);
        let lines = engine.ask("setoption name MultiPV value 3\ngo nodes 3000", "bestmove");
        let word_after = |line: &String, key: &str| {
            line.split(' ').skip_while(|&word| word != key).nth(1).unwrap().to_owned()
        };
        let start = lines.iter().rposition(|line| line.contains("multipv 3")).unwrap() - 2;
        let firsts: std::collections::BTreeSet<String> =
            lines[start..start + 3].iter().map(|line| word_after(line, "pv")).collect();
        assert_eq!(firsts.len(), 3, "{lines:#?}");
        assert!(word_after(&lines[lines.len() - 2], "nodes").parse::<u32>().unwrap() <= 3000);
        assert_eq!(engine.ask("ucinewgame\ngo nodes 3000", "bestmove").last(), lines.last());
    }
    let mut engine = Engine::start(&["chess", "--weights", "shipped"]);
    assert!(["a2a3", "h2h3"].contains(&engine.best("go searchmoves a2a3 h2h3 depth 3").as_str()));
    assert!(
        engine
            .ask("go depth 3", "bestmove")
            .iter()
            .nth_back(1)
            .unwrap()
            .starts_with("info depth 3 ")
    );
}

#[test]
fn a_bad_line_is_told_of_and_changes_nothing() {
    let mut engine = Engine::start(&["chess"]);
    engine.ask("\u{feff}position  startpos\tmoves e2e4\r\nisready", "readyok");
    for (line, why) in [
        ("flip", "there is no command `flip`"),
        ("position", "needs `startpos`"),
        ("position fen 8/8 w", "bad position"),
        ("position startpos moves e2e4 e7e4", "bad move `e7e4`"),
        ("position startpos moves é,ü", "bad move"),
        ("position startpos moves e2e4,e7e5", "not one move"),
        ("position startpos moves e2e4,d5,éx", "not one move"),
        ("setoption name Hash value 0", "Hash is a number from 1"),
        ("setoption name Colour value red", "there is no option `Colour`"),
        ("setoption name UCI_Variant value poker", "there is no variant `poker`"),
        ("setoption Hash", "needs `name`"),
    ] {
        let lines = engine.ask(&format!("{line}\nd"), "Fen: ");
        assert!(lines[0].starts_with("info string ") && lines[0].contains(why), "{lines:?}");
        assert_has(&lines, "4P3/8/PPPP1PPP/RNBQKBNR b");
    }
    assert_has(
        &engine.ask("go depth many", "bestmove"),
        "info string `depth` needs a whole number",
    );
}
