//! Each limit and range holds to the last unit, and one mistake gives one error.

use piecewise_compiler::Compilation;

use crate::tables::*;

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(" ")
}

fn errors(text: &str) -> Vec<String> {
    let compilation = Compilation::of_text("", text);
    let errors = compilation.diagnostics().iter().filter(|fault| fault.is_error());
    errors.map(|fault| fault.code.to_string()).collect()
}

/// The game that `make` gives is accepted at `most`, and refused just past it.
fn assert_limit(most: usize, make: impl Fn(usize) -> String) {
    assert_eq!(errors(&make(most)), [""; 0], "at {most}");
    assert_eq!(errors(&make(most + 1)), ["limit_exceeded"], "past {most}");
}

#[test]
fn the_limits_of_the_manual() {
    let opening =
        |phases: String| small(&format!("piece S {{ place: empty }} opening {{ {phases} }}"));
    assert_limit(255, |times| ending(&format!("repetition: {times} -> draw")));
    assert_limit(8_000, |turns| ending(&format!("no_progress: {turns} -> draw")));
    assert_limit(200, |lines| {
        stones("empty", &many(lines, |n| format!("when: count S = {n} -> win")))
    });
    assert_limit(200, |names| {
        small(&format!(
            "piece S {{ place: empty }} define {{ {} }}",
            many(names, |n| format!("w{n}: edge"))
        ))
    });
    assert_limit(64, |names| {
        small(&format!(
            "piece S {{ place: empty }} counters {{ {} }}",
            many(names, |n| format!("c{n}: 0 of 0..1"))
        ))
    });
    assert_limit(32, |numbers| opening(format!("phase P {{ choose: n from 1..{numbers} }}")));
    // The turn has four steps of its own.
    assert_limit(246, |steps| opening(many(steps, |_| "do: remove S".into())));
    assert_limit(32, |armies| {
        let armies = many(armies, |n| format!("army A{n} {{ }}"));
        small(&format!(
            "piece S {{ place: empty }} {armies} opening {{ phase M {{ choose: army }} }}"
        ))
    });
    assert_limit(64, |types| {
        let others = many(types - 1, |n| format!("piece K{n} {{ place: a1 }}"));
        small(&format!("piece M {{ moves: like piece }} {others}"))
    });
    assert_limit(4_096, |legs| {
        let long =
            many(legs / 512, |n| format!("piece K{n} {{ moves: \"{}\" }}", ["1+"; 512].join(",")));
        small(&format!(
            "{long} {}",
            many(legs % 512, |n| format!("piece L{n} {{ moves: \"1X\" }}"))
        ))
    });
    assert_limit(512, |legs| {
        small(&format!("piece K {{ moves: \"({})\" }}", vec!["1+"; legs].join(";")))
    });
    assert_limit(64, |times| {
        small(&format!("piece K {{ moves: \"†{times}({})\" }}", ["1X"; 8].join(";")))
    });
    assert_limit(16, |times| small(&format!("piece K {{ moves: \"{times}(1+,1X)\" }}")));
    assert_limit(512, |legs| {
        small(&format!("piece K {{ moves: \"{}\" }}", vec!["1+"; legs].join(",")))
    });
}

#[test]
fn the_least_of_each_range() {
    let man = |keys: &str| variant("checkers", &format!("piece King is King {{ {keys} }}"));
    assert_reports(&[
        (ending("repetition: 1 -> draw"), "invalid_ending_count: 1"),
        (ending("repetition: 2 -> draw"), ""),
        (ending("no_progress: 0 -> draw"), "invalid_ending_count: 0"),
        (ending("no_progress: 1 -> draw"), ""),
        (stones("empty", "align: 1 same_row -> win"), ""),
        (stones("empty", "align: 0 same_row -> win"), "invalid_alignment_length: 0"),
        (man("capture: diagonal any 0 if enemy"), "invalid_capture_distance: 0"),
        (man("capture: diagonal any -2 if enemy"), "invalid_capture_distance: -2"),
        (chess("piece King is King { castle: 1 with Rook }"), ""),
        (chess("piece King is King { castle: 0 with Rook }"), "invalid_castling_distance: 0"),
        (stones("empty symbol: \"\"", ""), "invalid_symbol: \"\""),
        (stones("empty symbol: \"a b\"", ""), "invalid_symbol: \"a b\""),
        (stones("empty symbol: \"a\u{7}\"", ""), "invalid_symbol: \"a\u{7}\""),
        (stones("empty symbol: \"abcdefgh\"", ""), ""),
        (stones("empty symbol: \"abcdefghi\"", ""), "invalid_symbol: \"abcdefghi\""),
        (stones("empty image: cross, nought", ""), ""),
        (stones("empty image: cross, nought, disc", ""), "invalid_image: disc"),
        (
            variant(
                "checkers",
                "setup { position: \"8/m7/8/8/8/8/8/M7\" place: Man owned_by Black on rows 2..3 }",
            ),
            "overlapping_setup_rules: 2..3",
        ),
        (
            variant(
                "checkers",
                "setup { position: \"8/m7/8/8/8/8/8/M7\" place: Man owned_by Black on rows 1..1 place: Man owned_by Black on rows 3..3 }",
            ),
            "",
        ),
        (
            chess(
                "setup { position: \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3\" }",
            ),
            "invalid_setup_position: e3",
        ),
    ]);
}

