//! How files are read, and how their faults are reported.

use std::fs;
use std::path::Path;

use piecewise_compiler::{BUNDLED, Compilation, Style};
use piecewise_quick_tests::{bundled, bundled_text, interpret};
use piecewise_runtime::Game;

/// Each diagnostic as `line:column code path`.
fn faults(text: &str) -> Vec<String> {
    let compilation = Compilation::of_text("test.game", text);
    let summary = |fault: &piecewise_compiler::Diagnostic| {
        let place = compilation.location(fault);
        format!("{}:{} {} {}", place.line, place.column, fault.code, fault.path)
    };
    compilation.diagnostics().iter().map(summary).collect()
}

/// The messages for checkers with its first `old` replaced by `new`.
fn messages(old: &str, new: &str) -> Vec<String> {
    let text = bundled_text("checkers");
    assert!(text.contains(old), "{old}");
    let compilation = Compilation::of_text("test.game", &text.replacen(old, new, 1));
    compilation.diagnostics().iter().map(|fault| fault.message.clone()).collect()
}

#[test]
fn bundled_games_are_clean() {
    for (stem, text) in BUNDLED {
        assert_eq!(faults(text), [""; 0], "{stem}");
    }
}

#[test]
fn one_slip_gives_one_message_in_the_authors_words() {
    for (old, new, message) in [
        ("8x8", "8 by 8", "expected `x` and the number of columns, found `by`"),
        ("8x8", "8x8;", "expected the end of `size`, found `;`"),
        ("8x8", "", "expected the number of rows after `size`"),
        ("8x8", "99999999999x8", "`99999999999` is too large; numbers stop at 2147483647"),
        ("8x8", "0x5", "a board needs at least 1 row, not 0"),
        ("8x8", "8x-1", "a board needs at least 1 column, not -1"),
        ("8x8", "8x27", "27 columns are past the limit of 26"),
        ("size:", "size", "expected `:` after `size`"),
        ("promote:", "promote", "expected `:` after `promote`"),
        ("dark", "drak", "expected `all`, `dark` or `light`, found `drak`"),
        ("forward 1", "forward one", "expected a distance, found `one`"),
        ("move:", "mvoe:", "a `piece` block has no key `mvoe`"),
        ("rows 6..8", "rows 6-8", "expected `..`, found `-8`"),
        ("-> King", "=> King", "expected `->`, found `=`"),
        ("White, Black", "White Black", "expected the end of `turn_order`, found `Black`"),
        ("White, Black", "White, Blakc", "there is no player named `Blakc`"),
        ("player White", "playr White", "expected `player` or `turn_order:`, found `playr`"),
        ("piece King", "peice King", "unknown block `peice`"),
        ("piece King", "piece", "expected a name after `piece`"),
        ("piece King", "piece Big King", "expected `{` after the piece's name, found `King`"),
        ("players {", "playrs {", "unknown block `playrs`"),
        ("board {", "board", "expected `{` after `board`"),
        ("King\n    }", "King", "this `{` is never closed"),
        ("up }", "up", "this `{` is never closed"),
        ("down }", "down", "this `{` is never closed"),
        ("dark\n    }", "dark } }", "found `players` after the game's end"),
        ("game Checkers", "gaem Checkers", "expected `game`, found `gaem`"),
        ("setup {", "/* setup {", "this comment is never closed"),
    ] {
        assert_eq!(messages(old, new), [message], "{old} -> {new}");
    }
}

#[test]
fn faults_of_syntax_and_of_meaning_come_in_one_run() {
    let text = "game G {
        board { size: 0x3  playable_cells: grey }
        players { player A  player A  player B  turn_order: A, B, Zed }
        piece P { owner: A, Bb  move: diagonal sideways 1 if empty }
        piece Q { move: diagonal any 0 if empty  promote: back_rank -> Q }
        win_condition { align: three  align: 4 same_row -> win }
    }";
    assert_eq!(
        faults(text),
        [
            "2:23 invalid_board_rows board.rows",
            "2:44 syntax board.playable_cells",
            "3:26 missing_forward_direction players.A.forward",
            "3:36 duplicate_player players",
            "3:46 missing_forward_direction players.B.forward",
            "3:67 unknown_turn_player turn_order",
            "4:29 unknown_piece_owner pieces.P.owners",
            "4:48 syntax pieces.P.move",
            "5:38 invalid_movement_distance pieces.Q.movement.distance",
            "5:72 self_promotion_target pieces.Q.promotion.target_piece_name",
            "6:32 syntax win_conditions[0]",
            "6:46 alignment_does_not_fit win_conditions[1].length",
        ]
    );
}

