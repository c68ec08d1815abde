//! What must hold for any text at all. The property tests and the fuzz targets both call these.

use piecewise::{Game, Notation, Record, within_limits};
use piecewise_compiler::{Compilation, Style};
use piecewise_quick_tests::{Scrutiny, assert_same_game};

/// A game file is explained, or else it is emitted, and the machine plays its first moves as the
/// reference does.
pub fn game(text: &str) {
    let compilation = Compilation::of_text("any.game", text);
    for fault in compilation.diagnostics() {
        let rendered = compilation.render(fault, Style::Plain);
        assert!(rendered.contains(&fault.code.to_string()));
        assert_is_plain(&rendered);
    }
    // After an error only the names vary, and emitting is slow, so a sample will do.
    if !compilation.has_errors() || text.len().is_multiple_of(8) {
        assert!(!compilation.emit(&"::piecewise".parse().expect("a path")).is_empty());
    }
    assert_eq!(compilation.load().is_none(), compilation.has_errors());
    if let Some((start, reference)) = compilation.load().zip(compilation.interpret()) {
        assert_is_sound(&start);
        let scrutiny = |_: &_, ply, moves| {
            if ply >= 2 || moves > 200 { Scrutiny::Last } else { Scrutiny::Glance }
        };
        // A few moves on, a piece may be past the limit on chains.
        _ = within_limits(|| assert_same_game(&start, &reference, 0, scrutiny));
    }
}

/// So is a game with one piece that has this notation.
pub fn notation(text: &str) {
    game(&format!(
        r#"game Any {{
            board {{ size: 5x5 }}
            players {{ player A {{ forward: up }} player B {{ forward: down }} }}
            piece Q {{ moves: "{}" }}
            piece P {{ tags: P  moves: "o1>" }}
            setup {{ position: "1q3/p2p1/2Q2/1P2p/5" }}
        }}"#,
        text.replace(['"', '\\'], "")
    ));
}

/// A position is refused in plain words, or else it can be played.
pub fn position(start: &impl Game, text: &str) {
    match start.with_position(text) {
        Ok(state) => assert_is_sound(&state),
        Err(error) => assert_is_plain(&error.to_string()),
    }
}

/// A typed move is refused in plain words, or else it is legal.
pub fn typed_move(state: &impl Game, text: &str) {
    match state.parse_move(text) {
        Ok(chosen) => assert!(state.legal_moves().contains(&chosen)),
        Err(error) => assert_is_plain(&error.to_string()),
    }
}

/// Each saved game is refused in plain words, or else it can be saved and read again.
pub fn records(start: &impl Game, bytes: &[u8]) {
    for record in Record::read(start, bytes) {
        match record {
            Err(error) => assert_is_plain(&error.to_string()),
            Ok(record) => {
                for text in [record.to_pgn()].into_iter().chain(record.to_pdn()) {
                    let again: Result<Vec<_>, _> = Record::read(start, text.as_bytes()).collect();
                    let again = again.unwrap_or_else(|error| panic!("{error} in\n{text}"));
                    assert!(
                        again.len() == 1
                            && again[0].as_match().moves() == record.as_match().moves(),
                        "{text}"
                    );
                }
            }
        }
    }
}

fn assert_is_plain(message: &str) {
    assert!(!message.is_empty());
    assert!(!message.contains(|letter: char| letter.is_control() && letter != '\n'), "{message:?}");
}

/// The state, its first and last moves, and the states after those all come back from text.
fn assert_is_sound(state: &impl Game) {
    assert_comes_back(state);
    let moves = state.legal_moves();
    for chosen in moves.first().into_iter().chain(moves.last()) {
        for notation in [Notation::Coordinates, Notation::San] {
            let text = state.format_move_in(notation, chosen);
            assert_eq!(state.parse_move(&text).as_ref(), Ok(chosen), "{text}");
        }
        let next = state.play(chosen.clone()).expect("a listed move is legal");
        assert!(next.outcome().is_some() || !next.legal_moves().is_empty());
        assert_comes_back(&next);
    }
}

fn assert_comes_back(state: &impl Game) {
    let text = state.position();
    let again = state.with_position(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(again.position(), text);
}