#[test]
fn what_cannot_be_read_causes_no_further_errors() {
    let game = |board: &str, players: &str, piece: &str, rest: &str| {
        format!("game G {{ board {{ size: {board} }} players {{ {players} }} {piece} {rest} }}")
    };
    let (two, stone) = ("player A player B", "piece S { place: empty }");
    let asks = "setup { position: \"S2/3/2s\" } win_condition { when: any S on c3 and enemy stuck -> win }";
    for (text, wanted) in [
        (game("0x3", two, stone, asks), "invalid_board_rows"),
        (game("3x0", two, stone, asks), "invalid_board_columns"),
        (game("3x3", "player A playr B", stone, asks), "syntax"),
        (game("3x3", two, "peice S { place: empty }", asks), "unknown_block"),
        (game("3x3", "player A player B turn_order: A, Bb", stone, asks), "unknown_turn_player"),
        (game("3x3", "player A player B turn_order: A", stone, asks), "missing_turn_player"),
        (game("3x3", two, "piece S { owner: A, Bb place: empty }", asks), "unknown_piece_owner"),
        (game("3x3", two, "piece S { tags hot place: hot }", ""), "syntax"),
        (
            game("3x3", two, "piece S { tags: 7 moves: \"c[hot]1+\" also: \"1X\" to hot }", ""),
            "syntax",
        ),
        (game("3x3", two, "piece S { place: hill }", "define { hill: 7 }"), "syntax"),
        (
            game(
                "3x3",
                "player A { forward: upp } player B { forward: up }",
                "piece S { moves: \"1>\" }",
                "",
            ),
            "syntax",
        ),
        (
            game(
                "3x3",
                "player A player B playr C",
                "piece S { place: empty image: cross, nought, disc }",
                "",
            ),
            "syntax",
        ),
        (game("3x3", two, "piece S { }", "setup { position: \"S2/3/3\" }"), "missing_piece_action"),
    ] {
        assert_eq!(errors(&text), [wanted], "{text}");
    }
}

#[test]
fn whose_number_it_is() {
    let three = |rest: &str| {
        variant("tictactoe", &format!("players {{ player Z turn_order: X, O, Z }} {rest}"))
    };
    let chosen = |by: &str, name: &str| {
        variant(
            "tictactoe",
            &format!(
                "opening {{ phase P {{ by: {by} choose: n from 0..1 require: {name} = 1 }} }}"
            ),
        )
    };
    assert_reports(&[
        (three("win_condition { when: enemy stuck -> win }"), "ambiguous_opponent_target: enemy"),
        (chosen("own", "own n"), "misplaced_word: own"),
        (chosen("own", "n"), ""),
        (chosen("all", "own n"), ""),
    ]);
}

#[test]
fn a_set_takes_only_plain_displacements() {
    for notation in ["1+; ♦", "1+; 0/0", "n+; !2+", "1/2", "%n+", "d1+", "c1+"] {
        assert_eq!(
            errors(&knight(&format!("keeps_to: at \"{notation}\""))),
            ["invalid_notation"],
            "{notation}"
        );
    }
}

#[test]
fn every_fault_in_the_sets_comes_in_one_run() {
    assert_reports(&[
        (knight("keeps_to: hill immune_to: dale"), "unknown_word: hill; unknown_word: dale"),
        (turn("phase Again { play: enemy piece }"), "invalid_phase: enemy piece"),
        (turn("phase Again { play: Mann }"), "unknown_word: Mann"),
        (
            chess("setup { position: \"4k3/8/8/8/8/8/8/4K3 w - - 0 1 moved=e1\" }"),
            "invalid_setup_position: =",
        ),
    ]);
}

#[test]
fn attacks_may_be_asked_about_only_by_a_move_that_cannot_capture() {
    let asks = |to: &str| {
        errors(&knight(&format!("also: anywhere to {to} provided no enemy piece attacking self")))
    };
    for to in ["empty", "dark empty", "empty dark, light empty"] {
        assert_eq!(asks(to), [""; 0], "{to}");
    }
    for to in ["dark", "empty, dark", "not own piece"] {
        assert_eq!(asks(to), ["misplaced_word"], "{to}");
    }
}

#[test]
fn chains_are_counted_by_the_way_that_the_piece_moves() {
    let dense = "1W12/2m1m1m1m1m1m1/14/2m1m1m1m1m1m1/14/2m1m1m1m1m1m1/14/2m1m1m1m1m1m1/14/2m1m1m1m1m1m1/14/2m1m1m1m1m1m1/14/14";
    let game = |moves: &str, rules: &str| {
        errors(&format!(
            "game G {{ board {{ size: 14x14 }} players {{ player A player B }} piece M {{ }} piece W {{ moves: \"{moves}\" }}
             rules {{ {rules} }} setup {{ position: \"{dense}\" }} }}"
        ))
    };
    for (moves, rules) in [
        ("^2X,†n(^2X)", ""),
        ("^nX,†n(^nX)", ""),
        ("^nX(far),†n(^nX(far))", "victims: block"),
        ("c1X,†n(c2*)", ""),
    ] {
        assert_eq!(game(moves, rules), ["limit_exceeded"], "{moves}");
    }
    // These cannot reach a victim, cannot turn, or stop after a few.
    for moves in
        ["^2+,†n(^2+)", "n(^2X)", "^2X,†4(^2X)", "c3X,†n(c4*)", "1X,†n(2*)", "^[W]2X,†n(^[W]2X)"]
    {
        assert_eq!(game(moves, ""), [""; 0], "{moves}");
    }
}