#[test]
fn keywords_are_reserved_nowhere_and_order_is_free() {
    let start = interpret(
        "GAME game { Win_Conditions { no_moves_left: opponent -> WIN no_progress: 9 -> draw }
         setup { place: piece owned_by player on rows 1..1 playable_cells place: board owned_by piece on rows 3..3 }
         piece piece { promote: back_rank -> board move: diagonal forward 1 if empty owner: player, piece }
         piece board { move: diagonal any 1 if empty }
         players { turn_order: piece, player player player { forward: down } player piece { forward: up } }
         board { size: 3 X 2 } }",
    );
    assert_eq!(start.position(), "pp/2/BB w - - 0 1");
    assert_eq!(start.description().players()[0].name(), "piece");
}

fn compile_bytes(name: &str, bytes: &[u8]) -> Compilation {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.game"));
    fs::write(&path, bytes).unwrap();
    Compilation::of_file(&path)
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let text = bundled_text("checkers").replace("King", "Étoile");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for (name, bytes) in [
        ("crlf", text.replace('\n', "\r\n").into_bytes()),
        ("cr", text.replace('\n', "\r").into_bytes()),
        ("bom", format!("\u{feff}{text}").into_bytes()),
        ("utf16le", utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        ("utf16be", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("latin1", text.chars().map(|character| u8::try_from(character).unwrap()).collect()),
        ("decomposed", text.replacen('É', "E\u{301}", 1).into_bytes()),
        ("nbsp", text.replace("    ", "\u{a0}\t").into_bytes()),
        ("times", text.replace("8x8", "8 × 8").replace("->", "→").into_bytes()),
        ("comments", text.replace(": ", ": /* a /* nested */ } */ ").trim_end().into()),
    ] {
        assert_eq!(compile_bytes(name, &bytes).interpret(), Some(interpret(&text)), "{name}");
    }
    assert_ne!(interpret(&text), bundled("checkers"));
}

#[test]
fn limits_are_named() {
    let message = |compilation: Compilation| compilation.diagnostics()[0].message.clone();
    let many =
        |declare: fn(usize) -> String, count: usize| (0..count).map(declare).collect::<String>();
    let game = |players: usize, pieces: usize| {
        let players = many(|number| format!("player P{number} "), players);
        let pieces = many(|number| format!("piece K{number} {{ place: any_empty_cell }}"), pieces);
        Compilation::of_text(
            "",
            &format!("game G {{ board {{ size: 26x26 }} players {{ {players} }} {pieces} }}"),
        )
    };
    assert_eq!(piecewise_runtime::perft(&game(8, 250).interpret().unwrap(), 1), 250 * 676);
    assert_eq!(message(game(9, 1)), "`P8` is past the limit of 8 players");
    assert_eq!(message(game(2, 251)), "`K250` is past the limit of 250 types of piece");
    assert_eq!(
        message(compile_bytes("huge", &vec![b' '; (1 << 20) + 1])),
        "the file is larger than the limit of 1 MiB"
    );
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    for opener in ["{", "/*", "piece P {", "a: {", "\""] {
        assert!(
            Compilation::of_text("", &format!("game G {{ {}", opener.repeat(20_000))).has_errors()
        );
    }
}

#[test]
fn escape_codes_in_a_file_never_reach_the_terminal() {
    let text = bundled_text("checkers").replace("dark", "\u{1b}[2J \"\u{7}\u{9b}\" // \u{1b}]0;x");
    let compilation = Compilation::of_text("\u{1b}.game", &text);
    let rendered = compilation.render(&compilation.diagnostics()[0], Style::Plain);
    assert!(
        !rendered.contains(|character: char| character.is_control() && character != '\n'),
        "{rendered:?}"
    );
}

#[test]
fn a_piece_with_too_many_chains_is_refused() {
    let queen = |moves: &str| {
        faults(&format!(
            r#"game G extends "chess.game" {{ piece Queen {{ symbol: Q  moves: "{moves}" }} }}"#
        ))
    };
    for moves in ["n*; c1*,†n(c1*)", "cn*,†12(cn*)", "@~n*,†n(@~n*;o1*)"] {
        assert_eq!(queen(moves), ["1:37 limit_exceeded pieces.Queen"]);
    }
    // A capture ends the first, and the second takes three at most.
    for moves in ["1*†n(1*)", "n*; c1*,†2(c1*)"] {
        assert_eq!(queen(moves), [""; 0]);
    }
}
